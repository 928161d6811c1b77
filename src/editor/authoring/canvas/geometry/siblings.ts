import { bottom, inflate, overlaps, type Point, type Rect, right, shift, union } from "./rect.ts";
import { SpatialIndex } from "./spatial-index.ts";

const NUDGE_GAP = 40;
/** Room for an arrow with a short label. */
const NEW_GAP = { x: 140, y: 60 };
const ROW_WIDTH = 760;

export interface Sibling {
  /** What it covers, measured from its own origin. */
  extent: Rect;
  saved?: Point;
  /** With no saved position, it goes above the others rather than after them. */
  heading?: boolean;
}

/**
 * Where the children of one parent are drawn. One that a neighbour has grown over is nudged aside, on screen only,
 * so it returns when there is room again. One with no position follows the others, like a word in a paragraph.
 */
export function arrangeSiblings(siblings: readonly Sibling[], start: Point): Point[] {
  const positions: Point[] = [];
  const taken = new SpatialIndex<Rect>();
  let bounds: Rect | undefined;
  const take = (index: number, rect: Rect): void => {
    const { extent } = siblings[index]!;
    positions[index] = { x: rect.x - extent.x, y: rect.y - extent.y };
    taken.add(rect);
    bounds = bounds ? union([bounds, rect]) : rect;
  };

  const placed = siblings.flatMap(({ extent, saved }, index) =>
    saved ? [{ index, saved, rect: shift(extent, saved) }] : [],
  );
  placed.sort((a, b) => a.saved.x + a.saved.y - (b.saved.x + b.saved.y));
  for (const { index, rect } of placed) take(index, nudged(rect, taken));

  const rowWidth = Math.max(ROW_WIDTH, Math.sqrt(siblings.length) * 260, bounds?.width ?? 0);
  let last: Rect | undefined;
  siblings.forEach(({ extent, heading }, index) => {
    if (heading) return;
    if (!positions[index]) take(index, following({ ...extent, ...start }, last, bounds, rowWidth, taken));
    last = shift(extent, positions[index]!);
  });

  const corner: Point | undefined = bounds;
  let x = (corner ?? start).x;
  siblings.forEach(({ extent }, index) => {
    if (positions[index]) return;
    take(index, { ...extent, x, y: corner ? corner.y - extent.height - NUDGE_GAP : start.y });
    x += extent.width + NUDGE_GAP;
  });
  return positions;
}

function nudged(wanted: Rect, taken: SpatialIndex<Rect>): Rect {
  for (let rect = wanted; ; ) {
    const other = taken.near(rect)[0];
    if (!other) return rect;
    const [x, y] = [right(other) + NUDGE_GAP, bottom(other) + NUDGE_GAP];
    rect = x - rect.x < y - rect.y ? { ...rect, x } : { ...rect, y };
  }
}

function following(
  rect: Rect,
  last: Rect | undefined,
  bounds: Rect | undefined,
  rowWidth: number,
  taken: SpatialIndex<Rect>,
): Rect {
  if (!bounds) return rect;
  const beside = last && { ...rect, x: right(last) + NEW_GAP.x, y: last.y };
  const fits = beside && right(beside) <= bounds.x + rowWidth;
  if (fits && !taken.near(inflate(beside, NUDGE_GAP)).some((other) => overlaps(other, inflate(beside, NUDGE_GAP))))
    return beside;
  return { ...rect, x: bounds.x, y: bottom(bounds) + NEW_GAP.y };
}
