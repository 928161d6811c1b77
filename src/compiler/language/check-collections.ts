// Checks the types of lists, maps and the loops over them.
import {
  BOOLEAN,
  commonType,
  isAssignable,
  listType,
  NUMBER,
  printType,
  type Type,
  UNKNOWN,
} from "../graph/value-types.ts";
import { LOOP_FUNCTIONS } from "./builtins.ts";
import { BROKEN, type Expression, type Local, type LoopFunction } from "./code.ts";
import { broken, expectType, letType, opened, settle } from "./fit.ts";
import { declareLocal, inBlock, type Scope } from "./scope.ts";
import type { BindingSyntax, CallSyntax, Span, Syntax } from "./syntax.ts";

/** Checks an inner expression. It is handed in, since that in turn calls what is here. */
type Check = (scope: Scope, syntax: Syntax, expected?: Type) => Expression;

/** The type of a list's items or a map's keys. An empty list that is read before it has a type holds numbers. */
export function itemType(type: Type): Type | undefined {
  settle(type, listType(NUMBER));
  return type.kind === "map" ? type.key : type.kind === "list" ? type.element : undefined;
}

export function checkList(scope: Scope, check: Check, written: readonly Syntax[]): Expression {
  const items = written.map((syntax) => check(scope, syntax));
  let element = UNKNOWN;
  for (const [at, { type }] of items.entries()) {
    settle(type, element);
    settle(element, type);
    const common = element.kind === "unknown" ? type : commonType(element, type);
    if (!common)
      return broken(scope, "mixed-list", written[at]!, { expected: printType(element), found: printType(type) });
    element = common;
  }
  if (items.length === 0) return { op: "list", items, type: opened(listType(UNKNOWN)) };
  return element.kind === "unknown" ? BROKEN : { op: "list", items, type: listType(element) };
}

function notAList(scope: Scope, { type }: Expression, span: Span): Expression {
  if (type.kind === "unknown") return BROKEN;
  return broken(scope, "type-mismatch", span, { expected: "a-list", found: printType(type) });
}

/** What stands after `in`, as a list, with the type of its items. */
export function itemsOf(scope: Scope, source: Expression, span: Span): { list: Expression; type: Type } {
  const type = itemType(source.type);
  if (!type) return { list: notAList(scope, source, span), type: UNKNOWN };
  if (source.type.kind === "list") return { list: source, type };
  return { list: { op: "collection", name: "keys", args: [source], type: listType(type) }, type };
}

/** Checks `e in list`, and the body in which `e` has a meaning. */
export function checkBinding<Body>(
  scope: Scope,
  check: Check,
  syntax: BindingSyntax,
  checkBody: () => Body,
): { item: Local; list: Expression; body: Body } {
  const { list, type } = itemsOf(scope, check(scope, syntax.list), syntax.list);
  const checked = inBlock(scope, () => ({ item: declareLocal(scope, syntax.item, type), list, body: checkBody() }));
  scope.observer?.expression(syntax, list);
  return checked;
}

export function checkLoop(scope: Scope, check: Check, call: CallSyntax, name: LoopFunction): Expression {
  const { params, returns } = LOOP_FUNCTIONS[name];
  const usage = { name, example: `${name}(e in list, ${params[1]!.name})` };
  const [binding, ...rest] = call.args;
  if (binding?.kind !== "binding") return broken(scope, "needs-in", call, usage);
  const { item, list, body } = checkBinding(scope, check, binding, () =>
    rest.map((syntax) => check(scope, syntax, params[1]!.type)),
  );
  if (body.length !== 1) return broken(scope, "needs-in", call, usage);
  const type = name === "best" ? item.type : name === "filter" ? list.type : returns;
  const itemSpan = { start: binding.item.start, end: binding.item.end };
  return { op: "loop", name, item, itemSpan, list, body: body[0]!, type };
}

/** A call of `append`, `without`, `reverse` or `contains` that has the right number of arguments. */
export function checkListCall(scope: Scope, check: Check, call: CallSyntax): Expression {
  const name = call.callee.name as "append" | "without" | "reverse" | "contains";
  const args = call.args.map((syntax) => check(scope, syntax));
  const [whole, item] = args as [Expression, Expression?];
  const takesMaps = name === "without" || name === "contains";
  if (whole.type.kind !== "list" && !(takesMaps && whole.type.kind === "map"))
    return { ...notAList(scope, whole, call.args[0]!), type: name === "contains" ? BOOLEAN : UNKNOWN };
  if (item) {
    settle(whole.type, letType(listType(item.type)));
    const held = itemType(whole.type)!;
    if (name === "append" && held.kind === "ref" && held.isNull && item.type.kind === "ref")
      return { op: "collection", name, args, type: listType(item.type) };
    // These two only compare, so any ref can be looked for among objects.
    if (!takesMaps || !isAssignable(held, item.type)) expectType(scope, item, held, call.args[1]!);
  }
  return { op: "collection", name, args, type: name === "contains" ? BOOLEAN : whole.type };
}
