// Finding nodes. These accept a graph with errors, since the editor has to open one.
import type { Graph, GraphNode, State, TreeNode } from "./types.ts";
import { isRecord } from "./values.ts";

export function isTreeNode(node: GraphNode): node is TreeNode {
  return "kind" in node;
}

/** The nodes directly below this one: a state's tree, then its children. */
export function childNodes(node: GraphNode): GraphNode[] {
  const children: unknown[] = Array.isArray(node.children) ? node.children : [];
  return [(node as State).tree, (node as TreeNode).child, ...children].filter(isRecord) as unknown as GraphNode[];
}

export interface Visited {
  node: GraphNode;
  parent: GraphNode | undefined;
}

/** Every node from `root` down, in document order. */
export function* walkNodes(root: GraphNode): Generator<Visited> {
  const pending: Visited[] = [{ node: root, parent: undefined }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    yield next;
    for (const node of childNodes(next.node).reverse()) pending.push({ node, parent: next.node });
  }
}

export function nodeIds(root: GraphNode): Set<string> {
  return new Set(Array.from(walkNodes(root), ({ node }) => node.id));
}

function visit(graph: Graph, id: string): Visited | undefined {
  for (const visited of walkNodes(graph.root)) if (visited.node.id === id) return visited;
  return undefined;
}

/** The state or tree node with this id. */
export function findNode(graph: Graph, id: string): GraphNode | undefined {
  return visit(graph, id)?.node;
}

/** The node that holds the one with this id; nothing for the root. */
export function findParent(graph: Graph, id: string): GraphNode | undefined {
  return visit(graph, id)?.parent;
}

export function isValidId(id: string): boolean {
  return id !== "" && !id.includes("/");
}

/** What an `each` calls its item. A damaged file may have anything there. */
export function itemName(node: GraphNode): string | undefined {
  const { kind, each } = node as TreeNode;
  return kind === "each" && typeof each === "string" ? each : undefined;
}

/** The names that a node gives to the code below it: those of its context, and its item's. */
export function namesBoundBy(node: GraphNode): string[] {
  const item = itemName(node);
  return [...Object.keys(node.context ?? {}), ...(item === undefined ? [] : [item])];
}
