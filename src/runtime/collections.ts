// Lists and maps. Each is a frozen array, so any number of variables, agents and traces can hold the same one.
// A map's items are its `[key, value]` entries, in the order in which the keys were added.
import { LIMITS } from "../compiler/graph/limits.ts";
import { refuse } from "../compiler/graph/report.ts";
import { defaultValue, equalValues, type Type } from "../compiler/graph/value-types.ts";
import type { CollectionFunction } from "../compiler/language/code.ts";

type Items = readonly unknown[];
type Entries = readonly (readonly [unknown, unknown])[];
type MapType = Extract<Type, { kind: "map" }>;

/** Up to this many entries, a search is quicker than an index. */
const MOST_SEARCHED = 8;

const indexes = new WeakMap<Entries, ReadonlyMap<unknown, unknown>>();

function checkRoom(size: number): void {
  if (size >= LIMITS.items) refuse("too-many-items", { path: [] }, { limit: LIMITS.items });
}

/** An item as a collection holds it. The game must not be able to alter a vector in a list that it reads. */
export function asItem(type: Type, value: unknown): unknown {
  return type.kind === "vector" && !Object.isFrozen(value) ? Object.freeze([...(value as Items)]) : value;
}

/**
 * A list or a map that one variable alone holds, and so may be changed in place. It is copied only when it is read
 * whole, which keeps a loop of changes linear.
 */
export class Draft<Held extends unknown[] | Map<unknown, unknown> = unknown[] | Map<unknown, unknown>> {
  readonly held: Held;
  private copy: Items | undefined = undefined;

  constructor(held: Held) {
    this.held = held;
  }

  get value(): Items {
    const { held } = this;
    this.copy ??= Object.freeze(held instanceof Map ? Array.from(held, (entry) => Object.freeze(entry)) : [...held]);
    return this.copy;
  }

  edit(): Held {
    this.copy = undefined;
    return this.held;
  }
}

type DraftList = Draft<unknown[]>;
type DraftMap = Draft<Map<unknown, unknown>>;

/** A list or a map as a variable holds it. */
export type Stored = Items | Draft;

/** The value of a draft. Anything else is a value already. */
export function published(stored: unknown): Items {
  return stored instanceof Draft ? stored.value : (stored as Items);
}

/** A list's items, to be looked at and not kept. */
export function itemsIn(list: Stored): Items {
  return list instanceof Draft ? (list as DraftList).held : list;
}

export function sizeOf(stored: Stored): number {
  const held = stored instanceof Draft ? stored.held : stored;
  return held instanceof Map ? held.size : held.length;
}

/** Nothing if the map lacks the key. */
function find(map: Stored, key: unknown): unknown {
  if (map instanceof Draft) return (map as DraftMap).held.get(key);
  const entries = map as Entries;
  if (entries.length <= MOST_SEARCHED) return entries.find((entry) => entry[0] === key)?.[1];
  if (!indexes.has(entries)) indexes.set(entries, new Map(entries));
  return indexes.get(entries)!.get(key);
}

export function lookup(type: MapType, map: Stored, key: unknown): unknown {
  return find(map, key) ?? defaultValue(type.value);
}

// These change a draft, and make one of anything else. `appendTo` and `putInto` also keep to the limit.

export function appendTo(type: Type, list: Stored, item: unknown): Draft {
  checkRoom(sizeOf(list));
  return addTo(type, list, item);
}

export function addTo(type: Type, list: Stored, item: unknown): Draft {
  const draft = list instanceof Draft ? (list as DraftList) : new Draft([...list]);
  draft.edit().push(asItem(elementOf(type), item));
  return draft;
}

function draftMap(map: Stored): DraftMap {
  return map instanceof Draft ? (map as DraftMap) : new Draft(new Map(map as Entries));
}

export function putInto(type: MapType, map: Stored, key: unknown, value: unknown): Stored {
  if (key === null) return map;
  if (find(map, key) === undefined) checkRoom(sizeOf(map));
  return setIn(type, map, key, value);
}

export function setIn(type: MapType, map: Stored, key: unknown, value: unknown): Draft {
  const draft = draftMap(map);
  draft.edit().set(key, asItem(type.value, value));
  return draft;
}

export function removeFrom(type: Type, whole: Stored, item: unknown): Stored {
  if (type.kind !== "map")
    return Object.freeze(itemsIn(whole).filter((each) => !equalValues(elementOf(type), each, item)));
  if (find(whole, item) === undefined) return whole;
  const draft = draftMap(whole);
  draft.edit().delete(item);
  return draft;
}

function elementOf(list: Type): Type {
  return (list as Extract<Type, { kind: "list" }>).element;
}

/** Each is given the type of its list or map, and leaves that as it is. */
export const COLLECTION_FUNCTIONS: Record<CollectionFunction, (type: Type, whole: Stored, item: unknown) => unknown> = {
  append: (type, list, item) => appendTo(type, itemsIn(list), item).value,
  without: (type, whole, item) => published(removeFrom(type, published(whole), item)),
  reverse: (_, list) => Object.freeze([...itemsIn(list)].reverse()),
  contains: (type, whole, item) =>
    type.kind === "map"
      ? find(whole, item) !== undefined
      : itemsIn(whole).some((each) => equalValues(elementOf(type), each, item)),
  keys: (_, map) =>
    Object.freeze(map instanceof Draft ? [...map.held.keys()] : (map as Entries).map((entry) => entry[0])),
  lookup: (type, map, key) => lookup(type as MapType, map, key),
};
