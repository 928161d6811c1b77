import { expect, test } from "vitest";
import { buildScene } from "../geometry/scene.ts";
import { snapped } from "../gestures/snap.ts";
import { distributeBoxes } from "./align.ts";

test("distributing evens the gaps and keeps the ends", () => {
  const layout = { A: { x: 0, y: 0 }, B: { x: 0, y: 300 }, C: { x: 0, y: 60 } };
  const graph = { statewood: 1, root: { id: "Root", children: [{ id: "A" }, { id: "B" }, { id: "C" }] }, layout };
  const scene = buildScene(graph);
  const boxes = ["A", "B", "C"].map((id) => scene.boxes.get(id));
  expect(distributeBoxes(graph, scene, boxes, "y").layout).toEqual({ ...layout, C: { x: 0, y: 150 } });
});

test("a drag is drawn to a neighbour's middle before the grid, and shows the line", () => {
  const [held, other] = [
    { x: 0, y: 0, width: 120, height: 40 },
    { x: 400, y: 100, width: 120, height: 100 },
  ];
  expect(snapped(held, [other], { x: 33, y: 123 }, 8)).toEqual({
    by: { x: 30, y: 130 },
    guides: [{ x: 30, y: 150, width: 490, height: 0 }],
  });
  expect(snapped(held, [other], { x: 33, y: 118 }, 8)).toEqual({ by: { x: 30, y: 120 }, guides: [] });
});
