// Builds a saved edit for a running game that has no compiler of its own.
import { buildGraph } from "../../build/build.ts";
import { TARGETS } from "../../build/registry.ts";
import { isError } from "../../common/errors.ts";
import type { Problem } from "../../compiler/graph/problem.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { GRAPH_SUFFIX } from "../../formats/statewood/folder.ts";

const MOST_PROBLEMS = 10;

/** `builds` is what the game's `hello` says that it runs. Gives the code by variant, or why there is none. */
export async function buildEdit(
  source: object,
  builds: unknown,
): Promise<{ code: Record<string, string> } | { message: string; problems: Problem[] }> {
  const target = await TARGETS.find(({ name }) => name === builds)?.load();
  if (!target?.printEdit) return { message: "This game cannot take an edit as it runs. Build it again.", problems: [] };
  const edit = { path: `edit${GRAPH_SUFFIX}`, graph: source as Graph, links: {} };
  const built = buildGraph(edit, "Edit", { version: target.version, print: target.printEdit }, {});
  const problems = built.problems.filter(isError).slice(0, MOST_PROBLEMS);
  if (built.files) return { code: Object.fromEntries(built.files) };
  return { message: built.failure ?? problems[0]!.message, problems };
}
