import { expect, test } from "vitest";
import { findNode, findParent } from "../../../../compiler/graph/nodes.ts";
import type { Graph, TreeKind } from "../../../../compiler/graph/types.ts";
import { compile } from "../../../../compiler/plan/compile.ts";
import { group } from "../../../../edits/group.ts";
import { addTreeNode, withDecorators } from "../../../../edits/trees.ts";
import { ungroup } from "../../../../edits/ungroup.ts";
import { blankTree } from "../../../project/document/store.ts";
import { KIND_ICONS } from "../drawing/icons.ts";
import { changeLayout } from "../geometry/layout.ts";
import { contains, rectOf } from "../geometry/rect.ts";
import { buildScene } from "../geometry/scene.ts";
import { keepUnchanged } from "../geometry/scene-queries.ts";
import { caseGraph, largeGraph } from "../testing/graphs.ts";
import { addState, moveBoxes, nestBoxes, placeGroup, placeUngrouped, shiftInOrder, unnestBox } from "./states.ts";
import { newTreeNode } from "./trees.ts";

const graph: Graph = {
  statewood: 1,
  root: {
    id: "Root",
    children: [
      { id: "A", transitions: [{ to: "__proto__" }] },
      { id: "Parent", children: [{ id: "__proto__", transitions: [{ to: "constructor" }] }, { id: "constructor" }] },
      { id: "B" },
    ],
  },
};
const scene = buildScene(graph);
const box = (id: string, of: Graph = graph) => buildScene(of).boxes.get(id)!;
const childrenOf = (of: Graph, id: string) => findNode(of, id)!.children!.map((child) => child.id);

test("moving one state moves no other, even those that had no saved place", () => {
  const moved = moveBoxes(graph, scene, [box("A")], { x: 0, y: 500 });
  expect(box("A", moved).y).toBe(box("A").y + 500);
  for (const id of ["Parent", "__proto__", "constructor", "B"]) expect(rectOf(box(id, moved))).toEqual(rectOf(box(id)));
});

test("a parent grows round a child dragged past its corner, and the other child stays put", () => {
  const moved = moveBoxes(graph, scene, [box("__proto__")], { x: -30, y: -60 });
  expect(contains(box("Parent", moved), box("__proto__", moved))).toBe(true);
  expect(rectOf(box("constructor", moved))).toEqual(rectOf(box("constructor")));
});

test("nesting, un-nesting and grouping keep transitions and order", () => {
  const nested = nestBoxes(graph, scene, [box("A")], { x: 0, y: 0 }, box("B"));
  expect(findParent(nested, "A")!.id).toBe("B");
  expect(findNode(nested, "A")).toEqual(findNode(graph, "A"));
  expect(childrenOf(unnestBox(graph, scene, box("constructor")), "Root")).toEqual(["A", "Parent", "B", "constructor"]);
  const grouped = placeGroup(
    group(graph, graph, ["B", "Parent"], "Group").graph,
    scene,
    [box("B"), box("Parent")],
    "Group",
  );
  expect(childrenOf(grouped, "Root")).toEqual(["A", "Group"]);
  expect(childrenOf(grouped, "Group")).toEqual(["Parent", "B"]);
  expect(rectOf(box("B", grouped))).toEqual(rectOf(box("B")));
  const ungrouped = placeUngrouped(ungroup(grouped, grouped, "Group").graph, grouped, "Group");
  expect(rectOf(box("B", ungrouped))).toEqual(rectOf(box("B")));
  expect(childrenOf(shiftInOrder(graph, "A", 2), "Root")).toEqual(["Parent", "B", "A"]);
  expect(shiftInOrder(graph, "A", -1)).toBe(graph);
});

test("a collapsed parent takes its children's arrows, and opens to take a new state", () => {
  const collapsed = changeLayout(graph, [["Parent", { collapsed: true }]]);
  expect(buildScene(collapsed).wires.map(({ from, to }) => [from, to])).toEqual([["A", "Parent"]]);
  const added = addState(collapsed, buildScene(collapsed), "New", box("Parent", collapsed));
  expect(box("New", added).frame).toBe("Parent");
});

test("a damaged layout is passed over", () => {
  const layout = { A: { x: "left", y: null }, B: 7, Parent: { x: 1e99, y: 0, labels: [], any: 3 } };
  expect(buildScene({ ...graph, layout } as unknown as Graph)).toEqual(scene);
});

test("an edit to one state leaves every other box and arrow the same object", () => {
  const large = largeGraph(40);
  const before = buildScene(large);
  const after = keepUnchanged(
    before,
    buildScene(moveBoxes(large, before, [before.boxes.get("S1_4")!], { x: 10, y: 0 })),
  );
  expect([...after.boxes.keys()].filter((key) => after.boxes.get(key) !== before.boxes.get(key))).toEqual(["S1_4"]);
  expect(after.wires.filter((arrow) => !before.wires.includes(arrow))).toEqual([]);
});

const kinds = (Object.keys(KIND_ICONS) as TreeKind[]).filter((kind) => kind !== "link");

test.each(kinds)("a new %s can be added beside any kind of tree, and the graph still runs", (kind) => {
  for (const first of kinds) {
    const start: Graph = { ...graph, statewood: 2, claims: { attack: { limit: 1 } } };
    const planted = addTreeNode(start, "B", newTreeNode(start, first), "Sequence");
    const node = newTreeNode(planted, kind);
    const grown = addTreeNode(planted, "B", node, "Sequence");
    expect(findNode(grown, node.id)).toBe(node);
    expect(compile(grown, {}).problems.map(({ message }) => message)).toEqual([]);
  }
});

test("what is added to a new behaviour tree goes before its wait, where it can run", () => {
  const add = (tree, id) => addTreeNode(tree, "Selector", { id, kind: "sequence", children: [] }, "Sequence");
  const { children } = findNode(add(add(blankTree(), "Flee"), "Fight"), "Selector")!;
  expect(children!.map(({ id }) => id)).toEqual(["Flee", "Fight", "Wait"]);
});

test("a tree is drawn top-down and left to right, and a node moves with its decorators", () => {
  const tree = caseGraph("tree-decorators.statewood.json");
  const { boxes } = buildScene(tree);
  for (const node of [...boxes.values()].filter(({ kind }) => kind === "tree")) {
    expect(node.y).toBeGreaterThan(boxes.get(node.parent!)!.y);
    const xs = (findNode(tree, node.id)!.children ?? []).map(({ id }) => boxes.get(id)!.x);
    expect(xs).toEqual(xs.toSorted((a, b) => a - b));
  }
  expect(withDecorators(tree, "Shoot")).toBe("Keep firing");
});
