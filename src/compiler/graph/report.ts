import type { ProblemCode } from "./messages.ts";
import { nearest } from "./nearest.ts";
import { GraphError, type Place, type Problem, type ProblemValues, problem } from "./problem.ts";
import { printType, type Type } from "./value-types.ts";

/** Known names to suggest from, listed only when a suggestion is wanted. */
export type Candidates = () => Iterable<string>;

/** Each suggestion searches every name, which for thousands of problems would take minutes. */
const MOST_SUGGESTIONS = 50;

function withNearest(values: ProblemValues, candidates: Candidates | undefined): ProblemValues {
  const suggestion = candidates && nearest(String(values.name), candidates());
  return suggestion === undefined ? values : { ...values, nearest: suggestion };
}

/** Collects the problems of one graph. */
export class Report {
  readonly problems: Problem[] = [];
  private readonly seen = new Set<string>();

  add(code: ProblemCode, place: Place, values: ProblemValues = {}, candidates?: Candidates): void {
    // A graph that is linked twice is checked twice.
    const key = JSON.stringify([code, place, values]);
    if (this.seen.has(key)) return;
    this.seen.add(key);
    const suggesting = this.problems.length < MOST_SUGGESTIONS;
    this.problems.push(problem(code, place, suggesting ? withNearest(values, candidates) : values));
  }

  get failed(): boolean {
    return this.problems.some((each) => each.severity === "error");
  }
}

/** Stops at once, with this one problem. */
export function refuse(code: ProblemCode, place: Place, values: ProblemValues = {}, candidates?: Candidates): never {
  throw new GraphError([problem(code, place, withNearest(values, candidates))]);
}

/** Any value as one of a problem's values: a short literal, or the code of a phrase. */
export function show(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === "function") return "a-function";
  if (Array.isArray(value)) return "a-list";
  return typeof value === "object" && value !== null ? "an-object" : String(value);
}

/** What a value of the type has to be, as a problem's values. A map's type does not say how one is written. */
export function expectedValue(type: Type): ProblemValues {
  return type.kind === "map" ? { expected: "map-entries", type: printType(type) } : { expected: printType(type) };
}
