import { bottom, centre, inflate, overlaps, type Point, type Size, snapPoint, snapUp } from "../geometry/rect.ts";
import { relativeTo } from "../geometry/scene-queries.ts";
import { useCanvas } from "../store.ts";
import { visibleArea } from "../view/viewport.ts";

const GAP = 40;

/**
 * Free room among a parent's children, in the parent's own terms: below the box `near`, or else from the middle of the view
 * downwards. Nothing if those children are not displayed.
 */
export function roomFor(parent: string, size: Size, near?: string): Point | undefined {
  const { scene, routes } = useCanvas.getState();
  const frame = parent === scene.root ? undefined : parent;
  const neighbour = scene.boxes.get(near ?? "");
  if (frame !== undefined && neighbour?.frame !== frame) return undefined;
  const middle = centre(visibleArea());
  const start = neighbour ?? snapPoint({ x: middle.x - size.width / 2, y: middle.y - size.height / 2 });
  const wanted = { x: start.x, y: start.y, width: size.width, height: size.height };
  const siblings = [...scene.boxes.values()].filter((box) => box.frame === frame);
  const taken = [
    ...siblings,
    ...scene.notes,
    ...[...routes.values()].flatMap(({ label }) => (frame === undefined && label) || []),
  ];
  for (const rect of taken.sort((a, b) => a.y - b.y))
    if (overlaps(inflate(wanted, GAP / 2), rect)) wanted.y = snapUp(bottom(rect) + GAP);
  return relativeTo(scene, frame, wanted);
}
