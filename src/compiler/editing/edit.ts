// Pure edits. Each returns a new graph that shares whatever it did not change.

import { mapChildren, mapEntries } from "../graph/mapping.ts";
import { findNode, findParent, isTreeNode, isValidId, nodeIds, walkNodes } from "../graph/nodes.ts";
import type { Place } from "../graph/problem.ts";
import { refuse } from "../graph/report.ts";
import { TREE_KINDS } from "../graph/tree-kinds.ts";
import type { Graph, GraphNode, State } from "../graph/types.ts";
import { own } from "../graph/values.ts";
import { renameInGraph } from "./rename-nodes.ts";

const TOP: Place = { path: [] };

function requireNode(graph: Graph, id: string): GraphNode {
  return findNode(graph, id) ?? refuse("unknown-node", TOP, { name: id }, () => validIds(graph));
}

function validIds(graph: Graph): string[] {
  return [...nodeIds(graph.root)].filter((id) => typeof id === "string");
}

/** Every id from `node` down, with any repeats. */
function listIds(node: GraphNode): string[] {
  return Array.from(walkNodes(node), (each) => each.node.id);
}

/** `ids`, less one for each of `removed`. */
function without(ids: readonly string[], removed: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const id of removed) counts.set(id, (counts.get(id) ?? 0) + 1);
  return ids.filter((id) => {
    const count = counts.get(id) ?? 0;
    counts.set(id, count - 1);
    return count <= 0;
  });
}

function requireFreeIds(added: readonly string[], others: Iterable<string>): void {
  const taken = new Set(others);
  for (const name of added) {
    if (typeof name !== "string" || !isValidId(name)) refuse("bad-id", TOP, { name: String(name) });
    if (taken.has(name)) refuse("duplicate-id", TOP, { name });
    taken.add(name);
  }
}

/** Puts `replacement`, or nothing, where the very object `node` is. */
function swap(graph: Graph, node: GraphNode, replacement: GraphNode | undefined): Graph {
  const visit = (each: GraphNode): GraphNode | undefined => (each === node ? replacement : mapChildren(each, visit));
  return { ...graph, root: visit(graph.root) as State };
}

function withChild(parent: GraphNode, node: GraphNode, index: number | undefined): GraphNode {
  const place = { node: parent.id, path: [] };
  const holds = isTreeNode(parent) ? own(TREE_KINDS, parent.kind)?.holds : isTreeNode(node) ? "tree" : "children";
  if (!holds || holds === "nothing" || (isTreeNode(parent) && !isTreeNode(node)))
    refuse("cannot-hold", place, { name: node.id });
  if (holds !== "children") {
    if (holds in parent) refuse("already-holds", place, { name: holds });
    return { ...parent, [holds]: node };
  }
  const children: GraphNode[] = Array.isArray(parent.children) ? [...parent.children] : [];
  children.splice(index ?? children.length, 0, node);
  return { ...parent, children } as GraphNode;
}

/**
 * Adds a state or a tree node under `parentId`, at `index` among its children or else last.
 * A tree node added to a state becomes its tree.
 */
export function insertNode(graph: Graph, parentId: string, node: GraphNode, index?: number): Graph {
  const parent = requireNode(graph, parentId);
  requireFreeIds(listIds(node), nodeIds(graph.root));
  return swap(graph, parent, withChild(parent, node, index));
}

/** Drops what names nodes that `before` had and `after` lacks: transitions to them, `initial`, layout, variants. */
function forgetMissing(before: Graph, after: Graph): Graph {
  const had = nodeIds(before.root);
  const has = nodeIds(after.root);
  if ([...had].every((id) => has.has(id))) return after;
  return renameInGraph(after, (id) => (had.has(id) && !has.has(id) ? undefined : id));
}

/** Takes a node out, along with the decorators round it, which have no meaning without it. */
function detach(graph: Graph, id: string): Graph {
  const node = requireNode(graph, id);
  const parent = findParent(graph, id) ?? refuse("needs-root", { node: id, path: [] });
  return "child" in parent && parent.child === node ? detach(graph, parent.id) : swap(graph, node, undefined);
}

/** Removes a node, its descendants, the decorators round it, and the transitions that point at any of them. */
export function removeNode(graph: Graph, id: string): Graph {
  return forgetMissing(graph, detach(graph, id));
}

/** Puts `node` in another's place. Transitions to ids that are no longer there are removed. */
export function replaceNode(graph: Graph, id: string, node: GraphNode): Graph {
  const old = requireNode(graph, id);
  // Only new faults are refused, since a graph that has errors is edited through here too.
  requireFreeIds(without(listIds(node), listIds(old)), nodeIds(graph.root));
  if (isTreeNode(node) !== isTreeNode(old)) {
    const parent = findParent(graph, id);
    const wantsTree = parent !== undefined && (isTreeNode(parent) || parent.tree === old);
    if (isTreeNode(node) !== wantsTree) refuse("cannot-hold", { node: parent?.id, path: [] }, { name: node.id });
  }
  return forgetMissing(graph, swap(graph, old, node));
}

/** Moves a node under `parentId`. `index` is its position among the children once it is there. */
export function moveNode(graph: Graph, id: string, parentId: string, index?: number): Graph {
  const node = requireNode(graph, id);
  if (nodeIds(node).has(parentId)) refuse("cannot-hold", { node: parentId, path: [] }, { name: id });
  const detached = detach(graph, id);
  const parent = requireNode(detached, parentId);
  const moved = forgetMissing(graph, swap(detached, parent, withChild(parent, node, index)));
  return { ...moved, root: dropStrayInitials(moved.root, nodeIds(node)) as State };
}

/** An `initial` may only name descendants, which the `moved` nodes may have stopped being. */
function dropStrayInitials(node: GraphNode, moved: ReadonlySet<string>): GraphNode {
  const visited = mapChildren(node, (child) => dropStrayInitials(child, moved));
  if (!("initial" in node)) return visited;
  const inside = nodeIds(node);
  const stays = (id: unknown): unknown => (moved.has(id as string) && !inside.has(id as string) ? undefined : id);
  return mapEntries(visited, (value, key) => {
    if (key !== "initial") return value;
    const kept = Array.isArray(value) ? mapEntries(value, stays) : stays(value);
    return Array.isArray(kept) && kept.length === 0 ? undefined : kept;
  });
}

/** Changes a node's id everywhere: transitions, `initial`, `active("Id")`, variants, scenarios and layout. */
export function renameNode(graph: Graph, id: string, newId: string): Graph {
  requireNode(graph, id);
  if (newId === id) return graph;
  requireFreeIds([newId], nodeIds(graph.root));
  return renameInGraph(graph, (each) => (each === id ? newId : each));
}

export function unusedId(base: string, taken: ReadonlySet<string>): string {
  const stem = base.replace(/ \d+$/, "");
  let id = base;
  for (let number = 2; taken.has(id); number++) id = `${stem} ${number}`;
  return id;
}

/** `base`, or `base 2`, `base 3`… if that is taken. */
export function freshId(graph: Graph, base: string): string {
  return unusedId(base, nodeIds(graph.root));
}

/** A deep copy of a node with ids that the graph does not use. Its inner transitions point within the copy. */
export function copyNode(graph: Graph, id: string): GraphNode {
  const node = requireNode(graph, id);
  const taken = nodeIds(graph.root);
  const ids = new Map<string, string>();
  for (const { node: each } of walkNodes(node)) {
    const fresh = unusedId(String(each.id), taken);
    ids.set(each.id, fresh);
    taken.add(fresh);
  }
  const alone = { statewood: graph.statewood, root: JSON.parse(JSON.stringify(node)) };
  return renameInGraph(alone, (each) => ids.get(each) ?? each).root;
}
