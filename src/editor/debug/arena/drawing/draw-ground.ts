// What lies on the floor: tiles, routes, sight, ranges and walls.
import { type Body, isAlive, MEASURES } from "../../../../arena/body.ts";
import { protectionOf } from "../../../../arena/combat.ts";
import {
  ahead,
  bearing,
  clearShare,
  cornersOf,
  distance,
  type Point,
  radians,
  turnBetween,
} from "../../../../arena/geometry.ts";
import { present, type Scene, type Stop } from "../../../../arena/scene.ts";
import type { World } from "../../../../arena/world.ts";
import type { Pen } from "./pen.ts";

/** A sense that is used only now and then stays drawn for this long. */
const SENSE_SECONDS = 0.5;
const SMALLEST_TILE_PIXELS = 8;

export function drawFloor(pen: Pen, { width, height, cell }: Scene): void {
  pen.boxes([{ x: 0, y: 0, width, height }], { fill: pen.colours["arena-floor"] });
  if (cell * pen.scale < SMALLEST_TILE_PIXELS) return;
  const tiles = [];
  for (let row = 0; row * cell < height; row++) {
    for (let column = row % 2; column * cell < width; column += 2) {
      tiles.push({ x: column * cell, y: row * cell, width: cell, height: cell });
    }
  }
  pen.boxes(tiles, { fill: pen.colours["arena-tile"] });
}

export function drawWalls(pen: Pen, { walls }: World): void {
  const lowered = (by: number): typeof walls => walls.map((wall) => ({ ...wall, y: wall.y + pen.pixels(by) }));
  pen.boxes(lowered(4), { fill: pen.colours["arena-shadow"] }, 2);
  pen.boxes(lowered(1), { fill: pen.colours["arena-wall-side"] }, 2);
  pen.boxes(lowered(-3), { fill: pen.colours["arena-wall"] }, 2);
}

/** The outline of a shield, for a radius of 1. */
const SHIELD = [
  [0, -1],
  [0.85, -0.65],
  [0.75, 0.35],
  [0, 1],
  [-0.75, 0.35],
  [-0.85, -0.65],
] as const;

/** The better a cover point protects, the more solid its shield is. */
export function drawCover(pen: Pen, { cover, scene }: World): void {
  const radius = MEASURES.coverRadius * scene.cell;
  const colour = pen.colours["tint-grey"];
  for (const point of cover) {
    const outline = SHIELD.map(([x, y]) => ({ x: point.x + (x * radius) / 2, y: point.y + (y * radius) / 2 }));
    pen.arc(point, radius, { fill: colour, alpha: 0.16 });
    pen.line(outline, { fill: colour, alpha: protectionOf(point) }, true);
    pen.line(outline, { stroke: colour }, true);
  }
}

export function drawRoute(pen: Pen, route: Stop[] | undefined, colour: string): void {
  pen.line(present(route), { stroke: colour, dash: [1, 5], width: 1.5, alpha: 0.55 });
  route?.forEach((stop, at) => {
    pen.arc(stop, pen.pixels(6.5), { fill: pen.colours["arena-floor"], stroke: colour });
    pen.text(String(at + 1), { x: stop.x, y: stop.y + pen.pixels(0.5) }, pen.colours["text-soft"], 8);
  });
}

/** The edge of what a body sees. Rays just either side of each corner keep the shadows sharp. */
function sightOutline({ walls }: World, body: Body, range: number, degrees: number): Point[] {
  const half = radians(Math.min(degrees, 360)) / 2;
  const rays = Math.ceil(half / radians(2.5));
  const even = Array.from({ length: rays + 1 }, (_, at) => half * ((2 * at) / rays - 1));
  const atCorners = walls
    .flatMap(cornersOf)
    .filter((corner) => distance(body, corner) < range)
    .map((corner) => turnBetween(body.facing, bearing(body, corner)))
    .flatMap((aside) => [aside - 1e-4, aside + 1e-4]);
  const outline = [...even, ...atCorners.filter((aside) => Math.abs(aside) < half)]
    .sort((a, b) => a - b)
    .map((aside) => body.facing + aside)
    .map((angle) => ahead(body, angle, range * clearShare(body, ahead(body, angle, range), walls)));
  return degrees < 360 ? [body, ...outline] : outline;
}

export function drawSenses(pen: Pen, world: World, body: Body, strength: number): void {
  if (!isAlive(body)) return;
  const { sight, sensing, reach } = body;
  const colourOf = (found: boolean): string => pen.colours[found ? "arena-alarm" : "arena-sight"];
  if (sight && world.time - sight.at < SENSE_SECONDS && sight.range > 0 && sight.angle > 0) {
    const range = Math.min(sight.range, world.scene.width + world.scene.height);
    const outline = sightOutline(world, body, range, sight.angle);
    const colour = colourOf(sight.found);
    // Sight all round covers much of the floor, so it is kept faint.
    const alpha = strength * (sight.angle < 200 ? 0.5 : 0.16);
    pen.line(outline, { fill: pen.glow(body, range, colour), alpha }, true);
    pen.line(outline, { stroke: colour, alpha }, true);
  }
  if (sensing && world.time - sensing.at < SENSE_SECONDS) {
    pen.arc(body, sensing.range, { stroke: colourOf(sensing.found), dash: [4, 5], alpha: 0.6 * strength });
  }
  if (reach && world.time - reach.at < 3 * SENSE_SECONDS) {
    pen.arc(body, reach.range, { stroke: pen.colours["text-soft"], dash: [2, 3], alpha: 0.4 * strength });
  }
}

export function drawPath(pen: Pen, body: Body, colour: string): void {
  const end = body.path.at(-1);
  if (!end || body.speed === 0 || !isAlive(body)) return;
  pen.line([body, ...body.path], { stroke: colour, width: 1.5, dash: [4, 4], alpha: 0.8 });
  pen.arc(end, pen.pixels(2), { fill: colour });
}
