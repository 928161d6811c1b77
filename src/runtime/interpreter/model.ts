// What the interpreter works on: a program that all its agents share, and the little that each agent keeps.

import { LIMITS } from "../../compiler/graph/limits.ts";
import type { Problem } from "../../compiler/graph/problem.ts";
import type { Graph, Result } from "../../compiler/graph/types.ts";
import type { Type } from "../../compiler/graph/value-types.ts";
import { ENDED, HAS_RAISED } from "../../compiler/plan/mode.ts";
import { type Outcome, RUNNING, SUCCESS } from "../../compiler/plan/outcome.ts";
import type { Plan, PlanNode, PlanState } from "../../compiler/plan/plan.ts";
import type {
  Agent,
  Binding,
  BoundCode,
  HostContext,
  LoadOptions,
  StateChange,
  Task,
  TaskContext,
  TaskStatus,
  Variables,
} from "../api.ts";
import type { AgentError } from "../error.ts";
import type { MountedNodes, Saved } from "../saving/format.ts";
import type { Renames } from "../saving/renames.ts";
import type { TraceEntry, TraceListener } from "../trace.ts";
import type { DelayedCalls } from "./delayed-calls.ts";
import type { ExecutionContext } from "./execution-context.ts";
import type { InputListener, Payload } from "./input.ts";
import type { Listeners } from "./listeners.ts";

export function resultOf(outcome: number): Result {
  return outcome === SUCCESS ? "success" : "failure";
}

export function statusOf(outcome: Outcome): TaskStatus {
  return outcome === RUNNING ? "running" : resultOf(outcome);
}

export type Callable = (ctx: HostContext, ...args: unknown[]) => unknown;

export interface Bound {
  given: Binding;
  create(ctx: HostContext): BoundCode;
  /** Where among an agent's other values generated code looks for the node's context. Nodes may share one. */
  slot: number;
}

/** Ticks one agent, or the rows of a page. */
export interface Ticker {
  exec: ExecutionContext;
  /** The bits of a mode that it cannot tick an agent with. */
  apart: number;
  /** A whole call for one agent, which begins the execution itself. */
  tick(agent: AgentState, dt: number): void;
  /**
   * Its execution has been begun. It stops at a row that it cannot tick, or after one whose execution needs draining, and
   * returns that row, or else `end`.
   */
  tickRows(page: Page, first: number, end: number, dt: number): number;
  /** Another like it, for the agents that game code ticks while this one is at work. */
  inner: Ticker | undefined;
}

/** A plan with the game's code. */
export interface Program extends Pick<LoadOptions, "answer" | "offers" | "gameOf" | "onLog" | "onError"> {
  plan: Plan;
  /** By the index of each host function; absent where the preview runs. */
  supplied: (Callable | Task | undefined)[];
  /** By a field's index, the function that the game gave to read it. */
  fieldReaders: (((object: unknown) => unknown) | undefined)[];
  /** What the game does not supply is stood in for. */
  previews: boolean;
  bound: ReadonlyMap<PlanNode, Bound> | undefined;
  /** Generates the code, if that is yet to be done. A graph that only traced agents run never needs any. */
  prepare: (() => void) | undefined;
  /** Makes generated code: for any page, or for one alone, which is faster. Absent if only the interpreter can run it. */
  compile: ((page?: Page, records?: boolean) => Ticker) | undefined;
  /** How many times that has been done. */
  copies: number;
  /** For any page, once it has been needed. */
  ticker: Ticker | undefined;
  /** Likewise, for agents that are being recorded. */
  recording: Ticker | undefined;
  /** The memory of an agent that has not started. */
  blank: Pick<Page, "numbers" | "words" | "values">;
  /** Agents outside a group take their rows from one page, since typed arrays each would cost more than the rows do. */
  slab: Page | undefined;
  slabUsed: number;
  /** The events with no payload that have been sent, each made once and numbered from 1. */
  plainEvents: { numbers: Map<string, number>; events: AgentEvent[] };
  /** The names that its listeners and transitions wait for, once that has been needed. */
  eventPatterns: ReadonlySet<string> | undefined;
  viewBlackboard: ((agent: AgentState) => Variables) | undefined;
  /** Some agent of it has been given a squad, so its shared variables may not be its group's. */
  hasSquads: boolean;
  /** The last seed that was given by default, or a higher one that was restored. */
  spawned: number;
  /** What it was loaded from, for mounting a subtree. */
  source: ProgramSource | undefined;
}

export interface ProgramSource {
  graph: Graph;
  options: LoadOptions;
  /** Handed in by `load`, so that a game with only exported modules does not ship the compiler. */
  remount?(base: Program, wanted: Mounting, renames: Renames, lost: Problem[]): Mounts | undefined;
}

/** What is to be mounted on a graph, with the game code that came with it. */
export interface Mounting {
  saved: MountedNodes;
  /** The object that has each host function. */
  holders: ReadonlyMap<string, object>;
  bind: Readonly<Record<string, Binding>>;
}

/** What one agent has mounted on `base`, and the `program` that this comes to. */
export interface Mounts extends Mounting {
  saved: NonNullable<Saved["mounts"]>;
  base: Program;
  program: Program;
}

/** One `shared` variable of a squad. */
export interface SharedCell {
  type: Type;
  /** For a flag: counts the times that it was set, and is negated when it is unset. */
  value: unknown;
  /** For a flag: the highest count that any member has cleared, where a new member begins. */
  cleared: number;
  given: boolean;
  /** As the first member to declare it said. */
  isConst: boolean;
  /** It came from a squad's snapshot, and no member has declared it since. */
  isRestored?: boolean;
  /** How many times it has been written. */
  writes: number;
  /** The member whose code wrote it last. One that has ended is held weakly. */
  writer: AgentState | WeakRef<AgentState> | undefined;
}

/** The members that hold a claim for one key, each with the number of its nodes that do. */
export type Holders = Map<AgentState, number>;

/** What the members of a squad have in common. A group has one, for those of its agents that were given no other. */
export interface SquadState {
  readonly cellsByName: Map<string, SharedCell>;
  /** By the claim's name and then by key, for as long as any member holds it. */
  readonly claims: Map<string, Map<unknown, Holders>>;
  /** Every member that has not ended, and perhaps other agents. */
  members: Iterable<AgentState>;
}

/** An agent's place in the squad that it was given. */
export interface Membership {
  readonly squad: SquadState & {
    members: Set<AgentState>;
    /** Each is told of a member that has just been spawned, restored or reset. */
    greeters?: Set<(member: AgentState) => void>;
  };
  /** By `Variable.shared`. */
  cells: SharedCell[];
}

/** What the agents of one group have in common; an agent outside a group is in a group of one. */
export interface GroupState {
  program: Program;
  /** By `Variable.shared`. */
  cells: SharedCell[];
  cellsByName: Map<string, SharedCell>;
  /** Absent outside a group. */
  squad: SquadState | undefined;
}

/** Rows of memory, one for each of some agents of one group state. */
export interface Page {
  readonly groupState: GroupState;
  /** Two views of the same bytes. */
  readonly numbers: Float64Array;
  readonly words: Int32Array;
  readonly values: unknown[];
  /** How many numbers a row is long. */
  readonly size: number;
  /** How far apart the rows' values are; 0 if they are one agent's. */
  readonly stride: number;
  /** The agent of each row, if it is a group's. */
  readonly members: readonly AgentState[] | undefined;
  /** What ticks it, once that has been needed. */
  ticker: Ticker | undefined;
}

/** One row, which begins at `numbers[base]`, `words[2 * base]` and `values[valueBase]`. */
export interface MemoryRow extends Pick<Page, "numbers" | "words" | "values" | "groupState"> {
  readonly plan: Plan;
  readonly base: number;
  readonly valueBase: number;
  /** Those of its squad, by `Variable.shared`. */
  readonly cells: readonly SharedCell[];
  /** Present while the agent's own code is at work, rather than the game's between two calls. */
  readonly agent?: AgentState;
}

/** Never changed, since the members of a group are all given the same one. */
export interface AgentEvent {
  name: string;
  payload: Payload | undefined;
  /** Only such a name matches any but itself. */
  isDotted: boolean;
  /** Once it is buffered, the last time at which it is offered. */
  until: number | undefined;
}

/** A function that game code has registered. The node and context that did so say whether a restore can do it again. */
export interface Callback {
  call: () => void;
  node: PlanNode;
  ctx?: HostContext;
}

/** What game code has registered for one active state. */
export interface Owned {
  cleanUps: Callback[];
  delayed: DelayedCalls;
}

export interface BoundInstance {
  given: Binding;
  behaviour: BoundCode;
  ctx: RunningTask;
}

/** The context of a task or of bound code, which may be used between ticks. */
export interface NodeContext extends TaskContext {
  at: PlanNode;
  /** A result that came through `finish` or `fail`, or from a promise, and waits to be polled. */
  outcome: Outcome;
  /** The game's code, while calling that, or its `update`, is all that a tick has to do. */
  polled: Callable | Task | BoundCode | undefined;
}

export interface RunningTask extends NodeContext {
  agent: AgentState;
  name: string;
  args: readonly unknown[];
  startedAt: number;
  /** What was started, so that a swap does not hand the cancelling to other code. */
  work: Callable | Task | undefined;
  /** After a restore it is "restarting" if it had been waiting for a promise, and otherwise "restored". */
  phase: "new" | "restored" | "restarting" | "polled" | "awaited";
  rejection: { thrown: unknown } | undefined;
  abort(): void;
}

/** What most agents never need, so it is made on demand. */
export interface Extras {
  events: AgentEvent[];
  raised: AgentEvent[];
  queued?: ((exec: ExecutionContext) => void)[];
  owned?: Map<PlanState, Owned>;
  instances?: Map<PlanNode, BoundInstance>;
  /** The names of the events that have been reported as lost, since its inbox last had room. */
  overflowed?: Set<string>;
  // Each is absent while it would be empty.
  tracers?: Listeners<TraceListener>;
  recorders?: Listeners<InputListener>;
  changeListeners?: Listeners<(change: StateChange, agent: Agent) => void>;
  conditions?: Map<string, TraceEntry>;
  onError?: (error: AgentError) => void;
  mounts?: Mounts;
  membership?: Membership;
  mismatches?: readonly Problem[];
  blackboard?: Variables;
  /** The state that it was spawned in, if that was asked for. */
  start?: string;
}

export interface AgentState extends Agent, MemoryRow {
  page: Page;
  row: number;
  mode: number;
  extras: Extras | undefined;
  /** The values that it was spawned with, for `reset`. */
  given: Record<string, unknown> | undefined;
  /** The context that plain host functions get, and new ones for tasks and bound code. */
  hostContext(): HostContext;
  nodeContext(node: PlanNode): RunningTask;
}

export function extrasOf(agent: AgentState): Extras {
  agent.extras ??= { events: [], raised: [] };
  return agent.extras;
}

/** Nothing for an agent that is alone. */
export function squadOf(agent: AgentState): SquadState | undefined {
  return agent.extras?.membership?.squad ?? agent.groupState.squad;
}

export function hasEnded(agent: AgentState): boolean {
  return (agent.mode & ENDED) !== 0;
}

export function newEvent(name: string, payload?: AgentEvent["payload"], until?: number): AgentEvent {
  return { name, payload, isDotted: name.includes("."), until };
}

export function fieldOf(event: AgentEvent | undefined, name: string): unknown {
  const payload = event?.payload;
  for (let at = 0; payload && at < payload.length; at++) if (payload[at]![0] === name) return payload[at]![1];
  return undefined;
}

export function raise(agent: AgentState, name: string, payload?: AgentEvent["payload"]): void {
  const { raised } = extrasOf(agent);
  // With more than these, the next settle is sure to give up, report it, and discard the rest.
  if (raised.length <= LIMITS.settleSteps) raised.push(newEvent(name, payload));
  agent.mode |= HAS_RAISED;
}
