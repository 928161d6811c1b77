// What stands on the floor, and what floats over it.
import { type Body, isAlive } from "../../../../arena/body.ts";
import { ahead, type Point, radians } from "../../../../arena/geometry.ts";
import { EFFECT_SECONDS } from "../../../../arena/physics.ts";
import type { VisualEffect, World } from "../../../../arena/world.ts";
import { clamp } from "../../../../common/numbers.ts";
import type { Pen } from "./pen.ts";

const FLASH_SECONDS = 0.15;
const SLASH_SECONDS = 0.25;
/** How far up the screen a height is drawn. */
const LIFT = 0.5;

/** Where a body is drawn, and how large: never too small to see, and larger in the air. */
function figureOf(pen: Pen, world: World, body: Body): Point & { radius: number } {
  const growth = 1 + Math.min(0.4, (0.1 * body.z) / world.scene.cell);
  return { x: body.x, y: body.y - body.z * LIFT, radius: Math.max(body.radius * 1.1, pen.pixels(3)) * growth };
}

function drawFallen(pen: Pen, body: Body): void {
  const { x, y, radius } = body;
  const colour = pen.colours["tint-grey"];
  pen.arc(body, radius, { fill: colour, alpha: 0.25 });
  for (const side of [radius / 2, -radius / 2]) {
    const ends = [1, -1].map((way) => ({ x: x + way * side, y: y + (way * radius) / 2 }));
    pen.line(ends, { stroke: colour, width: 2 });
  }
}

export function drawBody(pen: Pen, world: World, body: Body, colour: string, isSubject: boolean): void {
  const { colours } = pen;
  const { time } = world;
  const { facing, clip, reach, hurtAt = -1 } = body;
  const at = figureOf(pen, world, body);
  const { radius } = at;
  if (isSubject) pen.arc(at, radius + pen.pixels(3), { stroke: colours.accent, width: 1.5 });
  if (!isAlive(body)) {
    drawFallen(pen, body);
    return;
  }
  pen.arc({ x: body.x, y: body.y + pen.pixels(2) }, body.radius * 1.1, { fill: colours["arena-shadow"] });
  if (reach && time - reach.at < SLASH_SECONDS) {
    const [half, age] = [radians(reach.angle) / 2, (time - reach.at) / SLASH_SECONDS];
    const ink = { stroke: colour, width: 4, alpha: 1 - age };
    pen.arc(at, reach.range * 0.9, ink, facing - half, facing - half + 2 * half * Math.min(1, 0.4 + 2 * age));
  }
  pen.arc(at, radius, { fill: time - hurtAt < FLASH_SECONDS ? colours["arena-alarm"] : colour });
  for (const side of [-0.62, 0.62]) {
    const eye = ahead(at, facing + side, radius * 0.55);
    pen.arc(eye, radius * 0.3, { fill: "white" });
    pen.arc(ahead(eye, facing, radius * 0.1), radius * 0.15, { fill: "black" });
  }
  const outside = radius + pen.pixels(6);
  if (body.blocking) pen.arc(at, outside, { stroke: colours["text-soft"], width: 3 }, facing - 1, facing + 1);
  else if (clip) {
    const done = clamp((time - clip.startedAt) / clip.seconds, 0, 1);
    pen.arc(at, outside, { stroke: colour, width: 2, alpha: 0.8 }, facing - Math.PI * done, facing + Math.PI * done);
  }
}

export function drawHealth(pen: Pen, world: World, body: Body, colour: string): void {
  if (!isAlive(body)) return;
  const { x, y, radius } = figureOf(pen, world, body);
  const width = Math.max(2 * radius, pen.pixels(20));
  const bar = { x: x - width / 2, y: y + radius + pen.pixels(6), width, height: pen.pixels(3) };
  pen.boxes([bar], { fill: pen.colours["border-strong"] }, 2);
  pen.boxes([{ ...bar, width: width * clamp(body.hp / body.maxHp, 0, 1) }], { fill: colour }, 2);
}

/** Keeps captions and scores off a character as it is drawn. */
export function keepBodyClear(pen: Pen, world: World, body: Body): void {
  const at = figureOf(pen, world, body);
  pen.keepClear(at, at.radius + pen.pixels(1));
}

/** `outline` is for one that holds a claim. */
export function drawCaption(
  pen: Pen,
  world: World,
  body: Body,
  text: string,
  role: "subject" | "hovered" | undefined,
  outline?: string,
): void {
  const { colours } = pen;
  const at = figureOf(pen, world, body);
  const gap = at.radius + pen.pixels(7);
  const stroke = outline ?? (role && colours["border-strong"]);
  if (role === "subject") pen.label(text, at, gap, colours["on-accent"], { fill: colours.accent }, true);
  else if (stroke) pen.label(text, at, gap, colours.text, { fill: colours.raised, stroke }, role !== undefined);
  else pen.label(text, at, gap, colours["text-soft"], { fill: colours.raised, alpha: 0.85 });
}

function drawEffect(pen: Pen, effect: VisualEffect, age: number): void {
  const { colours } = pen;
  const { kind, x, y, amount } = effect;
  const spread = amount * Math.min(1, 0.3 + 2 * age);
  if (kind === "noise") pen.arc(effect, spread, { stroke: colours["text-soft"], alpha: 0.25 * (1 - age) });
  else if (kind === "blast") pen.arc(effect, spread, { fill: colours["arena-alarm"], alpha: 0.4 * (1 - age) });
  else if (kind === "summon") pen.arc(effect, spread, { stroke: colours.accent, width: 2, alpha: 1 - age });
  else {
    const at = { x: x + pen.pixels(20 + 6 * age), y: y - pen.pixels(16 * age) };
    const colour = colours[kind === "hit" ? "arena-alarm" : kind === "healed" ? "tint-teal" : "text-soft"];
    pen.text(
      `${kind === "healed" ? "+" : "−"}${Number(amount.toFixed(1))}`,
      at,
      colour,
      13,
      Math.min(1, 2 * (1 - age)),
    );
  }
}

export function drawEffects(pen: Pen, { state, time }: World): void {
  const colour = pen.colours["arena-alarm"];
  for (const shot of state.shots) {
    pen.line([shot, ahead(shot, shot.angle, -pen.pixels(14))], { stroke: colour, width: 3, alpha: 0.35 });
    pen.arc(shot, pen.pixels(3), { fill: colour });
  }
  for (const effect of state.effects) drawEffect(pen, effect, (time - effect.at) / EFFECT_SECONDS);
}
