import type { Graph, SharedFile } from "../../compiler/graph/types.ts";
import { asWritten } from "../../compiler/graph/uses.ts";
import { isRecord } from "../../compiler/graph/values.ts";

const LINE_WIDTH = 120;
const INDENT = "  ";

/** What goes before a value on its line (its key, if it has one), and the value. */
type PrefixedValue = [prefix: string, value: unknown];

/**
 * A graph as the text of a file. Keys keep their order and unknown ones are kept, so the same graph always gives the
 * same text, and a small edit gives a small difference.
 */
export function writeGraph(graph: Graph | SharedFile): string {
  return `${writeBlock(asWritten(graph), "", (prefix, value, indent) =>
    // One line for each node however long it grows, so that a move changes that line and no other.
    prefix === '"layout": ' && isRecord(value)
      ? writeBlock(value, indent, (_id, entry) => writeInline(entry))
      : writeValue(prefix, value, indent),
  )}\n`;
}

function writeValue(prefix: string, value: unknown, indent: string): string {
  if (typeof value !== "object" || value === null) return writeInline(value);
  if (!deservesLines(value)) {
    const line = writeInline(value);
    if (indent.length + prefix.length + line.length < LINE_WIDTH) return line;
  }
  return writeBlock(value, indent, writeValue);
}

/** Nested nodes and lists of several objects read better, and merge better, with a line for each. */
function deservesLines(value: unknown): boolean {
  if (Array.isArray(value)) return (value.length > 1 && value.some(isRecord)) || value.some(deservesLines);
  if (!isRecord(value)) return false;
  const hasChildren = Array.isArray(value.children) && value.children.length > 0;
  return hasChildren || Object.values(value).some(deservesLines);
}

function writeBlock(value: object, indent: string, writeEntry: typeof writeValue): string {
  const inner = indent + INDENT;
  const lines = entriesOf(value).map(([prefix, item]) => inner + prefix + writeEntry(prefix, item, inner));
  const body = lines.length === 0 ? "" : `\n${lines.join(",\n")}\n${indent}`;
  return Array.isArray(value) ? `[${body}]` : `{${body}}`;
}

function writeInline(value: unknown): string {
  if (typeof value === "number") return writeNumber(value);
  if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "null";
  const body = entriesOf(value)
    .map(([prefix, item]) => prefix + writeInline(item))
    .join(", ");
  if (Array.isArray(value)) return `[${body}]`;
  return body === "" ? "{}" : `{ ${body} }`;
}

/** `JSON.stringify` would write null for a number too large to hold, although JSON can spell one. */
function writeNumber(value: number): string {
  if (Math.abs(value) === Number.POSITIVE_INFINITY) return value > 0 ? "1e999" : "-1e999";
  return JSON.stringify(value);
}

function entriesOf(value: object): PrefixedValue[] {
  if (Array.isArray(value)) return value.map((item): PrefixedValue => ["", item]);
  return Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(([key, item]): PrefixedValue => [`${JSON.stringify(key)}: `, item]);
}
