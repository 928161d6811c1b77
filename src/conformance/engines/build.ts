import { buildGraph } from "../../build/build.ts";
import type { BuildOptions, Files, Target } from "../../build/target.ts";
import { isError } from "../../common/errors.ts";
import { listOf } from "../../compiler/graph/values.ts";
import { compile } from "../../compiler/plan/compile.ts";
import { GRAPH_SUFFIX } from "../../formats/statewood/folder.ts";
import type { CaseGraph } from "../case.ts";
import { EngineError } from "./engine.ts";

/**
 * A case's graph as `statewood build` prints it, for a file and a class called `name`, and the variant that the runner has
 * to ask for. A build has no lists of variants, so for such a list the graph is built as if it had been drawn that way.
 */
export function buildCaseGraph(
  { graph, variant }: CaseGraph,
  name: string,
  target: Target,
  options: BuildOptions = {},
): { files: Files; variant: string | undefined } {
  const names = listOf(variant);
  const combining: Target = {
    ...target,
    print: (built) =>
      target.print({ ...built, variants: () => [{ plan: compile(built.game, { variant }).plan! }] }, options),
  };
  const isList = names.length > 1;
  const source = { path: name + GRAPH_SUFFIX, graph, links: {} };
  const { files, problems, failure } = buildGraph(source, name, isList ? combining : target, options);
  if (files) return { files, variant: isList ? undefined : names[0] };
  throw new EngineError(
    `the graph "${graph.name ?? graph.root.id}" does not build: ${failure ?? problems.find(isError)?.message}`,
  );
}
