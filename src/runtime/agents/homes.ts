// Which home an agent lives in, and so which `shared` variables it has.

import { describeCause, type Problem, problem } from "../../compiler/graph/problem.ts";
import { refuse } from "../../compiler/graph/report.ts";
import type { LoadedGraph } from "../api.ts";
import { homeFor } from "../interpreter/memory.ts";
import type { Cell, Home, Mounting, Mounts, Program } from "../interpreter/model.ts";
import type { Rename } from "../saving/renames.ts";
import { at } from "./arguments.ts";

const programs = new WeakMap<LoadedGraph, Program>();
const loneHomes = new WeakMap<Program, Home>();
/** Marks a home that many agents use without being a group. Nothing is ever put in it. */
const NO_CELLS = new Map<string, Cell>();

export function register(graph: LoadedGraph, program: Program): void {
  programs.set(graph, program);
}

export function programOf(graph: LoadedGraph): Program {
  return programs.get(graph) ?? refuse("not-loaded", at());
}

/** For an agent outside any group. */
export function loneHome(program: Program): Home {
  if (program.plan.shared.length > 0) return homeFor(program);
  const home = loneHomes.get(program) ?? homeFor(program, NO_CELLS);
  loneHomes.set(program, home);
  return home;
}

export function homeAfterSwap({ cellsByName, cells, program: old }: Home, program: Program, rename?: Rename): Home {
  for (const { name, shared } of rename ? old.plan.shared : []) {
    if (!cellsByName.has(rename!(name))) cellsByName.set(rename!(name), cells[shared]!);
  }
  // Agents that are spawned later still get seeds of their own.
  program.spawned = Math.max(program.spawned, old.spawned);
  return cellsByName === NO_CELLS ? loneHome(program) : homeFor(program, cellsByName);
}

/** Mounts as much on `base` as fits, and lists the rest in `lost`. */
export function remountOn(base: Program, wanted: Mounting, rename: Rename, lost: Problem[]): Mounts | undefined {
  if (base.source) return base.source.remount(base, wanted, rename, lost);
  const cause = describeCause(problem("not-loaded", at()));
  const { added, removed } = wanted.saved;
  for (const name of [...added.map(({ node }) => node.id), ...removed])
    lost.push(problem("lost-mount", at(), { name, cause }));
  return undefined;
}
