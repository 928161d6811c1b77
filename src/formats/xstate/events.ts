// XState matches an event by its whole name, and a graph by its first parts.
import { quote } from "../../compiler/language/tokens.ts";
import { swallow } from "../statechart/build.ts";
import { all } from "../statechart/code.ts";
import {
  ancestors,
  type ChartState,
  type ChartTransition,
  contains,
  isHistory,
  statesFrom,
} from "../statechart/model.ts";
import { prefixesOf } from "../statechart/shadows.ts";
import type { Config } from "./config.ts";
import type { Machine } from "./states.ts";

/** Keeps each condition well within the limit on an expression's length. */
const NAMES_AT_ONCE = 40;

/**
 * Makes each of `exact` match only its own name. A name gets a condition if the machine has a use for longer ones;
 * for all the others, the root drops longer ones.
 */
export function matchExactly(
  root: ChartState,
  exact: readonly ChartTransition[],
  wildcards: ReadonlySet<string>,
  raised: Iterable<string>,
): void {
  const names = new Set(exact.map(({ events }) => events[0]!));
  const extended = new Set([...names, ...wildcards, ...raised].flatMap((name) => prefixesOf(name).slice(0, -1)));
  const isShared = (name: string): boolean =>
    extended.has(name) || ["*", ...prefixesOf(name)].some((prefix) => wildcards.has(prefix));
  const isOwn = (name: string): boolean => /^(?:xstate|done\.state)\./.test(name);
  for (const transition of exact) {
    const name = transition.events[0]!;
    if (isOwn(name) ? extended.has(name) : isShared(name))
      transition.when = all([`event.name == ${quote(name)}`, transition.when]);
  }
  const plain = [...names].filter((name) => !isShared(name) && !isOwn(name));
  for (let start = 0; start < plain.length; start += NAMES_AT_ONCE) {
    const some = plain.slice(start, start + NAMES_AT_ONCE);
    const isLonger = all(some.map((name) => `event.name != ${quote(name)}`));
    root.keys.transitions = [...(root.keys.transitions ?? []), swallow(some, "exact names only", isLonger)];
  }
}

/** The states that a transition may leave, or enter, when one of its ends is `end` and the other is `other`. */
function crossed(end: ChartState, other: ChartState): ChartState[] {
  return [...ancestors(end), ...statesFrom(end)].filter((state) => !contains(state, other));
}

/** XState gives the last event to the entries and exits that `always` causes, and a graph gives them none. */
export function reportLostEvents({ report }: Config, { root }: Machine): void {
  const states = statesFrom(root.target as ChartState);
  const readsEvent = (code: string): boolean => /\bevent\./.test(code);
  if (!states.some(({ enter, exit }) => readsEvent(enter) || readsEvent(exit))) return;
  const lost = new Set<ChartState>();
  for (const source of states) {
    for (const target of source.transitions.flatMap(({ events, targets }) => (events.length === 0 ? targets : []))) {
      const end = isHistory(target) ? target.parent : target;
      for (const state of crossed(end, source)) if (readsEvent(state.enter)) lost.add(state);
      for (const state of crossed(source, end)) if (readsEvent(state.exit)) lost.add(state);
    }
  }
  for (const { where, id, keys } of lost) report.warn("xstate-lost-event", where, { name: id }, keys);
}
