// What counts as the same value, and as the same item of a list.
import { mapEntries } from "../../compiler/graph/mapping.ts";
import { PARAMETER_KEYS } from "../../compiler/graph/parameters.ts";
import type { Graph, Transition } from "../../compiler/graph/types.ts";
import { asGraph } from "../../compiler/graph/uses.ts";
import { isRecord, listOf, own } from "../../compiler/graph/values.ts";
import { renameKey } from "../editing/records.ts";

export type Keys = Record<string, unknown>;
export type Trail = readonly string[];

/** What has keys that the format knows. An `item` is a transition, a timer, a listener or a step. */
export type Role = "graph" | "node" | "scenario" | "item";

/** The lists whose items are matched one by one. */
export const ITEM_LISTS: Record<Role, Readonly<Record<string, Role>>> = {
  graph: { scenarios: "scenario" },
  node: { transitions: "item", timers: "item", listen: "item" },
  scenario: { steps: "item" },
  item: {},
};

export function isItemList(value: unknown): value is Keys[] | undefined {
  return value === undefined || (Array.isArray(value) && value.every(isRecord));
}

/** The file with each shared file in it `asGraph`, so that those too are compared by meaning. */
export function withStandIns(file: Graph): Graph {
  const graphs = mapEntries(file.graphs, (each) => (dig(each, "statewood") ? withStandIns(each as Graph) : each));
  return asGraph(graphs === file.graphs ? file : { ...file, graphs });
}

/**
 * A query's tests or scores as items that can be matched: a test as `{ when }`, and a score with its label as its
 * `name`. Nothing for any other value.
 */
export function queryItems(value: unknown, trail: Trail): Keys[] | undefined {
  if (trail.length !== 3 || trail[0] !== "queries" || !Array.isArray(value)) return undefined;
  if (trail[2] === "where") return value.map((when) => ({ when }));
  const isScores = trail[2] === "scores" && value.every((score) => isRecord(score) && score.name === undefined);
  return isScores ? value.map((score) => renameKey(score, "label", "name")) : undefined;
}

/** One of `queryItems`, as the file writes it. */
export function writtenItem(item: Keys, trail: Trail): unknown {
  return trail[2] === "where" ? item.when : renameKey(item, "name", "label");
}

export function isGraph(value: unknown): boolean {
  return isRecord(value) && isRecord(value.root);
}

/** Calls and `raise` give values by position, so in these tables the order of the keys has a meaning. */
export function isPositional(trail: Trail): boolean {
  return trail.length === 3 && trail[2] === own(PARAMETER_KEYS, trail[0]!);
}

/** A named condition or a parameter in its long form, and a list of parameters as a table. */
export function spelledOut(value: unknown, trail: Trail): unknown {
  if (Array.isArray(value) && isPositional(trail) && value.every((each) => typeof dig(each, "name") === "string")) {
    const table = Object.fromEntries(value.map((each) => [each.name, without(each, "name")]));
    // A table would hide that a damaged list repeats a name.
    return Object.keys(table).length === value.length ? table : value;
  }
  if (typeof value !== "string") return value;
  if (trail.length === 2 && trail[0] === "conditions") return { when: value };
  return trail.length === 4 && isPositional(trail.slice(0, 3)) ? { type: value } : value;
}

const NAME_LISTS = ["to", "event", "initial"];

/** Text that is equal for two values if they differ only in the order of their keys, or as `"A"` and its long form do. */
export function fingerprint(value: unknown, key = ""): string {
  if (Array.isArray(value)) {
    const items = value.map((item) => fingerprint(item));
    return items.length === 1 && NAME_LISTS.includes(key) ? items[0]! : `[${items}]`;
  }
  if (!isRecord(value)) return typeof value === "string" ? JSON.stringify(value) : String(value);
  const keys = Object.keys(value).filter((each) => value[each] !== undefined);
  if (key === "claim" && keys.length === 1 && typeof value.name === "string") return fingerprint(value.name);
  return `{${keys.sort().map((each) => `${JSON.stringify(each)}:${fingerprint(value[each], each)}`)}}`;
}

export function same(a: unknown, b: unknown, key?: string): boolean {
  return a === b || fingerprint(a, key) === fingerprint(b, key);
}

const DEFAULTS: Keys = { combine: "sum", weight: 1, cooldownFrom: "enter", on: "tick" };

/** Whether a key of a node, an item or a query says no more than its absence would. */
export function isDefault(value: unknown, trail: Trail): boolean {
  const isFormatKey = trail.length === 1 || (trail[0] === "queries" && (trail.length === 3 || trail[2] === "scores"));
  return value === undefined || (isFormatKey && value === own(DEFAULTS, trail.at(-1)!));
}

function meaningOf(value: unknown, trail: Trail): unknown {
  if (isDefault(value, trail)) return undefined;
  const long = spelledOut(value, trail);
  if (!isRecord(long) || trail.length > 3) return long;
  const entries = Object.entries(long).map(([key, each]) => [key, meaningOf(each, [...trail, key])]);
  return isPositional(trail) ? entries : Object.fromEntries(entries);
}

/** As `same`, for the values at a place in a graph: the form of a declaration does not count, and the order of its parameters does. */
export function sameAt(a: unknown, b: unknown, trail: Trail): boolean {
  return same(meaningOf(a, trail), meaningOf(b, trail), trail.at(-1));
}

export function without(keys: Keys, ...dropped: string[]): Keys {
  return Object.fromEntries(Object.entries(keys).filter(([key]) => !dropped.includes(key)));
}

export function allKeys(...records: (Keys | undefined)[]): string[] {
  return [...new Set(records.flatMap((record) => Object.keys(record ?? {})))];
}

/** The value at some keys, or nothing if a damaged file has no table on the way. */
export function dig(value: unknown, ...keys: string[]): unknown {
  return keys.reduce((holder, key) => (isRecord(holder) ? own(holder, key) : undefined), value);
}

export function targetsOf(item: unknown): readonly string[] {
  return listOf(dig(item, "to") as Transition["to"]);
}

/** A short name for an item of a list, made of its own words: `hit → Flee (hp < 3)`. */
export function itemName(item: Keys): string {
  if (typeof item.name === "string") return item.name;
  if (item.value !== undefined) return String(item.value);
  const trigger = listOf(item.event as Transition["event"]).join(", ") || item.on;
  const arrow = item.to !== undefined && `→ ${targetsOf(item).join(", ")}`;
  const detail = item.when ?? (arrow ? undefined : item.do);
  return [trigger, arrow, detail && `(${detail})`].filter(Boolean).join(" ") || fingerprint(item);
}
