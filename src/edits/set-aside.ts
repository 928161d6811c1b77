// A damaged file must open, and must lose nothing. So on opening, each value that the views could not draw is set
// aside inside the object that held it, and it is put back whenever the file is checked or saved.

import { patch, SET_ASIDE } from "../analysis/editing/records.ts";
import type { Graph } from "../compiler/graph/types.ts";
import { asGraph, SHARED_SINCE } from "../compiler/graph/uses.ts";
import { isRecord, own } from "../compiler/graph/values.ts";
import { GRAPH_SHAPE, type ObjectShape, type Shape } from "./drawable-shapes.ts";

export interface SetAside {
  /** Absent if the whole object stands in for something that was not an object. */
  key?: string;
  /** Absent if the key was missing. */
  was?: unknown;
  standIn?: unknown;
  duplicate?: boolean;
}

const MISFIT = Symbol("misfit");

interface Ids {
  seen: Set<string>;
  /** Every id of the file, which a stand-in must not take. */
  taken: Set<unknown>;
  nextNumber: number;
}

function idsIn(value: unknown, found = new Set<unknown>()): Set<unknown> {
  if (Array.isArray(value)) for (const item of value) idsIn(item, found);
  else if (isRecord(value)) idsIn([value.root, value.children, value.child, value.tree], found.add(value.id));
  return found;
}

function standInId(base: string, ids: Ids): string {
  let id: string;
  do id = `${base} (${ids.nextNumber++})`;
  while (ids.taken.has(id));
  return id;
}

function fitObject(value: unknown, shape: ObjectShape, outerIds: Ids): unknown {
  if (shape.or?.(value)) return value;
  const source = isRecord(value) ? value : {};
  const ids = shape === GRAPH_SHAPE ? { seen: new Set<string>(), taken: idsIn(source), nextNumber: 2 } : outerIds;
  const aside: SetAside[] = isRecord(value) ? [] : [{ was: value }];
  const changes = new Map<string, unknown>();
  const setAside = (item: SetAside & { key: string }): void => {
    aside.push(item);
    changes.set(item.key, item.standIn);
  };
  if (shape.isNode && typeof source.id === "string" && source.id !== "") {
    if (ids.seen.has(source.id))
      setAside({ key: "id", was: source.id, standIn: standInId(source.id, ids), duplicate: true });
    ids.seen.add(source.id);
  }
  for (const key of new Set([...Object.keys(shape.required ?? {}), ...Object.keys(source)])) {
    const keyShape = own(shape.keys, key);
    // A shared file has no root, and that is no damage.
    const isRootless = key === "root" && source.root === undefined && Number(source.statewood) >= SHARED_SINCE;
    if (!keyShape || isRootless) continue;
    const was = own(source, key);
    const lacksObject = isObjectShape(keyShape) && !isRecord(was) && !keyShape.or?.(was);
    const fitted = was === undefined || lacksObject ? MISFIT : fitValue(was, keyShape, ids);
    const standIn = own(shape.required, key);
    if (fitted === MISFIT)
      setAside({ key, was, standIn: shape.isNode && key === "id" ? standInId("?", ids) : standIn });
    else if (fitted !== was) changes.set(key, fitted);
  }
  if (aside.length > 0) changes.set(SET_ASIDE, aside);
  return patch(source, Object.fromEntries(changes));
}

function isObjectShape(shape: Shape): shape is ObjectShape {
  return "keys" in shape;
}

function fitValue(value: unknown, shape: Shape, ids: Ids): unknown {
  if (typeof shape === "function") return shape(value) ? value : MISFIT;
  if (isObjectShape(shape)) return fitObject(value, shape, ids);
  if ("asList" in shape) return fitValue(value, Array.isArray(value) ? shape.asList : shape.otherwise, ids);
  if ("list" in shape) {
    const items = Array.isArray(value) ? value.map((item) => fitValue(item, shape.list, ids)) : [MISFIT];
    return items.includes(MISFIT) ? MISFIT : items;
  }
  if (!isRecord(value)) return shape.or?.(value) ? value : MISFIT;
  const entries = Object.entries(value).map(([key, item]) => [key, fitValue(item, shape.record, ids)]);
  return entries.some(([, item]) => item === MISFIT) ? MISFIT : Object.fromEntries(entries);
}

/** The graph as the editor holds it: true to its types, with unique ids. */
export function toEditable(file: Graph): Graph {
  return fitObject(file.statewood >= SHARED_SINCE ? asGraph(file) : file, GRAPH_SHAPE, {
    seen: new Set(),
    taken: new Set(),
    nextNumber: 2,
  }) as Graph;
}

function listedIn(holder: object): SetAside[] {
  const aside = own(holder as Record<string, unknown>, SET_ASIDE);
  return Array.isArray(aside) ? aside.filter(isRecord) : [];
}

/** What an object has set aside and the user has not replaced since. */
export function setAsideIn(holder: object): SetAside[] {
  const keys = holder as Record<string, unknown>;
  const aside = listedIn(holder);
  const standing = aside.filter(({ key, standIn }) => key === undefined || own(keys, key) === standIn);
  const untouched =
    standing.length === aside.length &&
    Object.keys(keys).every(
      (key) => key === SET_ASIDE || aside.some((item) => item.key === key && item.standIn !== undefined),
    );
  return untouched ? standing : standing.filter((item) => item.key !== undefined);
}

const damaged = new WeakMap<object, boolean>();

function isDamaged(value: unknown): value is object {
  if (typeof value !== "object" || value === null) return false;
  if (!damaged.has(value)) damaged.set(value, listedIn(value).length > 0 || Object.values(value).some(isDamaged));
  return damaged.get(value)!;
}

function restore(value: unknown, outerIds: Set<unknown>): unknown {
  if (!isDamaged(value)) return value;
  if (Array.isArray(value)) return value.map((item) => restore(item, outerIds));
  const ids = "root" in value && "statewood" in value ? idsIn(value) : outerIds;
  // A duplicate whose twin has gone keeps the name that the user has been seeing.
  const aside = setAsideIn(value).filter((item) => !item.duplicate || ids.has(item.was));
  const whole = aside.find((item) => item.key === undefined);
  if (whole) return whole.was;
  const restored = Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, key === SET_ASIDE ? undefined : restore(item, ids)]),
  );
  const entries = Object.entries({ ...restored, ...Object.fromEntries(aside.map(({ key, was }) => [key, was])) });
  return Object.fromEntries(entries.filter(([, item]) => item !== undefined));
}

/** The graph as it is checked and saved. For a sound graph this is the same object. */
export function toFile(editable: Graph): Graph {
  return isDamaged(editable) ? (restore(editable, idsIn(editable)) as Graph) : editable;
}
