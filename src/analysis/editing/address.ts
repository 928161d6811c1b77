// Reading and writing one value of a graph by its place, which is how problems and fields both name it.

import { mapChildren } from "../../compiler/graph/mapping.ts";
import { type Visited, walkNodes } from "../../compiler/graph/nodes.ts";
import type { Path, Place } from "../../compiler/graph/problem.ts";
import type { Graph, GraphNode, State } from "../../compiler/graph/types.ts";
import { isRecord, own } from "../../compiler/graph/values.ts";
import { patch } from "./records.ts";

/** Keys from a node or, without one, from the top of the graph. */
export type Address = Pick<Place, "node" | "path">;

export const TOP: Address = { path: [] };

/** Entries that mean something even when they are empty, by the key that holds them. */
const KEEPS_EMPTY: readonly unknown[] = ["events", "host", "variants", "conditions", "types", "objects"];

const indices = new WeakMap<State, ReadonlyMap<string, Visited>>();

/** Every node by id. Each field of the inspector looks its node up, so one walk serves them all. */
export function nodeIndex({ root }: Graph): ReadonlyMap<string, Visited> {
  if (!indices.has(root)) indices.set(root, new Map(Array.from(walkNodes(root), (each) => [each.node.id, each])));
  return indices.get(root)!;
}

/** A node, then its parent, and so on up to the root. */
export function lineage(graph: Graph, id: string | undefined): GraphNode[] {
  const found = id === undefined ? undefined : nodeIndex(graph).get(id);
  return found ? [found.node, ...lineage(graph, found.parent?.id)] : [];
}

export function below({ node, path }: Address, ...keys: Path): Address {
  return { node, path: [...path, ...keys] };
}

export function above({ node, path }: Address): Address {
  return { node, path: path.slice(0, -1) };
}

export function addressKey({ node, path }: Address): string {
  return JSON.stringify([node ?? null, ...path]);
}

export function isWithin(inner: Address, outer: Address): boolean {
  return inner.node === outer.node && outer.path.every((key, index) => inner.path[index] === key);
}

export function valueIn(holder: unknown, path: Path): unknown {
  return path.reduce<unknown>(
    (value, key) =>
      typeof value === "object" && value ? own(value as Record<string, unknown>, String(key)) : undefined,
    holder,
  );
}

export function valueAt(graph: Graph, { node, path }: Address): unknown {
  return valueIn(node === undefined ? graph : nodeIndex(graph).get(node)?.node, path);
}

/** A copy with one value replaced. `undefined` removes it, and any list or table that this leaves empty. */
export function setIn<T>(holder: T, path: Path, value: unknown, outerKey?: string | number): T {
  const [key, ...rest] = path;
  if (key === undefined) return value as T;
  const old = valueIn(holder, [key]);
  let inner = setIn(old, rest, value, key);
  const emptied = value === undefined && typeof inner === "object" && inner && Object.keys(inner).length === 0;
  if (emptied && typeof key === "string" && !KEEPS_EMPTY.includes(outerKey)) inner = undefined;
  if (typeof key === "string") {
    if (!isRecord(holder) && inner === undefined) return holder;
    return patch<Record<string, unknown>>(isRecord(holder) ? holder : {}, { [key]: inner }) as T;
  }
  const list: unknown[] = Array.isArray(holder) ? holder : [];
  if (inner === list[key]) return holder;
  return (inner === undefined ? list.toSpliced(key, 1) : list.toSpliced(key, 1, inner)) as T;
}

export function setAt(graph: Graph, { node, path }: Address, value: unknown): Graph {
  if (node === undefined) return setIn(graph, path, value);
  const [target, ...ancestors] = lineage(graph, node);
  let changed = target && setIn(target, path, value);
  if (changed === target) return graph;
  let old = target;
  for (const ancestor of ancestors) {
    changed = mapChildren(ancestor, (child) => (child === old ? changed : child));
    old = ancestor;
  }
  return { ...graph, root: changed as State };
}

/** Sets several keys of one object; `undefined` removes one. */
export function setKeys(graph: Graph, at: Address, changes: object): Graph {
  return setAt(graph, at, patch((valueAt(graph, at) ?? {}) as object, changes));
}
