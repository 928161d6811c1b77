// An expression of the file, and what it has become in our language.
import type { AnyNode } from "acorn";
import { LIMITS } from "../../compiler/graph/limits.ts";
import type { ValueType } from "../../compiler/graph/types.ts";
import { bracketed, literal } from "../statechart/code.ts";
import { isScalar, variableType } from "../statechart/data.ts";
import { Code, type Scope } from "./source/values.ts";

const BLANKS: Record<string, string> = { number: "0", string: "''", boolean: "false", ref: "null" };

export const IS_RANDOM = /\brandom\(/;

export class Unsayable extends Error {}

export interface Typed {
  code: string;
  type: ValueType;
  /** For what may be null although its type cannot, the condition that it is not. */
  isSet?: string;
}

/** An expression, with the names that it can see. */
export interface Term {
  node: AnyNode;
  scope: Scope;
}

/** A part of what XState passes to a function. */
export class Given extends Code {}

export function pathTo(code: Code): string | undefined {
  const above = code.holder && pathTo(code.holder);
  return code instanceof Given ? code.name : above && `${above}.${code.name}`;
}

/** Nothing if it cannot be said. */
export function ifSayable<T>(say: () => T): T | undefined {
  try {
    return say();
  } catch (error) {
    if (error instanceof Unsayable) return undefined;
    throw error;
  }
}

export function blankOf(type: ValueType): string {
  return BLANKS[type] ?? "[]";
}

export function fitted({ code, type: found }: Typed, type: ValueType): string {
  if (found !== type || code.length > LIMITS.expressionLength / 4) throw new Unsayable();
  return code;
}

export function constant(value: unknown, wanted?: ValueType): Typed {
  if (value === undefined || isScalar(value))
    return { code: literal(value ?? null), type: variableType(value ?? null) ?? "number" };
  const type = Array.isArray(value) && (value.length === 0 && wanted?.endsWith("[]") ? wanted : variableType(value));
  if (!type) throw new Unsayable();
  return { code: `[${(value as string[]).map(literal).join(", ")}]`, type };
}

export function choice(test: string, yes: Typed, no: Typed): Typed {
  const { type } = yes;
  if (test === "true" || test === "false") return test === "true" ? yes : no;
  const either = (a = "true", b = "true"): string => `${bracketed(test, /\?/)} ? ${bracketed(a, /\?/)} : ${b}`;
  const isSet = (yes.isSet ?? no.isSet) && `(${either(yes.isSet, no.isSet)})`;
  return { code: either(yes.code, fitted(no, type)), type, isSet };
}

export function truthy({ code, type, isSet }: Typed): string {
  if (type.endsWith("[]")) return isSet ?? "true";
  return type === "boolean" ? code : `${bracketed(code, /[?|&=<>]/)} != ${blankOf(type)}`;
}
