// Puts expressions and statements together as text.
import { quote } from "../../compiler/language/tokens.ts";

/** The text without its strings and brackets, which leaves the operators that bind it loosest. */
function outermost(code: string): string {
  let depth = 0;
  let outer = "";
  for (const character of code.replace(/'(?:[^'\\]|\\.)*'/g, "s")) {
    if (character === ")" || character === "]") depth--;
    else if (character === "(" || character === "[") depth++;
    else if (depth === 0) outer += character;
  }
  return outer;
}

/** The code, in brackets if it has one of these operators outside any. */
export function bracketed(code: string, looser = / /): string {
  return looser.test(outermost(code)) ? `(${code})` : code;
}

function join(parts: readonly string[], operator: string, neutral: string, looser: RegExp): string {
  const kept = [...new Set(parts)].filter((part) => part !== neutral);
  if (kept.includes(not(neutral))) return not(neutral);
  return kept.length > 1 ? kept.map((part) => bracketed(part, looser)).join(operator) : (kept[0] ?? neutral);
}

export function all(parts: readonly string[]): string {
  return join(parts, " && ", "true", /\|\||\?/);
}

export function any(parts: readonly string[]): string {
  return join(parts, " || ", "false", /\?/);
}

export function not(code: string): string {
  if (code === "true" || code === "false") return String(code === "false");
  return /^![^ ]*$/.test(outermost(code)) ? code.slice(1) : `!${bracketed(code)}`;
}

export function lines(...statements: readonly string[]): string {
  return statements.filter(Boolean).join("\n");
}

export function ifThen(test: string, body: string, otherwise = ""): string {
  if (test === "true" || test === "false") return test === "true" ? body : otherwise;
  if (body === "") return otherwise && ifThen(not(test), otherwise);
  return `if (${test}) ${block(body)}${otherwise && ` else ${block(otherwise)}`}`;
}

export function block(body: string): string {
  return body.includes("\n") ? `{\n  ${body.replaceAll("\n", "\n  ")}\n}` : `{ ${body} }`;
}

export function literal(value: number | string | boolean | null): string {
  if (typeof value === "string") return quote(value);
  return typeof value === "number" && !Number.isFinite(value) ? `(${Math.sign(value) || 0} / 0)` : String(value);
}

export function isActive({ id }: { id: string }): string {
  return `active(${quote(id)})`;
}

export function raise(event: string, ...payload: readonly string[]): string {
  return `raise(${[quote(event), ...payload].join(", ")})`;
}
