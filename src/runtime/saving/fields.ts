// The fields of a bound instance that has no `save`. A restore makes a new instance and gives it these. What its
// constructor takes from the game, such as a shared list, must stay the game's object and not turn into a copy.

import { isRecord } from "../../compiler/graph/values.ts";
import type { BoundCode, HostContext } from "../api.ts";
import type { SavedField } from "./format.ts";
import { forgive, isObject, isPlainData, Packer, partsOf, type Unpacker } from "./game-data.ts";

/** By a field's name and an object: how many constructors have left it there. More than one means that it is the game's. */
const constructed = new Map<string, WeakMap<object, number>>();

function timesConstructed(name: string, value: unknown): number {
  return constructed.get(name)?.get(value as object) ?? 0;
}

/** For an instance that has just been constructed. */
export function noteFields(instance: BoundCode): BoundCode {
  for (const [name, value] of instance.save ? [] : Object.entries(instance)) {
    if (Object(value) !== value) continue;
    constructed.set(name, (constructed.get(name) ?? new WeakMap()).set(value, timesConstructed(name, value) + 1));
  }
  return instance;
}

/** Whether its classes assign `#private` fields, which nothing outside them can read. */
export function hasPrivateFields(instance: BoundCode): boolean {
  for (let above = Object.getPrototypeOf(instance); above; above = Object.getPrototypeOf(above)) {
    if (
      typeof above.constructor === "function" &&
      /\bthis\.#/.test(Function.prototype.toString.call(above.constructor))
    )
      return true;
  }
  return false;
}

export function packFields(
  instance: BoundCode,
  node: string,
  ctx: HostContext,
  refs: ReadonlySet<unknown>,
): SavedField[] {
  const packer = new Packer(node, ctx, refs, true);
  let parts: ReturnType<typeof partsOf> | undefined;
  return Object.entries(instance).flatMap(([name, value]): SavedField | [] => {
    const times = refs.has(value) ? 0 : timesConstructed(name, value);
    if (times > 0) {
      parts ??= partsOf(ctx.owner);
      // Any constructor would put these there again.
      if (times > 1 || !isObject(value) || parts.has(value) || [ctx, ctx.agent, ctx.blackboard].includes(value))
        return [];
    }
    const field: SavedField = { name, ...(times > 0 && { constructed: true }) };
    // `saveRef` is written for the game's objects, and may not know what to do with one that a constructor made.
    const isOffered = times === 0 || isPlainData(value) || value instanceof Map || value instanceof Set;
    if (isOffered && packer.pack(value, `this.${name}`, field)) return field;
    return {
      ...field,
      data: { $held: 0 },
      held: [{ name: `this.${name}`, node, type: "ref", value: null, lost: true }],
    };
  });
}

/** Keeps the object itself, which others may hold too, and those of its entries that have not changed. */
function refill(target: object, packed: object, unpack: (data: unknown) => unknown, ctx: HostContext): void {
  const isUnchanged = (key: string, data: unknown): boolean => {
    const now: SavedField = { name: key };
    const isPacked =
      Object.hasOwn(target, key) && new Packer("", ctx, new Set(), true).pack(Reflect.get(target, key), "", now);
    return isPacked && !now.held && JSON.stringify(now.data) === JSON.stringify(data);
  };
  for (const key of Object.keys(target)) if (!Object.hasOwn(packed, key)) Reflect.deleteProperty(target, key);
  for (const [key, data] of Object.entries(packed)) {
    if (!isUnchanged(key, data))
      Reflect.defineProperty(target, key, {
        value: unpack(data),
        writable: true,
        enumerable: true,
        configurable: true,
      });
  }
  if (Array.isArray(packed)) Reflect.set(target, "length", packed.length);
}

export function restoreFields(
  instance: BoundCode,
  fields: readonly SavedField[],
  ctx: HostContext,
  unpacker: Unpacker,
): void {
  // Those that the constructor made come first, since other fields may hold the same objects.
  const ordered = [...fields].sort((a, b) => Number(b.constructed ?? false) - Number(a.constructed ?? false));
  for (const { name, constructed: wasConstructed, data, held } of ordered) {
    const first: unknown = Reflect.get(instance, name);
    const unpack = (part: unknown): unknown => unpacker.unpack(part, held);
    if (name === "__proto__" || (wasConstructed && timesConstructed(name, first) > 1)) {
      forgive(data, held);
      continue;
    }
    const inner = wasConstructed && isPlainData(first) ? unpacker.standIn(data, first) : data;
    const isAlike = Array.isArray(first)
      ? Array.isArray(inner)
      : isPlainData(first) && isRecord(inner) && isPlainData(inner);
    if (wasConstructed && isAlike) refill(first as object, inner as object, unpack, ctx);
    else {
      const value = unpack(data);
      // What could not be saved is left as the constructor made it, which the class can at least run with.
      if (!(value === null && held?.[0]?.lost)) Reflect.set(instance, name, value);
    }
  }
}
