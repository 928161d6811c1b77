import { lineage, nodeIndex, setKeys } from "../analysis/editing/address.ts";
import { type Changes, patch } from "../analysis/editing/records.ts";
import { removeNode, replaceNode } from "../compiler/editing/edit.ts";
import { renameInGraph } from "../compiler/editing/rename-nodes.ts";
import { mapChildren } from "../compiler/graph/mapping.ts";
import { isTreeNode, nodeIds, walkNodes } from "../compiler/graph/nodes.ts";
import type { Graph, GraphNode, State, TreeNode } from "../compiler/graph/types.ts";

/** Some nodes in the order of the file, without the root and without those that lie in another of them. */
export function outermostNodes(graph: Graph, ids: readonly string[]): GraphNode[] {
  const wanted = new Set(ids);
  wanted.delete(graph.root.id);
  const isOutermost = (id: string): boolean =>
    lineage(graph, id).every((node) => node.id === id || !wanted.has(node.id));
  return [...walkNodes(graph.root)].flatMap(({ node }) => (wanted.has(node.id) && isOutermost(node.id) ? node : []));
}

/** The context entries that a node sees, with or without its own. */
export function contextAt(graph: Graph, id: string, withOwn = true): NonNullable<State["context"]> {
  const holders = lineage(graph, id).slice(withOwn ? 0 : 1);
  return Object.fromEntries(holders.reverse().flatMap(({ context = {} }) => Object.entries(context)));
}

/** Removes nodes, passing over the root. States go in one pass, however many they are. */
export function deleteNodes(graph: Graph, ids: readonly string[]): Graph {
  const nodes = outermostNodes(graph, ids);
  const gone = new Set(nodes.flatMap((node) => (isTreeNode(node) ? [] : [...nodeIds(node)])));
  const prune = (node: GraphNode): GraphNode | undefined => (gone.has(node.id) ? undefined : mapChildren(node, prune));
  const pruned =
    gone.size === 0
      ? graph
      : renameInGraph({ ...graph, root: prune(graph.root) as State }, (id) => (gone.has(id) ? undefined : id));
  return nodes.filter(isTreeNode).reduce((rest, { id }) => removeNode(rest, id), pruned);
}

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
