// A task's `ctx.data`, which may be of any shape. What JSON cannot hold is taken out, and saved as a variable would be.
import { refuse } from "../graph/report.ts";
import { isRecord } from "../graph/values.ts";
import type { SavedTask, SavedValue } from "./format.ts";
import { encodeNumber } from "./values.ts";

/** The one key of what stands for a value that was taken out. */
const HELD = "$held";

function fitsJson(value: unknown): boolean {
  if (typeof value === "number") return encodeNumber(value) === value;
  if (!isRecord(value)) return !/function|bigint|symbol/.test(typeof value);
  // Not a comparison with `Object.prototype`, of which each frame of a page has its own.
  return !Object.getPrototypeOf(Object.getPrototypeOf(value) ?? value) && !(HELD in value);
}

export function packData(task: SavedTask, node: string): void {
  const held: SavedValue[] = [];
  function takeOut(this: Record<string, unknown>, key: string): unknown {
    const value = this[key];
    if (fitsJson(value)) return value;
    const name = key ? `ctx.data › ${key}` : "ctx.data";
    return { [HELD]: held.push({ name, node, type: typeof value === "number" ? "number" : "ref", value }) - 1 };
  }
  try {
    if (task.data === undefined) delete task.data;
    else task.data = JSON.parse(JSON.stringify(task.data, takeOut));
  } catch {
    const expected = "notes that JSON can hold, with game objects as instances of classes or as ids";
    refuse("wrong-type", { node, path: ["ctx.data"] }, { expected, found: "plain objects that hold each other" });
  }
  if (held.length > 0) task.held = held;
}

export function unpackData({ data, held }: SavedTask): unknown {
  const putBack = (_: string, value: unknown): unknown =>
    held && isRecord(value) && HELD in value ? held[value[HELD] as number]?.value : value;
  return data === undefined ? undefined : JSON.parse(JSON.stringify(data), putBack);
}
