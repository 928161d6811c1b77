// Runs the code of a node, so that nothing it throws can leave the agent halfway through a change.

import type { Clock, Expression, Statement } from "../../compiler/language/code.ts";
import type { PlanNode, PlanState, PlanTransition } from "../../compiler/plan/plan.ts";
import type { CodeLocation, ConditionResult } from "../trace.ts";
import { setClock } from "./clocks.ts";
import { evaluate } from "./evaluate.ts";
import { execute } from "./execute.ts";
import type { ExecutionContext } from "./execution-context.ts";
import { callBound, THREW } from "./game-calls.ts";

/** Whether the statements ran to their end. */
export function perform(
  exec: ExecutionContext,
  statements: readonly Statement[],
  node: PlanNode,
  hook: string,
  list?: CodeLocation["list"],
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

/** What `work` gives for one of a node's keys; nothing if it throws. */
export function attempt<T>(exec: ExecutionContext, node: PlanNode, hook: string, work: () => T): T | undefined {
  exec.at(node, hook);
  try {
    return work();
  } catch (thrown) {
    exec.caught(thrown);
    return undefined;
  }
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
