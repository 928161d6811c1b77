// The language's operators and built-in functions, on values whose types have been checked.
import type { Vector } from "../graph/types.ts";
import type { MathFunction, TypedOperator } from "../language/code.ts";

/** Vectors and lists are equal part by part. A ref is equal only to itself, even if it is a list. */
export function sameParts(left: readonly unknown[], right: readonly unknown[], type: string): boolean {
  return (
    left.length === right.length &&
    left.every((part, at) =>
      type === "vector[]" ? sameParts(part as Vector, right[at] as Vector, "") : part === right[at],
    )
  );
}

function scale([x, y, z]: Vector, factor: number): Vector {
  return [x * factor, y * factor, z * factor];
}

/** `&&` and `||` are not here, since they decide whether their right side is worked out. */
export function applyOperator(operator: TypedOperator, a: never, b: never, type: string): unknown {
  switch (operator) {
    case "<":
      return a < b;
    case ">":
      return a > b;
    case "+":
      return a + b;
    case "-":
      return a - b;
    case "<=":
      return a <= b;
    case ">=":
      return a >= b;
    case "*":
      return a * b;
    case "/":
      return a / b;
    case "==":
      return a === b;
    case "!=":
      return a !== b;
    case "%":
      return a % b;
    case "parts==":
      return sameParts(a, b, type);
    case "parts!=":
      return !sameParts(a, b, type);
    case "vector+":
      return [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
    case "vector-":
      return [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
    case "vector*":
      return scale(a, b);
    default:
      return scale(b, a);
  }
}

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
