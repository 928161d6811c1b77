import type { LoadedGraph, LoadOptions, Untyped } from "./api.ts";
import { buildCode } from "./codegen/generate.ts";
import { ready } from "./game/loaded.ts";
import { GraphError } from "./graph/problem.ts";
import type { Graph } from "./graph/types.ts";
import { compile } from "./plan/compile.ts";

/**
 * Checks a graph, given as an object or as plain JSON text, and readies it to run.
 * @throws {GraphError} One error that lists every problem.
 */
export function load<Owner = Untyped>(
  source: Graph | object | string,
  options: LoadOptions<Owner> = {},
): LoadedGraph<Owner> {
  const { plan, graph, problems, files } = compile(source, options);
  if (!plan) throw new GraphError(problems);
  const loadedFrom = { graph: graph!, options: { ...options, links: Object.fromEntries(files) } };
  return ready({ plan, warnings: problems, source: loadedFrom, code: () => buildCode(plan) }, options);
}
