// The language's operators and built-in functions, on values whose types have been checked.
import type { Curve, Vector } from "../compiler/graph/types.ts";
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

function divide([x, y, z]: Vector, divisor: number): Vector {
  return [x / divisor, y / divisor, z / divisor];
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
  "vector/": (a, b) => (s) => divide(a(s), b(s)),
  "*vector": (a, b) => (s) => {
    const factor = a(s);
    return scale(b(s), factor);
  },
};

function length(x: number, y: number, z: number): number {
  return Math.sqrt(x * x + y * y + z * z);
}

function dot(a: Vector, b: Vector): number {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

function normalize(vector: Vector): Vector {
  const size = length(...vector);
  return size === 0 ? [0, 0, 0] : divide(vector, size);
}

function lerp(a: number, b: number, t: number): number {
  return a + (b - a) * t;
}

/** Unlike the arc cosine of a quotient, this loses no digits near 0 and 180. */
function angle(a: Vector, b: Vector): number {
  const cross = length(a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]);
  // Adding 0 turns -0 into 0, or a zero vector could be at 180 degrees to another.
  return (Math.atan2(cross, dot(a, b) + 0) / Math.PI) * 180;
}

/** Those whose last digit differs between platforms, so that a recording keeps their results. */
export const INEXACT_FUNCTIONS: readonly MathFunction[] = ["pow", "sin", "cos", "atan2", "exp", "angle"];

export const FUNCTIONS: Record<MathFunction, (...args: never[]) => unknown> = {
  abs: Math.abs,
  min: Math.min,
  max: Math.max,
  floor: Math.floor,
  ceil: Math.ceil,
  round: Math.round,
  sqrt: Math.sqrt,
  pow: Math.pow,
  sign: Math.sign,
  sin: Math.sin,
  cos: Math.cos,
  atan2: Math.atan2,
  exp: Math.exp,
  dot,
  normalize,
  angle,
  lerp,
  vectorLerp: (a: Vector, b: Vector, t: number) => a.map((from, axis) => lerp(from, b[axis]!, t)),
  clamp: (x: number, low: number, high: number) => Math.min(Math.max(x, low), high),
  vec: (x: number, y: number, z = 0) => [x, y, z],
  length: (vector: Vector) => length(...vector),
  count: (list: readonly unknown[]) => list.length,
  distance: (a: Vector, b: Vector) => length(a[0] - b[0], a[1] - b[1], a[2] - b[2]),
};

/** The height of a curve, which is straight between its points and level beyond its ends. */
export function onCurve(points: Curve, x: number): number {
  let low = 0;
  let high = points.length - 1;
  if (Number.isNaN(x)) return x;
  if (x <= points[low]![0]) return points[low]![1];
  if (x >= points[high]![0]) return points[high]![1];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (x < points[middle]![0]) high = middle;
    else low = middle;
  }
  const { 0: x0, 1: y0 } = points[low]!;
  const { 0: x1, 1: y1 } = points[high]!;
  return y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
}

/** A value as `log` prints it: as JavaScript would, without trusting a game object to print itself. */
export function printValue(value: unknown): string {
  try {
    return String(value);
  } catch {
    return "[object Object]";
  }
}
