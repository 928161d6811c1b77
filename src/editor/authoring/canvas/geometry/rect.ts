export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Rect extends Point, Size {}

/** States sit on this grid and arrows run along it, which is what keeps arrows straight. */
export const GRID = 10;

// Adding 0 turns -0 into 0.
export const snap = (value: number): number => Math.round(value / GRID) * GRID + 0;
export const snapUp = (value: number): number => Math.ceil(value / GRID) * GRID + 0;
export const snapDown = (value: number): number => Math.floor(value / GRID) * GRID + 0;
export const snapPoint = ({ x, y }: Point): Point => ({ x: snap(x), y: snap(y) });

export const right = (rect: Rect): number => rect.x + rect.width;
export const bottom = (rect: Rect): number => rect.y + rect.height;
export const centre = (rect: Rect): Point => ({ x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 });
export const rectOf = ({ x, y, width, height }: Rect): Rect => ({ x, y, width, height });
export const offset = (from: Point, to: Point): Point => ({ x: to.x - from.x, y: to.y - from.y });
export const manhattan = (a: Point, b: Point): number => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);

export function shift<T extends Point>(thing: T, by: Point): T {
  return { ...thing, x: thing.x + by.x, y: thing.y + by.y };
}

export function around(point: Point, { width, height }: Size): Rect {
  return { x: point.x - width / 2, y: point.y - height / 2, width, height };
}

export function inflate(rect: Rect, by: number): Rect {
  return { x: rect.x - by, y: rect.y - by, width: rect.width + 2 * by, height: rect.height + 2 * by };
}

/** Rectangles that only touch do not overlap. */
export function overlaps(a: Rect, b: Rect): boolean {
  return a.x < right(b) && b.x < right(a) && a.y < bottom(b) && b.y < bottom(a);
}

export function containsPoint(rect: Rect, { x, y }: Point): boolean {
  return x >= rect.x && x <= right(rect) && y >= rect.y && y <= bottom(rect);
}

/** How far a point is outside a rectangle; 0 if it is in it. */
export function distanceTo(rect: Rect, { x, y }: Point): number {
  return Math.hypot(Math.max(0, rect.x - x, x - right(rect)), Math.max(0, rect.y - y, y - bottom(rect)));
}

export function contains(outer: Rect, inner: Rect): boolean {
  return inner.x >= outer.x && inner.y >= outer.y && right(inner) <= right(outer) && bottom(inner) <= bottom(outer);
}

export function sameRect(a: Rect, b: Rect): boolean {
  return a.x === b.x && a.y === b.y && a.width === b.width && a.height === b.height;
}

export function between(a: Point, b: Point): Rect {
  return { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) };
}

/** The smallest rectangle round all of them; for none, an empty one at the origin. */
export function union(rects: Iterable<Rect>): Rect {
  let [left, top, farRight, farBottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const rect of rects) {
    left = Math.min(left, rect.x);
    top = Math.min(top, rect.y);
    farRight = Math.max(farRight, right(rect));
    farBottom = Math.max(farBottom, bottom(rect));
  }
  if (left === Infinity) return { x: 0, y: 0, width: 0, height: 0 };
  return { x: left, y: top, width: farRight - left, height: farBottom - top };
}

/** The straight pieces of a line of right angles, each as a rectangle with no thickness. */
export function segments(points: readonly Point[]): Rect[] {
  return points.slice(1).map((point, index) => between(points[index]!, point));
}
