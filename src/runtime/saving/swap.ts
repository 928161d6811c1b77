// Moves a running agent into a changed graph.

import type { Problem } from "../../compiler/graph/problem.ts";
import type { PlanNode, PlanState, PlanTree } from "../../compiler/plan/plan.ts";
import { rejoin } from "../agents/membership.ts";
import { activeStates, isActive } from "../interpreter/active.ts";
import { record } from "../interpreter/calls.ts";
import { exitState } from "../interpreter/change.ts";
import { claimingNodes, heldKey, reserve } from "../interpreter/claims.ts";
import type { ExecutionContext } from "../interpreter/execution-context.ts";
import { perform } from "../interpreter/hooks.ts";
import { type AgentState, extrasOf, type GroupState, hasEnded, type Program } from "../interpreter/model.ts";
import { wipe } from "../interpreter/pages.ts";
import { cancelTask, setTask, taskOf } from "../interpreter/tasks.ts";
import { abort } from "../interpreter/tree.ts";
import { captureState } from "./capture.ts";
import { complete } from "./complete.ts";
import { type Fit, fitInto, takesSameArguments } from "./fit.ts";
import { Refill } from "./refill.ts";
import type { Rename, Renames } from "./renames.ts";

/** Ends what the new graph has no place for, by the old graph's code. Returns the states that exited. */
function leaveVanished(exec: ExecutionContext, program: Program, rename: Rename): PlanState[] {
  const { plan } = program;
  const fitted = fitInto(program, captureState(exec.agent), rename);
  const states = new Set(Array.from(fitted.states.keys(), ({ id }) => id));
  const nodes = new Set(Array.from(fitted.running.keys(), ({ id }) => id));
  const changed = new Set<string>();
  for (const [{ id, task }, node] of fitted.running) if (task && !takesSameArguments(node, task, plan)) changed.add(id);
  function leaveNode(node: PlanTree): void {
    if (!nodes.has(node.id) && !fitted.dissolved.has(node.id)) abort(exec, node);
    // Its action stays, and starts the task afresh.
    else if (changed.has(node.id)) cancelTask(exec, node);
  }
  return activeStates(exec.agent)
    .reverse()
    .filter((state) => {
      if (!states.has(state.id)) exitState(exec, state, { kind: "swap" });
      else for (const node of [...state.treeNodes].reverse()) leaveNode(node);
      return !states.has(state.id);
    });
}

/** What game code holds for the old nodes now belongs to their counterparts. */
function handOver({ extras, groupState }: AgentState, old: Program, rename: Rename, { path, running }: Fit): void {
  if (!extras) return;
  const { plan, bound } = groupState.program;
  const counterpart = (node: PlanNode): PlanNode =>
    node === old.plan.root ? plan.root : plan.byId.get(rename(node.id))!;
  const active = new Set<PlanNode>([...path, ...running.values()]);
  extras.blackboard = undefined;
  extras.conditions?.clear();
  extras.owned &&= new Map(Array.from(extras.owned, ([state, owned]) => [counterpart(state) as PlanState, owned]));
  extras.instances &&= new Map(
    [...extras.instances]
      .filter(([node, { given, behaviour }]) => {
        const now = bound?.get(counterpart(node));
        return now?.given === given || (now && active.has(counterpart(node)) && (behaviour.enter ?? behaviour.exit));
      })
      .map(([node, instance]) => {
        instance.ctx.at = counterpart(node);
        return [instance.ctx.at, instance];
      }),
  );
}

/** `lost` is what has been found not to fit so far. */
export function moveTo(
  exec: ExecutionContext,
  groupState: GroupState,
  renames: Renames,
  lost: readonly Problem[] = [],
): void {
  const { agent, program: old } = exec;
  const { plan } = groupState.program;
  const { node: rename } = renames;
  record(agent, { kind: "swap" });
  const exited = leaveVanished(exec, groupState.program, rename);

  const saved = captureState(agent);
  const fitted = fitInto(groupState.program, saved, rename);
  const running = activeStates(agent).flatMap((state) =>
    state.treeNodes.filter((node) => node.task && isActive(exec, node)),
  );
  const tasks = new Map(running.map((node) => [node.id, taskOf(agent, node)]));
  // They are held again below, before any game code runs.
  for (const { claim } of claimingNodes(agent)) reserve(exec, claim!, heldKey(agent, claim!), false);
  const inUse = rejoin(agent, groupState.program, renames.variable);
  wipe(agent, groupState);
  exec.attach(agent);
  handOver(agent, old, rename, fitted);
  const refill = new Refill(exec, renames, inUse);
  refill.mismatches.push(...lost);
  refill.all(saved, fitted);
  for (const [{ id }, node] of fitted.running) {
    const task = tasks.get(id);
    if (task) setTask(agent, node, Object.assign(task, { at: node }));
  }
  agent.given &&= Object.fromEntries(
    Object.entries(agent.given).map(([name, value]) => [renames.variable(name), value]),
  );
  if (agent.extras?.start !== undefined) agent.extras.start = rename(agent.extras.start);
  if (agent.extras || refill.mismatches.length > 0) extrasOf(agent).mismatches = refill.mismatches;
  if (hasEnded(agent)) return;

  const known = plan.initialised.length > 0 ? new Set(old.plan.states.map(({ id }) => rename(id))) : undefined;
  for (const state of plan.initialised)
    if (state.parent && !known!.has(state.id)) perform(exec, state.init, state, "init");
  complete(exec, fitted.path, exited);
}
