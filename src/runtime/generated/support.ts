// The library that generated code calls. compiler/ir/operations.ts says what each of these does.
import { LIMITS } from "../../compiler/graph/limits.ts";
import { refuse } from "../../compiler/graph/report.ts";
import { equalValues, type Type, toValue, toVector } from "../../compiler/graph/value-types.ts";
import type { HostFunction, ObjectField } from "../../compiler/language/code.ts";
import { eventCode } from "../../compiler/plan/event-codes.ts";
import { WATCHED } from "../../compiler/plan/mode.ts";
import type { Outcome } from "../../compiler/plan/outcome.ts";
import { isBelow, type PlanState, type PlanTree } from "../../compiler/plan/plan.ts";
import { keyId } from "../claim-keys.ts";
import { addTo, COLLECTION_FUNCTIONS, itemsIn, published, removeFrom, setIn, sizeOf } from "../collections.ts";
import { activeStates, isActive } from "../interpreter/active.ts";
import { fitAnswer } from "../interpreter/answers.ts";
import { CALLS, finishCall } from "../interpreter/calls.ts";
import { announce, closeAgent } from "../interpreter/change.ts";
import { beginSettle, endSettle, giveUp, nextRaised } from "../interpreter/events.ts";
import { log } from "../interpreter/execute.ts";
import type { ExecutionContext } from "../interpreter/execution-context.ts";
import { askSquad, cleanUp, makeDelayedCalls, pollGame } from "../interpreter/game-calls.ts";
import { keepWaiting, nextWaiting, takeWaiting } from "../interpreter/inbox.ts";
import { pollWork, progressOf, refuseProperty, watchPromise } from "../interpreter/live-game.ts";
import { randomAt, write } from "../interpreter/memory.ts";
import { fieldOf, type Page, type RunningTask, raise, type SharedCell } from "../interpreter/model.ts";
import { readField, readOwner } from "../interpreter/objects.ts";
import { bestFirst } from "../interpreter/queries.ts";
import { addHold, dropHold, tell } from "../interpreter/squad.ts";
import { cancelTask, isSameArgument, newTask } from "../interpreter/tasks.ts";
import { tickApart } from "../interpreter/tickers.ts";
import { remainder } from "../operators.ts";
import { BOUND_SUPPORT } from "./bound.ts";
import { offer, takeOffered } from "./offers.ts";

type Exec = ExecutionContext;

/** Points the execution to the code at a place. */
function at(exec: Exec, place: number): Exec {
  exec.place = place;
  return exec.caughtUp();
}

function judge(exec: Exec, question: HostFunction | ObjectField, answer: unknown): unknown {
  const isProperty = "key" in question && !exec.program.fieldReaders[question.index];
  if (isProperty && typeof answer === "function") refuseProperty(question, answer);
  return fitAnswer(question, answer);
}

/** Checks a list as `judge` does, but makes no garbage: `own` and any vectors in it are used again. */
function copyInto(exec: Exec, own: unknown[], question: HostFunction, answer: unknown): unknown {
  const { element } = question.returns as Extract<Type, { kind: "list" }>;
  if (!Array.isArray(answer)) return judge(exec, question, answer);
  if (own.length > answer.length) own.length = answer.length;
  for (let index = 0; index < answer.length; index++) {
    const given = answer[index];
    const item = element.kind === "vector" ? toVector(given, own[index] as number[]) : toValue(element, given);
    if (item === undefined) return judge(exec, question, answer);
    own[index] = item;
  }
  return own;
}

const pairs = (names: readonly string[], values: readonly unknown[]): [string, unknown][] =>
  names.map((name, index) => [name, values[index]]);

const idOf = (type: Type | undefined, key: unknown): unknown => type && keyId(type, key ?? null);

/** The states that the moves under way concern, in document order. */
function moving(exec: Exec): PlanState[] {
  const { domains, plan } = exec;
  return activeStates(exec).filter((state) => domains.some((index) => index < 0 || isBelow(plan.nodes[index]!, state)));
}

function changed(exec: Exec): void {
  const [exited, entered] = [exec.exiting, moving(exec)];
  exec.domains.length = 0;
  exec.exiting = [];
  announce(exec, exited.reverse(), entered);
}

export const SUPPORT = {
  at,
  remainder,
  randomAt,
  fault(exec: Exec, code: "too-many-items" | "too-many-loops"): void {
    try {
      refuse(code, { path: [] }, { limit: code === "too-many-items" ? LIMITS.items : LIMITS.tickLoops });
    } catch (thrown) {
      exec.caught(thrown);
    }
  },
  isActive(exec: Exec, id: string): boolean {
    const node = exec.plan.byId.get(id);
    return node !== undefined && isActive(exec.agent, node);
  },

  contains: COLLECTION_FUNCTIONS.contains,
  lookup: COLLECTION_FUNCTIONS.lookup,
  keys: COLLECTION_FUNCTIONS.keys,
  reverse: COLLECTION_FUNCTIONS.reverse,
  equal: equalValues,
  same: isSameArgument,
  itemsIn,
  sizeOf,
  share: published,
  append: addTo,
  remove: removeFrom,
  put: setIn,
  ranked: (items: readonly unknown[], totals: readonly number[]): unknown =>
    Object.freeze(bestFirst(totals).map((index) => items[index])),
  copyInto,
  forget(list: unknown[]): void {
    for (let index = 0; index < list.length; index++) list[index] = null;
  },

  eventCode,
  fieldOf,
  takeWaiting,
  nextWaiting,
  keepWaiting,
  nextRaised,
  raise: (exec: Exec, names: readonly string[], name: string, ...values: unknown[]): void =>
    raise(exec.agent, name, names.length > 0 ? pairs(names, values) : undefined),
  tell: (exec: Exec, names: readonly string[], name: string, ...values: unknown[]): void =>
    tell(exec, name, pairs(names, values)),
  beginSettle,
  watchLoop(exec: Exec): void {
    exec.looping ??= new Set();
  },
  noteLooping: (exec: Exec, state: number): unknown => exec.looping!.add(exec.plan.nodes[state]!.id),
  giveUp,
  endSettle,

  changing(exec: Exec, domain: number): void {
    exec.domains.push(domain);
    exec.exiting = moving(exec);
  },
  changed,
  ended: (exec: Exec): void => closeAgent(exec, () => changed(exec)),

  cellsOf: (exec: Exec, page: Page): readonly SharedCell[] =>
    exec.program.hasSquads ? exec.agent.cells : page.groupState.cells,
  setShared: (exec: Exec, index: number, value: unknown): void => write(exec, exec.plan.shared[index]!, value),
  sawShared(exec: Exec, index: number, count: number): void {
    const cell = exec.cells[index]!;
    cell.cleared = Math.max(cell.cleared, count);
  },
  othersHolding: (exec: Exec, claim: string, type: Type | undefined, key: unknown): number =>
    askSquad(exec, claim, idOf(type, key)).count,
  hold: (exec: Exec, claim: string, type: Type | undefined, key: unknown): void =>
    addHold(exec.agent, claim, idOf(type, key)),
  release(exec: Exec, claim: string, type: Type | undefined, key: unknown): void {
    if (key !== undefined) dropHold(exec.agent, claim, idOf(type, key));
  },

  offer,
  judge,
  watch: (exec: Exec, host: HostFunction, answer: unknown): void =>
    watchPromise(exec.agent, answer, exec.node, host.name),
  readField,
  owner: (exec: Exec): unknown => readOwner(exec, exec.plan.owner!),
  log,
  startTask(exec: Exec, node: PlanTree, args: readonly unknown[], time: number): RunningTask {
    const task = newTask(exec, node, args, time);
    const { work } = task;
    // With nothing to start, the first poll is like any other.
    if (typeof work === "function" || (work?.update && !work.start)) {
      task.polled = work;
      task.phase = "polled";
    }
    return task;
  },
  pollTask(exec: Exec, task: RunningTask): Outcome {
    if (!task.work) return takeOffered() as Outcome;
    if (!(task.agent.mode & WATCHED)) return pollWork(task, task.work!);
    return pollGame(exec.caughtUp(), (task.at as PlanTree).task!.host, task);
  },
  progressOf,
  cancelTask,
  makeDelayedCalls,
  cleanUp,
  ...BOUND_SUPPORT,

  calls: CALLS,
  tickApart,
  finishCall,
};
