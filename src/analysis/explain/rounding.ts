// Rounds the numbers in a test no further than lets a reader work it out and get the run's result.
import { MOST_DECIMALS, roundFaithfully } from "../../common/numbers.ts";
import { NUMBER } from "../../compiler/graph/value-types.ts";
import type { Operator, Syntax } from "../../compiler/language/syntax.ts";
import { OPERATORS } from "../../runtime/operators.ts";

type ValueOf = (syntax: Syntax) => unknown;

export function partsOf(syntax: Syntax): Syntax[] {
  switch (syntax.kind) {
    case "chain":
      return [syntax.first, ...syntax.rest.map(({ operand }) => operand)];
    case "unary":
      return [syntax.operand];
    case "choice":
      return [syntax.test, syntax.yes, syntax.no];
    case "call":
      return syntax.args;
    case "index":
      return [syntax.list, syntax.index];
    case "list":
      return syntax.items;
    case "binding":
      return [syntax.list];
    case "member":
      return [syntax.object];
    case "error":
      return syntax.parts;
    case "name":
    case "literal":
      return [];
  }
}

function operate(left: unknown, operator: Operator, right: unknown): unknown {
  const given = (value: unknown): never => (() => value) as never;
  return OPERATORS[operator](given(left), given(right), NUMBER)(undefined as never);
}

/** What a reader would make of a part, from the numbers that are displayed. */
function asRead(syntax: Syntax, rounded: ReadonlyMap<Syntax, number>, valueIn: ValueOf): unknown {
  if (syntax.kind !== "chain" && syntax.kind !== "unary") return rounded.get(syntax) ?? valueIn(syntax);
  const [first, ...rest] = partsOf(syntax).map((part) => asRead(part, rounded, valueIn));
  if (typeof first !== "number" || rest.some((each) => typeof each !== "number")) return valueIn(syntax);
  if (syntax.kind === "unary") return syntax.operator === "-" ? -first : first;
  return rest.reduce((left, right, at) => operate(left, syntax.rest[at]!.operator, right), first);
}

/** The numbers to display for the `shown` parts of a test. */
export function roundTogether(test: Syntax, shown: readonly Syntax[], valueIn: ValueOf): Map<Syntax, number> {
  const numbers = shown.filter((part) => typeof valueIn(part) === "number");
  for (let decimals = 2; decimals <= MOST_DECIMALS; decimals += 2) {
    const rounded = new Map(numbers.map((part) => [part, roundFaithfully(valueIn(part) as number, decimals)]));
    const agrees = (syntax: Syntax): boolean =>
      (typeof valueIn(syntax) !== "boolean" || asRead(syntax, rounded, valueIn) === valueIn(syntax)) &&
      partsOf(syntax).every(agrees);
    if (agrees(test)) return rounded;
  }
  return new Map(numbers.map((part) => [part, valueIn(part) as number]));
}
