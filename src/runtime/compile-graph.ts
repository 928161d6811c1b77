import type { LoadOptions } from "./api.ts";
import { buildCode } from "./codegen/generate.ts";
import type { CodeFactory } from "./engine/support.ts";
import type { Parts } from "./game/loaded.ts";
import { GraphError } from "./graph/problem.ts";
import type { Graph } from "./graph/types.ts";
import { compile } from "./plan/compile.ts";

/** A graph, compiled. Any number of programs can be made from it, each with other game code. */
export interface CompiledGraph extends Omit<Parts, "source"> {
  graph: Graph;
  /** The linked graphs that it uses, by path. */
  links: Record<string, Graph>;
}

export function compileGraph(source: object | string, options: Pick<LoadOptions, "links" | "variant">): CompiledGraph {
  const { plan, graph, problems, files } = compile(source, options);
  if (!plan) throw new GraphError(problems);
  let first: CodeFactory | undefined;
  function code(isCopy: boolean): CodeFactory | undefined {
    if (isCopy) return buildCode(plan!);
    first ??= buildCode(plan!);
    return first;
  }
  return { plan, warnings: problems, code, graph: graph!, links: Object.fromEntries(files) };
}
