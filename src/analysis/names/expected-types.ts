// The types that would suit an expression which is undeclared, or yet to be typed. The type checker is tried with each
// type in its place, so every form of the language is covered without a rule of its own here.
import type { ProblemCode } from "../../compiler/graph/messages.ts";
import { parseType, sameType, type Type, UNKNOWN, VALUE_TYPES } from "../../compiler/graph/value-types.ts";
import { anyVariable, Binder, type Environment, type Goal } from "../../compiler/language/binder.ts";
import { typed } from "../../compiler/language/check.ts";
import type { Expression } from "../../compiler/language/code.ts";
import type { Operator, Span, Syntax } from "../../compiler/language/syntax.ts";

/** The most usual first. */
const CANDIDATES = VALUE_TYPES.map(parseType).filter(({ kind }) => kind !== "flag");

interface Setting {
  goal: Goal;
  environment: Environment;
}

class Trial extends Binder {
  /** For each problem, how many expressions had been checked when it was found. */
  readonly problems = new Map<string, number>();
  private readonly hole: Syntax | undefined;
  private readonly type: Type;

  constructor(environment: Environment, hole?: Syntax, type = UNKNOWN) {
    super(environment);
    this.hole = hole;
    this.type = type;
  }

  override report(code: ProblemCode, { start, end }: Span): void {
    this.problems.set(`${code} ${start} ${end}`, this.terms.size);
  }

  override expression(syntax: Syntax, expression: Expression): Expression {
    const { hole } = this;
    const isHole = syntax.kind === hole?.kind && syntax.start === hole.start && syntax.end === hole.end;
    return super.expression(syntax, isHole ? anyVariable(this.type) : expression);
  }

  /** `a && b` says much about `a`, even if `b` is undeclared too. */
  operate(operator: Operator, left: Type, right: Type, span: Span): Type {
    const choices = (type: Type): Type[] => (type.kind === "unknown" ? CANDIDATES : [type]);
    const [first, ...others] = choices(left).flatMap((a) =>
      choices(right).flatMap((b) => typed(operator, a, b)?.[1] ?? []),
    );
    if (!first) this.report("bad-operands", span);
    return first && others.every((other) => sameType(other, first)) ? first : UNKNOWN;
  }
}

/** Binds code, and gives an operation on something undeclared its type where only one is possible. */
export function bindCode({ goal, environment }: Setting, code: string): Binder {
  return new Trial(environment).bind(code, goal);
}

/** The types with which checking gets furthest when `hole`, a part of `code`, has them. None if any type will do. */
export function expectedTypes({ goal, environment }: Setting, code: string, hole: Syntax): Type[] {
  const problemsWith = (type: Type): Map<string, number> =>
    new Trial(environment, hole, type).bind(code, goal).problems;
  const anyway = problemsWith(UNKNOWN);
  // A ref comes before the declared types, which fit wherever it does.
  const declared = [...(environment.typeNames?.() ?? [])].flatMap((name) => [name, `${name}[]`]).map(parseType);
  const candidates = [...CANDIDATES, ...declared];
  const reach = candidates.map((type) => [...problemsWith(type)].find(([key]) => !anyway.has(key))?.[1] ?? Infinity);
  const best = candidates.filter((_, at) => reach[at] === Math.max(...reach));
  return best.length === candidates.length ? [] : best;
}
