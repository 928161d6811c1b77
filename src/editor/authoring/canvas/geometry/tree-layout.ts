import { childNodes, walkNodes } from "../../../../compiler/graph/nodes.ts";
import type { Graph, TreeNode } from "../../../../compiler/graph/types.ts";
import { treeCard } from "./card.ts";
import { isCollapsed } from "./layout.ts";
import { type Point, type Rect, type Size, snap, snapUp, union } from "./rect.ts";
import type { Card } from "./scene-types.ts";

const SIBLING_GAP = 10;
export const LEVEL_GAP = 30;

export interface PlacedTreeNode extends Rect {
  node: TreeNode;
  parent?: TreeNode;
  card: Card;
  stem?: Point;
}

export interface PlacedTree extends Size {
  nodes: PlacedTreeNode[];
}

interface Branch {
  node: TreeNode;
  card: Card;
  children: { branch: Branch; offset: number }[];
  /** How far it reaches to each side of its middle, level by level. */
  outline: { left: number; right: number }[];
}

/** Packs subtrees as closely as their outlines allow, and centres each parent over its children. */
function grow(graph: Graph, node: TreeNode): Branch {
  const below = childNodes(node) as TreeNode[];
  const hidden = isCollapsed(graph, node.id) ? [...walkNodes(node)].length - 1 : 0;
  const card = treeCard(node, hidden > 0 ? { hidden } : undefined);
  const children: Branch["children"] = [];
  const outline: Branch["outline"] = [];
  for (const child of hidden > 0 ? [] : below) {
    const branch = grow(graph, child);
    const clearances = branch.outline.slice(0, outline.length).map(({ left }, level) => outline[level]!.right - left);
    const offset = children.length === 0 ? 0 : Math.max(...clearances) + SIBLING_GAP;
    branch.outline.forEach(({ left, right }, level) => {
      outline[level] = { left: outline[level]?.left ?? left + offset, right: right + offset };
    });
    children.push({ branch, offset });
  }
  const middle = Math.round((children.at(-1)?.offset ?? 0) / 2);
  return {
    node,
    card,
    children: children.map(({ branch, offset }) => ({ branch, offset: offset - middle })),
    outline: [
      { left: -card.width / 2, right: card.width / 2 },
      ...outline.map(({ left, right }) => ({ left: left - middle, right: right - middle })),
    ],
  };
}

/** Lays a behaviour tree out from the top down, with its corner at the origin. */
export function layOutTree(graph: Graph, root: TreeNode): PlacedTree {
  const nodes: PlacedTreeNode[] = [];
  let level: { branch: Branch; middle: number; parent?: PlacedTreeNode }[] = [{ branch: grow(graph, root), middle: 0 }];
  for (let y = 0; level.length > 0; ) {
    const height = level.reduce((tallest, { branch }) => Math.max(tallest, branch.card.height), 0);
    level = level.flatMap(({ branch: { node, card, children }, middle, parent }) => {
      const x = middle - card.width / 2;
      const stem = parent && { x: parent.x + parent.width / 2 - x, y: parent.y + parent.height - y };
      const placed = { node, parent: parent?.node, card, stem, x, y, width: card.width, height: card.height };
      nodes.push(placed);
      return children.map(({ branch, offset }) => ({ branch, middle: middle + offset, parent: placed }));
    });
    y += height + LEVEL_GAP;
  }
  const bounds = union(nodes);
  for (const node of nodes) node.x -= bounds.x;
  return { nodes, width: snapUp(bounds.width), height: snap(bounds.height) };
}
