// The game itself: its host functions, its tasks, the code bound to nodes, and the callbacks that these register.

import { refuse, show } from "../../compiler/graph/report.ts";
import type { Vector } from "../../compiler/graph/types.ts";
import type { HostFunction, ObjectField, OwnerQuestion } from "../../compiler/language/code.ts";
import { HAS_OWNED } from "../../compiler/plan/mode.ts";
import { NONE, type Outcome, outcomeOf, RUNNING } from "../../compiler/plan/outcome.ts";
import type { PlanNode, PlanState, PlanTree } from "../../compiler/plan/plan.ts";
import type { BoundCode, HostContext, Task } from "../api.ts";
import { countFor, othersName } from "../claim-keys.ts";
import { type Game, NO_ANSWER } from "../game.ts";
import { checkOptionalStatus, checkStatus, endedAs, isPromise, refuseAnswer, toBoolean } from "./answers.ts";
import { operate } from "./calls.ts";
import { DelayedCalls } from "./delayed-calls.ts";
import type { ExecutionContext } from "./execution-context.ts";
import {
  type AgentState,
  type BoundInstance,
  type Callable,
  extrasOf,
  type Owned,
  type Program,
  type RunningTask,
  resultOf,
  statusOf,
} from "./model.ts";
import { countOthers, firstOthers, holdersOf, nameOfMember } from "./squad.ts";

/** Nothing waits for a hook that is async, but if it fails later, that is reported like any other error. */
export function watchPromise(agent: AgentState, answer: unknown, node: PlanNode, hook: string): void {
  if (!isPromise(answer)) return;
  const report = (exec: ExecutionContext, thrown: unknown): void => {
    exec.at(node, hook);
    exec.caught(thrown);
  };
  answer.then(undefined, (thrown) => operate(agent, report, thrown));
}

/** A vector that game code is given is its own, since a library such as gl-matrix works on one in place. */
function ownArguments({ params }: HostFunction, args: readonly unknown[]): readonly unknown[] {
  let own: unknown[] | undefined;
  for (let at = 0; at < params.length; at++) {
    if (params[at]!.type.kind !== "vector") continue;
    own ??= args.slice();
    own[at] = (args[at] as Vector).slice();
  }
  return own ?? args;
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

function update(task: RunningTask, work: Callable | Task): Outcome {
  const args = argumentsOf(task);
  if (typeof work === "function") return progressOf(task, work(task, ...args));
  // Spreading costs more than the rest of a poll.
  return progressOf(task, args.length === 1 ? work.update!(task, args[0]) : work.update!(task, ...args));
}

/** What the answer that a task's function, or its `update`, gave comes to. */
export function progressOf(task: RunningTask, answer: unknown): Outcome {
  if (typeof task.work !== "function")
    return task.outcome || outcomeOf(answer ?? "running") || refuseAnswer(task.name, answer, "a-status");
  if (!isPromise(answer)) return task.outcome || (answer === "running" ? RUNNING : endedAs(task.name, answer, false));
  task.polled = undefined;
  awaitResult(task, answer, true);
  return task.outcome || RUNNING;
}

/** Polls a task that the game supplied code for. */
export function pollWork(task: RunningTask, work: Callable | Task): Outcome {
  const { phase } = task;
  if (task.polled) return update(task, work);
  if (task.outcome !== NONE) return task.outcome;
  if (task.rejection) throw task.rejection.thrown;
  if (phase === "awaited") return RUNNING;
  task.phase = "polled";
  if (typeof work === "object") return pollObject(task, work, phase);
  task.polled = work;
  return update(task, work);
}

/** This agent's instance of the code that is bound to the node. Its constructor may throw. */
export function instanceOf(agent: AgentState, node: PlanNode): BoundInstance | undefined {
  const bound = agent.groupState.program.bound?.get(node);
  if (!bound) return undefined;
  const extras = extrasOf(agent);
  extras.instances ??= new Map();
  let instance = extras.instances.get(node);
  if (!instance) {
    const ctx = agent.nodeContext(node);
    instance = { behaviour: bound.create(ctx), ctx, given: bound.given };
    extras.instances.set(node, instance);
  }
  return instance;
}

/** Checks what a bound method returned. An action may have been ended through its context, in that call or between ticks. */
export function boundAnswer(
  { agent, at: node, outcome }: RunningTask,
  hook: keyof BoundCode,
  answer: unknown,
): unknown {
  const isGuard = hook === "canEnter" || hook === "canExit";
  watchPromise(agent, answer, node, hook);
  if ((isGuard || hook === "update") && isPromise(answer)) refuseAnswer(hook, answer, "immediate-answer");
  if (hook !== "update") return isGuard ? toBoolean(hook, answer) : answer;
  (node.kind === "state" ? checkOptionalStatus : checkStatus)(hook, answer);
  return outcome !== NONE ? resultOf(outcome) : answer;
}

function callMethod(agent: AgentState, node: PlanNode, hook: keyof BoundCode, args: readonly unknown[]): unknown {
  const { behaviour, ctx } = instanceOf(agent, node)!;
  const method = behaviour[hook] as ((...args: [...unknown[], HostContext]) => unknown) | undefined;
  if (!method && (hook !== "update" || ctx.outcome === NONE)) return NO_ANSWER;
  return boundAnswer(ctx, hook, method?.call(behaviour, ...args, ctx));
}

/** What game code has registered for a state, which has to be active. */
export function ownedBy(agent: AgentState, state: PlanState): Owned {
  const extras = extrasOf(agent);
  agent.mode |= HAS_OWNED;
  extras.owned ??= new Map();
  const owned = extras.owned.get(state) ?? { cleanUps: [], delayed: new DelayedCalls() };
  extras.owned.set(state, owned);
  return owned;
}

export function refuseProperty({ key, name, typeName }: ObjectField, found: unknown): never {
  refuse("needs-field-reader", { path: [] }, { name, type: typeName, key, found: show(found) });
}

/** What the game says that the field holds, which has yet to be checked. */
export function fieldIn(program: Program, field: ObjectField, object: unknown): unknown {
  const reader = program.fieldReaders[field.index];
  if (reader) return reader(object);
  // An id has no properties, and a method would pass for true or for an object.
  if (typeof object !== "object" && typeof object !== "function") refuseProperty(field, object);
  const value = (object as Record<string, unknown>)[field.key];
  return typeof value === "function" ? refuseProperty(field, value) : value;
}

/** Without a game an object is its name, and the owner has none of its own. */
function askOfObjects(agent: AgentState, question: ObjectField | OwnerQuestion, args: readonly unknown[]): unknown {
  const { program } = agent.groupState;
  const isOwner = "isOwner" in question;
  if (!isOwner && (!program.previews || typeof args[0] !== "string" || program.fieldReaders[question.index]))
    return fieldIn(program, question, args[0]);
  const answer = program.answer?.(question.name, args, agent.hostContext());
  if (answer !== undefined) return answer;
  return isOwner ? (agent.owner ?? (program.previews ? NO_ANSWER : null)) : NO_ANSWER;
}

export const LIVE_GAME: Game<AgentState, RunningTask> = {
  ask(agent, node, host, args) {
    if ("typeName" in host || "isOwner" in host) return askOfObjects(agent, host, args);
    const { program } = agent.groupState;
    const supplied = program.supplied[host.index] as Callable | undefined;
    if (!supplied && !program.answer) return NO_ANSWER;
    const ctx = agent.hostContext();
    const answer = supplied ? supplied(ctx, ...ownArguments(host, args)) : program.answer!(host.name, args, ctx);
    if (!supplied && answer === undefined) return NO_ANSWER;
    if (!host.returns) watchPromise(agent, answer, node, host.name);
    return answer;
  },

  othersHolding(agent, _node, claim, key, withNames) {
    const standing = agent.groupState.program.answer?.(othersName(claim), [], agent.hostContext(), key);
    const holders = holdersOf(agent, claim, key);
    const count = countOthers(agent, holders) + countFor(standing, key);
    const named = withNames ? firstOthers(agent, holders) : [];
    // No empty list, since a replay gives none where nothing was recorded.
    return { count, names: named.length > 0 ? named.map(nameOfMember) : undefined };
  },

  pollTask(agent, _node, task) {
    if (task.work) return statusOf(pollWork(task, task.work));
    if (task.outcome !== NONE) return resultOf(task.outcome);
    task.phase = "polled";
    const status = agent.groupState.program.answer?.(task.name, task.args, task);
    return status === undefined ? NO_ANSWER : status;
  },

  cancelTask(_agent, _node, task) {
    const { work } = task;
    task.abort();
    if (typeof work === "object") work.cancel?.(task, ...argumentsOf(task));
  },

  callBound(agent, node, hook, args) {
    try {
      return callMethod(agent, node, hook, args);
    } finally {
      const instances = agent.extras?.instances;
      // A swap leaves the old code in charge until it has undone what it set up.
      if (hook === "exit" && instances?.get(node)?.given !== agent.groupState.program.bound!.get(node)!.given)
        instances?.delete(node);
    }
  },

  startAction(agent, node) {
    try {
      const { behaviour, ctx } = instanceOf(agent, node)!;
      ctx.outcome = NONE;
      return Boolean(behaviour.enter ?? behaviour.exit);
    } catch {
      // The constructor is tried again for `enter`, which reports it.
      return false;
    }
  },

  log: (agent, _node, text) => agent.groupState.program.onLog?.call(undefined, text, agent),

  takeDueCalls: (agent, state) => agent.extras!.owned!.get(state)?.delayed.takeDue(agent.time),

  takeCleanUp(agent, state) {
    const owned = agent.extras!.owned!;
    const next = owned.get(state)?.cleanUps.pop();
    if (next) return next.call;
    owned.delete(state);
    if (owned.size === 0) agent.mode &= ~HAS_OWNED;
    return undefined;
  },
};
