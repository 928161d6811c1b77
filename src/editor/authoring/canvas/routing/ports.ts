import { bottom, centre, GRID, type Point, type Rect, right, snapDown, snapUp } from "../geometry/rect.ts";
import type { Axis } from "./field.ts";
import type { RouteRequest } from "./surroundings.ts";

/** A place on a border where an arrow may start or end. */
export interface Port {
  at: Point;
  /** The first grid point off the border. */
  next: Point;
  axis: Axis;
  cost: number;
}

/** How far apart arrows between the same two boxes like to be: further when upright, since labels are wide. */
const LANE_WIDTH = [30, 40];

function port(x: number, y: number, axis: Axis, sign: number, cost: number): Port {
  const next = axis === 0 ? { x: x + sign * GRID, y } : { x, y: y + sign * GRID };
  return { at: { x, y }, next, axis, cost };
}

/** The ports of one end of an arrow, cheapest near the middle of each side. */
export function endPorts(request: RouteRequest, end: "from" | "to"): Port[] {
  const box = request[end];
  const { row, lane } = request.wire;
  if (end === "from" && row !== undefined) {
    return [port(box.x, box.y + row, 0, -1, 0), port(right(box), box.y + row, 0, 1, 0)];
  }
  // An arrow between a parent and something in it meets the border from inside.
  const inward = request.open.has(box.key);
  const sign = inward ? -1 : 1;
  const middle = centre(box);
  const cost = (distance: number, side: number): number => (Math.abs(distance) / side) * 40;
  const ports: Port[] = [];
  for (let y = box.y + (inward ? box.head : 0) + GRID; y < bottom(box); y += GRID) {
    const price = cost(y - middle.y - lane * LANE_WIDTH[0]!, box.height);
    ports.push(port(box.x, y, 0, -sign, price), port(right(box), y, 0, sign, price));
  }
  for (let x = box.x + 2 * GRID; x < right(box) - GRID; x += GRID) {
    const price = cost(x - middle.x - lane * LANE_WIDTH[1]!, box.width / 2);
    ports.push(port(x, bottom(box), 1, sign, price));
    if (!inward) ports.push(port(x, box.y, 1, -1, price));
  }
  return ports;
}

/** Ports for an arrow that has to pass through a label. Each lies on the label's middle line, hidden under it. */
export function labelPorts(label: Rect): Port[] {
  const { x: middle, y } = centre(label);
  const [left, top] = [snapDown(label.x - 4), snapDown(label.y - 4)];
  const [farRight, farBottom] = [snapUp(right(label) + 4), snapUp(bottom(label) + 4)];
  const ports: Port[] = [
    { at: { x: middle, y }, next: { x: left, y }, axis: 0, cost: 0 },
    { at: { x: middle, y }, next: { x: farRight, y }, axis: 0, cost: 0 },
  ];
  for (let x = snapUp(label.x + 6); x <= right(label) - 6; x += GRID) {
    const cost = 10 + Math.round(Math.abs(x - middle) / 4);
    ports.push({ at: { x, y }, next: { x, y: top }, axis: 1, cost });
    ports.push({ at: { x, y }, next: { x, y: farBottom }, axis: 1, cost });
  }
  return ports;
}
