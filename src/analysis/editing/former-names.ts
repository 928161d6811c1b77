// The `formerly` of a graph's nodes and variables.
import { mapChildren, mapEntries } from "../../compiler/graph/mapping.ts";
import type { Graph, GraphNode, State } from "../../compiler/graph/types.ts";
import { isRecord } from "../../compiler/graph/values.ts";
import { nodeIndex, setAt } from "./address.ts";
import { patch, unlessEmpty } from "./records.ts";

export type Bearer = "node" | "variable";

/** A damaged file may hold anything there. */
export function formerNamesOf(holder: unknown): string[] {
  const names = isRecord(holder) ? holder.formerly : undefined;
  return Array.isArray(names) ? names.filter((name) => typeof name === "string") : [];
}

/** Every node or every variable of a graph, with its old names. */
export function formerNamesIn(graph: Graph, bearer: Bearer): Map<string, string[]> {
  return new Map(
    bearer === "node"
      ? Array.from(nodeIndex(graph), ([id, { node }]) => [id, formerNamesOf(node)])
      : Object.entries(graph.blackboard ?? {}).map(([name, each]) => [name, formerNamesOf(each)]),
  );
}

export function withFormerNames(graph: Graph, bearer: Bearer, name: string, names: string[]): Graph {
  const at = bearer === "node" ? { node: name, path: ["formerly"] } : { path: ["blackboard", name, "formerly"] };
  return setAt(graph, at, unlessEmpty(names));
}

/** The graph without any; the same object if it has none. */
export function withoutFormerNames(graph: Graph): Graph {
  const visit = (node: GraphNode): GraphNode => patch(mapChildren(node, visit), { formerly: undefined });
  const blackboard = mapEntries(graph.blackboard, (each) =>
    isRecord(each) ? patch(each, { formerly: undefined }) : each,
  );
  return patch(graph, { root: visit(graph.root) as State, blackboard });
}
