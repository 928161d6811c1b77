// The arena's characters and cover points as a graph's objects. An object is its name, which is unique in the scene.
import type { ObjectTypeDeclaration, ValueType, Vector } from "../compiler/graph/types.ts";
import { own } from "../compiler/graph/values.ts";
import { type Body, isAlive } from "./body.ts";
import { protectionOf } from "./combat.ts";
import { ahead, type Point } from "./geometry.ts";
import type { CoverPoint } from "./scene.ts";
import type { World } from "./world.ts";

interface ArenaField<Thing> {
  type: ValueType;
  read(thing: Thing): unknown;
}

export const toVector = ({ x, y }: Point): Vector => [x, y, 0];

const PLACED = {
  name: { type: "string", read: ({ id }) => id },
  position: { type: "vector", read: toVector },
} satisfies Record<string, ArenaField<Body | CoverPoint>>;

const ACTOR_FIELDS: Record<string, ArenaField<Body>> = {
  ...PLACED,
  facing: { type: "vector", read: ({ facing }) => toVector(ahead({ x: 0, y: 0 }, facing, 1)) },
  hp: { type: "number", read: ({ hp }) => hp },
  maxHp: { type: "number", read: ({ maxHp }) => maxHp },
  alive: { type: "boolean", read: isAlive },
  team: { type: "string", read: ({ team }) => team },
  clip: { type: "string", read: ({ clip }) => clip?.name ?? "" },
  blocking: { type: "boolean", read: ({ blocking }) => blocking },
};

const COVER_FIELDS: Record<string, ArenaField<CoverPoint>> = {
  ...PLACED,
  protection: { type: "number", read: protectionOf },
};

const FIELDS = { Actor: ACTOR_FIELDS, Cover: COVER_FIELDS };

export type ArenaTypeName = keyof typeof FIELDS;

export const ARENA_TYPE_NAMES = Object.keys(FIELDS) as ArenaTypeName[];

/** The type of each field that any of the arena's objects has. */
export const ARENA_FIELDS: ReadonlyMap<string, ValueType> = new Map(
  Object.entries({ ...ACTOR_FIELDS, ...COVER_FIELDS }).map(([name, { type }]) => [name, type]),
);

export function typeDeclaration(name: ArenaTypeName): ObjectTypeDeclaration {
  return { fields: Object.fromEntries(Object.entries(FIELDS[name]).map(([field, { type }]) => [field, type])) };
}

/** The object decides, whatever a graph calls its type. Nothing, if it has gone or has no such field. */
export function readField(world: World, id: unknown, field: string): unknown {
  const body = world.body(id);
  if (body) return own(ACTOR_FIELDS, field)?.read(body);
  const cover = world.coverPoint(id);
  return cover && own(COVER_FIELDS, field)?.read(cover);
}
