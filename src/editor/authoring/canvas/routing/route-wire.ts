import {
  around,
  bottom,
  centre,
  GRID,
  inflate,
  type Point,
  type Rect,
  right,
  segments,
  union,
} from "../geometry/rect.ts";
import { Field, LABEL } from "./field.ts";
import { freeLabelSpot, labelOnLine, pinnedLabel } from "./labels.ts";
import { endPorts, labelPorts } from "./ports.ts";
import { BURIED, CROWDED, corners, type Penalties, STRICT, search } from "./search.ts";
import type { RouteRequest, Surroundings } from "./surroundings.ts";
import type { Route } from "./types.ts";

/** Most arrows are found at the first try, close to their ends and breaking no rule. */
const TRIES: { margin: number; penalties: Penalties }[] = [
  { margin: 100, penalties: STRICT },
  { margin: 500, penalties: STRICT },
  { margin: 500, penalties: CROWDED },
  { margin: 100, penalties: BURIED },
];
const LARGEST_FIELD = 2_500_000 * GRID * GRID;

/** Routes one arrow round what is already there, and places its label. */
export function routeWire(request: RouteRequest, surroundings: Surroundings): Route {
  const { wire, from, to } = request;
  const size = wire.label;
  const through = (label: Rect): Route => ({ points: findLine(request, surroundings, label), label });
  if (size && wire.pin) return through(pinnedLabel(wire.pin, size, request, surroundings));
  if (from === to) {
    const loop = size ?? { width: 40, height: 10 };
    const above = { x: centre(from).x, y: from.y - 20 - loop.height / 2 };
    const route = through(freeLabelSpot(above, loop, request, surroundings));
    return size ? route : { points: route.points };
  }
  const points = findLine(request, surroundings);
  if (!size) return { points };
  const label = labelOnLine(points, size, request, surroundings);
  return label ? { points, label } : through(freeLabelSpot(middleOf(points), size, request, surroundings));
}

function findLine(request: RouteRequest, surroundings: Surroundings, label?: Rect): Point[] {
  const [starts, goals] = [endPorts(request, "from"), endPorts(request, "to")];
  const ends = union(label ? [request.from, request.to, label] : [request.from, request.to]);
  for (const { margin, penalties } of TRIES) {
    const area = inflate(ends, margin);
    if (area.width * area.height > LARGEST_FIELD) break;
    const field = new Field(area, request, surroundings);
    if (!label) {
      const line = search(field, starts, goals, penalties);
      if (line) return line;
      continue;
    }
    field.mark(inflate(label, 3), LABEL);
    const ports = labelPorts(label);
    const first = search(field, starts, ports, penalties);
    if (!first) continue;
    for (const segment of segments(first)) field.addLine(segment);
    const second = search(field, ports, goals, penalties);
    if (second) return corners([...first, ...second]);
  }
  if (!label) return elbow(request.from, request.to);
  return corners([...elbow(request.from, label), ...elbow(label, request.to)]);
}

function middleOf(points: Point[]): Point {
  return centre(segments(points)[Math.floor((points.length - 1) / 2)] ?? { ...points[0]!, width: 0, height: 0 });
}

/** The plainest line between two boxes, heedless of what lies between them. */
function elbow(from: Rect, to: Rect): Point[] {
  const [a, b] = [centre(from), centre(to)];
  if (to.x >= right(from) || from.x >= right(to)) {
    const [start, end] = a.x < b.x ? [right(from), to.x] : [from.x, right(to)];
    const x = (start + end) / 2;
    return [
      { x: start, y: a.y },
      { x, y: a.y },
      { x, y: b.y },
      { x: end, y: b.y },
    ];
  }
  const [start, end] = a.y < b.y ? [bottom(from), to.y] : [from.y, bottom(to)];
  const y = (start + end) / 2;
  return [
    { x: a.x, y: start },
    { x: a.x, y },
    { x: b.x, y },
    { x: b.x, y: end },
  ];
}

export function roughRoute(from: Rect, to: Rect, size?: { width: number; height: number }): Route {
  const points = corners(elbow(from, to));
  return { points, label: size && around(middleOf(points), size), rough: true };
}
