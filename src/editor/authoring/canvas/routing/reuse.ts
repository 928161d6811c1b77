import { inflate, offset, overlaps, type Rect, sameRect, segments, shift, union } from "../geometry/rect.ts";
import { SpatialIndex } from "../geometry/spatial-index.ts";
import { routeRequest, Surroundings, solidPart } from "./surroundings.ts";
import type { Diagram, Obstacle, Route, Routes, Wire } from "./types.ts";
import { reachOf } from "./types.ts";

/**
 * The routes that still hold after a change: those whose ends stayed put or moved together,
 * and that nothing has landed on. A route that did not move is the same object, so it is not redrawn.
 */
export function reuseRoutes(before: Diagram, routes: Routes, after: Diagram): Map<string, Route> {
  const oldWires = before.wires === after.wires ? undefined : new Map(before.wires.map((wire) => [wire.key, wire]));
  const changed = changedBoxes(before, after);
  const changedIndex = new SpatialIndex(changed);
  const changedArea = inflate(union(changed), 2);
  const isHit = (wire: Wire, route: Route): boolean =>
    changed.length > 0 && overlaps(changedArea, reachOf(route)) && hitsBox(after, wire, route, changedIndex);

  const kept = new Map<string, Route>();
  const moved: [Wire, Route][] = [];
  for (const wire of after.wires) {
    const route = routes.get(wire.key);
    if (!route || route.rough || (oldWires && !sameWire(oldWires.get(wire.key), wire))) continue;
    const [from, to] = [after.boxes.get(wire.from)!, after.boxes.get(wire.to)!];
    const [oldFrom, oldTo] = [before.boxes.get(wire.from)!, before.boxes.get(wire.to)!];
    const by = offset(oldFrom, from);
    const untouched = from === oldFrom && to === oldTo;
    if (!untouched && (!sameRect(shift(oldFrom, by), from) || !sameRect(shift(oldTo, by), to))) continue;
    if (from.frame !== oldFrom.frame || to.frame !== oldTo.frame) continue;
    if (by.x !== 0 || by.y !== 0) {
      const points = route.points.map((point) => shift(point, by));
      moved.push([wire, { points, label: route.label && shift(route.label, by) }]);
    } else if (!isHit(wire, route)) kept.set(wire.key, route);
  }
  if (moved.length === 0) return kept;

  const still = new Surroundings(after);
  for (const route of kept.values()) still.add(route);
  for (const [wire, route] of moved) {
    if (!hitsBox(after, wire, route, still.boxes) && !hitsRoute(route, still)) kept.set(wire.key, route);
  }
  return kept;
}

function changedBoxes(before: Diagram, after: Diagram): Obstacle[] {
  return [...after.boxes.values()].filter((box) => {
    const old = before.boxes.get(box.key);
    return !old || !sameRect(old, box) || old.head !== box.head || old.frame !== box.frame;
  });
}

function sameWire(a: Wire | undefined, b: Wire): boolean {
  if (a === b) return true;
  const facts = ({ from, to, lane, row, label, pin }: Wire): unknown[] => [
    from,
    to,
    lane,
    row,
    label?.width,
    label?.height,
    pin?.x,
    pin?.y,
  ];
  const others = facts(b);
  return a !== undefined && facts(a).every((fact, index) => fact === others[index]);
}

function hitsBox(diagram: Diagram, wire: Wire, route: Route, boxes: SpatialIndex<Obstacle>): boolean {
  const parts: Rect[] = route.label ? [route.label, ...segments(route.points)] : segments(route.points);
  return parts.some((part) =>
    boxes.near(part).some((box) => {
      const solid = solidPart(box, routeRequest(diagram, wire));
      return overlaps(box.key === wire.from || box.key === wire.to ? solid : inflate(solid, 1), part);
    }),
  );
}

function hitsRoute(route: Route, { labels, lines }: Surroundings): boolean {
  if (route.label && labels.near(route.label).length + lines.near(route.label).length > 0) return true;
  return segments(route.points).some(
    (part) =>
      labels.near(part).length > 0 || lines.near(part).some((line) => (line.height === 0) === (part.height === 0)),
  );
}
