// Arithmetic on terms: exact where it is linear, and a named unknown where it is not.

import { BOOLEAN, defaultValue, NUMBER, type Type } from "../../compiler/graph/value-types.ts";
import type { MathFunction, ObjectField, TypedOperator } from "../../compiler/language/code.ts";
import { FUNCTIONS, OPERATORS } from "../../runtime/operators.ts";
import {
  addSums,
  and,
  below,
  type Case,
  type Formula,
  isLarger,
  type Limits,
  not,
  or,
  type Sum,
  type Term,
  type Unknown,
  ZERO,
} from "./formula.ts";

const MOST_CASES = 16;
const MOST_PARTS = 300;
const NEVER_NEGATIVE = ["length", "count", "distance", "sqrt", "abs"];
const WHOLE = ["floor", "ceil", "round", "count"];
const SYMMETRIC = ["distance", "*", "==", "parts=="];

export const known = (value: unknown): Term => ({ kind: "known", value });

export function fromFormula(formula: Formula): Term {
  return typeof formula === "boolean" ? known(formula) : { kind: "formula", formula };
}

function fromSum({ parts, constant }: Sum): Term {
  return parts.size === 0 ? known(constant) : { kind: "sum", parts, constant };
}

export function fromUnknown(unknown: Unknown): Term {
  if (unknown.type.kind === "number") return { kind: "sum", parts: new Map([[unknown, 1]]), constant: 0 };
  return unknown.type.kind === "boolean"
    ? fromFormula({ op: "is", unknown, value: true, holds: true })
    : { kind: "unknown", unknown };
}

export function toFormula(term: Term): Formula {
  if (term.kind === "cases") return or(...term.cases.map(([when, then]) => and(when, toFormula(then))));
  return term.kind === "formula" ? term.formula : term.kind === "known" && term.value === true;
}

function toSum(term: Term): Sum | undefined {
  if (term.kind !== "known") return term.kind === "sum" ? term : undefined;
  return Number.isFinite(term.value) ? { parts: ZERO.parts, constant: term.value as number } : undefined;
}

function casesOf(term: Term): readonly Case[] {
  return term.kind === "cases" ? term.cases : [[true, term]];
}

function label(term: Term): string {
  if (term.kind === "known") return JSON.stringify(term.value);
  if (term.kind === "unknown") return term.unknown.label;
  if (term.kind !== "sum") return "…";
  const parts = Array.from(term.parts, ([each, weight]) => (weight === 1 ? each.label : `${weight} * ${each.label}`));
  if (term.constant !== 0) parts.push(String(term.constant));
  return parts.length > 1 ? `(${parts.join(" + ")})` : parts[0]!;
}

/** What is known of a result whatever goes in, for the operations that are not linear. */
function limitsOfResult(name: string, [, second]: readonly Term[]): Limits {
  const divisor = name === "%" && second?.kind === "known" ? Math.abs(second.value as number) : 0;
  if (divisor > 0 && Number.isFinite(divisor)) return { min: -divisor, max: divisor, isOpen: true };
  return { min: NEVER_NEGATIVE.includes(name) ? 0 : undefined, isWhole: WHOLE.includes(name) };
}

/** Makes one unknown for each distinct thing, so that two mentions of it are known to agree. */
export class Terms {
  private readonly unknowns = new Map<string, Unknown>();
  private readonly ids = new Map<Unknown, number>();
  private readonly formulaIds = new WeakMap<object, number>();
  private count = 0;
  /** Some term was too large to follow. */
  hasGivenUp = false;

  /** A term that is used twice doubles with each level of nesting, so a large one is replaced by "anything". */
  limited(term: Term, type: Type): Term {
    return isLarger(term, MOST_PARTS) ? this.unfollowed("…", type) : term;
  }

  /** Any value of a type, in place of one that is not worked out. */
  unfollowed(label: string, type: Type): Term {
    this.hasGivenUp = true;
    return fromUnknown({ label, type, source: "interpreter" });
  }

  unknown(key: string, make: () => Unknown): Unknown {
    if (!this.unknowns.has(key)) this.unknowns.set(key, make());
    return this.unknowns.get(key)!;
  }

  private idOf(unknown: Unknown): number {
    if (!this.ids.has(unknown)) this.ids.set(unknown, this.count++);
    return this.ids.get(unknown)!;
  }

  keyOf(term: Term): string {
    if (term.kind === "known") return typeof term.value === "number" ? String(term.value) : JSON.stringify(term.value);
    if (term.kind === "unknown") return `#${this.idOf(term.unknown)}`;
    if (term.kind === "sum")
      return `(${Array.from(term.parts, ([each, weight]) => `${weight}#${this.idOf(each)}`).sort()}+${term.constant})`;
    if (term.kind === "formula" && term.formula.op === "is") {
      const { unknown, value, holds } = term.formula;
      return `#${this.idOf(unknown)}${holds}${JSON.stringify(value)}`;
    }
    if (!this.formulaIds.has(term)) this.formulaIds.set(term, this.count++);
    return `?${this.formulaIds.get(term)}`;
  }

  call(name: string, args: readonly Term[], type: Type, more: Pick<Unknown, "source" | "compute">): Term {
    const keys = args.map((each) => this.keyOf(each));
    if (more.compute && SYMMETRIC.includes(name)) keys.sort();
    const unknown = this.unknown(`${more.source} ${name}(${keys})`, () => {
      const labels = args.map(label);
      const spelt = /^[^\p{L}_$]/u.test(name)
        ? labels.join(name === "." ? name : ` ${name} `)
        : `${name === "count" && more.compute ? "length" : name}(${labels.join(", ")})`;
      return { label: spelt, type, name, args, ...more, ...(more.compute && limitsOfResult(name, args)) };
    });
    return this.limited(fromUnknown(unknown), type);
  }

  /** A field of an object, which the game may give any value. */
  member({ name, key }: ObjectField, object: Term, type: Type): Term {
    if (object.kind === "known" && object.value === null) return known(defaultValue(type));
    const make = (): Unknown => ({
      label: `${label(object)}.${key}`,
      type,
      source: "host",
      name,
      args: [object],
      isBare: true,
    });
    return this.limited(fromUnknown(this.unknown(`member ${name} ${this.keyOf(object)}`, make)), type);
  }

  computed(name: string, args: readonly Term[], type: Type, compute: (args: never[]) => unknown): Term {
    if (args.every((each) => each.kind === "known")) return known(compute(args.map((each) => each.value) as never[]));
    return this.call(name, args, type, { source: "computed", compute: compute as Unknown["compute"] });
  }

  choose(test: Formula, yes: Term, no: Term, type: Type): Term {
    if (typeof test === "boolean") return test ? yes : no;
    if (type.kind === "boolean")
      return this.limited(fromFormula(or(and(test, toFormula(yes)), and(not(test), toFormula(no)))), type);
    const under = (when: Formula, term: Term): Case[] => casesOf(term).map(([also, then]) => [and(when, also), then]);
    const cases = [...under(test, yes), ...under(not(test), no)];
    if (cases.length <= MOST_CASES) return this.limited({ kind: "cases", cases }, type);
    return this.computed("?", [fromFormula(test), yes, no], type, ([chosen, first, second]) =>
      chosen ? first : second,
    );
  }

  compare(operator: TypedOperator, a: Term, b: Term): Formula {
    return toFormula(this.operate(operator, a, b, BOOLEAN, NUMBER));
  }

  /** `type` is that of the result, and `operands` that of the right side. */
  operate(operator: TypedOperator, a: Term, b: Term, type: Type, operands: Type): Term {
    const opaque = (): Term =>
      this.computed(operator, [a, b], type, ([x, y]) =>
        OPERATORS[operator](
          () => x!,
          () => y!,
          operands,
        )(undefined),
      );
    if (a.kind === "known" && b.kind === "known") return opaque();
    if (operator.endsWith("!=")) {
      return fromFormula(not(toFormula(this.operate(operator === "!=" ? "==" : "parts==", a, b, type, operands))));
    }
    if (a.kind === "cases" || b.kind === "cases") {
      if (casesOf(a).length * casesOf(b).length > MOST_CASES) return opaque();
      const cases = casesOf(a).flatMap(([first, x]) =>
        casesOf(b).map(([second, y]): Case => [and(first, second), this.operate(operator, x, y, type, operands)]),
      );
      return type.kind === "boolean" ? fromFormula(toFormula({ kind: "cases", cases })) : { kind: "cases", cases };
    }
    const [x, y] = [toSum(a), toSum(b)];
    if (x && y) return linear(operator, x, y) ?? opaque();
    if (!operator.endsWith("==")) return opaque();
    if (operands.kind === "boolean") return this.choose(toFormula(a), b, fromFormula(not(toFormula(b))), BOOLEAN);
    const [open, fixed] = a.kind === "known" ? [b, a] : [a, b];
    if (open.kind !== "unknown" || fixed.kind !== "known") return opaque();
    const { unknown } = open;
    return fromFormula({ op: "is", unknown, value: fixed.value, holds: true });
  }

  math(name: MathFunction, args: readonly Term[], type: Type): Term {
    const [first, second, third] = args as [Term, Term, Term];
    if (name === "length" && first.kind === "unknown" && first.unknown.name === "vector-")
      return this.math("distance", first.unknown.args!, type);
    if (args.some((each) => each.kind !== "known")) {
      const extreme = (operator: "<" | ">", terms: readonly Term[]): Term =>
        terms.reduce((best, each) => this.choose(this.compare(operator, each, best), each, best, type));
      if (name === "min" || name === "max") return extreme(name === "min" ? "<" : ">", args);
      if (name === "clamp") return extreme("<", [extreme(">", [first, second]), third]);
      if (name === "abs") return extreme(">", [first, this.operate("*", first, known(-1), type, type)]);
    }
    return this.computed(name, args, type, (values) => FUNCTIONS[name](...values));
  }
}

function linear(operator: TypedOperator, a: Sum, b: Sum): Term | undefined {
  const less = (x: Sum, y: Sum, strict: boolean): Formula => below(addSums(x, y, -1), strict);
  switch (operator) {
    case "+":
    case "-":
      return fromSum(addSums(a, b, operator === "+" ? 1 : -1));
    case "*":
      if (a.parts.size === 0) return fromSum(addSums(ZERO, b, a.constant));
      return b.parts.size === 0 ? fromSum(addSums(ZERO, a, b.constant)) : undefined;
    case "/":
      return b.parts.size === 0 && b.constant !== 0 ? fromSum(addSums(ZERO, a, 1 / b.constant)) : undefined;
    case "<":
    case "<=":
      return fromFormula(less(a, b, operator === "<"));
    case ">":
    case ">=":
      return fromFormula(less(b, a, operator === ">"));
    case "==":
      return fromFormula(and(less(a, b, false), less(b, a, false)));
    default:
      return undefined;
  }
}
