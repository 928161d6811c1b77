import type { Arena } from "../../../../arena/arena.ts";
import { type Body, MEASURES } from "../../../../arena/body.ts";
import { distance, grown, type Point, type Rect } from "../../../../arena/geometry.ts";
import { PLAYER, present } from "../../../../arena/scene.ts";
import type { World } from "../../../../arena/world.ts";
import { groupBy } from "../../../../common/lists.ts";
import { programOf } from "../../../../runtime/inspect.ts";
import { runNodeName } from "../../../project/document/links.ts";
import { t } from "../../../text/text.ts";
import type { ClaimMark, ScoreMark } from "../choices.ts";
import { type DrawnScore, drawHeldPlace, drawPennant, drawScores, drawWinners } from "./draw-choices.ts";
import { drawBody, drawCaption, drawEffects, drawHealth, keepBodyClear } from "./draw-figures.ts";
import { drawCover, drawFloor, drawPath, drawRoute, drawSenses, drawWalls } from "./draw-ground.ts";
import type { Pen } from "./pen.ts";

export interface ArenaPicture {
  world: World;
  /** Absent while the scene is being edited: names are then shown in place of states. */
  arena?: Arena;
  subject?: string;
  /** Where the pointer is. */
  pointer?: Point;
  picked?: Point | Rect;
  /** Of the subject's queries. */
  scores: readonly ScoreMark[];
  claims: readonly ClaimMark[];
  /** What has a problem. */
  faulty: readonly (Point | Rect)[];
}

const TEAM_TINTS = ["tint-purple", "tint-brown", "tint-pink", "tint-teal"] as const;
/** In a larger crowd only the character being debugged shows its senses, path and health. */
const MOST_DETAILED = 24;
/** More characters than this are a crowd. */
const MOST_CAPTIONED = 6;
const HOVER_PIXELS = 6;

/** Those that have a caption: in a crowd, the picked and the hovered alone. */
function captioned<T>(bodies: readonly T[], picked: T | undefined, hovered: T | undefined): readonly T[] {
  return bodies.length <= MOST_CAPTIONED ? bodies : bodies.filter((body) => body === picked || body === hovered);
}

function bodyAt(bodies: readonly Body[], point: Point, slack: number): Body | undefined {
  return bodies
    .filter((body) => distance(body, point) <= body.radius + slack)
    .sort((a, b) => distance(a, point) - distance(b, point))[0];
}

function stateOf({ actors }: Arena, { id }: Body): string | undefined {
  const actor = actors.get(id);
  return actor?.agent.leaves.map((leaf) => runNodeName(programOf(actor.part.loaded).source!.graph, leaf)).join(" · ");
}

function ring(pen: Pen, thing: Point | Rect, stroke: string, dash?: number[]): void {
  if ("width" in thing) pen.boxes([grown(thing, pen.pixels(2))], { stroke, dash, width: 1.5 }, 3);
  else pen.arc(thing, pen.pixels(12), { stroke, dash, width: 1.5 });
}

export function drawPicture(pen: Pen, picture: ArenaPicture): DrawnScore[] {
  const { world, arena, subject, pointer, picked, scores, claims, faulty } = picture;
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
  const chooser = world.body(subject);
  if (chooser) drawWinners(pen, world, chooser, scores);
  for (const claim of claims) drawHeldPlace(pen, world, claim, colourOf(claim.holder));
  for (const body of arena ? detailed : bodies) {
    drawPath(pen, body, colourOf(body));
    if (!arena || body.id === subject) drawRoute(pen, world.figureOf(body)?.route, colourOf(body));
  }
  for (const body of bodies.toSorted((a, b) => Math.sign(a.hp) - Math.sign(b.hp) || a.z - b.z)) {
    drawBody(pen, world, body, colourOf(body), body.id === subject);
  }
  for (const body of detailed) drawHealth(pen, world, body, colourOf(body));
  for (const claim of claims) drawPennant(pen, claim, colourOf(claim.holder));
  for (const body of bodies) keepBodyClear(pen, world, body);
  for (const point of world.cover) pen.keepClear(point, (MEASURES.coverRadius * scene.cell) / 2);
  const held = groupBy(claims, ({ holder }) => holder);
  const chosen = picked && !("width" in picked) ? bodyAt(bodies, picked, 0) : chooser;
  const hovered = pointer && bodyAt(bodies, pointer, pen.pixels(HOVER_PIXELS));
  const importance = (body: Body): number => (body === chosen ? 3 : body === hovered ? 2 : Number(held.has(body)));
  // Plates that are drawn earlier get the better places.
  const drawn = drawScores(pen, world, scores);
  for (const body of captioned(bodies, chosen, hovered).toSorted((a, b) => importance(b) - importance(a))) {
    const name = body.id === PLAYER ? t("arena.you") : body.id;
    const isCrowded = arena && body !== hovered && bodies.some((other) => isBeside(pen, body, other));
    const caption = (arena && stateOf(arena, body)) ?? (isCrowded ? undefined : name);
    const holds = held.get(body)?.map((claim) => claim.name);
    const text = holds ? `${caption} (${holds.join(", ")})` : caption;
    const role = body === chooser ? "subject" : body === hovered || body === chosen ? "hovered" : undefined;
    if (text) drawCaption(pen, world, body, text, role, holds && colourOf(body));
  }
  drawEffects(pen, world);
  for (const { id, x, y } of arena ? [] : world.cover)
    pen.text(id, { x, y: y - pen.pixels(20) }, colours["text-soft"], 10);
  for (const each of arena ? [] : present(scene.characters).filter(({ reserve }) => reserve)) {
    ring(pen, each, colours["text-soft"], [2, 3]);
    pen.text(each.id, { x: each.x, y: each.y - pen.pixels(20) }, colours["text-soft"], 10);
  }
  for (const thing of faulty) ring(pen, thing, colours.waiting, [4, 3]);
  if (picked) ring(pen, picked, colours.text);
  return drawn;
}

/** Whether their captions would collide. */
function isBeside(pen: Pen, body: Body, other: Body): boolean {
  return other !== body && Math.abs(other.x - body.x) < pen.pixels(50) && Math.abs(other.y - body.y) < pen.pixels(36);
}
