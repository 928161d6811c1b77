// Works out expressions. Each is turned into a function the first time that it is needed, which is several times
// faster than looking at it afresh. What game code throws passes through; hooks.ts catches it.

import type { Vector } from "../../compiler/graph/types.ts";
import { defaultValue, isCollection } from "../../compiler/graph/value-types.ts";
import type { Expression } from "../../compiler/language/code.ts";
import type { PlanState } from "../../compiler/plan/plan.ts";
import { keyId } from "../claim-keys.ts";
import { asItem, COLLECTION_FUNCTIONS, itemsIn, published, sizeOf } from "../collections.ts";
import { NO_ANSWER } from "../game.ts";
import { FUNCTIONS, INEXACT_FUNCTIONS, OPERATORS, onCurve } from "../operators.ts";
import type { Reading } from "../trace.ts";
import { hasTag, isActive, previousState, stateTicks, stateTime } from "./active.ts";
import { isFresh, setClock } from "./clocks.ts";
import { type ExecutionContext, NO_ARGUMENTS } from "./execution-context.ts";
import { askGame, askSquad, computeInexact } from "./game-calls.ts";
import { noteAnswer } from "./last-answers.ts";
import { prepareLoop, preparePut, storedOf } from "./loops.ts";
import { random, read, ticksOf, write } from "./memory.ts";
import { fieldOf } from "./model.ts";
import { readField, readOwner } from "./objects.ts";
import { readQuery } from "./queries.ts";

type Of<Op extends Expression["op"]> = Extract<Expression, { op: Op }>;
export type Compute = (exec: ExecutionContext) => unknown;

/** Longer chains are gone through in a loop, so that they need no depth of stack. */
const MOST_NESTED_CALLS = 3;

/** With `watched`, it notes the value of each part in `exec.readings`. */
export function computeOf(expression: Expression, watched = false): Compute {
  if (!watched) {
    expression.plain ??= prepare(expression, false);
    return expression.plain as Compute;
  }
  const { op, start, end } = expression;
  if (!expression.watched) {
    const compute = prepare(expression, true);
    const noting: Compute = (exec) => {
      const value = compute(exec);
      exec.readings!.push({ start: start!, end: end!, value });
      return value;
    };
    const notesItself = op === "condition" || op === "taken" || op === "query";
    expression.watched = op === "constant" || notesItself || start === undefined ? compute : noting;
  }
  return expression.watched as Compute;
}

export function evaluate(exec: ExecutionContext, expression: Expression): unknown {
  return computeOf(expression, exec.readings !== undefined)(exec);
}

export function evaluateAll(exec: ExecutionContext, expressions: readonly Expression[]): readonly unknown[] {
  if (expressions.length === 0) return NO_ARGUMENTS;
  // Not `map`, whose list a JIT compiler converts afresh each time that it meets a fraction.
  const values = [evaluate(exec, expressions[0]!)];
  for (let at = 1; at < expressions.length; at++) values.push(evaluate(exec, expressions[at]!));
  return values;
}

function prepare(expression: Expression, watched: boolean): Compute {
  const part = (inner: Expression): Compute => computeOf(inner, watched);
  const blank = defaultValue(expression.type);
  switch (expression.op) {
    case "constant": {
      const { value } = expression;
      return () => value;
    }
    case "variable": {
      const { variable } = expression;
      const { slot, type, shared } = variable;
      return type.kind === "number" && shared < 0
        ? (exec) => exec.numbers[exec.base + slot]
        : (exec) => read(exec, variable);
    }
    case "chain":
      return prepareChain(expression, part);
    case "not": {
      const operand = part(expression.operand);
      return (exec) => !operand(exec);
    }
    case "condition":
      return (exec) => readCondition(exec, expression);
    case "query":
      return (exec) => readQuery(exec, expression, evaluateAll(exec, expression.args), elsewhere);
    case "curve": {
      const x = part(expression.x);
      return (exec) => onCurve(expression.points, x(exec) as number);
    }
    case "host":
      return (exec) => {
        const values = evaluateAll(exec, expression.args);
        const answer = askGame(exec, expression.host, values);
        const { host, preview } = expression;
        const value = answer !== NO_ANSWER ? answer : preview ? elsewhere(exec, preview, values) : blank;
        return noteAnswer(exec, host.name, values, value);
      };
    case "parameter":
      return (exec) => exec.args[expression.index];
    case "local": {
      const { index, type } = expression.local;
      return isCollection(type) ? (exec) => published(exec.locals![index]) : (exec) => exec.locals![index];
    }
    case "list":
      return (exec) => Object.freeze(expression.items.map((item) => asItem(item.type, evaluate(exec, item))));
    case "collection": {
      const [source, operand] = expression.args as [Expression, Expression?];
      const [whole, item] = [storedOf(source, part, watched), operand && part(operand)];
      const work = COLLECTION_FUNCTIONS[expression.name];
      return (exec) => work(source.type, whole(exec), item?.(exec));
    }
    case "loop":
      return prepareLoop(expression, part, watched);
    case "put": {
      const put = preparePut(expression, part, part(expression.map) as () => never);
      return (exec) => published(put(exec));
    }
    case "math":
      if (expression.name === "count") {
        const whole = storedOf(expression.args[0]!, part, watched);
        return (exec) => sizeOf(whole(exec));
      }
      if (INEXACT_FUNCTIONS.includes(expression.name))
        return (exec) => computeInexact(exec, expression.name, evaluateAll(exec, expression.args));
      return (exec) => FUNCTIONS[expression.name](...(evaluateAll(exec, expression.args) as never[]));
    case "choice":
      return (exec) => evaluate(exec, evaluate(exec, expression.test) ? expression.yes : expression.no);
    case "self":
      return (exec) => readOwner(exec, expression.question);
    case "member": {
      const holder = part(expression.object);
      return (exec) => {
        const object = holder(exec);
        return object === null ? blank : readField(exec, expression.field, object);
      };
    }
    case "axis":
      return (exec) => (evaluate(exec, expression.vector) as Vector)[expression.axis];
    case "index": {
      const [list, index] = [storedOf(expression.list, part, watched), part(expression.index)];
      return (exec) => itemsIn(list(exec))[index(exec) as number] ?? blank;
    }
    case "linkArgument":
      return (exec) => elsewhere(exec, expression.body, NO_ARGUMENTS);
    case "stateTime":
      return (exec) => stateTime(exec, exec.plan.nodes[expression.node] as PlanState);
    case "stateTicks":
      return (exec) => stateTicks(exec, exec.plan.nodes[expression.node] as PlanState);
    case "active":
      return (exec) => isActive(exec, exec.plan.nodes[expression.node]!);
    case "previousState":
      return (exec) => previousState(exec, exec.plan.nodes[expression.node] as PlanState);
    case "tagged":
      return (exec) => hasTag(exec, evaluate(exec, expression.tag) as string);
    case "activeById":
      return (exec) => exec.agent.isActive(expression.prefix + (evaluate(exec, expression.id) as string));
    case "field":
      return (exec) => fieldOf(exec.event, expression.name) ?? blank;
    case "taken":
      return (exec) => readTaken(exec, expression);
    case "eventName":
      return (exec) => exec.event?.name ?? "";
    case "random":
      return random;
    case "tick":
      return (exec) => ticksOf(exec);
    case "dt":
      return (exec) => exec.dt;
    case "time":
    case "taskTime":
    case "fromState":
    case "toState": {
      const { op } = expression;
      return (exec) => exec[op];
    }
  }
}

function prepareChain({ first, rest }: Of<"chain">, part: (inner: Expression) => Compute): Compute {
  const link = (left: Compute, { operator, operand }: (typeof rest)[number]): Compute =>
    OPERATORS[operator](left as never, part(operand) as never, operand.type);
  if (rest.length <= MOST_NESTED_CALLS) return rest.reduce(link, part(first));
  // Each link reads it before anything else can run.
  let soFar: unknown;
  const links = [part(first), ...rest.map((each) => link(() => soFar, each))];
  return (exec) => {
    for (const each of links) soFar = each(exec);
    return soFar;
  };
}

/** Works out code from another text, which has its own parameters, locals and offsets. */
function elsewhere(
  exec: ExecutionContext,
  body: Expression,
  args: readonly unknown[],
  readings?: Reading[],
  locals?: unknown[],
): unknown {
  const { args: outerArgs, readings: outerReadings, locals: outerLocals } = exec;
  exec.args = args;
  exec.readings = readings;
  exec.locals = locals;
  try {
    return evaluate(exec, body);
  } finally {
    exec.args = outerArgs;
    exec.readings = outerReadings;
    exec.locals = outerLocals;
  }
}

function readCondition(exec: ExecutionContext, { name, args, body, cache, start, end }: Of<"condition">): unknown {
  const reused = cache !== undefined && isFresh(exec, cache);
  // In a loop it is read for each item, so it has no entry of its own, and is a part of the loop's readings.
  const isInLoop = exec.loopDepth > 0;
  const readings = (isInLoop ? exec.readings : exec.traced) ? [] : undefined;
  const value = reused ? read(exec, cache.result) : elsewhere(exec, body, evaluateAll(exec, args), readings);
  if (cache && !reused && !exec.isAside) {
    write(exec, cache.result, value);
    setClock(exec, cache.slot, elsewhere(exec, cache.seconds, NO_ARGUMENTS) as number);
  }
  if (!readings) return value;
  const hasEntry = typeof value === "boolean" && !isInLoop;
  if (hasEntry)
    exec.emit({ type: "condition", node: exec.node.id, key: "named", name, result: value, readings, reused });
  if (start !== undefined)
    exec.readings?.push({ start, end: end!, value, ...(!hasEntry && !reused && { named: { name, readings } }) });
  return value;
}

function readTaken(exec: ExecutionContext, { claim, key, start, end }: Of<"taken">): boolean {
  const id = key && keyId(key.type, evaluate(exec, key));
  const limit = elsewhere(exec, claim.limit, NO_ARGUMENTS) as number;
  const holders = askSquad(exec, claim.name, id);
  const value = !(holders.count < limit);
  if (start !== undefined) exec.readings?.push({ start, end: end!, value, ...(holders.count > 0 && { holders }) });
  return value;
}
