import type { Changes } from "../analysis/editing/records.ts";
import { insertNode, replaceNode, unusedId } from "../compiler/editing/edit.ts";
import { childNodes, findNode, findParent, isTreeNode, nodeIds } from "../compiler/graph/nodes.ts";
import { TREE_KINDS } from "../compiler/graph/tree-kinds.ts";
import type { Graph, State, TreeKind, TreeNode } from "../compiler/graph/types.ts";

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

const STARTING_VALUES: Partial<TreeNode> = { when: "true", seconds: 1, link: "", claim: "", each: "item", in: "[]" };

/** The keys that a kind of node cannot do without: as `node` has them, or else with a value to start from. */
export function requiredKeys(kind: TreeKind, node?: TreeNode): Partial<TreeNode> {
  const required = kind === "wait" && node?.event === undefined ? ["seconds" as const] : TREE_KINDS[kind].required;
  return Object.fromEntries(required.map((key) => [key, node?.[key] ?? STARTING_VALUES[key]]));
}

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
