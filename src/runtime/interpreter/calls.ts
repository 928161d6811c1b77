// One call into an agent, from its start to the reporting of its errors. Calls nest, but never on one agent.
import { LIMITS } from "../../compiler/graph/limits.ts";
import { throwFirst } from "../error.ts";
import { ExecutionContext } from "./execution-context.ts";
import type { Input } from "./input.ts";
import { type AgentState, extrasOf } from "./model.ts";

/** An object, so that a tick can begin without a call. */
export const CALLS: { innermost: ExecutionContext | undefined } = { innermost: undefined };
const spare: ExecutionContext[] = [];

/** The execution that is working on this agent, if one is. */
export function executionOf(agent: AgentState): ExecutionContext | undefined {
  let exec = CALLS.innermost;
  while (exec && exec.agent !== agent) exec = exec.outer;
  return exec?.caughtUp();
}

export function isOpen(exec: ExecutionContext): boolean {
  let open = CALLS.innermost;
  while (open && open !== exec) open = open.outer;
  return open !== undefined;
}

export function beginExecution(exec: ExecutionContext = spare.pop() ?? new ExecutionContext()): ExecutionContext {
  exec.outer = CALLS.innermost;
  exec.steps = 0;
  exec.turns = 0;
  CALLS.innermost = exec;
  return exec;
}

export function endExecution(exec: ExecutionContext): void {
  CALLS.innermost = exec.outer;
  // A waiting execution must not keep a game's objects alive.
  exec.outer = exec.page = exec.alone = exec.unhandled = exec.locals = undefined as never;
  if (exec.isShared) spare.push(exec);
}

export function isIdle(): boolean {
  return CALLS.innermost === undefined;
}

export function record(agent: AgentState, input: Input): void {
  for (const listener of agent.extras?.recorders?.list ?? []) listener(input);
}

function handleErrors(exec: ExecutionContext): void {
  const { errors = [], agent } = exec;
  const handler = agent.extras?.onError ?? exec.program.onError;
  exec.errors = undefined;
  for (const error of errors) {
    try {
      if (!handler) throw error;
      handler(error);
    } catch (thrown) {
      exec.unhandled ??= [];
      exec.unhandled.push(thrown);
    }
  }
}

/** Finishes a call: reports its errors, then makes the calls that its hooks queued. */
function drain(exec: ExecutionContext): void {
  for (let calls = 0; ; calls++) {
    handleErrors(exec);
    const queued = exec.agent.extras?.queued;
    const call = queued?.shift();
    if (!call) break;
    exec.attach(exec.agent);
    if (calls < LIMITS.queuedCalls) call(exec);
    else {
      exec.at(exec.plan.root, "");
      exec.report("endless-calls", { limit: LIMITS.queuedCalls });
      handleErrors(exec);
      queued!.length = 0;
    }
  }
  exec.needsDraining = false;
}

/** Does `work` on the agent now or, if one of the agent's own hooks is asking, when the current call has ended. */
export function operate<Argument>(
  agent: AgentState,
  work: (exec: ExecutionContext, argument: Argument) => void,
  argument: Argument,
): void {
  const busy = executionOf(agent);
  if (busy) {
    enqueue(busy, work, argument);
    return;
  }
  const exec = beginExecution();
  exec.attach(agent);
  try {
    work(exec, argument);
    if (exec.needsDraining) drain(exec);
    throwFirst(exec.unhandled);
  } finally {
    endExecution(exec);
  }
}

function enqueue<Argument>(
  busy: ExecutionContext,
  work: (exec: ExecutionContext, argument: Argument) => void,
  argument: Argument,
): void {
  const extras = extrasOf(busy.agent);
  busy.needsDraining = true;
  extras.queued ??= [];
  // With more than these, `drain` is sure to give up, report it, and discard the rest.
  if (extras.queued.length > LIMITS.queuedCalls) return;
  extras.queued.push((exec) => {
    try {
      work(exec, argument);
    } catch (thrown) {
      // Whoever asked has returned by now, so a refusal is reported like any other error.
      exec.at(exec.plan.root, "");
      exec.caught(thrown);
    }
  });
}

function takeOver(exec: ExecutionContext, from: ExecutionContext): void {
  exec.errors = from.errors;
  exec.needsDraining = true;
  // The calls that a tick queues go on with its count of steps, or each would get the whole limit.
  exec.steps = from.steps;
  from.errors = undefined;
  from.steps = 0;
  from.needsDraining = from.hasGivenUp = false;
}

/** Ends a call that a ticker made. A queued call may swap the graph, so it cannot be made on the ticker's execution. */
export function finishCall(agent: AgentState, from: ExecutionContext): void {
  operate(agent, takeOver, from);
}
