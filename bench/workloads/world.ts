// A small game for the shipped examples: each character walks its own square, and an intruder circles through it.
import type { Host } from "../../src/runtime/index.ts";
import { DT, many, type Owner, scatter } from "./workload.ts";

export interface Point {
  x: number;
  y: number;
}

export interface Body extends Owner, Point {
  /** Where on its way the intruder is for this character. */
  phase: number;
  world: World;
}

export interface World {
  ticks: number;
  way: Point[];
  waypoints: Point[];
}

const STEPS = 1024;

/** `size` is the side of the square, in the example's units. */
export function newBodies(count: number, size: number): Body[] {
  const corner = (x: number, y: number): Point => ({ x: x * size + 0.25, y: y * size + 0.25 });
  const way = many(STEPS, (at) => corner(1.5 + 1.6 * Math.cos(at / 163), 0.5 + Math.sin(at / 163)));
  const world = { ticks: 0, way, waypoints: [corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)] };
  const { x, y } = corner(0, 0.5);
  return many(count, (index) => ({ x, y, work: 0, progress: 0, phase: scatter(index, STEPS), world }));
}

export const intruder = ({ world, phase }: Body): Point => world.way[(world.ticks + phase) % STEPS]!;

export function distance(body: Body, x: number, y: number): number {
  return Math.sqrt((x - body.x) * (x - body.x) + (y - body.y) * (y - body.y));
}

export const isNear = (body: Body, { x, y }: Point, range: number): boolean => distance(body, x, y) <= range;

/** Whether it has arrived. */
export function step(body: Body, x: number, y: number, speed: number): boolean {
  const share = Math.min(1, (speed * DT) / distance(body, x, y));
  body.x += (x - body.x) * share;
  body.y += (y - body.y) * share;
  body.work += 1;
  return share === 1;
}

export function face(body: Body, x: number): void {
  body.work += x < body.x ? 2 : 3;
}

export function strike(body: Body, damage: number): void {
  body.work += damage;
}

export const HOST: Host<Body> = {
  player: ({ owner }) => intruder(owner),
  spotEnemy: ({ owner }, range) => (isNear(owner, intruder(owner), range) ? intruder(owner) : null),
  enemies: ({ owner }, range) => (isNear(owner, intruder(owner), range) ? [intruder(owner)] : []),
  canSee: ({ owner }, who, range) => isNear(owner, who, range),
  isAlive: (_, who) => who !== null,
  distanceTo: ({ owner }, who) => distance(owner, who.x, who.y),
  positionOf: (_, who) => who,
  waypoints: ({ owner }) => owner.world.waypoints,
  moveTo: { update: ({ owner }, point, speed) => (step(owner, point[0], point[1], speed) ? "success" : "running") },
  stepTowards: ({ owner }, point, speed) => void step(owner, point[0], point[1], speed),
  face: ({ owner }, point) => face(owner, point[0]),
  play: ({ owner }) => strike(owner, 5),
  strike: ({ owner }, _, damage) => strike(owner, damage),
};
