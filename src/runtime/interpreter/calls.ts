// One call into an agent, from its start to the reporting of its errors. Calls nest, but never on one agent.
import { LIMITS } from "../../compiler/graph/limits.ts";
import { AgentError } from "./error.ts";
import type { Input } from "./input.ts";
import { type Body, extrasOf } from "./model.ts";
import { Run } from "./run.ts";

let innermost: Run | undefined;
const spare: Run[] = [];

/** The run that is working on this agent, if one is. */
export function runOf(agent: Body): Run | undefined {
  let run = innermost;
  while (run && run.agent !== agent) run = run.outer;
  return run;
}

export function openRun(run: Run = spare.pop() ?? new Run()): Run {
  run.outer = innermost;
  run.isOpen = true;
  run.settling = -1;
  innermost = run;
  return run;
}

export function closeRun(run: Run): void {
  innermost = run.outer;
  run.isOpen = false;
  // A waiting run must not keep a game's objects alive.
  run.page = run.alone = run.unhandled = undefined as never;
  if (run.isShared) spare.push(run);
}

export function isIdle(): boolean {
  return innermost === undefined;
}

export function record(agent: Body, input: Input): void {
  for (const listener of agent.extras?.recorders?.list ?? []) listener(input);
}

function handleErrors(run: Run): void {
  const { errors = [], agent } = run;
  const handler = agent.extras?.onError ?? run.program.onError;
  run.errors = undefined;
  for (const error of errors) {
    try {
      if (!handler) throw error;
      handler(error);
    } catch (thrown) {
      run.unhandled ??= [];
      run.unhandled.push(thrown);
    }
  }
}

/** Finishes a call: reports its errors, then makes the calls that its hooks queued. */
function drain(run: Run): void {
  for (let calls = 0; ; calls++) {
    handleErrors(run);
    const queued = run.agent.extras?.queued;
    const call = queued?.shift();
    if (!call) break;
    run.attach(run.agent);
    if (calls < LIMITS.queuedCalls) call(run);
    else {
      run.at(run.plan.root, "");
      run.report("endless-calls", { limit: LIMITS.queuedCalls });
      handleErrors(run);
      queued!.length = 0;
    }
  }
  run.needsDraining = false;
}

export function throwFirst(unhandled: readonly unknown[] | undefined): void {
  if (!unhandled?.length) return;
  const [first, ...others] = unhandled;
  if (first instanceof AgentError)
    for (const other of others) if (other instanceof AgentError) first.others.push(other, ...other.others.splice(0));
  throw first;
}

/** Does `work` on the agent now or, if one of the agent's own hooks is asking, when the current call has ended. */
export function operate<Argument>(agent: Body, work: (run: Run, argument: Argument) => void, argument: Argument): void {
  const busy = runOf(agent);
  if (busy) {
    enqueue(busy, work, argument);
    return;
  }
  const run = openRun();
  run.attach(agent);
  try {
    work(run, argument);
    if (run.needsDraining) drain(run);
    throwFirst(run.unhandled);
  } finally {
    closeRun(run);
  }
}

function enqueue<Argument>(busy: Run, work: (run: Run, argument: Argument) => void, argument: Argument): void {
  const extras = extrasOf(busy.agent);
  busy.needsDraining = true;
  extras.queued ??= [];
  // With more than these, `drain` is sure to give up, report it, and discard the rest.
  if (extras.queued.length > LIMITS.queuedCalls) return;
  extras.queued.push((run) => {
    try {
      work(run, argument);
    } catch (thrown) {
      // Whoever asked has returned by now, so a refusal is reported like any other error.
      run.at(run.plan.root, "");
      run.caught(thrown);
    }
  });
}
