import { edit } from "../../../project/document/store.ts";
import { moveBoxes, nestBoxes } from "../edits/states.ts";
import { changeLayout } from "../geometry/layout.ts";
import { GRID, manhattan, offset, overlaps, type Point, type Rect, snapPoint } from "../geometry/rect.ts";
import { boxAt, canHoldStates, withContents, withMovedBoxes } from "../geometry/scene-queries.ts";
import type { Box, Scene } from "../geometry/scene-types.ts";
import { previewScene } from "../view/picture.ts";
import { currentViewport, visibleArea } from "../view/viewport.ts";
import type { Gesture } from "./gesture.ts";
import { snapped } from "./snap.ts";

const SNAP_PIXELS = 8;

/** Drags boxes. The state under the pointer becomes their parent, unless that is where the one in hand came from. */
export function moveGesture(scene: Scene, held: Box, boxes: readonly Box[], start: Point): Gesture {
  const carried = withContents(
    scene,
    boxes.map((box) => box.key),
  );
  const canNest = boxes.every((box) => box.kind === "state");
  const view = visibleArea();
  const inSight = [...scene.boxes.values()].filter(
    (box) => box.kind === "state" && !carried.has(box.key) && overlaps(box, view),
  );
  let shown: Point | undefined;
  const outcome = (at: Point): { by: Point; guides: Rect[]; parent?: Box; nests: boolean } => {
    const parent = boxAt(scene, at, (box) => !carried.has(box.key) && canHoldStates(box));
    const neighbours = inSight.filter(({ frame }) => frame === (canNest ? parent?.key : held.frame));
    const reach = Math.min(2 * GRID, SNAP_PIXELS / currentViewport().zoom);
    return {
      ...snapped(held, neighbours, offset(start, at), reach),
      parent,
      nests: canNest && parent?.key !== held.frame,
    };
  };
  return {
    move(at) {
      const { by, guides, parent, nests } = outcome(at);
      if (!shown || manhattan(shown, by) > 0) {
        previewScene(withMovedBoxes(scene, carried, by, nests ? { frame: parent?.key } : undefined), carried);
      }
      shown = by;
      return { box: nests ? parent?.key : undefined, guides };
    },
    drop(at) {
      const { by, parent, nests } = outcome(at);
      if (nests) edit((graph) => nestBoxes(graph, scene, boxes, by, parent));
      else if (by.x || by.y) edit((graph) => moveBoxes(graph, scene, boxes, by));
    },
  };
}

/** Drags the lower right corner of a parent, which never gets smaller than what it holds. */
export function resizeGesture(box: Box): Gesture {
  const sizeAt = (at: Point, from: Point): { width: number; height: number } => {
    const { x, y } = snapPoint(offset(from, at));
    return { width: Math.max(0, x), height: Math.max(0, y) };
  };
  return {
    move: (at) => ({ outline: { x: box.x, y: box.y, ...sizeAt(at, box) } }),
    drop: (at) => edit((graph) => changeLayout(graph, [[box.id, sizeAt(at, box.origin)]])),
  };
}
