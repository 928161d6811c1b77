import type { LoadedGraph, LoadOptions } from "../api.ts";
import type { Program } from "../engine/model.ts";
import { GraphError, type Problem } from "../graph/problem.ts";
import { Report } from "../graph/report.ts";
import type { Plan } from "../plan/plan.ts";
import { LiveGroup } from "./group.ts";
import { loneHome, register } from "./homes.ts";
import { createProgram } from "./program.ts";
import { restoreIn, spawnIn } from "./spawn.ts";

/** Readies a plan for a game. `warnings` are those that compiling it gave. */
export function ready(
  plan: Plan,
  options: LoadOptions,
  warnings: readonly Problem[],
  source?: Program["source"],
): LoadedGraph {
  const report = new Report();
  const program = createProgram(plan, options, report);
  if (report.failed) throw new GraphError([...report.problems, ...warnings]);
  program.source = source;
  const graph: LoadedGraph = {
    warnings,
    spawn: (given) => spawnIn(loneHome(program), given),
    restore: (snapshot, given) => restoreIn(loneHome(program), snapshot, given),
    group: () => new LiveGroup(program),
  };
  register(graph, program);
  return graph;
}
