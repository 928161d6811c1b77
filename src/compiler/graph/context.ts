// A context entry has two spellings. Every reader goes through `contextDeclaration`, and so knows both.
import type { ContextDeclaration, ContextEntry, Literal } from "./types.ts";
import { defaultValue, literalType, parseType, printType, sameType, type Type, UNKNOWN } from "./value-types.ts";
import { isRecord } from "./values.ts";

export function isTypedEntry(entry: ContextEntry | undefined): entry is ContextDeclaration {
  return isRecord(entry);
}

export interface ReadContextEntry extends Omit<ContextDeclaration, "type"> {
  type: Type;
  default: Literal;
}

/** An entry with its type and its first value filled in. In a damaged file the type may be unknown. */
export function contextDeclaration(entry: ContextEntry): ReadContextEntry {
  if (!isTypedEntry(entry)) return { type: literalType(entry) ?? UNKNOWN, default: entry };
  const type = parseType(entry.type);
  return { ...entry, type, default: entry.default === undefined ? defaultValue(type) : entry.default };
}

/** The entry as an object, so that it can take more keys. */
export function typedEntry(entry: ContextEntry): ContextDeclaration {
  return isTypedEntry(entry) ? entry : { type: printType(contextDeclaration(entry).type), default: entry };
}

/** The entry as a bare value, if that says all that it does. */
export function shortestEntry(entry: ContextDeclaration): ContextEntry {
  const first = contextDeclaration(entry).default;
  const isBare = Object.keys(entry).every((key) => key === "type" || key === "default");
  return isBare && typedEntry(first).type === entry.type ? first : entry;
}

/** An empty list does not say what it is a list of, so it takes any list. */
export function takesAnyList(entry: ContextEntry): boolean {
  return Array.isArray(entry) && entry.length === 0;
}

/** Whether the entry can be another name for a variable of this type. Values go both ways, so neither may be wider. */
export function fitsOutput(entry: ContextEntry, type: Type): boolean {
  return takesAnyList(entry) ? type.kind === "list" : sameType(contextDeclaration(entry).type, type);
}
