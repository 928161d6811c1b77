// A scene being played: a world, and an agent for each character that has a graph.

import type { Literal, Result } from "../compiler/graph/types.ts";
import { moveToSquad } from "../runtime/agents/membership.ts";
import type { AgentError } from "../runtime/error.ts";
import { swap } from "../runtime/swap.ts";
import type { TraceEntry, TraceListener } from "../runtime/trace.ts";
import { Actor, ifTaken, type SavedActor } from "./actor.ts";
import { type Body, MEASURES } from "./body.ts";
import type { Cast } from "./cast.ts";
import { ahead } from "./geometry.ts";
import { stepWorld } from "./physics.ts";
import { MOST } from "./scene.ts";
import { type SavedTeams, Teams } from "./teams.ts";
import { type Control, World, type WorldState } from "./world.ts";

/** All that reaches an arena from outside. With the same inputs between the same ticks, it plays the same. */
export type ArenaInput =
  | { kind: "control"; control?: Control }
  | { kind: "set"; who: string; name: string; value: Literal }
  | { kind: "send"; who: string; name: string; payload?: Record<string, unknown> }
  | { kind: "answer"; who: string; name: string; result?: Literal }
  | { kind: "verdict"; who: string; node: string; name: string; result: Result };

export interface SavedArena {
  world: WorldState;
  actors: SavedActor[];
  teams: SavedTeams;
}

/** Follows what every character does. */
export interface ArenaWatcher {
  beforeTick(arena: Arena): void;
  hear(who: string, entry: TraceEntry): void;
}

export interface ArenaOptions {
  saved?: SavedArena;
  /** Hears the spawns at the start too, which `watch` comes too late for. */
  watcher?: ArenaWatcher;
  /** Traces one character from its very start. */
  trace?: { who: string; listener: TraceListener };
  /** Without it, an error is thrown. */
  onError?(error: AgentError, who: string): void;
}

export class Arena {
  readonly world: World;
  readonly actors = new Map<string, Actor>();
  cast: Cast;
  /** Whether nothing has happened since the characters were spawned. */
  isAtStart: boolean;
  private readonly options: ArenaOptions;
  private teams: Teams;
  private watcher: ArenaWatcher | undefined;
  private readonly traced = new WeakSet<Actor>();

  constructor(cast: Cast, options: ArenaOptions = {}) {
    const { saved } = options;
    this.cast = cast;
    this.options = options;
    this.watcher = options.watcher;
    this.isAtStart = !saved;
    this.teams = new Teams(cast, saved?.teams);
    this.world = new World(cast.scene, saved && structuredClone(saved.world));
    const savedActors = new Map(saved?.actors.map((each) => [each.id, each]));
    for (const body of this.world.state.bodies) this.giveAgent(body, savedActors.get(body.id));
  }

  /** Ticks every agent once, and moves the world through that time in its own fixed steps. */
  tick(dt: number = MEASURES.step): void {
    const { world, actors } = this;
    this.isAtStart = false;
    this.watcher?.beforeTick(this);
    // Told here and not as it happens, so that a recording has it among the inputs of the tick that handles it.
    for (const actor of actors.values()) actor.shareHealth();
    for (const { to, name, payload } of world.state.messages.splice(0)) actors.get(to)?.tell(name, payload);
    for (const actor of actors.values()) actor.tick(dt);
    for (let steps = Math.round(dt / MEASURES.step); steps > 0; steps--) stepWorld(world);
    for (const { by, source } of world.state.summons.splice(0)) this.summon(world.body(by), source);
    for (const [id, actor] of actors) {
      if (world.body(id)) continue;
      actor.agent.stop();
      actors.delete(id);
    }
  }

  /** An input for a character, a variable or an event that is not there is passed over. */
  take(input: ArenaInput): void {
    this.isAtStart = false;
    if (input.kind === "control") {
      this.world.state.control = input.control && { ...input.control };
      this.world.state.isSwingAsked ||= input.control?.attack;
      return;
    }
    const actor = this.actors.get(input.who);
    if (!actor) return;
    const { agent, fixed, verdicts } = actor;
    if (input.kind === "send") ifTaken(() => agent.send(input.name, input.payload));
    else if (input.kind === "verdict") verdicts.set(input.node, input);
    else if (input.kind === "answer") {
      if (input.result === undefined) fixed.delete(input.name);
      else fixed.set(input.name, input.result);
    } else if (Object.hasOwn(agent.blackboard, input.name)) {
      actor.act(() => ifTaken(() => Reflect.set(agent.blackboard, input.name, input.value)));
      actor.shareHealth();
    }
  }

  /** Carries on with edited graphs, in the same scene. */
  swap(cast: Cast): void {
    this.cast = cast;
    // An edit may change who agrees with whom. All move first, so that no claim looks free while the others swap.
    this.teams = new Teams(cast, this.teams.save());
    for (const actor of this.actors.values()) {
      actor.part = cast.parts.get(actor.body.source) ?? actor.part;
      moveToSquad(actor.agent, this.teams.squadFor(actor.body.team, actor.part));
    }
    for (const body of this.world.state.bodies) {
      const actor = this.actors.get(body.id);
      if (actor) actor.act(() => swap(actor.agent, actor.part.loaded));
      else this.giveAgent(body);
    }
  }

  /** Replaces the watcher, which also hears the spawn of any character that comes later. */
  watch(watcher: ArenaWatcher | undefined): void {
    this.watcher = watcher;
    for (const [who, actor] of watcher ? this.actors : []) {
      if (!this.traced.has(actor)) actor.agent.trace((entry) => this.watcher?.hear(who, entry));
      this.traced.add(actor);
    }
  }

  /** Plain data, which shares nothing with the arena. */
  save(): SavedArena {
    return {
      world: structuredClone(this.world.state),
      actors: Array.from(this.actors.values(), (each) => each.save()),
      teams: this.teams.save(),
    };
  }

  private giveAgent(body: Body, saved?: SavedActor): void {
    const part = this.cast.parts.get(body.source);
    if (!part) return;
    const { trace, onError } = this.options;
    const seed = body.id === body.source ? part.seed : MOST.characters + this.world.state.summoned;
    const listener = trace?.who === body.id ? trace.listener : undefined;
    const toBoth: TraceListener = (entry) => {
      listener?.(entry);
      this.watcher?.hear(body.id, entry);
    };
    const actor = new Actor(
      this.world,
      body,
      { ...part, seed },
      {
        saved,
        squad: this.teams.squadFor(body.team, part),
        trace: this.watcher ? toBoth : listener,
        onError(error) {
          if (!onError) throw error;
          onError(error, body.id);
        },
      },
    );
    this.actors.set(body.id, actor);
    if (this.watcher) this.traced.add(actor);
  }

  private summon(summoner: Body | undefined, source: string): void {
    const { world } = this;
    const character = world.character(source);
    if (!summoner || !character || world.state.bodies.length > MOST.characters) return;
    let id: string;
    do id = `${source} ${++world.state.summoned}`;
    while (world.character(id) ?? world.coverPoint(id));
    // The golden angle spreads any number of them evenly round the summoner.
    const beside = ahead(summoner, world.state.summoned * 2.4, summoner.radius + world.scene.cell);
    const { x, y } = world.floorFor(summoner).canWalk(summoner, beside) ? beside : summoner;
    const body = world.addCharacter(id, { ...character, x, y, team: character.team ?? summoner.team });
    world.show("summon", body, 3 * body.radius);
    this.giveAgent(body);
  }
}
