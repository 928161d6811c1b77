// One fixed step of everything that is not a graph's decision.
import { type Body, MEASURES } from "./body.ts";
import { fight } from "./combat.ts";
import { move, separate } from "./movement.ts";
import { drivePlayer, landSwing } from "./player.ts";
import { PLAYER } from "./scene.ts";
import type { World } from "./world.ts";

export const EFFECT_SECONDS = 0.8;
const ROUNDING = 1e-6;

function animate(world: World, body: Body): void {
  const { clip } = body;
  if (!clip || world.time - clip.startedAt < clip.seconds - ROUNDING) return;
  body.clip = undefined;
  if (body.id === PLAYER) landSwing(world, body);
  else world.tell(body, "animationFinished", { clip: clip.name });
}

/** A character with a graph stays dead until that graph revives it. */
function bringBack(world: World, body: Body): void {
  if (body.diedAt === undefined || world.time - body.diedAt < MEASURES.deadSeconds) return;
  if (body.id !== body.source) world.remove(body);
  else if (body.id === PLAYER || world.character(body.id)?.dummy) {
    Object.assign(body, world.floorFor(body).nearestFree(world.figureOf(body) ?? body), { hp: body.maxHp, path: [] });
    if (body.id === PLAYER) world.state.script = { stop: 0 };
    world.show("summon", body, 3 * body.radius);
  }
}

export function stepWorld(world: World): void {
  const { state } = world;
  drivePlayer(world);
  state.steps++;
  for (const body of state.bodies) move(world, body);
  separate(world);
  for (const body of state.bodies) {
    animate(world, body);
    bringBack(world, body);
  }
  fight(world);
  state.effects = state.effects.filter(({ at }) => world.time - at < EFFECT_SECONDS);
}
