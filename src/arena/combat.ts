// Blows are queued while agents tick, and land afterwards, so that nobody gains by ticking first.
import { type Body, isAlive, MEASURES } from "./body.ts";
import { ahead, bearing, distance, isClear, isInside } from "./geometry.ts";
import type { CoverPoint } from "./scene.ts";
import { within } from "./senses.ts";
import type { Blow, Shot, World } from "./world.ts";

export function strike(world: World, body: Body, victim: Body | undefined, damage: number, reach: number): void {
  if (!isAlive(body)) return;
  const found = isAlive(victim) && distance(body, victim) <= reach && isClear(body, victim, world.walls);
  body.reach = { range: reach, angle: 110, found, at: world.time };
  if (found) world.state.blows.push({ by: body.id, to: victim.id, damage });
}

export function blast(world: World, body: Body, damage: number, radius: number): void {
  if (!isAlive(body)) return;
  world.show("blast", body, radius);
  for (const victim of within(body, world.enemiesOf(body), radius)) {
    if (isClear(body, victim, world.walls)) world.state.blows.push({ by: body.id, to: victim.id, damage });
  }
}

export function shoot(world: World, body: Body, target: Body | undefined, damage: number, speed: number): void {
  if (!isAlive(body) || !(speed > 0)) return;
  const { id: by, team, x, y } = body;
  world.state.shots.push({ by, team, x, y, angle: target ? bearing(body, target) : body.facing, speed, damage });
}

export function heal(world: World, body: Body, patient: Body | undefined, amount: number, reach: number): void {
  if (!isAlive(body) || !isAlive(patient)) return;
  if (distance(body, patient) <= reach && isClear(body, patient, world.walls))
    world.state.blows.push({ by: body.id, to: patient.id, damage: amount, heals: true });
}

export function protectionOf({ protection = MEASURES.protection }: CoverPoint): number {
  return protection;
}

/** The share of a blow that gets through a shield, and the best cover that the victim stands on. */
function exposureOf(world: World, victim: Body): number {
  const shelters = within(victim, world.cover, MEASURES.coverRadius * world.scene.cell);
  return (victim.blocking ? MEASURES.blockedShare : 1) * (1 - Math.max(0, ...shelters.map(protectionOf)));
}

/** Whether the shot is still flying. */
function fly(world: World, shot: Shot): boolean {
  const { width, height, cell } = world.scene;
  const length = Math.min(shot.speed * MEASURES.step, width + height);
  // Short hops, so that a fast shot cannot pass through a body.
  const hops = Math.min(Math.ceil(length / (cell / 4)), 1000);
  for (let hop = 0; hop < hops; hop++) {
    const next = ahead(shot, shot.angle, length / hops);
    if (!isClear(shot, next, world.walls) || !isInside(next, { x: 0, y: 0, width, height })) return false;
    Object.assign(shot, next);
    const victim = world.state.bodies.find(
      (body) => body.team !== shot.team && isAlive(body) && distance(body, shot) <= body.radius,
    );
    if (!victim) continue;
    world.state.blows.push({ by: shot.by, to: victim.id, damage: shot.damage });
    return false;
  }
  return true;
}

function land(world: World, blow: Blow): void {
  const victim = world.body(blow.to);
  if (!isAlive(victim)) return;
  const amount = Math.max(0, blow.damage) || 0;
  if (blow.heals) {
    const gained = Math.min(amount, Math.max(0, victim.maxHp - victim.hp));
    victim.hp += gained;
    if (gained > 0) world.show("healed", victim, gained);
    return;
  }
  const exposure = exposureOf(world, victim);
  const damage = exposure && amount * exposure;
  victim.hp = Math.max(0, victim.hp - damage);
  victim.hurtAt = world.time;
  world.show(exposure < 1 ? "blocked" : "hit", victim, damage);
  world.tell(victim, "hit", { damage, by: blow.by });
}

export function fight(world: World): void {
  const { state } = world;
  state.shots = state.shots.filter((shot) => fly(world, shot));
  for (const blow of state.blows.splice(0)) land(world, blow);
  for (const body of state.bodies) {
    if (body.hp > 0) body.diedAt = undefined;
    else if (body.diedAt === undefined) {
      body.diedAt = world.time;
      body.clip = undefined;
      world.tell(body, "died");
    }
  }
}
