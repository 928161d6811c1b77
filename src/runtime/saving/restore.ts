// Makes a blank agent carry on from a snapshot that has been checked.

import type { Problem } from "../../compiler/graph/problem.ts";
import { PAUSED, STOPPED } from "../../compiler/plan/mode.ts";
import { outcomeOf } from "../../compiler/plan/outcome.ts";
import { type PlanNode, type PlanTree, stateOf } from "../../compiler/plan/plan.ts";
import { isActive } from "../interpreter/active.ts";
import { DelayedCalls } from "../interpreter/delayed-calls.ts";
import type { ExecutionContext } from "../interpreter/execution-context.ts";
import { callBound } from "../interpreter/game-calls.ts";
import { sender } from "../interpreter/inbox.ts";
import { instanceOf, ownedBy } from "../interpreter/live-game.ts";
import { extrasOf, type RunningTask, type SharedCell } from "../interpreter/model.ts";
import { setOrigin } from "../interpreter/pages.ts";
import { addTask } from "../interpreter/tasks.ts";
import { complete } from "./complete.ts";
import { restoreFields } from "./fields.ts";
import { type Fit, fitInto, takesSameArguments } from "./fit.ts";
import { type Saved, type SavedField, type SavedTask, valuesIn } from "./format.ts";
import { Unpacker } from "./game-data.ts";
import { Refill } from "./refill.ts";
import type { Rename, Renames } from "./renames.ts";
import { copyJson } from "./values.ts";

export interface Restoring {
  saved: Saved;
  renames: Renames;
  /** The shared variables that its squad has already. */
  inUse: ReadonlySet<SharedCell> | undefined;
  /** What has been found not to fit so far. */
  mismatches: readonly Problem[];
}

/** Whether it has to do its first work again. A task that is only polled carries on from its `ctx.data`. */
function startsAgain({ work, outcome, phase }: RunningTask): boolean {
  if (outcome || !work) return false;
  if (typeof work === "object") return work.start !== undefined && !work.resume;
  return phase === "restarting";
}

function restoreTask(exec: ExecutionContext, node: PlanTree, saved: SavedTask, refill: Refill): RunningTask {
  const task = addTask(
    exec,
    node,
    saved.args.map((each) => each.value),
  );
  task.startedAt = saved.startedAt;
  task.outcome = outcomeOf(saved.result);
  const unpacker = new Unpacker(task, [saved]);
  task.data = unpacker.unpack(saved.data, saved.held);
  noteDoubts(unpacker, node, refill);
  // A snapshot of release 1.0 does not say whether the task was waiting.
  const isAsync = Object.prototype.toString.call(task.work) === "[object AsyncFunction]";
  task.phase = saved.awaited || isAsync ? "restarting" : "restored";
  return task;
}

/** A task whose parameters have changed is left out, and so starts afresh at its next tick. */
function restoreTasks(exec: ExecutionContext, saved: Saved, { running, dissolved }: Fit, refill: Refill): void {
  for (const each of saved.running) {
    if (dissolved.has(each.id)) continue;
    const node = running.get(each);
    const task = node?.task && each.task;
    if (!node || (task && !takesSameArguments(node, task, exec.plan))) refill.leaveOut(each.id);
    else if (task && startsAgain(restoreTask(exec, node, task, refill)))
      refill.note("task-restarts", node.id, { name: task.name });
  }
}

/** A constructor ran once before the save, so what it does to the agent a second time is undone. */
function construct(exec: ExecutionContext, saved: Saved, rename: Rename, refill: Refill): void {
  if (!exec.program.bound || saved.instances.length === 0) return;
  for (const { id } of saved.instances) {
    const node = exec.plan.byId.get(rename(id));
    try {
      if (node) instanceOf(exec.agent, node);
    } catch {
      // The constructor is tried again for `restore`, which reports it.
    }
  }
  for (const owned of exec.agent.extras?.owned?.values() ?? []) owned.delayed = new DelayedCalls();
  refill.values(saved);
}

function noteDoubts({ doubtful }: Unpacker, node: PlanNode, refill: Refill): void {
  for (const name of doubtful) refill.note("owner-differs", node.id, { name });
}

function giveFields(exec: ExecutionContext, node: PlanNode, fields: readonly SavedField[], refill: Refill): void {
  const instance = exec.agent.extras?.instances?.get(node);
  if (!instance || instance.behaviour === instance.given) return;
  const unpacker = new Unpacker(instance.ctx, fields);
  exec.at(node, "restore");
  try {
    restoreFields(instance.behaviour, fields, instance.ctx, unpacker);
  } catch (thrown) {
    exec.caught(thrown);
  }
  noteDoubts(unpacker, node, refill);
}

function restoreInstances(exec: ExecutionContext, { instances }: Saved, rename: Rename, refill: Refill): void {
  for (const { id, saved, fields, hasPrivate, isLossy } of instances) {
    const node = exec.plan.byId.get(rename(id));
    if (node && exec.program.bound?.has(node)) {
      if (fields) giveFields(exec, node, fields, refill);
      callBound(exec, node, "restore", copyJson(saved));
      const behaviour = exec.agent.extras?.instances?.get(node)?.behaviour;
      if (isLossy) refill.note("not-json", node.id, {});
      if ((saved !== undefined || hasPrivate) && behaviour && !behaviour.restore)
        refill.note("lost-fields", node.id, {});
    } else if (saved !== undefined || fields) refill.leaveOut(id);
  }
}

function restoreDelayed(
  exec: ExecutionContext,
  { delayed = [], states }: Saved,
  fitted: Fit,
  rename: Rename,
  refill: Refill,
): void {
  const { agent, plan } = exec;
  const byId = new Map(states.map((each) => [each.id, fitted.states.get(each)]));
  for (const { node, state: id, due, event: savedEvent } of delayed) {
    const state = byId.get(id);
    if (state && isActive(exec, state)) {
      const event = refill.event(savedEvent);
      const call = sender(agent, event);
      ownedBy(agent, state).delayed.add({ due, event, call, node: plan.byId.get(rename(node)) ?? state });
    } else refill.leaveOut(savedEvent.name, node);
  }
}

/** Bound code has had its `restore` by now, and may have given them again. */
function checkCallbacks(
  { agent, plan }: ExecutionContext,
  { callbacks = [] }: Saved,
  rename: Rename,
  refill: Refill,
): void {
  for (const { node: id, name } of callbacks) {
    const node = plan.byId.get(rename(id));
    const owned = node && agent.extras?.owned?.get(stateOf(node));
    const given = (name === "after" ? owned?.delayed.list().filter(({ ctx }) => ctx) : owned?.cleanUps) ?? [];
    if (!given.some((each) => each.node.id === node!.id)) refill.note("lost-callback", id, { name });
  }
}

function checkVariant({ plan }: ExecutionContext, { variants }: Saved, refill: Refill): void {
  const list = (names: readonly string[]): string => JSON.stringify(names);
  if (variants && list(variants) !== list(plan.variants))
    refill.note("other-variant", undefined, { found: list(variants), expected: list(plan.variants) });
}

export function restore(exec: ExecutionContext, { saved, renames, inUse, mismatches }: Restoring): void {
  const { agent, program } = exec;
  const { node: rename } = renames;
  const fitted = fitInto(program, saved, rename);
  const refill = new Refill(exec, renames, inUse);
  refill.mismatches.push(...mismatches);
  checkVariant(exec, saved, refill);
  refill.all(saved, fitted);
  agent.mode |=
    (saved.status === "stopped" ? STOPPED : saved.status === "running" ? 0 : outcomeOf(saved.status)) |
    (saved.paused ? PAUSED : 0);
  if (saved.status === "running") agent.extras?.membership?.squad.members.add(agent);
  const { seed, given, start } = saved;
  const blackboard = Object.fromEntries(given.map(({ name, value }) => [renames.variable(name), value]));
  setOrigin(agent, seed, given.length > 0 ? blackboard : undefined, start && rename(start));

  saved.states.forEach((state, at) => {
    // The root behind a link goes when its states move out, and nothing is lost with it.
    const [outer, inner] = [saved.states[at - 1], saved.states[at + 1]];
    const isShell = outer && inner?.id.startsWith(`${outer.id}/`) && state.id.startsWith(`${outer.id}/`);
    if (!fitted.states.has(state) && !(isShell && fitted.states.has(inner!))) refill.leaveOut(state.id);
  });
  restoreTasks(exec, saved, fitted, refill);
  construct(exec, saved, rename, refill);
  restoreDelayed(exec, saved, fitted, rename, refill);
  restoreInstances(exec, saved, rename, refill);
  checkCallbacks(exec, saved, rename, refill);
  for (const { lost, name, node } of valuesIn(saved)) if (lost) refill.note("lost-ref", node, { name });
  if (refill.mismatches.length > 0) extrasOf(agent).mismatches = refill.mismatches;
  // A root that was active alone goes on trying in its checks, as it would have.
  if (saved.states.length > 1) complete(exec, fitted.path, []);
}
