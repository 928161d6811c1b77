// An expression becomes a value without effects, after the statements that have its effects.
import { BOOLEAN, NUMBER, STRING } from "../graph/value-types.ts";
import type { ListUse, Value } from "../ir/ir.ts";
import { apply, blank, choose, is, math, not, op, or, TRUE, toValue } from "../ir/values.ts";
import type { Expression } from "../language/code.ts";
import type { PlanState } from "../plan/plan.ts";
import { isActive } from "./active.ts";
import { callFunction, chain, onCurve } from "./arithmetic.ts";
import { toMicroseconds } from "./clocks.ts";
import { callOnCollection, indexInto, loop, sizeOf, stored } from "./collections.ts";
import { CURRENT_EVENT, DT, type Lowering } from "./lowering.ts";
import { keepFresh, readQuery } from "./queries.ts";
import { attempt, callShared, either, evaluateAll, evaluateOne, type Scope } from "./scope.ts";
import { survey } from "./survey.ts";
import {
  constantParts,
  keepParts,
  type Parts,
  partsOf,
  readVariable,
  shared,
  whole,
  writeVariable,
} from "./variables.ts";

type Of<Op extends Expression["op"]> = Extract<Expression, { op: Op }>;

/** A text with more terms than this is one procedure, and is not written out wherever it is read. */
export const MOST_WRITTEN_OUT = 16;

/** Code from another text, which has its own parameters and locals. */
function elsewhere(scope: Scope, name: string, body: Expression, args: readonly Parts[] = []): Parts {
  const { code } = scope;
  if (survey(code, [body]).size > MOST_WRITTEN_OUT)
    return callShared(scope, { name, key: code.keyOf(body), type: body.type, args }, (inner) => evaluate(inner, body));
  return evaluate({ ...scope, parameters: args.map((parts) => keepParts(code, "argument", parts)), locals: [] }, body);
}

function readCondition(scope: Scope, { name, args, body, cache }: Of<"condition">): Parts {
  const { code } = scope;
  const workOut = (): Parts => elsewhere(scope, name, body, evaluateAll(scope, args));
  if (!cache) return workOut();
  keepFresh(scope, cache, cache.seconds, () => writeVariable(code, cache.result, workOut()));
  return readVariable(code, cache.result).map((part) => shared(code, part));
}

function ask(scope: Scope, { host, args, preview, type }: Of<"host">, use?: ListUse): Parts {
  const { code } = scope;
  const given = evaluateAll(scope, args);
  return either(
    code,
    type,
    code.answers(host, given.map(whole), scope.place),
    () => attempt(scope, "ask", given.map(whole), { host, returns: type, use }),
    () => (preview ? elsewhere(scope, `preview of ${host.name}`, preview, given) : constantParts(code, type)),
  );
}

function readField(scope: Scope, { object, field, type }: Of<"member">, use?: ListUse): Parts {
  const { code } = scope;
  const holder = code.keep("object", evaluateOne(scope, object));
  const read = (): Parts => attempt(scope, "readField", [holder], { host: field, returns: type, use });
  return either(code, type, op(holder, "!=", blank(holder.type)), read, () => constantParts(code, type));
}

function hasTag(code: Lowering, tag: Value): Value {
  const byTag = code.once("tags", () => {
    const found = new Map<string, PlanState[]>();
    for (const state of code.plan.states) {
      for (const each of state.tags) (found.get(each) ?? found.set(each, []).get(each)!).push(state);
    }
    return found;
  });
  const isOn = (name: string): Value =>
    code.call({ name: `tagged ${name}`, key: "tag", returns: BOOLEAN }, () =>
      or(...(byTag.get(name) ?? []).map((state) => isActive(code, state))),
    );
  if (tag.op === "constant") return isOn(tag.value as string);
  return code.call({ name: "has tag", returns: BOOLEAN, args: { tag } }, (given) => {
    for (const name of byTag.keys()) code.if(op(given, "==", name), () => code.return(isOn(name)));
    return false;
  });
}

/** Without an expression, the key is that of a claim that has none. */
export function claimKey(scope: Scope, key: Expression | undefined): Value {
  return apply("toKey", { kind: "key", of: key?.type }, [key ? whole(evaluate(scope, key)) : TRUE]);
}

function isTaken(scope: Scope, { claim, key }: Of<"taken">): Value {
  const { code } = scope;
  const id = code.keep("key", claimKey(scope, key));
  const limit = code.keep("limit", elsewhere(scope, `limit of ${claim.name}`, claim.limit)[0]!);
  const others = code.library("othersHolding", [id], { name: claim.name, returns: NUMBER, place: scope.place });
  return not(op(others, "<", limit));
}

/** 0 or "" while the state is not active. */
function ofState(code: Lowering, { op: what, node, type }: Extract<Expression, { node: number }>): Value {
  const { memory } = code;
  const state = code.plan.nodes[node] as PlanState;
  const value =
    what === "stateTime"
      ? toMicroseconds(op(memory.time, "-", memory.enteredAt(state)))
      : what === "stateTicks"
        ? math("unsigned", memory.stateTicks(state.lane))
        : memory.previous(state);
  return choose(isActive(code, state), value, blank(type));
}

/** `use` says what becomes of a list that the game answers with. */
export function evaluate(scope: Scope, expression: Expression, use?: ListUse): Parts {
  const { code } = scope;
  const { type } = expression;
  switch (expression.op) {
    case "constant":
      return constantParts(code, type, expression.value);
    case "variable":
      return readVariable(code, expression.variable).map((part) => shared(code, part));
    case "parameter":
      return scope.parameters[expression.index]!;
    case "local":
      return scope.locals[expression.local.index]!.map((part) => shared(code, part));
    case "chain":
      return chain(scope, expression);
    case "not":
      return [not(evaluateOne(scope, expression.operand))];
    case "choice": {
      const { test, yes, no } = expression;
      return either(
        code,
        type,
        evaluateOne(scope, test),
        () => evaluate(scope, yes),
        () => evaluate(scope, no),
      );
    }
    case "math":
      if (expression.name === "count") return [math("toNumber", sizeOf(stored(scope, expression.args[0]!)))];
      return callFunction(code, expression.name, evaluateAll(scope, expression.args));
    case "axis":
      return [evaluate(scope, expression.vector)[expression.axis]!];
    case "curve":
      return [onCurve(code, expression.points, evaluateOne(scope, expression.x))];
    case "condition":
      return readCondition(scope, expression);
    case "linkArgument":
      return elsewhere(scope, "argument", expression.body);
    case "query":
      return readQuery(scope, expression);
    case "host":
      return ask(scope, expression, use);
    case "member":
      return readField(scope, expression, use);
    case "self":
      return [code.library("owner", [], { returns: type, place: scope.place })];
    case "list":
      return [
        expression.items.length === 0
          ? blank(type)
          : apply("list", type, evaluateAll(scope, expression.items).map(whole)),
      ];
    case "collection":
    case "put":
      return callOnCollection(scope, expression);
    case "index":
      return indexInto(scope, expression);
    case "loop":
      return loop(scope, expression);
    case "stateTime":
    case "stateTicks":
    case "previousState":
      return [ofState(code, expression)];
    case "active":
      return [isActive(code, code.plan.nodes[expression.node]!)];
    case "activeById": {
      const { prefix } = expression;
      const id = evaluateOne(scope, expression.id);
      return [is("isActive", prefix ? attempt(scope, "join", [toValue(prefix), id], { returns: STRING })[0]! : id)];
    }
    case "tagged":
      return [hasTag(code, evaluateOne(scope, expression.tag))];
    case "taken":
      return [isTaken(scope, expression)];
    case "field":
      return partsOf(code, apply("eventField", type, [CURRENT_EVENT], { name: expression.name }));
    case "eventName":
      return [apply("eventName", STRING, [CURRENT_EVENT])];
    case "random":
      return [code.library("random", [], { returns: NUMBER })];
    case "dt":
      return [toValue(DT)];
    case "time":
      return [toValue(code.memory.time)];
    case "tick":
      return [math("unsigned", code.memory.ticks)];
    case "taskTime":
    case "fromState":
    case "toState":
      return [toValue(code.given(expression.op))];
  }
}
