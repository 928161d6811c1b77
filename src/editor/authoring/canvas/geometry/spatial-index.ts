import { bottom, inflate, overlaps, type Rect, right } from "./rect.ts";

const BUCKET = 400;
const MOST_BUCKETS = 400;

/** Finds the rectangles near a place without looking at them all. */
export class SpatialIndex<T extends Rect> {
  private readonly buckets = new Map<number, T[]>();
  private readonly all: T[] = [];
  private readonly huge: T[] = [];

  constructor(items: Iterable<T> = []) {
    for (const item of items) this.add(item);
  }

  add(item: T): void {
    this.all.push(item);
    const keys = bucketKeys(item);
    if (!keys) this.huge.push(item);
    for (const key of keys ?? []) {
      const bucket = this.buckets.get(key);
      if (bucket) bucket.push(item);
      else this.buckets.set(key, [item]);
    }
  }

  /** Everything that overlaps or touches the area. */
  near(area: Rect): T[] {
    const reach = inflate(area, 0.5);
    const keys = bucketKeys(reach);
    if (!keys) return this.all.filter((item) => overlaps(item, reach));
    const found = new Set(this.huge.filter((item) => overlaps(item, reach)));
    for (const key of keys) {
      for (const item of this.buckets.get(key) ?? []) if (overlaps(item, reach)) found.add(item);
    }
    return [...found];
  }
}

function bucketKeys(rect: Rect): number[] | undefined {
  const [left, top] = [Math.floor(rect.x / BUCKET), Math.floor(rect.y / BUCKET)];
  const [last, lowest] = [Math.floor(right(rect) / BUCKET), Math.floor(bottom(rect) / BUCKET)];
  if ((last - left + 1) * (lowest - top + 1) > MOST_BUCKETS) return undefined;
  const keys: number[] = [];
  for (let row = top; row <= lowest; row++) {
    for (let column = left; column <= last; column++) keys.push(row * 32768 + column);
  }
  return keys;
}
