import type { Literal, ValueType, Vector } from "./types.ts";

export const VALUE_TYPES: readonly ValueType[] = [
  "number",
  "boolean",
  "string",
  "vector",
  "ref",
  "flag",
  "number[]",
  "string[]",
  "vector[]",
  "ref[]",
];

const ZERO: Vector = Object.freeze([0, 0, 0] as const);
const EMPTY: readonly never[] = Object.freeze([]);

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The entry that a user named, and never something that every object inherits. */
export function own<T>(record: Readonly<Record<string, T>> | undefined, name: string): T | undefined {
  return record && Object.hasOwn(record, name) ? record[name] : undefined;
}

/** The names in a key that takes one name or a list of them. */
export function listOf(names: string | readonly string[] | undefined): readonly string[] {
  return typeof names === "string" ? [names] : Array.isArray(names) ? names : EMPTY;
}

/** The type of a list's elements; nothing for any other type. */
export function elementType(type: string): ValueType | undefined {
  return type.endsWith("[]") ? (type.slice(0, -2) as ValueType) : undefined;
}

export function defaultValue(type: ValueType): Literal {
  switch (type) {
    case "number":
      return 0;
    case "boolean":
    case "flag":
      return false;
    case "string":
      return "";
    case "vector":
      return ZERO;
    case "ref":
      return null;
    default:
      return EMPTY;
  }
}

function toVector(given: unknown): Vector | undefined {
  // Game engines keep their points as objects.
  const parts: unknown = isRecord(given) ? [given.x, given.y, given.z] : given;
  if (typeof parts !== "object" || parts === null) return undefined;
  const { 0: x, 1: y, 2: z = 0, length } = parts as unknown[];
  return length <= 3 && typeof x === "number" && typeof y === "number" && typeof z === "number" ? [x, y, z] : undefined;
}

/** `given` as a value of `type` that shares no list with it, or `undefined` if it does not fit. */
export function toValue(type: ValueType, given: unknown): unknown {
  switch (type) {
    case "number":
    case "string":
    case "boolean":
      return typeof given === type ? given : undefined;
    case "flag":
      return toValue("boolean", given);
    case "vector":
      return toVector(given);
    case "ref":
      return given ?? null;
    default: {
      if (!Array.isArray(given)) return undefined;
      const items = Array.from(given, (item) => toValue(elementType(type)!, item));
      if (items.includes(undefined)) return undefined;
      // Agents share lists, so the game must not be able to alter one that it reads.
      if (type === "vector[]") items.forEach(Object.freeze);
      return Object.freeze(items);
    }
  }
}

/** As `toValue`, for what a file spells: there only a string or null can stand for a ref. */
export function fromLiteral(type: ValueType, literal: unknown): unknown {
  const refs = type === "ref" ? [literal] : type === "ref[]" && Array.isArray(literal) ? literal : [];
  return refs.every((ref) => ref === null || typeof ref === "string") ? toValue(type, literal) : undefined;
}

/** The type of a context variable: the first that its value fits, so never a flag, and two or three numbers are a vector. */
export function literalType(literal: unknown): ValueType | undefined {
  return isRecord(literal) ? undefined : VALUE_TYPES.find((type) => fromLiteral(type, literal) !== undefined);
}
