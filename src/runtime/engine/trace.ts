import type { Result } from "../graph/types.ts";

/**
 * Why the engine passed over a transition, or a move that it found by itself.
 * The first nine follow the order in which a step tests them.
 */
export type RefusalReason =
  "outranked" | "arrived" | "after" | "every" | "when" | "for" | "held" | "canExit" | "cannotEnter" | "cooldown";

/** A node by its id (`Link/Inner` inside a link), or one of its transitions by its index in the file. */
export interface Source {
  node: string;
  transition?: number;
}

/** The result of one evaluation of a condition, as the engine saw it. */
export interface ConditionResult extends Source {
  /** The key that holds the condition, or `"named"` for a named condition read from `node`. */
  key: "when" | "canEnter" | "canExit" | "finishWhen" | "named";
  /** The name of a named condition, with the prefix of the link that it is declared in. */
  name?: string;
  result: boolean;
}

export interface Refusal extends Source {
  reason: RefusalReason;
  /** What is to blame: the transition that outranks or holds, or the state that cannot exit. */
  by?: Source;
  /** For a clock: the seconds that it has left, and its whole length. */
  left?: number;
  length?: number;
}

export type TraceDetail =
  | { type: "enter" | "exit"; node: string }
  | { type: "transition"; node: string; transition: number; targets: string[] }
  | ({ type: "condition" } & ConditionResult)
  | ({ type: "refusal" } & Refusal)
  | { type: "finish"; node: string; result: Result }
  | { type: "tree"; node: string; status: Result | "running" | "aborted" }
  | { type: "task"; node: string; name: string; status: Result | "started" | "cancelled" }
  | { type: "event"; name: string; outcome: "handled" | "buffered" | "dropped" }
  | { type: "log"; node: string; text: string };

/** One thing that an agent did or decided, with the tick and time at which it did. */
export type TraceEntry = TraceDetail & { tick: number; time: number };

export type TraceListener = (entry: TraceEntry) => void;
