// The bodies in a scene, and all that is under way between them. It knows nothing of graphs.
import { type Body, createBody, isAlive, MEASURES } from "./body.ts";
import { Floor } from "./floor.ts";
import type { Point, Rect } from "./geometry.ts";
import { type Character, type CoverPoint, type Figure, MONSTERS, PLAYER, present, type Scene } from "./scene.ts";

export interface Blow {
  by: string;
  to: string;
  damage: number;
  /** It gives that much health instead. */
  heals?: true;
}

export interface Shot extends Point {
  by: string;
  team: string;
  angle: number;
  speed: number;
  damage: number;
}

/** Something that is over at once, and is kept for a moment so that it can be drawn. */
export interface VisualEffect extends Point {
  kind: "hit" | "blocked" | "healed" | "blast" | "noise" | "summon";
  /** The damage, or the radius. */
  amount: number;
  at: number;
}

export interface ArenaMessage {
  to: string;
  name: "hit" | "noise" | "help" | "animationFinished" | "landed" | "died";
  payload?: Record<string, unknown>;
}

/** What the user is asking of the player. */
export interface Control {
  /** A direction, from the keys. */
  move?: Point;
  /** A place to walk to, from the pointer. */
  goal?: Point;
  attack?: boolean;
  key?: boolean;
}

export interface WorldState {
  steps: number;
  bodies: Body[];
  blows: Blow[];
  shots: Shot[];
  effects: VisualEffect[];
  messages: ArenaMessage[];
  summons: { by: string; source: string }[];
  summoned: number;
  /** Absent while the player follows its script. */
  control?: Control;
  /** Kept until the next step, so that a tap between two ticks is not lost. */
  isSwingAsked?: boolean;
  script: { stop: number; arrivedAt?: number };
  swings: number;
}

export class World {
  readonly scene: Scene;
  readonly walls: readonly Rect[];
  readonly cover: readonly CoverPoint[];
  readonly state: WorldState;
  private readonly byId = new Map<string, Body>();
  private readonly floors = new Map<number, Floor>();
  private readonly figures: ReadonlyMap<string, Figure>;
  private readonly coverById: ReadonlyMap<string, CoverPoint>;

  constructor(scene: Scene, saved?: WorldState) {
    const characters = present(scene.characters);
    const lists = { bodies: [], blows: [], shots: [], effects: [], messages: [], summons: [] };
    this.scene = scene;
    this.walls = present(scene.walls);
    this.cover = present(scene.cover);
    this.coverById = new Map(this.cover.map((each) => [each.id, each]));
    this.figures = new Map(characters.map((each) => [each.id, each]));
    this.state = saved ?? { ...lists, steps: 0, summoned: 0, script: { stop: 0 }, swings: 0 };
    if (saved) {
      for (const body of saved.bodies) this.byId.set(body.id, body);
      return;
    }
    if (scene.player) this.add(createBody(PLAYER, PLAYER, scene.player, MEASURES.radius * scene.cell, "players"));
    for (const each of characters) if (!each.reserve) this.addCharacter(each.id, each);
  }

  get time(): number {
    return this.state.steps * MEASURES.step;
  }

  body(id: unknown): Body | undefined {
    return this.byId.get(id as string);
  }

  coverPoint(id: unknown): CoverPoint | undefined {
    return this.coverById.get(id as string);
  }

  /** Where a character or a cover point is. */
  placeOf(id: unknown): Point | undefined {
    return this.body(id) ?? this.coverPoint(id);
  }

  character(id: string): Character | undefined {
    return this.figures.get(id) as Character | undefined;
  }

  /** What the scene says of a body. */
  figureOf({ source }: Body): Figure | undefined {
    return source === PLAYER ? this.scene.player : this.figures.get(source);
  }

  floorFor({ radius }: Body): Floor {
    const floor = this.floors.get(radius) ?? new Floor(this.scene, radius);
    this.floors.set(radius, floor);
    return floor;
  }

  enemiesOf({ team }: Body): Body[] {
    return this.state.bodies.filter((other) => other.team !== team && isAlive(other));
  }

  alliesOf(body: Body): Body[] {
    return this.state.bodies.filter((other) => other !== body && other.team === body.team && isAlive(other));
  }

  /** With no route, the place where it started. */
  waypointsOf(body: Body): Point[] {
    const figure = this.figureOf(body);
    const route = present(figure?.route);
    return route.length > 0 ? route : [figure ?? body];
  }

  addCharacter(id: string, character: Character): Body {
    const radius = MEASURES.radius * this.scene.cell * (character.size ?? 1);
    return this.add(createBody(id, character.id, character, radius, MONSTERS));
  }

  remove(body: Body): void {
    this.byId.delete(body.id);
    this.state.bodies = this.state.bodies.filter((other) => other !== body);
  }

  show(kind: VisualEffect["kind"], { x, y }: Point, amount: number): void {
    this.state.effects.push({ kind, x, y, amount, at: this.time });
  }

  tell({ id }: Body, name: ArenaMessage["name"], payload?: ArenaMessage["payload"]): void {
    this.state.messages.push({ to: id, name, payload });
  }

  private add(body: Body): Body {
    Object.assign(body, this.floorFor(body).nearestFree(body));
    this.state.bodies.push(body);
    this.byId.set(body.id, body);
    return body;
  }
}
