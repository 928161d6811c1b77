import { insertNode, replaceNode, unusedId } from "../compiler/editing/edit.ts";
import { childNodes, findNode, findParent, isTreeNode, nodeIds } from "../compiler/graph/nodes.ts";
import { TREE_KINDS } from "../compiler/graph/tree-kinds.ts";
import type { Graph, State, TreeNode } from "../compiler/graph/types.ts";

/** The outermost of the decorators round a node, or the node itself: what moves when the node does. */
export function withDecorators(graph: Graph, id: string): string {
  const parent = findParent(graph, id);
  return parent && isTreeNode(parent) && parent.child ? withDecorators(graph, parent.id) : id;
}

/** Last, but a selector never gets past a wait, so one at its end stays there as the fallback. */
function placeUnder({ kind, select = "first", children = [] }: TreeNode): number | undefined {
  return kind === "selector" && select === "first" && children.at(-1)?.kind === "wait"
    ? children.length - 1
    : undefined;
}

/** Adds a node under `beside` if that takes children, and otherwise, or if `after` is set, after it. */
export function addTreeNode(graph: Graph, beside: string, node: TreeNode, sequenceName: string, after = false): Graph {
  const anchor = findNode(graph, beside)!;
  if (!isTreeNode(anchor))
    return anchor.tree ? addTreeNode(graph, anchor.tree.id, node, sequenceName) : insertNode(graph, beside, node);
  const { holds } = TREE_KINDS[anchor.kind];
  if (!after && (holds === "children" || (holds === "child" && !anchor.child)))
    return insertNode(graph, beside, node, placeUnder(anchor));
  const outer = withDecorators(graph, beside);
  const parent = findParent(graph, outer)!;
  if (isTreeNode(parent))
    return insertNode(graph, parent.id, node, childNodes(parent).findIndex(({ id }) => id === outer) + 1);
  if (anchor.child && !after) return addTreeNode(graph, anchor.child.id, node, sequenceName);
  // A tree of one leaf has nowhere to put a second, so a sequence takes both.
  const id = unusedId(sequenceName, new Set([...nodeIds(graph.root), ...nodeIds(node)]));
  return replaceNode(graph, beside, { id, kind: "sequence", children: [anchor, node] });
}

export const canTakeTree = (state: State | undefined): boolean => !!state && !state.tree && state.link === undefined;
