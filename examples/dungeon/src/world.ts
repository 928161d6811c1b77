// The rules of the game, on a fixed step. It knows nothing of Phaser.
import type { Group, LoadedGraph } from "statewood";
import { Character } from "./character.ts";
import { ahead, angleTo, centreOf, distance, HALL_X, isClear, isWall, type Point, turnBetween } from "./level.ts";

export const STEP = 1 / 60;
const PLAYER = { speed: 135, damage: 15, reach: 32, swing: 0.3, heard: 110, healing: 2 };

export type Graphs = Record<"guard" | "boss" | "minion", LoadedGraph<Character>>;

export interface Effect extends Point {
  kind: "slash" | "blast" | "sparks";
  angle: number;
  size: number;
  /** From 0 to 1. */
  age: number;
}

export interface Controls {
  direction: Point;
  swings: boolean;
}

export class World {
  readonly player = new Character("Player", "player", centreOf(3, 15));
  readonly guards: Group<Character>;
  readonly minions: Group<Character>;
  readonly boss = new Character("Boss", "boss", centreOf(25, 5));
  enemies: Character[] = [];
  bolts: (Point & { angle: number; speed: number; damage: number })[] = [];
  effects: Effect[] = [];
  /** Where the player was told to walk to. */
  goal: Point | undefined;
  isBossAwake = false;
  outcome: "won" | "lost" | undefined;
  time = 0;

  constructor(graphs: Graphs) {
    this.guards = graphs.guard.group();
    this.minions = graphs.minion.group();
    this.addGuard("Gate guard", [centreOf(9, 12), centreOf(15, 12), centreOf(15, 15), centreOf(9, 15)]);
    this.addGuard("Hall guard", [centreOf(14, 3), centreOf(3, 3), centreOf(3, 8), centreOf(14, 8)]);
    this.enlist(this.boss, graphs.boss);
  }

  private enlist(owner: Character, spawner: Pick<Group<Character>, "spawn">): void {
    owner.agent = spawner.spawn({ owner });
    owner.maxHp = owner.hp;
    this.enemies.push(owner);
  }

  private addGuard(name: string, waypoints: Point[]): void {
    this.enlist(Object.assign(new Character(name, "guard", waypoints[0]!), { waypoints }), this.guards);
  }

  private show(kind: Effect["kind"], { x, y }: Point, size: number, angle = 0): void {
    this.effects.push({ kind, x, y, size, angle, age: 0 });
  }

  private hurt(who: Character, damage: number, angle: number): void {
    if (who.hp <= 0) return;
    who.hp = Math.max(0, who.hp - damage);
    who.hurt = 0.15;
    if (who.kind !== "boss") who.push(angle, 3);
    this.show("sparks", who, 14, angle);
  }

  strike(by: Character, who: Character, damage: number, reach: number): void {
    this.show("slash", by, reach, angleTo(by, who));
    if (distance(by, who) <= reach && isClear(by, who)) this.hurt(who, damage, angleTo(by, who));
  }

  shoot(by: Character, at: Point, damage: number, speed: number): void {
    this.bolts.push({ x: by.x, y: by.y, angle: angleTo(by, at), speed, damage });
  }

  blast(by: Character, damage: number, radius: number): void {
    const { player } = this;
    this.show("blast", by, radius);
    if (distance(by, player) <= radius && isClear(by, player)) this.hurt(player, damage, angleTo(by, player));
  }

  summon(by: Character): void {
    const minion = new Character("Minion", "minion", by);
    minion.push(by.facing + (this.minions.size % 2 ? 1.5 : -1.5), 16);
    this.enlist(minion, this.minions);
    this.show("blast", minion, 16);
  }

  private swing(): void {
    const { player } = this;
    const inReach = this.enemies.filter((enemy) => enemy.hp > 0 && distance(player, enemy) <= PLAYER.reach);
    if (inReach[0]) player.facing = angleTo(player, inReach[0]);
    player.play("swing", PLAYER.swing);
    this.show("slash", player, PLAYER.reach - 8, player.facing);
    for (const enemy of inReach) {
      const angle = angleTo(player, enemy);
      if (turnBetween(player.facing, angle) < 1.3 && isClear(player, enemy)) this.hurt(enemy, PLAYER.damage, angle);
    }
    for (const guard of this.guards) {
      if (distance(player, guard.owner) < PLAYER.heard)
        guard.send("noise", { at: [player.x, player.y, 0], by: player });
    }
  }

  private movePlayer({ direction, swings }: Controls): void {
    const { player, goal } = this;
    const length = PLAYER.speed * STEP;
    if (direction.x !== 0 || direction.y !== 0) {
      player.walk(Math.atan2(direction.y, direction.x), length);
      this.goal = undefined;
    } else if (goal && (distance(player, goal) < length || !player.walkTowards(goal, length))) this.goal = undefined;
    if (swings && !player.clip) this.swing();
    player.hp = Math.min(player.maxHp, player.hp + PLAYER.healing * STEP);
  }

  private moveBolts(): void {
    this.bolts = this.bolts.filter((bolt) => {
      Object.assign(bolt, ahead(bolt, bolt.angle, bolt.speed * STEP));
      const hits = distance(bolt, this.player) < 8;
      if (hits) this.hurt(this.player, bolt.damage, bolt.angle);
      return !hits && !isWall(bolt);
    });
  }

  private animate(character: Character): void {
    const { clip } = character;
    character.hurt -= STEP;
    if (!clip) return;
    clip.left -= STEP;
    if (clip.left > 0) return;
    character.clip = undefined;
    if (character.kind === "guard") character.agent!.send("animationFinished", { clip: clip.name });
  }

  step(controls: Controls): void {
    const { player, boss } = this;
    this.time += STEP;
    if (player.hp > 0) this.movePlayer(controls);
    this.isBossAwake ||= player.x > HALL_X;

    this.guards.tick(STEP);
    if (this.isBossAwake) boss.agent!.tick(STEP);
    this.minions.tick(STEP);

    this.moveBolts();
    for (const character of [player, ...this.enemies]) this.animate(character);
    for (const minion of this.minions) {
      if (minion.owner.hp > 0 && boss.hp > 0) continue;
      this.minions.remove(minion);
      this.enemies = this.enemies.filter((enemy) => enemy !== minion.owner);
    }
    for (const effect of this.effects) effect.age += STEP / 0.25;
    this.effects = this.effects.filter(({ age }) => age < 1);
    this.outcome ??= boss.hp <= 0 ? "won" : player.hp <= 0 ? "lost" : undefined;
    if (this.outcome === "won") this.isBossAwake = false;
  }
}
