// Looks up the names in an expression and checks its types.
import {
  BOOLEAN,
  commonType,
  isAssignable,
  isCollection,
  listType,
  NUMBER,
  printType,
  readType,
  STRING,
  sameType,
  type Type,
  UNKNOWN,
  VECTOR,
} from "../graph/value-types.ts";
import { own } from "../graph/values.ts";
import {
  BUILTIN_FUNCTIONS,
  BUILTIN_STATEMENTS,
  BUILTIN_VALUES,
  LIST_FUNCTIONS,
  LOOP_FUNCTIONS,
  type Signature,
} from "./builtins.ts";
import { checkList, checkListCall, checkLoop, itemType } from "./check-collections.ts";
import {
  BROKEN,
  constant,
  type Expression,
  type HostFunction,
  type LoopFunction,
  type MathFunction,
  placed,
  type QueryForm,
  type TypedOperator,
} from "./code.ts";
import { expressionOf, leastArguments } from "./defaults.ts";
import { broken, expectType, settle } from "./fit.ts";
import { findLocal, type Scope } from "./scope.ts";
import type { CallSyntax, ChainSyntax, MemberSyntax, NameSyntax, Operator, Span, Syntax } from "./syntax.ts";

export const AXES: readonly string[] = ["x", "y", "z"];

/** `expected` is unknown where any type will do. */
export function checkExpression(scope: Scope, syntax: Syntax, expected: Type = UNKNOWN): Expression {
  const expression = observed(
    scope,
    syntax,
    scope.term(() => resolve(scope, syntax)),
  );
  return expectType(scope, placed(expression, syntax), expected, syntax);
}

export function observed(scope: Scope, syntax: Syntax, expression: Expression): Expression {
  return scope.observer?.expression(syntax, expression) ?? expression;
}

function resolve(scope: Scope, syntax: Syntax): Expression {
  switch (syntax.kind) {
    case "error":
      for (const part of syntax.parts) checkExpression(scope, part);
      return BROKEN;
    case "literal":
      return constant(syntax.value);
    case "name":
      return checkName(scope, syntax);
    case "call":
      return checkCall(scope, syntax);
    case "member":
      return checkMember(scope, syntax);
    case "chain":
      return checkChain(scope, checkExpression(scope, syntax.first), syntax.rest, syntax.first);
    case "list":
      return checkList(scope, checkExpression, syntax.items);
    case "binding":
      checkExpression(scope, syntax.list);
      return broken(scope, "misplaced-in", syntax, { name: syntax.item.name });
    case "index": {
      const list = checkExpression(scope, syntax.list);
      if (list.type.kind === "map") {
        const args = [list, checkExpression(scope, syntax.index, list.type.key)];
        return { op: "collection", name: "lookup", args, type: list.type.value };
      }
      const index = checkExpression(scope, syntax.index, NUMBER);
      const element = itemType(list.type);
      if (element) return { op: "index", list, index, type: element };
      if (list.type.kind === "unknown") return BROKEN;
      return broken(scope, "type-mismatch", syntax.list, { expected: "a-list", found: printType(list.type) });
    }
    case "unary": {
      if (syntax.operator === "!") {
        return { op: "not", operand: checkExpression(scope, syntax.operand, BOOLEAN), type: BOOLEAN };
      }
      const operand = checkExpression(scope, syntax.operand);
      const isVector = operand.type.kind === "vector";
      const first = isVector ? operand : expectType(scope, operand, NUMBER, syntax.operand);
      if (syntax.operator === "+") return first;
      if (first.op === "constant" && first.type.kind === "number") return constant(-(first.value as number));
      const rest = [{ operator: isVector ? ("vector*" as const) : ("*" as const), operand: constant(-1) }];
      return { op: "chain", first, rest, type: first.type };
    }
    case "choice": {
      const test = checkExpression(scope, syntax.test, BOOLEAN);
      const yes = checkExpression(scope, syntax.yes);
      const no = checkExpression(scope, syntax.no);
      settle(yes.type, no.type);
      settle(no.type, yes.type);
      const type = commonType(yes.type, no.type) ?? yes.type;
      return { op: "choice", test, yes, no: expectType(scope, no, type, syntax.no), type };
    }
  }
}

/** The operator to run and the type that it gives; nothing if it does not apply to these types. */
export function typed(operator: Operator, left: Type, right: Type): [TypedOperator, Type] | undefined {
  if (operator === "*" && left.kind === "vector" && right.kind === "number") return ["vector*", left];
  if (operator === "*" && left.kind === "number" && right.kind === "vector") return ["*vector", right];
  if (operator === "/" && left.kind === "vector" && right.kind === "number") return ["vector/", left];
  if (!commonType(left, right)) return undefined;
  switch (operator) {
    case "&&":
    case "||":
      return left.kind === "boolean" ? [operator, left] : undefined;
    case "==":
    case "!=":
      return [left.kind === "vector" || isCollection(left) ? `parts${operator}` : operator, BOOLEAN];
    case "<":
    case "<=":
    case ">":
    case ">=":
      return left.kind === "number" || left.kind === "string" ? [operator, BOOLEAN] : undefined;
    case "+":
    case "-":
    case "*":
    case "/":
    case "%":
      if (left.kind === "vector" && (operator === "+" || operator === "-")) return [`vector${operator}`, left];
      return left.kind === "number" || (left.kind === "string" && operator === "+") ? [operator, left] : undefined;
  }
}

/** Engines keep one copy of a key, so the interpreter can compare it without reading it. */
function interned<Text extends string>(text: Text): Text {
  return Object.keys({ [text]: 0 })[0] as Text;
}

export function checkChain(scope: Scope, first: Expression, links: ChainSyntax["rest"], { start }: Span): Expression {
  let { type } = first;
  const rest = links.map((link) => {
    const operand = checkExpression(scope, link.operand);
    settle(type, operand.type);
    settle(operand.type, type);
    const known = type.kind !== "unknown" && operand.type.kind !== "unknown";
    const match = known ? typed(link.operator, type, operand.type) : undefined;
    const span = { start, end: link.operand.end };
    if (known && !match) {
      const values = { operator: link.operator, left: printType(type), right: printType(operand.type) };
      scope.report("bad-operands", span, values);
    }
    type = (known ? match?.[1] : scope.observer?.operate?.(link.operator, type, operand.type, span)) ?? UNKNOWN;
    return { operator: interned(match?.[0] ?? link.operator), operand };
  });
  return { op: "chain", first, rest, type };
}

export function checkName(scope: Scope, syntax: NameSyntax): Expression {
  const { name } = syntax;
  const value = findLocal(scope, syntax) ?? scope.value(syntax);
  if (value) return value;
  const condition = scope.condition(name);
  const owner = name === "self" && !condition && !scope.host(name) ? scope.owner() : undefined;
  const type = owner?.returns ?? (name === "taskTime" && !scope.inTask ? undefined : own(BUILTIN_VALUES, name));
  scope.observer?.name(syntax, condition?.origin ?? (type ? "builtin" : "blackboard"));
  if (condition?.params.length === 0) return scope.readCondition(syntax, []);
  if (owner) return { op: "self", question: owner, type: owner.returns };
  if (name === "stateTime" || name === "stateTicks") return scope.stateClock(syntax);
  if (name === "previousState") return scope.previousState(syntax);
  if (type) {
    if (name === "fromState" || name === "toState") scope.readsPlace(syntax);
    return { op: name as "dt", type };
  }
  if (condition || scope.host(name)) return broken(scope, "needs-call", syntax, { name });
  if (name === "self") return broken(scope, "needs-owner", syntax, { name });
  return broken(scope, "unknown-name", syntax, { name }, () => [
    ...scope.locals.map((local) => local.name),
    ...scope.known("values"),
    ...Object.keys(BUILTIN_VALUES),
    "true",
    "false",
  ]);
}

function checkMember(scope: Scope, { object, member }: MemberSyntax): Expression {
  const { name } = member;
  const axis = AXES.indexOf(name);
  // A variable may be called "event"; only a vector has members that could be confused with a payload's.
  const isEvent = object.kind === "name" && object.name === "event" && !findLocal(scope, object);
  if (isEvent && (axis < 0 || scope.value(object)?.type.kind !== "vector")) {
    scope.readsPlace(object);
    scope.observer?.name(object, "builtin");
    if (name === "name") return { op: "eventName", type: STRING };
    scope.observer?.name(member, "field");
    const type = scope.fields.get(name);
    if (type) return { op: "field", name, type: readType(type) };
    return broken(scope, "unknown-field", member, { name }, () => [...scope.fields.keys(), "name"]);
  }
  const holder = checkExpression(scope, object);
  const { type } = holder;
  if (type.kind === "vector" && axis >= 0) return { op: "axis", vector: holder, axis, type: NUMBER };
  if (type.kind === "ref") scope.observer?.member?.(member, type.name);
  else if (type.kind === "unknown" && axis < 0) scope.observer?.member?.(member, undefined);
  if (type.kind === "unknown") return BROKEN;
  if (type.kind !== "ref" || type.name === undefined)
    return broken(scope, "unknown-member", member, { name, found: printType(type) });
  const fields = scope.fieldsOf(type.name);
  const field = fields?.get(name);
  if (field) return { op: "member", object: holder, field, type: readType(field.returns) };
  // An unknown type is reported where it is written.
  return fields ? broken(scope, "no-such-field", member, { name, type: type.name }, () => fields.keys()) : BROKEN;
}

export function checkArguments(scope: Scope, call: CallSyntax, signature: Signature): Expression[] {
  const { params, least = leastArguments(params), variadic } = signature;
  const found = call.args.length;
  if (found < least || (found > params.length && !variadic)) {
    const expected = variadic ? `${least}+` : least < params.length ? `${least}–${params.length}` : least;
    scope.report("argument-count", call, { name: call.callee.name, expected, found });
  }
  const given = call.args.map((argument, index) => {
    const param = params[variadic ? 0 : index];
    const value = checkExpression(scope, argument);
    const expected = param ? readType(param.type) : UNKNOWN;
    const fits = (each: (typeof params)[number]): boolean =>
      sameType(readType(each.type), value.type) && each.names !== "event";
    return param && !isAssignable(value.type, expected) && params.some(fits)
      ? broken(scope, "argument-order", argument, {
          name: param.name,
          expected: printType(expected),
          found: printType(value.type),
        })
      : expectType(scope, value, expected, argument);
  });
  if (found < least) return given;
  const leftOut = params.slice(found).filter((param) => param.default !== undefined);
  return [...given, ...leftOut.map((param) => expressionOf(param.default, param.type, scope.locals.length))];
}

/** What a call is of, if anything. A condition hides a host function, which hides a built-in one. */
export function findCallee(scope: Scope, call: CallSyntax): { condition?: Signature; host?: HostFunction } {
  const { name } = call.callee;
  const condition = scope.condition(name);
  const host = condition ? undefined : scope.host(name);
  const builtin =
    condition || host ? undefined : (own(BUILTIN_FUNCTIONS, name) ?? own<Signature>(BUILTIN_STATEMENTS, name));
  scope.observer?.call(call, condition?.origin ?? (builtin ? "builtin" : "host"), condition ?? host ?? builtin);
  return { condition, host };
}

export function checkCall(scope: Scope, call: CallSyntax): Expression {
  const { callee } = call;
  const { name } = callee;
  const { condition, host } = findCallee(scope, call);
  if (condition) return scope.readCondition(callee, checkArguments(scope, call, condition));
  if (host?.returns === "task") return broken(scope, "task-misplaced", callee, { name });
  if (host?.returns) {
    const args = checkArguments(scope, call, host);
    const preview = scope.preview(callee) as Expression | undefined;
    return { op: "host", host, args, preview, type: readType(host.returns) };
  }
  if (host || own(BUILTIN_STATEMENTS, name)) return broken(scope, "no-value", callee, { name });
  const builtin = own(BUILTIN_FUNCTIONS, name);
  if (builtin) return checkBuiltin(scope, call, builtin, builtin.returns);
  for (const argument of call.args) checkExpression(scope, argument);
  return broken(scope, "unknown-function", callee, { name }, () => [
    ...scope.known("functions"),
    ...Object.keys({ ...BUILTIN_FUNCTIONS, ...BUILTIN_STATEMENTS }),
  ]);
}

/** Each value of a claim's key has places of its own. */
export function expectClaimKey(scope: Scope, key: Expression, span: Span): Expression {
  return isCollection(key.type) ? broken(scope, "bad-claim-key", span, { found: printType(key.type) }) : key;
}

function checkTaken(scope: Scope, call: CallSyntax, [named, key]: Expression[]): Expression {
  const unknown: Expression = { ...BROKEN, type: BOOLEAN };
  if (named?.type.kind !== "string") return unknown;
  const name = named.op === "constant" ? (named.value as string) : undefined;
  const claim = name === undefined ? undefined : scope.claim(name);
  if (claim) return { op: "taken", claim, key: key && expectClaimKey(scope, key, call.args[1]!), type: BOOLEAN };
  if (name === undefined) scope.report("claim-not-quoted", call.args[0]!);
  else scope.report("unknown-claim", call.args[0]!, { name }, () => scope.known("claims"));
  return unknown;
}

/** The argument of `found`, `scoreOf` or `ranked` names a query, with its own arguments if it has any. */
function checkQueryForm(scope: Scope, form: QueryForm, written: Syntax, type: Type): Expression {
  const read = checkExpression(scope, written);
  if (read.op === "query" && read.form === "winner")
    return { ...read, form, type: form === "ranked" ? listType(read.type) : type };
  if (read.type.kind !== "unknown") scope.report("not-a-query", written, { name: form });
  return { ...BROKEN, type: form === "ranked" ? UNKNOWN : type };
}

function checkBuiltin(scope: Scope, call: CallSyntax, signature: Signature, type: Type): Expression {
  const { name } = call.callee;
  const [written] = call.args;
  if (own(LOOP_FUNCTIONS, name)) return checkLoop(scope, checkExpression, call, name as LoopFunction);
  if (own(LIST_FUNCTIONS, name) && call.args.length === signature.params.length)
    return checkListCall(scope, checkExpression, call);
  if (name === "lerp" && call.args.length === 3) return checkLerp(scope, call.args as [Syntax, Syntax, Syntax]);
  if ((name === "found" || name === "scoreOf" || name === "ranked") && written && call.args.length === 1)
    return checkQueryForm(scope, name, written, type);
  if (name === "length" && written && call.args.length === 1) {
    const measured = checkExpression(scope, written);
    if (isCollection(measured.type)) return { op: "math", name: "count", args: [measured], type };
    return { op: "math", name, args: [expectType(scope, measured, VECTOR, written)], type };
  }
  const args = checkArguments(scope, call, signature);
  const [first = BROKEN] = args;
  const random: Expression = { op: "random", type: NUMBER };
  if (name === "taken") return checkTaken(scope, call, args);
  if (name === "random") return random;
  if (name === "chance") return { op: "chain", first: random, rest: [{ operator: "<", operand: first }], type };
  if (name === "tagged") return { op: "tagged", tag: first, type };
  if (name !== "active") return { op: "math", name: name as MathFunction, args, type };
  if (first.op !== "constant" || first.type.kind !== "string")
    return { op: "activeById", prefix: scope.prefix, id: first, type };
  const id = first.value as string;
  const node = scope.node(id);
  if (node === undefined) return broken(scope, "unknown-state", written!, { name: id }, () => scope.known("nodes"));
  return node === null ? constant(false) : { op: "active", node, type };
}

function checkLerp(scope: Scope, [from, to, share]: [Syntax, Syntax, Syntax]): Expression {
  const ends = [checkExpression(scope, from), checkExpression(scope, to)];
  const type = ends.find((end) => end.type.kind !== "unknown")?.type.kind === "vector" ? VECTOR : NUMBER;
  const args = [from, to].map((syntax, at) => expectType(scope, ends[at]!, type, syntax));
  args.push(checkExpression(scope, share, NUMBER));
  return { op: "math", name: type === VECTOR ? "vectorLerp" : "lerp", args, type };
}
