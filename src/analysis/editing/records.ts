// Records here are keyed by users' names, so `__proto__` and `constructor` must behave like any other key.
import { own } from "../../compiler/graph/values.ts";

export type Changes<T> = { [K in keyof T]?: T[K] | undefined };

/** A copy with some keys changed, and those set to `undefined` removed; the same object if nothing differs. */
export function patch<T extends object>(object: T, changes: Changes<NoInfer<T>>): T {
  const current = object as Record<string, unknown>;
  if (Object.entries(changes).every(([key, value]) => own(current, key) === value)) return object;
  return Object.fromEntries(Object.entries({ ...object, ...changes }).filter(([, value]) => value !== undefined)) as T;
}

/** A copy with one entry set or removed; `undefined` once it is empty, so that files carry no empty sections. */
export function withEntry<T>(
  record: Record<string, T> | undefined,
  key: string,
  value: T | undefined,
): Record<string, T> | undefined {
  const changed = patch(record ?? {}, { [key]: value });
  return Object.keys(changed).length > 0 ? changed : undefined;
}

/** A copy with one key renamed, in the same position. */
export function renameKey<T>(record: Record<string, T>, from: string, to: string): Record<string, T> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key === from ? to : key, value]));
}

export function moveItem<T>(list: readonly T[], from: number, to: number): T[] {
  return list.toSpliced(from, 1).toSpliced(to, 0, ...list.slice(from, from + 1));
}

export function unlessEmpty<T>(list: T[]): T[] | undefined {
  return list.length > 0 ? list : undefined;
}

/** `base`, or `base2`, `base3` and so on: the first that is not taken. */
export function freshName(base: string, taken: Iterable<string>): string {
  const used = new Set(taken);
  let name = base;
  for (let number = 2; used.has(name); number++) name = `${base}${number}`;
  return name;
}

/** The key under which the editor keeps values that it cannot show. No id and no variable can be called this. */
export const SET_ASIDE = "set/aside";
