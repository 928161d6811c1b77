// The interpreter's side of each call to the game: it checks the answer, records it, and reports what was thrown.

import type { MathFunction } from "../../compiler/language/code.ts";
import { HAS_OWNED, WATCHED } from "../../compiler/plan/mode.ts";
import { NONE, type Outcome, outcomeOf } from "../../compiler/plan/outcome.ts";
import type { PlanNode, PlanState } from "../../compiler/plan/plan.ts";
import type { BoundCode } from "../api.ts";
import { othersName } from "../claim-keys.ts";
import { describeThrown } from "../error.ts";
import { type Game, NO_ANSWER, type Question } from "../game.ts";
import { FUNCTIONS } from "../operators.ts";
import type { ClaimHolders } from "../trace.ts";
import { fitAnswer, refuseAnswer } from "./answers.ts";
import { record } from "./calls.ts";
import type { ExecutionContext } from "./execution-context.ts";
import { noteAnswer } from "./last-answers.ts";
import { LIVE_GAME } from "./live-game.ts";
import { type AgentState, type RunningTask, squadOf } from "./model.ts";
import { firstOthers, holdersOf } from "./squad.ts";

/** What a bound hook gives when it throws. */
export const THREW: unique symbol = Symbol();

export function gameOf(exec: ExecutionContext): Game<AgentState, RunningTask> {
  return exec.program.gameOf?.(exec.agent) ?? LIVE_GAME;
}

function recordAnswer(
  exec: ExecutionContext,
  question: Question,
  args: readonly unknown[],
  result: unknown,
  threw?: string,
): void {
  if (exec.mode & WATCHED) record(exec.agent, { kind: "answer", question, args, result, threw });
}

function recordHook(exec: ExecutionContext, { id }: PlanNode, hook: string, result: unknown, threw?: string): void {
  if (exec.mode & WATCHED) record(exec.agent, { kind: "hook", node: id, hook, result, threw });
}

/** The answer as a value of the question's type, or NO_ANSWER. What the game throws passes through. */
export function askGame(exec: ExecutionContext, question: Question, args: readonly unknown[]): unknown {
  try {
    const answer = gameOf(exec).ask(exec.agent, exec.node, question, args);
    if (answer === NO_ANSWER) return answer;
    const result = fitAnswer(question, answer);
    recordAnswer(exec, question, args, result);
    return result;
  } catch (thrown) {
    recordAnswer(exec, question, args, undefined, describeThrown(thrown));
    throw thrown;
  }
}

/** One of INEXACT_FUNCTIONS. A replay takes the result that the game's platform gave. */
export function computeInexact(exec: ExecutionContext, name: MathFunction, args: readonly unknown[]): number {
  const result = gameOf(exec).computed?.(name, args) ?? (FUNCTIONS[name](...(args as never[])) as number);
  if (exec.mode & WATCHED) record(exec.agent, { kind: "math", name, args, result });
  return result;
}

/** The other members that hold a claim for the key of that id. They are named only for a trace. */
export function askSquad(exec: ExecutionContext, claim: string, id: unknown): ClaimHolders {
  const { agent } = exec;
  const holders = gameOf(exec).othersHolding(agent, exec.node, claim, id, exec.traced);
  // What stands in for a squad is in the recording already.
  if (agent.extras?.recorders && squadOf(agent) && !exec.isAside) {
    const members = firstOthers(agent, holdersOf(agent, claim, id));
    record(agent, { kind: "holders", claim, key: id, count: holders.count, members });
  }
  return exec.plan.invariants ? noteAnswer(exec, othersName(claim), [id], holders) : holders;
}

/** NONE if the game has no answer. What the game throws passes through. */
export function pollGame(exec: ExecutionContext, question: Question, task: RunningTask): Outcome {
  try {
    const status = gameOf(exec).pollTask(exec.agent, task.at, task);
    if (status === NO_ANSWER) return NONE;
    const outcome = outcomeOf(status) || refuseAnswer(task.name, status, "a-status");
    recordAnswer(exec, question, task.args, status);
    return outcome;
  } catch (thrown) {
    recordAnswer(exec, question, task.args, undefined, describeThrown(thrown));
    throw thrown;
  }
}

/** What the bound method returned: `undefined` if there is none, and THREW if it threw. */
export function callBound(exec: ExecutionContext, node: PlanNode, hook: keyof BoundCode, ...args: unknown[]): unknown {
  if (!exec.program.bound?.has(node)) return undefined;
  exec.at(node, hook);
  try {
    const result = gameOf(exec).callBound(exec.agent, node, hook, args);
    if (result === NO_ANSWER) return undefined;
    recordHook(exec, node, hook, result);
    return result;
  } catch (thrown) {
    recordHook(exec, node, hook, undefined, describeThrown(thrown));
    exec.caught(thrown);
    return THREW;
  }
}

/** What the game throws passes through. The text is recorded, so that replay finds the line at which the game acted. */
export function logToGame(exec: ExecutionContext, text: string): void {
  const { node } = exec;
  try {
    gameOf(exec).log(exec.agent, node, text);
    recordHook(exec, node, "onLog", text);
  } catch (thrown) {
    recordHook(exec, node, "onLog", text, describeThrown(thrown));
    throw thrown;
  }
}

/** Runs a function that game code registered. */
export function callGame(exec: ExecutionContext, call: () => void, node: PlanNode, hook: string): void {
  exec.at(node, hook);
  let threw: string | undefined;
  try {
    call();
  } catch (thrown) {
    threw = describeThrown(thrown);
    exec.caught(thrown);
  }
  recordHook(exec, node, hook, undefined, threw);
}

/** Only the live game says in the agent's mode that it has registered callbacks, so any other is always asked. */
export function mayHaveCallbacks(exec: ExecutionContext): boolean {
  return (exec.mode & HAS_OWNED) !== 0 || exec.program.gameOf !== undefined;
}

export function makeDelayedCalls(exec: ExecutionContext, state: PlanState): void {
  const due = gameOf(exec).takeDueCalls(exec.agent, state);
  if (due) for (const { call } of due) if (call) callGame(exec, call, state, "after");
}

export function cleanUp(exec: ExecutionContext, state: PlanState): void {
  const game = gameOf(exec);
  for (let call = game.takeCleanUp(exec.agent, state); call; call = game.takeCleanUp(exec.agent, state))
    callGame(exec, call, state, "onExit");
}
