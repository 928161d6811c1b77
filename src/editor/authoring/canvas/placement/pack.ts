import { type Point, type Size, snapUp } from "../geometry/rect.ts";

/** The shape of the canvas on a usual screen. */
const ASPECT = 1.6;

export interface Packed extends Size {
  positions: Point[];
}

/** How far a picture has to shrink to fit the screen, give or take a constant. */
export function bulk({ width, height }: Size): number {
  return Math.max(width / ASPECT, height);
}

function inRows(sizes: readonly Size[], rowWidth: number, gap: Point): Packed {
  const packed: Packed = { positions: [], width: 0, height: 0 };
  let [x, y] = [0, 0];
  for (const { width, height } of sizes) {
    if (x > 0 && x + width > rowWidth) [x, y] = [0, packed.height + gap.y];
    packed.positions.push({ x, y });
    packed.width = Math.max(packed.width, x + width);
    packed.height = Math.max(packed.height, y + height);
    x += snapUp(width) + gap.x;
  }
  return packed;
}

/** Sets boxes in rows, in reading order, choosing the row width that suits the screen best. */
export function pack(sizes: readonly Size[], gap: Point): Packed {
  const area = sizes.reduce((sum, { width, height }) => sum + (width + gap.x) * (height + gap.y), 0);
  const ideal = Math.sqrt(area * ASPECT);
  return [2.5, 2, 1.7, 1.45, 1.25, 1.1, 1, 0.9, 0.75, 0.5]
    .map((factor) => inRows(sizes, ideal * factor, gap))
    .reduce((best, packed) => (bulk(packed) < bulk(best) ? packed : best));
}
