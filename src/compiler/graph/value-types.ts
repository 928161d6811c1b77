// The types of the language: how a file spells each, which fits where, and what its values are.
// Every switch on `kind` is exhaustive, so that the type checker lists what a new kind of type lacks.
import { unicodePattern } from "./letters.ts";
import { LIMITS } from "./limits.ts";
import type { BuiltinType, Literal, ValueType, Vector } from "./types.ts";
import { EMPTY, isRecord } from "./values.ts";

/** Compare types by `kind` or with `sameType`: two equal types need not be one object. */
export type Type =
  | { readonly kind: "number" }
  | { readonly kind: "boolean" }
  | { readonly kind: "string" }
  | { readonly kind: "vector" }
  /** An object of the game. One of a declared type has that type's `name`. The type of `null` fits them all. */
  | { readonly kind: "ref"; readonly name?: string; readonly isNull?: true }
  /** Only a declaration has this type. Code reads it as a boolean. */
  | { readonly kind: "flag" }
  | { readonly kind: "list"; readonly element: Type }
  /** Its value is a list of `[key, value]` entries. */
  | { readonly kind: "map"; readonly key: Type; readonly value: Type }
  /** Follows an error, and fits everywhere so that it causes no second error. */
  | { readonly kind: "unknown" };

export const NUMBER: Type = { kind: "number" };
export const BOOLEAN: Type = { kind: "boolean" };
export const STRING: Type = { kind: "string" };
export const VECTOR: Type = { kind: "vector" };
export const REF: Type = { kind: "ref" };
export const NULL: Type = { kind: "ref", isNull: true };
export const FLAG: Type = { kind: "flag" };
export const UNKNOWN: Type = { kind: "unknown" };

export function listType(element: Type): Type {
  return { kind: "list", element };
}

const SPELLINGS: Readonly<Record<BuiltinType, Type>> = {
  number: NUMBER,
  boolean: BOOLEAN,
  string: STRING,
  vector: VECTOR,
  ref: REF,
  flag: FLAG,
  "number[]": listType(NUMBER),
  "string[]": listType(STRING),
  "vector[]": listType(VECTOR),
  "ref[]": listType(REF),
};

/** The types that a file may write without declaring them. */
export const VALUE_TYPES = Object.keys(SPELLINGS) as readonly BuiltinType[];

export const MAP_VALUES: readonly BuiltinType[] = ["number", "boolean", "vector"];

/** Reading a type needs no Unicode tables, which some games' JavaScript lacks: only a declared name is ever found. */
function mayNameType(name: string): boolean {
  const isName = /^[A-Za-z_\u00aa-\uffff][\w\u00aa-\uffff]*$/.test(name);
  return isName && !Object.hasOwn(SPELLINGS, name) && name !== "task" && name !== "unknown";
}

const TYPE_NAME = /* @__PURE__ */ unicodePattern("^[\\p{ID_Start}_]\\p{ID_Continue}*$", "^\\S+$");

/** Whether a declared type may have this name. */
export function isTypeName(name: string): boolean {
  return mayNameType(name) && TYPE_NAME.test(name);
}

/** The type that a file spells in this way; unknown for any other text. Any name passes for a declared type. */
export function parseType(written: string): Type {
  if (Object.hasOwn(SPELLINGS, written)) return SPELLINGS[written as BuiltinType];
  if (typeof written !== "string") return UNKNOWN;
  if (mayNameType(written)) return { kind: "ref", name: written };
  if (written.endsWith("[]") && mayNameType(written.slice(0, -2))) return listType(parseType(written.slice(0, -2)));
  const [, key = "", value = ""] = /^map<([^,<]+), ?(\w+)>$/.exec(written) ?? [];
  const isMap = (key === "string" || key === "ref" || mayNameType(key)) && MAP_VALUES.includes(value as BuiltinType);
  return isMap ? { kind: "map", key: parseType(key), value: parseType(value) } : UNKNOWN;
}

/** Reads what `printType` gives. Code can make lists that no file can declare, such as `[true]`, and snapshots hold them. */
export function parsePrintedType(printed: string): Type {
  const depth = Math.min(LIMITS.expandedNesting, printed.split("[]").length - 1);
  let type = parseType(printed.slice(0, printed.length - 2 * depth));
  // An empty list that nothing gave a type holds nothing that needs one.
  if (type.kind === "unknown" && printed !== `unknown${"[]".repeat(depth)}`) return UNKNOWN;
  for (let level = 0; level < depth; level++) type = listType(type);
  return type;
}

export function isTypeText(written: unknown): boolean {
  return parseType(written as string).kind !== "unknown";
}

/** The declared type that this one is, or holds. */
export function declaredName(type: Type): string | undefined {
  switch (type.kind) {
    case "ref":
      return type.name;
    case "list":
      return declaredName(type.element);
    case "map":
      return declaredName(type.key);
    default:
      type.kind satisfies "number" | "boolean" | "string" | "vector" | "flag" | "unknown";
      return undefined;
  }
}

/** The type as files and messages spell it. */
export function printType(type: Type): ValueType {
  switch (type.kind) {
    case "number":
    case "boolean":
    case "string":
    case "vector":
    case "flag":
      return type.kind;
    case "ref":
      return type.name ?? type.kind;
    case "list":
      return `${printType(type.element)}[]` as ValueType;
    case "map":
      return `map<${printType(type.key)}, ${printType(type.value)}>` as ValueType;
    case "unknown":
      return type.kind as ValueType;
  }
}

export function sameType(a: Type, b: Type): boolean {
  return a === b || printType(a) === printType(b);
}

/** Whether a value of type `from` may stand where `to` is wanted. */
export function isAssignable(from: Type, to: Type): boolean {
  if (from.kind === "unknown") return true;
  switch (to.kind) {
    case "unknown":
      return true;
    case "number":
    case "boolean":
    case "string":
    case "vector":
    case "flag":
      return from.kind === to.kind;
    case "ref":
      return from.kind === "ref" && (to.name === undefined || from.name === to.name || from.isNull === true);
    case "list":
      return from.kind === "list" && isAssignable(from.element, to.element);
    case "map":
      return from.kind === "map" && isAssignable(from.key, to.key) && isAssignable(from.value, to.value);
  }
}

/** The narrowest type that values of both fit, if there is one. Objects of two declared types are refs. */
export function commonType(a: Type, b: Type): Type | undefined {
  if (a.kind === "ref" && b.kind === "ref") return a.isNull ? b : b.isNull || a.name === b.name ? a : REF;
  if (a.kind === "list" && b.kind === "list") {
    const element = commonType(a.element, b.element);
    return element === a.element ? a : element && listType(element);
  }
  return isAssignable(b, a) ? a : isAssignable(a, b) ? b : undefined;
}

/** The type that code sees when it reads something declared with this one. */
export function readType(declared: Type): Type {
  return declared.kind === "flag" ? BOOLEAN : declared;
}

/** The type of a list's elements; nothing for any other type. */
export function elementType(type: Type): Type | undefined {
  return type.kind === "list" ? type.element : undefined;
}

/** Whether it holds any number of items. Such a value has no `options`. */
export function isCollection(type: Type): boolean {
  if (type.kind === "list" || type.kind === "map") return true;
  type.kind satisfies "number" | "boolean" | "string" | "vector" | "ref" | "flag" | "unknown";
  return false;
}

/** The type of each part of a vector or a list. The parts of a map have two types, and other values are one piece. */
export function partType(type: Type): Type | undefined {
  switch (type.kind) {
    case "vector":
      return NUMBER;
    case "list":
      return type.element;
    case "map":
    case "number":
    case "boolean":
    case "string":
    case "ref":
    case "flag":
    case "unknown":
      return undefined;
    default:
      return type satisfies never;
  }
}

/** Whether its values are, or contain, objects of the game. */
export function holdsRefs(type: Type): boolean {
  switch (type.kind) {
    case "ref":
      return true;
    case "list":
      return holdsRefs(type.element);
    case "map":
      return holdsRefs(type.key);
    default:
      type.kind satisfies "number" | "boolean" | "string" | "vector" | "flag" | "unknown";
      return false;
  }
}

type Entry = readonly [key: unknown, value: unknown];

function isEntry(value: unknown): value is Entry {
  return Array.isArray(value) && value.length === 2;
}

/** The value, with each ref in it replaced. What does not have the type's shape is left as it is. */
export function mapRefs(type: Type, value: unknown, replace: (ref: unknown) => unknown): unknown {
  switch (type.kind) {
    case "ref":
      return replace(value);
    case "list":
      return holdsRefs(type) && Array.isArray(value)
        ? value.map((each) => mapRefs(type.element, each, replace))
        : value;
    case "map":
      return holdsRefs(type) && Array.isArray(value)
        ? value.map((entry) => (isEntry(entry) ? [replace(entry[0]), entry[1]] : entry))
        : value;
    default:
      type.kind satisfies "number" | "boolean" | "string" | "vector" | "flag" | "unknown";
      return value;
  }
}

export function refsIn(type: Type, value: unknown): unknown[] {
  const refs: unknown[] = [];
  mapRefs(type, value, (ref) => refs.push(ref));
  return refs;
}

/** What `==` means. Vectors and lists are equal part by part; a ref equals only itself, even if it is an array. */
export function equalValues(type: Type, left: unknown, right: unknown): boolean {
  switch (type.kind) {
    case "vector": {
      const a = left as Vector;
      const b = right as Vector;
      return a[0] === b[0] && a[1] === b[1] && a[2] === b[2];
    }
    case "list": {
      const a = left as readonly unknown[];
      const b = right as readonly unknown[];
      return a.length === b.length && a.every((each, at) => equalValues(type.element, each, b[at]));
    }
    case "map": {
      const a = left as readonly Entry[];
      const b = new Map(right as readonly Entry[]);
      return a.length === b.size && a.every(([key, each]) => b.has(key) && equalValues(type.value, each, b.get(key)));
    }
    default:
      type.kind satisfies "number" | "boolean" | "string" | "ref" | "flag" | "unknown";
      return left === right;
  }
}

const ZERO: Vector = Object.freeze([0, 0, 0] as const);

export function defaultValue(type: Type): Literal {
  switch (type.kind) {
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
    case "unknown":
      return null;
    case "list":
    case "map":
      return EMPTY;
  }
}

/** `into` is a list to use again, for a caller that must make no garbage. */
export function toVector(given: unknown, into?: number[]): Vector | undefined {
  if (typeof given !== "object" || given === null) return undefined;
  // Game engines keep their points as objects.
  const isPoint = isRecord(given);
  const parts = given as unknown[];
  const x = isPoint ? given.x : parts[0];
  const y = isPoint ? given.y : parts[1];
  const z = isPoint ? given.z : parts[2];
  const fits = typeof x === "number" && typeof y === "number" && (z === undefined || typeof z === "number");
  if (!fits || !(isPoint || parts.length <= 3)) return undefined;
  if (!into) return [x, y, z ?? 0];
  into[0] = x;
  into[1] = y;
  into[2] = z ?? 0;
  return into as unknown as Vector;
}

/** Takes a `Map` or its entries. As in code, a `null` key is not added, and a repeated one keeps its first place. */
function toEntries(type: Extract<Type, { kind: "map" }>, given: unknown): readonly Entry[] | undefined {
  if (!Array.isArray(given) && !(given instanceof Map)) return undefined;
  const map = new Map<unknown, unknown>();
  for (const entry of given) {
    if (!isEntry(entry)) return undefined;
    const [key, value] = [toValue(type.key, entry[0]), toValue(type.value, entry[1])];
    if (key === undefined || value === undefined) return undefined;
    if (key !== null) map.set(key, Object.freeze(value));
  }
  return Object.freeze(Array.from(map, (entry) => Object.freeze(entry)));
}

/** `given` as a value of `type` that shares no list with it, or `undefined` if it does not fit. */
export function toValue(type: Type, given: unknown): unknown {
  switch (type.kind) {
    case "number":
      return typeof given === "number" ? given : undefined;
    case "string":
      return typeof given === "string" ? given : undefined;
    case "boolean":
    case "flag":
      return typeof given === "boolean" ? given : undefined;
    case "vector":
      return toVector(given);
    case "ref":
      return given ?? null;
    case "list": {
      if (!Array.isArray(given)) return undefined;
      const items = Array.from(given, (item) => toValue(type.element, item));
      if (items.includes(undefined)) return undefined;
      // Agents share lists, so the game must not be able to alter one that it reads.
      if (partType(type.element)) items.forEach(Object.freeze);
      return Object.freeze(items);
    }
    case "map":
      return toEntries(type, given);
    case "unknown":
      return undefined;
    default:
      return type satisfies never;
  }
}

/** As `toValue`, for what a file spells: there only a string or null can stand for a ref. */
export function fromLiteral(type: Type, literal: unknown): unknown {
  if (!refsIn(type, literal).every((ref) => ref === null || typeof ref === "string")) return undefined;
  const value = toValue(type, literal);
  // An entry whose key is null, or is given twice, would be lost without a word.
  return type.kind === "map" && (value as Entry[] | undefined)?.length !== (literal as Entry[] | null)?.length
    ? undefined
    : value;
}

/** The type of a context variable: the first that its value fits, so never a flag, and two or three numbers are a vector. */
export function literalType(literal: unknown): Type | undefined {
  if (isRecord(literal)) return undefined;
  return Object.values(SPELLINGS).find((type) => fromLiteral(type, literal) !== undefined);
}

/** Whether it is the entries of some type of map, leaving aside whether their keys differ. */
export function isMapLiteral(literal: unknown): boolean {
  const isNamed = Array.isArray(literal) && literal.every((entry) => isEntry(entry) && typeof entry[0] === "string");
  return isNamed && MAP_VALUES.some((value) => toValue(parseType(`map<string, ${value}>`), literal) !== undefined);
}

/** `literalType`, as a file would spell it. */
export function writtenType(literal: unknown): ValueType | undefined {
  const type = literalType(literal);
  return type && printType(type);
}
