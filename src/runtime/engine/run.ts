// One call into an agent, from its start to the reporting of its errors.
import { LIMITS } from "../graph/limits.ts";
import type { ProblemCode } from "../graph/messages.ts";
import { type ProblemValues, problem, within } from "../graph/problem.ts";
import type { Plan, PlanNode, PlanTransition, PlanTree } from "../plan/plan.ts";
import { TICK, TIME } from "../plan/slots.ts";
import { AgentError, describeThrown } from "./error.ts";
import type { Input } from "./input.ts";
import { type AgentEvent, type Body, type Compiled, extrasOf, NONE, type Outcome, type Program } from "./model.ts";
import type { Reading, Spot, TraceDetail } from "./trace.ts";

export const NO_ARGUMENTS: readonly unknown[] = [];

/** What the engine needs while it works on an agent, and the agent does not keep. */
export class Run {
  agent!: Body;
  program!: Program;
  plan!: Plan;
  /** Set while generated code is ticking the agent. */
  compiled: Compiled | undefined = undefined;
  traced = false;
  errors: AgentError[] | undefined = undefined;
  /** There are errors to report, or queued calls to make. */
  needsDraining = false;
  /** Errors that no handler took, to be thrown when every agent has had its turn. */
  unhandled: unknown[] | undefined = undefined;

  // The code that is running, and what it can read.
  node!: PlanNode;
  hook = "";
  list: Spot["list"] = undefined;
  item = 0;
  dt = 0;
  event: AgentEvent | undefined = undefined;
  fromState = "";
  toState = "";
  args: readonly unknown[] = NO_ARGUMENTS;
  taskTime = 0;
  /** Collects the values that a traced condition sees. */
  readings: Reading[] | undefined = undefined;
  /** What `finish()` or `fail()` said in the action or task that is running. */
  ending: Outcome = NONE;

  /** The running children that reactive composites will abort if lasting work starts, outermost first. */
  readonly threatened: PlanTree[] = [];
  /** By lane: how its state stood before this check's step, or 0 once it has been left. */
  standing = new Int8Array(0);
  /** Each completion's `when`, once this check has worked it out. */
  completions: Map<PlanTransition, boolean> | undefined = undefined;
  /** The states that took part in the latest steps of a settle that is nearing its limit. */
  looping: Set<string> | undefined = undefined;

  use(program: Program): void {
    this.traced = false;
    if (this.program === program) return;
    const { plan } = program;
    this.program = program;
    this.plan = plan;
    this.node = plan.root;
    if (this.standing.length < plan.lanesEnd) this.standing = new Int8Array(plan.lanesEnd);
  }

  attach(agent: Body): void {
    this.use(agent.home.program);
    this.agent = agent;
    this.compiled = undefined;
    this.traced = agent.extras?.tracers !== undefined;
    this.dt = 0;
  }

  get numbers(): Float64Array {
    return this.agent.numbers;
  }

  get base(): number {
    return this.agent.base;
  }

  at(node: PlanNode, hook: string, list?: Spot["list"], item = 0): void {
    this.node = node;
    this.hook = hook;
    this.list = list;
    this.item = item;
  }

  get spot(): Spot {
    const { node, hook, list, item } = this;
    return list ? { node: node.id, hook, list, item } : { node: node.id, hook };
  }

  get time(): number {
    return this.numbers[this.base + TIME]!;
  }

  /** Callers test `traced` first, so that an agent which nobody watches builds no entries. */
  emit(detail: TraceDetail): void {
    const entry = Object.assign(detail, { tick: this.numbers[this.base + TICK]!, time: this.time });
    for (const listener of this.agent.extras?.tracers ?? []) {
      try {
        listener(entry);
      } catch (thrown) {
        this.note("game-threw", { detail: describeThrown(thrown) }, thrown);
      }
    }
  }

  private note(code: ProblemCode, values: ProblemValues, cause?: unknown): AgentError {
    const { node, hook, list, item } = this;
    const place = within({ ...node.place, node: node.id }, ...(list ? [list, item] : []), ...(hook ? [hook] : []));
    const error = new AgentError(problem(code, place, values), node.id, hook, this.agent, cause);
    this.errors ??= [];
    this.errors.push(error);
    this.needsDraining = true;
    return error;
  }

  /** Keeps an error at the code that is running, until the call has ended. */
  report(code: ProblemCode, values: ProblemValues, cause?: unknown): void {
    const { message, problem: noted } = this.note(code, values, cause);
    if (this.traced) this.emit({ type: "error", message, problem: noted, ...this.spot });
  }

  caught(thrown: unknown): void {
    this.args = NO_ARGUMENTS;
    this.report("game-threw", { detail: describeThrown(thrown) }, thrown);
  }
}

/** Game code may tick another agent, so runs nest. Those up to `depth` are under way; the rest wait to be reused. */
const runs: Run[] = [];
let depth = 0;

/** The run that is working on this agent, if one is. */
export function runOf(agent: Body): Run | undefined {
  for (let level = depth - 1; level >= 0; level--) if (runs[level]!.agent === agent) return runs[level];
  return undefined;
}

export function openRun(): Run {
  if (depth === runs.length) runs.push(new Run());
  return runs[depth++]!;
}

export function closeRun(run: Run): void {
  depth--;
  // A waiting run must not keep a game's objects alive.
  run.agent = undefined as never;
  run.unhandled = undefined;
}

export function isIdle(): boolean {
  return depth === 0;
}

export function record(agent: Body, input: Input): void {
  for (const listener of agent.extras?.recorders ?? []) listener(input);
}

export function leaveUnhandled(run: Run, thrown: unknown): void {
  run.unhandled ??= [];
  run.unhandled.push(thrown);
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
      leaveUnhandled(run, thrown);
    }
  }
}

/** Finishes a call: reports its errors, then makes the calls that its hooks queued. */
export function drain(run: Run): void {
  for (let calls = 0; ; calls++) {
    handleErrors(run);
    const queued = run.agent.extras?.queued;
    const call = queued?.shift();
    if (!call) break;
    run.attach(run.agent);
    if (calls < LIMITS.queuedCalls) call();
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
    for (const other of others) if (other instanceof AgentError) first.others.push(other);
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

function enqueue<Argument>(run: Run, work: (run: Run, argument: Argument) => void, argument: Argument): void {
  const extras = extrasOf(run.agent);
  run.needsDraining = true;
  extras.queued ??= [];
  extras.queued.push(() => {
    try {
      work(run, argument);
    } catch (thrown) {
      // Whoever asked has returned by now, so a refusal is reported like any other error.
      run.at(run.plan.root, "");
      run.caught(thrown);
    }
  });
}
