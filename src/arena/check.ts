// What is wrong with where things stand in a scene.
import type { Path, Problem } from "../compiler/graph/problem.ts";
import type { Body } from "./body.ts";
import { isInside, type Point } from "./geometry.ts";
import { sceneProblem } from "./problems.ts";
import { type Figure, PLAYER, type Scene } from "./scene.ts";
import { World } from "./world.ts";

function isOffFloor({ scene: { width, height }, walls }: World, point: Point): boolean {
  return !isInside(point, { x: 0, y: 0, width, height }) || walls.some((wall) => isInside(point, wall));
}

function checkFigure(world: World, body: Body | undefined, figure: Figure, path: Path): Problem[] {
  if (!body) return [];
  const name = body.id;
  const isMisplaced = isOffFloor(world, figure);
  const unreachable = (figure.route ?? []).flatMap((stop, at) =>
    world.floorFor(body).findPath(body, stop)
      ? []
      : sceneProblem("scene-unreachable", [...path, "route", at], { name, number: at + 1 }),
  );
  return isMisplaced ? [sceneProblem("scene-in-wall", path, { name }), ...unreachable] : unreachable;
}

export function checkPlaces(scene: Scene): Problem[] {
  const world = new World(scene);
  const { player, characters = [], cover = [] } = scene;
  return [
    ...(player ? checkFigure(world, world.body(PLAYER), player, ["scene", "player"]) : []),
    ...characters.flatMap((each, at) => checkFigure(world, world.body(each.id), each, ["scene", "characters", at])),
    ...cover.flatMap((each, at) =>
      isOffFloor(world, each) ? sceneProblem("scene-cover-in-wall", ["scene", "cover", at], { name: each.id }) : [],
    ),
  ];
}
