import type { Graph } from "../../compiler/graph/types.ts";
import { isRecord } from "../../compiler/graph/values.ts";
import { isItemList, type Keys, without } from "./values.ts";

export type ChildKey = "root" | "children" | "tree" | "child";

/** A node, apart from the nodes below it. */
export interface FlatNode {
  /** Its id, made unique if a damaged file repeats or omits one. */
  key: string;
  node: Keys;
  /** Its keys, without those that hold nodes. */
  own: Keys;
  parent: string | undefined;
  slot: ChildKey;
  /** The keys of the nodes in all its slots. */
  below: string[];
}

/** The nodes of one version by key, in document order. */
export type Nodes = ReadonlyMap<string, FlatNode>;

function nodesIn(node: Keys, slot: ChildKey): Keys[] {
  const held = node[slot];
  if (slot === "children") return isItemList(held) ? (held ?? []) : [];
  return isRecord(held) ? [held] : [];
}

export function flatten(graph: Graph): Nodes {
  const entries = new Map<string, FlatNode>();
  const repeats = new Map<string, number>();
  const visit = (node: Keys, parent: string | undefined, slot: ChildKey): string => {
    const name = typeof node.id === "string" ? node.id : `${parent}\0`;
    const repeat = repeats.get(name) ?? 0;
    repeats.set(name, repeat + 1);
    const key = repeat === 0 ? name : `${name}\0${repeat}`;
    const filled = (["tree", "child", "children"] as const).filter((each) => nodesIn(node, each).length > 0);
    const isEmptyList = Array.isArray(node.children) && node.children.length === 0;
    const own = without(node, ...filled, ...(isEmptyList ? ["children"] : []));
    const entry: FlatNode = { key, node, own, parent, slot, below: [] };
    entries.set(key, entry);
    entry.below = filled.flatMap((each) => nodesIn(node, each).map((child) => visit(child, key, each)));
    return key;
  };
  visit(graph.root as unknown as Keys, undefined, "root");
  return entries;
}

export function idOf(key: string): string {
  return key.split("\0")[0]!;
}

export function samePlace(a: Pick<FlatNode, "parent" | "slot">, b: Pick<FlatNode, "parent" | "slot">): boolean {
  return a.parent === b.parent && a.slot === b.slot;
}
