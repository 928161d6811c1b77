// One input of a trace file: its kind, then its fields in order.
import { isRecord, own } from "../../compiler/graph/values.ts";
import { buildInput, FIELDS, type InputKind, type RecordedInput } from "../../runtime/recording/inputs.ts";
import { isSavedNumber } from "../../runtime/saving/values.ts";

type Test = (value: unknown) => boolean;

/** A payload's field that holds a list of vectors is the deepest that a graph needs; a world may want more. */
const DEEPEST = 16;
const UNREADABLE = Symbol();

const isText: Test = (value) => typeof value === "string";
const isTexts: Test = (value) => Array.isArray(value) && value.every(isText);
const isBoolean: Test = (value) => typeof value === "boolean";
export const isSeconds = (value: unknown): value is number => Number.isFinite(value) && (value as number) >= 0;
export const isCount = (value: unknown): value is number => Number.isSafeInteger(value) && (value as number) >= 0;

const TESTS: Record<string, Test> = {
  dt: isSeconds,
  did: isCount,
  checksum: isCount,
  name: isText,
  id: isText,
  node: isText,
  hook: isText,
  holder: isText,
  member: isText,
  claim: isText,
  count: isCount,
  members: isTexts,
  seen: isTexts,
  threw: isText,
  force: isBoolean,
  queued: isBoolean,
  args: Array.isArray,
  payload: (value) => Array.isArray(value) && value.every((pair) => Array.isArray(pair) && isText(pair[0])),
};
const OPTIONAL: readonly string[] = ["holder", "member", "threw", "queued", "payload", "checksum", "seen"];

function readValue(written: unknown, depth = 0): unknown {
  if (isRecord(written)) return isSavedNumber(written.number) ? Number(written.number) : UNREADABLE;
  if (!Array.isArray(written)) return written;
  if (depth === DEEPEST) return UNREADABLE;
  const items = written.map((item) => readValue(item, depth + 1));
  return items.includes(UNREADABLE) ? UNREADABLE : items;
}

function fits(kind: InputKind, field: string, value: unknown): boolean {
  if (field === "result" && (kind === "finish" || kind === "end")) return value === "success" || value === "failure";
  if (field === "result" && kind === "math") return typeof value === "number";
  return value !== UNREADABLE && (TESTS[field]?.(value) ?? true);
}

/** The input that a row of a trace file records, or `undefined` if the row is damaged. */
export function readRow(row: unknown): RecordedInput | undefined {
  const read = readFields(row);
  return typeof read === "string" ? undefined : read;
}

/** The input, or the name of its first field that is damaged. */
export function readFields(row: unknown): RecordedInput | string {
  if (!Array.isArray(row) || typeof row[0] !== "string" || !own<unknown>(FIELDS, row[0])) return "kind";
  const kind = row[0] as InputKind;
  let at = 1;
  let damaged: string | undefined;
  const input = buildInput(kind, (field) => {
    const value = readValue(row[at++]);
    const isOptional = OPTIONAL.includes(field) || (kind === "standing" && field === "args");
    if (isOptional && (value === null || value === undefined)) return undefined;
    if (!fits(kind, field, value)) damaged ??= field;
    return value;
  });
  return damaged ?? input;
}
