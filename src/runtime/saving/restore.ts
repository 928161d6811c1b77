import { callBound } from "../engine/hooks.ts";
import { PAUSED, STOPPED } from "../engine/mode.ts";
import { extrasOf, outcomeOf } from "../engine/model.ts";
import { setOrigin } from "../engine/pages.ts";
import type { Run } from "../engine/run.ts";
import { addTask } from "../engine/tasks.ts";
import { problem } from "../graph/problem.ts";
import type { PlanTree } from "../plan/plan.ts";
import { complete } from "./complete.ts";
import { fitInto, type Rename, takesSameArguments } from "./fit.ts";
import { type Saved, type SavedTask, valuesIn } from "./format.ts";
import { Refill } from "./refill.ts";
import { unpackData } from "./task-data.ts";
import { copyJson } from "./values.ts";

const SAME: Rename = (id) => id;

/** A task whose parameters have changed is left out, and so starts afresh at its next tick. */
function restoreTask(run: Run, node: PlanTree, saved: SavedTask): boolean {
  if (!takesSameArguments(node, saved)) return false;
  const task = addTask(
    run,
    node,
    saved.args.map((each) => each.value),
  );
  task.startedAt = saved.startedAt;
  task.outcome = outcomeOf(saved.result);
  task.data = unpackData(saved);
  task.phase = "restored";
  return true;
}

/** Makes a blank agent carry on from a snapshot that has been checked. */
export function restore(run: Run, saved: Saved): void {
  const { agent, plan } = run;
  const fitted = fitInto(plan, saved, SAME);
  const refill = new Refill(run, SAME);
  refill.all(saved, fitted);
  agent.mode |=
    (saved.status === "stopped" ? STOPPED : saved.status === "running" ? 0 : outcomeOf(saved.status)) |
    (saved.paused ? PAUSED : 0);
  const { seed, given, start } = saved;
  const blackboard = Object.fromEntries(given.map(({ name, value }) => [name, value]));
  setOrigin(agent, seed, given.length > 0 ? blackboard : undefined, start);

  for (const state of saved.states) if (!fitted.states.has(state)) refill.leaveOut(state.id);
  for (const each of saved.running) {
    const node = fitted.running.get(each);
    if (!node || (node.task && each.task && !restoreTask(run, node, each.task))) refill.leaveOut(each.id);
  }
  for (const { id, saved: data } of saved.instances) {
    const node = plan.byId.get(id);
    if (node && run.program.bound?.has(node)) callBound(run, node, "restore", copyJson(data));
    else if (data !== undefined) refill.leaveOut(id);
  }
  for (const { lost, name, node } of valuesIn(saved)) {
    if (lost) refill.mismatches.push(problem("lost-ref", { node, path: [] }, { name }));
  }
  if (refill.mismatches.length > 0) extrasOf(agent).mismatches = refill.mismatches;
  // A root that was active alone goes on trying in its checks, as it would have.
  if (saved.states.length > 1) complete(run, fitted.path, []);
}
