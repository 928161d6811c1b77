// The runner for JavaScript: a game that does as its inputs say, and writes down all that happens.

import { GraphError } from "../compiler/graph/problem.ts";
import { OWNER_NAME } from "../compiler/language/code.ts";
import { compile } from "../compiler/plan/compile.ts";
import type { Agent, Group, HostContext, LoadedGraph, LoadOptions, Squad, Task, Variables } from "../runtime/api.ts";
import { load } from "../runtime/load.ts";
import { forgetObject } from "../runtime/recording/destroyed.ts";
import { encodeNumber } from "../runtime/saving/values.ts";
import { createSquad } from "../runtime/squad.ts";
import {
  type CaseGraph,
  type Input,
  isAnswer,
  type Placing,
  type Question,
  type Row,
  type Script,
  type Step,
  type Value,
  type Values,
} from "./case.ts";

export type Loader = (graph: CaseGraph, options: LoadOptions) => LoadedGraph;

/** What game code does in a call, up to its answer. `key` is that of the claim, when other holders are asked for. */
export type Answerer = (question: Question, key?: unknown) => Iterable<Input>;

export const interpret: Loader = ({ graph, variant }, options) => load(graph, { ...options, variant, interpret: true });

class GameObject {
  readonly name: string;
  isDestroyed = false;

  constructor(name: string) {
    this.name = name;
  }

  toString(): string {
    return this.name;
  }
}

export function toJson(value: unknown): Value {
  if (Array.isArray(value)) return value.map(toJson);
  if (value instanceof GameObject) return { ref: value.name };
  const spelled = typeof value === "number" ? encodeNumber(value) : undefined;
  return typeof spelled === "string" ? { number: spelled } : ((value ?? null) as Value);
}

/** `objectOf` gives the game's object of a name. */
export function fromJson(value: Value | undefined, objectOf: (name: string) => unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => fromJson(item, objectOf));
  if (typeof value !== "object" || value === null) return value;
  return "number" in value ? Number(value.number) : objectOf(value.ref);
}

export function toValues(values: Variables): Values {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, toJson(value)]));
}

export class Player {
  /** All that has happened, the inputs included. */
  readonly rows: Row[] = [];
  readonly agents = new Map<string, Agent>();
  private readonly answerer: Answerer;
  private readonly graphs: LoadedGraph[];
  private readonly names = new Map<Agent, string>();
  private readonly groups = new Map<string, Group>();
  private readonly squads = new Map<string, Squad>();
  private readonly objects = new Map<string, GameObject>();
  /** An agent calls the game before `spawn` has returned it. */
  private newcomer = "";

  constructor(graphs: readonly CaseGraph[], answerer: Answerer, loader: Loader = interpret) {
    this.answerer = answerer;
    this.graphs = graphs.map((graph) => loader(graph, this.gameFor(graph)));
  }

  /** Gives the step's `value` row, if it has one. */
  do(step: Step, ctx?: HostContext): unknown {
    this.rows.push(step);
    try {
      const value = this.perform(step, ctx!);
      if (value !== undefined) this.rows.push(["value", value]);
      return value;
    } catch (thrown) {
      if (!(thrown instanceof GraphError)) throw thrown;
      return void this.rows.push(["refused"]);
    }
  }

  private nameOf(agent: Agent): string {
    if (!this.names.has(agent)) {
      this.names.set(agent, this.newcomer);
      this.agents.set(this.newcomer, agent);
    }
    return this.names.get(agent)!;
  }

  private object(name: string): GameObject {
    if (!this.objects.has(name)) this.objects.set(name, new GameObject(name));
    return this.objects.get(name)!;
  }

  private fromJson(value: Value | undefined): unknown {
    return fromJson(value, (name) => (this.object(name).isDestroyed ? null : this.object(name)));
  }

  private fromValues(values: Values | undefined): Variables | undefined {
    return values && Object.fromEntries(Object.entries(values).map(([name, each]) => [name, this.fromJson(each)]));
  }

  private ask(question: Question, ctx?: HostContext, key?: unknown): unknown {
    this.rows.push(question);
    for (const input of this.answerer(question, key)) {
      if (isAnswer(input)) {
        this.rows.push(input);
        if (input[0] === "throw") throw new Error("thrown by the case");
        return input[0] === "return" ? (this.fromJson(input[1]) ?? null) : undefined;
      }
      this.do(input, ctx);
    }
    return null;
  }

  private task(name: string): Task {
    const phases = (["start", "resume", "update", "cancel"] as const).map((phase) => [
      phase,
      (ctx: HostContext, ...args: unknown[]) =>
        this.ask(["task", this.nameOf(ctx.agent), name, phase, args.map(toJson)], ctx),
    ]);
    return Object.fromEntries(phases);
  }

  private hook(node: string, hook: string): (...args: unknown[]) => unknown {
    return (...args) => {
      const ctx = args.pop() as HostContext;
      return this.ask(["hook", this.nameOf(ctx.agent), node, hook, args.map(toJson)], ctx) ?? undefined;
    };
  }

  private gameFor({ graph, variant, previews, bound = {} }: CaseGraph): LoadOptions {
    const { plan, problems } = compile(graph, { variant });
    if (!plan) throw new GraphError(problems);
    const byName = <Item, Made>(entries: Iterable<readonly [string, Item]>, make: (item: Item, name: string) => Made) =>
      Object.fromEntries(Array.from(entries, ([name, item]) => [name, make(item, name)]));
    const listeners: LoadOptions = {
      onLog: (text, agent) => this.rows.push(["log", this.nameOf(agent), text]),
      onError: ({ agent, node, hook, problem }) =>
        this.rows.push(["error", this.nameOf(agent), node, hook, problem.code]),
      bind: byName(Object.entries(bound), (hooks, node) =>
        Object.fromEntries(hooks.map((hook) => [hook, this.hook(node, hook)])),
      ),
    };
    if (previews) {
      const answer: LoadOptions["answer"] = (name, args, ctx, key) =>
        name === OWNER_NAME ? undefined : this.ask(["ask", this.nameOf(ctx.agent), name, args.map(toJson)], ctx, key);
      return { ...listeners, previews, answer, offers: true };
    }
    const call =
      (name: string) =>
      (ctx: HostContext, ...args: unknown[]) =>
        this.ask(["call", this.nameOf(ctx.agent), name, args.map(toJson)], ctx);
    return {
      ...listeners,
      host: Object.fromEntries(
        plan.hosts.map(({ name, returns }) => [name, returns === "task" ? this.task(name) : call(name)]),
      ),
      fields: byName(plan.types, (fields) =>
        byName(fields, (field) => (object: unknown) => this.ask(["field", field.name, toJson(object)])),
      ),
    };
  }

  private placed(name: string, graph: number, { group, squad, owner }: Placing) {
    this.newcomer = name;
    return {
      home: group === undefined ? this.graphs[graph]! : this.groups.get(group)!,
      options: { squad: squad === undefined ? undefined : this.squads.get(squad), owner: this.fromJson(owner) },
    };
  }

  private perform(step: Step, ctx: HostContext): unknown {
    const agent = this.agents.get(step[1] as string)!;
    const group = this.groups.get(step[1] as string)!;
    const squad = this.squads.get(step[1] as string)!;
    const variables = (node?: string): Variables => (node === undefined ? agent.blackboard : agent.context(node));
    const saveRef = (object: GameObject): string => object.name;
    const restoreRef = (ref: string): unknown => this.fromJson({ ref });
    switch (step[0]) {
      case "squad":
        return void this.squads.set(step[1], createSquad(step[2] as never, { restoreRef }));
      case "group":
        return void this.groups.set(step[1], this.graphs[step[2]]!.group());
      case "spawn": {
        const { home, options } = this.placed(step[1], step[2], step[3]);
        const { seed, start, blackboard } = step[3];
        return void this.nameOf(home.spawn({ ...options, seed, start, blackboard: this.fromValues(blackboard) }));
      }
      case "restore": {
        const { home, options } = this.placed(step[1], step[2], step[3]);
        const restored = home.restore(step[4] as never, { ...options, restoreRef, renamed: step[3].renamed });
        this.nameOf(restored);
        return void this.rows.push(["mismatches", restored.mismatches.map(({ code }) => code)]);
      }
      case "tick":
      case "frame":
        return agent[step[0]](step[2]);
      case "send":
        return agent.send(step[2], this.fromValues(step[3]));
      case "set":
        return void Reflect.set(variables(step[4]), step[2], this.fromJson(step[3]));
      case "get":
        return toJson(variables(step[3])[step[2]]);
      case "goTo": {
        const result = agent.goTo(step[2], { force: step[3] });
        return result.moved ? "moved" : result.reason;
      }
      case "finish":
        return agent.finish(step[2] ?? undefined, step[3]);
      case "stop":
      case "reset":
      case "pause":
      case "resume":
        return agent[step[0]]();
      case "listen":
        return void agent.onChange(({ exited, entered }) => this.rows.push(["change", step[1], exited, entered]));
      case "look":
        return void this.rows.push(["is", agent.status, agent.leaves, toValues(agent.blackboard)]);
      case "isActive":
      case "hasTag":
      case "stateTime":
      case "stateTicks":
        return agent[step[0]](step[2]);
      case "snapshot":
        return JSON.parse(JSON.stringify(agent.snapshot({ saveRef })));
      case "tickGroup": {
        const [, , dt, spread, skipped] = step;
        const only = skipped.length > 0 ? (member: Agent) => !skipped.includes(this.nameOf(member)) : undefined;
        return group.tick(dt, { spread, only });
      }
      case "frameGroup":
        return group.frame(step[2]);
      case "sendGroup":
        return group.send(step[2], this.fromValues(step[3]));
      case "remove":
        return group.remove(this.agents.get(step[2])!);
      case "setShared":
        return void Reflect.set(squad.blackboard, step[2], this.fromJson(step[3]));
      case "snapshotSquad":
        return squad.snapshot({ saveRef });
      case "destroy": {
        const object = this.object(step[1]);
        object.isDestroyed = true;
        for (const each of this.names.keys()) forgetObject(each, object);
        return undefined;
      }
      case "raise":
        return ctx.raise(step[1], this.fromValues(step[2]));
      case "after":
        return void ctx.after(step[1], step[2], this.fromValues(step[3]));
      case "end":
        return step[1] === "success" ? ctx.finish() : ctx.fail();
      case "random":
        return ctx.random();
    }
  }
}

/** All that happens when the script is played. It ends early at an answer that nothing has asked for. */
export function playScript({ graphs, inputs }: Script, loader?: Loader): Row[] {
  const rest = inputs.values();
  const player = new Player(graphs, () => rest, loader);
  for (const input of rest) {
    if (isAnswer(input)) break;
    player.do(input);
  }
  return player.rows;
}
