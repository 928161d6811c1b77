// What the arena knows of one character. It is plain data, so that a copy of it is a snapshot.
import { type Point, radians } from "./geometry.ts";
import type { Figure } from "./scene.ts";

/** The arena's own measures, in cells of the scene and in seconds. */
export const MEASURES = {
  step: 1 / 60,
  radius: 0.36,
  gravity: 18,
  turnRate: radians(720),
  health: 100,
  /** How long the player and dummies stay dead, and summoned characters before they vanish. */
  deadSeconds: 3,
  /** The share of a blow that gets through a block. */
  blockedShare: 0.25,
  /** How near to a cover point a character is sheltered, and the share of a blow that one usually stops. */
  coverRadius: 0.7,
  protection: 0.5,
};

export interface Clip {
  name: string;
  startedAt: number;
  seconds: number;
}

/** The last use of a sense or a weapon, kept so that it can be drawn. */
export interface Sweep {
  range: number;
  /** In degrees. */
  angle: number;
  found: boolean;
  at: number;
}

export interface Body extends Point {
  id: string;
  /** The character of the scene that it was made from. A summoned one has another id. */
  source: string;
  team: string;
  radius: number;
  hp: number;
  maxHp: number;
  facing: number;
  /** The angle that it is turning to. */
  aim: number;
  /** Height above the floor, and how fast that is growing. */
  z: number;
  rise: number;
  fallLimit?: number;
  /** The speed asked for in this tick. Nothing moves unless it is asked again in each. */
  speed: number;
  path: Point[];
  goal?: Point;
  /** The waypoint that its patrol is heading for. */
  stop?: number;
  locked: boolean;
  blocking: boolean;
  clip?: Clip;
  /** Sight, which walls cut; sensing, which they do not; and the reach of its last blow. */
  sight?: Sweep;
  sensing?: Sweep;
  reach?: Sweep;
  hurtAt?: number;
  diedAt?: number;
}

export function isAlive(body: Body | undefined): body is Body {
  return body !== undefined && body.hp > 0;
}

export function createBody(id: string, source: string, figure: Figure, radius: number, team: string): Body {
  const { x, y, facing = 0, health = MEASURES.health } = figure;
  const angles = { facing: radians(facing), aim: radians(facing) };
  const still = { z: 0, rise: 0, speed: 0, path: [], locked: false, blocking: false };
  return { id, source, team: figure.team ?? team, x, y, radius, hp: health, maxHp: health, ...angles, ...still };
}
