// A function rather than a method, so that a game which never changes a graph does not ship it.

import type { Problem } from "../compiler/graph/problem.ts";
import { LiveAgent } from "./agents/agent.ts";
import { at, checkOptions, refuseType } from "./agents/arguments.ts";
import { LiveGroup } from "./agents/group.ts";
import { groupStateAfterSwap, loadedProgram, remountOn } from "./agents/group-state.ts";
import { checkStillFit } from "./agents/membership.ts";
import type { Agent, Group, LoadedGraph, SwapOptions } from "./api.ts";
import { operate } from "./interpreter/calls.ts";
import type { ExecutionContext } from "./interpreter/execution-context.ts";
import { type AgentState, extrasOf, type GroupState, type Program } from "./interpreter/model.ts";
import { checkSwapRenames, type Renamed, swapRenames } from "./saving/renames.ts";
import { moveTo } from "./saving/swap.ts";

/** What the agent has mounted goes with it. `groupState` is its group's, if that is being swapped. */
function swapAgent(exec: ExecutionContext, base: Program, renamed: Renamed | undefined, groupState?: GroupState): void {
  const { agent, plan } = exec;
  const old = agent.extras?.mounts;
  const lost: Problem[] = [];
  const mounts = old && remountOn(base, old, swapRenames(old.base.plan, base.plan, renamed), lost);
  const program = mounts?.program ?? base;
  const renames = swapRenames(plan, program.plan, renamed);
  if (old) extrasOf(agent).mounts = mounts;
  moveTo(
    exec,
    groupState?.program === program ? groupState : groupStateAfterSwap(agent.groupState, program, renames.variable),
    renames,
    lost,
  );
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
  if (!(target instanceof LiveGroup || target instanceof LiveAgent)) refuseType(at("swap"), "agent-or-group", target);
  checkOptions(options, ["renamed"]);
  const { renamed } = options;
  const program = loadedProgram(graph);
  const { plan } = target.groupState.program;
  checkSwapRenames(plan, program.plan, renamed);
  checkStillFit(target instanceof LiveGroup ? target.agents : [target], program.plan);
  if (target instanceof LiveGroup) {
    const groupState = groupStateAfterSwap(
      target.groupState,
      program,
      swapRenames(plan, program.plan, renamed).variable,
    );
    target.members.groupState = groupState;
    target.each((agent) => operate(agent, (exec) => swapAgent(exec, program, renamed, groupState), undefined));
  } else operate(target as AgentState, (exec) => swapAgent(exec, program, renamed), undefined);
}
