// Finds the rankings that queries made, and what each was written as.

import type { Query } from "../../compiler/graph/types.ts";
import type { Ranking } from "../../runtime/trace.ts";
import type { Moment } from "./reason.ts";
import { declaredAs, type MarkOf, type TraceIndex } from "./trace-index.ts";

/** A query's ranking, with when it was made. */
export interface FoundRanking {
  /** For one that was reused: the original with all its scores, if the trace still has that. */
  ranking: Ranking;
  /** The query, as it was written then. */
  query: Query | undefined;
  /** When the ranking was worked out, or else when it was reused. */
  at: { tick: number; time: number };
  /** Whether the reading in question was given it again, for `every`. */
  reused: boolean;
}

/** The entry in which a reused ranking was worked out, if the index has it. */
export function originalOf(traceIndex: TraceIndex, { name, reused, keptUntil }: Ranking): MarkOf<"query"> | undefined {
  const made = reused ? traceIndex.last("query", name, "made") : undefined;
  return made?.entry.ranking.keptUntil === keptUntil ? made : undefined;
}

/** The latest ranking of a query, at or before the moment. Inside a link, `name` has that link's prefix. */
export function latestRanking({ traceIndex }: Pick<Moment, "traceIndex">, name: string): FoundRanking | undefined {
  const latest = traceIndex.last("query", name);
  if (!latest) return undefined;
  const { entry, sources } = originalOf(traceIndex, latest.entry.ranking) ?? latest;
  const { ranking, tick, time } = entry;
  const query = declaredAs(sources, "queries", name);
  return { ranking, query, at: { tick, time }, reused: latest.entry.ranking.reused };
}

/** The latest ranking of each query that has been read, the most recent first. */
export function latestRankings({ traceIndex }: Pick<Moment, "traceIndex">): FoundRanking[] {
  return traceIndex.queries().map(({ entry }) => latestRanking({ traceIndex }, entry.ranking.name)!);
}
