// All that the interpreter asks of the world outside an agent. The live game runs the game's code, and a recorded one
// repeats what that code did. The interpreter checks and records the answers of either, in game-calls.ts.

import type { HostFunction, ObjectField, OwnerQuestion } from "../compiler/language/code.ts";
import type { PlanNode, PlanState } from "../compiler/plan/plan.ts";
import type { Agent, BoundCode } from "./api.ts";
import type { ClaimHolders } from "./trace.ts";

/** The game has no code for this call, or no record of it. A host function's preview then runs instead. */
export const NO_ANSWER: unique symbol = Symbol();

/**
 * Something that only the game knows. Checking, recording and replay use only its `name`, `params` and `returns`, so
 * another kind of question needs those, and an answer in the live game's `ask`.
 */
export type Question = HostFunction | ObjectField | OwnerQuestion;

/** A task that has been started. */
export interface TaskCall {
  readonly name: string;
  readonly args: readonly unknown[];
}

/** `node` is the node whose code is running. What a method throws is reported as an error of that code. */
export interface Game<A extends Agent = Agent, T extends TaskCall = TaskCall> {
  /** The answer, which has yet to be checked against the question's type, or NO_ANSWER. */
  ask(agent: A, node: PlanNode, question: Question, args: readonly unknown[]): unknown;
  /** `key` is the id of the claim's key, if it has one. */
  othersHolding(agent: A, node: PlanNode, claim: string, key: unknown, withNames: boolean): ClaimHolders;
  /** What a function such as `sin` gave in the game, if that is known. */
  computed?(name: string, args: readonly unknown[]): number | undefined;
  /** The task's status, or NO_ANSWER. */
  pollTask(agent: A, node: PlanNode, task: T): unknown;
  cancelTask(agent: A, node: PlanNode, task: T): void;
  /** What a hook of the node's bound code returned, or NO_ANSWER if the code has no such hook. */
  callBound(agent: A, node: PlanNode, hook: keyof BoundCode, args: readonly unknown[]): unknown;
  /** Is told that a bound action starts. Returns whether its code has something to set up or undo. */
  startAction(agent: A, node: PlanNode): boolean;
  /** Hears a line of the graph's `log`. */
  log(agent: A, node: PlanNode, text: string): void;
  /** Takes the state's `ctx.after` calls that are due. One that an earlier one cancels loses its `call`. */
  takeDueCalls(agent: A, state: PlanState): readonly { call: (() => void) | undefined }[] | undefined;
  /** Takes the next `ctx.onExit` call of a state that is exiting, until there is none. */
  takeCleanUp(agent: A, state: PlanState): (() => void) | undefined;
}
