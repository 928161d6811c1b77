import {
  around,
  centre,
  containsPoint,
  GRID,
  inflate,
  manhattan,
  type Point,
  type Rect,
  type Size,
  snapPoint,
} from "../geometry/rect.ts";
import { COVERS_A_LINE, labelCost, type RouteRequest, type Surroundings } from "./surroundings.ts";

const COVERS_A_BEND = 45;
const OFF_CENTRE = 25;
/** A label is read with its source, so on a long arrow it stays about this near. */
const NEAR_SOURCE = 160;
const FURTHEST_ALONG = 1500;

/** The best place for a label on its own line, if there is one that hides nothing. */
export function labelOnLine(
  points: Point[],
  size: Size,
  request: RouteRequest,
  surroundings: Surroundings,
): Rect | undefined {
  const length = points.slice(1).reduce((sum, point, index) => sum + manhattan(points[index]!, point), 0);
  const ideal = Math.min(length / 2, NEAR_SOURCE + size.width / 2);
  const bends = points.slice(1, -1);
  const side = Math.sign(request.wire.lane);
  const candidates: { label: Rect; cost: number }[] = [];
  let travelled = 0;
  for (let index = 1; index < points.length; index++) {
    const [a, b] = [points[index - 1]!, points[index]!];
    const span = manhattan(a, b);
    const upright = a.x === b.x;
    for (let along = 0; along < span && travelled + along < FURTHEST_ALONG; along += GRID / 2) {
      const [x, y] = [a.x + Math.sign(b.x - a.x) * along, a.y + Math.sign(b.y - a.y) * along];
      // On an upright line the label may hang to one side, to leave room for a neighbour.
      for (const hang of upright ? [0, -1, 1] : [0]) {
        const label = around({ x: x + hang * Math.max(0, size.width / 2 - 14), y }, size);
        const hidden = bends.filter((bend) => containsPoint(inflate(label, 6), bend)).length;
        const lopsided = upright ? Math.abs(hang - side) * OFF_CENTRE : 0;
        candidates.push({ label, cost: Math.abs(travelled + along - ideal) / 5 + hidden * COVERS_A_BEND + lopsided });
      }
    }
    travelled += span;
  }

  let best: { label: Rect; cost: number } | undefined;
  for (const { label, cost } of candidates.sort((a, b) => a.cost - b.cost)) {
    if (best && cost >= best.cost) break;
    const trouble = labelCost(label, request, surroundings);
    if (trouble < COVERS_A_LINE && cost + trouble < (best?.cost ?? Infinity)) best = { label, cost: cost + trouble };
  }
  return best?.label;
}

/** The free place nearest to a point, for a label that its arrow will have to come and fetch. */
export function freeLabelSpot(near: Point, size: Size, request: RouteRequest, surroundings: Surroundings): Rect {
  const origin = snapPoint(near);
  let best = { label: around(origin, size), cost: Infinity };
  // Rings get coarser further out, so that even the middle of a huge box is escaped quickly.
  for (let radius = 0, step = GRID; radius < best.cost; radius += step) {
    step = GRID * (1 + Math.floor(radius / 120));
    for (const point of ring(origin, radius, step)) {
      const distance = manhattan(point, origin);
      if (distance >= best.cost) continue;
      const label = around(point, size);
      // The extra margin leaves the arrow room to get in and out.
      const cost = distance + labelCost(inflate(label, 9), request, surroundings);
      if (cost < best.cost) best = { label, cost };
    }
  }
  return best.label;
}

function* ring({ x, y }: Point, radius: number, step: number): Generator<Point> {
  for (let along = -radius; along <= radius; along += step) {
    yield { x: x + along, y: y - radius };
    yield { x: x + along, y: y + radius };
    yield { x: x + radius, y: y + along };
    yield { x: x - radius, y: y + along };
  }
}

/** Where the user put the label, or as near to that as it can be without hiding something. */
export function pinnedLabel(pin: Point, size: Size, request: RouteRequest, surroundings: Surroundings): Rect {
  const label = around(snapPoint({ x: request.from.x + pin.x, y: request.from.y + pin.y }), size);
  if (labelCost(label, request, surroundings) < Infinity) return label;
  return freeLabelSpot(centre(label), size, request, surroundings);
}
