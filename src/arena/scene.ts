// The `scene` key of a graph file. docs/arena.md explains each of its keys.

import { anything, boolean, type ObjectShape, type Shape, text } from "../compiler/graph/basic-shapes.ts";
import type { Path, Problem } from "../compiler/graph/problem.ts";
import { Report, show } from "../compiler/graph/report.ts";
import { literal } from "../compiler/graph/schema.ts";
import { ShapeChecker } from "../compiler/graph/shape.ts";
import type { Literal } from "../compiler/graph/types.ts";
import { isRecord } from "../compiler/graph/values.ts";
import type { Point, Rect } from "./geometry.ts";
import type { ArenaNames } from "./names.ts";
import { sceneProblem } from "./problems.ts";

export const SCENE_VERSION = 1;
export const PLAYER = "Player";
export const MONSTERS = "monsters";
export const MOST = { walls: 200, characters: 500, cover: 500, route: 100 };

/** A waypoint. The other keys script the player. */
export interface Stop extends Point {
  wait?: number;
  fight?: number;
  key?: boolean;
}

export interface Figure extends Point {
  facing?: number;
  team?: string;
  health?: number;
  route?: Stop[];
}

export interface PlayerFigure extends Figure {
  speed?: number;
  damage?: number;
}

export interface Character extends Figure {
  id: string;
  graph?: string;
  variant?: string;
  values?: Record<string, Literal>;
  size?: number;
  dummy?: boolean;
  reserve?: boolean;
  /** For a graph that has no scene of its own to keep them in. */
  names?: ArenaNames;
}

/** A place that shelters whoever stands on it. */
export interface CoverPoint extends Point {
  id: string;
  /** The share of any damage that it stops. */
  protection?: number;
}

/** A list has a hole where the file has an item that cannot be used, so that positions stay those of the file. */
export interface Scene {
  version: number;
  width: number;
  height: number;
  cell: number;
  walls?: Rect[];
  player?: PlayerFigure;
  characters?: Character[];
  cover?: CoverPoint[];
  names?: ArenaNames;
}

function between(least: number, most: number): Shape {
  const fits = (value: unknown): boolean => typeof value === "number" && value >= least && value <= most;
  return { expected: `${least} … ${most}`, fits };
}

const [coordinate, length, seconds] = [between(-1e6, 1e6), between(0.01, 1e6), between(0, 1e6)];
const point = { x: coordinate, y: coordinate };
const stop = { keys: { ...point, wait: seconds, fight: seconds, key: boolean }, required: ["x", "y"] };
const renamed = { map: text };
const names = { keys: { blackboard: renamed, host: renamed, events: renamed, fields: renamed, objects: renamed } };
const figure = { ...point, facing: coordinate, team: text, health: length, route: { list: stop } };
const character = { id: text, graph: text, variant: text, values: { map: literal }, dummy: boolean, reserve: boolean };

export const SCENE_SHAPE: ObjectShape = {
  required: ["version", "width", "height", "cell"],
  keys: {
    version: anything,
    width: length,
    height: length,
    cell: length,
    names,
    walls: { list: { keys: { ...point, width: length, height: length }, required: ["x", "y", "width", "height"] } },
    player: { keys: { ...figure, speed: length, damage: seconds }, required: ["x", "y"] },
    characters: {
      list: { keys: { ...figure, ...character, names, size: between(0.25, 4) }, required: ["id", "x", "y"] },
    },
    cover: { list: { keys: { id: text, ...point, protection: between(0, 1) }, required: ["id", "x", "y"] } },
  },
};

/** The items of a list, without its holes. */
export function present<Item>(list: readonly Item[] | undefined): Item[] {
  return list?.filter(Boolean) ?? [];
}

/** Cuts the lists to their limits before anything walks through them. */
function withinLimits(value: unknown, path: Path, problems: Problem[]): unknown {
  if (!isRecord(value)) return value;
  const cut = { ...value };
  for (const [key, limit] of Object.entries(MOST)) {
    const list = value[key];
    if (!Array.isArray(list)) continue;
    if (list.length > limit) problems.push(sceneProblem("scene-too-many", [...path, key], { limit }));
    const kept = list.slice(0, limit);
    const hasRoutes = key === "characters" && path.length === 1;
    cut[key] = hasRoutes ? kept.map((each, at) => withinLimits(each, [...path, key, at], problems)) : kept;
  }
  if (value.player && path.length === 1) cut.player = withinLimits(value.player, [...path, "player"], problems);
  return cut;
}

function dropRepeatedNames(scene: Scene, problems: Problem[]): void {
  const names = new Set([PLAYER]);
  for (const key of ["characters", "cover"] as const) {
    const list = scene[key] ?? [];
    list.forEach(({ id }: { id: string }, at: number) => {
      if (names.has(id)) {
        problems.push(sceneProblem("scene-same-name", ["scene", key, at], { name: id }));
        delete list[at];
      }
      names.add(id);
    });
  }
}

/** Every name that something in the scene has, or that is kept for the player. */
export function namesIn({ characters, cover }: Scene): string[] {
  return [PLAYER, ...[...present(characters), ...present(cover)].map(({ id }) => id)];
}

/** As much of a scene as can be used, and what is wrong with the rest. */
export function readScene(written: unknown): { scene: Scene | undefined; problems: Problem[] } {
  if (written === undefined) return { scene: undefined, problems: [] };
  if (isRecord(written) && written.version !== undefined && written.version !== SCENE_VERSION) {
    const values = { found: show(written.version), limit: SCENE_VERSION };
    return { scene: undefined, problems: [sceneProblem("scene-version", ["scene"], values)] };
  }
  const problems: Problem[] = [];
  const report = new Report();
  const limited = withinLimits(written, ["scene"], problems);
  const scene = new ShapeChecker(report).sound(limited, SCENE_SHAPE, { path: ["scene"] }) as Scene | undefined;
  if (scene) dropRepeatedNames(scene, problems);
  return {
    scene,
    problems: [...report.problems.map((each) => ({ ...each, severity: "warning" as const })), ...problems],
  };
}

/** A room with the player and one character, which runs the graph that holds the scene. */
export function starterScene(name: string): Scene {
  const route = [
    { x: 14, y: 3 },
    { x: 17, y: 11 },
    { x: 12, y: 11 },
  ];
  return {
    version: SCENE_VERSION,
    width: 20,
    height: 14,
    cell: 1,
    walls: [{ x: 9, y: 4, width: 1, height: 6 }],
    player: { x: 3, y: 7 },
    characters: [{ id: name, x: 15, y: 7, facing: 180, route }],
  };
}
