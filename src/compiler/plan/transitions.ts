import type { Amount, State, Transition } from "../graph/types.ts";
import { listOf } from "../graph/values.ts";
import type { Clock } from "../language/code.ts";
import type { NodeCode } from "./compiler.ts";
import type { PlanDelay, PlanState, PlanTransition } from "./plan.ts";
import { allBelow, findDomain, findTargets } from "./targets.ts";

/** Makes the clocks of one item of a state's `timers` or `transitions`. */
type ClockMaker = (key: "after" | "every" | "for" | "delay", seconds: Amount | undefined) => Clock | undefined;

/** Names each item of a list for snapshots: by its id, else by what it is, and last by its position. */
export function clockMakers(
  code: NodeCode,
  list: "timers" | "transitions",
): (index: number, id: string | undefined, description: string) => ClockMaker {
  const counts = new Map<string, number>();
  return (index, id, description) => {
    const base = id === undefined ? description : `#${id}`;
    const earlier = counts.get(base) ?? 0;
    counts.set(base, earlier + 1);
    if (id !== undefined && earlier > 0)
      code.compiler.report.add("duplicate-id", code.at(list, index, "id"), { name: id });
    const name = earlier > 0 ? `${base} (${earlier + 1})` : base;
    return (key, written) => {
      const seconds = code.amount(written, list, index, key);
      const position = `${list} ${id === undefined ? index : name} ${key}`;
      return seconds && { key: `${list} ${name} ${key}`, position, hook: key, list, item: index, seconds, slot: -1 };
    };
  };
}

function checkKeys(code: NodeCode, written: Transition, index: number): void {
  const { report } = code.compiler;
  code.forbid(written.on && written.event, "on", "event", "transitions", index);
  if (!written.to && !written.event)
    report.add("needs-either", code.at("transitions", index), { first: "to", second: "event" });
  if (written.delay !== undefined && !written.event)
    report.add("needs-key", code.at("transitions", index, "delay"), { first: "delay", second: "event" });
  if (!written.event && (written.on ?? "tick") === "tick") return;
  for (const name of ["every", "for"] as const) {
    if (written[name] !== undefined) report.add("polled-only", code.at("transitions", index, name), { name });
  }
}

function addDelay(whole: PlanTransition, clock: Clock, arrives: boolean): void {
  const arming: PlanTransition = { ...whole, targets: [], domain: undefined, do: [] };
  const due: PlanTransition = { ...whole, trigger: "tick", events: [], arrives, when: undefined, after: undefined };
  const delay: PlanDelay = { clock, arming, due, eventSlot: -1 };
  for (const each of [whole, arming, due]) each.delay = delay;
  whole.source.delays.push(delay);
}

export function compileTransitions(code: NodeCode, source: PlanState): void {
  const clocksOf = clockMakers(code, "transitions");
  (source.written as State).transitions?.forEach((written, index) => {
    const ids = listOf(written.to);
    const { disabled } = code.compiler.outline;
    if (written.disabled || ids.some((id) => disabled.has(code.instance.prefix + id))) return;
    checkKeys(code, written, index);
    const targets = findTargets(code, written.to, code.at("transitions", index, "to"));
    const events = listOf(written.event);
    const trigger = written.event ? "event" : (written.on ?? "tick");
    const reenter = written.reenter ?? false;
    const clock = clocksOf(index, written.id, `${trigger}(${events})→${ids}`);
    const canArrive = !reenter && allBelow(source, targets);
    const transition: PlanTransition = {
      source,
      index,
      priority: written.priority ?? 0,
      rank: -1,
      trigger,
      events,
      targets,
      domain: targets.length > 0 ? findDomain(source, targets, reenter) : undefined,
      arrives: (trigger === "tick" || trigger === "immediate") && canArrive,
      when: code.condition(written.when, "transitions", index, "when"),
      after: clock("after", written.after),
      every: clock("every", written.every),
      for: clock("for", written.for),
      delay: undefined,
      force: written.force ?? false,
      history: written.history,
      do: code.statements(written.do, "transitions", index, "do"),
    };
    source.transitions.push(transition);
    const delay = clock("delay", written.delay);
    if (delay) addDelay(transition, delay, canArrive && targets.length > 0);
  });
}

/** Priority, then children before parents and earlier regions before later, then listed order. */
function byRank(a: PlanTransition, b: PlanTransition): number {
  return (
    b.priority - a.priority || a.source.last - b.source.last || b.source.index - a.source.index || a.index - b.index
  );
}

export function rankTransitions(states: readonly PlanState[]): void {
  const ranked = states.flatMap((state) => state.transitions).sort(byRank);
  for (const [rank, transition] of ranked.entries()) {
    const { source, trigger, delay } = transition;
    for (const each of delay ? [transition, delay.arming, delay.due] : [transition]) each.rank = rank;
    (trigger === "event" ? source.onEvent : trigger === "immediate" ? source.immediate : source.checked).push(
      transition,
    );
    if (trigger === "tick" && transition.arrives && transition.when) source.holders.push(transition);
  }
}
