import { contains, inflate, overlaps, type Rect, segments } from "../geometry/rect.ts";
import { SpatialIndex } from "../geometry/spatial-index.ts";
import type { Diagram, Obstacle, Route, Wire } from "./types.ts";

/** Everything that is on the canvas so far. */
export class Surroundings {
  readonly boxes: SpatialIndex<Obstacle>;
  readonly lines = new SpatialIndex<Rect>();
  readonly labels = new SpatialIndex<Rect>();

  constructor(diagram: Diagram) {
    this.boxes = new SpatialIndex(diagram.boxes.values());
  }

  add(route: Route): void {
    for (const segment of segments(route.points)) this.lines.add(segment);
    if (route.label) this.labels.add(route.label);
  }
}

/** One arrow's ends, and the parents that it may pass through. */
export interface RouteRequest {
  wire: Wire;
  from: Obstacle;
  to: Obstacle;
  /** The boxes around either end. The arrow may cross these, all but their titles. */
  open: Set<string>;
  /** The innermost box around both ends, which the arrow should not leave. */
  enclosure?: Obstacle;
}

export function routeRequest(diagram: Diagram, wire: Wire): RouteRequest {
  const [from, to] = [diagram.boxes.get(wire.from)!, diagram.boxes.get(wire.to)!];
  const [aroundFrom, aroundTo] = [framesOf(diagram, from), framesOf(diagram, to)];
  let enclosure = aroundFrom.find((frame) => frame === to || aroundTo.includes(frame));
  if (aroundTo.includes(from)) enclosure = from;
  return { wire, from, to, enclosure, open: new Set([...aroundFrom, ...aroundTo].map((frame) => frame.key)) };
}

function framesOf(diagram: Diagram, box: Obstacle): Obstacle[] {
  const frame = box.frame === undefined ? undefined : diagram.boxes.get(box.frame);
  return frame ? [frame, ...framesOf(diagram, frame)] : [];
}

/** The part of a box that this arrow and its label must keep off. */
export function solidPart(box: Obstacle, request: RouteRequest): Rect {
  return request.open.has(box.key) ? { x: box.x, y: box.y, width: box.width, height: box.head } : box;
}

export const COVERS_A_LINE = 300;
const STRADDLES_A_BORDER = 90;
const TOUCHES_A_LABEL = 20;
const OUTSIDE_ENCLOSURE = 150;

/** What it costs to put the label here: `Infinity` on a state, a title or another label. */
export function labelCost(label: Rect, request: RouteRequest, surroundings: Surroundings): number {
  let cost = request.enclosure && !contains(request.enclosure, label) ? OUTSIDE_ENCLOSURE : 0;
  for (const box of surroundings.boxes.near(inflate(label, 10))) {
    // Arrowheads need room too.
    if (overlaps(inflate(label, 10), solidPart(box, request))) return Infinity;
    if (overlaps(inflate(label, 4), box) && !contains(box, inflate(label, 4))) cost += STRADDLES_A_BORDER;
  }
  if (surroundings.labels.near(label).length > 0) return Infinity;
  if (surroundings.labels.near(inflate(label, 5)).length > 0) cost += TOUCHES_A_LABEL;
  return cost + COVERS_A_LINE * surroundings.lines.near(inflate(label, 2)).length;
}
