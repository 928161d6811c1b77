import { GraphError, type Problem } from "../../compiler/graph/problem.ts";
import { Report } from "../../compiler/graph/report.ts";
import type { Plan } from "../../compiler/plan/plan.ts";
import type { LoadedGraph, LoadOptions } from "../api.ts";
import { type CodeFactory, instantiate } from "../generated/instantiate.ts";
import type { Page, Program } from "../interpreter/model.ts";
import { checkFunction, checkOptions } from "./arguments.ts";
import { LiveGroup } from "./group.ts";
import { loneGroupState, register } from "./group-state.ts";
import { createProgram } from "./program.ts";
import { restoreIn, spawnIn } from "./spawn.ts";

/** What a plan comes with. */
export interface Parts {
  plan: Plan;
  /** Those that compiling it gave. */
  warnings: readonly Problem[];
  source?: Program["source"];
  /** Gives its generated code, if the platform can run any. A copy is for the JIT compiler to tune apart. */
  code(program: Program, isCopy: boolean): CodeFactory | undefined;
}

/** Of code for any page. More are needed only where agents tick each other many levels deep. */
const MOST_COPIES = 16;

export const LOAD_OPTIONS = ["links", "variant", "host", "bind", "fields", "previews", "interpret", "onLog", "onError"];

export function checkLoadOptions(options: LoadOptions): void {
  checkOptions(options, LOAD_OPTIONS);
  for (const name of ["onLog", "onError"] as const) if (options[name]) checkFunction(options[name], name);
}

/** Readies a plan for a game. */
export function ready({ plan, warnings, source, code }: Parts, options: LoadOptions): LoadedGraph {
  const report = new Report();
  const program = createProgram(plan, options, report);
  if (report.failed) throw new GraphError([...report.problems, ...warnings]);
  program.source = source;
  // Generated code calls only the live game, and keeps no answers for a tool that tests invariants.
  const isForTools = program.gameOf || (program.answer && !program.offers) || (options.forTools && plan.invariants);
  if (!options.interpret && !isForTools) {
    program.prepare = () => {
      program.prepare = undefined;
      const first = code(program, false);
      if (!first) return;
      const isFresh = (page?: Page): boolean => program.copies++ > 0 && (!!page || program.copies <= MOST_COPIES);
      program.compile = (page, records) =>
        instantiate((isFresh(page) && code(program, true)) || first, program, page, records);
    };
  }
  const graph: LoadedGraph = {
    warnings,
    get interpreted() {
      program.prepare?.();
      return program.compile === undefined;
    },
    spawn: (given) => spawnIn(loneGroupState(program), given),
    restore: (snapshot, given) => restoreIn(loneGroupState(program), snapshot, given),
    group: () => new LiveGroup(program),
  };
  register(graph, program);
  return graph;
}
