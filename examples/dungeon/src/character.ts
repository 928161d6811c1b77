import type { Agent } from "statewood";
import { ahead, angleTo, distance, isTight, nextStop, type Point } from "./level.ts";

export type Kind = "player" | "guard" | "boss" | "minion";

export class Character implements Point {
  /** The editor lists an agent under its owner's `name`. */
  readonly name: string;
  readonly kind: Kind;
  x: number;
  y: number;
  facing = 0;
  /** How far it has walked, which swings its gait. */
  walked = 0;
  isLocked = false;
  /** The seconds for which it still flashes from a blow. */
  hurt = 0;
  clip: { name: string; seconds: number; left: number } | undefined;
  waypoints: Point[] = [];
  agent: Agent<Character> | undefined;
  private ownHp = 100;
  maxHp = 100;

  constructor(name: string, kind: Kind, { x, y }: Point) {
    this.name = name;
    this.kind = kind;
    this.x = x;
    this.y = y;
  }

  /** An enemy's health is on its blackboard, where its graph and the editor can change it too. */
  get hp(): number {
    return this.agent ? this.agent.blackboard.hp : this.ownHp;
  }

  set hp(hp: number) {
    if (this.agent) this.agent.blackboard.hp = hp;
    else this.ownHp = hp;
  }

  play(name: string, seconds: number): void {
    this.clip = name === "" ? undefined : { name, seconds, left: seconds };
  }

  /** Slides along any wall in the way. */
  push(angle: number, length: number): void {
    if (this.isLocked) return;
    const { x, y } = ahead(this, angle, length);
    if (!isTight({ x, y: this.y })) this.x = x;
    if (!isTight({ x: this.x, y })) this.y = y;
  }

  walk(angle: number, length: number): void {
    this.facing = angle;
    this.walked += length;
    this.push(angle, length);
  }

  /** False if there is no way there. */
  walkTowards(point: Point, length: number): boolean {
    const stop = nextStop(this, point);
    if (stop && distance(this, stop) > 0) this.walk(angleTo(this, stop), Math.min(length, distance(this, stop)));
    return stop !== undefined;
  }
}
