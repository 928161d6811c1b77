// Arrows are routed one at a time, so the order matters. A small picture can afford to try several.
import { containsPoint, inflate, overlaps, segments } from "../geometry/rect.ts";
import { routeWire } from "./route-wire.ts";
import { inTurn, routeAll } from "./router.ts";
import { routeRequest, Surroundings } from "./surroundings.ts";
import type { Diagram, Route, Routes, Wire } from "./types.ts";

/** Up to this many arrows, a picture is routed as a whole and at once. */
export const HANDFUL = 16;
const MOST_ROUTINGS = 72;
// In pixels of line.
const BEND = 50;
const CROSSING = 140;
const HIDDEN_BEND = 60;
/** Arrows that the user did not touch move only for a clear gain. */
const WORTH_A_CHANGE = 160;

/** How hard a picture is to follow. */
function clutter(routes: Routes): number {
  const lines = [...routes.values()].flatMap(({ points }) => segments(points));
  let total = 0;
  for (const line of lines) {
    total += line.width + line.height + BEND;
    if (line.height === 0) total += CROSSING * lines.filter((other) => overlaps(line, other)).length;
  }
  for (const { points, label } of routes.values()) {
    if (label) total += HIDDEN_BEND * points.filter((point) => containsPoint(inflate(label, 4), point)).length;
  }
  return total;
}

function routeInOrder(diagram: Diagram, wires: readonly Wire[]): Routes {
  const surroundings = new Surroundings(diagram);
  const routes = new Map<string, Route>();
  // Pinned labels and rows have no other place to go.
  const isFree = (wire: Wire): number => Number(!wire.pin && wire.row === undefined);
  for (const wire of wires.toSorted((a, b) => isFree(a) - isFree(b))) {
    const route = routeWire(routeRequest(diagram, wire), surroundings);
    surroundings.add(route);
    routes.set(wire.key, route);
  }
  return routes;
}

function ordersOf(diagram: Diagram): Wire[][] {
  const usual = inTurn(diagram, diagram.wires);
  const byLabel = usual.toSorted((a, b) => (b.label?.width ?? 0) - (a.label?.width ?? 0));
  return [usual, byLabel, usual.toReversed()].flatMap((wires) =>
    [1, -1, 2, -2].map((spread) => wires.map((wire) => ({ ...wire, lane: wire.lane * spread }))),
  );
}

/** The clearest routes that a few tries find, with a liking for those in `kept`. */
export function bestRoutes(diagram: Diagram, kept: Routes = new Map()): Routes {
  const tries = Math.floor(MOST_ROUTINGS / Math.max(1, diagram.wires.length) / (kept.size > 0 ? 3 : 1));
  let best = routeAll(diagram, kept);
  let least = clutter(best) - (kept.size > 0 ? WORTH_A_CHANGE : 0);
  const orders = ordersOf(diagram);
  // Steps of five go through all twelve, changing both the order and the spread each time.
  for (let attempt = 0; attempt < Math.min(tries, orders.length); attempt++) {
    const routes = routeInOrder(diagram, orders[(attempt * 5) % orders.length]!);
    const cost = clutter(routes);
    if (cost < least) [best, least] = [routes, cost];
  }
  return best;
}
