// The agent that a game holds. It checks each call and hands it to the interpreter.

import type { Problem } from "../../compiler/graph/problem.ts";
import { refuse } from "../../compiler/graph/report.ts";
import type { AgentStatus, Result } from "../../compiler/graph/types.ts";
import { ENDED, HAS_LISTENERS, PAUSED, REMOVED, STOPPED, SUSPENDED, WATCHED } from "../../compiler/plan/mode.ts";
import { outcomeOf } from "../../compiler/plan/outcome.ts";
import { contains, type Plan, type PlanNode, type PlanState, pathTo } from "../../compiler/plan/plan.ts";
import { CALL_CONTEXT, MODE, TIME } from "../../compiler/plan/slots.ts";
import type {
  Agent,
  AgentOptions,
  GoToResult,
  HostContext,
  Snapshot,
  SnapshotOptions,
  StateChange,
  Untyped,
  Variables,
} from "../api.ts";
import { activeLeaves, finishState, hasTag, isActive, stateTicks, stateTime } from "../interpreter/active.ts";
import { executionOf, operate, record } from "../interpreter/calls.ts";
import { end } from "../interpreter/change.ts";
import type { ExecutionContext } from "../interpreter/execution-context.ts";
import { post, postPlain } from "../interpreter/inbox.ts";
import type { InputListener } from "../interpreter/input.ts";
import { Listeners } from "../interpreter/listeners.ts";
import { ticksOf } from "../interpreter/memory.ts";
import {
  type AgentState,
  type Extras,
  extrasOf,
  type GroupState,
  hasEnded,
  type Page,
  type RunningTask,
  type SharedCell,
} from "../interpreter/model.ts";
import { fillBlank, placeAlone } from "../interpreter/pages.ts";
import { goTo, refusedMove } from "../interpreter/start.ts";
import { frame } from "../interpreter/tick.ts";
import { tickAgent } from "../interpreter/tickers.ts";
import { takeSnapshot } from "../saving/snapshot.ts";
import type { TraceListener } from "../trace.ts";
import { at, checkFunction, checkOptions, checkSeconds, findState, refuseType, toEvent } from "./arguments.ts";
import { CallContext, NodeContext } from "./context.ts";
import { greet, restart } from "./lifecycle.ts";
import { type Members, spreadOf } from "./members.ts";
import { blackboardView, contextView, INSPECT } from "./variables.ts";

const STATUSES: readonly AgentStatus[] = ["running", "success", "failure", "stopped"];

type ListenerKey = "tracers" | "recorders" | "changeListeners";

function listen<Key extends ListenerKey>(
  agent: AgentState,
  key: Key,
  listener: NonNullable<Extras[Key]>["list"][number],
): () => void {
  checkFunction(listener, "listener");
  const extras: Partial<Record<ListenerKey, Listeners<unknown>>> = extrasOf(agent);
  const listeners = extras[key] ?? new Listeners();
  function keep(kept: Listeners<unknown> | undefined): void {
    extras[key] = kept;
    agent.mode &= ~(WATCHED | HAS_LISTENERS);
    agent.mode |= (extras.tracers || extras.recorders ? WATCHED : 0) | (extras.changeListeners ? HAS_LISTENERS : 0);
  }
  const remove = listeners.add(listener);
  keep(listeners);
  return () => {
    remove();
    if (extras[key]?.size === 0) keep(undefined);
  };
}

/** Calls `listener` with all that reaches the agent from outside. Returns a function that stops it. */
export function recordInputs(agent: Agent, listener: InputListener): () => void {
  return listen(agent as AgentState, "recorders", listener);
}

function stop(exec: ExecutionContext): void {
  if (hasEnded(exec.agent)) return;
  record(exec.agent, { kind: "stop" });
  end(exec, STOPPED);
}

export class LiveAgent implements AgentState {
  page!: Page;
  row = 0;
  extras: Extras | undefined = undefined;
  given: AgentState["given"] = undefined;
  #owner: Untyped;

  constructor(groupState: GroupState, { owner, trace, onError }: AgentOptions, members?: Members) {
    this.#owner = owner;
    if (trace) checkFunction(trace, "trace");
    if (onError) checkFunction(onError, "onError");
    if (members) members.add(this);
    else placeAlone(this, groupState);
    fillBlank(this);
    if (trace) this.trace(trace);
    // Now, so that the first tick takes no longer than any other.
    else groupState.program.prepare?.();
    if (onError) extrasOf(this).onError = onError;
  }

  get owner(): Untyped {
    return this.#owner;
  }

  set owner(owner: Untyped) {
    const { values, valueBase, plan, extras } = this;
    const bound = Array.from(extras?.instances?.values() ?? [], ({ ctx }) => ctx);
    this.#owner = owner;
    for (const held of [...values.slice(valueBase, valueBase + plan.valueSlots), ...bound]) {
      if (held instanceof CallContext && held.agent === this) held.owner = owner;
    }
  }

  get groupState(): GroupState {
    return this.page.groupState;
  }

  get plan(): Plan {
    return this.groupState.program.plan;
  }

  get cells(): readonly SharedCell[] {
    return this.extras?.membership?.cells ?? this.groupState.cells;
  }

  get numbers(): Float64Array {
    return this.page.numbers;
  }

  get words(): Int32Array {
    return this.page.words;
  }

  get values(): unknown[] {
    return this.page.values;
  }

  get base(): number {
    return this.row * this.page.size;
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

  hostContext(): HostContext {
    if (this.plan.hosts.length === 0) return new CallContext(this);
    const at = this.valueBase + CALL_CONTEXT;
    this.values[at] ??= new CallContext(this);
    return this.values[at] as HostContext;
  }

  nodeContext(node: PlanNode): RunningTask {
    return new NodeContext(this, node);
  }

  get blackboard(): Variables {
    const extras = extrasOf(this);
    extras.blackboard ??= blackboardView(this);
    return extras.blackboard;
  }

  get status(): AgentStatus {
    return STATUSES[this.mode & ENDED]!;
  }

  get time(): number {
    return this.numbers[this.base + TIME]!;
  }

  get ticks(): number {
    return ticksOf(this);
  }

  get leaves(): string[] {
    return activeLeaves(this).map((leaf) => leaf.id);
  }

  get paths(): string[][] {
    return activeLeaves(this).map(pathTo);
  }

  get path(): string {
    return this.paths.map((path) => path.slice(path.length > 1 ? 1 : 0).join(" › ")).join(", ");
  }

  get paused(): boolean {
    return (this.mode & (PAUSED | SUSPENDED)) !== 0;
  }

  get conditions(): Agent["conditions"] {
    const extras = extrasOf(this);
    if (!extras.conditions) {
      extras.conditions = new Map();
      this.trace((entry) => {
        if (entry.type === "condition")
          extras.conditions!.set(`${entry.key} ${entry.transition} ${entry.name ?? entry.node}`, entry);
      });
    }
    return [...extras.conditions.values()] as Agent["conditions"];
  }

  get mismatches(): readonly Problem[] {
    return this.extras?.mismatches ?? [];
  }

  /** For print lines, and so that an owner which holds its agent can be turned into JSON. */
  toJSON(): object {
    const { path, status, time } = this;
    return { path, status, time };
  }

  [INSPECT](): object {
    return { ...this.toJSON(), blackboard: this.blackboard };
  }

  tick(dt: number): void {
    checkSeconds(dt, "dt");
    tickAgent(this, dt);
  }

  frame(dt: number): void {
    checkSeconds(dt, "dt");
    operate(this, frame, dt);
  }

  send(event: string, payload?: Record<string, unknown>): void {
    if (payload !== undefined || !postPlain(this, event)) post(this, toEvent(this.plan, event, payload));
  }

  stop(): void {
    operate(this, stop, undefined);
  }

  reset(): void {
    // Nothing would ever tick it again.
    if (this.mode & REMOVED) refuse("removed-agent", at());
    operate(this, restart, undefined);
    greet(this);
  }

  pause(): void {
    this.mode |= PAUSED;
  }

  resume(): void {
    this.mode &= ~PAUSED;
  }

  goTo(id: string, options: { force?: boolean } = {}): GoToResult {
    checkOptions(options, ["force"]);
    const { force = false } = options;
    findState(this.plan, id);
    let result: GoToResult = refusedMove(id, "queued");
    const move = (exec: ExecutionContext): void => {
      record(this, { kind: "goTo", id, force });
      // Looked up again, since a queued call may follow a swap.
      result = goTo(exec, findState(exec.plan, id), force);
    };
    operate(this, move, undefined);
    return result;
  }

  finish(id?: string, result: Result = "success"): void {
    if (id !== undefined) findState(this.plan, id);
    if (result !== "success" && result !== "failure") refuseType(at("result"), "a-result", result);
    const ids = id === undefined ? this.leaves : [id];
    const finish = (exec: ExecutionContext): void => {
      for (const each of ids) {
        record(this, { kind: "finish", id: each, result });
        finishState(exec, findState(exec.plan, each), outcomeOf(result));
      }
    };
    operate(this, finish, undefined);
  }

  isActive(id: string): boolean {
    const node = this.plan.byId.get(id);
    if (!node) return false;
    // Generated code does not note that a node is running if that is only for the length of one call.
    const exec = node.kind !== "state" && node.markSlot < 0 ? executionOf(this) : undefined;
    return isActive(this, node) || (exec?.places !== undefined && contains(node, exec.node));
  }

  hasTag(tag: string): boolean {
    return hasTag(this, tag);
  }

  private stateOrLeaf(id: string | undefined): PlanState {
    return id === undefined ? (activeLeaves(this)[0] ?? this.plan.root) : findState(this.plan, id);
  }

  stateTime(id?: string): number {
    return stateTime(this, this.stateOrLeaf(id));
  }

  stateTicks(id?: string): number {
    return stateTicks(this, this.stateOrLeaf(id));
  }

  context(id: string): Variables {
    return contextView(this, id);
  }

  onChange(listener: (change: StateChange, agent: Agent) => void): () => void {
    return listen(this, "changeListeners", listener);
  }

  trace(listener: TraceListener): () => void {
    return listen(this, "tracers", listener);
  }

  snapshot(options: SnapshotOptions = {}): Snapshot {
    checkOptions(options, ["saveRef"]);
    if (executionOf(this)) refuse("inside-hook", at(), { name: "snapshot" });
    const spread = spreadOf(this);
    return { ...takeSnapshot(this, options), ...(spread && { spread }) };
  }
}
