// What is wrong with where things stand in a scene.
import type { Path, Problem } from "../compiler/graph/problem.ts";
import type { Body } from "./body.ts";
import { isInside } from "./geometry.ts";
import { sceneProblem } from "./problems.ts";
import { type Figure, PLAYER, type Scene } from "./scene.ts";
import { World } from "./world.ts";

function checkFigure(world: World, body: Body | undefined, figure: Figure, path: Path): Problem[] {
  if (!body) return [];
  const { width, height } = world.scene;
  const name = body.id;
  const isMisplaced =
    !isInside(figure, { x: 0, y: 0, width, height }) || world.walls.some((wall) => isInside(figure, wall));
  const unreachable = (figure.route ?? []).flatMap((stop, at) =>
    world.floorFor(body).findPath(body, stop)
      ? []
      : sceneProblem("scene-unreachable", [...path, "route", at], { name, number: at + 1 }),
  );
  return isMisplaced ? [sceneProblem("scene-in-wall", path, { name }), ...unreachable] : unreachable;
}

export function checkPlaces(scene: Scene): Problem[] {
  const world = new World(scene);
  const { player, characters = [] } = scene;
  return [
    ...(player ? checkFigure(world, world.body(PLAYER), player, ["scene", "player"]) : []),
    ...characters.flatMap((each, at) => checkFigure(world, world.body(each.id), each, ["scene", "characters", at])),
  ];
}
