// The host functions that the two graphs declare: what an enemy can sense and do. What it chooses to do is in the graphs.
import type { Host, Vector } from "statewood";
import type { Character } from "./character.ts";
import { angleTo, distance, isClear, type Point, turnBetween } from "./level.ts";
import type { World } from "./world.ts";

/** `unit` is the pixels in one of the graph's units of length. */
export function hostFor(world: () => World, unit: number): Host<Character> {
  const toVector = ({ x, y }: Point): Vector => [x / unit, y / unit, 0];
  const toPoint = ([x, y]: Vector): Point => ({ x: x * unit, y: y * unit });
  const isNear = (a: Point, b: Point, range: number): boolean => distance(a, b) <= range * unit;
  return {
    player: () => world().player,
    positionOf: (_, who) => toVector(who),
    distanceTo: ({ owner }, who) => distance(owner, who) / unit,
    waypoints: ({ owner }) => owner.waypoints.map(toVector),
    canSee: ({ owner }, who, range, degrees) =>
      who.hp > 0 &&
      isNear(owner, who, range) &&
      turnBetween(owner.facing, angleTo(owner, who)) <= (degrees * Math.PI) / 360 &&
      isClear(owner, who),
    allies: ({ owner }, range) =>
      world()
        .enemies.filter((other) => other !== owner && other.kind !== "guard" && other.hp > 0)
        .filter((other) => isNear(owner, other, range))
        .sort((a, b) => distance(owner, a) - distance(owner, b)),

    moveTo: {
      update({ owner, dt }, point, speed) {
        if (!owner.walkTowards(toPoint(point), speed * unit * dt)) return "failure";
        return distance(owner, toPoint(point)) < 1 ? "success" : "running";
      },
    },
    chase: {
      update({ owner, dt }, who, speed, within) {
        if (who.hp <= 0) return "failure";
        if (isNear(owner, who, within)) return "success";
        return owner.walkTowards(who, speed * unit * dt) ? "running" : "failure";
      },
    },
    flee: {
      update({ owner, dt }, who, speed, until) {
        owner.walk(angleTo(who, owner), speed * unit * dt);
        return isNear(owner, who, until) ? "running" : "success";
      },
    },
    stepTowards({ owner, dt }, point, speed) {
      // It stops at arm's length, rather than stand where its target does.
      if (distance(owner, toPoint(point)) > 12) owner.walkTowards(toPoint(point), speed * unit * dt);
    },
    face({ owner }, point) {
      owner.facing = angleTo(owner, toPoint(point));
    },
    lockMovement({ owner }, locked) {
      owner.isLocked = locked;
    },
    play: ({ owner }, clip, seconds) => owner.play(clip, seconds),

    strike: ({ owner }, who, damage, reach) => world().strike(owner, who, damage, reach * unit),
    shoot: ({ owner }, who, damage, speed) => world().shoot(owner, who, damage, speed * unit),
    blast: ({ owner }, damage, radius) => world().blast(owner, damage, radius * unit),
    summon: ({ owner }) => world().summon(owner),
  };
}
