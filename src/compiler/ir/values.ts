// Makes values. What is constant is worked out here, so that code which cannot run is never made.
import { BOOLEAN, defaultValue, NUMBER, STRING } from "../graph/value-types.ts";
import { INT, type IrType, type Storage, type Subject, type Value } from "./ir.ts";
import type { Operation } from "./operations.ts";

/** A bare number takes the type of what it is used with. */
export type Operand = Value | Storage | number | boolean | string;

type Binary = "+" | "-" | "*" | "/" | "%" | "&" | "|" | ">>" | "<" | "<=" | ">" | ">=" | "==" | "!=";

export function constant(value: unknown, type: IrType): Value {
  return { op: "constant", type, value };
}

export const TRUE: Value = constant(true, BOOLEAN);
export const FALSE: Value = constant(false, BOOLEAN);

export function none(type: IrType): Value {
  return constant(undefined, type);
}

/** What storage of this type holds at first. */
export function blank(type: IrType): Value {
  if (type.kind === "event" || type.kind === "task" || type.kind === "key") return none(type);
  if (type.kind === "draft") return blank(type.of);
  return constant(type.kind === "int" ? 0 : defaultValue(type), type);
}

export function toValue(operand: Operand, numbers: IrType = INT): Value {
  if (typeof operand === "number") return constant(operand, numbers);
  if (typeof operand === "boolean") return operand ? TRUE : FALSE;
  if (typeof operand === "string") return constant(operand, STRING);
  return "storage" in operand ? { op: "read", type: operand.type, from: operand } : operand;
}

export function isConstant(value: Value, wanted: unknown): boolean {
  return value.op === "constant" && value.value === wanted;
}

/** No statement can change it. */
export function isStable(value: Value): boolean {
  return value.op === "constant" || (value.op === "read" && value.from.storage === "local" && !value.from.isMutable);
}

const ON_CONSTANTS: Partial<Record<Operation, (a: number, b: number) => unknown>> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  "&": (a, b) => a & b,
  "|": (a, b) => a | b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "!": (a) => !a,
  isNaN: Number.isNaN,
  min: Math.min,
  max: Math.max,
  abs: Math.abs,
  floor: Math.floor,
  ceil: Math.ceil,
  round: Math.round,
  sqrt: Math.sqrt,
  sign: Math.sign,
  toNumber: (a) => a,
};

/** The opposite of an order is no order, because of NaN. */
const OPPOSITES: Partial<Record<Operation, Operation>> = { "==": "!=", "!=": "==" };

function simpler(name: Operation, type: IrType, [a, b, c]: readonly Value[]): Value | undefined {
  if (!a) return undefined;
  const work = ON_CONSTANTS[name];
  if (work && a.op === "constant" && (!b || b.op === "constant"))
    return constant(work(a.value as number, b?.value as number), type);
  switch (name) {
    case "&&":
    case "||":
      if (a.op === "constant") return a.value === (name === "&&") ? b : a;
      return b!.op === "constant" ? (b!.value === (name === "&&") ? a : b) : undefined;
    case "!":
      if (a.op !== "apply") return undefined;
      return a.name === "!" ? a.args[0] : OPPOSITES[a.name] && { ...a, name: OPPOSITES[a.name]! };
    case "choose":
      if (a.op === "constant") return a.value ? b : c;
      return type.kind === "boolean" && isConstant(c!, false) ? and(a, b!) : undefined;
    case "axis":
      if (a.op === "constant") return constant((a.value as number[])[(b as { value: number }).value], NUMBER);
      return undefined;
    // Adding 0 turns -0 into 0.
    case "+":
    case "-":
      return (type.kind === "int" || name === "-") && b!.op === "constant" && Object.is(b!.value, 0) ? a : undefined;
    case "*":
      return isConstant(a, 1) ? b : undefined;
    default:
      return undefined;
  }
}

/** Its operands have no effects. */
export function apply(name: Operation, type: IrType, operands: readonly Operand[] = [], subject?: Subject): Value {
  const args = operands.map((operand) => toValue(operand));
  return simpler(name, type, args) ?? { op: "apply", type, name, args, subject };
}

const COMPARISONS: ReadonlySet<Binary> = new Set<Binary>(["<", "<=", ">", ">=", "==", "!="]);

export function op(left: Operand, name: Binary, right: Operand): Value {
  const { type } = toValue(typeof left === "number" ? right : left);
  return apply(name, COMPARISONS.has(name) ? BOOLEAN : type, [toValue(left, type), toValue(right, type)]);
}

/** One of the functions from numbers to a number. */
export function math(name: Operation, ...operands: Operand[]): Value {
  return apply(
    name,
    NUMBER,
    operands.map((operand) => toValue(operand, NUMBER)),
  );
}

export function is(name: Operation, ...operands: Operand[]): Value {
  return apply(name, BOOLEAN, operands);
}

export function not(operand: Operand): Value {
  return is("!", operand);
}

/** Long rows are halved, since compilers nest as deep as the code does. */
function joined(name: "&&" | "||", operands: readonly Operand[]): Value {
  if (operands.length <= 8) return operands.reduce<Value>((a, b) => is(name, a, b), toValue(name === "&&"));
  const half = operands.length >> 1;
  return is(name, joined(name, operands.slice(0, half)), joined(name, operands.slice(half)));
}

export function and(...operands: Operand[]): Value {
  return joined("&&", operands);
}

export function or(...operands: Operand[]): Value {
  return joined("||", operands);
}

export function choose(test: Operand, yes: Operand, no: Operand, type?: IrType): Value {
  const common = type ?? toValue(typeof yes === "number" ? no : yes).type;
  return apply("choose", common, [test, toValue(yes, common), toValue(no, common)]);
}

export function hasBit(bits: Operand, mask: number): Value {
  return op(op(bits, "&", mask), "!=", 0);
}

export function isBetween(value: Operand, low: Operand, high: Operand): Value {
  return low === high ? op(value, "==", low) : and(op(value, ">=", low), op(value, "<=", high));
}
