// Expressions as JavaScript expressions. Vectors are taken apart into numbers, so that they make no garbage.

import { printType, type Type, VECTOR } from "../../compiler/graph/value-types.ts";
import type { Expression, HostCall, HostFunction, Variable } from "../../compiler/language/code.ts";
import type { PlanState } from "../../compiler/plan/plan.ts";
import {
  CALL_CONTEXT,
  CLOCK_LENGTH,
  enteredAtSlot,
  NUMBERS_NEEDED,
  STATE_TICKS,
  TICK,
} from "../../compiler/plan/slots.ts";
import type { CodeWriter } from "./source.ts";
import { hasPassed, isActive, join, label, literal, notGenerated, other, slot, TIME, word } from "./text.ts";

/** The locals that hold the parameters of a named condition. */
type Parameters = readonly string[];
/** Assignments to make first, each followed by a comma; then the three parts. */
type Parts = [before: string, parts: string[]];
type Of<Op extends Expression["op"]> = Extract<Expression, { op: Op }>;

/** A longer chain is written as a row of assignments, since a JIT compiler nests as deep as the code does. */
const LONGEST_NESTED_CHAIN = 4;
const AXES = [0, 1, 2];

function stored({ name, type, slot: at, shared }: Variable, axis = 0): string {
  const note = `/*${label(name)}*/`;
  if (shared >= 0) return `run.cells[${shared}].value${type.kind === "vector" ? `[${axis}]` : ""}${note}`;
  return (NUMBERS_NEEDED[type.kind] > 0 ? slot(at + axis) : other(at)) + note;
}

function read(variable: Variable): string {
  const { type, shared } = variable;
  if (shared >= 0) return type.kind === "flag" ? `(${stored(variable)}>${slot(variable.slot)})` : stored(variable);
  return type.kind === "boolean" || type.kind === "flag" ? `(${stored(variable)}!==0)` : stored(variable);
}

export function assignment(source: CodeWriter, variable: Variable, given: Expression): string {
  const { type, shared, givenSlot } = variable;
  if (shared >= 0) return `write(run,plan.shared[${shared}],${value(source, given)})`;
  const mark = givenSlot < 0 ? "" : `,${slot(givenSlot)}=1`;
  if (type.kind !== "vector")
    return `${stored(variable)}=${value(source, given)}${type.kind === "boolean" || type.kind === "flag" ? "?1:0" : ""}${mark}`;
  const [before, parts] = vector(source, given, []);
  return before + join(parts, (part, axis) => `${stored(variable, axis)}=${part}`, ",") + mark;
}

/** Starts a clock whose length is in `seconds`, a local. */
export function setClock(at: number, seconds: string, from = TIME): string {
  return `${slot(at)}=${from}+(${slot(at + CLOCK_LENGTH)}=${seconds}||0)`;
}

/** The name of the constant that holds what the game supplied. */
export function hostRef(source: CodeWriter, { name, index }: HostFunction): string {
  return source.constant(`host_${label(name)}_${index}`, `hosts[${index}]`);
}

function typeRef(source: CodeWriter, type: Type): string {
  return source.constant(`type_${label(printType(type))}`, literal(type));
}

export function hostCall(source: CodeWriter, { host, args }: HostCall<unknown>, parameters: Parameters): string {
  mayThrow(source);
  const name = hostRef(source, host);
  const argument = (each: Expression): string =>
    `,${each.type.kind === "vector" ? newVector(source, each, parameters) : value(source, each, parameters)}`;
  return `${name}(${other(CALL_CONTEXT)}??run.agent.hostContext()${join(args, argument)})`;
}

function keep(source: CodeWriter, values: readonly string[], before = ""): Parts {
  const locals = values.map(() => source.local());
  return [before + join(values, (each, at) => `${locals[at]}=${each},`), locals];
}

function vector(source: CodeWriter, expression: Expression, parameters: Parameters): Parts {
  const parts = (inner: Expression): Parts =>
    inner.type.kind === "vector" ? vector(source, inner, parameters) : keep(source, [value(source, inner, parameters)]);
  if (expression.op === "variable")
    return keep(
      source,
      AXES.map((axis) => stored(expression.variable, axis)),
    );
  if (expression.op === "math") {
    return keep(
      source,
      AXES.map((axis) => (expression.args[axis] ? value(source, expression.args[axis], parameters) : "0")),
    );
  }
  if (expression.op !== "chain") {
    const [before, [list]] = keep(source, [value(source, expression, parameters)]);
    return [before, AXES.map((axis) => `${list}[${axis}]`)];
  }
  return expression.rest.reduce(([before, left], { operator, operand }): Parts => {
    const [more, right] = parts(operand);
    const sign = operator.replace("vector", "");
    const longer = left.length < right.length ? right : left;
    return keep(
      source,
      longer.map((_, axis) => `${left[axis] ?? left[0]}${sign} ${right[axis] ?? right[0]}`),
      before + more,
    );
  }, parts(expression.first));
}

/** A list that nothing else holds. */
function newVector(source: CodeWriter, expression: Expression, parameters: Parameters): string {
  const [before, parts] = vector(source, expression, parameters);
  return `(${before}[${parts}])`;
}

/** For a call of the game, and for joining text, which throws once the result is longer than JavaScript allows. */
function mayThrow(source: CodeWriter): void {
  source.throwers++;
  source.effects++;
}

function chain(source: CodeWriter, { first, rest }: Of<"chain">, parameters: Parameters): string {
  const link = (left: string, { operator, operand }: (typeof rest)[number]): string => {
    const right = value(source, operand, parameters);
    if (operator === "%") return `remainder(${left},${right})`;
    if (!operator.startsWith("parts")) return `${left}${operator}${/^[=!]=$/.test(operator) ? "=" : ""}${right}`;
    return `${operator === "parts!=" ? "!" : ""}equalValues(${typeRef(source, operand.type)},${left},${right})`;
  };
  const start = value(source, first, parameters);
  if (rest.length <= LONGEST_NESTED_CHAIN) return `(${rest.reduce(link, start)})`;
  const soFar = source.local();
  return `(${soFar}=${start}${join(rest, (each) => `,${soFar}=${link(soFar, each)}`)})`;
}

function math(source: CodeWriter, { name, args }: Of<"math">, parameters: Parameters): string {
  if (name === "length" || name === "distance") {
    const [first, second] = args as [Expression, Expression?];
    const difference: Expression = second
      ? { op: "chain", first, rest: [{ operator: "vector-", operand: second }], type: VECTOR }
      : first;
    const [before, parts] = vector(source, difference, parameters);
    return `(${before}Math.sqrt(${join(parts, (part) => `${part}*${part}`, "+")}))`;
  }
  const values = args.map((each) => value(source, each, parameters));
  if (name === "count") return `${values[0]}.length`;
  return name === "clamp" ? `Math.min(Math.max(${values[0]},${values[1]}),${values[2]})` : `Math.${name}(${values})`;
}

function condition(source: CodeWriter, { args, body, cache }: Of<"condition">, parameters: Parameters): string {
  const [before, locals] = keep(
    source,
    args.map((each) => value(source, each, parameters)),
  );
  if (!cache) return `(${before}${value(source, body, locals)})`;
  source.effects++;
  const { result, slot: at, seconds } = cache;
  const refresh = `${assignment(source, result, body)},${setClock(at, value(source, seconds))}`;
  return `(${hasPassed(at)}&&(${refresh}),${value(source, { op: "variable", variable: result, type: body.type })})`;
}

/** Its code can stand as an operand without brackets round it. */
export function value(source: CodeWriter, expression: Expression, parameters: Parameters = []): string {
  const inner = (part: Expression): string => value(source, part, parameters);
  const { type } = expression;
  const orDefault = (code: string): string => `(${code}??defaultValue(${typeRef(source, type)}))`;
  source.spend(10);
  if (type.kind === "vector" && /^(variable|math|chain)$/.test(expression.op))
    return newVector(source, expression, parameters);
  switch (expression.op) {
    case "constant":
      return literal(expression.value);
    case "variable":
      return read(expression.variable);
    case "parameter":
      return parameters[expression.index]!;
    case "chain":
      if (
        type.kind === "string" ||
        expression.rest.some(({ operator, operand }) => operator === "+" && operand.type.kind === "string")
      )
        mayThrow(source);
      return chain(source, expression, parameters);
    case "not":
      return `!${inner(expression.operand)}`;
    case "choice":
      return `(${inner(expression.test)}?${inner(expression.yes)}:${inner(expression.no)})`;
    case "math":
      return math(source, expression, parameters);
    case "condition":
      return condition(source, expression, parameters);
    case "linkArgument":
      return value(source, expression.body);
    case "host": {
      const call = hostCall(source, expression, parameters);
      const fitted = (answer: string): string => `fitAnswer(plan.hosts[${expression.host.index}],${answer})`;
      if (!/^(number|boolean|string)$/.test(type.kind)) return fitted(call);
      const answer = source.local();
      return `(typeof(${answer}=${call})===${literal(type.kind)}?${answer}:${fitted(answer)})`;
    }
    case "axis": {
      const [before, parts] = vector(source, expression.vector, parameters);
      return `(${before}${parts[expression.axis]})`;
    }
    case "index":
      return orDefault(`${inner(expression.list)}[${inner(expression.index)}]`);
    case "field":
      return orDefault(`fieldOf(run.event,${literal(expression.name)})`);
    case "eventName":
      return '(run.event?.name??"")';
    case "active":
      return `(${isActive(source.plan.nodes[expression.node]!)})`;
    case "activeById":
      mayThrow(source);
      return `run.agent.isActive(${literal(expression.prefix)}+${inner(expression.id)})`;
    case "stateTime":
    case "stateTicks": {
      const state = source.plan.nodes[expression.node] as PlanState;
      const time = `Math.round((${TIME}-${slot(enteredAtSlot(state))})*1e6)/1e6`;
      return `(${isActive(state)}?${expression.op === "stateTime" ? time : `${word(state.lane + STATE_TICKS)}>>>0`}:0)`;
    }
    case "random":
      source.effects++;
      return "random(run)";
    case "time":
      return TIME;
    case "tick":
      return `(${word(TICK)}>>>0)`;
    case "dt":
    case "taskTime":
    case "fromState":
    case "toState":
      return `run.${expression.op}`;
    default:
      return notGenerated(expression);
  }
}
