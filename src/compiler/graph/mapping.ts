// Copies of a graph's parts that share whatever did not change, so that identity tells what an edit touched.
import { childNodes } from "./nodes.ts";
import type { GraphNode } from "./types.ts";
import { isRecord } from "./values.ts";

/** `changed`, unless nothing in it differs from `original`: what did not change keeps its identity. */
function unlessSame<T extends object>(original: T, changed: T): T {
  const before = Object.entries(original);
  const after = Object.entries(changed);
  const same =
    before.length === after.length &&
    before.every(([key, value], at) => after[at]![0] === key && after[at]![1] === value);
  return same ? original : changed;
}

/** Maps the values of an object or a list, dropping those that become `undefined`. Anything else passes through. */
export function mapEntries<T>(
  container: T,
  change: (value: unknown, key: string) => unknown,
  rekey?: (key: string) => string | undefined,
): T {
  if (typeof container !== "object" || container === null) return container;
  const entries = Object.entries(container)
    .map(([key, value]): [string | undefined, unknown] => [rekey ? rekey(key) : key, change(value, key)])
    .filter(([key, value]) => key !== undefined && value !== undefined);
  return unlessSame(
    container,
    Array.isArray(container) ? entries.map(([, value]) => value) : Object.fromEntries(entries),
  );
}

/** Maps the nodes directly below `node`, dropping those that become `undefined`. */
export function mapChildren(node: GraphNode, change: (child: GraphNode) => GraphNode | undefined): GraphNode {
  if (childNodes(node).length === 0) return node;
  const ifNode = (value: unknown): unknown => (isRecord(value) ? change(value as unknown as GraphNode) : value);
  return mapEntries(node, (value, key) => {
    if (key === "children") return Array.isArray(value) ? mapEntries(value, ifNode) : value;
    return key === "tree" || key === "child" ? ifNode(value) : value;
  });
}
