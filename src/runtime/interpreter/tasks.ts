// The lasting work of actions: started once, polled each tick, and either ended or cancelled.

import type { PlanTree } from "../../compiler/plan/plan.ts";
import type { Task } from "../api.ts";
import { describeThrown } from "../error.ts";
import { checkOptionalStatus, endedAs, isPromise, refuseAnswer } from "./answers.ts";
import { record } from "./calls.ts";
import { evaluateAll } from "./evaluate.ts";
import { executeWith } from "./execute.ts";
import type { ExecutionContext } from "./execution-context.ts";
import { callGame } from "./hooks.ts";
import { ownArguments } from "./host-calls.ts";
import { WATCHED } from "./mode.ts";
import {
  FAILURE,
  type MemoryRow,
  NONE,
  type Outcome,
  outcomeOf,
  RUNNING,
  type RunningTask,
  resultOf,
  SUCCESS,
} from "./model.ts";

export function taskOf({ values, valueBase }: MemoryRow, node: PlanTree): RunningTask | undefined {
  return values[valueBase + node.taskSlot] as RunningTask | undefined;
}

/** Its arguments are kept beside it too, where generated code reaches them sooner. */
export function setTask({ values, valueBase }: MemoryRow, node: PlanTree, task: RunningTask | undefined): void {
  const at = valueBase + node.taskSlot;
  values[at] = task;
  for (let index = 0; index < node.task!.args.length; index++) values[at + 1 + index] = task?.args[index];
}

export function addTask(exec: ExecutionContext, node: PlanTree, args: readonly unknown[]): RunningTask {
  const { host } = node.task!;
  const task = exec.agent.nodeContext(node);
  task.name = host.name;
  task.args = args;
  task.startedAt = exec.time;
  task.work = exec.program.supplied[host.index];
  setTask(exec, node, task);
  return task;
}

function argumentsOf({ at, args }: RunningTask): readonly unknown[] {
  return ownArguments((at as PlanTree).task!.host, args);
}

/** Once the task has been cancelled nothing polls it, so a late result is never seen. */
function awaitResult(task: RunningTask, promise: PromiseLike<unknown>, decides: boolean): void {
  if (decides) task.phase = "awaited";
  const reject = (thrown: unknown): void => {
    task.polled = undefined;
    task.rejection = { thrown };
    task.phase = "awaited";
  };
  promise.then((answer) => {
    try {
      if (decides) task.outcome ||= endedAs(task.name, answer, true);
      else checkOptionalStatus(task.name, answer);
    } catch (thrown) {
      reject(thrown);
    }
  }, reject);
}

function pollObject(task: RunningTask, work: Task, phase: RunningTask["phase"]): Outcome {
  if (phase !== "polled") {
    const answer = (phase !== "new" && work.resume ? work.resume : work.start)?.call(work, task, ...argumentsOf(task));
    if (isPromise(answer)) awaitResult(task, answer, !work.update);
    else if (answer === "success" || answer === "failure") task.outcome ||= outcomeOf(answer);
    else checkOptionalStatus(task.name, answer);
  }
  if (task.outcome !== NONE) return task.outcome;
  if (work.update) task.polled = work;
  return work.update ? update(task, work) : RUNNING;
}

function update(task: RunningTask, work: Task): Outcome {
  const args = argumentsOf(task);
  // Spreading costs more than the rest of a poll.
  return progressOf(task, args.length === 1 ? work.update!(task, args[0]) : work.update!(task, ...args));
}

/** What the status that a task's `update` gave comes to. */
export function progressOf(task: RunningTask, status: unknown): Outcome {
  return task.outcome || outcomeOf(status ?? "running") || refuseAnswer(task.name, status, "a-status");
}

/** NONE if the game has no answer. */
function pollGame(exec: ExecutionContext, task: RunningTask): Outcome {
  const { work, phase } = task;
  if (task.outcome !== NONE) return task.outcome;
  if (task.rejection) throw task.rejection.thrown;
  if (phase === "awaited") return RUNNING;
  task.phase = "polled";
  if (typeof work === "object") return pollObject(task, work, phase);
  if (!work) {
    const status = exec.program.answer?.(task.name, task.args, task);
    return status === undefined ? NONE : outcomeOf(status) || refuseAnswer(task.name, status, "a-status");
  }
  const answer = work(task, ...argumentsOf(task));
  if (!isPromise(answer)) return task.outcome || (answer === "running" ? RUNNING : endedAs(task.name, answer, false));
  awaitResult(task, answer, true);
  return task.outcome || RUNNING;
}

function pollRecorded(exec: ExecutionContext, task: RunningTask): Outcome {
  const { name, args } = task;
  try {
    const outcome = pollGame(exec, task);
    const result = outcome === RUNNING ? "running" : resultOf(outcome);
    if (outcome !== NONE) record(exec.agent, { kind: "answer", name, args, result });
    return outcome;
  } catch (thrown) {
    record(exec.agent, { kind: "answer", name, args, result: undefined, threw: describeThrown(thrown) });
    throw thrown;
  }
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

/** Generated code gives the `args` of a task that is starting, having worked them out itself. */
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
    outcome =
      exec.mode & WATCHED ? pollRecorded(exec, task) : task.polled ? update(task, task.polled) : pollGame(exec, task);
    outcome ||= pollPreview(exec, node, task);
  } catch (thrown) {
    outcome = FAILURE;
    exec.caught(thrown);
  }
  if (task && outcome !== RUNNING) release(exec, node, task, resultOf(outcome));
  return outcome;
}

export function cancelTask(exec: ExecutionContext, node: PlanTree): void {
  const task = taskOf(exec, node);
  if (!task) return;
  release(exec, node, task, "cancelled");
  const { work } = task;
  callGame(
    exec,
    () => {
      task.abort();
      if (typeof work === "object") work.cancel?.(task, ...argumentsOf(task));
    },
    node,
    "task",
  );
}
