import Elk from "elkjs/lib/elk.bundled.js";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import type { Graph } from "../../../../compiler/graph/types.ts";
import { moveBoxes } from "../edits/states.ts";
import { changeLayout } from "../geometry/layout.ts";
import { contains, distanceTo, inflate, overlaps, segments } from "../geometry/rect.ts";
import { buildScene } from "../geometry/scene.ts";
import { withFrames } from "../geometry/scene-queries.ts";
import type { Scene } from "../geometry/scene-types.ts";
import { placeScene } from "../placement/place.ts";
import { caseGraphs, largeGraph } from "../testing/graphs.ts";
import { bestRoutes } from "./best.ts";
import { reuseRoutes } from "./reuse.ts";
import { routeAll } from "./router.ts";
import type { Routes } from "./types.ts";

const elk = new Elk();

/** Everything that would make the picture hard to read, worked out without the router's own bookkeeping. */
function faults(scene: Scene, routes: Routes = bestRoutes(scene)): string[] {
  const found: string[] = [];
  const boxes = [...scene.boxes.values()];
  for (const box of boxes) {
    const frame = scene.boxes.get(box.frame ?? "");
    if (frame && !contains(frame, box)) found.push(`${box.key} sticks out of its parent`);
    for (const other of boxes) {
      if (other.key < box.key && other.frame === box.frame && overlaps(box, other))
        found.push(`${box.key} covers ${other.key}`);
    }
  }
  for (const { key, from, to, label: wanted } of scene.wires) {
    const { points, label } = routes.get(key)!;
    const lines = segments(points);
    for (const [end, point] of [
      [from, points[0]!],
      [to, points.at(-1)!],
    ] as const) {
      const box = scene.boxes.get(end)!;
      if (distanceTo(box, point) > 0 || distanceTo(inflate(box, -1), point) === 0) found.push(`${key} misses ${end}`);
    }
    if (lines.some((line) => line.width > 0 && line.height > 0)) found.push(`${key} is slanted`);
    if (wanted && !lines.some((line) => label && overlaps(line, label))) found.push(`${key} is not under its label`);
    const around = [from, to].flatMap((end) => withFrames(scene, end).slice(1));
    for (const box of boxes) {
      const solid = around.includes(box) ? { ...box, height: box.head } : box;
      if (label && overlaps(label, solid)) found.push(`label ${key} covers ${box.key}`);
      if (lines.some((line) => overlaps(line, solid))) found.push(`${key} crosses ${box.key}`);
    }
    for (const [otherKey, other] of routes) {
      if (otherKey === key) continue;
      if (label && other.label && overlaps(label, other.label)) found.push(`label ${key} covers label ${otherKey}`);
      const shared = segments(other.points).some((b) =>
        lines.some((a) =>
          a.height === 0
            ? b.height === 0 && a.y === b.y && overlaps({ ...a, height: 1 }, { ...b, height: 1 })
            : b.width === 0 && a.x === b.x && overlaps({ ...a, width: 1 }, { ...b, width: 1 }),
        ),
      );
      if (shared) found.push(`${key} runs along ${otherKey}`);
    }
  }
  return found;
}

async function laidOut(graph: Graph): Promise<Graph> {
  return changeLayout(graph, await placeScene(buildScene(graph), (input) => elk.layout(input)));
}

describe.each(caseGraphs())("%s", (_, graph) => {
  test("is laid out with nothing covered and nothing nudged", async () => {
    const scene = buildScene(await laidOut(graph));
    expect(faults(scene)).toEqual([]);
    expect([...scene.boxes.values()].filter((box) => box.kind === "state" && box.adrift)).toEqual([]);
  });
});

const distance = fc.integer({ min: -40, max: 40 }).map((steps) => steps * 10);

test("arrows and labels stay readable wherever states are dragged", async () => {
  const withArrows = caseGraphs().filter(([, graph]) => buildScene(graph).wires.length > 2);
  const graphs = await Promise.all(withArrows.map(([, graph]) => laidOut(graph)));
  const drags = fc.array(fc.record({ pick: fc.nat(), x: distance, y: distance }), { minLength: 1, maxLength: 4 });
  const property = fc.property(fc.nat(graphs.length - 1), drags, (index, moves) => {
    let graph = graphs[index]!;
    let scene = buildScene(graph);
    let routes = routeAll(scene);
    for (const { pick, x, y } of moves) {
      const boxes = [...scene.boxes.values()].filter((box) => box.kind !== "tree");
      graph = moveBoxes(graph, scene, [boxes[pick % boxes.length]!], { x, y });
      const moved = buildScene(graph);
      [scene, routes] = [moved, bestRoutes(moved, reuseRoutes(scene, routes, moved))];
      expect(faults(scene, routes)).toEqual([]);
    }
  });
  fc.assert(property, { seed: 7, numRuns: 100, endOnFailure: true });
}, 60_000);

test("two-way arrows, several between one pair and loops keep apart", () => {
  const transitions = (self: string, other: string) =>
    [other, other, other, self, self].map((to, n) => ({ to, when: `hp < ${n} && seen` }));
  const children = [
    { id: "A", transitions: transitions("A", "B") },
    { id: "B", transitions: transitions("B", "A") },
  ];
  const property = fc.property(distance, distance, (x, y) => {
    const layout = { A: { x: 0, y: 0 }, B: { x, y } };
    expect(faults(buildScene({ statewood: 1, root: { id: "Root", children }, layout }))).toEqual([]);
  });
  fc.assert(property, { seed: 7, numRuns: 20, endOnFailure: true });
}, 60_000);

test("a hub has room for an arrow to and from each of many states", async () => {
  const spokes = Array.from({ length: 14 }, (_, n) => ({ id: `S${n}`, transitions: [{ to: "Hub", after: n }] }));
  const hub = { id: "Hub", transitions: spokes.map(({ id }) => ({ to: id, event: `order ${id}` })) };
  const graph = await laidOut({ statewood: 1, root: { id: "Root", children: [hub, ...spokes] } });
  expect(faults(buildScene(graph))).toEqual([]);
}, 60_000);

test("moving one state of many keeps the other routes, and the picture readable", () => {
  const graph = largeGraph(90);
  const before = buildScene(graph);
  const routes = routeAll(before);
  const after = buildScene(moveBoxes(graph, before, [before.boxes.get("S4_4")!], { x: 30, y: 20 }));
  const kept = reuseRoutes(before, routes, after);
  expect(kept.size).toBeGreaterThan(routes.size - 10);
  expect(kept.has("S4_4/0/0")).toBe(false);
  for (const [key, route] of kept) expect(route).toBe(routes.get(key));
  expect(faults(after, routeAll(after, kept))).toEqual([]);
}, 60_000);
