// Puts a tree node round another, or takes it away. What the node above knows the branch by stays on the outside.

import { lineage, setAt } from "../analysis/editing/address.ts";
import { declarationsOf } from "../analysis/editing/graphs.ts";
import { patch, withEntry } from "../analysis/editing/records.ts";
import { renameInGraph } from "../compiler/editing/rename-nodes.ts";
import { childNodes, isTreeNode } from "../compiler/graph/nodes.ts";
import { TREE_KINDS } from "../compiler/graph/tree-kinds.ts";
import type { Graph, TreeNode } from "../compiler/graph/types.ts";
import { contextRead } from "./equivalence/code.ts";
import type { Refusal, Tidied } from "./equivalence/refusal.ts";
import { contextSetByVariant, mapDisabled, namedFromOutside } from "./variants.ts";

/** `wrapper` has no children yet. A decorator then does what it was picked for, and nothing else changes. */
export function wrap(file: Graph, graph: Graph, id: string, wrapper: TreeNode): Tidied {
  const node = lineage(graph, id)[0] as TreeNode;
  const context =
    contextRead(declarationsOf(file, graph).graph, node, [node.score]) === undefined ? undefined : node.context;
  const inner = patch(node, { score: undefined, disabled: undefined, context: context ? undefined : node.context });
  const holding = TREE_KINDS[wrapper.kind].holds === "child" ? { child: inner } : { children: [inner] };
  const outer = patch(wrapper, { score: node.score, disabled: node.disabled, context, ...holding });
  const wrapped = setAt(graph, { node: id, path: [] }, outer);
  const outside = namedFromOutside(file, graph, id);
  return {
    graph: mapDisabled(wrapped, (off) => off.map((each) => (each === id ? wrapper.id : each))),
    refusal: outside?.reason === "variant" ? outside : undefined,
  };
}

/** The one child that would take a node's place if it were taken away. */
export function onlyChild(graph: Graph, id: string): TreeNode | undefined {
  const [node] = lineage(graph, id);
  const children = node && isTreeNode(node) ? childNodes(node) : [];
  return children.length === 1 ? (children[0] as TreeNode) : undefined;
}

/** Whether a node with one child does nothing but run it, and give its result. */
function onlyPassesOn({ kind, select = "first", when, need }: TreeNode, { score = 1 }: TreeNode): boolean {
  if (kind === "selector")
    return select === "first" || (select === "utility" && typeof score === "number" && score > 0);
  return (
    kind === "sequence" || (kind === "parallel" && typeof need !== "string") || (kind === "guard" && when === "true")
  );
}

function unwrapRefusal(graph: Graph, wrapper: TreeNode, child: TreeNode): Refusal | undefined {
  const node = wrapper.id;
  if (!onlyPassesOn(wrapper, child)) return { reason: "effect", node, other: child.id };
  // A node whose child is disabled gives a result of its own.
  if (child.disabled && !wrapper.disabled) return { reason: "disabled", node };
  const [variant] =
    Object.entries(graph.variants ?? {}).find(
      ([, { disabled = [] }]) => disabled.includes(child.id) && !disabled.includes(node),
    ) ?? [];
  if (variant !== undefined) return { reason: "variant", node, name: variant };
  const name = contextRead(graph, child, [wrapper.score]);
  return name === undefined ? undefined : { reason: "context", node: child.id, name };
}

export function unwrap(file: Graph, graph: Graph, id: string): Tidied {
  const wrapper = lineage(graph, id)[0] as TreeNode;
  const child = onlyChild(graph, id)!;
  const heir = patch(child, {
    score: wrapper.score,
    disabled: child.disabled || wrapper.disabled,
    context: wrapper.context ? { ...wrapper.context, ...child.context } : child.context,
    note: [wrapper.note, child.note].filter(Boolean).join("\n\n") || undefined,
  });
  const unwrapped = setAt(
    patch(graph, { layout: withEntry(graph.layout, id, undefined) }),
    { node: id, path: [] },
    heir,
  );
  const follow = (each: string): string => (each === id ? child.id : each);
  return {
    graph: renameInGraph(
      mapDisabled(unwrapped, (off) => off.map(follow)),
      follow,
    ),
    refusal:
      unwrapRefusal(declarationsOf(file, graph).graph, wrapper, child) ??
      namedFromOutside(file, graph, id) ??
      contextSetByVariant(file, graph, id) ??
      namedFromOutside(file, graph, child.id),
  };
}
