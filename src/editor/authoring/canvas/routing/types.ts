import type { Point, Rect, Size } from "../geometry/rect.ts";
import { segments, union } from "../geometry/rect.ts";

/** A box as the router sees it. */
export interface Obstacle extends Rect {
  key: string;
  /** The box that is drawn around this one. */
  frame?: string;
  /** The height of its solid top: the title of a parent, or the whole of anything else. */
  head: number;
}

/** An arrow to be routed. */
export interface Wire {
  key: string;
  from: string;
  to: string;
  label?: Size;
  /** Where the user put the middle of the label, from the corner of `from`. */
  pin?: Point;
  /** The arrow leaves from the side of `from`, this far below its top. */
  row?: number;
  /** Its place among the arrows between the same two boxes, counted from the middle one. */
  lane: number;
}

/** Plain data, so that it can be sent to a worker. */
export interface Diagram {
  boxes: ReadonlyMap<string, Obstacle>;
  wires: readonly Wire[];
}

export interface Route {
  points: Point[];
  label?: Rect;
  /** A stand-in that ignores obstacles, shown until the real route is known. */
  rough?: boolean;
}

export type Routes = ReadonlyMap<string, Route>;

const reaches = new WeakMap<Route, Rect>();

/** The rectangle around an arrow and its label. */
export function reachOf(route: Route): Rect {
  const reach = reaches.get(route) ?? union([...segments(route.points), ...(route.label ? [route.label] : [])]);
  reaches.set(route, reach);
  return reach;
}
