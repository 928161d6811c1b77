import { declaredName, parseType, partType, printType, type Type, toValue } from "../../compiler/graph/value-types.ts";
import { isRecord } from "../../compiler/graph/values.ts";
import type { Plan } from "../../compiler/plan/plan.ts";

export type SavedNumber = number | string;

export const SPELLED_NUMBERS = ["NaN", "Infinity", "-Infinity", "-0"];

export function encodeNumber(value: number): SavedNumber {
  return Object.is(value, -0) ? "-0" : Number.isFinite(value) ? value : String(value);
}

export function isSavedNumber(saved: unknown): boolean {
  return typeof saved === "number" || SPELLED_NUMBERS.includes(saved as string);
}

/** A ref that JSON can hold, such as an entity's number, stands for itself. Any other goes through `saveRef`. */
export function encodeValue(type: Type, value: unknown, saveRef: (ref: unknown) => unknown): unknown {
  switch (type.kind) {
    case "number":
      return encodeNumber(value as number);
    case "vector":
    case "list":
      return (value as unknown[]).map((each) => encodeValue(partType(type)!, each, saveRef));
    case "map":
      return (value as unknown[][]).map(([key, each]) => [
        encodeValue(type.key, key, saveRef),
        encodeValue(type.value, each, saveRef),
      ]);
    case "ref": {
      if (value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value))
        return value;
      const ref = saveRef(value);
      return ref === undefined ? null : { ref };
    }
    default:
      type.kind satisfies "boolean" | "flag" | "string" | "unknown";
      return value;
  }
}

/** `undefined` if it is not a value of that type. */
export function decodeValue(type: Type, saved: unknown, restoreRef: (saved: unknown) => unknown): unknown {
  switch (type.kind) {
    case "number":
      return isSavedNumber(saved) ? Number(saved) : undefined;
    case "vector":
    case "list": {
      const decode = (each: unknown): unknown => decodeValue(partType(type)!, each, restoreRef);
      return Array.isArray(saved) ? toValue(type, saved.map(decode)) : undefined;
    }
    case "map": {
      // The entry of a key that cannot be found again is dropped, since no key is `null`.
      const decode = (entry: unknown): unknown =>
        Array.isArray(entry) &&
        entry.map((each, at) => decodeValue(at === 0 ? type.key : type.value, each, restoreRef));
      return Array.isArray(saved) ? toValue(type, saved.map(decode)) : undefined;
    }
    case "ref":
      return toValue(type, isRecord(saved) ? restoreRef(saved.ref) : saved);
    default:
      type.kind satisfies "boolean" | "flag" | "string" | "unknown";
      return toValue(type, saved);
  }
}

/** A copy that shares nothing with the game. */
export function copyJson(value: unknown): unknown {
  const text = JSON.stringify(value);
  return text === undefined ? undefined : JSON.parse(text);
}

/** Whether it holds what JSON turns into something else without a word. */
export function isMangledByJson(value: unknown): boolean {
  let isMangled = false;
  JSON.stringify(value, (_, item: unknown) => {
    isMangled ||= item instanceof Map || item instanceof Set || (typeof item === "number" && !Number.isFinite(item));
    return item;
  });
  return isMangled;
}

/**
 * Whether a value that was saved with one type belongs where another is declared now. An object stays the same object
 * when its `ref` is given a declared type or loses one, and when that type is renamed.
 */
export function carriesOver(saved: string, type: Type, { types }: Plan): boolean {
  const now = printType(type);
  if (saved === now) return true;
  const [was, is] = [declaredName(parseType(saved)), declaredName(type)];
  const plain = (written: string, name = "ref"): string => {
    const start = written.indexOf("<") + 1;
    return written.slice(0, start) + written.slice(start).replace(name, "ref");
  };
  return plain(saved, was) === plain(now, is) && (was === undefined || is === undefined || !types.has(was));
}
