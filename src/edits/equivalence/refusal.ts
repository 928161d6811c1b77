import type { Graph } from "../../compiler/graph/types.ts";

export type RefusalReason =
  | "next"
  | "nextState"
  | "start"
  | "resume"
  | "react"
  | "order"
  | "random"
  | "final"
  | "finishes"
  | "together"
  | "variant"
  | "ownWork"
  | "clock"
  | "hold"
  | "arrival"
  | "rank"
  | "crossing"
  | "context"
  | "named"
  | "cached"
  | "effect"
  | "disabled"
  | "error";

/** Why an edit that should only tidy would change the run. */
export interface Refusal {
  reason: RefusalReason;
  /** The id of the node concerned. */
  node: string;
  /** A second node: the target of a transition, or the state that is tried today. */
  other?: string;
  /** The state that would be tried in place of `other`. */
  instead?: string;
  /** A variable, a named condition or a variant; for `ownWork`, a key of the node. */
  name?: string;
}

/** With a refusal, `graph` is the closest that the edit can come, for a user who wants it anyway. */
export interface Tidied {
  graph: Graph;
  refusal?: Refusal;
}

/** The first of several ways to make an edit that keeps the run or, if none does, the first of all. */
export function firstThatKeeps<Way, Result extends { refusal?: Refusal }>(
  ways: readonly Way[],
  attempt: (way: Way) => Result,
): Result {
  let first: Result | undefined;
  for (const way of ways) {
    const result = attempt(way);
    if (!result.refusal) return result;
    first ??= result;
  }
  return first!;
}
