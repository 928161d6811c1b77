import { GraphError } from "../compiler/graph/problem.ts";
import type { Graph } from "../compiler/graph/types.ts";
import { compile } from "../compiler/plan/compile.ts";
import type { Parts } from "./agents/loaded.ts";
import type { LoadOptions } from "./api.ts";
import { buildCode } from "./codegen/generate.ts";
import type { CodeFactory } from "./interpreter/support.ts";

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
  let first: CodeFactory | undefined;
  function code(isCopy: boolean): CodeFactory | undefined {
    if (isCopy) return buildCode(plan!);
    first ??= buildCode(plan!);
    return first;
  }
  return { plan, warnings: problems, code, graph: graph!, links: Object.fromEntries(files) };
}
