import { nodeIndex, setKeys } from "../../../analysis/editing/address.ts";
import { type Changes, patch } from "../../../analysis/editing/records.ts";
import { replaceNode } from "../../../compiler/editing/edit.ts";
import { isTreeNode } from "../../../compiler/graph/nodes.ts";
import type { Graph, GraphNode, State, TreeNode } from "../../../compiler/graph/types.ts";

export function findState(graph: Graph, id: string): State | undefined {
  const node = nodeIndex(graph).get(id)?.node;
  return node && !isTreeNode(node) ? node : undefined;
}

/** The name that a node is shown by. */
export function nodeName(node: GraphNode): string {
  return node.label || node.id;
}

/** Sets keys of a node; `undefined` removes one. */
export function changeNode(graph: Graph, id: string, changes: Changes<State> | Changes<TreeNode>): Graph {
  const node = nodeIndex(graph).get(id)?.node;
  if (!node) return graph;
  if (!["id", "children", "tree", "child"].some((key) => key in changes))
    return setKeys(graph, { node: id, path: [] }, changes);
  const changed = patch(node, changes as Changes<GraphNode>);
  return changed === node ? graph : replaceNode(graph, id, changed);
}
