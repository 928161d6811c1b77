// What a game sees of the library. docs/api.md is its reference.

import type { Problem } from "../compiler/graph/problem.ts";
import type { AgentStatus, Result } from "../compiler/graph/types.ts";
import type { Links } from "../compiler/plan/files.ts";
import type { AgentError } from "./error.ts";
import type { Game } from "./game.ts";
import type { ConditionResult, NodeOrTransition, RefusalReason, TraceListener } from "./trace.ts";

/** A value whose type the graph file knows, and the compiler does not. */
// biome-ignore lint/suspicious/noExplicitAny: the graph file, not the compiler, knows these types
export type Untyped = any;

/** Variables by name. Assigning a value of the wrong type, or to a name that is not declared, throws. */
export type Variables = Record<string, Untyped>;

/** How a task or an action stands after an update. */
export type TaskStatus = "running" | Result;

/** What an update returns. */
// biome-ignore lint/suspicious/noConfusingVoidType: a method with no return statement has to fit
type Progress = TaskStatus | void;

/** The first argument of every host function. */
export interface HostContext<Owner = Untyped> {
  /** The game's object that the agent drives. */
  readonly owner: Owner;
  /** The agent that is calling. */
  readonly agent: Agent<Owner>;
  /** The agent's variables. */
  readonly blackboard: Variables;
  /** The context variables that the calling node sees. */
  readonly context: Variables;
  /** The id of the calling node. */
  readonly node: string;
  /** The seconds that this tick or frame covers; 0 outside one. */
  readonly dt: number;
  /** Runs `cleanUp` when the calling state exits, after its `exit`, newest first. */
  onExit(cleanUp: () => void): void;
  /** Runs `call` after that much of the agent's time, unless the calling state exits first. Returns a canceller. */
  after(seconds: number, call: () => void): () => void;
  /** Likewise, sends the agent an event. Unlike a function, this is kept in snapshots. */
  after(seconds: number, event: string, payload?: Record<string, unknown>): () => void;
  /** Ends the calling task, action or state with success. */
  finish(): void;
  /** Ends the calling task, action or state with failure. */
  fail(): void;
  /** As `raise` in the graph: the event is handled when the agent next settles. */
  raise(event: string, payload?: Record<string, unknown>): void;
  /** The agent's own seeded random number, from 0 up to 1. */
  random(): number;
}

/** The context of one run of a task. */
export interface TaskContext<Owner = Untyped> extends HostContext<Owner> {
  /** Aborted when the task is cancelled. */
  readonly signal: AbortSignal;
  /** Seconds since the task started. */
  readonly taskTime: number;
  /** The task's own notes, `undefined` until it sets them. Snapshots keep a copy; a game object in it goes through `saveRef`. */
  data: Untyped;
}

/** Lasting work. Without `update`, it runs until `ctx.finish()`, `ctx.fail()`, or the end of `start`'s promise. */
export interface Task<Owner = Untyped> {
  /** Called once, with the arguments of the call in the graph. */
  start?(ctx: TaskContext<Owner>, ...args: Untyped[]): unknown;
  /** Called in the tick that starts the task and in each later one. Returning nothing means `"running"`. */
  update?(ctx: TaskContext<Owner>, ...args: Untyped[]): Progress;
  /** Called if its action or state ends before the task has. */
  cancel?(ctx: TaskContext<Owner>, ...args: Untyped[]): void;
  /** Called in place of `start` for a task that was running when a snapshot was taken. */
  resume?(ctx: TaskContext<Owner>, ...args: Untyped[]): unknown;
}

/** A host function. Only one that is declared as a task has `signal`, `taskTime` and `data`. */
export type HostFunction<Owner = Untyped> = (ctx: TaskContext<Owner>, ...args: Untyped[]) => unknown;

/** The host functions and tasks, by the names that the graph declares. */
export type Host<Owner = Untyped> = Record<string, HostFunction<Owner> | Task<Owner>>;

/** Game code for a state or an action. Each method runs just after the graph's code of the same name. */
export interface BoundCode<Owner = Untyped> {
  /** Whether the state may be entered, if the graph allows it. */
  canEnter?(ctx: HostContext<Owner>): boolean;
  /** Whether the state may be left, if the graph allows it. */
  canExit?(ctx: HostContext<Owner>): boolean;
  /** `previous` is the state that was left, as `fromState`. */
  enter?(previous: string, ctx: HostContext<Owner>): void;
  /** May return a result to finish with. An action returns `"running"` to go on. */
  update?(dt: number, ctx: HostContext<Owner>): Progress;
  /** `next` is the state that will be entered, as `toState`. */
  exit?(next: string, ctx: HostContext<Owner>): void;
  /** Plain JSON for a snapshot to keep, which `restore` is given. Without it, an instance's own fields are kept. */
  save?(ctx: HostContext<Owner>): unknown;
  /** Is given what `save` returned, when an agent is restored. */
  restore?(saved: Untyped, ctx: HostContext<Owner>): void;
}

/** A class, of which each agent gets an instance; one object for all agents; or a function that is the `update`. */
export type Binding<Owner = Untyped> =
  (new (ctx: HostContext<Owner>) => BoundCode<Owner>) | BoundCode<Owner> | ((ctx: HostContext<Owner>) => unknown);

/** The options of `load`. */
export interface LoadOptions<Owner = Untyped> {
  /** Linked graphs by their path from the main graph's folder, or a function that fetches one. */
  links?: Links;
  /** The variant to load, or several that apply in order. */
  variant?: string | readonly string[];
  /** The host functions by name, or an instance of a class that has them as methods. */
  host?: Host<Owner> | object;
  /** Game code for states and actions, by id. */
  bind?: Record<string, Binding<Owner>>;
  /** How to read the fields that are not properties of the same name, by type and then by field. */
  fields?: Record<string, Record<string, ((object: Untyped) => unknown) | undefined> | undefined>;
  /** Runs the host functions that are not supplied on their previews, rather than refusing to load. */
  previews?: boolean;
  /** Runs the graph on the interpreter, without trying to generate code. */
  interpret?: boolean;
  /** Receives each line of `log(…)`. Without it, logging does nothing. */
  onLog?(text: string, agent: Agent<Owner>): void;
  /** Receives what game code throws. Without it, the error is thrown when the tick has ended. */
  onError?(error: AgentError): void;
  /** @internal The object that has each host function that came with a mount. */
  mountedHosts?: ReadonlyMap<string, object>;
  /** @internal Anything but `undefined` takes the place of that call's preview. */
  answer?(name: string, args: readonly unknown[], ctx: HostContext<Owner>, claimKey?: unknown): unknown;
  /** @internal Runs generated code even with `answer`. A module has to have been printed with `offers` too. */
  offers?: boolean;
  /** @internal What an agent calls in place of the live game. `bind` then only says which nodes have code. */
  gameOf?(agent: Agent<Owner>): Game;
  /** @internal Checks and compiles the invariants, for a tool that tests them. */
  forTools?: boolean;
}

/** The options that `spawn` and `restore` have in common. */
export interface AgentOptions<Owner = Untyped> {
  /** The game's object that the agent drives. */
  owner?: Owner;
  /** The squad that it joins, in place of its group's. */
  squad?: Squad;
  /** Traces the agent from its very start. */
  trace?: TraceListener;
  /** Takes the place of the graph's `onError` for this agent. */
  onError?(error: AgentError): void;
}

/** The options of `spawn`. */
export interface SpawnOptions<Owner = Untyped> extends AgentOptions<Owner> {
  /** Without one, the graph's agents get 1, 2, 3… in the order that they are spawned. */
  seed?: number;
  /** Values in place of the defaults, `const` ones included. */
  blackboard?: Record<string, unknown>;
  /** The state to begin in, whatever its guards say. */
  start?: string;
}

/** The options of `snapshot`. */
export interface SnapshotOptions {
  /** Turns a game object that a `ref` holds into plain JSON. */
  saveRef?(ref: Untyped): unknown;
}

/** The options of `restore`. */
export interface RestoreOptions<Owner = Untyped> extends AgentOptions<Owner> {
  /** Turns what `saveRef` returned back into a game object. */
  restoreRef?(saved: Untyped): unknown;
  /** Old name → new name, for the nodes and variables that have been renamed since the snapshot was taken. */
  renamed?: Record<string, string>;
  /** The host functions that were given to `mount`. */
  host?: Host<Owner> | object;
  /** The bound code that was given to `mount`. */
  bind?: Record<string, Binding<Owner>>;
}

/** An agent as plain JSON. Only the version is for the game to read. */
export interface Snapshot {
  /** The version of its format. */
  statewoodSnapshot: number;
  /** The rest is for `restore`. */
  [key: string]: unknown;
}

/** The options of `swap`. */
export interface SwapOptions {
  /** Old name → new name, for nodes and variables. A node that changed nothing but its id need not be listed. */
  renamed?: Record<string, string>;
}

/** Whether `goTo` moved the agent, and if it did not, why. */
export type GoToResult =
  | { moved: true }
  | {
      moved: false;
      /** `"queued"`: it was called from a hook, and is tried when the tick has ended. */
      reason: RefusalReason | "ended" | "queued";
      /** The state, or the holding transition, that stopped it. */
      by?: NodeOrTransition;
      message: string;
    };

/** The states that one change left and entered, each in the order that it happened. */
export interface StateChange {
  /** The ids of the states that were left, children first. */
  exited: string[];
  /** The ids of the states that were entered, parents first. */
  entered: string[];
}

/** One character, running a graph. Calls that change its states are queued if they come from one of its own hooks. */
export interface Agent<Owner = Untyped> {
  /** The game's object that it drives. */
  owner: Owner;
  /** Its variables, to read and write. A vector is read as a copy. */
  readonly blackboard: Variables;
  /** Whether it is running, or how it ended. */
  readonly status: AgentStatus;
  /** The seconds that it has run for. */
  readonly time: number;
  /** The ticks that it has run for. */
  readonly ticks: number;
  /** The active states that have no active child, in document order. */
  readonly leaves: string[];
  /** For each leaf, the ids from the root down to it. */
  readonly paths: string[][];
  /** The paths as text, without the root: `Combat › Attack › Windup`. */
  readonly path: string;
  /** Whether it is between `pause` and `resume`. */
  readonly paused: boolean;
  /** The last result of each condition since this was first read. Reading it starts the watching. */
  readonly conditions: (ConditionResult & { tick: number; time: number })[];
  /** What the last `restore` or `swap` could not carry over as it was. */
  readonly mismatches: readonly Problem[];

  /** Runs one tick of `dt` seconds. */
  tick(dt: number): void;
  /** Runs the `frame` statements of the active states. */
  frame(dt: number): void;
  /** Queues an event for the next tick. */
  send(event: string, payload?: Record<string, unknown>): void;
  /** Exits every state. */
  stop(): void;
  /** Exits every state, and starts again as it was spawned. Not after it has been removed from its group. */
  reset(): void;
  /** Until `resume`, ticks do nothing, time stands still, and the events that the graph can handle wait. */
  pause(): void;
  /** Ends a pause. */
  resume(): void;
  /** Moves to a state. `force` ignores guards, cooldowns and holds. */
  goTo(state: string, options?: { force?: boolean }): GoToResult;
  /** Finishes an active state; with no id, every leaf. What follows is decided in the next tick. */
  finish(state?: string, result?: Result): void;

  /** Whether a state is active, or a tree node is running. */
  isActive(id: string): boolean;
  /** Whether a state that has this tag is active, in the graph or in one that it links to. */
  hasTag(tag: string): boolean;
  /** Seconds since the state was entered, or 0. With no id, of the first leaf. */
  stateTime(state?: string): number;
  /** Ticks since the state was entered, or 0. With no id, of the first leaf. */
  stateTicks(state?: string): number;
  /** The context variables that a node sees, its own and inherited ones. */
  context(id: string): Variables;

  /** Calls `listener` after each change of states. Returns a function that stops it. */
  onChange(listener: (change: StateChange, agent: Agent<Owner>) => void): () => void;
  /** Calls `listener` with all that the agent does and decides. Returns a function that stops it. */
  trace(listener: TraceListener): () => void;

  /** All that it needs in order to carry on, as plain JSON for `restore`. Not from within its own tick. */
  snapshot(options?: SnapshotOptions): Snapshot;
}

/** The options of a group's `tick`. */
export interface GroupTickOptions<Owner = Untyped> {
  /** Agents that fail this are passed over, as if they were paused. */
  only?(agent: Agent<Owner>): boolean;
  /** Ticks each agent in one call out of this many, with all the time since its last tick. */
  spread?: number;
}

/** Agents that are ticked together, in the order that they joined, and share the `shared` variables. */
export interface Group<Owner = Untyped> extends Iterable<Agent<Owner>> {
  /** How many agents it has, those that have ended included. */
  readonly size: number;
  /** An agent that is spawned during the group's tick has its first tick in the next one. */
  spawn(options?: SpawnOptions<Owner>): Agent<Owner>;
  /** The snapshot's `shared` values become the group's only if it has no members. */
  restore(snapshot: Snapshot, options?: RestoreOptions<Owner>): Agent<Owner>;
  /** Stops the agent and takes it out. */
  remove(agent: Agent<Owner>): void;
  /** Runs one tick of every agent. */
  tick(dt: number, options?: GroupTickOptions<Owner>): void;
  /** Runs the `frame` statements of every agent. */
  frame(dt: number): void;
  /** Sends the event to every agent. */
  send(event: string, payload?: Record<string, unknown>): void;
}

/** A squad's shared variables as plain JSON. Only the version is for the game to read. */
export interface SquadSnapshot {
  /** The version of its format. */
  statewoodSquad: number;
  /** The rest is for `createSquad`. */
  [key: string]: unknown;
}

/** Agents of any graphs that share the `shared` variables, hear each other's `tell`, and take turns at claims. */
export interface Squad {
  /** The shared variables that its members have declared, to read and write. */
  readonly blackboard: Variables;
  /** What `createSquad` could not take from its snapshot. */
  readonly mismatches: readonly Problem[];
  /** Its shared variables, for `createSquad`. The claims are in the snapshots of the members that hold them. */
  snapshot(options?: SnapshotOptions): SquadSnapshot;
}

/** A graph that has been checked and is ready to run. */
export interface LoadedGraph<Owner = Untyped> {
  /** Problems that did not stop it from loading. */
  readonly warnings: readonly Problem[];
  /** Whether its agents run on the interpreter rather than on generated code. They behave the same on both. */
  readonly interpreted: boolean;
  /** A new agent, which has entered its first states. */
  spawn(options?: SpawnOptions<Owner>): Agent<Owner>;
  /** An agent that carries on from a snapshot. No `enter` runs for the states that it was in. */
  restore(snapshot: Snapshot, options?: RestoreOptions<Owner>): Agent<Owner>;
  /** A new group, with no agents yet. */
  group(): Group<Owner>;
}
