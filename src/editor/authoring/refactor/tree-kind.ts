import type { Changes } from "../../../analysis/editing/records.ts";
import { TREE_KINDS } from "../../../compiler/graph/tree-kinds.ts";
import type { TreeKind, TreeNode } from "../../../compiler/graph/types.ts";
import { requiredKeys } from "../../project/document/trees.ts";

/** The kinds that a node can become without losing the nodes below it. */
export function kindsFor(node: TreeNode): TreeKind[] {
  const holds = node.children?.length ? "children" : node.child ? "child" : undefined;
  const kinds = Object.keys(TREE_KINDS) as TreeKind[];
  return kinds.filter((kind) => (holds ? TREE_KINDS[kind].holds === holds : TREE_KINDS[kind].holds !== "child"));
}

/** Drops the keys that only the old kind has, and adds those that the new one needs, or had `earlier`. */
export function kindChanges(node: TreeNode, kind: TreeKind, earlier: Partial<TreeNode> = {}): Changes<TreeNode> {
  const { keys, holds } = TREE_KINDS[kind];
  const dropped = TREE_KINDS[node.kind].keys.filter((key) => !keys.includes(key));
  return {
    ...Object.fromEntries(dropped.map((key) => [key, undefined])),
    ...Object.fromEntries(keys.flatMap((key) => (key in node || !(key in earlier) ? [] : [[key, earlier[key]]]))),
    ...requiredKeys(kind, { ...earlier, ...node }),
    children: holds === "children" ? node.children : undefined,
    kind,
  };
}
