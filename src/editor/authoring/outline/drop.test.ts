import { expect, test } from "vitest";
import { composite, decorator, pass, state, to } from "../../../../conformance/rules/testing/rig.ts";
import { childNodes } from "../../../compiler/graph/nodes.ts";
import { dropOn } from "./drop.ts";
import { rowsOf, selectionOf } from "./rows.ts";

const tree = { ...composite("sequence", pass("x"), { ...decorator("invert", {}, pass("y")), id: "not" }), id: "t" };
const graph = {
  statewood: 1,
  root: state("R", state("A", to("B"), to("C")), state("B", state("B1")), state("C", { tree }), { id: "L", link: "l" }),
  layout: { A: { x: 10, y: 20 } },
};
const rows = rowsOf(graph.root, new Set());
const row = (key) => rows.find((each) => each.key === key);
const dropped = (keys, on, depth) =>
  dropOn(graph, selectionOf(keys.split(" ").map(row)), row(on), depth)?.change(graph);
const spell = (node) =>
  childNodes(node).length > 0 ? `${node.id}(${childNodes(node).map(spell).join(" ")})` : node.id;

test.each([
  ["A", "L", 0.4, "R(B(B1) C(t(x not(y))) A L)"],
  ["A", "B", 0.9, "R(B(B1 A) C(t(x not(y))) L)"],
  ["A L", "B1", 0.1, "R(B(A L B1) C(t(x not(y))))"],
  ["B1", "A", 0.1, "R(B1 A B C(t(x not(y))) L)"],
  ["B1", "R", 0.1, "R(A B C(t(x not(y))) L B1)"],
  ["y", "x", 0.4, "R(A B(B1) C(t(not(y) x)) L)"],
  ["x", "y", 0.6, "R(A B(B1) C(t(not(y) x)) L)"],
])("%s dropped on %s, %s of the way down", (keys, on, depth, expected) => {
  expect(spell(dropped(keys, on, depth).root)).toBe(expected);
});

test.each([
  ["B", "B1"],
  ["B", "B"],
  ["A", "x"],
  ["x", "A"],
  ["t", "x"],
  ["B", "A/0"],
  ["A/0", "B"],
])("%s cannot be dropped on %s", (keys, on) => expect(dropped(keys, on, 0.5)).toBeUndefined());

test("a state keeps its position unless it changes parent, and a drop where it is changes nothing", () => {
  expect(dropped("A", "L", 0.9).layout.A).toEqual({ x: 10, y: 20 });
  expect(dropped("A", "B1", 0.9).layout?.A?.x).toBeUndefined();
  expect(dropped("A", "B", 0.1)).toBe(graph);
});

test("a transition is reordered among those of its state", () => {
  expect(dropped("A/1", "A/0", 0.5).root.children[0].transitions.map((each) => each.to)).toEqual(["C", "B"]);
});
