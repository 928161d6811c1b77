import { at, refuseType } from "./agents/arguments.ts";
import { checkLoadOptions } from "./agents/loaded.ts";
import type { LoadedGraph, LoadOptions, Untyped } from "./api.ts";
import { compileGraph } from "./compile-graph.ts";
import { readyWithSource } from "./mounted-graphs.ts";
import type { GraphNames, NamedGraph, TypedGraph } from "./typed.ts";

/**
 * Checks a graph, given as an object or as plain JSON text, and readies it to run. One from `defineGraph` keeps its types.
 * @throws {GraphError} One error that lists every problem.
 */
export function load<Owner = Untyped, N extends GraphNames = never>(
  source: NamedGraph<N> | object | string,
  options?: LoadOptions<Owner>,
): [N] extends [never] ? LoadedGraph<Owner> : TypedGraph<N, Owner>;
export function load(source: object | string, options: LoadOptions = {}): LoadedGraph {
  if (typeof source === "string" && source.endsWith(".json")) refuseType(at(), "graph-not-path", source);
  // A misspelt `links` would otherwise be reported as a missing file.
  checkLoadOptions(options);
  return readyWithSource(compileGraph(source, options), options);
}
