import { centre, manhattan, overlaps, type Rect } from "../geometry/rect.ts";
import { routeWire } from "./route-wire.ts";
import { routeRequest, Surroundings } from "./surroundings.ts";
import type { Diagram, Route, Routes, Wire } from "./types.ts";

/**
 * Routes the arrows that `known` lacks, one at a time, so that the caller can stop or pause between them.
 * Those with an end in `view` go first.
 */
export function* routeMissing(diagram: Diagram, known: Routes, view?: Rect): Generator<[string, Route]> {
  const missing = diagram.wires.filter((wire) => !known.has(wire.key));
  if (missing.length === 0) return;
  const surroundings = new Surroundings(diagram);
  for (const route of known.values()) surroundings.add(route);
  for (const wire of inTurn(diagram, missing, view)) {
    const route = routeWire(routeRequest(diagram, wire), surroundings);
    surroundings.add(route);
    yield [wire.key, route];
  }
}

export function routeAll(diagram: Diagram, known: Routes = new Map()): Routes {
  return new Map([...known, ...routeMissing(diagram, known)]);
}

export function inTurn(diagram: Diagram, wires: readonly Wire[], view?: Rect): Wire[] {
  const turns = wires.map((wire) => ({ wire, turn: turnOf(diagram, wire, view) }));
  return turns.sort((a, b) => a.turn - b.turn).map(({ wire }) => wire);
}

/** Arrows with the least freedom choose first: from a row, through a pinned label, then the shortest. */
function turnOf(diagram: Diagram, wire: Wire, view: Rect | undefined): number {
  const [from, to] = [diagram.boxes.get(wire.from)!, diagram.boxes.get(wire.to)!];
  const unseen = view && !overlaps(view, from) && !overlaps(view, to) ? 1e9 : 0;
  const freedom = wire.pin ? 0 : wire.row !== undefined ? 1e7 : 2e7;
  // A loop can go on any side, so it waits for the arrows between neighbours.
  return unseen + freedom + (from === to ? 500 : manhattan(centre(from), centre(to)));
}
