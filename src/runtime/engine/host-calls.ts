import { refuse, show } from "../graph/report.ts";
import type { ValueType } from "../graph/types.ts";
import { toValue } from "../graph/values.ts";
import type { HostFunction } from "../language/code.ts";
import type { PlanNode } from "../plan/plan.ts";
import { operate, record } from "./calls.ts";
import { describeThrown } from "./error.ts";
import { type Callable, outcomeOf } from "./model.ts";
import type { Run } from "./run.ts";

/** The game does not answer this call, so its preview does. */
export const PREVIEW: unique symbol = Symbol();

export function isPromise(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | null | undefined)?.then === "function";
}

/** Nothing waits for a hook that is async, but if it fails later, that is reported like any other error. */
export function watchPromise({ agent }: Run, answer: unknown, node: PlanNode, hook: string): void {
  if (!isPromise(answer)) return;
  const report = (run: Run, thrown: unknown): void => {
    run.at(node, hook);
    run.caught(thrown);
  };
  answer.then(undefined, (thrown) => operate(agent, report, thrown));
}

export function refuseAnswer(name: string, answer: unknown, expected: string): never {
  refuse("bad-answer", { path: [] }, { name, found: isPromise(answer) ? "a promise" : show(answer), expected });
}

export const STATUSES = '"running", "success" or "failure"';

/** Refuses what is nearly a status. Other text passes, since a short function often returns something by accident. */
export function checkSpelling(name: string, answer: unknown): void {
  if (typeof answer === "string" && !outcomeOf(answer) && /^(run+ing|suc+e(s+|ed|eded)|fail(ed|ure)?)$/i.test(answer))
    refuseAnswer(name, answer, STATUSES);
}

/** The game's answer as a value of the declared type. Any value is a boolean, as in an `if`, except a promise. */
export function fitAnswer({ name, returns }: HostFunction, answer: unknown): unknown {
  if (returns === undefined) return undefined;
  const isTest = returns === "boolean" || returns === "flag";
  const value = isTest && !isPromise(answer) ? Boolean(answer) : toValue(returns as ValueType, answer);
  return value === undefined ? refuseAnswer(name, answer, `a ${returns}`) : value;
}

/** Calls a host function that is not a task. */
export function callHost(run: Run, host: HostFunction, args: readonly unknown[]): unknown {
  const { agent, program } = run;
  const { name } = host;
  const supplied = program.supplied[host.index] as Callable | undefined;
  if (!supplied && !program.answer) return PREVIEW;
  const recorded = agent.extras?.recorders !== undefined;
  try {
    const ctx = agent.hostContext();
    const answer = supplied ? supplied(ctx, ...args) : program.answer!(name, args, ctx);
    if (!supplied && answer === undefined) return PREVIEW;
    if (!host.returns) watchPromise(run, answer, run.node, name);
    const result = fitAnswer(host, answer);
    if (recorded) record(agent, { kind: "answer", name, args, result });
    return result;
  } catch (thrown) {
    if (recorded) record(agent, { kind: "answer", name, args, result: undefined, threw: describeThrown(thrown) });
    throw thrown;
  }
}
