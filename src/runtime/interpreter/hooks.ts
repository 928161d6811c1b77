// Runs the code of a node, so that nothing it throws can leave the agent halfway through a change.

import type { Result } from "../../compiler/graph/types.ts";
import type { Clock, Expression, Statement } from "../../compiler/language/code.ts";
import type { PlanNode, PlanState, PlanTransition } from "../../compiler/plan/plan.ts";
import type { BoundCode, HostContext } from "../api.ts";
import { checkOptionalStatus, checkStatus, isPromise, refuseAnswer, toBoolean } from "./answers.ts";
import { record } from "./calls.ts";
import { setClock } from "./clocks.ts";
import { describeThrown } from "./error.ts";
import { evaluate } from "./evaluate.ts";
import { execute } from "./execute.ts";
import { watchPromise } from "./host-calls.ts";
import { type BoundInstance, extrasOf, resultOf } from "./model.ts";
import type { Run } from "./run.ts";
import type { ConditionResult, Spot } from "./trace.ts";

/** What a bound hook gives when it throws. */
export const THREW: unique symbol = Symbol();

/** Whether the statements ran to their end. */
export function perform(
  run: Run,
  statements: readonly Statement[],
  node: PlanNode,
  hook: string,
  list?: Spot["list"],
  item?: number,
): boolean {
  if (statements.length === 0) return true;
  run.at(node, hook, list, item);
  if (run.traced) run.emit({ type: "statements", ...run.spot });
  try {
    execute(run, statements);
    return true;
  } catch (thrown) {
    run.caught(thrown);
    return false;
  }
}

/** Tests the condition that `run.at` has pointed to. One that throws is false, but a `canExit` must not trap. */
function decide(run: Run, condition: Expression): boolean {
  const key = run.hook as ConditionResult["key"];
  const readings = run.traced ? [] : undefined;
  let result = key === "canExit";
  run.readings = readings;
  try {
    result = evaluate(run, condition) as boolean;
  } catch (thrown) {
    run.caught(thrown);
  }
  run.readings = undefined;
  if (readings) {
    run.emit({
      type: "condition",
      node: run.node.id,
      ...(run.list && { transition: run.item }),
      key,
      result,
      readings,
    });
  }
  return result;
}

export function test(run: Run, condition: Expression, node: PlanNode, key: ConditionResult["key"]): boolean {
  run.at(node, key);
  return decide(run, condition);
}

export function testWhen(run: Run, { when, source, index }: PlanTransition): boolean {
  if (!when) return true;
  run.at(source, "when", "transitions", index);
  return decide(run, when);
}

/** A guard in the graph, and then the one in bound code. */
export function testGuard(run: Run, state: PlanState, key: "canEnter" | "canExit"): boolean {
  const guard = state[key];
  if (guard && !test(run, guard, state, key)) return false;
  const answer = run.program.bound && callBound(run, state, key);
  if (answer === undefined) return true;
  const result = answer === THREW ? key === "canExit" : (answer as boolean);
  if (run.traced) run.emit({ type: "condition", node: state.id, key, result, readings: [] });
  return result;
}

/** A score, a count or a duration; 0 if it throws. */
export function measure(run: Run, amount: Expression, node: PlanNode, hook: string): number {
  run.at(node, hook);
  return measureHere(run, amount);
}

function measureHere(run: Run, amount: Expression): number {
  try {
    return evaluate(run, amount) as number;
  } catch (thrown) {
    run.caught(thrown);
    return 0;
  }
}

/** How long one of a state's clocks runs this time. */
export function lengthOf(run: Run, clock: Clock, state: PlanState): number {
  run.at(state, clock.hook, clock.list, clock.item);
  return measureHere(run, clock.seconds);
}

export function startClock(run: Run, clock: Clock, state: PlanState, from?: number): void {
  setClock(run, clock.slot, lengthOf(run, clock, state), from);
}

/** Runs a function that game code registered. */
export function callGame(run: Run, call: () => void, node: PlanNode, hook: string): void {
  run.at(node, hook);
  let threw: string | undefined;
  try {
    call();
  } catch (thrown) {
    threw = describeThrown(thrown);
    run.caught(thrown);
  }
  if (run.agent.extras?.recorders) record(run.agent, { kind: "hook", node: node.id, hook, result: undefined, threw });
}

/** This agent's instance of the code that is bound to the node. Its constructor may throw. */
export function instanceOf({ agent, program }: Run, node: PlanNode): BoundInstance | undefined {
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
export function callBound(run: Run, node: PlanNode, hook: keyof BoundCode, ...args: unknown[]): unknown {
  if (!run.program.bound?.has(node)) return undefined;
  run.at(node, hook);
  try {
    const { behaviour, ctx } = instanceOf(run, node)!;
    const method = behaviour[hook] as ((...args: [...unknown[], HostContext]) => unknown) | undefined;
    // An action may have been ended through its context, in this call or between ticks.
    const ended = (): Result | undefined => (hook === "update" && ctx.outcome ? resultOf(ctx.outcome) : undefined);
    if (!method && !ended()) return undefined;
    const answer = method?.call(behaviour, ...args, ctx);
    const decides = hook === "canEnter" || hook === "canExit" || hook === "update";
    watchPromise(run, answer, node, hook);
    if (decides && isPromise(answer)) refuseAnswer(hook, answer, "its answer at once. Make lasting work a task");
    if (hook === "update") (node.kind === "state" ? checkOptionalStatus : checkStatus)(hook, answer);
    const result = hook === "canEnter" || hook === "canExit" ? toBoolean(hook, answer) : (ended() ?? answer);
    record(run.agent, { kind: "hook", node: node.id, hook, result });
    return result;
  } catch (thrown) {
    record(run.agent, { kind: "hook", node: node.id, hook, result: undefined, threw: describeThrown(thrown) });
    run.caught(thrown);
    return THREW;
  } finally {
    const instances = run.agent.extras?.instances;
    // A swap leaves the old code in charge until it has undone what it set up.
    if (hook === "exit" && instances?.get(node)?.given !== run.program.bound.get(node)!.given) instances?.delete(node);
  }
}
