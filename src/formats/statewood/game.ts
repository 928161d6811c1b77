// What goes to a game, and so to its players. Every export for a game starts here.
import { isError } from "../../common/errors.ts";
import { FORMAT_VERSION } from "../../compiler/graph/limits.ts";
import { GraphError } from "../../compiler/graph/problem.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { withParameterLists } from "../../compiler/graph/versions.ts";
import { compile } from "../../compiler/plan/compile.ts";
import type { Links } from "../../compiler/plan/files.ts";
import type { Plan } from "../../compiler/plan/plan.ts";
import { BLANK_SEAL, sealed } from "./seal.ts";
import { withoutDisabled } from "./without-disabled.ts";
import { withoutNotes } from "./without-notes.ts";
import { writeGraph } from "./write.ts";

/** Carried graphs go too: those that are used are all listed at the top. */
function stripped({ graphs: _graphs, ...graph }: Graph): Graph {
  return withoutDisabled(withoutNotes(graph));
}

function carrying(graph: Graph, links: Links | undefined, variants: readonly (string | undefined)[]): Graph {
  const linked = new Map<string, Graph>();
  for (const variant of variants) {
    const { plan, problems, files } = compile(graph, { links, variant });
    if (!plan) throw new GraphError(problems.filter(isError));
    // Only the main graph's variants can be loaded.
    for (const [path, { variants: _variants, ...file }] of files) linked.set(path, file);
  }
  const graphs = [...linked.keys()].sort().map((path) => [path, stripped(linked.get(path)!)]);
  // Release 1.0 does not know a disabled node by the hash of its id.
  return withParameterLists({
    ...stripped(graph),
    statewood: FORMAT_VERSION,
    ...(graphs.length > 0 && { graphs: Object.fromEntries(graphs) }),
  });
}

/**
 * One graph that carries every graph that it or any of its variants links to, and nothing that is only for designers.
 * An export of it is the same again, by which the editor knows a game's graph. Throws a `GraphError` if a game could
 * not load it.
 */
export function forGame(graph: Graph, links?: Links): Graph {
  return carrying(graph, links, [undefined, ...Object.keys(graph.variants ?? {})]);
}

/** `forGame` as a file. JSON has no comments, so the seal goes under the one key that means nothing to a game. */
export function fileForGame(graph: Graph, links?: Links): string {
  return sealed(writeGraph({ $schema: BLANK_SEAL, ...forGame(graph, links) }));
}

/** The plan for a module. A plan keeps the keys of its nodes, so it is made from what a game may have. */
export function planForGame(graph: Graph, links?: Links, variant?: string): Plan {
  return compile(carrying(graph, links, [variant]), { variant }).plan!;
}
