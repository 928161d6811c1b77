// A statechart as SCXML and XState both describe one, with its code already in our language.
import type { State, Transition } from "../../compiler/graph/types.ts";
import type { Where } from "../convert/report.ts";

export interface ChartState {
  kind: "state" | "parallel" | "final";
  id: string;
  where: Where;
  parent: ChartState | undefined;
  children: ChartState[];
  /** Empty for the first child. */
  initial: Target[];
  enter: string;
  exit: string;
  /** Runs after `enter`, unless the state is entered on the way to something inside it. */
  onInitial: string;
  /** For a final state, announces that its parent is done; for a parallel one, that it is itself. */
  done: string;
  transitions: ChartTransition[];
  /** Keys that go to the graph as they are. */
  keys: Omit<State, "id">;
}

export interface History {
  kind: "shallow" | "deep";
  where: Where;
  parent: ChartState;
  /** Where it leads until the parent has been visited. Empty for the parent's initial states. */
  defaults: ChartState[];
  onDefault: string;
}

export type Target = ChartState | History;

export interface ChartTransition {
  where: Where;
  /** Empty for one that is tried after every step. */
  events: string[];
  when: string;
  targets: Target[];
  /** Does not leave its source for targets inside it. */
  internal: boolean;
  do: string;
  keys: Transition;
}

export type Dialect = "scxml" | "xstate4" | "xstate5";

/** One transition of the graph. A chart's transition to a history becomes several. */
export interface Move {
  source: ChartState;
  written: ChartTransition;
  when: string;
  to: ChartState[];
  history?: History["kind"];
  do: string;
  /** What everything exits below; nothing for a move without targets. */
  domain: ChartState | undefined;
}

export function newState(kind: ChartState["kind"], id: string, where: Where, parent?: ChartState): ChartState {
  const code = { enter: "", exit: "", onInitial: "", done: "" };
  const state: ChartState = { kind, id, where, parent, children: [], initial: [], transitions: [], keys: {}, ...code };
  parent?.children.push(state);
  return state;
}

export function isHistory(target: Target): target is History {
  return target.kind === "shallow" || target.kind === "deep";
}

/** Nearest first. */
export function ancestors(state: ChartState): ChartState[] {
  const found: ChartState[] = [];
  for (let above = state.parent; above; above = above.parent) found.push(above);
  return found;
}

export function isBelow(outer: ChartState, inner: ChartState): boolean {
  return inner.parent !== undefined && (inner.parent === outer || isBelow(outer, inner.parent));
}

export function contains(outer: ChartState, inner: ChartState): boolean {
  return outer === inner || isBelow(outer, inner);
}

/** The state and all below it, in document order. */
export function statesFrom(state: ChartState): ChartState[] {
  return [state, ...state.children.flatMap(statesFrom)];
}

/** The nearest state that has the source and all the targets strictly inside it, or else the root. */
export function commonAncestor(source: ChartState, targets: readonly ChartState[]): ChartState {
  const above = ancestors(source);
  return above.find((state) => targets.every((target) => isBelow(state, target))) ?? above.at(-1) ?? source;
}
