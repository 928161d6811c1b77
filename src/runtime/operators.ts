// The language's operators and built-in functions, on values whose types have been checked.
import type { Vector } from "../compiler/graph/types.ts";
import { equalValues, type Type } from "../compiler/graph/value-types.ts";
import type { MathFunction, TypedOperator } from "../compiler/language/code.ts";

/** JavaScript's `%`, which JIT compilers work out far sooner once they know that both sides are whole. */
export function remainder(left: number, right: number): number {
  if (left >= 0 && left < right) return left;
  return left > 0 && right > 0 && (left | 0) === left && (right | 0) === right
    ? (left | 0) % (right | 0)
    : left % right;
}

function scale([x, y, z]: Vector, factor: number): Vector {
  return [x * factor, y * factor, z * factor];
}

function add([x, y, z]: Vector, other: Vector, sign: number): Vector {
  return [x + sign * other[0], y + sign * other[1], z + sign * other[2]];
}

/** Works out one side of an operator, in whatever setting it is given. */
type Side = (setting: unknown) => never;

/** Each joins two sides into one. Being separate functions, they are each tuned to their own types. */
export const OPERATORS: Record<TypedOperator, (a: Side, b: Side, type: Type) => (setting: unknown) => unknown> = {
  "&&": (a, b) => (s) => a(s) && b(s),
  "||": (a, b) => (s) => a(s) || b(s),
  "<": (a, b) => (s) => a(s) < b(s),
  ">": (a, b) => (s) => a(s) > b(s),
  "<=": (a, b) => (s) => a(s) <= b(s),
  ">=": (a, b) => (s) => a(s) >= b(s),
  "==": (a, b) => (s) => a(s) === b(s),
  "!=": (a, b) => (s) => a(s) !== b(s),
  "+": (a, b) => (s) => a(s) + b(s),
  "-": (a, b) => (s) => a(s) - b(s),
  "*": (a, b) => (s) => a(s) * b(s),
  "/": (a, b) => (s) => a(s) / b(s),
  "%": (a, b) => (s) => remainder(a(s), b(s)),
  "parts==": (a, b, type) => (s) => equalValues(type, a(s), b(s)),
  "parts!=": (a, b, type) => (s) => !equalValues(type, a(s), b(s)),
  "vector+": (a, b) => (s) => add(a(s), b(s), 1),
  "vector-": (a, b) => (s) => add(a(s), b(s), -1),
  "vector*": (a, b) => (s) => scale(a(s), b(s)),
  "*vector": (a, b) => (s) => {
    const factor = a(s);
    return scale(b(s), factor);
  },
};

function length(x: number, y: number, z: number): number {
  return Math.sqrt(x * x + y * y + z * z);
}

export const FUNCTIONS: Record<MathFunction, (...args: never[]) => unknown> = {
  abs: Math.abs,
  min: Math.min,
  max: Math.max,
  floor: Math.floor,
  ceil: Math.ceil,
  round: Math.round,
  sqrt: Math.sqrt,
  pow: Math.pow,
  clamp: (x: number, low: number, high: number) => Math.min(Math.max(x, low), high),
  vec: (x: number, y: number, z = 0) => [x, y, z],
  length: (vector: Vector) => length(...vector),
  count: (list: readonly unknown[]) => list.length,
  distance: (a: Vector, b: Vector) => length(a[0] - b[0], a[1] - b[1], a[2] - b[2]),
};

/** A value as `log` prints it: as JavaScript would, without trusting a game object to print itself. */
export function printValue(value: unknown): string {
  try {
    return String(value);
  } catch {
    return "[object Object]";
  }
}
