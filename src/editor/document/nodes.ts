import { removeNode, replaceNode } from "../../runtime/graph/edit.ts";
import { findNode, isTreeNode } from "../../runtime/graph/nodes.ts";
import type { Graph, GraphNode, State, TreeNode } from "../../runtime/graph/types.ts";
import { type Changes, patch } from "./records.ts";

export function findState(graph: Graph, id: string): State | undefined {
  const node = findNode(graph, id);
  return node && !isTreeNode(node) ? node : undefined;
}

/** The name that a node is shown by. */
export function nodeName(node: GraphNode): string {
  return node.label || node.id;
}

/** Sets keys of a node; `undefined` removes one. */
export function changeNode(graph: Graph, id: string, changes: Changes<State> | Changes<TreeNode>): Graph {
  const node = findNode(graph, id);
  if (!node) return graph;
  const changed = patch(node, changes as Changes<GraphNode>);
  return changed === node ? graph : replaceNode(graph, id, changed);
}

/** Removes nodes, passing over the root and those that went with an ancestor. */
export function deleteNodes(graph: Graph, ids: readonly string[]): Graph {
  return ids.reduce((rest, id) => (id !== rest.root.id && findNode(rest, id) ? removeNode(rest, id) : rest), graph);
}
