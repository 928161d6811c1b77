// The `formerly` of a graph's nodes and variables.
import { isTypedEntry, shortestEntry, takesAnyList, typedEntry } from "../../compiler/graph/context.ts";
import { mapChildren, mapEntries } from "../../compiler/graph/mapping.ts";
import type { ContextEntry, Graph, GraphNode, State } from "../../compiler/graph/types.ts";
import { isRecord } from "../../compiler/graph/values.ts";
import { nodeIndex, setAt } from "./address.ts";
import { patch, unlessEmpty } from "./records.ts";

/** The last stands for the variables in the context of one node. */
export type Bearer = "node" | "variable" | { holder: string };

/** A damaged file may hold anything there. */
export function formerNamesOf(holder: unknown): string[] {
  const names = isRecord(holder) ? holder.formerly : undefined;
  return Array.isArray(names) ? names.filter((name) => typeof name === "string") : [];
}

/** Every node or every variable of a graph, with its old names. */
export function formerNamesIn(graph: Graph, bearer: Bearer): Map<string, string[]> {
  const variables = typeof bearer === "string" ? graph.blackboard : nodeIndex(graph).get(bearer.holder)?.node.context;
  return new Map(
    bearer === "node"
      ? Array.from(nodeIndex(graph), ([id, { node }]) => [id, formerNamesOf(node)])
      : Object.entries(variables ?? {}).map(([name, each]) => [name, formerNamesOf(each)]),
  );
}

/** An entry is a bare value for as long as that says all of it. An empty list has no other spelling, so it gets no names. */
function entryWith(entry: ContextEntry, names: string[]): ContextEntry {
  if (names.length > 0) return takesAnyList(entry) ? entry : { ...typedEntry(entry), formerly: names };
  return isTypedEntry(entry) && entry.formerly ? shortestEntry(patch(entry, { formerly: undefined })) : entry;
}

export function withFormerNames(graph: Graph, bearer: Bearer, name: string, names: string[]): Graph {
  if (typeof bearer !== "string") {
    const entry = nodeIndex(graph).get(bearer.holder)!.node.context![name]!;
    return setAt(graph, { node: bearer.holder, path: ["context", name] }, entryWith(entry, names));
  }
  const at = bearer === "node" ? { node: name, path: ["formerly"] } : { path: ["blackboard", name, "formerly"] };
  return setAt(graph, at, unlessEmpty(names));
}

/** The graph without any; the same object if it has none. */
export function withoutFormerNames(graph: Graph): Graph {
  const visit = (node: GraphNode): GraphNode =>
    patch(mapChildren(node, visit), {
      formerly: undefined,
      context: mapEntries(node.context, (entry) => entryWith(entry as ContextEntry, [])),
    });
  const blackboard = mapEntries(graph.blackboard, (each) =>
    isRecord(each) ? patch(each, { formerly: undefined }) : each,
  );
  return patch(graph, { root: visit(graph.root) as State, blackboard });
}
