// Goes through the distinct ways that a run can go, by asking for each decision in turn to go the other way.
import type { Vector } from "../../compiler/graph/types.ts";
import { defaultValue, elementType, NUMBER } from "../../compiler/graph/value-types.ts";
import { AXES } from "../../compiler/language/check.ts";
import {
  type Formula,
  holds,
  type Lookup,
  not,
  same,
  sourcesOf,
  type Term,
  termValue,
  type Unknown,
  unknownValue,
} from "../logic/formula.ts";
import { effort, solve, valuesOf } from "../logic/solve.ts";
import type { Inputs } from "./harness.ts";

/** Work is counted rather than timed, so that a graph gets the same findings on any machine. */
export class Budget {
  spent = 0;
  limit: number;

  constructor(limit: number) {
    this.limit = limit;
  }

  get isSpent(): boolean {
    return this.spent >= this.limit;
  }
}

/** Game objects have to differ, so that the game can answer differently about each. */
function elementOf(list: Term, at: number): unknown {
  const type = (list.kind === "unknown" && elementType(list.unknown.type)) || NUMBER;
  return type.kind === "ref" ? `other${at || ""}` : defaultValue(type);
}

/** Sets inputs so that unknowns which are worked out from them get the wanted values. */
class Inverter {
  readonly inputs = new Map<Unknown, unknown>();
  readonly lookup: Lookup;

  constructor(current: Lookup) {
    this.lookup = (unknown) => (this.inputs.has(unknown) ? this.inputs.get(unknown) : current(unknown));
  }

  private setTerm(term: Term, value: unknown): void {
    if (term.kind === "unknown") this.set(term.unknown, value);
    if (term.kind !== "sum") return;
    const [unknown, weight] = [...term.parts].find(([each]) => !this.inputs.has(each)) ?? [...term.parts][0]!;
    const missing = (value as number) - (termValue(term, this.lookup) as number);
    this.set(unknown, (unknownValue(unknown, this.lookup) as number) + missing / weight);
  }

  set(unknown: Unknown, value: unknown): void {
    if (!unknown.compute) {
      if (typeof value !== "number" || Number.isFinite(value)) this.inputs.set(unknown, value);
    } else if (!same(unknownValue(unknown, this.lookup), value)) this.invert(unknown, value as number);
  }

  private invert({ name, args = [] }: Unknown, value: number): void {
    const values = args.map((each) => termValue(each, this.lookup));
    // Of two points, the one at the origin is more likely to be the agent than a place that somebody chose.
    const swaps =
      args[0]!.kind === "known" ||
      (name === "distance" && args[1]!.kind !== "known" && same(values[1], [0, 0, 0]) && !same(values[0], values[1]));
    const [open, other] = (swaps ? [args[1], values[0]] : [args[0], values[1]]) as [Term, never];
    const along = (from: Vector, distance: number): Vector => [from[0] + distance, from[1], from[2]];
    if ((name === "/" || name === "*") && other === 0 && !swaps && args[1]!.kind !== "known") {
      this.setTerm(args[1]!, 1);
      this.setTerm(open, value);
      return;
    }
    const inverses: Record<string, () => unknown> = {
      "/": () => (swaps ? other / value : value * other),
      "*": () => value / other,
      sqrt: () => value * value,
      pow: () => value ** (1 / other),
      length: () => along([0, 0, 0], value),
      distance: () => along(other, value),
      count: () => Array.from({ length: Math.min(value, 1000) }, (_, at) => elementOf(open, at)),
      ".": () => (values[0] as Vector).with(AXES.indexOf(other), value),
      "==": () => (value ? other : "other"),
      "parts==": () => (value ? other : undefined),
      "vector+": () => (value as unknown as Vector).map((part, at) => part - (other as Vector)[at]!),
      "vector-": () => (value as unknown as Vector).map((part, at) => (other as Vector)[at]! + (swaps ? -part : part)),
    };
    const wanted = ["floor", "ceil", "round", "%"].includes(name!) ? value : inverses[name!]?.();
    if (wanted !== undefined) this.setTerm(open, wanted);
  }
}

/** Inputs for which all the formulas hold; false if there are none, and `undefined` if it cannot tell. */
export function inputsFor(formulas: readonly Formula[], current: Lookup): Inputs | false | undefined {
  const solution = solve(formulas);
  if (!solution) return solution;
  const inverter = new Inverter(current);
  const values = [...valuesOf(solution, (unknown) => unknownValue(unknown, current))];
  if (values.some(([, value]) => value === undefined)) return undefined;
  for (const [unknown, value] of values) if (!unknown.compute) inverter.set(unknown, value);
  for (const [unknown, value] of values) if (unknown.compute) inverter.set(unknown, value);
  return formulas.every((formula) => holds(formula, inverter.lookup)) ? inverter.inputs : undefined;
}

export interface Trial {
  /** Puts the agent back, and says what each input then is. */
  rewind(): Lookup;
  /** Runs, and gives the formulas that held at its decisions. */
  run(inputs: Inputs): readonly Formula[];
}

function sourcesIn(formula: Formula): Unknown[] {
  if (typeof formula === "boolean") return [];
  formula.sources ??= formula.opposite?.sources ?? [...sourcesOf({ kind: "formula", formula })];
  return formula.sources;
}

/** As `inputsFor`, but keeps the inputs that the last formula has no bearing on. They satisfy the others already. */
function adjusted(inputs: Inputs, formulas: readonly Formula[], current: Lookup): Inputs | false | undefined {
  const touched = new Set(sourcesIn(formulas.at(-1) ?? true));
  const involved = new Set(formulas.slice(-1));
  for (let size = -1; size < touched.size; ) {
    size = touched.size;
    for (const formula of formulas) {
      if (involved.has(formula) || !sourcesIn(formula).some((each) => touched.has(each))) continue;
      involved.add(formula);
      for (const each of sourcesIn(formula)) touched.add(each);
    }
  }
  const changed = inputsFor([...involved].reverse(), current);
  return changed && new Map([...[...inputs].filter(([each]) => !touched.has(each)), ...changed]);
}

/** `"vague"` if some way may have been missed, and `"cut"` if the work ran out. */
export function eachCase(trial: Trial, budget: Budget, most: number, order: "broad" | "deep"): "all" | "vague" | "cut" {
  const limit = Math.min(budget.limit, budget.spent + most);
  const waiting: { path: readonly Formula[]; flip: number; from: Inputs }[] = [{ path: [], flip: -1, from: new Map() }];
  let outcome: "all" | "vague" = "all";
  while (waiting.length > 0) {
    if (budget.spent >= limit) return "cut";
    const { path, flip, from } = order === "deep" ? waiting.pop()! : waiting.shift()!;
    const required = flip < 0 ? [] : [...path.slice(0, flip), not(path[flip]!)];
    const before = effort.steps;
    const inputs = adjusted(from, required, trial.rewind());
    budget.spent += 2 + (required.length + effort.steps - before) / 4;
    if (inputs === undefined) outcome = "vague";
    if (!inputs) continue;
    const longer = [...new Set([...required, ...trial.run(inputs)])];
    for (let at = new Set(required).size; at < longer.length; at++)
      waiting.push({ path: longer, flip: at, from: inputs });
  }
  return outcome;
}
