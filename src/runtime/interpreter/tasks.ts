// The lasting work of actions: started once, polled each tick, and either ended or cancelled.

import { equalValues, partType, type Type } from "../../compiler/graph/value-types.ts";
import { WATCHED } from "../../compiler/plan/mode.ts";
import { FAILURE, type Outcome, RUNNING, SUCCESS } from "../../compiler/plan/outcome.ts";
import type { PlanTree } from "../../compiler/plan/plan.ts";
import { NUMBERS_NEEDED } from "../../compiler/plan/slots.ts";
import { evaluateAll } from "./evaluate.ts";
import { executeWith } from "./execute.ts";
import type { ExecutionContext } from "./execution-context.ts";
import { callGame, gameOf, pollGame } from "./game-calls.ts";
import { pollWork } from "./live-game.ts";
import { store } from "./memory.ts";
import { type MemoryRow, type RunningTask, resultOf } from "./model.ts";

export function taskOf({ values, valueBase }: MemoryRow, node: PlanTree): RunningTask | undefined {
  return values[valueBase + node.taskSlot] as RunningTask | undefined;
}

/** Its arguments are kept in the row too, where generated code reaches them sooner. */
export function setTask(row: MemoryRow, node: PlanTree, task: RunningTask | undefined): void {
  const { params } = node.task!.host;
  row.values[row.valueBase + node.taskSlot] = task;
  for (let at = 0; at < params.length; at++) {
    const { type } = params[at]!;
    if (task || NUMBERS_NEEDED[type.kind] === 0) store(row, type, node.argumentSlots[at]!, task?.args[at]);
  }
}

export function newTask(exec: ExecutionContext, node: PlanTree, args: readonly unknown[], time: number): RunningTask {
  const { host } = node.task!;
  const task = exec.agent.nodeContext(node);
  task.name = host.name;
  task.args = args;
  task.startedAt = time;
  task.work = exec.program.supplied[host.index];
  return task;
}

export function addTask(exec: ExecutionContext, node: PlanTree, args: readonly unknown[]): RunningTask {
  const task = newTask(exec, node, args, exec.time);
  setTask(exec, node, task);
  return task;
}

function pollPreview(exec: ExecutionContext, node: PlanTree, task: RunningTask): Outcome {
  const { preview } = node.task!;
  if (!preview) return SUCCESS;
  exec.taskTime = task.taskTime;
  executeWith(exec, preview, task.args);
  return exec.ending || RUNNING;
}

function release(
  exec: ExecutionContext,
  node: PlanTree,
  task: RunningTask,
  status: "cancelled" | "success" | "failure",
): void {
  setTask(exec, node, undefined);
  if (exec.traced) exec.emit({ type: "task", node: node.id, name: task.name, status });
}

/** `args` are those to start it with, if the caller has worked them out. */
export function pollTask(
  exec: ExecutionContext,
  node: PlanTree,
  starting: boolean,
  args?: readonly unknown[],
): Outcome {
  let outcome: Outcome;
  let task = taskOf(exec, node);
  exec.at(node, "task");
  try {
    if (starting || !task) {
      task = addTask(exec, node, args ?? evaluateAll(exec, node.task!.args));
      if (exec.traced) exec.emit({ type: "task", node: node.id, name: task.name, status: "started" });
    }
    // Only the live game supplies `work`. With nothing to record, polling that directly is quicker.
    if (task.work && !(exec.mode & WATCHED)) outcome = pollWork(task, task.work);
    else outcome = pollGame(exec, node.task!.host, task) || pollPreview(exec, node, task);
  } catch (thrown) {
    outcome = FAILURE;
    exec.caught(thrown);
  }
  if (task && outcome !== RUNNING) release(exec, node, task, resultOf(outcome));
  return outcome;
}

/** As `==`, except that NaN is the same as NaN, or it would restart a task in every tick. */
export function isSameArgument(type: Type, before: unknown, now: unknown): boolean {
  if (type.kind === "map") {
    const [old, fresh] = [before as [unknown, unknown][], new Map(now as [unknown, unknown][])];
    return (
      old.length === fresh.size &&
      old.every(([key, each]) => fresh.has(key) && isSameArgument(type.value, each, fresh.get(key)))
    );
  }
  const part = partType(type);
  if (!part) return equalValues(type, before, now) || Object.is(before, now);
  const [old, fresh] = [before, now] as [readonly unknown[], readonly unknown[]];
  return old.length === fresh.length && old.every((each, at) => isSameArgument(part, each, fresh[at]));
}

/** Polls a task with `follow` that has started. If its arguments throw, the action fails, which cancels it. */
export function followTask(exec: ExecutionContext, node: PlanTree): Outcome {
  const { host, args } = node.task!;
  let now: readonly unknown[];
  exec.at(node, "task");
  try {
    now = evaluateAll(exec, args);
  } catch (thrown) {
    exec.caught(thrown);
    return FAILURE;
  }
  const before = taskOf(exec, node)?.args;
  if (before && !host.params.every(({ type }, at) => isSameArgument(type, before[at], now[at]))) cancelTask(exec, node);
  return pollTask(exec, node, false, now);
}

export function cancelTask(exec: ExecutionContext, node: PlanTree): void {
  const task = taskOf(exec, node);
  if (!task) return;
  release(exec, node, task, "cancelled");
  callGame(exec, () => gameOf(exec).cancelTask(exec.agent, node, task), node, "task");
}
