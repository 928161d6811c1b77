import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { importWith } from "../convert/run.ts";
import { fuzz } from "../convert/testing/fuzz.ts";
import { testSamples } from "../convert/testing/samples.ts";
import { importFile } from "../registry.ts";
import { codes, expectToRun, play } from "../trees/testing/play.ts";
import { importBehavior3 } from "./import.ts";

type Sketch = string | [name: string, properties: object, ...children: Sketch[]];

function tree(id: string, top: Sketch) {
  const nodes: Record<string, object> = {};
  function add(sketch: Sketch): string {
    const [name, properties, ...below] = typeof sketch === "string" ? ([sketch, {}] as const) : sketch;
    const children = below.map(add);
    const key = `n${Object.keys(nodes).length}`;
    const holds = /Sequence|Priority|Selector/.test(name) ? { children } : { child: children[0] };
    nodes[key] = { id: key, name, title: name, properties, display: { x: children.length, y: -40 }, ...holds };
    return key;
  }
  return { id, title: `Tree ${id}`, root: add(top), properties: {}, nodes };
}

const custom_nodes = [
  ...["A", "B", "Won", "Lost"].map((name) => ({ name, category: "action" })),
  { name: "P", category: "condition", description: "Is it so?" },
];
const project = (...trees: object[]) => ({ scope: "project", trees, custom_nodes });
const read = (json: object, main?: string) => importWith(importBehavior3, JSON.stringify(json, null, 1), { main });
/** Shows a node's result, which the restart would otherwise hide. */
const judged = (node: Sketch): Sketch => ["MemPriority", {}, ["MemSequence", {}, node, "Won"], "Lost"];
const LOOP = ["tree-loop"];

test.each<[Sketch, Record<string, string>, string, string[]?]>([
  [["Sequence", {}, "P", "A"], { P: "SSF", A: "R" }, "P A|P A|P ~A Lost"],
  [["MemSequence", {}, "P", "A"], { P: "SF", A: "RS" }, "P A|A Won|P Lost"],
  [["Priority", {}, "P", "A"], { P: "FS", A: "R" }, "P A|P ~A Won"],
  [["MemPriority", {}, "P", "A"], { P: "FS", A: "RF" }, "P A|A Lost|P Won"],
  [["Sequence", {}, "A", "Runner"], {}, "A|A|A"],
  [["Sequence", {}, "A", "B"], { B: "R" }, "A B|A B"],
  [["Inverter", {}, "Failer"], {}, "Won|Won"],
  [["Inverter", {}, "Succeeder"], {}, "Lost"],
  [["Inverter", {}], {}, "Lost", ["tree-no-child", "b3-error"]],
  ["Error", {}, "Lost", ["b3-error"]],
  [["Wait", { milliseconds: "200" }], {}, "||Won|"],
  [["Repeater", { maxLoop: 3 }, "A"], { A: "FSF" }, "A|A|A Lost", LOOP],
  [["Repeater", { maxLoop: 2 }, "A"], { A: "FS" }, "A|A Won", LOOP],
  [["Repeater", {}, "A"], { A: "FS" }, "A|A|A", LOOP],
  [["Repeater", { maxLoop: 0 }, "A"], {}, "Won"],
  [["RepeatUntilFailure", { maxLoop: -1 }, "A"], { A: "SF" }, "A|A Lost", LOOP],
  [["RepeatUntilFailure", { maxLoop: 2 }, "A"], {}, "A|A Won", LOOP],
  [["RepeatUntilSuccess", { maxLoop: 2 }, "A"], { A: "FFS" }, "A|A Lost|A Won", LOOP],
  [["Limiter", { maxLoop: 2 }, "A"], { A: "FRS" }, "A Lost|A|A Won|Lost|Lost", ["b3-limiter"]],
  [["MaxTime", { maxTime: 150 }, "A"], { A: "R" }, "A|A|A ~A Lost|A"],
  [["MaxTime", { maxTime: 150 }, "A"], { A: "RSRRS" }, "A|A Won|A|A|A Lost"],
  [["RandomSelector", { bias: 2 }, "Failer", "A"], {}, "A Won", ["tree-custom"]],
])("%j with %j", (node, answers, ticks, warnings = []) => {
  const result = read({ ...tree("t", judged(node)), custom_nodes });
  expect(play(result, { answers, ticks: ticks.split("|").length })).toBe(ticks);
  expect(codes(result)).toEqual(warnings);
});

test("a node named with a tree's id calls it, and gets its result", () => {
  const json = {
    data: { ...project(tree("sub", "P"), tree("top", judged("sub")), tree("spare", "B")), selectedTree: "top" },
  };
  const result = read(json);
  expect(play(result, { answers: { P: "FS" }, ticks: 2 })).toBe("P Lost|P Won");
  expect([...result.linked!.keys()]).toEqual(["Tree_sub.statewood.json", "Tree_spare.statewood.json"]);
  expect(result.main).toEqual({ chosen: "Tree top", options: ["Tree sub", "Tree top", "Tree spare"] });
  expect(play(read(json, "spare"), { ticks: 2 })).toBe("B|B");
});

test("properties become arguments, titles labels, and positions layout", () => {
  const json = tree("t", ["MemSequence", {}, ["A", { n: 2, s: "it's", o: [1] }], ["A", { n: "", s: "x", o: "y" }]]);
  Object.assign(json.nodes.n0!, { title: "Hit <n> times", description: "Hard.", display: { x: "0", y: "-40" } });
  const result = read(project(json));
  expect(play(result, { ticks: 1 })).toBe("A(2,it's,[1]) A(0,x,y)");
  expect(codes(result)).toEqual(["b3-as-text", "tree-no-setting"]);
  const { root, layout, host } = result.graph!;
  expect(root.tree!.children![0]).toMatchObject({
    id: "A",
    label: "Hit 2 times",
    note: expect.stringMatching(/^Hard/),
  });
  expect(layout).toEqual({ MemSequence: { x: 2, y: -40 }, A: { x: 0, y: -40 }, A_2: { x: 0, y: -40 } });
  expect(host!.P).toEqual({ returns: "boolean", note: "Is it so?" });
});

test("what never runs, and what is guessed, is reported", () => {
  const json = tree("t", ["MemSequence", {}, "isNear", "Walk", "0a1b2c3d-0000-4000-8000-0123456789ab"]);
  json.nodes.loose = { name: "Walk" };
  expect(codes(read(json)).filter((code) => code !== "import-renamed")).toEqual([
    "tree-guessed-condition",
    "tree-guessed-task",
    "tree-missing",
    "b3-loose",
  ]);
});

const doubling = Array.from({ length: 25 }, (_, at) => tree(`t${at}`, ["Sequence", {}, `t${at + 1}`, `t${at + 1}`]));
const shared = Array.from({ length: 40 }, (_, at) => [
  at,
  { name: "Sequence", children: at < 39 ? [at + 1, at + 1] : [] },
]);

test.each([
  ["tree-none", { root: null, nodes: {} }],
  ["tree-recursive", project(tree("t", "t"))],
  ["tree-too-many", project(...doubling)],
  ["import-too-many", { root: "0", nodes: Object.fromEntries(shared) }],
  ["b3-cycle", { root: "a", nodes: { a: { name: "Inverter", child: "a" } } }],
  ["b3-no-node", { root: "constructor", nodes: {} }],
  ["b3-shape", { root: "a", nodes: { a: { name: "Sequence", children: 3 } } }],
])("refuses with %s and a line", async (code, json) => {
  const { problems } = await importFile(JSON.stringify(json));
  expect(problems).toMatchObject([{ code, severity: "error", place: { line: 1 } }]);
});

test("damaged files give a graph or a message", () => {
  const timed: Sketch = ["MaxTime", { maxTime: 5 }, ["Limiter", { maxLoop: 1 }, ["A", { n: 1, s: "x" }]]];
  const top = tree("top", ["Priority", {}, "sub", timed, ["Repeater", { maxLoop: 2 }, ["Wait", { milliseconds: 9 }]]]);
  const files = [project({ ...top, properties: { time: 1 } }, tree("sub", judged("P"))), { ...top, custom_nodes }];
  fuzz(
    importBehavior3,
    files.map((json) => JSON.stringify(json, null, 1)),
    1200,
  );
});

testSamples("behavior3", /\.(?:json|b3)$/, async (path) => {
  const result = await importFile(readFileSync(path));
  expect(result.format).toBe("behavior3");
  expectToRun(result);
});
