// Decides whether formulas can hold together, and finds values for which they do.
import type { Literal } from "../../compiler/graph/types.ts";
import type { Type } from "../../compiler/graph/value-types.ts";
import { type Atom, addSums, type Formula, type Inequality, type Limits, same, type Unknown, ZERO } from "./formula.ts";

/** The values that are left for one unknown. */
export interface Range {
  low: number;
  high: number;
  lowOpen: boolean;
  highOpen: boolean;
  isWhole: boolean;
  options: readonly unknown[] | undefined;
  excluded: readonly unknown[];
}

/** One way for the formulas to hold. */
export interface Solution {
  ranges: Map<Unknown, Range>;
  /** The inequalities between several unknowns. */
  relations: Inequality[];
}

export type LimitsOf = (unknown: Unknown) => Limits;

/** Counts all the solving done so far, so that a search can charge it to its budget. */
export const effort = { steps: 0 };

const MOST_BRANCHES = 300;
const MOST_ROWS = 60;
const BOOLEANS = [false, true];

function fullRange(unknown: Unknown, limitsOf: LimitsOf): Range {
  const {
    min = -Infinity,
    max = Infinity,
    isOpen = false,
    isWhole = false,
    options = unknown.type.kind === "boolean" ? BOOLEANS : undefined,
  } = limitsOf(unknown);
  const highOpen = isOpen || unknown.source === "random";
  return { low: min, high: max, lowOpen: isOpen, highOpen, isWhole, options, excluded: [] };
}

export function inRange({ low, high, lowOpen, highOpen, isWhole, options, excluded }: Range, value: unknown): boolean {
  if (options && !options.some((option) => same(option, value))) return false;
  if (typeof value !== "number") return !excluded.some((each) => same(each, value));
  if (isWhole && !Number.isInteger(value)) return false;
  return (lowOpen ? value > low : value >= low) && (highOpen ? value < high : value <= high);
}

function isEmpty(range: Range): boolean {
  if (range.options) return !range.options.some((option) => inRange(range, option));
  const { low, high, lowOpen, highOpen } = range;
  if (range.isWhole) return (lowOpen ? Math.floor(low) + 1 : Math.ceil(low)) > (highOpen ? Math.ceil(high) - 1 : high);
  return low > high || (low === high && (lowOpen || highOpen));
}

/** Drops the noise that rearranging a sum leaves in the last digits. */
export function tidy(value: number): number {
  // Printing a number is slow, and most thresholds are plain already.
  const isPlain = Math.abs(value) < 1e7 && Math.round(value * 1e6) / 1e6 === value;
  return isPlain || Number.isInteger(value) ? value + 0 : Number(value.toPrecision(14));
}

function bounded(range: Range, weight: number, constant: number, strict: boolean): Range {
  const bound = tidy(-constant / weight);
  const { low, high, lowOpen, highOpen, isWhole, options, excluded } = range;
  if (weight > 0) {
    return bound < high || (bound === high && strict)
      ? { low, high: bound, lowOpen, highOpen: strict, isWhole, options, excluded }
      : range;
  }
  return bound > low || (bound === low && strict)
    ? { low: bound, high, lowOpen: strict, highOpen, isWhole, options, excluded }
    : range;
}

function narrow({ ranges, relations }: Solution, atom: Atom, limitsOf: LimitsOf): boolean {
  if (atom.op === "below" && atom.parts.size > 1) {
    effort.steps += relations.length;
    const twin = relations.findIndex(
      ({ parts }) =>
        parts.size === atom.parts.size && [...parts].every(([each, weight]) => atom.parts.get(each) === weight),
    );
    const kept = relations[twin];
    if (!kept) relations.push(atom);
    else if (atom.constant > kept.constant || (atom.constant === kept.constant && atom.strict)) relations[twin] = atom;
    for (const each of atom.parts.keys()) if (!ranges.has(each)) ranges.set(each, fullRange(each, limitsOf));
    return true;
  }
  const unknown = atom.op === "is" ? atom.unknown : atom.parts.keys().next().value!;
  let range = ranges.get(unknown) ?? fullRange(unknown, limitsOf);
  if (atom.op === "below") range = bounded(range, atom.parts.get(unknown)!, atom.constant, atom.strict);
  else if (!atom.holds) range = { ...range, excluded: [...range.excluded, atom.value] };
  else range = { ...range, options: inRange(range, atom.value) ? [atom.value] : [] };
  ranges.set(unknown, range);
  return !isEmpty(range);
}

function boundRows(unknown: Unknown, range: Range): Inequality[] {
  const options = range.options?.filter((option) => inRange(range, option)) as number[] | undefined;
  const row = (weight: number, bound: number, strict: boolean): Inequality[] =>
    Number.isFinite(bound)
      ? [{ op: "below", parts: new Map([[unknown, weight]]), constant: -weight * bound, strict }]
      : [];
  if (options) return [...row(-1, Math.min(...options), false), ...row(1, Math.max(...options), false)];
  return [...row(-1, range.low, range.lowOpen), ...row(1, range.high, range.highOpen)];
}

/** Fourier–Motzkin elimination: each unknown with the rows that bound it by later ones, or false if they conflict. */
function eliminate({ ranges, relations }: Solution): [Unknown, Inequality[]][] | false {
  const unknowns = [...new Set(relations.flatMap((row) => [...row.parts.keys()]))];
  let rows = [...relations, ...unknowns.flatMap((unknown) => boundRows(unknown, ranges.get(unknown)!))];
  const stages: [Unknown, Inequality[]][] = [];
  for (const unknown of unknowns) {
    const own = rows.filter((row) => row.parts.has(unknown));
    rows = rows.filter((row) => !row.parts.has(unknown));
    stages.push([unknown, own]);
    for (const upper of own.filter((row) => row.parts.get(unknown)! > 0)) {
      for (const lower of own.filter((row) => row.parts.get(unknown)! < 0)) {
        const scaled = addSums(ZERO, upper, 1 / upper.parts.get(unknown)!);
        const sum = addSums(scaled, lower, -1 / lower.parts.get(unknown)!);
        const strict = upper.strict || lower.strict;
        effort.steps += 4;
        if (sum.parts.size === 0 && (strict ? sum.constant >= 0 : sum.constant > 1e-12)) return false;
        // Leaving rows out can only make it seem easier to satisfy.
        if (sum.parts.size > 0 && rows.length < MOST_ROWS) rows.push({ op: "below", ...sum, strict });
      }
    }
  }
  return stages;
}

/** False only if they cannot all hold; `undefined` if it gave up. */
export function solve(formulas: readonly Formula[], limitsOf: LimitsOf = (each) => each): Solution | false | undefined {
  let branches = 0;
  function search(
    solution: Solution,
    pending: Formula[],
    choices: (readonly Formula[])[],
  ): Solution | false | undefined {
    if (++branches > MOST_BRANCHES) return undefined;
    const related = solution.relations.length;
    for (let formula = pending.pop(); formula !== undefined; formula = pending.pop()) {
      effort.steps++;
      if (typeof formula === "boolean") {
        if (!formula) return false;
      } else if (formula.op === "is" || formula.op === "below") {
        if (!narrow(solution, formula, limitsOf)) return false;
      } else if (formula.op === "and") pending.push(...formula.parts);
      else choices.push(formula.parts);
    }
    const choice = choices.pop();
    if ((solution.relations.length > related || (!choice && related > 0)) && !eliminate(solution)) return false;
    if (!choice) return solution;
    for (const part of choice) {
      effort.steps += solution.ranges.size + choices.length / 4;
      const copy = { ranges: new Map(solution.ranges), relations: [...solution.relations] };
      const found = search(copy, [part], [...choices]);
      if (found !== false) return found;
    }
    return false;
  }
  return search({ ranges: new Map(), relations: [] }, [...formulas], []);
}

export function mayHold(...formulas: Formula[]): boolean {
  const [only] = formulas;
  return formulas.length === 1 && typeof only === "boolean" ? only : solve(formulas) !== false;
}

/** The preferred value if it fits, or else a plain one near it. */
function pick(unknown: Unknown, range: Range, preferred: unknown): unknown {
  if (inRange(range, preferred)) return preferred;
  const fits = (value: unknown): boolean => inRange(range, value);
  if (range.options) return range.options.find(fits);
  if (unknown.type.kind !== "number") {
    const others = Array.from({ length: range.excluded.length + 1 }, (_, at) => sampleOf(unknown.type, at));
    return others.find(fits);
  }
  const { low, high } = range;
  const isAbove = (preferred as number) >= high;
  const edge = isAbove ? high : low;
  const whole = isAbove ? Math.ceil(high) - 1 : Math.floor(low) + 1;
  const plain = Number(edge.toFixed(6)) === edge ? [edge] : [];
  return [...plain, whole, tidy((low + high) / 2)].find(fits) ?? edge;
}

/** A value for each unknown of a solution. */
export function valuesOf(solution: Solution, prefer: (unknown: Unknown) => unknown): Map<Unknown, unknown> {
  const values = new Map<Unknown, unknown>();
  for (const [unknown, rows] of ((solution.relations.length > 0 && eliminate(solution)) || []).reverse()) {
    let range = solution.ranges.get(unknown)!;
    for (const { parts, constant, strict } of rows) {
      let rest = constant;
      for (const [other, weight] of parts) if (other !== unknown) rest += weight * (values.get(other) as number);
      range = bounded(range, parts.get(unknown)!, rest, strict);
    }
    values.set(unknown, pick(unknown, range, prefer(unknown)) ?? prefer(unknown));
  }
  for (const [unknown, range] of solution.ranges) {
    if (!values.has(unknown)) values.set(unknown, pick(unknown, range, prefer(unknown)));
  }
  return values;
}

/** A value of the type that differs for each `at`, and that a graph is unlikely to mention. */
function sampleOf(type: Type, at: number): Literal {
  switch (type.kind) {
    case "number":
      return at + 1;
    case "vector":
      return [at + 1, 0, 0];
    case "list":
      return type.element.kind === "number" ? [at + 1, 0, 0] : [sampleOf(type.element, at)];
    case "map":
      return [[sampleOf(type.key, at), type.value.kind === "boolean" || sampleOf(type.value, at)]];
    case "boolean":
    case "flag":
    case "string":
    case "ref":
    case "unknown":
      return `other${at || ""}`;
  }
}
