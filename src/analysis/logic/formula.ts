// What conditions mean, in a form in which `3 > d` and `!(d >= 3)` are the same thing.

import type { Type } from "../../compiler/graph/value-types.ts";
import type { Variable } from "../../compiler/language/code.ts";

/** The values that something may take. */
export interface Limits {
  min?: number;
  max?: number;
  /** It stays short of `min` and `max`. */
  isOpen?: boolean;
  isWhole?: boolean;
  options?: readonly unknown[];
}

/** A value that the graph does not fix: an input, a clock, or a function of others that is not linear. */
export interface Unknown extends Limits {
  /** As a graph would spell it. */
  label: string;
  type: Type;
  source: "variable" | "host" | "task" | "field" | "dt" | "time" | "ticks" | "random" | "interpreter" | "computed";
  variable?: Variable;
  /** The game answers it, but it is not written as a call: `self`, or a field. */
  isBare?: boolean;
  /** The index of the state whose clock it is, or the position of the event whose field it is. */
  node?: number;
  /** Of a host function, a field, or the operation that computes it. */
  name?: string;
  args?: readonly Term[];
  compute?(args: unknown[]): unknown;
}

export interface Sum {
  parts: ReadonlyMap<Unknown, number>;
  constant: number;
}

/** The sum is below 0, or unless `strict` is 0. */
export type Inequality = Sum & { op: "below"; strict: boolean };
export type Equality = { op: "is"; unknown: Unknown; value: unknown; holds: boolean };
export type Atom = Inequality | Equality;
export type Formula = boolean | Compound;
/** What has been worked out about a formula is kept on it: most are short-lived, which makes a WeakMap slow. */
type Compound = (Atom | { op: "and" | "or"; parts: readonly Formula[]; atoms?: Atom[] }) & {
  opposite?: Compound;
  sources?: Unknown[];
};

export type Case = readonly [when: Formula, then: Term];

export type Term =
  | { kind: "known"; value: unknown }
  | { kind: "unknown"; unknown: Unknown }
  | { kind: "formula"; formula: Exclude<Formula, boolean> }
  | { kind: "cases"; cases: readonly Case[] }
  | ({ kind: "sum" } & Sum);

function join(op: "and" | "or", formulas: readonly Formula[]): Formula {
  const decides = op === "or";
  if (formulas.includes(decides)) return decides;
  const parts = formulas.filter((part) => part !== !decides);
  return parts.length > 1 ? { op, parts } : (parts[0] ?? !decides);
}

export const and = (...formulas: Formula[]): Formula => join("and", formulas);
export const or = (...formulas: Formula[]): Formula => join("or", formulas);

/** Asking twice gives the very same formula, so that a search can tell cheaply what it has seen. */
export function not(formula: Formula): Formula {
  if (typeof formula === "boolean") return !formula;
  if (formula.opposite) return formula.opposite;
  const opposite = formula;
  if (formula.op === "is") formula.opposite = { ...formula, holds: !formula.holds, opposite };
  else if (formula.op === "below")
    formula.opposite = { op: "below", ...addSums(ZERO, formula, -1), strict: !formula.strict, opposite };
  else formula.opposite = { op: formula.op === "and" ? "or" : "and", parts: formula.parts.map(not), opposite };
  return formula.opposite;
}

export const ZERO: Sum = { parts: new Map(), constant: 0 };

/** `a + b * factor` */
export function addSums(a: Sum, b: Sum, factor: number): Sum {
  const parts = new Map(a.parts);
  for (const [unknown, weight] of b.parts) {
    const total = (parts.get(unknown) ?? 0) + weight * factor;
    if (Math.abs(total) < 1e-14) parts.delete(unknown);
    else parts.set(unknown, total);
  }
  return { parts, constant: a.constant + b.constant * factor };
}

export function below({ parts, constant }: Sum, strict: boolean): Formula {
  if (parts.size === 0) return strict ? constant < 0 : constant <= 0;
  return { op: "below", parts, constant, strict };
}

export function atLeast(unknown: Unknown, least: number): Formula {
  return below({ parts: new Map([[unknown, -1]]), constant: least }, false);
}

export function same(a: unknown, b: unknown): boolean {
  return a === b || (Array.isArray(a) && JSON.stringify(a) === JSON.stringify(b));
}

export function atomsOf(formula: Formula): Atom[] {
  if (typeof formula === "boolean") return [];
  if (formula.op === "is" || formula.op === "below") return [formula];
  formula.atoms ??= [...new Set(formula.parts.flatMap(atomsOf))];
  return formula.atoms;
}

export function unknownsOf(formula: Formula): Unknown[] {
  return atomsOf(formula).flatMap((atom) => (atom.op === "is" ? atom.unknown : [...atom.parts.keys()]));
}

/** The unknowns that a term is worked out from in the end. */
export function sourcesOf(term: Term, found = new Set<Unknown>()): Set<Unknown> {
  const add = (unknown: Unknown): void => {
    if (found.has(unknown)) return;
    found.add(unknown);
    for (const argument of unknown.args ?? []) sourcesOf(argument, found);
  };
  const addFrom = (formula: Formula): void => {
    for (const atom of atomsOf(formula)) {
      if (atom.op === "is") add(atom.unknown);
      else for (const unknown of atom.parts.keys()) add(unknown);
    }
  };
  if (term.kind === "unknown") add(term.unknown);
  else if (term.kind === "sum") for (const unknown of term.parts.keys()) add(unknown);
  else if (term.kind === "formula") addFrom(term.formula);
  else if (term.kind === "cases") {
    for (const [when, then] of term.cases) {
      addFrom(when);
      sourcesOf(then, found);
    }
  }
  return found;
}

/** Whether the term, written out in full, has more parts than that. */
export function isLarger(term: Term, most: number): boolean {
  const pending: (Term | Formula)[] = [term];
  let size = 0;
  for (let part = pending.pop(); part !== undefined && size <= most; part = pending.pop()) {
    size++;
    if (typeof part === "boolean") continue;
    if ("unknown" in part) pending.push(...(part.unknown.args ?? []));
    else if ("constant" in part) for (const { args = [] } of part.parts.keys()) pending.push(...args);
    else if ("parts" in part) pending.push(...part.parts);
    else if (part.kind === "formula") pending.push(part.formula);
    else if (part.kind === "cases") pending.push(...part.cases.flat());
  }
  return size > most;
}

export type Lookup = (unknown: Unknown) => unknown;

export function unknownValue(unknown: Unknown, lookup: Lookup): unknown {
  return unknown.compute ? unknown.compute(unknown.args!.map((each) => termValue(each, lookup))) : lookup(unknown);
}

function sumValue({ parts, constant }: Sum, lookup: Lookup): number {
  let total = constant;
  for (const [unknown, weight] of parts) total += weight * (unknownValue(unknown, lookup) as number);
  return total;
}

export function holds(formula: Formula, lookup: Lookup): boolean {
  if (typeof formula === "boolean") return formula;
  if (formula.op === "is") return same(unknownValue(formula.unknown, lookup), formula.value) === formula.holds;
  if (formula.op === "below") return formula.strict ? sumValue(formula, lookup) < 0 : sumValue(formula, lookup) <= 0;
  return formula.parts[formula.op === "and" ? "every" : "some"]((part) => holds(part, lookup));
}

export function termValue(term: Term, lookup: Lookup): unknown {
  if (term.kind === "known") return term.value;
  if (term.kind === "unknown") return unknownValue(term.unknown, lookup);
  if (term.kind === "sum") return sumValue(term, lookup);
  if (term.kind === "formula") return holds(term.formula, lookup);
  return termValue((term.cases.find(([when]) => holds(when, lookup)) ?? term.cases[0]!)[1], lookup);
}
