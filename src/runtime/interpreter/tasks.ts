// The lasting work of actions: started once, polled each tick, and either ended or cancelled.

import type { PlanTree } from "../../compiler/plan/plan.ts";
import type { Task } from "../api.ts";
import { checkOptionalStatus, endedAs, isPromise, refuseAnswer, STATUSES } from "./answers.ts";
import { record } from "./calls.ts";
import { describeThrown } from "./error.ts";
import { evaluateAll } from "./evaluate.ts";
import { executeWith } from "./execute.ts";
import { callGame } from "./hooks.ts";
import { ownArguments } from "./host-calls.ts";
import { WATCHED } from "./mode.ts";
import {
  FAILURE,
  NONE,
  type Outcome,
  outcomeOf,
  RUNNING,
  type RunningTask,
  resultOf,
  type Slots,
  SUCCESS,
} from "./model.ts";
import type { Run } from "./run.ts";

export function taskOf({ values, valueBase }: Slots, node: PlanTree): RunningTask | undefined {
  return values[valueBase + node.taskSlot] as RunningTask | undefined;
}

/** Its arguments are kept beside it too, where generated code reaches them sooner. */
export function setTask({ values, valueBase }: Slots, node: PlanTree, task: RunningTask | undefined): void {
  const at = valueBase + node.taskSlot;
  values[at] = task;
  for (let index = 0; index < node.task!.args.length; index++) values[at + 1 + index] = task?.args[index];
}

export function addTask(run: Run, node: PlanTree, args: readonly unknown[]): RunningTask {
  const { host } = node.task!;
  const task = run.agent.nodeContext(node);
  task.name = host.name;
  task.args = args;
  task.startedAt = run.time;
  task.work = run.program.supplied[host.index];
  setTask(run, node, task);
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
  return task.outcome || outcomeOf(status ?? "running") || refuseAnswer(task.name, status, STATUSES);
}

/** NONE if the game has no answer. */
function pollGame(run: Run, task: RunningTask): Outcome {
  const { work, phase } = task;
  if (task.outcome !== NONE) return task.outcome;
  if (task.rejection) throw task.rejection.thrown;
  if (phase === "awaited") return RUNNING;
  task.phase = "polled";
  if (typeof work === "object") return pollObject(task, work, phase);
  if (!work) {
    const status = run.program.answer?.(task.name, task.args, task);
    return status === undefined ? NONE : outcomeOf(status) || refuseAnswer(task.name, status, STATUSES);
  }
  const answer = work(task, ...argumentsOf(task));
  if (!isPromise(answer)) return task.outcome || (answer === "running" ? RUNNING : endedAs(task.name, answer, false));
  awaitResult(task, answer, true);
  return task.outcome || RUNNING;
}

function pollRecorded(run: Run, task: RunningTask): Outcome {
  const { name, args } = task;
  try {
    const outcome = pollGame(run, task);
    const result = outcome === RUNNING ? "running" : resultOf(outcome);
    if (outcome !== NONE) record(run.agent, { kind: "answer", name, args, result });
    return outcome;
  } catch (thrown) {
    record(run.agent, { kind: "answer", name, args, result: undefined, threw: describeThrown(thrown) });
    throw thrown;
  }
}

function pollPreview(run: Run, node: PlanTree, task: RunningTask): Outcome {
  const { preview } = node.task!;
  if (!preview) return SUCCESS;
  run.taskTime = task.taskTime;
  executeWith(run, preview, task.args);
  return run.ending || RUNNING;
}

function release(run: Run, node: PlanTree, task: RunningTask, status: "cancelled" | "success" | "failure"): void {
  setTask(run, node, undefined);
  if (run.traced) run.emit({ type: "task", node: node.id, name: task.name, status });
}

/** Generated code gives the `args` of a task that is starting, having worked them out itself. */
export function pollTask(run: Run, node: PlanTree, starting: boolean, args?: readonly unknown[]): Outcome {
  let outcome: Outcome;
  let task = taskOf(run, node);
  run.at(node, "task");
  try {
    if (starting || !task) {
      task = addTask(run, node, args ?? evaluateAll(run, node.task!.args));
      if (run.traced) run.emit({ type: "task", node: node.id, name: task.name, status: "started" });
    }
    outcome =
      run.mode & WATCHED ? pollRecorded(run, task) : task.polled ? update(task, task.polled) : pollGame(run, task);
    outcome ||= pollPreview(run, node, task);
  } catch (thrown) {
    outcome = FAILURE;
    run.caught(thrown);
  }
  if (task && outcome !== RUNNING) release(run, node, task, resultOf(outcome));
  return outcome;
}

export function cancelTask(run: Run, node: PlanTree): void {
  const task = taskOf(run, node);
  if (!task) return;
  release(run, node, task, "cancelled");
  const { work } = task;
  callGame(
    run,
    () => {
      task.abort();
      if (typeof work === "object") work.cancel?.(task, ...argumentsOf(task));
    },
    node,
    "task",
  );
}
