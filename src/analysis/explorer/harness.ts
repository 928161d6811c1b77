// One agent on the real interpreter, which can be put back to any moment and given any inputs.

import type { Problem } from "../../compiler/graph/problem.ts";
import { defaultValue } from "../../compiler/graph/value-types.ts";
import type { HostFunction } from "../../compiler/language/code.ts";
import type { Plan } from "../../compiler/plan/plan.ts";
import type { Agent, LoadOptions } from "../../runtime/api.ts";
import { type AgentEvent, type MemoryCopy, newEvent, Sandbox, takeAnswersOf } from "../../runtime/inspect.ts";
import type { TraceListener } from "../../runtime/trace.ts";
import { same, type Unknown } from "../logic/formula.ts";
import { callKey } from "../scenarios/calls.ts";
import { DEFAULT_DT } from "../scenarios/read.ts";

/** A moment that a harness can be put back to. */
export interface Checkpoint {
  memory: MemoryCopy;
  answers: ReadonlyMap<string, unknown>;
}

/** What the game does between two moments, in a scenario's terms. */
export interface Move {
  set: [string, unknown][];
  host: [string, unknown][];
  send: { name: string; payload: Map<string, unknown> }[];
  dt: number;
  ticks: number;
  /** Only the move that spawns the agent has one. */
  seed?: number;
}

export type Inputs = ReadonlyMap<Unknown, unknown>;

export interface Watcher {
  trace: TraceListener;
  polls(call: string): void;
}

export function hostKey(name: string, args: readonly unknown[]): string {
  return args.length === 0 ? name : callKey(name, args);
}

/** What the game answers until a move says otherwise. */
export function plainAnswer({ returns }: HostFunction): unknown {
  return returns === "task" ? "running" : returns === undefined ? null : defaultValue(returns);
}

export class Harness {
  readonly sandbox: Sandbox;
  readonly agent: Agent;
  readonly blank: Checkpoint;
  /** The work that one entry of a trace stands for. The interpreter does more for each when many states are active. */
  readonly entryCost: number;
  watcher: Watcher | undefined;
  errors: Problem[] = [];
  /** The events of the current move, in order. */
  sent: AgentEvent[] = [];
  private readonly taskCalls = new Set<string>();
  private answers: ReadonlyMap<string, unknown>;

  constructor(plan: Plan) {
    // A field has the value that the graph's `objects` give it, until a move gives another.
    this.answers = new Map(
      plan.objectFields.flatMap(({ name, previews }) =>
        Array.from(previews, ([object, value]) => [callKey(name, [object]), value] as const),
      ),
    );
    const hosts = new Map(plan.hosts.map((host) => [host.name, host]));
    const answer = (name: string, args: readonly unknown[]): unknown => {
      const host = hosts.get(name);
      if (!host) return this.answers.get(callKey(name, args));
      if (host.returns === undefined) return null;
      const key = hostKey(name, args);
      if (host.returns === "task") this.watcher?.polls(key);
      return this.answers.get(key) ?? plainAnswer(host);
    };
    const options: LoadOptions = { answer, onError: ({ problem }) => this.errors.push(problem) };
    this.sandbox = new Sandbox(plan, options, (entry) => this.watcher?.trace(entry));
    this.agent = this.sandbox.agent;
    this.blank = this.save();
    this.entryCost = 1 + plan.lanesEnd / 200;
  }

  save(): Checkpoint {
    return { memory: this.sandbox.save(), answers: this.answers };
  }

  restore({ memory, answers }: Checkpoint): void {
    this.sandbox.restore(memory);
    this.answers = answers;
    this.errors = [];
    // What the agent was told belongs to the moment that is left.
    takeAnswersOf(this.agent);
  }

  /** The value that an input has if the game leaves it alone. */
  current({ source, variable, label, type }: Unknown): unknown {
    if (source === "variable") return this.sandbox.read(variable!);
    if (source === "dt") return DEFAULT_DT;
    if (source === "random") return 0.5;
    return (
      (source === "host" ? this.answers.get(label) : undefined) ?? (source === "task" ? "running" : defaultValue(type))
    );
  }

  /** Gives the agent the inputs and the events, short of ticking it. */
  prepare(inputs: Inputs, events: readonly string[]): Move {
    const move: Move = {
      set: [],
      host: [],
      send: events.map((name) => ({ name, payload: new Map() })),
      dt: DEFAULT_DT,
      ticks: 1,
    };
    for (const [unknown, value] of inputs) {
      const { source, label } = unknown;
      if (source === "dt") move.dt = value as number;
      else if (same(value, this.current(unknown))) continue;
      else if (source === "host" || source === "task") move.host.push([label, value]);
      else if (source === "field") move.send[unknown.node!]!.payload.set(unknown.name!, value);
      else if (source === "variable") {
        this.sandbox.write(unknown.variable!, value);
        move.set.push([label, value]);
      }
    }
    // A task's result is for this move alone.
    for (const [key, answer] of this.answers) {
      const isEnded = this.taskCalls.has(key) && answer !== "running";
      if (isEnded && !move.host.some(([each]) => each === key)) move.host.push([key, "running"]);
    }
    for (const { source, label } of inputs.keys()) if (source === "task") this.taskCalls.add(label);
    if (move.host.length > 0) this.answers = new Map([...this.answers, ...move.host]);
    this.sent = move.send.map(({ name, payload }) => newEvent(name, [...payload]));
    this.sandbox.post(this.sent);
    return move;
  }
}
