import { childNodes, walkNodes } from "../../../../compiler/graph/nodes.ts";
import type { Graph, TreeNode } from "../../../../compiler/graph/types.ts";
import { treeCard } from "./card.ts";
import { isCollapsed } from "./layout.ts";
import { type Point, type Rect, type Size, snap, snapUp, union } from "./rect.ts";
import type { Box, Card } from "./scene-types.ts";

const SIBLING_GAP = 10;
export const LEVEL_GAP = 30;

export interface PlacedTreeNode extends Rect, Pick<Box, "card" | "stem" | "stack" | "sideways"> {
  node: TreeNode;
  parent?: TreeNode;
}

export interface PlacedTree extends Size {
  nodes: PlacedTreeNode[];
}

/** How far something reaches to each side of a line along which the tree grows. */
interface Reach {
  before: number;
  after: number;
}

/** A node under its decorators, all of one width. */
interface Stack extends Size {
  layers: { node: TreeNode; card: Card }[];
}

interface Branch {
  stack: Stack;
  children: { branch: Branch; offset: number }[];
  /** Level by level. */
  outline: Reach[];
}

function stackOf(graph: Graph, top: TreeNode): Stack {
  const layers: Stack["layers"] = [];
  for (let node: TreeNode | undefined = top; node; ) {
    const hidden: number = isCollapsed(graph, node.id) ? [...walkNodes(node)].length - 1 : 0;
    layers.push({ node, card: treeCard(node, hidden > 0 ? { hidden } : undefined) });
    node = hidden > 0 || childNodes(node).length > 1 ? undefined : node.child;
  }
  return {
    layers,
    width: Math.max(...layers.map(({ card }) => card.width)),
    height: layers.reduce((sum, { card }) => sum + card.height, 0),
  };
}

/** Sideways, the lines meet the decorated node, and its decorators stand above them. */
function reachOf({ layers, width, height }: Stack, sideways: boolean): Reach {
  const after = (sideways ? layers.at(-1)!.card.height : width) / 2;
  return { before: after - (sideways ? height : width), after };
}

/** Packs subtrees as closely as their outlines allow, and centres each parent on its children. */
function grow(graph: Graph, top: TreeNode, sideways: boolean): Branch {
  const stack = stackOf(graph, top);
  const { node, card } = stack.layers.at(-1)!;
  const children: Branch["children"] = [];
  const outline: Reach[] = [];
  for (const child of card.fold ? [] : (childNodes(node) as TreeNode[])) {
    const branch = grow(graph, child, sideways);
    const clearances = branch.outline
      .slice(0, outline.length)
      .map(({ before }, level) => outline[level]!.after - before);
    const offset = children.length === 0 ? 0 : Math.max(...clearances) + SIBLING_GAP;
    branch.outline.forEach(({ before, after }, level) => {
      outline[level] = { before: outline[level]?.before ?? before + offset, after: after + offset };
    });
    children.push({ branch, offset });
  }
  const middle = Math.round((children.at(-1)?.offset ?? 0) / 2);
  return {
    stack,
    children: children.map(({ branch, offset }) => ({ branch, offset: offset - middle })),
    outline: [
      reachOf(stack, sideways),
      ...outline.map(({ before, after }) => ({ before: before - middle, after: after - middle })),
    ],
  };
}

interface Twig {
  branch: Branch;
  /** Where its line is, across the tree. */
  middle: number;
  /** The node that it hangs from, and the point at which the line leaves that. */
  from?: { node: TreeNode; middle: number; depth: number };
}

/** A tree that is wider than this could not be read as a whole on any screen. */
const WIDEST_UPRIGHT = 2000;

/** Lays a behaviour tree out with its corner at the origin. Unless told, it runs from the top down, or if very wide from left to right. */
export function layOutTree(graph: Graph, root: TreeNode, sideways: boolean | undefined): PlacedTree {
  const tree = place(graph, root, sideways ?? false);
  return sideways === undefined && tree.width > WIDEST_UPRIGHT ? place(graph, root, true) : tree;
}

function place(graph: Graph, root: TreeNode, sideways: boolean): PlacedTree {
  const at = (across: number, depth: number): Point => (sideways ? { x: depth, y: across } : { x: across, y: depth });
  const depthOf = ({ width, height }: Stack): number => (sideways ? width : height);
  const nodes: PlacedTreeNode[] = [];
  let level: Twig[] = [{ branch: grow(graph, root, sideways), middle: 0 }];
  for (let depth = 0; level.length > 0; ) {
    const deepest = level.reduce((most, { branch }) => Math.max(most, depthOf(branch.stack)), 0);
    level = level.flatMap(({ branch: { stack, children, outline }, middle, from }) => {
      const { layers, width } = stack;
      const corner = at(middle + outline[0]!.before, depth);
      const bend = depth - LEVEL_GAP / 2;
      const line = from && [at(from.middle, from.depth), at(from.middle, bend), at(middle, bend), at(middle, depth)];
      const stem = line?.map(({ x, y }) => ({ x: x - corner.x, y: y - corner.y }));
      let { y } = corner;
      layers.forEach(({ node, card }, layer) => {
        const isLast = layer === layers.length - 1;
        const part = layer === 0 ? "top" : isLast ? "bottom" : "middle";
        const joined = layer === 0 ? { parent: from?.node, stem } : { parent: layers[layer - 1]!.node };
        const rect = { x: corner.x, y, width, height: card.height };
        nodes.push({ node, card, ...joined, ...rect, sideways, stack: layers.length > 1 ? part : undefined });
        y += card.height;
      });
      const end = { node: layers.at(-1)!.node, middle, depth: depth + depthOf(stack) };
      return children.map(({ branch, offset }) => ({ branch, middle: middle + offset, from: end }));
    });
    depth += deepest + LEVEL_GAP;
  }
  const bounds = union(nodes);
  for (const node of nodes) {
    node.x -= bounds.x;
    node.y -= bounds.y;
  }
  return { nodes, width: snapUp(bounds.width), height: sideways ? snapUp(bounds.height) : snap(bounds.height) };
}
