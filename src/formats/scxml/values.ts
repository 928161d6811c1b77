// ECMAScript's values and conversions, as typed expressions.
import type { ValueType } from "../../compiler/graph/types.ts";
import { defaultValue, elementType, parseType } from "../../compiler/graph/value-types.ts";
import { all, any, bracketed, literal, not } from "../statechart/code.ts";
import { type Scalar, variableType } from "../statechart/data.ts";

export interface Value {
  code: string;
  /** "nothing" is undefined or null. "pieces" is text joined to other values, which only a log can take. */
  type: ValueType | "nothing" | "pieces" | "unknown";
  /** The condition that it is neither undefined nor null. */
  defined: string;
  constant?: Scalar;
  /** The variable or field that it is read from, whose type its use may show. */
  slot?: string;
  /** What was joined to make it. */
  pieces?: Value[];
}

/** Valid ECMAScript that a graph cannot say. */
export class Unsupported extends Error {}
/** What would throw in ECMAScript too. */
export class Invalid extends Error {}

export const NOTHING: Value = { code: "null", type: "nothing", defined: "false" };

export function typed(type: Value["type"], code: string): Value {
  return { code, type, defined: "true" };
}

export function constant(value: Scalar): Value {
  return value === null ? NOTHING : { ...typed(variableType(value)!, literal(value)), constant: value };
}

export function blank(type: ValueType): string {
  if (elementType(parseType(type))) throw new Unsupported();
  return literal(defaultValue(parseType(type)) as Scalar);
}

/** The condition that it is not the default of its type. */
export function isNotBlank({ code, type }: Value): string {
  if (type === "boolean" || type === "unknown") return code;
  if (type === "nothing") return "false";
  return type === "pieces" || elementType(parseType(type))
    ? "true"
    : `${bracketed(code, /[?|&=<>]/)} != ${blank(type)}`;
}

export function truthy(value: Value): string {
  return value.constant === undefined ? isNotBlank(value) : String(Boolean(value.constant));
}

export function asNumber(value: Value): string {
  if (value.type === "number" || value.type === "unknown") return value.code;
  if (value.constant !== undefined) return literal(Number(value.constant));
  if (value.type === "boolean") return `(${bracketed(value.code)} ? 1 : 0)`;
  throw new Unsupported();
}

/** A value's code, for a place that holds this type. */
export function asType(value: Value, type: ValueType | undefined): string {
  if (value.type === type || value.type === "unknown" || type === undefined) return value.code;
  if (value.type === "nothing") return blank(type);
  if (type === "string" && value.constant !== undefined) return literal(String(value.constant));
  throw new Unsupported();
}

/** The two as one type, as a loose comparison makes them. */
function alike(left: Value, right: Value): [string, string] {
  const types = [left.type, right.type];
  if (types.some((type) => type === "pieces" || type === "nothing" || elementType(parseType(type))))
    throw new Unsupported();
  if (left.type === right.type || types.includes("unknown")) return [left.code, right.code];
  const isText = [left, right].some((value) => value.type === "string" && value.constant === undefined);
  return isText ? [asType(left, "string"), asType(right, "string")] : [asNumber(left), asNumber(right)];
}

function comparison(left: Value, operator: string, right: Value): string {
  return alike(left, right)
    .map((code) => bracketed(code, /[?|&=<>]/))
    .join(` ${operator} `);
}

export function equals(left: Value, right: Value, isStrict = false): string {
  const neither = all([not(left.defined), not(right.defined)]);
  const types = [left.type, right.type];
  const differ = left.type !== right.type && !types.includes("unknown");
  if (types.includes("nothing") || (isStrict && differ)) return neither;
  if (!differ && left.constant !== undefined && right.constant !== undefined) {
    return String(left.constant === right.constant);
  }
  // What has no value holds its type's default, so it equals no other constant.
  if (left.constant || right.constant) return comparison(left, "==", right);
  return any([all([left.defined, right.defined, comparison(left, "==", right)]), neither]);
}

export function differs(left: Value, right: Value, isStrict: boolean): string {
  const test = equals(left, right, isStrict);
  const isPlain = !["true", "false"].includes(test) && left.type === right.type && left.type !== "nothing";
  return isPlain && test === comparison(left, "==", right) ? comparison(left, "!=", right) : not(test);
}

export function orders(left: Value, operator: string, right: Value): string {
  if (left.type === "boolean" && right.type === "boolean") return `${asNumber(left)} ${operator} ${asNumber(right)}`;
  if (left.type !== right.type && [left, right].some((each) => each.type === "string" && !each.constant)) {
    if (left.type !== "unknown" && right.type !== "unknown") throw new Unsupported();
  }
  return all([left.defined, right.defined, comparison(left, operator, right)]);
}

export function arithmetic(left: Value, operator: string, right: Value): Value {
  const looser = "+-".includes(operator) ? /[?|&=<>]/ : /[?|&=<>]| [-+] /;
  return typed(
    "number",
    `${bracketed(asNumber(left), looser)} ${operator} ${bracketed(asNumber(right), "+-".includes(operator) ? /[?|&=<>]| [-+] / : / /)}`,
  );
}

export function plus(left: Value, right: Value): Value {
  const types = [left.type, right.type];
  if (types.includes("unknown")) return typed("unknown", left.code);
  if (!types.includes("string") && !types.includes("pieces")) return arithmetic(left, "+", right);
  if (left.constant !== undefined && right.constant !== undefined) return constant(`${left.constant}${right.constant}`);
  const pieces = [left, right].flatMap(
    (value) => value.pieces ?? [value.constant === undefined ? value : constant(String(value.constant))],
  );
  const isText = pieces.every((piece) => piece.type === "string");
  return { ...typed(isText ? "string" : "pieces", pieces.map((piece) => bracketed(piece.code)).join(" + ")), pieces };
}

/** The arguments of a log, which puts a space between them by itself. */
export function logArguments(value: Value): string[] {
  if (value.type !== "pieces") return [value.code];
  const runs: Value[][] = [];
  for (const piece of value.pieces!) {
    const run = runs.at(-1);
    if (piece.type === "string" && run?.[0]?.type === "string") run.push(piece);
    else runs.push([piece]);
  }
  return runs.flatMap((run, index) => {
    const trim = (at: number, space: RegExp): void => {
      const text = run.at(at)!.constant;
      if (typeof text === "string") run.splice(at, 1, constant(text.replace(space, "")));
    };
    if (index > 0) trim(0, /^ /);
    if (index < runs.length - 1) trim(-1, / $/);
    const kept = run.filter((piece) => piece.constant !== "");
    return kept.length > 1 ? [kept.map((piece) => bracketed(piece.code)).join(" + ")] : kept.map((piece) => piece.code);
  });
}
