// The scores over a query's candidates, and the marks of claims.
import { MEASURES } from "../../../../arena/body.ts";
import { ahead, bearing, distance, type Point, type Rect } from "../../../../arena/geometry.ts";
import type { World } from "../../../../arena/world.ts";
import { roundFaithfully } from "../../../../common/numbers.ts";
import type { ClaimMark, ScoreMark } from "../choices.ts";
import type { Pen } from "./pen.ts";

/** A mark as it was drawn, for the pointer to find. */
export interface DrawnScore extends ScoreMark {
  /** In the scene's units. Absent if there was no room for it. */
  plate: Rect | undefined;
}

/** More would hide the floor. Why lists them all. */
const MOST_SCORES = 24;

export function markRadius({ scene }: World, place: Point): number {
  return "radius" in place ? 1.7 * (place.radius as number) : MEASURES.coverRadius * scene.cell;
}

/** A ring round a place, with a line to it from whoever has chosen it. */
function tether(pen: Pen, world: World, from: Point, place: Point, stroke: string, dash?: number[]): void {
  const radius = markRadius(world, place);
  pen.arc(place, radius, { stroke, width: 2 });
  if (distance(from, place) > radius)
    pen.line([from, ahead(place, bearing(place, from), radius)], { stroke, dash, alpha: 0.55 });
}

export function drawWinners(pen: Pen, world: World, chooser: Point, marks: readonly ScoreMark[]): void {
  for (const { candidate, place } of marks) {
    if (candidate.rank === 0) tether(pen, world, chooser, place, pen.colours["arena-chosen"], [2, 4]);
  }
}

export function drawHeldPlace(pen: Pen, world: World, { holder, place }: ClaimMark, colour: string): void {
  if (!place) return;
  pen.arc(place, markRadius(world, place), { fill: colour, alpha: 0.25 });
  tether(pen, world, holder, place, colour);
}

/** A pennant beside a holder. Its caption names the claim, if there is room for that. */
export function drawPennant(pen: Pen, { holder }: ClaimMark, colour: string): void {
  const at = (across: number, up: number): Point => ({
    x: holder.x + holder.radius + pen.pixels(across),
    y: holder.y - pen.pixels(up),
  });
  pen.line([at(2, 13), at(11, 9), at(2, 5)], { fill: colour, stroke: pen.colours["arena-floor"] }, true);
  pen.line([at(2, -2), at(2, 13)], { stroke: pen.colours.text, width: 1.25 });
}

/** Totals that differ must not look alike. */
function scoreText({ query, candidate: { rank, total } }: ScoreMark, all: readonly ScoreMark[]): string {
  if (rank === undefined) return "×";
  const others = all.flatMap((each) => (each.query === query ? (each.candidate.total ?? []) : []));
  return Number.isFinite(total)
    ? String(roundFaithfully(total!, 2, [0, ...others.filter((each) => each !== total)]))
    : total! > 0
      ? "∞"
      : "−∞";
}

export function drawScores(pen: Pen, world: World, marks: readonly ScoreMark[]): DrawnScore[] {
  const { colours } = pen;
  const shown = marks.slice(0, MOST_SCORES);
  const hasManyQueries = shown.some(({ query }) => query !== shown[0]!.query);
  return shown.map((mark) => {
    const { query, candidate, place, isAsked } = mark;
    const score = scoreText(mark, shown);
    const caption = hasManyQueries && candidate.rank === 0 ? `${query} ${score}` : score;
    const [text, fill] =
      candidate.rank === 0
        ? [colours["arena-on-chosen"], colours["arena-chosen"]]
        : [colours[candidate.rank === undefined ? "text-soft" : "arena-chosen"], colours.raised];
    const stroke = isAsked
      ? colours.text
      : candidate.rank === undefined
        ? colours["border-strong"]
        : colours["arena-chosen"];
    return {
      ...mark,
      plate: pen.label(caption, place, markRadius(world, place) + pen.pixels(1), text, {
        fill,
        stroke,
        width: isAsked ? 2 : 1,
      }),
    };
  });
}
