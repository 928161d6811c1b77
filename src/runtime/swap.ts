// A function rather than a method, so that a game which never changes a graph does not ship it.

import type { Problem } from "../compiler/graph/problem.ts";
import { LiveAgent } from "./agents/agent.ts";
import { at, checkOptions, refuseType } from "./agents/arguments.ts";
import { LiveGroup } from "./agents/group.ts";
import { homeAfterSwap, programOf, remountOn } from "./agents/homes.ts";
import type { Agent, Group, LoadedGraph, SwapOptions } from "./api.ts";
import { operate } from "./interpreter/calls.ts";
import { type Body, extrasOf, type Home, type Program } from "./interpreter/model.ts";
import type { Run } from "./interpreter/run.ts";
import { checkSwapRenames, type Renamed, swapRenames } from "./saving/renames.ts";
import { moveTo } from "./saving/swap.ts";

/** What the agent has mounted goes with it. `home` is its group's, if that is being swapped. */
function swapAgent(run: Run, base: Program, renamed: Renamed | undefined, home?: Home): void {
  const { agent, plan } = run;
  const old = agent.extras?.mounts;
  const lost: Problem[] = [];
  const mounts = old && remountOn(base, old, swapRenames(old.base.plan, base.plan, renamed).node, lost);
  const program = mounts?.program ?? base;
  const renames = swapRenames(plan, program.plan, renamed);
  if (old) extrasOf(agent).mounts = mounts;
  moveTo(run, home?.program === program ? home : homeAfterSwap(agent.home, program, renames.variable), renames, lost);
}

/**
 * Has an agent carry on in a changed graph. States that survive keep their clocks and values; the others exit.
 * For a group, it does so for every member, and for those that are spawned later.
 */
export function swap<Owner>(
  target: Agent<Owner> | Group<Owner>,
  graph: LoadedGraph<Owner>,
  options: SwapOptions = {},
): void {
  if (!(target instanceof LiveGroup || target instanceof LiveAgent))
    refuseType(at("swap"), "an agent or a group", target);
  checkOptions(options, ["renamed"]);
  const { renamed } = options;
  const program = programOf(graph);
  const { plan } = target.home.program;
  checkSwapRenames(plan, program.plan, renamed);
  if (target instanceof LiveGroup) {
    const home = homeAfterSwap(target.home, program, swapRenames(plan, program.plan, renamed).variable);
    target.members.home = home;
    target.each((agent) => operate(agent, (run) => swapAgent(run, program, renamed, home), undefined));
  } else operate(target as Body, (run) => swapAgent(run, program, renamed), undefined);
}
