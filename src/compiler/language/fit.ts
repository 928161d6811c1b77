// Whether an expression fits where it is used, and what that says about one whose type is still open.
import type { ProblemCode } from "../graph/messages.ts";
import type { ProblemValues } from "../graph/problem.ts";
import type { Candidates } from "../graph/report.ts";
import { isAssignable, isCollection, listType, NULL, printType, REF, type Type } from "../graph/value-types.ts";
import { BROKEN, type Expression } from "./code.ts";
import type { Scope } from "./scope.ts";
import type { Span } from "./syntax.ts";

/** The types that a later use decides: that of each `[]`, which a `let` shares, and that of a `let` of `null`. */
const open = new WeakSet<Type>();

export function opened(type: Type): Type {
  open.add(type);
  return type;
}

/** The type of a `let` with a value of this type. One that fits every object would let any be taken for any other. */
export function letType(type: Type): Type {
  if (type.kind === "list" && type.element.kind === "ref" && type.element.isNull) return listType(REF);
  return type === NULL ? opened({ ...NULL }) : type;
}

/** Gives an open type the one that its use asks for. An empty list may become a map. */
export function settle(type: Type, wanted: Type): void {
  const suits = type.kind === "ref" ? wanted.kind === "ref" && !wanted.isNull : isCollection(wanted);
  if (!suits || !open.has(type) || open.has(wanted)) return;
  open.delete(type);
  for (const key of Object.keys(type)) Reflect.deleteProperty(type, key);
  Object.assign(type, wanted);
}

export function broken(
  scope: Scope,
  code: ProblemCode,
  span: Span,
  values: ProblemValues,
  known?: Candidates,
): Expression {
  scope.report(code, span, values, known);
  return BROKEN;
}

export function expectType(scope: Scope, expression: Expression, expected: Type, span: Span): Expression {
  const found = expression.type;
  settle(found, expected);
  if (isAssignable(found, expected)) return expression;
  return broken(scope, "type-mismatch", span, { expected: printType(expected), found: printType(found) });
}
