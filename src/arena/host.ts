// The host functions and events that the arena gives every graph. A ref is the id of a character or a cover point.
import { listParameters } from "../compiler/graph/parameters.ts";
import type { EventDeclaration, HostDeclaration, ValueType, Vector } from "../compiler/graph/types.ts";
import { type Body, isAlive } from "./body.ts";
import { blast, heal, shoot, strike } from "./combat.ts";
import { bearing, distance, isClear, type Point } from "./geometry.ts";
import { patrol, runFrom, walkTowards } from "./movement.ts";
import { toVector } from "./objects.ts";
import { isKeyHeld } from "./player.ts";
import { PLAYER, present } from "./scene.ts";
import { callForHelp, look, makeNoise, senseEnemies, within } from "./senses.ts";
import type { ArenaMessage, World } from "./world.ts";

export interface ArenaFunction {
  params: Record<string, ValueType>;
  returns?: HostDeclaration["returns"];
  /** A graph that declares no types may have a function of its own by this name, which keeps its preview. */
  needsTypes?: true;
  /** A task is called in each tick that it runs, and keeps nothing between them. */
  call(world: World, body: Body, ...args: never[]): unknown;
}

/** The distance to nobody. Unlike Infinity, a scenario can hold it. */
const FAR_AWAY = 1e9;

const toPoint = ([x, y]: Vector): Point => ({ x, y });
const idsOf = (things: { id: string }[]): string[] => things.map(({ id }) => id);

function host(
  params: ArenaFunction["params"],
  returns: ArenaFunction["returns"],
  call: ArenaFunction["call"],
): ArenaFunction {
  return { params, returns, call };
}

/** A function that gives nothing back. */
function command(params: ArenaFunction["params"], call: ArenaFunction["call"]): ArenaFunction {
  return { params, call };
}

function typed(offered: ArenaFunction): ArenaFunction {
  return { ...offered, needsTypes: true };
}

const WHO = { who: "ref" } as const;
const CONE = { range: "number", angle: "number" } as const;
const WALK = { point: "vector", speed: "number" } as const;

export const ARENA_HOST = {
  player: host({}, "Actor", (world) => world.body(PLAYER)?.id),
  canSee: host({ ...WHO, ...CONE }, "boolean", (world, body, who: string, range: number, angle: number) =>
    Boolean(look(world, body, present([world.body(who)!]), range, angle)),
  ),
  spotEnemy: host(CONE, "Actor", (world, body, range: number, angle: number) => {
    return look(world, body, world.enemiesOf(body), range, angle)?.id;
  }),
  enemies: host({ range: "number" }, "Actor[]", (world, body, range: number) =>
    idsOf(senseEnemies(world, body, range)),
  ),
  allies: host({ range: "number" }, "Actor[]", (world, body, range: number) => {
    return idsOf(within(body, world.alliesOf(body), range));
  }),
  coverPoints: typed(
    host({ range: "number" }, "Cover[]", (world, body, range: number) => idsOf(within(body, world.cover, range))),
  ),
  lineOfSight: typed(
    host({ from: "vector", to: "vector" }, "boolean", (world, _, from: Vector, to: Vector) => {
      return isClear(toPoint(from), toPoint(to), world.walls);
    }),
  ),
  distanceTo: host(WHO, "number", (world, body, who: string) => {
    const other = world.placeOf(who);
    return other ? distance(body, other) : FAR_AWAY;
  }),
  position: host({}, "vector", (_, body) => toVector(body)),
  positionOf: host(WHO, "vector", (world, body, who: string) => toVector(world.placeOf(who) ?? body)),
  healthOf: host(WHO, "number", (world, _, who: string) => world.body(who)?.hp ?? 0),
  isAlive: host(WHO, "boolean", (world, _, who: string) => isAlive(world.body(who))),
  isPlaying: host({ ...WHO, clip: "string" }, "boolean", (world, _, who: string, clip: string) => {
    return world.body(who)?.clip?.name === clip;
  }),
  waypoints: host({}, "vector[]", (world, body) => world.waypointsOf(body).map(toVector)),
  height: host({}, "number", (_, body) => body.z),
  verticalSpeed: host({}, "number", (_, body) => body.rise),
  keyHeld: host({}, "boolean", isKeyHeld),

  patrol: host({ speed: "number" }, "task", patrol),
  moveTo: host(WALK, "task", (world, body, point: Vector, speed: number) => {
    return walkTowards(world, body, toPoint(point), speed);
  }),
  chase: host(
    { ...WHO, speed: "number", within: "number" },
    "task",
    (world, body, who: string, speed: number, near: number) => {
      const other = world.body(who);
      if (!isAlive(other)) return "failure";
      const isNear = distance(body, other) <= near && isClear(body, other, world.walls);
      return isNear ? "success" : walkTowards(world, body, other, speed);
    },
  ),
  flee: host(
    { ...WHO, speed: "number", until: "number" },
    "task",
    (world, body, who: string, speed: number, far: number) => {
      const other = world.body(who);
      if (!other || distance(body, other) >= far) return "success";
      runFrom(world, body, other, speed);
      return "running";
    },
  ),

  stepTowards: command(WALK, (world, body, point: Vector, speed: number) => {
    walkTowards(world, body, toPoint(point), speed);
  }),
  face: command({ point: "vector" }, (_, body, point: Vector) => {
    if (distance(body, toPoint(point)) > 0) body.aim = bearing(body, toPoint(point));
  }),
  lockMovement: command({ locked: "boolean" }, (_, body, locked: boolean) => {
    body.locked = locked;
  }),
  jump: command({ speed: "number" }, (_, body, speed: number) => {
    if (isAlive(body) && speed > 0 && speed < FAR_AWAY) body.rise = speed;
  }),
  limitFall: command({ speed: "number" }, (_, body, speed: number) => {
    body.fallLimit = speed >= 0 ? speed : undefined;
  }),
  play: command({ clip: "string", seconds: "number" }, (world, body, name: string, seconds: number) => {
    body.clip = name === "" ? undefined : { name, seconds, startedAt: world.time };
  }),
  strike: command(
    { ...WHO, damage: "number", reach: "number" },
    (world, body, who: string, damage: number, reach: number) => {
      strike(world, body, world.body(who), damage, reach);
    },
  ),
  shoot: command(
    { ...WHO, damage: "number", speed: "number" },
    (world, body, who: string, damage: number, speed: number) => {
      shoot(world, body, world.body(who), damage, speed);
    },
  ),
  heal: typed(
    command(
      { ...WHO, amount: "number", reach: "number" },
      (world, body, who: string, amount: number, reach: number) => {
        heal(world, body, world.body(who), amount, reach);
      },
    ),
  ),
  blast: command({ damage: "number", radius: "number" }, blast),
  block: command({ blocking: "boolean" }, (_, body, blocking: boolean) => {
    body.blocking = blocking;
  }),
  makeNoise: command({ radius: "number" }, makeNoise),
  callForHelp: command({ radius: "number" }, callForHelp),
  summon: command({ name: "string" }, (world, body, source: string) => {
    world.state.summons.push({ by: body.id, source });
  }),
  revive: command({}, (_, body) => {
    body.hp = body.maxHp;
  }),
} satisfies Record<string, ArenaFunction>;

export type ArenaFunctionName = keyof typeof ARENA_HOST;

export const ARENA_EVENTS = {
  hit: {
    payload: [
      { name: "damage", type: "number" },
      { name: "by", type: "Actor" },
    ],
  },
  noise: {
    payload: [
      { name: "at", type: "vector" },
      { name: "by", type: "Actor" },
    ],
  },
  help: {
    payload: [
      { name: "at", type: "vector" },
      { name: "by", type: "Actor" },
    ],
  },
  animationFinished: { payload: [{ name: "clip", type: "string" }] },
  landed: {},
  died: {},
} satisfies Record<ArenaMessage["name"], EventDeclaration>;

/** How a graph declares one of the arena's functions. */
export function declarationOf({ params, returns }: ArenaFunction): HostDeclaration {
  return { ...(Object.keys(params).length > 0 && { params: listParameters(params) }), ...(returns && { returns }) };
}
