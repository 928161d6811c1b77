// Changes to a curve's points. Each keeps x rising, so that no edit makes a curve that the compiler refuses.
import { clamp } from "../common/numbers.ts";
import type { Curve } from "../compiler/graph/types.ts";

export type CurvePoint = Curve[number];

export type Span = readonly [low: number, high: number];

/** The part of the plane in which a curve is drawn. */
export interface CurveRange {
  x: Span;
  y: Span;
}

const UNIT: CurveRange = { x: [0, 1], y: [0, 1] };

/** A power of ten that divides a span into 50 to 500 steps. */
export function stepOf([low, high]: Span): number {
  return 10 ** Math.floor(Math.log10((high - low) / 50));
}

/** The nearest multiple, without the last digits that products of fractions leave. */
export function roundTo(value: number, step: number): number {
  return Number((Math.round(value / step) * step).toPrecision(15)) + 0;
}

export function along([low, high]: Span, fraction: number): number {
  return low + (high - low) * fraction;
}

export function fractionOf([low, high]: Span, value: number): number {
  return (value - low) / (high - low);
}

function spanOf(values: number[]): Span {
  const low = values.reduce((a, b) => Math.min(a, b), values[0] ?? 0);
  const high = values.reduce((a, b) => Math.max(a, b), low);
  return [low, high > low ? high : low + Math.max(1, Math.abs(low))];
}

/** The least range that holds the points and `least`. Without one, scores from 0 to 1 are in it. */
export function rangeOf(curve: Curve, least?: CurveRange): CurveRange {
  return {
    x: spanOf([...curve.map(([x]) => x), ...(least?.x ?? [])]),
    y: spanOf([...curve.map(([, y]) => y), ...(least ?? UNIT).y]),
  };
}

export function isRising(curve: Curve): boolean {
  return curve.every(([x], index) => index === 0 || x > curve[index - 1]![0]);
}

/** A point that would reach a neighbour's x stops one `gap` short of it. */
export function movePoint(curve: Curve, index: number, [x, y]: CurvePoint, gap: number): Curve {
  const [before, after] = [curve[index - 1]?.[0] ?? -Infinity, curve[index + 1]?.[0] ?? Infinity];
  const isBetween = (value: number): boolean => value > before && value < after;
  const short = roundTo(clamp(x, before + gap, after - gap), gap);
  return curve.with(index, [[x, short].find(isBetween) ?? curve[index]![0], y]);
}

/** The point takes the place of one that has the same x. */
export function addPoint(curve: Curve, point: CurvePoint): Curve {
  return [...curve.filter(([x]) => x !== point[0]), point].sort(([a], [b]) => a - b);
}

/** A point that leaves the curve's shape as it is: half way along the piece after `index`, or before the last point. */
export function pointBeside(curve: Curve, index: number): CurvePoint {
  const start = Math.min(index, curve.length - 2);
  const [from, to] = [curve[start], curve[start + 1]];
  if (!from || !to) return to ? [to[0] + 1, to[1]] : [0, 0];
  const middle = (axis: 0 | 1): number => Number(((from[axis] + to[axis]) / 2).toPrecision(12));
  return [middle(0), middle(1)];
}

/** The same shape in another range. */
export function stretch(curve: Curve, from: CurveRange, to: CurveRange): Curve {
  const carry = (value: number, axis: "x" | "y"): number => {
    if (from[axis].every((end, side) => end === to[axis][side])) return value;
    const fraction = fractionOf(from[axis], value);
    if (fraction === 0 || fraction === 1) return to[axis][fraction];
    return roundTo(along(to[axis], fraction), stepOf(to[axis]) / 10);
  };
  const rounded = curve.map(([x, y]): CurvePoint => [carry(x, "x"), carry(y, "y")]);
  if (isRising(rounded)) return rounded;
  // Rounding has brought close points together.
  const exact = curve.map(([x], index): CurvePoint => [along(to.x, fractionOf(from.x, x)), rounded[index]![1]]);
  return exact.reduce<Curve>(addPoint, []);
}

function sampled(pieces: number, height: (x: number) => number): Curve {
  return Array.from({ length: pieces + 1 }, (_, index) => [index / pieces, height(index / pieces)]);
}

const smoothStep = (x: number): number => x * x * (3 - 2 * x);

/** Shapes in the unit square. */
export const CURVE_PRESETS = {
  falling: sampled(1, (x) => 1 - x),
  rising: sampled(1, (x) => x),
  step: [0, 0.49, 0.5, 1].map((x) => [x, Math.round(x)]),
  smoothIn: sampled(8, (x) => x * x),
  smoothOut: sampled(8, (x) => x * (2 - x)),
  s: sampled(10, smoothStep),
  bell: sampled(10, (x) => smoothStep(1 - Math.abs(2 * x - 1))),
} satisfies Record<string, Curve>;

export type CurvePreset = keyof typeof CURVE_PRESETS;

export function presetCurve(preset: CurvePreset, range: CurveRange): Curve {
  const shape = CURVE_PRESETS[preset].map(([x, y]): CurvePoint => [x, roundTo(y, 0.001)]);
  return stretch(shape, UNIT, range);
}

/** High scores become low ones, so that each preset also serves the other way up. */
export function flipCurve(curve: Curve, { y: span }: CurveRange): Curve {
  return curve.map(([x, y]) => [x, roundTo(span[0] + span[1] - y, stepOf(span) / 1e6)]);
}

/** What a new curve starts as: falling, over a round range that holds 0 and the values that it will be given. */
export function firstCurve(values: readonly number[] = []): Curve {
  const known = values.filter((value) => Number.isFinite(value) && value !== 0);
  const [low, high] = spanOf([0, ...(known.length > 0 ? known : [10])]);
  const step = 10 ** Math.floor(Math.log10(high - low));
  const x: Span = [roundTo(Math.floor(low / step) * step, step), roundTo(Math.ceil(high / step) * step, step)];
  return presetCurve("falling", { ...UNIT, x });
}
