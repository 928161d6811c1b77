// A query's `each` names its candidate in that query alone, so a new name can be followed with no proof that it is a rename.
import type { Graph } from "../../compiler/graph/types.ts";
import { type Named, parameterOwner } from "../names/names.ts";
import { rename, renameRefusal } from "../names/rename.ts";
import { dig } from "./values.ts";

export function candidateOf(graph: Graph, query: string): string | undefined {
  const name = dig(graph, "queries", query, "each");
  return typeof name === "string" ? name : undefined;
}

/** The graph with another name for a query's candidate. Nothing if it has none, or if its code would mean something else. */
export function withCandidate(graph: Graph, query: string, to: string): Graph | undefined {
  const name = candidateOf(graph, query);
  if (name === undefined) return undefined;
  const named: Named = { kind: "parameter", name, owner: parameterOwner(["queries", query]) };
  return renameRefusal(graph, named, to) ? undefined : rename(graph, named, to);
}
