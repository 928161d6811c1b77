// Most charts send themselves only timeouts. Those need no mailbox: they become timers, or lists of times.
import { groupBy } from "../../common/lists.ts";
import { raise } from "../statechart/code.ts";
import { DelayedEvents } from "../statechart/delayed.ts";
import { ancestors, type ChartState } from "../statechart/model.ts";
import type { Element } from "../xml/read.ts";
import { attribute, type Document } from "./document.ts";
import { leavesChart, secondsIn } from "./send.ts";
import type { Session } from "./session.ts";

/** With more, the statements that deliver them would pass the limit on their length. */
const MOST_LISTS = 40;
const PLAIN_KEYS = ["event", "delay", "id"];

interface Timeout {
  send: Element;
  event: string;
  after: number;
  id: string | undefined;
  cancels: Element[];
  /** The state that is active for as long as it waits, if there is one. */
  owner?: ChartState;
}

function timeoutOf(
  document: Document,
  send: Element,
  cancels: ReadonlyMap<string | undefined, Element[]>,
): Timeout | undefined {
  const [event, delay, id] = PLAIN_KEYS.map((name) => attribute(send, name));
  const after = secondsIn(delay ?? "");
  const isPlain = [...send.attributes.keys()].every((key) => PLAIN_KEYS.includes(key) || key.includes(":"));
  if (!event || !after || !isPlain || send.children.some((child) => document.isOwn(child))) return undefined;
  return { send, event, after, id, cancels: (id && cancels.get(id)) || [] };
}

function isAlone(state: ChartState): boolean {
  return state.children.length === 0 && ancestors(state).every(({ kind }) => kind !== "parallel");
}

/** Gives an owner to each timeout whose state cancels it on exit, or is left by nothing else. */
function findOwners(document: Document, timeouts: readonly Timeout[]): void {
  const bySend = new Map(timeouts.map((timeout) => [timeout.send, timeout]));
  const byId = groupBy(timeouts, ({ id }) => id);
  const waysOut = new Map<ChartState | undefined, Set<string | undefined>>();
  for (const [state, element] of document.states) {
    const inside = (hook: string, name: string): Element[] =>
      document.children(element, hook).flatMap((block) => document.children(block, name));
    const own = document.children(element, "transition").filter((each) => attribute(each, "target"));
    // Two are enough to tell that there is more than one.
    const events = [...(waysOut.get(state.parent) ?? []), ...own.map((each) => attribute(each, "event"))];
    waysOut.set(state, new Set([...new Set(events)].slice(0, 2)));
    const onExit = inside("onexit", "cancel").map((each) => attribute(each, "sendid"));
    for (const timeout of inside("onentry", "send").flatMap((send) => bySend.get(send) ?? [])) {
      const { id, cancels, event } = timeout;
      const isCancelled = onExit.includes(id) && cancels.length <= byId.get(id)!.length;
      const isAwaited = cancels.length === 0 && isAlone(state) && events.every((each) => each === event);
      if (isCancelled || isAwaited) timeout.owner = state;
    }
  }
  // The same event from elsewhere could end a state early, and leave its own still on its way.
  const strays = new Set(document.descendants("raise").map((each) => attribute(each, "event")));
  const counts = groupBy(timeouts, ({ owner }) => owner);
  for (const { owner, event } of timeouts) if (!owner || counts.get(owner)!.length > 1) strays.add(event);
  for (const timeout of timeouts)
    if (strays.has(timeout.event) && timeout.cancels.length === 0) timeout.owner = undefined;
}

/** The statements that stand for each `<send>` and `<cancel>`, or none if the chart needs its mailbox. */
export function makeTimers({ document, helpers }: Session): Map<Element, string> {
  const cancels = groupBy(document.descendants("cancel"), (each) => attribute(each, "sendid"));
  const sends = document.descendants("send").filter((send) => !leavesChart(send));
  const timeouts = sends.flatMap((send) => timeoutOf(document, send, cancels) ?? []);
  const replaced = new Map<Element, string>();
  if (timeouts.length < sends.length || cancels.has(undefined)) return replaced;
  findOwners(document, timeouts);

  const loose = timeouts.filter(({ owner }) => !owner);
  // Of two that are due in one tick, the first could cancel the second, which only the mailbox allows for.
  const areApart =
    timeouts.every(({ owner }) => owner && isAlone(owner)) &&
    new Set(timeouts.map(({ owner }) => owner)).size === timeouts.length;
  const mayRace = timeouts.length > 1 && !areApart && timeouts.some((timeout) => timeout.cancels.length > 0);
  if (mayRace || new Set(loose.map(({ event }) => event)).size > MOST_LISTS) return replaced;

  const delayed = new DelayedEvents(helpers);
  for (const { send, event, after, id, cancels: own, owner } of timeouts) {
    if (owner) owner.keys.timers = [...(owner.keys.timers ?? []), { after, do: raise(event) }];
    replaced.set(send, owner ? "" : delayed.send(event, after, own.length > 0 ? id : undefined)!);
    for (const cancel of owner ? [] : own) replaced.set(cancel, delayed.cancel(id!));
  }
  Object.assign(document.root.keys, delayed.delivery());
  return replaced;
}
