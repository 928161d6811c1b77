import { expect, test } from "vitest";
import type { Graph, TreeNode } from "../../../../compiler/graph/types.ts";
import { bottom, contains, overlaps, right, shift } from "./rect.ts";
import { buildScene } from "./scene.ts";

const wait = (id: string): TreeNode => ({ id, kind: "wait", seconds: 1 });
const decorated = (id: string, child: TreeNode): TreeNode => ({ id, kind: "repeat", count: 2, child });
const sequence = (id: string, ...children: TreeNode[]): TreeNode => ({ id, kind: "sequence", children });

function boxesOf(tree: TreeNode, layout: Graph["layout"] = {}) {
  const { boxes } = buildScene({ statewood: 2, root: { id: "Root", tree }, layout });
  return { box: (id: string) => boxes.get(id)!, nodes: [...boxes.values()].filter(({ kind }) => kind === "tree") };
}

const TREE = sequence(
  "All",
  decorated("Outer", decorated("Inner, with a long name", sequence("Pair", wait("A"), decorated("Twice", wait("B"))))),
  wait("C"),
  sequence("Last", wait("D")),
);

test.each([false, true])("decorators stack on their node, and nothing overlaps (sideways: %s)", (sideways) => {
  const { box, nodes } = boxesOf(TREE, { Root: { sideways } });
  const [outer, inner, pair] = [box("Outer"), box("Inner, with a long name"), box("Pair")];
  expect([inner.y, pair.y]).toEqual([bottom(outer), bottom(inner)]);
  expect([outer, inner].map(({ x, width }) => [x, width])).toEqual(Array(2).fill([pair.x, pair.width]));
  expect([outer.stack, inner.stack, pair.stack, inner.stem]).toEqual(["top", "middle", "bottom", undefined]);
  for (const node of nodes) {
    expect(contains(box("Root"), node)).toBe(true);
    const inside = { x: node.x + 1, y: node.y + 1, width: node.width - 2, height: node.height - 2 };
    expect(nodes.filter((other) => overlaps(inside, other))).toEqual([node]);
  }
  const start = shift(box("A").stem![0]!, box("A"));
  expect(start).toEqual(
    sideways ? { x: right(pair), y: pair.y + pair.height / 2 } : { x: pair.x + pair.width / 2, y: bottom(pair) },
  );
  const order = ["Outer", "C", "Last"].map((id) => (sideways ? box(id).y : box(id).x));
  expect(order).toEqual(order.toSorted((a, b) => a - b));
});

test("a collapsed decorator hides what it wraps", () => {
  const { box } = boxesOf(TREE, { Outer: { collapsed: true } });
  expect([box("Outer").stack, box("Outer").card.fold, box("Pair")]).toEqual([undefined, { hidden: 5 }, undefined]);
});

test("a very wide tree runs from left to right, unless it has been turned upright", () => {
  const wide = sequence("All", ...Array.from({ length: 30 }, (_, at) => wait(`Step ${at}`)));
  const turns = [boxesOf(TREE), boxesOf(wide), boxesOf(wide, { Root: { sideways: false } })];
  expect(turns.map(({ box }) => box("All").sideways)).toEqual([false, true, false]);
});
