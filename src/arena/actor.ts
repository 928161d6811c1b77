// Joins one agent to its body.

import { GraphError } from "../compiler/graph/problem.ts";
import type { Result } from "../compiler/graph/types.ts";
import type { Agent, Snapshot, Squad } from "../runtime/api.ts";
import type { AgentError } from "../runtime/error.ts";
import { knownFields, planOf, sharedValuesOf, traceSharedWrites } from "../runtime/inspect.ts";
import type { TraceListener } from "../runtime/trace.ts";
import type { Body } from "./body.ts";
import type { Answerer, CastPart } from "./cast.ts";
import { inGraph } from "./names.ts";
import { readField } from "./objects.ts";
import type { World } from "./world.ts";

export interface SavedActor {
  id: string;
  agent: Snapshot;
  agreed: number | undefined;
  fixed: [name: string, result: unknown][];
}

export interface ActorOptions {
  saved?: SavedActor;
  squad: Squad;
  trace?: TraceListener;
  onError(error: AgentError): void;
}

/** Makes a call that the runtime refuses when the graph declares the name differently, or not at all. */
export function ifTaken(call: () => void): void {
  try {
    call();
  } catch (error) {
    if (!(error instanceof GraphError)) throw error;
  }
}

export class Actor implements Answerer {
  readonly body: Body;
  readonly agent: Agent<Answerer>;
  part: CastPart;
  /** What the user has said that a host function answers, in place of the world. */
  readonly fixed: Map<string, unknown>;
  /** How the user has said that a node's task ends in the next tick. */
  readonly verdicts = new Map<string, { name: string; result: Result }>();
  /** Whether the world has answered any question of the agent's. */
  hasAsked = false;
  private readonly world: World;
  /** The health that the body and the blackboard last agreed on. */
  private agreed: number | undefined;
  /** The shared variables as they were when the agent last acted. */
  private known: readonly unknown[];

  constructor(world: World, body: Body, part: CastPart, { saved, squad, trace, onError }: ActorOptions) {
    const { loaded, seed, values } = part;
    const options = { owner: this, squad, trace, onError };
    this.world = world;
    this.body = body;
    this.part = part;
    this.fixed = new Map(saved?.fixed);
    this.agreed = saved?.agreed;
    this.agent = saved ? loaded.restore(saved.agent, options) : loaded.spawn({ ...options, seed, blackboard: values });
    this.known = sharedValuesOf(this.agent);
    if (saved) return;
    this.shareHealth();
    if (body.hp > 0) body.maxHp = body.hp;
  }

  /** What its squad mates' traces call it. */
  get name(): string {
    return this.body.id;
  }

  /** The debugger watches a running agent through its trace, which would otherwise lack what its mates wrote. */
  act(work: () => void): void {
    traceSharedWrites(this.agent, this.known);
    work();
    if (this.part.shared.length > 0) this.known = sharedValuesOf(this.agent);
  }

  answer(name: string, args: readonly unknown[], node: string): unknown {
    const verdict = this.verdicts.get(node);
    const given = verdict?.name === name ? verdict.result : this.fixed.get(name);
    const offered = this.part.functions.get(name);
    if (given !== undefined) return given;
    if (!offered) return this.answerOfObjects(name, args[0]);
    this.hasAsked ||= offered.returns !== undefined;
    return offered.call(this.world, this.body, ...(args as never[])) ?? null;
  }

  private answerOfObjects(name: string, object: unknown): unknown {
    const field = this.part.fields.get(name);
    const isSelf = name === planOf(this.part.loaded).owner?.name;
    this.hasAsked ||= isSelf || field !== undefined;
    return isSelf ? this.body.id : field && readField(this.world, object, field);
  }

  /** Whichever of the blackboard and the body has changed its health tells the other. */
  shareHealth(): void {
    const { health } = this.part;
    if (health === undefined) return;
    const { body, agent } = this;
    const hp = agent.blackboard[health];
    if (!Object.is(hp, this.agreed)) body.hp = hp;
    else if (!Object.is(hp, body.hp)) agent.blackboard[health] = body.hp;
    this.agreed = body.hp;
  }

  /** Sends one of the arena's events, under the names that the graph has for it and for its fields. */
  tell(event: string, payload: object = {}): void {
    const {
      agent,
      part: { names },
    } = this;
    const [name] = inGraph(names, "events", event);
    const fields = Object.entries(payload).flatMap(([field, value]) =>
      inGraph(names, "fields", field).map((each): [string, unknown] => [each, value]),
    );
    if (name !== undefined) ifTaken(() => agent.send(name, knownFields(agent, fields)));
  }

  tick(dt: number): void {
    this.body.speed = 0;
    this.act(() => this.agent.tick(dt));
    this.verdicts.clear();
    this.shareHealth();
  }

  save(): SavedActor {
    return { id: this.body.id, agent: this.agent.snapshot(), agreed: this.agreed, fixed: [...this.fixed] };
  }
}
