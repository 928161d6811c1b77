import { type Rect, segments, union } from "../geometry/rect.ts";
import type { Route } from "./types.ts";

const reaches = new WeakMap<Route, Rect>();

/** The rectangle round an arrow and its label. */
export function reachOf(route: Route): Rect {
  const reach = reaches.get(route) ?? union([...segments(route.points), ...(route.label ? [route.label] : [])]);
  reaches.set(route, reach);
  return reach;
}
