import { bottom, centre, inflate, overlaps, type Point, type Size, snapPoint } from "../geometry/rect.ts";
import { relativeTo } from "../geometry/scene-queries.ts";
import type { Scene } from "../geometry/scene-types.ts";
import { visibleArea } from "../view/viewport.ts";

const GAP = 40;

/**
 * Free room among a parent's children, in the parent's own terms: below the box `near`, or else from the middle of the view
 * downwards. Nothing if those children are not on show.
 */
export function roomFor(scene: Scene, parent: string, size: Size, near: string | undefined): Point | undefined {
  const frame = parent === scene.root ? undefined : parent;
  const neighbour = scene.boxes.get(near ?? "");
  if (frame !== undefined && neighbour?.frame !== frame) return undefined;
  const middle = centre(visibleArea());
  const start = neighbour ?? snapPoint({ x: middle.x - size.width / 2, y: middle.y - size.height / 2 });
  const wanted = { x: start.x, y: start.y, width: size.width, height: size.height };
  const siblings = [...scene.boxes.values()].filter((box) => box.frame === frame).sort((a, b) => a.y - b.y);
  for (const box of siblings) if (overlaps(inflate(wanted, GAP / 2), box)) wanted.y = bottom(box) + GAP;
  return relativeTo(scene, frame, wanted);
}
