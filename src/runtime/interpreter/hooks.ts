// Runs the code of a node, so that nothing it throws can leave the agent halfway through a change.

import type { Result } from "../../compiler/graph/types.ts";
import type { Clock, Expression, Statement } from "../../compiler/language/code.ts";
import type { PlanNode, PlanState, PlanTransition } from "../../compiler/plan/plan.ts";
import type { BoundCode, HostContext } from "../api.ts";
import { describeThrown } from "../error.ts";
import type { ConditionResult, Spot } from "../trace.ts";
import { checkOptionalStatus, checkStatus, isPromise, refuseAnswer, toBoolean } from "./answers.ts";
import { record } from "./calls.ts";
import { setClock } from "./clocks.ts";
import { evaluate } from "./evaluate.ts";
import { execute } from "./execute.ts";
import type { ExecutionContext } from "./execution-context.ts";
import { watchPromise } from "./host-calls.ts";
import { type BoundInstance, extrasOf, resultOf } from "./model.ts";

/** What a bound hook gives when it throws. */
export const THREW: unique symbol = Symbol();

/** Whether the statements ran to their end. */
export function perform(
  exec: ExecutionContext,
  statements: readonly Statement[],
  node: PlanNode,
  hook: string,
  list?: Spot["list"],
  item?: number,
): boolean {
  if (statements.length === 0) return true;
  exec.at(node, hook, list, item);
  if (exec.traced) exec.emit({ type: "statements", ...exec.spot });
  try {
    execute(exec, statements);
    return true;
  } catch (thrown) {
    exec.caught(thrown);
    return false;
  }
}

/** Tests the condition that `exec.at` has pointed to. One that throws is false, but a `canExit` must not trap. */
function decide(exec: ExecutionContext, condition: Expression): boolean {
  const key = exec.hook as ConditionResult["key"];
  const readings = exec.traced ? [] : undefined;
  let result = key === "canExit";
  exec.readings = readings;
  try {
    result = evaluate(exec, condition) as boolean;
  } catch (thrown) {
    exec.caught(thrown);
  }
  exec.readings = undefined;
  if (readings) {
    exec.emit({
      type: "condition",
      node: exec.node.id,
      ...(exec.list && { transition: exec.item }),
      key,
      result,
      readings,
    });
  }
  return result;
}

export function test(
  exec: ExecutionContext,
  condition: Expression,
  node: PlanNode,
  key: ConditionResult["key"],
): boolean {
  exec.at(node, key);
  return decide(exec, condition);
}

export function testWhen(exec: ExecutionContext, { when, source, index }: PlanTransition): boolean {
  if (!when) return true;
  exec.at(source, "when", "transitions", index);
  return decide(exec, when);
}

/** A guard in the graph, and then the one in bound code. */
export function testGuard(exec: ExecutionContext, state: PlanState, key: "canEnter" | "canExit"): boolean {
  const guard = state[key];
  if (guard && !test(exec, guard, state, key)) return false;
  const answer = exec.program.bound && callBound(exec, state, key);
  if (answer === undefined) return true;
  const result = answer === THREW ? key === "canExit" : (answer as boolean);
  if (exec.traced) exec.emit({ type: "condition", node: state.id, key, result, readings: [] });
  return result;
}

/** A score, a count or a duration; 0 if it throws. */
export function measure(exec: ExecutionContext, amount: Expression, node: PlanNode, hook: string): number {
  exec.at(node, hook);
  return measureHere(exec, amount);
}

function measureHere(exec: ExecutionContext, amount: Expression): number {
  try {
    return evaluate(exec, amount) as number;
  } catch (thrown) {
    exec.caught(thrown);
    return 0;
  }
}

/** How long one of a state's clocks runs this time. */
export function lengthOf(exec: ExecutionContext, clock: Clock, state: PlanState): number {
  exec.at(state, clock.hook, clock.list, clock.item);
  return measureHere(exec, clock.seconds);
}

export function startClock(exec: ExecutionContext, clock: Clock, state: PlanState, from?: number): void {
  setClock(exec, clock.slot, lengthOf(exec, clock, state), from);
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
  if (exec.agent.extras?.recorders) record(exec.agent, { kind: "hook", node: node.id, hook, result: undefined, threw });
}

/** This agent's instance of the code that is bound to the node. Its constructor may throw. */
export function instanceOf({ agent, program }: ExecutionContext, node: PlanNode): BoundInstance | undefined {
  const bound = program.bound?.get(node);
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

/** What the bound method returned: `undefined` if there is none, and THREW if it threw. */
export function callBound(exec: ExecutionContext, node: PlanNode, hook: keyof BoundCode, ...args: unknown[]): unknown {
  if (!exec.program.bound?.has(node)) return undefined;
  exec.at(node, hook);
  try {
    const { behaviour, ctx } = instanceOf(exec, node)!;
    const method = behaviour[hook] as ((...args: [...unknown[], HostContext]) => unknown) | undefined;
    // An action may have been ended through its context, in this call or between ticks.
    const ended = (): Result | undefined => (hook === "update" && ctx.outcome ? resultOf(ctx.outcome) : undefined);
    if (!method && !ended()) return undefined;
    const answer = method?.call(behaviour, ...args, ctx);
    const decides = hook === "canEnter" || hook === "canExit" || hook === "update";
    watchPromise(exec, answer, node, hook);
    if (decides && isPromise(answer)) refuseAnswer(hook, answer, "immediate-answer");
    if (hook === "update") (node.kind === "state" ? checkOptionalStatus : checkStatus)(hook, answer);
    const result = hook === "canEnter" || hook === "canExit" ? toBoolean(hook, answer) : (ended() ?? answer);
    record(exec.agent, { kind: "hook", node: node.id, hook, result });
    return result;
  } catch (thrown) {
    record(exec.agent, { kind: "hook", node: node.id, hook, result: undefined, threw: describeThrown(thrown) });
    exec.caught(thrown);
    return THREW;
  } finally {
    const instances = exec.agent.extras?.instances;
    // A swap leaves the old code in charge until it has undone what it set up.
    if (hook === "exit" && instances?.get(node)?.given !== exec.program.bound.get(node)!.given) instances?.delete(node);
  }
}
