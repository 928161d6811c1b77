// Finds where an engine's run first departs from its case.

import { isRecord } from "../compiler/graph/values.ts";
import { type Case, isInexact, isQuestion, type Row } from "./case.ts";

/** A last digit that differs grows a little in the sums that follow. */
const TOLERANCE = 1e-9;
const ROWS_BEFORE = 6;
const NUMBER_IN_TEXT = /(-?\d+\.\d+(?:e[+-]\d+)?)/;

export interface Difference {
  /** The index of the row. */
  at: number;
  /** For people: the rows that led there, then both sides. */
  lines: string[];
}

interface Leeway {
  inexact: boolean;
  /** Game code may be given a vector as the engine's own, which has floats. */
  floats: boolean;
}

function isClose(expected: unknown, actual: unknown): boolean {
  if (typeof expected === "number" && typeof actual === "number")
    return Math.abs(expected - actual) <= TOLERANCE * Math.max(1, Math.abs(expected));
  if (typeof expected !== "string" || typeof actual !== "string") return false;
  const [wanted, found] = [expected.split(NUMBER_IN_TEXT), actual.split(NUMBER_IN_TEXT)];
  const fits = (part: string, at: number): boolean => (at % 2 ? isClose(+part, +found[at]!) : part === found[at]);
  return wanted.length === found.length && wanted.every(fits);
}

/** The keys that lead to the first part that differs. The order of an object's keys does not count. */
function pathToDifference(expected: unknown, actual: unknown, leeway: Leeway, depth = 0): string[] | undefined {
  if (expected === actual || (leeway.inexact && isClose(expected, actual))) return undefined;
  if (Array.isArray(expected) && Array.isArray(actual)) {
    // A row holds its arguments, and those hold the vector.
    const isVector = leeway.floats && depth > 1 && expected.length === 3 && actual.length === 3;
    if (isVector && expected.every((axis, at) => Math.fround(axis) === actual[at])) return undefined;
  } else if (!isRecord(expected) || !isRecord(actual)) return [];
  for (const key of new Set([...Object.keys(expected), ...Object.keys(actual)])) {
    const path = pathToDifference(Reflect.get(expected, key), Reflect.get(actual, key), leeway, depth + 1);
    if (path) return [key, ...path];
  }
  return undefined;
}

function shown(value: unknown): string {
  const text = JSON.stringify(value) ?? "nothing";
  return text.length > 400 ? `${text.slice(0, 400)}…` : text;
}

export function firstDifference({ rows, graphs }: Case, played: readonly Row[]): Difference | undefined {
  const inexact = isInexact(graphs);
  for (let at = 0; at < Math.max(rows.length, played.length); at++) {
    const [expected, actual] = [rows[at], played[at]];
    const path = pathToDifference(expected, actual, { inexact, floats: !!expected && isQuestion(expected) });
    if (!path) continue;
    const part = (row: unknown): string => shown(path.reduce((inner, key) => Reflect.get(inner as object, key), row));
    const lines = [
      ...rows.slice(Math.max(0, at - ROWS_BEFORE), at).map((row) => `          ${shown(row)}`),
      `expected  ${shown(expected)}`,
      `got       ${shown(actual)}`,
      ...(path.length > 1 ? [`at ${path.join(" › ")}: expected ${part(expected)}, got ${part(actual)}`] : []),
    ];
    return { at, lines };
  }
  return undefined;
}
