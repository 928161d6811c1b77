// Works out expressions. Each is turned into a function the first time that it is needed, which is several times
// faster than looking at it afresh. What game code throws passes through; hooks.ts catches it.

import type { Vector } from "../../compiler/graph/types.ts";
import { defaultValue } from "../../compiler/graph/value-types.ts";
import type { Expression } from "../../compiler/language/code.ts";
import type { PlanState } from "../../compiler/plan/plan.ts";
import { NO_ANSWER } from "../game.ts";
import { FUNCTIONS, OPERATORS } from "../operators.ts";
import type { Reading } from "../trace.ts";
import { isActive, stateTicks, stateTime } from "./active.ts";
import { hasPassed, setClock } from "./clocks.ts";
import { type ExecutionContext, NO_ARGUMENTS } from "./execution-context.ts";
import { askGame } from "./game-calls.ts";
import { random, read, ticksOf, write } from "./memory.ts";
import { fieldOf } from "./model.ts";

type Of<Op extends Expression["op"]> = Extract<Expression, { op: Op }>;
export type Compute = (run: ExecutionContext) => unknown;

/** Longer chains are gone through in a loop, so that they need no depth of stack. */
const MOST_NESTED_CALLS = 3;

/** With `watched`, it notes the value of each part in `run.readings`. */
export function computeOf(expression: Expression, watched = false): Compute {
  if (!watched) {
    expression.plain ??= prepare(expression, false);
    return expression.plain as Compute;
  }
  const { op, start, end } = expression;
  if (!expression.watched) {
    const compute = prepare(expression, true);
    const noting: Compute = (run) => {
      const value = compute(run);
      run.readings!.push({ start: start!, end: end!, value });
      return value;
    };
    expression.watched = op === "constant" || op === "condition" || start === undefined ? compute : noting;
  }
  return expression.watched as Compute;
}

export function evaluate(run: ExecutionContext, expression: Expression): unknown {
  return computeOf(expression, run.readings !== undefined)(run);
}

export function evaluateAll(run: ExecutionContext, expressions: readonly Expression[]): readonly unknown[] {
  if (expressions.length === 0) return NO_ARGUMENTS;
  // Not `map`, whose list a JIT compiler converts afresh each time that it meets a fraction.
  const values = [evaluate(run, expressions[0]!)];
  for (let at = 1; at < expressions.length; at++) values.push(evaluate(run, expressions[at]!));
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
        ? (run) => run.numbers[run.base + slot]
        : (run) => read(run, variable);
    }
    case "chain":
      return prepareChain(expression, part);
    case "not": {
      const operand = part(expression.operand);
      return (run) => !operand(run);
    }
    case "condition":
      return (run) => readCondition(run, expression);
    case "host":
      return (run) => {
        const values = evaluateAll(run, expression.args);
        const answer = askGame(run, expression.host, values);
        return answer !== NO_ANSWER ? answer : expression.preview ? elsewhere(run, expression.preview, values) : blank;
      };
    case "parameter":
      return (run) => run.args[expression.index];
    case "math":
      return (run) => FUNCTIONS[expression.name](...(evaluateAll(run, expression.args) as never[]));
    case "choice":
      return (run) => evaluate(run, evaluate(run, expression.test) ? expression.yes : expression.no);
    case "axis":
      return (run) => (evaluate(run, expression.vector) as Vector)[expression.axis];
    case "index":
      return (run) =>
        (evaluate(run, expression.list) as readonly unknown[])[evaluate(run, expression.index) as number] ?? blank;
    case "linkArgument":
      return (run) => elsewhere(run, expression.body, NO_ARGUMENTS);
    case "stateTime":
      return (run) => stateTime(run, run.plan.nodes[expression.node] as PlanState);
    case "stateTicks":
      return (run) => stateTicks(run, run.plan.nodes[expression.node] as PlanState);
    case "active":
      return (run) => isActive(run, run.plan.nodes[expression.node]!);
    case "activeById":
      return (run) => run.agent.isActive(expression.prefix + (evaluate(run, expression.id) as string));
    case "field":
      return (run) => fieldOf(run.event, expression.name) ?? blank;
    case "eventName":
      return (run) => run.event?.name ?? "";
    case "random":
      return random;
    case "tick":
      return (run) => ticksOf(run);
    case "dt":
      return (run) => run.dt;
    case "time":
    case "taskTime":
    case "fromState":
    case "toState": {
      const { op } = expression;
      return (run) => run[op];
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
  return (run) => {
    for (const each of links) soFar = each(run);
    return soFar;
  };
}

/** Works out code from another text, which has its own parameters and its own offsets. */
function elsewhere(run: ExecutionContext, body: Expression, args: readonly unknown[], readings?: Reading[]): unknown {
  const { args: outerArgs, readings: outerReadings } = run;
  run.args = args;
  run.readings = readings;
  try {
    return evaluate(run, body);
  } finally {
    run.args = outerArgs;
    run.readings = outerReadings;
  }
}

function readCondition(run: ExecutionContext, { name, args, body, cache, start, end }: Of<"condition">): unknown {
  const reused = cache !== undefined && !hasPassed(run, cache.slot);
  const readings = run.traced ? [] : undefined;
  const value = reused ? read(run, cache.result) : elsewhere(run, body, evaluateAll(run, args), readings);
  if (cache && !reused) {
    write(run, cache.result, value);
    setClock(run, cache.slot, elsewhere(run, cache.seconds, NO_ARGUMENTS) as number);
  }
  if (!readings) return value;
  const isTruth = typeof value === "boolean";
  if (isTruth) run.emit({ type: "condition", node: run.node.id, key: "named", name, result: value, readings, reused });
  if (start !== undefined)
    run.readings?.push({ start, end: end!, value, ...(!isTruth && !reused && { named: { name, readings } }) });
  return value;
}
