import { expect, test } from "vitest";
import { playScenario } from "../../analysis/scenarios/play.ts";
import { renameNode } from "../../runtime/graph/edit.ts";
import { walkNodes } from "../../runtime/graph/nodes.ts";
import { load } from "../../runtime/load.ts";
import { ungroup } from "../canvas/edits/ungroup.ts";
import { caseGraph, caseGraphs } from "../canvas/testing/graphs.ts";
import { clipOf } from "../clipboard/clip.ts";
import { paste } from "../clipboard/paste.ts";
import { enterLink } from "../project/document/links.ts";
import { nodeSelection } from "../project/document/selection.ts";
import { blankGraph, edit, openDocument, useDocument } from "../project/document/store.ts";
import { crossings, extract, extractable, searchLeaves } from "./extract.ts";

const guard = {
  statewood: 1,
  blackboard: { hp: { type: "number" }, dist: { type: "number" }, unused: { type: "boolean" } },
  host: { see: { returns: "boolean", preview: "dist < 5" } },
  events: { hit: { buffer: 1 } },
  conditions: { danger: "see() && hp < range" },
  root: {
    id: "Root",
    context: { range: 3 },
    children: [
      { id: "Idle", transitions: [{ to: "Fight", when: "danger" }] },
      {
        id: "Fight",
        initial: "Swing",
        transitions: [{ to: "Idle", when: "!danger" }],
        children: [{ id: "Chase", transitions: [{ to: "Swing", event: "hit", when: "danger" }] }, { id: "Swing" }],
      },
    ],
  },
  layout: { Fight: { x: 200, y: 0 }, Chase: { x: 20, y: 50 } },
  scenarios: [{ steps: [{ expect: { leaves: ["Swing"] } }] }],
};

test("a paste into another graph brings just the declarations that it needs, and loads", () => {
  const blank = blankGraph();
  const pasted = paste(blank, blank, clipOf(guard, guard, nodeSelection("Fight", "Chase")), { node: "Root" });
  expect(pasted.declared.sort()).toEqual(["danger", "dist", "hit", "hp", "range", "see"]);
  expect(pasted.dropped).toBe(1);
  expect(pasted.file.layout).toEqual({ Chase: { x: 20, y: 50 } });
  expect(load(pasted.file, { previews: true }).spawn().leaves).toEqual(["Swing"]);
});

test("a copy in the same graph points within itself, and keeps its ways out", () => {
  const { file, declared } = paste(guard, guard, clipOf(guard, guard, nodeSelection("Fight")), { node: "Root" });
  expect(declared).toEqual([]);
  expect(file.root.children[2]).toMatchObject({
    id: "Fight 2",
    initial: "Swing 2",
    transitions: [{ to: "Idle" }],
    children: [{ transitions: [{ to: "Swing 2" }] }, { id: "Swing 2" }],
  });
});

test("ungrouping hands on transitions both ways, and moves nothing on the canvas", () => {
  const { root, layout } = ungroup(guard, "Fight");
  expect(root.children.map(({ id, transitions }) => [id, transitions.map(({ to }) => to)])).toEqual([
    ["Idle", ["Swing"]],
    ["Chase", ["Swing", "Idle"]],
    ["Swing", ["Idle"]],
  ]);
  expect(layout).toEqual({ Chase: { x: 220, y: 50 } });
});

test("scenarios follow a state into a link, and through a rename there", () => {
  openDocument(extract(guard, guard, "Fight").file);
  expect(useDocument.getState().file.root.children[1].args).toEqual({ range: "range" });
  enterLink("Fight");
  edit((graph) => renameNode(graph, "Swing", "Slash"), { renamed: { from: "Swing", to: "Slash" } });
  expect(useDocument.getState().file.scenarios[0].steps[0].expect.leaves).toEqual(["Fight/Slash"]);
});

test("the cases play the same after any extraction, but for a search that the user is told of", () => {
  const links = (path) => JSON.stringify(caseGraph(path));
  const broken = [];
  let tried = 0;
  for (const [name, graph] of caseGraphs()) {
    for (const { node } of walkNodes(graph.root)) {
      if (extractable(graph, node.id) !== node.id || crossings(graph, node.id).length > 0) continue;
      const { file } = extract(graph, graph, node.id);
      tried++;
      const bad = file.scenarios.map((_, index) => playScenario(file, index, { links })).find(({ passed }) => !passed);
      if (bad) broken.push([name, node.id, searchLeaves(graph, node.id)]);
    }
  }
  expect(tried).toBeGreaterThan(30);
  expect(broken).toEqual([
    ["state-tree.statewood.json", "Ground", true],
    ["state-tree.statewood.json", "Air", true],
  ]);
});
