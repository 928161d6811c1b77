// The `ctx` that game code is given.

import { LIMITS } from "../../compiler/graph/limits.ts";
import { refuse } from "../../compiler/graph/report.ts";
import type { Result } from "../../compiler/graph/types.ts";
import { NONE, type Outcome, outcomeOf } from "../../compiler/plan/outcome.ts";
import { type PlanNode, stateOf } from "../../compiler/plan/plan.ts";
import { toMicroseconds } from "../../compiler/plan/time.ts";
import type { HostContext, Untyped, Variables } from "../api.ts";
import { finishHere, finishState, isActive } from "../interpreter/active.ts";
import { executionOf, record } from "../interpreter/calls.ts";
import { type ExecutionContext, NO_ARGUMENTS } from "../interpreter/execution-context.ts";
import { sender } from "../interpreter/inbox.ts";
import { ownedBy } from "../interpreter/live-game.ts";
import { random } from "../interpreter/memory.ts";
import { type AgentState, type Owned, type RunningTask, raise } from "../interpreter/model.ts";
import { newAbortController } from "./abort.ts";
import { at, checkFunction, checkSeconds, toEvent } from "./arguments.ts";

function checkRoom(count: number, name: string): void {
  if (count >= LIMITS.callbacks) refuse("too-many-callbacks", at(), { name, limit: LIMITS.callbacks });
}

/** One for each agent, so that a closure may keep it. The node that it speaks for is the one that is calling. */
export class CallContext implements HostContext {
  /** A copy of the agent's, which saves game code a step at every call. */
  owner: Untyped;
  readonly agent: AgentState;

  constructor(agent: AgentState) {
    this.owner = agent.owner;
    this.agent = agent;
  }

  private exec(name: string): ExecutionContext {
    return executionOf(this.agent) ?? refuse("outside-call", at(), { name });
  }

  protected caller(name: string): PlanNode {
    return this.exec(name).node;
  }

  get blackboard(): Variables {
    return this.agent.blackboard;
  }

  get context(): Variables {
    return this.agent.context(this.caller("context").id);
  }

  get node(): string {
    return this.caller("node").id;
  }

  get dt(): number {
    return executionOf(this.agent)?.dt ?? 0;
  }

  /** Nothing if the calling state is not active. */
  private owned(name: string): Owned | undefined {
    const { agent } = this;
    const state = stateOf(this.caller(name));
    if (agent.plan.nodes[state.index] !== state || !isActive(agent, state)) return undefined;
    return ownedBy(agent, state);
  }

  onExit(cleanUp: () => void): void {
    checkFunction(cleanUp, "onExit");
    const owned = this.owned("onExit");
    if (!owned) cleanUp();
    else {
      checkRoom(owned.cleanUps.length, "onExit");
      owned.cleanUps.push({ call: cleanUp, node: this.caller("onExit"), ctx: this });
    }
  }

  after(seconds: number, what: string | (() => void), payload?: Record<string, unknown>): () => void {
    const { agent } = this;
    checkSeconds(seconds, "after");
    if (typeof what !== "string") checkFunction(what, "after");
    const event = typeof what === "string" ? toEvent(agent.plan, what, payload) : undefined;
    const owned = this.owned("after");
    if (!owned) return () => undefined;
    checkRoom(owned.delayed.size, "after");
    const call = event ? sender(agent, event) : (what as () => void);
    return owned.delayed.add({ due: agent.time + seconds, call, event, node: this.caller("after"), ctx: this });
  }

  protected end(result: Result): void {
    const exec = this.exec(result === "success" ? "finish" : "fail");
    record(this.agent, { kind: "end", result });
    finishHere(exec, outcomeOf(result));
  }

  finish(): void {
    this.end("success");
  }

  fail(): void {
    this.end("failure");
  }

  raise(name: string, payload?: Record<string, unknown>): void {
    const { agent } = this;
    const event = toEvent(agent.plan, name, payload);
    if (agent.status !== "running") return;
    record(agent, { kind: "raise", name, payload: event.payload });
    raise(agent, name, event.payload);
  }

  random(): number {
    const { agent } = this;
    record(agent, { kind: "random" });
    return random(agent);
  }
}

/** For one run of a task, or for the code bound to one node. It stays good between ticks. */
export class NodeContext extends CallContext implements RunningTask {
  // First, beside `owner`, so that a poll reads one line of memory.
  polled: RunningTask["polled"] = undefined;
  at: PlanNode;
  outcome: Outcome = NONE;
  name = "";
  args: readonly unknown[] = NO_ARGUMENTS;
  startedAt = 0;
  work: RunningTask["work"] = undefined;
  phase: RunningTask["phase"] = "new";
  rejection: RunningTask["rejection"] = undefined;
  data: Untyped = undefined;
  /** Made on demand, since one costs more than the rest of a task. `null` if it was cancelled first. */
  private controller: AbortController | null | undefined = undefined;

  constructor(agent: AgentState, node: PlanNode) {
    super(agent);
    this.at = node;
  }

  protected override caller(): PlanNode {
    return this.at;
  }

  get signal(): AbortSignal {
    const wasCancelled = this.controller === null;
    this.controller ??= newAbortController();
    if (wasCancelled) this.controller.abort();
    return this.controller.signal;
  }

  get taskTime(): number {
    return toMicroseconds(this.agent.time - this.startedAt);
  }

  abort(): void {
    this.controller ??= null;
    this.controller?.abort();
  }

  protected override end(result: Result): void {
    const { agent, at: node } = this;
    const exec = executionOf(agent);
    this.polled = undefined;
    if (node.kind !== "state") this.outcome ||= outcomeOf(result);
    else if (agent.plan.nodes[node.index] !== node) return;
    else if (!exec) agent.finish(node.id, result);
    else {
      record(agent, { kind: "finish", id: node.id, result });
      finishState(exec, node, outcomeOf(result));
    }
  }
}
