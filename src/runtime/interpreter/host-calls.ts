import type { Vector } from "../../compiler/graph/types.ts";
import type { HostFunction } from "../../compiler/language/code.ts";
import type { PlanNode } from "../../compiler/plan/plan.ts";
import { describeThrown } from "../error.ts";
import { fitAnswer, isPromise } from "./answers.ts";
import { operate, record } from "./calls.ts";
import type { ExecutionContext } from "./execution-context.ts";
import type { Callable } from "./model.ts";

/** The game does not answer this call, so its preview does. */
export const PREVIEW: unique symbol = Symbol();

/** Nothing waits for a hook that is async, but if it fails later, that is reported like any other error. */
export function watchPromise({ agent }: ExecutionContext, answer: unknown, node: PlanNode, hook: string): void {
  if (!isPromise(answer)) return;
  const report = (exec: ExecutionContext, thrown: unknown): void => {
    exec.at(node, hook);
    exec.caught(thrown);
  };
  answer.then(undefined, (thrown) => operate(agent, report, thrown));
}

/** A vector that game code is given is its own, since a library such as gl-matrix works on one in place. */
export function ownArguments({ params }: HostFunction, args: readonly unknown[]): readonly unknown[] {
  let own: unknown[] | undefined;
  for (let at = 0; at < params.length; at++) {
    if (params[at]!.type.kind !== "vector") continue;
    own ??= args.slice();
    own[at] = (args[at] as Vector).slice();
  }
  return own ?? args;
}

/** Calls a host function that is not a task. */
export function callHost(exec: ExecutionContext, host: HostFunction, args: readonly unknown[]): unknown {
  const { agent, program } = exec;
  const { name } = host;
  const supplied = program.supplied[host.index] as Callable | undefined;
  if (!supplied && !program.answer) return PREVIEW;
  const recorded = agent.extras?.recorders !== undefined;
  try {
    const ctx = agent.hostContext();
    const answer = supplied ? supplied(ctx, ...ownArguments(host, args)) : program.answer!(name, args, ctx);
    if (!supplied && answer === undefined) return PREVIEW;
    if (!host.returns) watchPromise(exec, answer, exec.node, name);
    const result = fitAnswer(host, answer);
    if (recorded) record(agent, { kind: "answer", name, args, result });
    return result;
  } catch (thrown) {
    if (recorded) record(agent, { kind: "answer", name, args, result: undefined, threw: describeThrown(thrown) });
    throw thrown;
  }
}
