// How tools look into an agent beyond its public methods. No tool reads an agent's memory itself,
// so that memory can be laid out anew without changing any.

import { Report } from "../compiler/graph/report.ts";
import { TREE_KINDS } from "../compiler/graph/tree-kinds.ts";
import type { Result } from "../compiler/graph/types.ts";
import { type Expression, keptVariables, type Variable } from "../compiler/language/code.ts";
import { HAS_EVENTS, HAS_FINISHED, SUSPENDED, WATCHED } from "../compiler/plan/mode.ts";
import { NONE } from "../compiler/plan/outcome.ts";
import type { Plan, PlanState, PlanTransition } from "../compiler/plan/plan.ts";
import { cooldownSlot, RANDOM } from "../compiler/plan/slots.ts";
import { LiveAgent } from "./agents/agent.ts";
import { LiveGroup } from "./agents/group.ts";
import { loadedProgram, loneGroupState } from "./agents/group-state.ts";
import { createProgram } from "./agents/program.ts";
import { traceWrite } from "./agents/variables.ts";
import type { Agent, Group, LoadedGraph, LoadOptions } from "./api.ts";
import { published } from "./collections.ts";
import { activeLeaves, activeStates, entryTime, finishedAs, previousState } from "./interpreter/active.ts";
import { type AsideOptions, aside, type Evaluate } from "./interpreter/aside.ts";
import { executionOf, operate } from "./interpreter/calls.ts";
import { exitOrder } from "./interpreter/change.ts";
import { claimingNodes, heldKey } from "./interpreter/claims.ts";
import { armingEvent } from "./interpreter/delays.ts";
import { evaluate } from "./interpreter/evaluate.ts";
import type { ExecutionContext } from "./interpreter/execution-context.ts";
import { test } from "./interpreter/hooks.ts";
import { waitingEvents } from "./interpreter/inbox.ts";
import { type GivenAnswer, takeAnswers } from "./interpreter/last-answers.ts";
import { read, setWord, word, write } from "./interpreter/memory.ts";
import {
  type AgentEvent,
  type AgentState,
  extrasOf,
  type Program,
  resultOf,
  type SharedCell,
} from "./interpreter/model.ts";
import { Selection } from "./interpreter/select.ts";
import { nameOfMember } from "./interpreter/squad.ts";
import { start } from "./interpreter/start.ts";
import { taskOf } from "./interpreter/tasks.ts";
import type { TraceListener } from "./trace.ts";

export { recordInputs } from "./agents/agent.ts";
export { knownFields } from "./interpreter/inbox.ts";
export { type AgentEvent, newEvent, type SharedCell } from "./interpreter/model.ts";

const internal = (agent: Agent): AgentState => agent as AgentState;

export function isAgent(value: unknown): value is Agent {
  return value instanceof LiveAgent;
}

export function isGroup(value: unknown): value is Group {
  return value instanceof LiveGroup;
}

/** The members, only to be read and only for now. Iterating over a group would copy them. */
export function membersOf(group: Group): readonly Agent[] {
  return (group as LiveGroup).agents;
}

/** A graph as it was loaded. All that run it have the same object, so it can be a key. */
export type ProgramInfo = Readonly<Pick<Program, "plan" | "source" | "bound" | "supplied" | "previews">>;

export function programOf(subject: Agent | Group | LoadedGraph): ProgramInfo {
  return (subject as AgentState | LiveGroup).groupState?.program ?? loadedProgram(subject as LoadedGraph);
}

export function planOf(subject: Agent | Group | LoadedGraph): Plan {
  return programOf(subject).plan;
}

/** In document order. */
export function activeStatesOf(agent: Agent): PlanState[] {
  return activeStates(internal(agent));
}

/** The active states that have no active child. */
export function activeLeavesOf(agent: Agent): PlanState[] {
  return activeLeaves(internal(agent));
}

/** The result of an active state, once it has finished. */
export function resultOfState(agent: Agent, state: PlanState): Result | undefined {
  const outcome = finishedAs(internal(agent), state);
  return outcome === NONE ? undefined : resultOf(outcome);
}

/** The name of each task under way, by the id of its node. */
export function runningTasksOf(agent: Agent): Map<string, string> {
  const tasks = new Map<string, string>();
  for (const node of activeStatesOf(agent).flatMap(({ treeNodes }) => treeNodes)) {
    const task = node.task && taskOf(internal(agent), node);
    if (task) tasks.set(node.id, task.name);
  }
  return tasks;
}

/** The `shared` variables, in the plan's order. A flag's value is a count, which shows even a setting that was used up. */
export function sharedValuesOf(agent: Agent): unknown[] {
  return internal(agent).cells.map(({ value }) => value);
}

/** Puts in an agent's trace what other members have written since `sharedValuesOf` gave `before`, as a replay would. */
export function traceSharedWrites(agent: Agent, before: readonly unknown[]): void {
  const state = internal(agent);
  for (const variable of state.plan.shared) {
    const { value, writer } = state.cells[variable.shared]!;
    if (Object.is(value, before[variable.shared])) continue;
    const member = writer && "deref" in writer ? writer.deref() : writer;
    traceWrite(state, variable, read(state, variable), member && nameOfMember(member));
  }
}

/** A claim that an agent holds. */
export interface HeldClaim {
  name: string;
  /** The id of the state or tree node that holds it. */
  node: string;
  /** Absent if the claim is used without one. */
  key?: unknown;
}

/** In document order. Ask each member to learn who holds what. */
export function claimsHeldBy(agent: Agent): HeldClaim[] {
  return claimingNodes(internal(agent)).flatMap(({ id, claim }) => {
    const key = heldKey(internal(agent), claim!);
    return key === null ? [] : { name: claim!.name, node: id, ...(claim!.key && { key }) };
  });
}

/** Whether it is traced or recorded, which makes its ticks slower. */
export function isWatched(agent: Agent): boolean {
  return (internal(agent).mode & WATCHED) !== 0;
}

/** A debugger's pause. The game's `resume` does not end it, and a snapshot does not keep it. */
export function setSuspended(agent: Agent, isSuspended: boolean): void {
  if (isSuspended) internal(agent).mode |= SUSPENDED;
  else internal(agent).mode &= ~SUSPENDED;
}

/** Asks the interpreter a question between calls. That may draw random numbers and call the game, so ask a copy. */
function ask<Answer>(copy: Agent, question: (exec: ExecutionContext) => Answer): Answer {
  let answer: Answer;
  const work = (exec: ExecutionContext): void => {
    answer = question(exec);
  };
  operate(internal(copy), work, undefined);
  return answer!;
}

/** Tests a condition of the copy's own plan, as if it were written on the root. */
export function testCondition(copy: Agent, condition: Expression): boolean {
  return ask(copy, (exec) => test(exec, condition, exec.plan.root, "when"));
}

/** Works out code between ticks, and leaves the agent just as it was. */
export function lookAside<Result>(agent: Agent, options: AsideOptions, work: (evaluate: Evaluate) => Result): Result {
  return aside(internal(agent), options, work);
}

/** What an agent with invariants and previews has been told since this was last asked, which has to be each tick. */
export function takeAnswersOf(agent: Agent): readonly GivenAnswer[] {
  return takeAnswers(internal(agent));
}

/** The states that a transition would exit and enter, in order, or else the state that could not start. */
export function selectFor(
  copy: Agent,
  transition: PlanTransition,
): { exits: PlanState[]; entries: PlanState[]; obstacle?: PlanState } {
  const { domain } = transition;
  if (!domain) return { exits: [], entries: [] };
  return ask(copy, (exec) => {
    const selection = new Selection(exec);
    if (!selection.below(domain, transition))
      return { exits: [], entries: [], obstacle: selection.obstacle?.state ?? domain };
    return { exits: exitOrder(exec, domain), entries: selection.chosen.map(({ state }) => state) };
  });
}

/** A raw copy of a sandbox's agent, which is many times cheaper than a snapshot. Only that sandbox reads it. */
export interface MemoryCopy {
  readonly numbers: Float64Array;
  readonly values: readonly unknown[];
  readonly cells: readonly SharedCell[];
  readonly mode: number;
  readonly events: readonly AgentEvent[];
}

/** Is told what an agent remembers apart from its variables. */
export interface ProgressVisitor {
  /** `id` tells the clocks of one state apart. A clock that is stopped is due at NaN. */
  clock(id: number, due: number): void;
  /** Two agents whose marks are the same are at the same place. */
  mark(value: unknown): void;
}

/** An agent that no game owns, which a search can put back to any moment and give any values. It has not started. */
export class Sandbox {
  private readonly state: AgentState;
  private readonly lastingClocks: number[];
  private readonly histories: number[];

  constructor(plan: Plan, options: Pick<LoadOptions, "answer" | "onError">, trace: TraceListener) {
    const program = createProgram(plan, { ...options, previews: true }, new Report());
    this.state = new LiveAgent(loneGroupState(program), { trace });
    this.lastingClocks = plan.nodes.flatMap((node) => cooldownSlot(node) ?? []);
    this.lastingClocks.push(...plan.caches.map(({ slot }) => slot));
    this.histories = plan.states.map(({ historySlot }) => historySlot).filter((slot) => slot >= 0);
  }

  get agent(): Agent {
    return this.state;
  }

  get randomState(): number {
    return word(this.state, RANDOM);
  }

  /** Whether the next check may have a finished state to move on from. */
  get mayMoveOn(): boolean {
    return (this.state.mode & HAS_FINISHED) !== 0;
  }

  get waitingEvents(): readonly AgentEvent[] {
    return waitingEvents(this.state);
  }

  /** During a call: the event that is being delivered. */
  get event(): AgentEvent | undefined {
    return executionOf(this.state)?.event;
  }

  /** During a call: the value of an expression in the code that is running. */
  evaluate(expression: Expression): unknown {
    return evaluate(executionOf(this.state)!, expression);
  }

  start(seed: number, first?: PlanState): void {
    setWord(this.state, RANDOM, seed);
    operate(this.state, start, first);
  }

  read(variable: Variable): unknown {
    return read(this.state, variable);
  }

  write(variable: Variable, value: unknown): void {
    write(this.state, variable, value);
  }

  /** Unlike `send`, it checks nothing and keeps the very objects, so that `event` can be found among them. */
  post(events: readonly AgentEvent[]): void {
    waitingEvents(this.state).push(...events);
    if (events.length > 0) this.state.mode |= HAS_EVENTS;
  }

  entryTime(state: PlanState): number {
    return entryTime(this.state, state);
  }

  /** The clocks and the tree of an active state. */
  visitState(state: PlanState, { clock, mark }: ProgressVisitor): void {
    const { numbers, base } = this.state;
    for (const { slot } of state.entryClocks) clock(slot, numbers[base + slot]!);
    for (const { for: held } of state.checked) if (held) clock(held.slot, numbers[base + held.slot]!);
    for (const delay of state.delays) {
      clock(delay.clock.slot, numbers[base + delay.clock.slot]!);
      const event = armingEvent(this.state, delay);
      if (event) for (const value of [event.name, ...(event.payload ?? []).flat()]) mark(value);
    }
    if (state.keepsPrevious) mark(previousState(this.state, state));
    for (const { kind, runningSlot, dataSlot, amount, children, index } of state.treeNodes) {
      const position = word(this.state, runningSlot);
      if (position === 0) continue;
      mark(`n${index}`);
      mark(position);
      const { memory } = TREE_KINDS[kind];
      if (memory === "timer" && amount) clock(dataSlot, numbers[base + dataSlot]!);
      else if (memory === "numbers") mark(numbers[base + dataSlot]);
      for (const { markSlot } of children) if (markSlot >= 0) mark(numbers[base + markSlot]);
    }
  }

  /** What outlasts a state: cooldowns, history and the results of named conditions. */
  visitLasting({ clock, mark }: ProgressVisitor): void {
    const { numbers, base, plan } = this.state;
    for (const slot of this.lastingClocks) clock(slot, numbers[base + slot]!);
    for (const slot of this.histories) mark(word(this.state, slot));
    for (const kept of plan.caches.flatMap(keptVariables)) mark(this.read(kept));
  }

  save(): MemoryCopy {
    const events = [...this.waitingEvents];
    const { numbers, base, page, values, groupState, mode } = this.state;
    // A draft goes on changing, so the copy takes its value.
    const cells = groupState.cells.map((cell) => ({ ...cell, value: cell.value }));
    return { numbers: numbers.slice(base, base + page.size), values: values.map(published), cells, mode, events };
  }

  restore({ numbers, values, cells, mode, events }: MemoryCopy): void {
    const { state } = this;
    state.numbers.set(numbers, state.base);
    Object.assign(state.values, values);
    for (const [at, cell] of cells.entries()) Object.assign(state.groupState.cells[at]!, cell);
    state.mode = mode;
    Object.assign(extrasOf(state), { events: [...events], raised: [] });
  }
}
