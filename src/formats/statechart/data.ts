import type { ValueType } from "../../compiler/graph/types.ts";
import { fromLiteral, parseType } from "../../compiler/graph/value-types.ts";

export type Scalar = number | string | boolean | null;

const TYPES: readonly ValueType[] = ["number", "boolean", "string", "ref", "number[]", "string[]"];

export function isScalar(value: unknown): value is Scalar {
  return value === null || ["number", "string", "boolean"].includes(typeof value);
}

/** The type of a variable that can hold a JavaScript value, if one can. */
export function variableType(value: unknown): ValueType | undefined {
  return TYPES.find((type) => fromLiteral(parseType(type), value) !== undefined);
}

/** The functions of `Math` that expressions have too, and how many arguments each takes; -1 for one or more. */
export const MATH: Record<string, number> = {
  abs: 1,
  floor: 1,
  ceil: 1,
  round: 1,
  sqrt: 1,
  pow: 2,
  min: -1,
  max: -1,
  random: 0,
};
