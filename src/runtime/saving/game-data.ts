// What game code keeps for itself, in `ctx.data` or in the fields of a bound instance. It may be of any shape, so what
// JSON cannot hold, and what belongs to the game, is taken out and saved as a variable would be.
import type { HostContext } from "../api.ts";
import { isRecord } from "../graph/values.ts";
import type { PackedData, SavedValue } from "./format.ts";
import { encodeNumber } from "./values.ts";

/** The one key of what stands for a value that was taken out. */
const HELD = "$held";

/** Whose data it is. */
export interface Keeper {
  node: string;
  ctx: HostContext;
  /** The objects that the agent holds as a `ref`. However plain one looks, a copy would be another object. */
  refs: ReadonlySet<unknown>;
}

export function fitsJson(value: unknown): boolean {
  if (typeof value === "number") return encodeNumber(value) === value;
  if (!isRecord(value)) return !/function|bigint|symbol|undefined/.test(typeof value);
  // Not a comparison with `Object.prototype`, of which each frame of a page has its own.
  return !Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value) && !(HELD in value);
}

/** What a restored agent has of its own, so that nothing has to save it. */
function ownThings(ctx: HostContext): Record<NonNullable<SavedValue["is"]>, unknown> {
  const { owner, agent, blackboard } = ctx;
  return { undefined, owner, agent, blackboard, ctx };
}

/** Nothing if plain objects in it hold each other. */
export function packData(data: unknown, name: string, { node, ctx, refs }: Keeper): PackedData | undefined {
  if (data === undefined) return {};
  const held: SavedValue[] = [];
  const things = Object.entries(ownThings(ctx)) as [NonNullable<SavedValue["is"]>, unknown][];
  function takeOut(this: Record<string, unknown>, key: string): unknown {
    const value = this[key];
    const isObject = typeof value === "object" && value !== null;
    const is = isObject || value === undefined ? things.find(([, thing]) => thing === value)?.[0] : undefined;
    const isGames = !fitsJson(value) || (isObject && refs.has(value));
    if (!is && !isGames) return value;
    // An owner may be given only after the restore, so it goes through `saveRef` too if the game knows it as a ref.
    const kept = !is || (is === "owner" && isGames) ? value : null;
    const type = typeof value === "number" ? "number" : "ref";
    return {
      [HELD]: held.push({ name: key ? `${name} › ${key}` : name, node, type, value: kept, ...(is && { is }) }) - 1,
    };
  }
  try {
    return { data: JSON.parse(JSON.stringify(data, takeOut)), ...(held.length > 0 && { held }) };
  } catch {
    return undefined;
  }
}

/** Also settles which of the values that were taken out are `lost`. */
export function unpackData({ data, held = [] }: PackedData, ctx: HostContext): unknown {
  function putBack(taken: SavedValue | undefined): unknown {
    if (!taken?.is) return taken?.value;
    const thing = ownThings(ctx)[taken.is];
    taken.lost = taken.is === "owner" && thing === undefined && taken.value === null;
    return taken.is === "owner" ? (thing ?? taken.value) : thing;
  }
  function copy(value: unknown): unknown {
    if (Array.isArray(value)) return value.map(copy);
    if (!isRecord(value)) return value;
    if (HELD in value) return putBack(held[value[HELD] as number]);
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, copy(item)]));
  }
  return copy(data);
}
