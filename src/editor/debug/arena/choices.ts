// What the arena shows of queries and claims, and where on the floor each thing is.
import { isSameItem } from "../../../analysis/explain/rankings.ts";
import type { Arena } from "../../../arena/arena.ts";
import type { Body } from "../../../arena/body.ts";
import type { Point } from "../../../arena/geometry.ts";
import type { World } from "../../../arena/world.ts";
import { claimsHeldBy } from "../../../runtime/inspect.ts";
import type { Candidate, Ranking } from "../../../runtime/trace.ts";
import type { Question } from "../narration/question.ts";

/** After this long, only the winner of a ranking that is not the latest stays drawn. */
const FRESH_SECONDS = 3;

export interface DatedRanking {
  ranking: Ranking;
  at: { time: number };
}

/** A candidate that has a place on the floor. */
export interface ScoreMark {
  query: string;
  candidate: Candidate;
  place: Point;
  isAsked: boolean;
}

export interface ClaimMark {
  name: string;
  holder: Body;
  key?: unknown;
  /** Where its key is, if that is on the floor. */
  place?: Point;
}

/** A character, a cover point or a vector has one. */
function placeOf(world: World, item: unknown): Point | undefined {
  return Array.isArray(item) ? { x: item[0], y: item[1] } : world.placeOf(item);
}

/**
 * Given the latest ranking first, marks each place once, in the order that they matter. A query that Why has been asked
 * about is shown alone.
 */
export function scoreMarks(
  world: World,
  rankings: readonly DatedRanking[],
  time: number,
  question: Question | undefined,
): ScoreMark[] {
  const asked = question && "query" in question ? question : undefined;
  const alone = rankings.filter(({ ranking }) => ranking.name === asked?.query);
  const marks = new Map<unknown, ScoreMark>();
  for (const [order, { ranking, at }] of (alone.length > 0 ? alone : rankings).entries()) {
    const isFresh = order === 0 || time - at.time < FRESH_SECONDS;
    for (const candidate of ranking.candidates) {
      const place = placeOf(world, candidate.item);
      const id = Array.isArray(candidate.item) ? candidate.item.join() : place;
      if (!place || marks.has(id) || !(isFresh || candidate.rank === 0)) continue;
      const isAsked = alone.length > 0 && !!asked!.candidate && isSameItem(asked!.candidate.item, candidate.item);
      marks.set(id, { query: ranking.name, candidate, place, isAsked });
    }
  }
  const weight = ({ isAsked, candidate }: ScoreMark): number => Number(isAsked || candidate.rank === 0);
  return [...marks.values()].sort((a, b) => weight(b) - weight(a));
}

export function claimMarks({ actors, world }: Arena): ClaimMark[] {
  return [...actors.values()].flatMap(({ agent, body }) =>
    claimsHeldBy(agent).map(({ name, key }) => ({ name, holder: body, key, place: placeOf(world, key) })),
  );
}
