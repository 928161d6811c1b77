import type { Rect } from "../../../../arena/geometry.ts";
import { overlaps } from "../../../authoring/canvas/geometry/rect.ts";

/** A plate that has risen more rows than this would no longer seem to belong to its character. */
const MOST_ROWS = 2;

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
