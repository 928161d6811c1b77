// Moves a running agent into a changed graph.

import type { Problem } from "../../compiler/graph/problem.ts";
import type { PlanNode, PlanState, PlanTree } from "../../compiler/plan/plan.ts";
import { activeStates, isActive } from "../interpreter/active.ts";
import { record } from "../interpreter/calls.ts";
import { exitState } from "../interpreter/change.ts";
import { perform } from "../interpreter/hooks.ts";
import { type Body, extrasOf, type Home, hasEnded, type Program } from "../interpreter/model.ts";
import { wipe } from "../interpreter/pages.ts";
import type { Run } from "../interpreter/run.ts";
import { cancelTask, setTask, taskOf } from "../interpreter/tasks.ts";
import { abort } from "../interpreter/tree.ts";
import { captureState } from "./capture.ts";
import { complete } from "./complete.ts";
import { type Fit, fitInto, takesSameArguments } from "./fit.ts";
import { Refill } from "./refill.ts";
import type { Rename, Renames } from "./renames.ts";

/** Ends what the new graph has no place for, by the old graph's code. Returns the states that exited. */
function leaveVanished(run: Run, { plan }: Program, rename: Rename): PlanState[] {
  const fitted = fitInto(plan, captureState(run.agent), rename);
  const states = new Set(Array.from(fitted.states.keys(), ({ id }) => id));
  const nodes = new Set(Array.from(fitted.running.keys(), ({ id }) => id));
  const changed = new Set<string>();
  for (const [{ id, task }, node] of fitted.running) if (task && !takesSameArguments(node, task)) changed.add(id);
  function leaveNode(node: PlanTree): void {
    if (!nodes.has(node.id)) abort(run, node);
    // Its action stays, and starts the task afresh.
    else if (changed.has(node.id)) cancelTask(run, node);
  }
  return activeStates(run.agent)
    .reverse()
    .filter((state) => {
      if (!states.has(state.id)) exitState(run, state, { kind: "swap" });
      else for (const node of [...state.treeNodes].reverse()) leaveNode(node);
      return !states.has(state.id);
    });
}

/** What game code holds for the old nodes now belongs to their counterparts. */
function handOver({ extras, home }: Body, old: Program, rename: Rename, { path, running }: Fit): void {
  if (!extras) return;
  const { plan, bound } = home.program;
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
export function moveTo(run: Run, home: Home, renames: Renames, lost: readonly Problem[] = []): void {
  const { agent, program: old } = run;
  const { plan } = home.program;
  const { node: rename } = renames;
  record(agent, { kind: "swap" });
  const exited = leaveVanished(run, home.program, rename);

  const saved = captureState(agent);
  const fitted = fitInto(plan, saved, rename);
  const running = activeStates(agent).flatMap((state) =>
    state.treeNodes.filter((node) => node.task && isActive(run, node)),
  );
  const tasks = new Map(running.map((node) => [node.id, taskOf(agent, node)]));
  wipe(agent, home);
  run.attach(agent);
  handOver(agent, old, rename, fitted);
  const refill = new Refill(run, renames);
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
    if (state.parent && !known!.has(state.id)) perform(run, state.init, state, "init");
  complete(run, fitted.path, exited);
}
