// Which trees call which, measured before anything is converted.
import { LIMITS } from "../../compiler/graph/limits.ts";
import { checkLimits } from "../convert/guards.ts";
import { Reporter } from "../convert/report.ts";
import type { Position } from "../statewood/position.ts";
import { TREE_MESSAGES } from "./messages.ts";

export interface Placed extends Position {
  /** Present if it is in another file than the imported one. */
  file?: string;
}

export interface SourceNode extends Placed {
  /** The name of its class. */
  type: string;
  children: SourceNode[];
  callee?: SourceTree;
}

export interface SourceTree extends Placed {
  /** Differs from that of every other tree in the file. */
  name: string;
  root?: SourceNode;
}

export interface Extent {
  count: number;
  height: number;
}

export const treeRefusals = new Reporter(TREE_MESSAGES, []);

const MOST_SETTINGS = 100;

/** Every use of a custom leaf passes all the settings that any use has, so their number multiplies the work. */
export function checkSettings(count: number, node: Position & { type: string }): void {
  if (count <= MOST_SETTINGS) return;
  throw treeRefusals.refusal("tree-too-many-settings", node, { name: node.type, limit: MOST_SETTINGS });
}

/** The trees that no other calls. Refuses a file without a tree, recursion, and calls that multiply past the limit. */
export function uncalledTrees<Tree extends SourceTree>(trees: readonly Tree[], file: Position): Tree[] {
  if (!trees.some((tree) => tree.root)) throw treeRefusals.refusal("tree-none", trees[0] ?? file);
  const extents = new Map<SourceTree, Extent | undefined>();
  const called = new Set<SourceTree>();

  function measureTree(tree: SourceTree, depth: number, caller: Position): Extent {
    if (!extents.has(tree)) {
      extents.set(tree, undefined);
      extents.set(tree, tree.root ? measure(tree.root, depth) : { count: 1, height: 1 });
    }
    const extent = extents.get(tree);
    if (!extent) throw treeRefusals.refusal("tree-recursive", caller, { name: tree.name });
    return extent;
  }

  function measure(node: SourceNode, depth: number): Extent {
    checkLimits(0, depth, node);
    const parts = node.children.map((child) => measure(child, depth + 1));
    if (node.callee) {
      called.add(node.callee);
      parts.push(measureTree(node.callee, depth + 1, node));
    }
    const count = parts.reduce((sum, part) => sum + part.count, 1);
    const height = parts.reduce((most, part) => Math.max(most, part.height), 0) + 1;
    checkLimits(0, depth + height - 1, node);
    if (count > LIMITS.nodes) throw treeRefusals.refusal("tree-too-many", node, { limit: LIMITS.nodes });
    return { count, height };
  }

  // The root state takes the first level.
  for (const tree of trees) measureTree(tree, 2, tree);
  return trees.filter((tree) => !called.has(tree));
}
