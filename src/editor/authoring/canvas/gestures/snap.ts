import { type Axis, lineOf } from "../edits/align.ts";
import { between, centre, GRID, manhattan, type Point, type Rect, shift, snap, union } from "../geometry/rect.ts";

/** Middles come first, since they are what keeps an arrow straight. */
const SHARES = [0.5, 0, 1];

interface Match {
  distance: number;
  other: Rect;
  share: number;
}

function nearestLine(
  held: Rect,
  others: readonly Rect[],
  axis: Axis,
  wanted: number,
  reach: number,
): Match | undefined {
  const matches = SHARES.flatMap((share) =>
    others.map((other) => ({ other, share, distance: lineOf(other, axis, share) - lineOf(held, axis, share) })),
  ).filter(({ distance }) => distance % GRID === 0 && Math.abs(distance - wanted) <= reach);
  const far = ({ other }: Match): number => manhattan(centre(other), centre(held));
  return matches.sort((a, b) => Math.abs(a.distance - wanted) - Math.abs(b.distance - wanted) || far(a) - far(b))[0];
}

/** A drag, drawn to the edges and middles of neighbours within `reach` and otherwise to the grid, with the lines that it met. */
export function snapped(
  held: Rect,
  others: readonly Rect[],
  wanted: Point,
  reach: number,
): { by: Point; guides: Rect[] } {
  const [x, y] = (["x", "y"] as const).map((axis) => nearestLine(held, others, axis, wanted[axis], reach));
  const by = { x: x?.distance ?? snap(wanted.x), y: y?.distance ?? snap(wanted.y) };
  const guide = (axis: Axis, match: Match | undefined): Rect[] => {
    if (!match) return [];
    const span = union([shift(held, by), match.other]);
    const line = { [axis]: lineOf(match.other, axis, match.share) };
    return [between({ ...span, ...line }, { x: span.x + span.width, y: span.y + span.height, ...line })];
  };
  return { by, guides: [...guide("x", x), ...guide("y", y)] };
}
