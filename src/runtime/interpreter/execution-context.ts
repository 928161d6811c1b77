import type { ProblemCode } from "../../compiler/graph/messages.ts";
import { type ProblemValues, problem, within } from "../../compiler/graph/problem.ts";
import type { Variable } from "../../compiler/language/code.ts";
import { WATCHED } from "../../compiler/plan/mode.ts";
import { NONE, type Outcome } from "../../compiler/plan/outcome.ts";
import type { Plan, PlanNode, PlanState, PlanTransition, PlanTree } from "../../compiler/plan/plan.ts";
import { MODE, TIME } from "../../compiler/plan/slots.ts";
import { AgentError, describeThrown } from "../error.ts";
import type { CodeLocation, Ranking, Reading, TraceDetail } from "../trace.ts";
import { ticksOf } from "./memory.ts";
import type { AgentEvent, AgentState, GroupState, MemoryRow, Page, Program, SharedCell } from "./model.ts";

export const NO_ARGUMENTS: readonly unknown[] = [];

/** What the interpreter needs while it works on an agent, and the agent does not keep. */
export class ExecutionContext implements MemoryRow {
  program!: Program;
  plan!: Plan;
  // The agent's memory. Generated code goes from one member to the next by setting `row` or `alone`; see `caughtUp`.
  page!: Page;
  numbers!: Float64Array;
  words!: Int32Array;
  row = 0;
  base = 0;
  alone: AgentState | undefined = undefined;

  /** Game code may tick another agent, so executions nest. */
  outer: ExecutionContext | undefined = undefined;
  readonly isShared: boolean;
  /** If it is the execution of generated code: where that code is written, and the position in this that it is at, or -1. */
  places: readonly [node: number, hook: string, list?: CodeLocation["list"], item?: number][] | undefined = undefined;
  place = -1;
  traced = false;
  /** A tool is working out code that is no part of the run; see aside.ts. */
  isAside = false;
  errors: AgentError[] | undefined = undefined;
  /** There are errors to report, queued calls to make, or steps to stop counting. */
  needsDraining = false;
  /** Errors that no handler took, to be thrown when the call has ended. */
  unhandled: unknown[] | undefined = undefined;

  // The code that is running, and what it can read.
  node!: PlanNode;
  hook = "";
  list: CodeLocation["list"] = undefined;
  item = 0;
  dt = 0;
  event: AgentEvent | undefined = undefined;
  fromState = "";
  toState = "";
  args: readonly unknown[] = NO_ARGUMENTS;
  /** By `Local.index`, for the text that is running. Absent until that sets one. */
  locals: unknown[] | undefined = undefined;
  /** How many loops it is inside, and how many turns all loops have taken in this tick. */
  loopDepth = 0;
  turns = 0;
  /** For a traced agent, the variables that the `for` under way has assigned. */
  loopWrites: Set<Variable> | undefined = undefined;
  taskTime = 0;
  /** Collects the values that a traced condition sees. */
  readings: Reading[] | undefined = undefined;
  /** Collects the rankings that a traced value is worked out from. */
  rankings: Ranking[] | undefined = undefined;
  /** How many of the levels of `loopDepth` are queries that are still working out their lists, and so repeat nothing. */
  listDepth = 0;
  /** What `finish()` or `fail()` said in the action or task that is running. */
  ending: Outcome = NONE;

  /** The transitions that the step under way is going through. */
  readonly candidates: PlanTransition[] = [];
  /** The running children that reactive composites will abort if lasting work starts, outermost first. */
  readonly preempted: PlanTree[] = [];
  /** By lane: how its state stood before this check's step, or 0 once it has been left. */
  standing = new Int8Array(0);
  /** Each completion's `when`, once this check has worked it out. */
  completions: Map<PlanTransition, boolean> | undefined = undefined;
  /** The states that took part in the latest steps of a settle that is nearing its limit. */
  looping: Set<string> | undefined = undefined;
  /** The events that were waiting as the tick began: how many are in the list, or the number of the one in the mode, negated. */
  waiting = 0;
  /** How many of those in the list have been offered, and how many of them are buffered. */
  offered = 0;
  kept = 0;
  /** For generated code with change listeners: the domains of the moves under way, and the states that they exit. */
  readonly domains: number[] = [];
  exiting: PlanState[] = [];
  /** What the settles of this call have taken, beyond the steps that each has free. */
  steps = 0;
  /** A settle has met a limit, and those that follow in the same tick would meet it again. */
  hasGivenUp = false;

  /** A ticker's execution is given its program, and keeps it. The others are shared, and take that of each agent. */
  constructor(program?: Program) {
    this.isShared = !program;
    if (program) this.use(program);
  }

  private use(program: Program): void {
    const { plan } = program;
    this.program = program;
    this.plan = plan;
    this.node = plan.root;
    if (this.standing.length < plan.lanesEnd) this.standing = new Int8Array(plan.lanesEnd);
  }

  turnTo(page: Page, alone: AgentState | undefined, row: number): void {
    this.page = page;
    this.alone = alone;
    this.row = row;
    this.base = row * page.size;
    if (this.numbers === page.numbers) return;
    this.numbers = page.numbers;
    this.words = page.words;
  }

  attach(agent: AgentState): void {
    const { page, row } = agent;
    if (this.program !== page.groupState.program) this.use(page.groupState.program);
    this.turnTo(page, agent, row);
    this.traced = (this.mode & WATCHED) !== 0 && agent.extras!.tracers !== undefined;
    this.dt = 0;
    this.hasGivenUp = false;
  }

  /** Generated code notes only its agent and its place. The rest is worked out when something else needs it. */
  caughtUp(): this {
    const { alone, places, place } = this;
    if (places === undefined) return this;
    if (alone === undefined) this.base = this.row * this.page.size;
    else this.turnTo(alone.page, alone, alone.row);
    if (place >= 0) {
      const { 0: node, 1: hook, 2: list, 3: item } = places[place]!;
      this.at(this.plan.nodes[node]!, hook, list, item);
    }
    return this;
  }

  get agent(): AgentState {
    return this.alone ?? this.page.members![this.row]!;
  }

  get groupState(): GroupState {
    return this.page.groupState;
  }

  get cells(): readonly SharedCell[] {
    return this.program.hasSquads ? this.agent.cells : this.page.groupState.cells;
  }

  get values(): unknown[] {
    return this.page.values;
  }

  get valueBase(): number {
    return this.row * this.page.stride;
  }

  get mode(): number {
    return this.words[2 * this.base + MODE]!;
  }

  set mode(mode: number) {
    this.words[2 * this.base + MODE] = mode;
  }

  at(node: PlanNode, hook: string, list?: CodeLocation["list"], item = 0): void {
    this.place = -1;
    this.node = node;
    this.hook = hook;
    this.list = list;
    this.item = item;
  }

  get spot(): CodeLocation {
    const { node, hook, list, item } = this;
    return list ? { node: node.id, hook, list, item } : { node: node.id, hook };
  }

  get time(): number {
    return this.numbers[this.base + TIME]!;
  }

  /** Callers test `traced` first, so that an agent which nobody watches builds no entries. */
  emit(detail: TraceDetail): void {
    const entry = Object.assign(detail, { tick: ticksOf(this), time: this.time });
    for (const listener of this.agent.extras?.tracers?.list ?? []) {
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
