// Operators, the functions on numbers and vectors, and curves.
import type { Curve } from "../graph/types.ts";
import { BOOLEAN, NUMBER, STRING, VECTOR } from "../graph/value-types.ts";
import type { Value } from "../ir/ir.ts";
import { and, constant, is, math, not, op, or } from "../ir/values.ts";
import type { Expression, MathFunction } from "../language/code.ts";
import type { Lowering } from "./lowering.ts";
import { attempt, either, inOrder, type Scope } from "./scope.ts";
import { AXES, constantParts, keepParts, type Parts, whole } from "./variables.ts";

type Chain = Extract<Expression, { op: "chain" }>;

/** A longer chain is kept in a local now and then, since compilers nest as deep as the code does. */
const MOST_NESTED = 8;

/** What `==` means. */
export function areEqual(a: Parts, b: Parts): Value {
  const { kind } = a[0]!.type;
  if (kind === "list" || kind === "map") return is("equal", a[0]!, b[0]!);
  return and(...a.map((part, axis) => op(part, "==", b[axis]!)));
}

function shortCircuit(scope: Scope, left: Value, isAnd: boolean, operand: Expression): Parts {
  const { code } = scope;
  let right!: Value;
  const statements = code.apart(() => {
    right = scope.evaluate(scope, operand)[0]!;
  });
  if (statements.length === 0) return [(isAnd ? and : or)(left, right)];
  const rest = (): Parts => {
    for (const statement of statements) code.emit(statement);
    return [right];
  };
  return either(code, BOOLEAN, isAnd ? left : not(left), rest, () => [constant(!isAnd, BOOLEAN)]);
}

function link(scope: Scope, soFar: Parts, { operator, operand }: Chain["rest"][number]): Parts {
  const { code } = scope;
  if (operator === "&&" || operator === "||") return shortCircuit(scope, soFar[0]!, operator === "&&", operand);
  const [left, right] = inOrder(code, [() => soFar, () => scope.evaluate(scope, operand)]) as [Parts, Parts];
  switch (operator) {
    case "parts==":
      return [areEqual(left, right)];
    case "parts!=":
      return [not(areEqual(left, right))];
    case "vector+":
    case "vector-":
      return AXES.map((axis) => op(left[axis]!, operator === "vector+" ? "+" : "-", right[axis]!));
    case "vector*":
    case "vector/":
    case "*vector": {
      const [vector, [factor]] = operator === "*vector" ? [right, left] : [left, right];
      const kept = code.keep("factor", factor!);
      return vector.map((part) => op(part, operator === "vector/" ? "/" : "*", kept));
    }
    default:
      if (operator === "+" && operand.type.kind === "string")
        return attempt(scope, "join", [...left, ...right], { returns: STRING });
      return [op(left[0]!, operator, right[0]!)];
  }
}

export function chain(scope: Scope, { first, rest }: Chain): Parts {
  return rest.reduce(
    (soFar, each, at) =>
      link(scope, (at + 1) % MOST_NESTED === 0 ? keepParts(scope.code, "so far", soFar) : soFar, each),
    scope.evaluate(scope, first),
  );
}

function dot(a: Parts, b: Parts): Value {
  return AXES.map((axis) => op(a[axis]!, "*", b[axis]!)).reduce((sum, product) => op(sum, "+", product));
}

function length(code: Lowering, vector: Parts): Value {
  const kept = keepParts(code, "part", vector);
  return math("sqrt", dot(kept, kept));
}

function lerp(code: Lowering, from: Parts, to: Parts, share: Value): Parts {
  const kept = code.keep("share", share);
  return keepParts(code, "from", from).map((a, axis) => op(a, "+", op(op(to[axis]!, "-", a), "*", kept)));
}

export function callFunction(code: Lowering, name: Exclude<MathFunction, "count">, args: readonly Parts[]): Parts {
  const [a, b, c] = args as [Parts, Parts, Parts];
  const numbers = args.flat();
  switch (name) {
    case "abs":
    case "floor":
    case "ceil":
    case "round":
    case "sqrt":
    case "sign":
      return [math(name, ...numbers)];
    case "min":
    case "max":
      return [numbers.reduce((soFar, each, at) => math(name, at % MOST_NESTED ? soFar : code.keep(name, soFar), each))];
    case "clamp":
      return [math("min", math("max", ...a, ...b), ...c)];
    case "pow":
    case "sin":
    case "cos":
    case "atan2":
    case "exp":
    case "angle":
      return [code.library(name, args.map(whole), { returns: NUMBER })];
    case "vec":
      return AXES.map((axis) => numbers[axis] ?? constant(0, NUMBER));
    case "length":
      return [length(code, a)];
    case "distance":
      return [
        length(
          code,
          AXES.map((axis) => op(a[axis]!, "-", b[axis]!)),
        ),
      ];
    case "dot":
      return [dot(a, b)];
    case "normalize": {
      const vector = keepParts(code, "part", a);
      const size = code.keep("length", length(code, vector));
      const scaled = (): Parts => vector.map((part) => op(part, "/", size));
      return either(code, VECTOR, op(size, "!=", 0), scaled, () => constantParts(code, VECTOR));
    }
    case "lerp":
    case "vectorLerp":
      return lerp(code, a, b, c[0]!);
  }
}

/** The height of a curve, which is straight between its points and level beyond its ends. */
export function onCurve(code: Lowering, points: Curve, given: Value): Value {
  const last = points.length - 1;
  function between(x: Value, low: number, high: number): void {
    const [[x0, y0], [x1, y1]] = [points[low]!, points[high]!];
    const middle = (low + high) >> 1;
    // NaN gets this far, and comes out as NaN.
    if (high - low <= 1) code.return(op(y0, "+", op(op(y1 - y0, "*", op(x, "-", x0)), "/", x1 - x0)));
    else {
      code.if(op(x, "<", points[middle]![0]), () => between(x, low, middle));
      between(x, middle, high);
    }
  }
  return code.call({ name: "curve", key: code.keyOf(points), returns: NUMBER, args: { x: given } }, (x) => {
    code.returnIf(op(x, "<=", points[0]![0]), points[0]![1]);
    code.returnIf(op(x, ">=", points[last]![0]), points[last]![1]);
    between(x, 0, last);
  });
}
