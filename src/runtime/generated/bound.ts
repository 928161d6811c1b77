// The part of the library that calls bound code. Once a node's code has been called, its context is kept in the agent's
// row, where generated code finds it without a search.
import { WATCHED } from "../../compiler/plan/mode.ts";
import { FAILURE, THREW as HAS_THROWN, NONE, outcomeOf } from "../../compiler/plan/outcome.ts";
import type { PlanNode } from "../../compiler/plan/plan.ts";
import type { BoundCode } from "../api.ts";
import type { ExecutionContext } from "../interpreter/execution-context.ts";
import { callBound, gameOf, THREW } from "../interpreter/game-calls.ts";
import { boundAnswer } from "../interpreter/live-game.ts";
import type { RunningTask } from "../interpreter/model.ts";

function call(exec: ExecutionContext, node: PlanNode, hook: keyof BoundCode, ...args: unknown[]): unknown {
  const answer = callBound(exec, node, hook, ...args);
  const { given, slot } = exec.program.bound!.get(node)!;
  const instance = exec.agent.extras?.instances?.get(node);
  // Code that a swap has left in charge is dropped at its exit, which a call from the row would not do.
  if (instance?.given === given && instance.ctx.outcome === NONE && !(exec.mode & WATCHED)) {
    instance.ctx.polled = instance.behaviour;
    exec.values[exec.valueBase + slot] = instance.ctx;
  }
  return answer;
}

/** What the answer of a hook comes to in the IR. */
function resultOf({ kind }: PlanNode, hook: keyof BoundCode, answer: unknown): number | boolean {
  if (hook === "update")
    return answer === THREW ? HAS_THROWN : answer === false && kind !== "state" ? FAILURE : outcomeOf(answer);
  return answer === THREW ? hook === "canExit" : hook === "enter" || hook === "exit" || answer !== false;
}

export const BOUND_SUPPORT = {
  callBound: (exec: ExecutionContext, node: PlanNode, hook: keyof BoundCode, ...args: unknown[]): unknown =>
    resultOf(node, hook, call(exec, node, hook, ...args)),
  /** For an answer that generated code got by itself. What has no meaning is thrown. */
  judgeBound: (ctx: RunningTask, hook: keyof BoundCode, answer: unknown): unknown =>
    resultOf(ctx.at, hook, boundAnswer(ctx, hook, answer)),
  boundThrew(exec: ExecutionContext, hook: keyof BoundCode, thrown: unknown): unknown {
    exec.caught(thrown);
    return resultOf(exec.node, hook, THREW);
  },
  startBound: (exec: ExecutionContext, node: PlanNode): boolean => gameOf(exec).startAction(exec.agent, node),
};
