// Which group state an agent lives in, and so which `shared` variables it has.

import { type Problem, problem, quote } from "../../compiler/graph/problem.ts";
import { refuse } from "../../compiler/graph/report.ts";
import type { LoadedGraph } from "../api.ts";
import { newGroupState } from "../interpreter/memory.ts";
import type { GroupState, Mounting, Mounts, Program, SharedCell } from "../interpreter/model.ts";
import type { Rename, Renames } from "../saving/renames.ts";
import { at } from "./arguments.ts";

const programs = new WeakMap<LoadedGraph, Program>();
const loneGroupStates = new WeakMap<Program, GroupState>();
/** Marks a group state that many agents use without being a group. Nothing is ever put in it. */
const NO_CELLS = new Map<string, SharedCell>();

export function register(graph: LoadedGraph, program: Program): void {
  programs.set(graph, program);
}

export function loadedProgram(graph: LoadedGraph): Program {
  return programs.get(graph) ?? refuse("not-loaded", at());
}

/** For an agent outside any group. */
export function loneGroupState(program: Program): GroupState {
  if (program.plan.shared.length > 0) return newGroupState(program);
  const groupState = loneGroupStates.get(program) ?? newGroupState(program, NO_CELLS);
  loneGroupStates.set(program, groupState);
  return groupState;
}

export function groupStateAfterSwap(
  { cellsByName, cells, squad, program: old }: GroupState,
  program: Program,
  rename?: Rename,
): GroupState {
  for (const { name, shared } of rename ? old.plan.shared : []) {
    if (!cellsByName.has(rename!(name))) cellsByName.set(rename!(name), cells[shared]!);
  }
  // Agents that are spawned later still get seeds of their own.
  program.spawned = Math.max(program.spawned, old.spawned);
  return cellsByName === NO_CELLS ? loneGroupState(program) : newGroupState(program, cellsByName, squad);
}

/** Mounts as much on `base` as fits, and lists the rest in `lost`. */
export function remountOn(base: Program, wanted: Mounting, renames: Renames, lost: Problem[]): Mounts | undefined {
  if (base.source?.remount) return base.source.remount(base, wanted, renames, lost);
  const cause = quote(problem("not-loaded", at()));
  const { added, removed } = wanted.saved;
  for (const name of [...added.map(({ node }) => node.id), ...removed])
    lost.push(problem("lost-mount", at(), { name, ...cause }));
  return undefined;
}
