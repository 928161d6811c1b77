// One call into an agent, from its start to the reporting of its errors. Calls nest, but never on one agent.
import { LIMITS } from "../../compiler/graph/limits.ts";
import { throwFirst } from "../error.ts";
import { ExecutionContext } from "./execution-context.ts";
import type { Input } from "./input.ts";
import { type AgentState, extrasOf } from "./model.ts";

let innermost: ExecutionContext | undefined;
const spare: ExecutionContext[] = [];

/** The execution that is working on this agent, if one is. */
export function executionOf(agent: AgentState): ExecutionContext | undefined {
  let exec = innermost;
  while (exec && exec.agent !== agent) exec = exec.outer;
  return exec;
}

export function beginExecution(exec: ExecutionContext = spare.pop() ?? new ExecutionContext()): ExecutionContext {
  exec.outer = innermost;
  exec.isOpen = true;
  exec.settling = -1;
  exec.turns = 0;
  innermost = exec;
  return exec;
}

export function endExecution(exec: ExecutionContext): void {
  innermost = exec.outer;
  exec.isOpen = false;
  // A waiting execution must not keep a game's objects alive.
  exec.page = exec.alone = exec.unhandled = exec.locals = undefined as never;
  if (exec.isShared) spare.push(exec);
}

export function isIdle(): boolean {
  return innermost === undefined;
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
  if (from.settling === from.row) Object.assign(exec, { settling: exec.row, steps: from.steps });
  from.errors = undefined;
  from.needsDraining = false;
}

/** Ends a call that a ticker made. A queued call may swap the graph, so it cannot be made on the ticker's execution. */
export function finishCall(agent: AgentState, from: ExecutionContext): void {
  operate(agent, takeOver, from);
}
