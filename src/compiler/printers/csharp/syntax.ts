// How C# spells literals, comments, blocks and the IR's types.

import type { Type } from "../../graph/value-types.ts";
import type { IrType } from "../../ir/ir.ts";
import { plainType } from "../../ir/ir.ts";
import { type Casing, spell } from "../names.ts";

/** Each without its own indentation. */
export type Lines = string[];

/** What ends a line, turns the text around, or is half of a pair. */
const UNSAFE = /[^ -~\u00a1-\u061b\u061d-\u1fff\u3001-\ud7ff\uff00-\uffef]/g;

export function textLiteral(text: string): string {
  const escaped = text
    .replace(/["\\]/g, "\\$&")
    .replace(UNSAFE, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return `"${escaped}"`;
}

export function numberLiteral(value: number): string {
  if (Number.isNaN(value)) return "double.NaN";
  if (!Number.isFinite(value)) return `double.${value > 0 ? "Positive" : "Negative"}Infinity`;
  const text = Object.is(value, -0) ? "-0" : String(value);
  return /[.e]/.test(text) ? text : `${text}.0`;
}

/** An XML comment. Nothing in the texts can end it, or be taken for a tag. */
export function summary(...texts: (string | undefined)[]): Lines {
  const lines = texts
    .flatMap((text) => text?.trim().split(/\r\n|[\r\n\u0085\u2028\u2029]/) ?? [])
    .map((line) =>
      line
        .replace(/[&<>]/g, (mark) => ({ "&": "&amp;", "<": "&lt;", ">": "&gt;" })[mark]!)
        .replace(/[\p{Cc}\p{Cf}\p{Cs}\ufffe\uffff]/gu, " ")
        .trimEnd(),
    );
  if (lines.length <= 1) return lines.map((line) => `/// <summary>${line}</summary>`);
  return ["<summary>", ...lines, "</summary>"].map((line) => `/// ${line}`.trimEnd());
}

export function indent(lines: Lines): Lines {
  return lines.map((line) => line && `    ${line}`);
}

export function braced(head: string, body: Lines): Lines {
  return [head, "{", ...indent(body), "}"];
}

/** With a blank line between each two. */
export function spaced(...parts: Lines[]): Lines {
  return parts.filter(({ length }) => length > 0).flatMap((part, at) => (at > 0 ? ["", ...part] : part));
}

/** Names for what only generated code uses, which need not stay the same after an edit. */
export class Names {
  private readonly taken: Set<string>;
  private readonly counts = new Map<string, number>();
  private readonly outer: Names | undefined;

  constructor(reserved: Iterable<string>, outer?: Names) {
    this.taken = new Set(reserved);
    this.outer = outer;
  }

  private has(name: string): boolean {
    return this.taken.has(name) || (this.outer?.has(name) ?? false);
  }

  take(words: string, casing: Casing): string {
    const stem = spell(words, casing);
    let [name, count] = [stem, this.counts.get(stem) ?? 1];
    while (this.has(name)) name = `${stem}${/\d$/.test(stem) ? "_" : ""}${++count}`;
    this.counts.set(stem, count);
    this.taken.add(name);
    return name;
  }
}

export function itemType(element: Type): string {
  return element.kind === "list" || element.kind === "map" ? "object?" : typeName(element);
}

/** As generated code holds it. Every object is an `object`, since a preview may put a name in its place. */
export function typeName(type: IrType): string {
  switch (type.kind) {
    case "number":
      return "double";
    case "boolean":
    case "flag":
      return "bool";
    case "string":
      return "string";
    case "int":
    case "task":
      return "int";
    case "vector":
      return "Statewood.Vector";
    case "ref":
    case "unknown":
      return "object?";
    case "list":
      return `Statewood.Internal.Items<${itemType(type.element)}>`;
    case "map":
      return `Statewood.Internal.Map<${typeName(type.value)}>`;
    case "draft":
      return typeName(type.of);
    case "event":
      return "Statewood.Internal.Message?";
    case "key":
      return "Statewood.Internal.Key";
  }
}

/** Whether it is kept in the parts of a vector, where the library holds values of any type. */
export function isNumeric({ kind }: IrType): boolean {
  return kind === "number" || kind === "boolean" || kind === "flag" || kind === "vector";
}

/** From an `object`. */
export function unboxed(type: IrType, boxed: string): string {
  const { kind } = plainType(type);
  if (kind === "ref" || kind === "unknown") return boxed;
  return kind === "list" || kind === "map" ? `${typeName(type)}.Of(${boxed})` : `(${typeName(type)})${boxed}!`;
}

/** From the vector and the object in which a key or a payload holds its value. */
export function unpacked(type: IrType, parts: string, reference: string): string {
  if (type.kind === "string") return `((string?)${reference} ?? "")`;
  if (!isNumeric(type)) return unboxed(type, reference);
  return type.kind === "vector" ? parts : type.kind === "number" ? `${parts}.X` : `(${parts}.X != 0)`;
}
