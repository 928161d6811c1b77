import type { Graph } from "../../../../compiler/graph/types.ts";
import { type Point, type Rect, snap, union } from "../geometry/rect.ts";
import type { Box, Scene } from "../geometry/scene-types.ts";
import { moveEach } from "./states.ts";

export type Axis = "x" | "y";
const SIZE_ALONG = { x: "width", y: "height" } as const;

/** Where a rectangle's start (0), middle (0.5) or end (1) is along an axis. */
export const lineOf = (rect: Rect, axis: Axis, share: number): number => rect[axis] + rect[SIZE_ALONG[axis]] * share;

const along = (axis: Axis, distance: number): Point => ({ x: 0, y: 0, [axis]: snap(distance) });

export function alignBoxes(graph: Graph, scene: Scene, boxes: readonly Box[], axis: Axis, share: number): Graph {
  const line = lineOf(union(boxes), axis, share);
  return moveEach(
    graph,
    scene,
    boxes.map((box) => [box, along(axis, line - lineOf(box, axis, share))]),
  );
}

/** Evens out the gaps. The first and last box stay, unless the others do not fit between them. */
export function distributeBoxes(graph: Graph, scene: Scene, boxes: readonly Box[], axis: Axis): Graph {
  const [size, whole] = [SIZE_ALONG[axis], union(boxes)];
  const gap = Math.max(0, whole[size] - boxes.reduce((sum, box) => sum + box[size], 0)) / (boxes.length - 1);
  let next = whole[axis];
  const moves = boxes
    .toSorted((a, b) => a[axis] - b[axis])
    .map((box): [Box, Point] => {
      const by = along(axis, next - box[axis]);
      next += box[size] + gap;
      return [box, by];
    });
  return moveEach(graph, scene, moves);
}
