// Reading the JSON that users write.

export const EMPTY: readonly never[] = Object.freeze([]);

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The entry that a user named, and never something that every object inherits. */
export function own<T>(record: Readonly<Record<string, T>> | undefined, name: string): T | undefined {
  return record && Object.hasOwn(record, name) ? record[name] : undefined;
}

/** The names in a key that takes one name or a list of them. */
export function listOf(names: string | readonly string[] | undefined): readonly string[] {
  return typeof names === "string" ? [names] : Array.isArray(names) ? names : EMPTY;
}

/** Whether two values of the graph's types are the same. NaN is the same as itself. */
export function sameValue(a: unknown, b: unknown): boolean {
  if (!Array.isArray(a) || !Array.isArray(b)) return Object.is(a, b);
  return a.length === b.length && a.every((item, at) => sameValue(item, b[at]));
}
