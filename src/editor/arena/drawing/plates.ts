import type { Rect } from "../../../arena/geometry.ts";

/** A plate that has risen more rows than this would no longer seem to belong to its character. */
const MOST_ROWS = 2;

function overlaps(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/** Where `wanted` can lie, there or straight above, without covering one of `taken`. */
export function freePlace(wanted: Rect, taken: readonly Rect[]): Rect | undefined {
  const highest = Math.max(0, wanted.y - MOST_ROWS * (wanted.height + 1));
  for (let place = wanted; place.y >= highest; ) {
    const covered = taken.find((other) => overlaps(place, other));
    if (!covered) return place;
    place = { ...place, y: covered.y - place.height - 1 };
  }
  return undefined;
}
