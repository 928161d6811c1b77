// A plan as JSON. Its objects point at each other in circles, so each is an entry of a table, named by its position.
import type { Plan } from "../../compiler/plan/plan.ts";

/** Goes up whenever the plan, the slots or what generated code calls would no longer suit an older export. */
export const PLAN_VERSION = 4;

/** `[n]` is the table's entry n, `[]` is undefined, and `["NaN"]` a number that JSON cannot spell. */
type Packed = string | number | boolean | null | [] | [number | string];

/** A list, a map, a set, or an object with the keys at that position of `shapes`; then what it holds. */
type PackedObject = ["list" | "frozen" | "map" | "set" | number, ...Packed[]];

export interface PackedPlan {
  version: number;
  shapes: string[][];
  table: PackedObject[];
}

/** Nodes keep their own keys, by which a swap recognises a rename, but not the nodes below them. */
const NOT_WRITTEN = ["children", "child", "tree", "transitions"];

export function packPlan(plan: Plan): PackedPlan {
  const written = new Set<unknown>(plan.nodes.map((node) => node.written));
  const positions = new Map<object, number>([[plan, 0]]);
  const shapes = new Map<string, number>();
  const noItems: never[] = [];
  function pack(value: unknown): Packed {
    if (value === undefined || typeof value === "function") return [];
    if (typeof value === "number" && (!Number.isFinite(value) || Object.is(value, -0)))
      return [Object.is(value, -0) ? "-0" : `${value}`];
    if (typeof value !== "object" || value === null) return value as Packed;
    const object = Array.isArray(value) && value.length === 0 && !Object.isFrozen(value) ? noItems : value;
    if (!positions.has(object)) positions.set(object, positions.size);
    return [positions.get(object)!];
  }
  function entry(object: object): PackedObject {
    if (object instanceof Map) return ["map", ...[...object].flat().map(pack)];
    if (object instanceof Set) return ["set", ...[...object].map(pack)];
    if (Array.isArray(object)) return [Object.isFrozen(object) ? "frozen" : "list", ...object.map(pack)];
    const entries = Object.entries(object).filter(([key]) => !written.has(object) || !NOT_WRITTEN.includes(key));
    const shape = JSON.stringify(entries.map(([key]) => key));
    if (!shapes.has(shape)) shapes.set(shape, shapes.size);
    return [shapes.get(shape)!, ...entries.map(([, value]) => pack(value))];
  }
  // The map grows as it is gone through, until nothing new is met.
  const table = Array.from(positions.keys(), entry);
  return { version: PLAN_VERSION, shapes: Array.from(shapes.keys(), (shape) => JSON.parse(shape)), table };
}

export function unpackPlan({ shapes, table }: PackedPlan): Plan {
  // Parsing gives each object all its keys at once, `__proto__` included, which keeps it fast to read.
  const blanks = shapes.map((keys) => JSON.stringify(Object.fromEntries(keys.map((key) => [key, null]))));
  const objects = table.map(([kind]) =>
    typeof kind === "number" ? JSON.parse(blanks[kind]!) : kind === "map" ? new Map() : kind === "set" ? new Set() : [],
  );
  function unpack(packed: Packed): unknown {
    if (!Array.isArray(packed)) return packed;
    return typeof packed[0] === "string" ? Number(packed[0]) : objects[packed[0]!];
  }
  table.forEach(([kind, ...items], at) => {
    const object = objects[at];
    items.map(unpack).forEach((value, index, values) => {
      if (typeof kind === "number") object[shapes[kind]![index]!] = value;
      else if (kind === "set") object.add(value);
      else if (kind !== "map") object.push(value);
      else if (index % 2 === 1) object.set(values[index - 1], value);
    });
    if (kind === "frozen") Object.freeze(object);
  });
  return objects[0];
}
