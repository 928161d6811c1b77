import type { Problem } from "../compiler/graph/problem.ts";
import type { Result } from "../compiler/graph/types.ts";

/**
 * Why the interpreter passed over a transition, a state, or a move that it found by itself.
 * `delay` is a transition that is armed and not yet due.
 * The next nine follow the order in which a step tests them; the last four stop a state from being entered.
 */
export type RefusalReason =
  | "delay"
  | "outranked"
  | "arrived"
  | "after"
  | "every"
  | "when"
  | "for"
  | "held"
  | "canExit"
  | "cannotEnter"
  | "cooldown"
  | "canEnter"
  | "claim"
  | "noChild";

/** A node by its id (`Link/Inner` inside a link), or one of its transitions by its index in the file. */
export interface NodeOrTransition {
  /** The node's id. */
  node: string;
  /** The index of one of its transitions, from 0. */
  transition?: number;
}

/** The other members of a squad that hold a claim. */
export interface ClaimHolders {
  /** How many they are. */
  count: number;
  /** The names of the first few, where those are known. */
  names?: readonly string[];
}

/** The value that one part of an expression had, with that part's offsets in the text. */
export interface Reading {
  /** The offset of its first character. */
  start: number;
  /** The offset just after its last. */
  end: number;
  /** What it came to. */
  value: unknown;
  /** For a call of `taken`: who else held the claim, if anybody did. */
  holders?: ClaimHolders;
  /** For a named condition with no entry of its own, since it gives no boolean or is in a loop: its name and parts. */
  named?: { name: string; readings: Reading[] };
  /** For a query: how it ranked its candidates. */
  ranking?: Ranking;
}

/** One score of one candidate. */
export interface CandidateScore {
  /** What was measured. */
  value: number;
  /** The value through its curve. */
  score: number;
  /** What the score was multiplied by. */
  weight: number;
  /** The parts of the expression that gave the value. */
  readings: Reading[];
}

/** What a query made of one candidate. */
export interface Candidate {
  /** The candidate itself. */
  item: unknown;
  /** Its place among those that were not ruled out, from 0. Absent if it was ruled out. */
  rank?: number;
  /** The `where` test that ruled it out, by its index, with the parts of that. */
  failed?: { test: number; readings: Reading[] };
  /** In the order listed. Empty if a test ruled it out, or if the ranking was reused. */
  scores: CandidateScore[];
  /** What it gained for being `keep.item`. */
  bonus?: number;
  /** With the bonus. Absent if a test ruled it out. */
  total?: number;
}

/** One reading of a query. */
export interface Ranking {
  /** The query's name, with the prefix of the link that it is declared in. */
  name: string;
  /** The values of its parameters. */
  args: readonly unknown[];
  /** The best 100, from the winner down, and then the first 100 that were ruled out. `keep.item` is never left out. */
  candidates: Candidate[];
  /** How many were not ruled out, listed or not. There is a winner unless it is 0. */
  ranked: number;
  /** How many each `where` test ruled out, and last how many their total did. Empty if the ranking was reused. */
  ruledOut: number[];
  /** A query with `every` gave its earlier ranking again, of which it keeps only the order and the totals. */
  reused: boolean;
  /** For a query with `every`: the time at which this ranking runs out. */
  keptUntil?: number;
}

/** The result of one evaluation of a condition, as the interpreter saw it. */
export interface ConditionResult extends NodeOrTransition {
  /** The key that holds the condition, or `"named"` for a named condition read from `node`. */
  key: "when" | "canEnter" | "canExit" | "finishWhen" | "named";
  /** The name of a named condition, with the prefix of the link that it is declared in. */
  name?: string;
  /** Whether it held. */
  result: boolean;
  /** Each part that was worked out, inner parts first. Literals are left out, and so is what was never reached. */
  readings: Reading[];
  /** A named condition with `every` gave its earlier result again. */
  reused?: boolean;
}

/** A transition, a state or a move that was passed over. */
export interface Refusal extends NodeOrTransition {
  /** The first thing that stopped it. */
  reason: RefusalReason;
  /** What is to blame: the transition that outranks or holds, or the state that cannot exit or be entered. */
  by?: NodeOrTransition;
  /** For a `delay`: the event that armed the transition. */
  event?: string;
  /** For a clock: the seconds that it has left. */
  left?: number;
  /** For a clock: its whole length in seconds. */
  length?: number;
}

/** What set off a change of states. `node` is the transition's source, or the state that finished or was replaced. */
export interface Cause extends Partial<NodeOrTransition> {
  /** The call or the rule that made the change. */
  kind: "spawn" | "transition" | "react" | "sequence" | "search" | "cycle" | "goTo" | "swap" | "end";
  /** The event that the transition took. */
  event?: string;
}

/** The rule of selection that chose a state among its siblings. */
export type Via = "target" | "history" | "initial" | "region" | "first" | "utility" | "random" | "next";

/** Where a piece of code is written. */
export interface CodeLocation {
  /** The id of its node. */
  node: string;
  /** Its key, such as `"enter"` or `"do"`. */
  hook: string;
  /** The node's list that holds it, if one does. */
  list?: "transitions" | "timers" | "listen";
  /** Its index in that list. */
  item?: number;
}

/** A claim that was tested, taken or given back. */
export interface ClaimResult {
  /** The id of the node whose claim it is, or whose code asked. */
  node: string;
  /** The claim's name. */
  name: string;
  /** A node's test gives `"free"`, `"full"` or `"noKey"`. */
  status: "free" | "full" | "noKey" | "taken" | "givenBack";
  /** The key: an object, or any other value as text. */
  key?: unknown;
  /** The limit, at a test. */
  limit?: number;
  /** Who else held it, at a test. */
  holders?: ClaimHolders;
  /** The parts of the key, at a test. */
  readings?: Reading[];
}

/** What an entry of each `type` says. */
export type TraceDetail =
  | { type: "enter"; node: string; cause: Cause; via?: Via }
  | { type: "exit"; node: string; cause: Cause }
  | { type: "transition"; node: string; transition: number; targets: string[]; event?: string }
  | ({ type: "condition" } & ConditionResult)
  | ({ type: "query"; ranking: Ranking } & CodeLocation)
  | ({ type: "refusal" } & Refusal)
  | { type: "score"; node: string; score: number; readings: Reading[] }
  /** `child` is there when a state takes its result from inside. Of regions, it is the first. */
  | { type: "finish"; node: string; result: Result; child?: string }
  /** A state looked for what follows it, and nothing changed. */
  | { type: "stay"; node: string; reason: "waiting" | "stay" | "nothingFound" | "stillBest"; transition?: number }
  /** A `wait` with `seconds` also has those that it has left, and its whole length. */
  | { type: "tree"; node: string; status: Result | "running" | "aborted"; left?: number; length?: number }
  | { type: "task"; node: string; name: string; status: Result | "started" | "cancelled" }
  | { type: "event"; name: string; outcome: "handled" | "buffered" | "dropped"; raised: boolean; heard: boolean }
  | ({ type: "claim" } & ClaimResult)
  | { type: "tell"; node: string; name: string }
  | ({ type: "statements" } & CodeLocation)
  /**
   * `holder` is the node whose context has the variable. `by` is absent when the game wrote it between ticks.
   * `rankings` are those of the queries that the value was worked out from.
   * In a replay, `member` names the other member that wrote a shared one.
   */
  | {
      type: "write";
      name: string;
      holder?: string;
      value: unknown;
      by?: CodeLocation;
      member?: string;
      rankings?: Ranking[];
    }
  | { type: "log"; node: string; text: string }
  | ({ type: "error"; message: string; problem: Problem } & CodeLocation);

/** One thing that an agent did or decided, with the tick and time at which it did. */
export type TraceEntry = TraceDetail & { tick: number; time: number };

/** Is given each entry as it happens. */
export type TraceListener = (entry: TraceEntry) => void;
