// Finds the rankings that queries made, and says what became of each candidate and why.

import type { Query } from "../../compiler/graph/types.ts";
import type { Candidate, Ranking } from "../../runtime/trace.ts";
import { declaredAs, type MarkOf, originalOf, type Sources, type TraceIndex } from "./trace-index.ts";

/** A query's ranking, with what it takes to explain it. */
export interface FoundRanking {
  /** For one that was reused: the original with all its scores, if the trace still has that. */
  ranking: Ranking;
  /** The query, as it was written then. */
  query: Query | undefined;
  sources: Sources;
  /** When the ranking was worked out, or else when it was reused. */
  at: { tick: number; time: number };
  /** Whether the reading in question was given it again, for `every`. */
  reused: boolean;
}

/** A ranking that was read at that moment. */
export function foundRanking(read: Ranking, readFrom: Sources, { tick, time }: FoundRanking["at"]): FoundRanking {
  const { entry, sources } = originalOf(read) ?? { entry: { ranking: read, tick, time }, sources: readFrom };
  const query = declaredAs(sources, "queries", read.name);
  return { ranking: entry.ranking, query, sources, at: { tick: entry.tick, time: entry.time }, reused: read.reused };
}

const foundAt = ({ entry, sources }: MarkOf<"query">): FoundRanking => foundRanking(entry.ranking, sources, entry);

function latestOfEach(marks: readonly MarkOf<"query">[]): FoundRanking[] {
  const seen = new Set<string>();
  return marks.filter(({ entry: { ranking } }) => !seen.has(ranking.name) && seen.add(ranking.name)).map(foundAt);
}

/** The latest ranking of a query, at or before the moment. Inside a link, `name` has that link's prefix. */
export function latestRanking({ traceIndex }: { traceIndex: TraceIndex }, name: string): FoundRanking | undefined {
  const latest = traceIndex.last("query", name);
  return latest && foundAt(latest);
}

/** The latest ranking of each query that has been read, the most recent first. */
export function latestRankings({ traceIndex }: { traceIndex: TraceIndex }): FoundRanking[] {
  return latestOfEach(traceIndex.queries());
}

/** A condition or a score is shown with the rankings that it read. */
const CHECKED_KEYS = ["when", "canEnter", "canExit", "finishWhen", "score"];

/** The latest ranking of each query that a node, or one of its transitions, read outside a condition. */
export function rankingsReadBy(traceIndex: TraceIndex, node: string, transition?: number): FoundRanking[] {
  const isOwn = ({ entry }: MarkOf<"query">): boolean =>
    entry.node === node &&
    (entry.list === "transitions" ? entry.item : undefined) === transition &&
    !CHECKED_KEYS.includes(entry.hook);
  return latestOfEach(traceIndex.queries().filter(isOwn)).sort((a, b) => (a.ranking.name < b.ranking.name ? -1 : 1));
}

/** Vectors are the same if their parts are. */
export function isSameItem(a: unknown, b: unknown): boolean {
  return (
    a === b || (Array.isArray(a) && Array.isArray(b) && a.length === b.length && a.every((part, at) => part === b[at]))
  );
}

/** What each score added to a candidate's total; in a product, each factor. */
export function sharesOf({ scores }: Candidate): number[] {
  return scores.map(({ score, weight }) => weight * score);
}

/** How many candidates the ranking counts and does not list: of those that were ranked, and of those that were not. */
export function unlistedIn({ candidates, ranked, ruledOut }: Ranking): { ranked: number; ruledOut: number } {
  const listed = candidates.filter(({ rank }) => rank !== undefined).length;
  const out = ruledOut.reduce((sum, count) => sum + count, 0);
  return { ranked: ranked - listed, ruledOut: out - (candidates.length - listed) };
}

/** What became of a candidate, or of a whole query. `gap` is how far apart the totals of `own` and `other` are. */
export type Verdict =
  | { code: "empty" | "nobodyLeft" | "nobodyKept" }
  | { code: "absent" | "unlisted" | "notKept"; item: unknown }
  | { code: "only" | "failedTest" | "noTotal" | "zeroProduct"; own: Candidate }
  | {
      code: "won" | "wonByBonus" | "wonTie" | "lost" | "lostToBonus" | "lostTie";
      own: Candidate;
      other: Candidate;
      gap: number;
    };

function compare(winner: Candidate, loser: Candidate): { by: "" | "Tie" | "Bonus"; gap: number } {
  const [high, low] = [winner.total!, loser.total!];
  if (high === low) return { by: "Tie", gap: 0 };
  const { bonus = 0 } = winner;
  return { by: bonus > 0 && high - bonus < low - (loser.bonus ?? 0) ? "Bonus" : "", gap: high - low };
}

function verdictOn({ candidates, ranked }: Ranking, own: Candidate): Verdict {
  if (own.failed) return { code: "failedTest", own };
  if (own.rank === undefined) return { code: Number.isNaN(own.total) ? "noTotal" : "zeroProduct", own };
  if (ranked === 1) return { code: "only", own };
  const isWinner = own.rank === 0;
  const other = candidates[isWinner ? 1 : 0]!;
  const { by, gap } = isWinner ? compare(own, other) : compare(other, own);
  const code =
    by === "Bonus" ? (isWinner ? "wonByBonus" : "lostToBonus") : (`${isWinner ? "won" : "lost"}${by}` as const);
  return { code, own, other, gap };
}

/** Why the winner won; or, given a candidate, why that one did or did not. */
export function verdictOf(ranking: Ranking, asked?: { item: unknown }): Verdict {
  const { candidates, ranked, reused } = ranking;
  if (!asked) {
    if (ranked > 0) return verdictOn(ranking, candidates[0]!);
    return { code: reused ? "nobodyKept" : candidates.length > 0 ? "nobodyLeft" : "empty" };
  }
  const own = candidates.find(({ item }) => isSameItem(item, asked.item));
  if (own) return verdictOn(ranking, own);
  const unlisted = unlistedIn(ranking);
  return {
    code: unlisted.ranked + unlisted.ruledOut > 0 ? "unlisted" : reused ? "notKept" : "absent",
    item: asked.item,
  };
}
