import { freshId } from "../../../../compiler/editing/edit.ts";
import { TREE_KINDS } from "../../../../compiler/graph/tree-kinds.ts";
import type { Graph, TreeKind, TreeNode } from "../../../../compiler/graph/types.ts";
import { requiredKeys } from "../../../../edits/trees.ts";
import { t } from "../../../text/text.ts";

/** A node of some kind, with nothing below it yet. */
export function emptyTreeNode(graph: Graph, kind: TreeKind): TreeNode {
  const node: TreeNode = { id: freshId(graph, t(`canvas.kind.${kind}`)), kind };
  return { ...node, ...requiredKeys(kind, { ...node, claim: Object.keys(graph.claims ?? {})[0] }) };
}

/** A decorator cannot be empty, so it gets an action to go round. */
export function newTreeNode(graph: Graph, kind: TreeKind): TreeNode {
  const { holds } = TREE_KINDS[kind];
  const node = emptyTreeNode(graph, kind);
  if (holds === "child") return { ...node, child: emptyTreeNode(graph, "action") };
  return holds === "children" ? { ...node, children: [] } : node;
}
