import { type Body, isAlive } from "./body.ts";
import { bearing, distance, isClear, type Point, radians, turnBetween } from "./geometry.ts";
import type { World } from "./world.ts";

function isInView(world: World, body: Body, other: Body, range: number, angle: number): boolean {
  if (!(distance(body, other) <= range)) return false;
  const aside = Math.abs(turnBetween(body.facing, bearing(body, other)));
  return aside <= radians(angle) / 2 && isClear(body, other, world.walls);
}

function nearestFirst<Thing extends Point>(body: Body, others: Thing[]): Thing[] {
  return others.sort((a, b) => distance(body, a) - distance(body, b));
}

/** The nearest of `others` that is alive and in the cone, with no wall between. */
export function look(world: World, body: Body, others: Body[], range: number, angle: number): Body | undefined {
  const seen = others.filter((other) => isAlive(other) && isInView(world, body, other, range, angle));
  body.sight = { range, angle, found: seen.length > 0, at: world.time };
  return nearestFirst(body, seen)[0];
}

/** Those of `others` that are in range, walls or no walls, nearest first. */
export function within<Thing extends Point>(body: Body, others: readonly Thing[], range: number): Thing[] {
  return nearestFirst(
    body,
    others.filter((other) => distance(body, other) <= range),
  );
}

export function senseEnemies(world: World, body: Body, range: number): Body[] {
  const sensed = within(body, world.enemiesOf(body), range);
  body.sensing = { range, angle: 360, found: sensed.length > 0, at: world.time };
  return sensed;
}

/** Sound goes through walls. */
function sound(world: World, body: Body, radius: number, name: "noise" | "help", hearers: Body[]): void {
  world.show("noise", body, radius);
  for (const hearer of within(body, hearers, radius))
    world.tell(hearer, name, { at: [body.x, body.y, 0], by: body.id });
}

export function makeNoise(world: World, body: Body, radius: number): void {
  sound(world, body, radius, "noise", world.enemiesOf(body));
}

export function callForHelp(world: World, body: Body, radius: number): void {
  sound(world, body, radius, "help", world.alliesOf(body));
}
