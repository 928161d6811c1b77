// Lists and maps, and the loops over them.

import { LIMITS } from "../graph/limits.ts";
import { BOOLEAN, NUMBER, type Type } from "../graph/value-types.ts";
import { INT, type ListUse, type Local, plainType, type Value } from "../ir/ir.ts";
import { and, apply, blank, choose, constant, is, math, not, type Operand, op, toValue } from "../ir/values.ts";
import type { Expression, Statement } from "../language/code.ts";
import { operandsOf } from "../language/walk.ts";
import type { Lowering } from "./lowering.ts";
import { storedType } from "./memory.ts";
import { either, evaluateOne, failIf, inOrder, type Scope } from "./scope.ts";
import { survey } from "./survey.ts";
import { AXES, constantParts, keepParts, type Parts, partsOf, readVariable, shared, whole } from "./variables.ts";

type Of<Op extends Expression["op"]> = Extract<Expression, { op: Op }>;

export function sizeOf(collection: Operand): Value {
  return apply("size", INT, [collection]);
}

export function itemAt(code: Lowering, list: Value, at: Operand): Parts {
  const { element } = plainType(list.type) as Extract<Type, { kind: "list" }>;
  return partsOf(code, apply("item", element, [list, at]));
}

/** How long the game's answer is needed, if that is what the list is. `meanwhile` runs before it has been looked at. */
function neededAs(code: Lowering, list: Expression, meanwhile: Loop["terms"]): ListUse {
  const { isSupplied, lends } = code.options;
  const isAsked = list.op === "member" || (list.op === "host" && (isSupplied(list.host) ?? lends));
  return !isAsked || list.type.kind !== "list" ? "keep" : survey(code, meanwhile).callsHosts ? "copy" : "borrow";
}

/** A list or a map that will be looked at and not kept, so that neither a variable's draft nor the game's list is copied. */
export function stored(scope: Scope, expression: Expression, operand?: Expression): Value {
  if (expression.op === "variable") return readVariable(scope.code, expression.variable)[0]!;
  if (expression.op === "local") return scope.locals[expression.local.index]![0]!;
  return evaluateOne(scope, expression, neededAs(scope.code, expression, [operand]) === "borrow" ? "borrow" : "keep");
}

function withOperand(scope: Scope, source: () => Value, operand: Expression): [Value, Value] {
  const { code } = scope;
  const [collection, item] = inOrder(code, [() => [source()], () => scope.evaluate(scope, operand)]);
  return [code.keep("collection", collection![0]!), code.keep("item", whole(item!))];
}

function lookup(code: Lowering, map: Value, key: Value): Parts {
  const { value } = plainType(map.type) as Extract<Type, { kind: "map" }>;
  return partsOf(code, apply("lookup", value, [map, key]));
}

export function isChange(value: Expression): value is Of<"put" | "collection"> {
  return value.op === "put" || (value.op === "collection" && (value.name === "append" || value.name === "without"));
}

/** Gives a draft, which is the source itself if that is one. */
export function change(scope: Scope, expression: Of<"put" | "collection">, source: () => Value): Value {
  const { code } = scope;
  const [collection, item] = withOperand(scope, source, operandsOf(expression)[1]!);
  const returns = storedType(expression.type);
  const isFull = op(sizeOf(collection), ">=", LIMITS.items);
  if (expression.op === "collection") {
    if (expression.name === "append") failIf(scope, isFull, "too-many-items");
    return code.library(expression.name === "append" ? "append" : "remove", [collection, item], { returns });
  }
  scope.locals[expression.held.index] = keepParts(code, "held", lookup(code, collection, item));
  const value = code.keep("value", whole(scope.evaluate(scope, expression.value)));
  const changed = code.mutable("map", returns, collection);
  code.if(item.type.kind === "ref" ? op(item, "!=", blank(item.type)) : true, () => {
    failIf(scope, and(isFull, not(is("contains", collection, item))), "too-many-items");
    code.set(changed, code.library("put", [collection, item, value], { returns }));
  });
  return toValue(changed);
}

export function callOnCollection(scope: Scope, expression: Of<"put" | "collection">): Parts {
  const { code } = scope;
  const [source, operand] = operandsOf(expression) as [Expression, Expression];
  if (isChange(expression as Expression))
    return [
      shared(
        code,
        change(scope, expression, () => evaluateOne(scope, source)),
      ),
    ];
  const { name, type } = expression as Of<"collection">;
  if (name === "keys" || name === "reverse")
    return [apply(name, type, [name === "keys" ? stored(scope, source) : evaluateOne(scope, source)])];
  const [collection, item] = withOperand(scope, () => stored(scope, source, operand), operand);
  return name === "lookup" ? lookup(code, collection, item) : [is("contains", collection, item)];
}

/** An index that the list lacks gives the type's default. */
export function indexInto(scope: Scope, { list, index, type }: Of<"index">): Parts {
  const { code } = scope;
  const [items, at] = withOperand(scope, () => stored(scope, list, index), index);
  const isThere = and(op(at, ">=", 0), op(at, "<", math("toNumber", sizeOf(items))), op(math("floor", at), "==", at));
  const item = (): Parts => itemAt(code, items, apply("toInt", INT, [at]));
  return either(code, type, isThere, item, () => constantParts(code, type));
}

/** Counts one turn of a loop against the tick's limit. */
export function countTurn(scope: Scope): void {
  const { code } = scope;
  code.add(code.turns, 1);
  failIf(scope, op(code.turns, ">", LIMITS.tickLoops), "too-many-loops");
}

interface Loop {
  list: Expression;
  /** The code that runs while the list is needed. */
  terms: readonly (Expression | Statement | undefined)[];
  /** Runs once the list has been worked out. */
  before?(scope: Scope): void;
  goesOn?: Operand;
}

export function forEach(
  outer: Scope,
  { list, terms, before, goesOn = true }: Loop,
  turn: (scope: Scope, item: Parts) => void,
): void {
  const { code } = outer;
  const { hasLoops } = survey(code, terms);
  const use = neededAs(code, list, terms);
  const items = code.keep("items", evaluateOne(outer, list, use));
  const forget = (): unknown => use === "copy" && code.library("forget", [items]);
  const fail = (): void => {
    forget();
    outer.fail();
  };
  const scope = { ...outer, fail };
  before?.(scope);
  const size = code.keep("size", sizeOf(items));
  // Where nothing inside takes turns of its own, they are all counted at once.
  const room = op(LIMITS.tickLoops, "-", code.turns);
  const count = hasLoops ? size : code.keep("count", choose(op(size, "<=", room), size, room));
  const at = code.mutable("at", INT);
  code.while(and(op(at, "<", count), goesOn), () => {
    if (hasLoops) countTurn(scope);
    const item = keepParts(code, "item", itemAt(code, items, at));
    code.add(at, 1);
    turn(scope, item);
  });
  if (!hasLoops) {
    code.add(code.turns, at);
    failIf(scope, and(op(at, "<", size), goesOn), "too-many-loops");
  }
  forget();
}

/** Locals for a value of the type, which hold its default. */
export function mutableParts(code: Lowering, name: string, type: Type): Local[] {
  return type.kind === "vector" ? AXES.map(() => code.mutable(name, NUMBER)) : [code.mutable(name, storedType(type))];
}

export function setParts(code: Lowering, locals: readonly Local[], parts: Parts): void {
  for (const [axis, local] of locals.entries()) code.set(local, parts[axis]!);
}

export function append(code: Lowering, list: Local, item: Parts): void {
  code.set(list, code.library("append", [list, whole(item)], { returns: list.type }));
}

export function loop(outer: Scope, { name, item, list, body, type }: Of<"loop">): Parts {
  const { code } = outer;
  const results = name === "all" ? [code.mutable(name, BOOLEAN, true)] : mutableParts(code, name, type);
  const result = results[0]!;
  const highest = name === "best" ? code.mutable("highest", NUMBER, constant(Number.NaN, NUMBER)) : result;
  const goesOn = name === "any" ? not(result) : name === "all" ? result : true;
  forEach(outer, { list, terms: [body], goesOn }, (scope, each) => {
    scope.locals[item.index] = each;
    const value = evaluateOne(scope, body);
    if (name === "any" || name === "all") code.set(result, value);
    else if (name === "sum") code.add(result, value);
    else if (name === "count") code.if(value, () => code.add(result, 1));
    else if (name === "filter") code.if(value, () => append(code, result, each));
    else {
      const score = code.keep("score", value);
      code.if(and(not(op(score, "<=", highest)), not(is("isNaN", score))), () => {
        setParts(code, results, each);
        code.set(highest, score);
      });
    }
  });
  return results.map((each) => shared(code, toValue(each)));
}
