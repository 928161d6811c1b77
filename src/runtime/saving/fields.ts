// The fields of a bound instance that has no `save`. A restore makes a new instance and gives it these. What its
// constructor takes from the game, such as a shared list, must stay the game's object and not turn into a copy.
import type { BoundCode, HostContext } from "../api.ts";
import { isRecord } from "../graph/values.ts";
import type { SavedField } from "./format.ts";
import { fitsJson, type Keeper, packData, unpackData } from "./game-data.ts";

/** By a field's name and an object: how many constructors have left it there. More than one means that it is the game's. */
const constructed = new Map<string, WeakMap<object, number>>();

const isObject = (value: unknown): value is object => Object(value) === value;

function timesConstructed(name: string, value: unknown): number {
  return constructed.get(name)?.get(value as object) ?? 0;
}

/** For an instance that has just been constructed. */
export function noteFields(instance: BoundCode): BoundCode {
  for (const [name, value] of instance.save ? [] : Object.entries(instance)) {
    if (!isObject(value)) continue;
    constructed.set(name, (constructed.get(name) ?? new WeakMap()).set(value, timesConstructed(name, value) + 1));
  }
  return instance;
}

/** Whether the field holds what any constructor would put there again. */
function comesBack(name: string, value: unknown, ctx: HostContext): boolean {
  const times = timesConstructed(name, value);
  if (times !== 1) return times > 1;
  const { owner, agent, blackboard } = ctx;
  return typeof value === "function" || [ctx, agent, blackboard, ...Object.values(owner ?? {})].includes(value);
}

export function packFields(instance: BoundCode, keeper: Keeper): SavedField[] {
  const { node, ctx, refs } = keeper;
  return Object.entries(instance).flatMap(([name, value]): SavedField | [] => {
    if (comesBack(name, value, ctx)) return [];
    const isFirst = timesConstructed(name, value) > 0 && !refs.has(value) && value !== ctx.owner;
    // `saveRef` is written for the game's objects, and may not know what to do with one that a constructor made.
    const packed = isFirst && !fitsJson(value) ? undefined : packData(value, `this.${name}`, keeper);
    if (packed) return { name, ...packed, ...(isFirst && { constructed: true }) };
    return { name, held: [{ name: `this.${name}`, node, type: "ref", value: null, lost: true }], unsaved: true };
  });
}

/** Keeps the object itself, which others may hold too, and those of its entries that have not changed. */
function refill(target: object, saved: object, keeper: Keeper): void {
  const text = (value: unknown): string | undefined => {
    const packed = packData(value, "", keeper);
    return packed?.held ? undefined : JSON.stringify(packed);
  };
  for (const key of Object.keys(target)) if (!Object.hasOwn(saved, key)) Reflect.deleteProperty(target, key);
  for (const [key, value] of Object.entries(saved)) {
    const now = Object.hasOwn(target, key) ? text(Reflect.get(target, key)) : undefined;
    if (now === undefined || now !== text(value))
      Reflect.defineProperty(target, key, { value, writable: true, enumerable: true, configurable: true });
  }
  if (Array.isArray(saved)) Reflect.set(target, "length", saved.length);
}

export function restoreFields(instance: BoundCode, fields: readonly SavedField[], keeper: Keeper): void {
  for (const field of fields) {
    const { name, constructed: wasFirst, unsaved } = field;
    const first: unknown = Reflect.get(instance, name);
    if (name === "__proto__" || ((wasFirst || unsaved) && timesConstructed(name, first) > 1)) {
      for (const taken of field.held ?? []) taken.lost = false;
      continue;
    }
    const value = unsaved ? (first ?? null) : unpackData(field, keeper.ctx);
    const isAlike = Array.isArray(first) ? Array.isArray(value) : isRecord(first) && fitsJson(first) && isRecord(value);
    if (wasFirst && isAlike) refill(first as object, value as object, keeper);
    else Reflect.set(instance, name, value);
  }
}
