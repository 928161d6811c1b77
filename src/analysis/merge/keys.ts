// Merges the keys of one graph, node or item.
import { isRecord, own } from "../../compiler/graph/values.ts";
import { TABLES } from "../diff/respell.ts";
import {
  allKeys,
  fingerprint,
  ITEM_LISTS,
  isItemList,
  isPositional,
  itemName,
  type Keys,
  queryItems,
  type Role,
  same,
  sameAt,
  spelledOut,
  type Trail,
  targetsOf,
  without,
  writtenItem,
} from "../diff/values.ts";
import { setIn } from "../editing/address.ts";
import {
  CONFLICTS,
  type Conflict,
  conflictsOf,
  mapVersions,
  otherSide,
  SIDES,
  type Side,
  type Versions,
  withConflicts,
} from "./conflict.ts";
import { keyItems } from "./items.ts";
import { mergeOrder } from "./order.ts";

/** The nodes that each side removed, but that stay for now. What went with them stays too. */
export type Spared = Record<Side, ReadonlySet<string>>;

type Maybe<T> = Versions<T | undefined>;

interface Holder {
  spared: Spared;
  conflicts: Conflict[];
}

/** The tables whose entries are things in their own right. Two that were added under one name are not blended. */
const DECLARING: readonly string[] = [...TABLES, "graphs"];

/** Lists whose members come and go by themselves. */
function isSet(trail: Trail): boolean {
  if (trail.at(-1) === "formerly" && trail.length === (trail[0] === "blackboard" || trail[0] === "context" ? 3 : 1))
    return true;
  return (
    trail[0] === CONFLICTS ||
    trail[0] === "uses" ||
    trail[0] === "tags" ||
    (trail.length > 2 && ["disabled", "options"].includes(trail.at(-1)!))
  );
}

/** Whether a list or a table is wanted even with nothing in it. */
export function keepsEmpty(versions: Versions<unknown>): boolean {
  const isEmpty = mapVersions(versions, (value) => typeof value === "object" && Object.keys(value ?? [0]).length === 0);
  return isEmpty.ours === isEmpty.base ? isEmpty.theirs : isEmpty.ours;
}

function unlessEmpty<T extends object>(merged: T, versions: Versions<unknown>): T | undefined {
  return Object.keys(merged).length > 0 || keepsEmpty(versions) ? merged : undefined;
}

function clash(versions: Versions<unknown>, path: Trail, holder: Holder): unknown {
  holder.conflicts.push({ kind: "value", path, ...versions });
  // What is still there is likelier to load.
  return versions.ours === undefined ? versions.theirs : versions.ours;
}

function mergeSet(lists: Maybe<unknown[]>, { spared }: Holder): unknown[] | undefined {
  const members = mapVersions(lists, (list = []) => new Map(list.map((member) => [fingerprint(member), member])));
  const all = new Map([...members.theirs, ...members.ours]);
  const stays = (key: string): boolean =>
    !members.base.has(key) || SIDES.every((side) => members[side].has(key) || spared[side].has(all.get(key) as string));
  const { order } = mergeOrder(
    mapVersions(members, (each) => [...each.keys()]),
    new Set([...all.keys()].filter(stays)),
  );
  return unlessEmpty(
    order.map((key) => all.get(key)),
    lists,
  );
}

/** Merged values under their keys, in the order that the sides have them. */
export function inKeyOrder(tables: Maybe<Keys>, values: ReadonlyMap<string, unknown>): Keys {
  const present = new Set([...values.keys()].filter((key) => values.get(key) !== undefined));
  const { order } = mergeOrder(
    mapVersions(tables, (table) => allKeys(table)),
    present,
  );
  return Object.fromEntries(order.map((key) => [key, values.get(key)]));
}

function mergeEach(tables: Maybe<Keys>, merge: (values: Versions<unknown>, key: string) => unknown): Keys {
  const merged = allKeys(tables.ours, tables.theirs).map((key): [string, unknown] => [
    key,
    merge(
      mapVersions(tables, (table) => own(table, key)),
      key,
    ),
  ]);
  return inKeyOrder(tables, new Map(merged));
}

/** A table that is nothing but its entries, so that it goes when its last entry does. */
function isSection(trail: Trail): boolean {
  const isInLayout = trail[0] === "layout" && trail.length <= 3;
  return (
    (trail.length === 1 && trail[0] !== "claim") ||
    isInLayout ||
    (trail.length === 3 && ["params", "payload", "values", "links"].includes(trail[2]!))
  );
}

/** Parameters go by position, so only one side may change which there are. The form is the one that a side changed to. */
function mergeParameters(versions: Versions<unknown>, tables: Maybe<Keys>, trail: Trail, holder: Holder): unknown {
  const names = mapVersions(tables, (table) => fingerprint(allKeys(table)));
  const inner: Holder = { ...holder, conflicts: [] };
  const table = mergeEach(tables, (values, name) => mergeValue(values, [...trail, name], inner));
  if (inner.conflicts.length > 0 || new Set(Object.values(names)).size === 3) return clash(versions, trail, holder);
  const isList = mapVersions(versions, Array.isArray);
  const entries = Object.entries(table).map(
    ([name, each]) => [name, spelledOut(each, [...trail, name]) as Keys] as const,
  );
  const shortened = (each: Keys): unknown => (same(allKeys(each), ["type"]) ? each.type : each);
  const written = (isList.ours === isList.base ? isList.theirs : isList.ours)
    ? entries.map(([name, each]) => ({ name, ...each }))
    : Object.fromEntries(entries.map(([name, each]) => [name, isRecord(each) ? shortened(each) : each]));
  return unlessEmpty(written, versions);
}

/**
 * A query's tests or scores, item by item. A test is text and cannot hold a conflict, so the list holds one for all:
 * its two choices differ only where the sides disagree.
 */
function mergeQueryItems(lists: Versions<Keys[]>, versions: Versions<unknown>, trail: Trail, holder: Holder): unknown {
  const { items, doubtful } = keyItems(lists, false);
  const merged = Array.from(new Set([...items.ours.keys(), ...items.theirs.keys()]), (key) => {
    const each = mapVersions(items, (version) => version.get(key));
    return [key, mergeItem(each, "item", holder.spared, doubtful.has(key))] as const;
  });
  const [ours, theirs] = SIDES.map((side) => {
    const settled = (key: string, item: Keys): Keys | undefined =>
      conflictsOf(item).reduce<Keys | undefined>(
        (rest, each) => (each.kind === "value" ? setIn(rest, each.path, each[side]) : items[side].get(key)),
        without(item, CONFLICTS),
      );
    const chosen = new Map(merged.map(([key, item]) => [key, item && settled(key, item)]));
    const orders = mergeOrder(
      mapVersions(items, (version) => [...version.keys()]),
      new Set([...chosen.keys()].filter((key) => chosen.get(key))),
    );
    const order = (side === "theirs" && orders.theirs) || orders.order;
    return unlessEmpty(
      order.map((key) => writtenItem(chosen.get(key)!, trail)),
      versions,
    );
  });
  return same(ours, theirs) ? ours : clash({ base: versions.base, ours, theirs }, trail, holder);
}

function mergeValue(versions: Versions<unknown>, trail: Trail, holder: Holder): unknown {
  const key = trail.at(-1)!;
  const { base, ours, theirs } = versions;
  if (isSet(trail) && Object.values(versions).every((each) => each === undefined || Array.isArray(each))) {
    if (!same(ours, theirs)) return mergeSet(versions as Maybe<unknown[]>, holder);
  }
  if (
    key === "initial" &&
    SIDES.some((side) => versions[side] === undefined && holder.spared[side].has(base as string))
  ) {
    return ours ?? theirs;
  }
  // As text first, since the order of keys can be all that a side changed.
  const texts = mapVersions(versions, (value) => JSON.stringify(value));
  const mayLackSpared =
    trail[0] === "variants" &&
    SIDES.every((side) => isRecord(versions[side])) &&
    SIDES.some((side) => holder.spared[side].size > 0);
  if (!mayLackSpared && (texts.theirs === texts.base || texts.theirs === texts.ours)) return ours;
  if (!mayLackSpared && texts.ours === texts.base) return theirs;

  const lists = mapVersions(versions, (value) => queryItems(value ?? [], trail));
  if (Object.values(lists).every(Boolean)) return mergeQueryItems(lists as Versions<Keys[]>, versions, trail, holder);

  const long = mapVersions(versions, (value) => spelledOut(value, trail));
  const isTable = (side: Side): boolean => isRecord(long[side]) || (long[side] === undefined && isSection(trail));
  const isShort = typeof ours === "string" && typeof theirs === "string";
  const isAddedTwice = base === undefined && trail.length === 2 && DECLARING.includes(trail[0]!);
  if (!isShort && !isAddedTwice && SIDES.every(isTable) && (long.base === undefined || isRecord(long.base))) {
    if (isPositional(trail)) return mergeParameters(versions, long as Maybe<Keys>, trail, holder);
    const table = mergeEach(long as Maybe<Keys>, (values, each) => mergeValue(values, [...trail, each], holder));
    return isSection(trail) ? unlessEmpty(table, versions) : table;
  }
  if (sameAt(theirs, base, trail) || sameAt(ours, theirs, trail)) return ours;
  return sameAt(ours, base, trail) ? theirs : clash(versions, trail, holder);
}

function mergeItem(versions: Maybe<Keys>, role: Role, spared: Spared, isDoubtful: boolean): Keys | undefined {
  const { base, ours, theirs } = versions;
  if (ours && theirs) return mergeKeys({ base, ours, theirs }, role, spared, isDoubtful);
  const by = ours ? "theirs" : "ours";
  const item = versions[otherSide(by)]!;
  if (!base || targetsOf(base).some((target) => spared[by].has(target))) return item;
  return same(base, item) ? undefined : withConflicts(item, [{ kind: "removed", by }]);
}

function mergeItems(lists: Maybe<Keys[]>, role: Role, key: string, holder: Holder): Keys[] | undefined {
  const { items, doubtful } = keyItems(
    mapVersions(lists, (list) => list ?? []),
    key === "steps",
  );
  const merged = new Map<string, Keys>();
  for (const each of new Set([...items.ours.keys(), ...items.theirs.keys()])) {
    const item = mergeItem(
      mapVersions(items, (version) => version.get(each)),
      role,
      holder.spared,
      doubtful.has(each),
    );
    if (item) merged.set(each, item);
  }
  const { order, theirs } = mergeOrder(
    mapVersions(items, (version) => [...version.keys()]),
    new Set(merged.keys()),
  );
  const names = (keys: string[]): string[] => keys.map((each) => itemName(merged.get(each)!));
  if (theirs) holder.conflicts.push({ kind: "order", path: [key], ours: names(order), theirs: names(theirs) });
  return unlessEmpty(
    order.map((each) => merged.get(each)!),
    lists,
  );
}

/**
 * A base can hold a conflict, as git's own does after merges that cross. The value that stood in for now is nobody's
 * starting point, so a side that settled for it has made a choice too.
 */
function beforeSettling(base: Keys, sides: Record<Side, Keys>): Keys {
  const open = new Set(SIDES.flatMap((side) => conflictsOf(sides[side])).map((each) => fingerprint(each)));
  return conflictsOf(base).reduce(
    (rest, each) => (each.kind === "value" && !open.has(fingerprint(each)) ? setIn(rest, each.path, each.base) : rest),
    base,
  );
}

/**
 * With no base, or with a doubt that a side still has the same thing, the sides may only share a name or a position.
 * Then every difference between what they made of it is a conflict.
 */
export function mergeKeys(
  versions: Maybe<Keys> & Record<Side, Keys>,
  role: Role,
  spared: Spared,
  isDoubtful = false,
): Keys {
  const { base } = versions;
  const mayBeTwo = !base || (isDoubtful && SIDES.every((side) => !same(base, versions[side])));
  const holder: Holder = { spared, conflicts: [] };
  const table = mergeEach({ ...versions, base: base && beforeSettling(base, versions) }, (values, key) => {
    const itemRole = own(ITEM_LISTS[role], key);
    if (values.ours === values.theirs) return values.ours;
    if (mayBeTwo && key !== CONFLICTS) {
      const isOwnId = key === "id" && role === "item";
      return isOwnId || same(values.ours, values.theirs, key)
        ? (values.ours ?? values.theirs)
        : clash(values, [key], holder);
    }
    if (itemRole && Object.values(values).every(isItemList))
      return mergeItems(values as Maybe<Keys[]>, itemRole, key, holder);
    return mergeValue(values, [key], holder);
  });
  return withConflicts(table, holder.conflicts);
}
