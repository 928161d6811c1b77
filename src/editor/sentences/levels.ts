// What sentences and forms both need to know of the grammar.

import { parseExpression } from "../../compiler/language/parse.ts";
import type { Operator, StatementSyntax, Syntax } from "../../compiler/language/syntax.ts";

/** How tightly an expression binds, from the loosest. */
export const LEVEL = { choice: 0, or: 1, and: 2, equality: 3, order: 4, sum: 5, product: 6, sign: 7 } as const;

const LEVELS: Record<Operator, number> = {
  "||": LEVEL.or,
  "&&": LEVEL.and,
  "==": LEVEL.equality,
  "!=": LEVEL.equality,
  "<": LEVEL.order,
  "<=": LEVEL.order,
  ">": LEVEL.order,
  ">=": LEVEL.order,
  "+": LEVEL.sum,
  "-": LEVEL.sum,
  "*": LEVEL.product,
  "/": LEVEL.product,
  "%": LEVEL.product,
};

/** Whatever brackets it is written in. */
export function levelOf(syntax: Syntax): number {
  if (syntax.kind === "choice") return LEVEL.choice;
  return syntax.kind === "chain" ? LEVELS[syntax.rest[0]!.operator] : LEVEL.sign;
}

/** A step that is switched off is stored as `if (false) { … }`. */
export function isSwitchedOff(syntax: StatementSyntax): boolean {
  if (syntax.kind !== "if" || syntax.branches.length > 1 || syntax.otherwise.length > 0) return false;
  const { test } = syntax.branches[0]!;
  return test.kind === "literal" && test.value === false;
}

/** An expression, in brackets if it binds less tightly than `least`. So is half-typed code, which then stays in its place. */
export function fitted(code: string, least: number): string {
  const { syntax, fault } = parseExpression(code);
  return fault || (levelOf(syntax) < least && !syntax.bare) ? `(${code})` : code;
}
