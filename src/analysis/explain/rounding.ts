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
      return [syntax.item, syntax.list];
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

/** A reader works in decimals, where 0.1 + 0.2 is 0.3. Past this many digits, a result shows that the run does not. */
const READER_DIGITS = 12;

/** The value of a part, from the numbers that are displayed. `tidy` is done to each result on the way. */
function workOut(
  syntax: Syntax,
  rounded: ReadonlyMap<Syntax, number>,
  valueIn: ValueOf,
  tidy: (result: number) => number,
): unknown {
  if (syntax.kind !== "chain" && syntax.kind !== "unary") return rounded.get(syntax) ?? valueIn(syntax);
  const [first, ...rest] = partsOf(syntax).map((part) => workOut(part, rounded, valueIn, tidy));
  if (typeof first !== "number" || rest.some((each) => typeof each !== "number")) return valueIn(syntax);
  if (syntax.kind === "unary") return syntax.operator === "-" ? -first : first;
  const result = rest.reduce((left, right, at) => operate(left, syntax.rest[at]!.operator, right), first);
  return typeof result === "number" ? tidy(result) : result;
}

/** The comparisons that a reader of these numbers would get wrong. */
function misread(syntax: Syntax, rounded: ReadonlyMap<Syntax, number>, valueIn: ValueOf): Syntax[] {
  const value = valueIn(syntax);
  const inDecimals = (result: number): number => Number(result.toPrecision(READER_DIGITS));
  const isMisread = typeof value === "boolean" && workOut(syntax, rounded, valueIn, inDecimals) !== value;
  return [...(isMisread ? [syntax] : []), ...partsOf(syntax).flatMap((part) => misread(part, rounded, valueIn))];
}

/** The exact results of the sums in a test, where no digits of their terms would explain how it came out. */
export function surprisingTotals(test: Syntax, valueIn: ValueOf): Map<Syntax, number> {
  const sums = misread(test, new Map(), valueIn)
    .flatMap(partsOf)
    .filter(({ kind }) => kind === "chain");
  const totals = sums.map((sum) => [sum, workOut(sum, new Map(), valueIn, (result) => result)] as const);
  return new Map(totals.filter((entry): entry is [Syntax, number] => typeof entry[1] === "number"));
}

/** The numbers to display for the `shown` parts of a test. Only zero is displayed as zero. */
export function roundTogether(test: Syntax, shown: readonly Syntax[], valueIn: ValueOf): Map<Syntax, number> {
  const numbers = shown.filter((part) => typeof valueIn(part) === "number");
  for (let decimals = 2; decimals <= MOST_DECIMALS; decimals += 2) {
    const round = (value: number): number => roundFaithfully(value, decimals) || Number(value.toPrecision(decimals));
    const rounded = new Map(numbers.map((part) => [part, round(valueIn(part) as number)]));
    if (misread(test, rounded, valueIn).length === 0) return rounded;
  }
  return new Map(numbers.map((part) => [part, valueIn(part) as number]));
}
