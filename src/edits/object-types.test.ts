import { expect, test } from "vitest";
import { playScenario } from "../analysis/scenarios/play.ts";
import type { Graph } from "../compiler/graph/types.ts";
import { compile } from "../compiler/plan/compile.ts";
import { clipOf } from "./clip.ts";
import { extract } from "./extract.ts";
import { paste } from "./paste.ts";

const GRAPH: Graph = {
  statewood: 2,
  types: { Actor: { fields: { hp: "number", weapon: "Item" } }, Item: { fields: { reach: "number" } }, Cover: {} },
  owner: "Actor",
  objects: { self: { weapon: "spear" }, spear: { reach: 3 } },
  root: { id: "Root", children: [{ id: "Fight", children: [{ id: "Stab", update: "log(self.weapon.reach)" }] }] },
  scenarios: [{ steps: [{ expect: { log: ["3"] } }] }],
};

test("an extracted graph loads by itself, with the types that it needs", () => {
  const { file, link, refusal } = extract(GRAPH, GRAPH, "Fight");
  const part = file.graphs![link];
  expect([refusal, Object.keys(part.types!), compile(part).problems]).toEqual([undefined, ["Actor", "Item"], []]);
  expect(playScenario(file, 0)).toEqual({ passed: true });
});

test("a paste brings the types, the fields and the owner that the graph lacks", () => {
  const other: Graph = { statewood: 2, types: { Actor: { fields: { hp: "string" } } }, root: { id: "Top" } };
  const clip = clipOf(GRAPH, GRAPH, { nodes: ["Stab"], transitions: [] })!;
  const { file } = paste(other, other, clip, { node: "Top", sequenceName: "Sequence" });
  expect(file.types).toEqual({ Actor: { fields: { hp: "string", weapon: "Item" } }, Item: GRAPH.types!.Item });
  expect([file.owner, compile(file).problems]).toEqual(["Actor", []]);
});
