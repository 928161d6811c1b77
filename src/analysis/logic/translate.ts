import type { Vector } from "../../compiler/graph/types.ts";
import { BOOLEAN, defaultValue, VECTOR } from "../../compiler/graph/value-types.ts";
import { AXES } from "../../compiler/language/check.ts";
import type { Expression } from "../../compiler/language/code.ts";
import { operandsOf } from "../../compiler/language/walk.ts";
import { COLLECTION_FUNCTIONS } from "../../runtime/collections.ts";
import { onCurve } from "../../runtime/operators.ts";
import { and, not, or, type Term } from "./formula.ts";
import { fromFormula, fromUnknown, known, type Terms, toFormula } from "./terms.ts";

type Structural =
  | "constant"
  | "parameter"
  | "not"
  | "chain"
  | "choice"
  | "axis"
  | "index"
  | "math"
  | "linkArgument"
  | "local"
  | "list"
  | "collection"
  | "loop"
  | "curve"
  | "query"
  | "put";
export type Leaf = Exclude<Expression, { op: Structural | "condition" | "random" }>;

/** Says what the names in an expression stand for: all that they could be, or what they are in one run. */
export interface World {
  terms: Terms;
  read(leaf: Leaf, args: readonly Term[]): Term;
  /** The result of a named condition that may be an earlier one. */
  remembered(name: string, fresh: Term, type: Expression["type"]): Term;
}

const COMPARISON = /[<>=]/;

export function translate(world: World, expression: Expression, params: readonly Term[] = []): Term {
  const { terms } = world;
  const { type } = expression;
  const term = (each: Expression): Term => translate(world, each, params);
  switch (expression.op) {
    case "constant":
      return known(expression.value);
    case "parameter":
      return params[expression.index]!;
    case "not":
      return fromFormula(not(toFormula(term(expression.operand))));
    case "chain": {
      const { first, rest } = expression;
      const join = rest[0]?.operator === "&&" ? and : rest[0]?.operator === "||" ? or : undefined;
      if (join)
        return fromFormula(
          join(...[first, ...rest.map(({ operand }) => operand)].map((each) => toFormula(term(each)))),
        );
      return rest.reduce((value, { operator, operand }) => {
        const result = COMPARISON.test(operator) ? BOOLEAN : operator.includes("vector") ? VECTOR : operand.type;
        return terms.operate(operator, value, term(operand), result, operand.type);
      }, term(first));
    }
    case "choice":
      return terms.choose(toFormula(term(expression.test)), term(expression.yes), term(expression.no), type);
    case "axis":
      return terms.computed(
        ".",
        [term(expression.vector), known(AXES[expression.axis])],
        type,
        ([vector]) => (vector! as Vector)[expression.axis],
      );
    case "index":
      return terms.computed(
        "[]",
        [term(expression.list), term(expression.index)],
        type,
        ([list, at]) => (list! as unknown[])[at!] ?? defaultValue(type),
      );
    case "math":
      return terms.math(expression.name, expression.args.map(term), type);
    case "list":
      return terms.computed("list", expression.items.map(term), type, (items) => items);
    case "collection": {
      const { name, args } = expression;
      return terms.computed(name, args.map(term), type, ([whole, item]) =>
        COLLECTION_FUNCTIONS[name](args[0]!.type, whole!, item),
      );
    }
    case "local":
      return terms.unfollowed(expression.local.name, type);
    case "loop":
      return terms.unfollowed(`${expression.name}(…)`, type);
    case "put":
      return terms.unfollowed("…", type);
    case "curve": {
      const { name, points } = expression;
      return terms.computed(name, [term(expression.x)], type, ([x]) => onCurve(points, x!));
    }
    case "query":
      return terms.unfollowed(expression.query.name, type);
    case "linkArgument":
      return translate(world, expression.body);
    case "condition": {
      const fresh = translate(
        world,
        expression.body,
        expression.args.map((each) => terms.limited(term(each), each.type)),
      );
      return expression.cache ? world.remembered(expression.name, fresh, type) : fresh;
    }
    case "random":
      // Each draw is a new unknown: `chance(0.5) && !chance(0.5)` can be true.
      return fromUnknown({ label: "random()", type, source: "random", min: 0, max: 1 });
    case "variable":
    case "host":
    case "self":
    case "member":
    case "field":
    case "eventName":
    case "active":
    case "activeById":
    case "taken":
    case "dt":
    case "time":
    case "tick":
    case "taskTime":
    case "stateTime":
    case "stateTicks":
    case "fromState":
    case "toState":
    case "previousState":
    case "tagged":
      return world.read(expression, operandsOf(expression).map(term));
  }
}
