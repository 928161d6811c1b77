// One agent on the real interpreter, which can be put back to any moment and given any inputs.

import type { Problem } from "../../compiler/graph/problem.ts";
import { Report } from "../../compiler/graph/report.ts";
import type { ValueType } from "../../compiler/graph/types.ts";
import { defaultValue } from "../../compiler/graph/values.ts";
import type { HostFunction } from "../../compiler/language/code.ts";
import type { Plan, PlanState } from "../../compiler/plan/plan.ts";
import { RANDOM } from "../../compiler/plan/slots.ts";
import { LiveAgent } from "../../runtime/agents/agent.ts";
import { loneGroupState } from "../../runtime/agents/group-state.ts";
import { createProgram } from "../../runtime/agents/program.ts";
import { operate } from "../../runtime/interpreter/calls.ts";
import { read, setWord, word, write } from "../../runtime/interpreter/memory.ts";
import { HAS_EVENTS } from "../../runtime/interpreter/mode.ts";
import { type AgentEvent, type AgentState, type Cell, extrasOf, newEvent } from "../../runtime/interpreter/model.ts";
import { start } from "../../runtime/interpreter/start.ts";
import type { TraceListener } from "../../runtime/trace.ts";
import { same, type Unknown } from "../logic/formula.ts";
import { callKey } from "../scenarios/calls.ts";
import { DEFAULT_DT } from "../scenarios/read.ts";

/** A raw copy of the agent, which is many times cheaper than a snapshot. */
export interface Checkpoint {
  numbers: Float64Array;
  values: unknown[];
  cells: Cell[];
  mode: number;
  events: AgentEvent[];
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

export class Rig {
  readonly agent: AgentState;
  readonly blank: Checkpoint;
  /** The work that one entry of a trace stands for. The interpreter does more for each when many states are active. */
  readonly entryCost: number;
  watcher: Watcher | undefined;
  errors: Problem[] = [];
  /** The events of the current move, in order. */
  sent: AgentEvent[] = [];
  private readonly taskCalls = new Set<string>();
  private answers: ReadonlyMap<string, unknown> = new Map();

  constructor(plan: Plan) {
    const hosts = new Map(plan.hosts.map((host) => [host.name, host]));
    const answer = (name: string, args: readonly unknown[]): unknown => {
      const host = hosts.get(name)!;
      if (host.returns === undefined) return null;
      const key = hostKey(name, args);
      if (host.returns === "task") this.watcher?.polls(key);
      return this.answers.get(key) ?? plainAnswer(host);
    };
    const program = createProgram(
      plan,
      { previews: true, answer, onError: ({ problem }) => this.errors.push(problem) },
      new Report(),
    );
    this.agent = new LiveAgent(loneGroupState(program), { trace: (entry) => this.watcher?.trace(entry) });
    this.blank = this.save();
    this.entryCost = 1 + plan.lanesEnd / 200;
  }

  get randomState(): number {
    return word(this.agent, RANDOM);
  }

  save(): Checkpoint {
    const { numbers, base, values, groupState, mode, extras } = this.agent;
    return {
      numbers: numbers.slice(base, base + this.agent.page.size),
      values: [...values],
      cells: groupState.cells.map((cell) => ({ ...cell })),
      mode,
      events: [...extras!.events],
      answers: this.answers,
    };
  }

  restore({ numbers, values, cells, mode, events, answers }: Checkpoint): void {
    const { agent } = this;
    agent.numbers.set(numbers, agent.base);
    Object.assign(agent.values, values);
    for (const [at, cell] of cells.entries()) Object.assign(agent.groupState.cells[at]!, cell);
    agent.mode = mode;
    Object.assign(extrasOf(agent), { events: [...events], raised: [] });
    this.answers = answers;
    this.errors = [];
  }

  /** The value that an input has if the game leaves it alone. */
  current({ source, variable, label, type }: Unknown): unknown {
    if (source === "variable") return read(this.agent, variable!);
    if (source === "dt") return DEFAULT_DT;
    if (source === "random") return 0.5;
    return (
      (source === "host" ? this.answers.get(label) : undefined) ??
      (source === "task" ? "running" : defaultValue(type as ValueType))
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
        write(this.agent, unknown.variable!, value);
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
    this.agent.extras!.events.push(...this.sent);
    if (events.length > 0) this.agent.mode |= HAS_EVENTS;
    return move;
  }

  spawn(seed: number, first?: PlanState): void {
    setWord(this.agent, RANDOM, seed);
    operate(this.agent, start, first);
  }
}
