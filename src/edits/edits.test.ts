import { expect, test } from "vitest";
import { playScenario } from "../analysis/scenarios/play.ts";
import { example } from "../arena/testing/play.ts";
import { renameNode } from "../compiler/editing/edit.ts";
import { findNode, walkNodes } from "../compiler/graph/nodes.ts";
import { compile } from "../compiler/plan/compile.ts";
import { caseGraph, caseGraphs } from "../editor/authoring/canvas/testing/graphs.ts";
import { enterLink } from "../editor/project/document/links.ts";
import { nodeSelection } from "../editor/project/document/selection.ts";
import { blankGraph, edit, openDocument, useDocument } from "../editor/project/document/store.ts";
import { load } from "../runtime/load.ts";
import { clipOf } from "./clip.ts";
import { putBack } from "./cut.ts";
import { extract, extractable } from "./extract.ts";
import { group } from "./group.ts";
import { deleteNodes } from "./nodes.ts";
import { paste } from "./paste.ts";
import { ungroup } from "./ungroup.ts";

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
  expect(pasted.file.layout).toEqual(guard.layout);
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

test("ungrouping hands on transitions both ways", () => {
  const { root } = ungroup(guard, guard, "Fight").graph;
  expect(root.children.map(({ id, transitions }) => [id, transitions.map(({ to }) => to)])).toEqual([
    ["Idle", ["Swing"]],
    ["Chase", ["Swing", "Idle"]],
    ["Swing", ["Idle"]],
  ]);
});

test("scenarios follow a state into a link, and through a rename there", () => {
  openDocument(extract(guard, guard, "Fight").file);
  expect(useDocument.getState().file.root.children[1].args).toEqual({ range: "range" });
  enterLink("Fight");
  edit((graph) => renameNode(graph, "Swing", "Slash"), { renamed: { from: "Swing", to: "Slash" } });
  expect(useDocument.getState().file.scenarios[0].steps[0].expect.leaves).toEqual(["Fight/Slash"]);
});

test("the cases pass their scenarios after any extraction that is not refused", () => {
  const links = (path) => JSON.stringify(caseGraph(path));
  let made = 0;
  for (const [name, graph] of caseGraphs()) {
    for (const { node } of walkNodes(graph.root)) {
      if (extractable(graph, node.id) !== node.id) continue;
      const { file, refusal } = extract(graph, graph, node.id);
      if (refusal) continue;
      made++;
      const passes = file.scenarios.map((_, index) => playScenario(file, index, { links }).passed);
      expect(passes, `${name}: ${node.id}`).not.toContain(false);
    }
  }
  expect(made).toBeGreaterThan(30);
});

const machine = (keys: object, declarations: object = {}) => ({
  statewood: 2,
  ...declarations,
  root: { id: "Root", ...keys },
});

test("a named condition goes with the states that use it, and stays only for those that do", () => {
  const conditions = { near: "close", close: "time > 1", both: "time > 2", spare: "time > 3" };
  const children = [
    { id: "Idle", canExit: "both" },
    { id: "Fight", children: [{ id: "Swing", canExit: "near and both" }] },
  ];
  const graph = machine({ children }, { conditions });
  const { file, link } = extract(graph, graph, "Fight");
  expect(Object.keys(file.conditions)).toEqual(["both", "spare"]);
  expect(Object.keys(file.graphs[link].conditions)).toEqual(["near", "close", "both"]);
});

test("context that is assigned inside goes along, or is an output if anything else can use it", () => {
  const inside = [{ id: "Swing", update: "hits += 1; log(hits)" }];
  const fight = { id: "Fight", children: inside };
  const context = { hits: 0 };
  for (const [graph, outputs] of [
    [machine({ children: [{ ...fight, context }] }), undefined],
    [machine({ children: [{ ...fight, context, enter: "hits = 10" }] }), { hits: "hits" }],
    [machine({ context, children: [fight] }), { hits: "hits" }],
  ]) {
    const { file, link, refusal } = extract(graph, graph, "Fight");
    expect([refusal, compile(file).problems]).toEqual([undefined, []]);
    expect(file.graphs[link].root).toEqual({ id: "Root", context, children: inside });
    expect(file.root.children[0].outputs).toEqual(outputs);
  }
});

test("extracting across transitions is refused, and if made anyway gives a graph without errors", () => {
  const fighter = example("melee-fighter");
  const out = machine({
    children: [
      { id: "Idle" },
      { id: "Fight", children: [{ id: "Swing", transitions: [{ to: "Idle", when: "time > 1" }] }] },
    ],
  });
  for (const [graph, id] of [
    [fighter, "Standing"],
    [out, "Fight"],
  ]) {
    const { file, refusal } = extract(graph, graph, id);
    expect([refusal.reason, compile(file).problems]).toEqual(["crossing", []]);
  }
});

test("a refusal to group says what would be tried instead", () => {
  const boss = example("boss");
  const { refusal } = group(boss, boss, ["Melee", "Ranged"], "Group");
  expect(refusal).toEqual({ reason: "nextState", node: "Melee", other: "Idle", instead: "Ranged" });
});

test("a graph with an error elsewhere is still kept from changing", () => {
  const steps = ["A", "B", "C"].map((id) => ({ id, finishWhen: "true" }));
  const graph = machine({ enter: "half (", next: "sequence", children: steps });
  expect(group(graph, graph, ["A", "B"], "Group").graph.root.children[0].next).toBe("sequence");
  expect(group(graph, graph, ["A", "C"], "Group").refusal).toMatchObject({ reason: "nextState", node: "A" });
});

test("a cut goes back among the edits made since, or moves with the transitions that led in", () => {
  const before = { ...guard, variants: { calm: { disabled: ["Fight"] } } };
  const cut = { before, after: deleteNodes(before, ["Fight"]) };
  expect(putBack({ ...cut.after, name: "Edited" }, cut)).toEqual({ ...before, name: "Edited" });
  expect(putBack(before, cut)).toBeUndefined();

  const clip = clipOf(before, before, nodeSelection("Fight"));
  const { file } = paste(cut.after, cut.after, clip, { node: "Idle", cut });
  expect(findNode(file, "Idle")).toMatchObject({ transitions: [{ to: "Fight" }], children: [{ id: "Fight" }] });
  expect(file.variants).toEqual(before.variants);
  const twice = paste(file, file, clip, { node: "Root", cut }).file;
  expect(findNode(twice, "Idle").transitions).toHaveLength(1);
});

const remembering = (enter, when, keys = {}) => ({
  statewood: 2,
  blackboard: { came: { type: "string" }, copy: { type: "string" }, home: { type: "string", default: "A" } },
  events: { left: { payload: { whence: "string" } } },
  conditions: { was: { params: { id: "string" }, when: "came == id" } },
  root: {
    id: "Root",
    children: [
      {
        id: "P",
        children: [
          { id: "A", transitions: [{ to: "B", when: "tick > 0" }] },
          { id: "B", context: { own: "A" }, enter, transitions: [{ to: "C", when }], ...keys },
          { id: "C", enter: "log('A')" },
        ],
      },
    ],
  },
});

test.each([
  ["came = fromState", "came == 'A'"],
  ["came = fromState; copy = came", "!('A' != copy)"],
  ["came = tick > 0 ? fromState : 'none'", "came == (tick > 0 ? 'A' : '')"],
  ["came = fromState; copy = 'A'", "came == copy"],
  ["came = fromState", "came == home"],
  ["came = previousState", "came == 'A'"],
  ["came = fromState", "came == own"],
  ["came = fromState", "was('A')"],
  ["raise('left', fromState)", "came == 'A'", { listen: [{ event: "left", do: "came = event.whence" }] }],
])("an id kept by %s and asked for by %s follows a rename, and stops an extract", (enter, when, keys) => {
  const leavesOf = (graph) => {
    const agent = load(graph, { log() {} }).spawn();
    for (let tick = 0; tick < 5; tick++) agent.tick(0.25);
    return agent.leaves;
  };
  const graph = remembering(enter, when, keys);
  const renamed = renameNode(graph, "A", "Patrol");
  expect([leavesOf(graph), leavesOf(renamed)]).toEqual([["C"], ["C"]]);
  expect(findNode(renamed, "C").enter).toBe("log('A')");
  expect(extract(graph, graph, "P").refusal).toEqual({ reason: "named", node: "A" });
});
