import { nodeIndex } from "../../../../analysis/editing/address.ts";
import type { Arena } from "../../../../arena/arena.ts";
import type { Body } from "../../../../arena/body.ts";
import { grown, type Point, type Rect } from "../../../../arena/geometry.ts";
import { PLAYER, present } from "../../../../arena/scene.ts";
import type { World } from "../../../../arena/world.ts";
import { programOf } from "../../../../runtime/inspect.ts";
import { t } from "../../../text/text.ts";
import { drawBody, drawCaption, drawEffects, drawHealth } from "./draw-figures.ts";
import { drawCover, drawFloor, drawPath, drawRoute, drawSenses, drawWalls } from "./draw-ground.ts";
import type { Pen } from "./pen.ts";

export interface ArenaPicture {
  world: World;
  /** Absent while the scene is being edited: names are then shown in place of states. */
  arena?: Arena;
  subject?: string;
  picked?: Point | Rect;
  /** What has a problem. */
  faulty: readonly (Point | Rect)[];
}

const TEAM_TINTS = ["tint-purple", "tint-brown", "tint-pink", "tint-teal"] as const;
/** In a larger crowd only the character being debugged shows its senses, path and state. */
const MOST_DETAILED = 24;

function stateOf({ actors }: Arena, { id }: Body): string | undefined {
  const actor = actors.get(id);
  const nodes = actor && nodeIndex(programOf(actor.part.loaded).source!.graph);
  return actor?.agent.leaves.map((leaf) => nodes!.get(leaf)?.node.label ?? leaf.replaceAll("/", " › ")).join(" · ");
}

function ring(pen: Pen, thing: Point | Rect, stroke: string, dash?: number[]): void {
  if ("width" in thing) pen.boxes([grown(thing, pen.pixels(2))], { stroke, dash, width: 1.5 }, 3);
  else pen.arc(thing, pen.pixels(12), { stroke, dash, width: 1.5 });
}

export function drawPicture(pen: Pen, { world, arena, subject, picked, faulty }: ArenaPicture): void {
  const { colours } = pen;
  const { scene } = world;
  const { bodies } = world.state;
  const own = world.body(PLAYER)?.team;
  const others = [...new Set(bodies.map(({ team }) => team))].filter((team) => team !== own);
  const colourOf = ({ team }: Body): string =>
    colours[TEAM_TINTS[others.indexOf(team) % TEAM_TINTS.length] ?? "tint-sky"];
  const detailed = bodies.filter(({ id }) => bodies.length <= MOST_DETAILED || id === subject || id === PLAYER);

  drawFloor(pen, scene);
  for (const body of detailed) drawSenses(pen, world, body, body.id === subject ? 1 : 0.5);
  drawWalls(pen, world);
  drawCover(pen, world);
  for (const body of arena ? detailed : bodies) {
    drawPath(pen, body, colourOf(body));
    if (!arena || body.id === subject) drawRoute(pen, world.figureOf(body)?.route, colourOf(body));
  }
  for (const body of bodies.toSorted((a, b) => Math.sign(a.hp) - Math.sign(b.hp) || a.z - b.z)) {
    drawBody(pen, world, body, colourOf(body), body.id === subject);
  }
  for (const body of detailed) drawHealth(pen, world, body, colourOf(body));
  // The first has its place for certain.
  for (const body of detailed.toSorted((a, b) => Number(b.id === subject) - Number(a.id === subject))) {
    const name = body.id === PLAYER ? t("arena.you") : body.id;
    const isCrowded = arena && bodies.some((other) => isBeside(pen, body, other));
    const caption = (arena && stateOf(arena, body)) ?? (isCrowded ? undefined : name);
    if (caption) drawCaption(pen, world, body, caption, body.id === subject);
  }
  drawEffects(pen, world);
  for (const each of arena ? [] : present(scene.characters).filter(({ reserve }) => reserve)) {
    ring(pen, each, colours["text-soft"], [2, 3]);
    pen.text(each.id, { x: each.x, y: each.y - pen.pixels(20) }, colours["text-soft"], 10);
  }
  for (const thing of faulty) ring(pen, thing, colours.waiting, [4, 3]);
  if (picked) ring(pen, picked, colours.text);
}

/** Whether their captions would collide. */
function isBeside(pen: Pen, body: Body, other: Body): boolean {
  return other !== body && Math.abs(other.x - body.x) < pen.pixels(50) && Math.abs(other.y - body.y) < pen.pixels(36);
}
