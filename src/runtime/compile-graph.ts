import { GraphError } from "../compiler/graph/problem.ts";
import type { Graph } from "../compiler/graph/types.ts";
import { compile } from "../compiler/plan/compile.ts";
import type { Parts } from "./agents/loaded.ts";
import type { LoadOptions } from "./api.ts";
import { generatedCode } from "./generated/generate.ts";

/** A graph, compiled. Any number of programs can be made from it, each with other game code. */
export interface CompiledGraph extends Omit<Parts, "source"> {
  graph: Graph;
  /** The linked graphs that it uses, by path. */
  links: Record<string, Graph>;
}

export function compileGraph(
  source: object | string,
  { links, variant, forTools = false }: Pick<LoadOptions, "links" | "variant" | "forTools">,
): CompiledGraph {
  const { plan, graph, problems, files } = compile(source, { links, variant, invariants: forTools });
  if (!plan) throw new GraphError(problems);
  return { plan, warnings: problems, code: generatedCode(plan), graph: graph!, links: Object.fromEntries(files) };
}
