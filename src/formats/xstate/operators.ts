// JavaScript's operators with two sides, in our language.
import type { ValueType } from "../../compiler/graph/types.ts";
import { all, any, bracketed, not } from "../statechart/code.ts";
import type { Functions } from "./functions.ts";
import { blankOf, choice, fitted, IS_RANDOM, type Term, type Typed, truthy, Unsayable } from "./terms.ts";

export function logical(
  functions: Functions,
  a: Term,
  operator: string,
  b: Term,
  wanted: ValueType | undefined,
): Typed {
  const left = functions.value(a, wanted);
  const right = functions.value(b, left.type);
  const parts = [left.code, fitted(right, left.type)];
  if (operator !== "??" && left.type === "boolean")
    return { code: (operator === "&&" ? all : any)(parts), type: "boolean" };
  const present = { code: left.code, type: left.type };
  if (operator === "??" && left.isSet) return choice(left.isSet, present, right);
  // A field that an event lacks, or an item outside a list, is 0 or empty, so `??` would not see it missing.
  if (operator === "??" && left.type !== "ref") {
    if (/^event\.|\]$/.test(left.code) && right.code !== blankOf(left.type)) throw new Unsayable();
    return left;
  }
  if (IS_RANDOM.test(left.code)) throw new Unsayable();
  return operator === "&&" ? choice(truthy(left), right, left) : choice(truthy(left), present, right);
}

export function binary(functions: Functions, a: Term, written: string, b: Term, wanted: ValueType | undefined): Typed {
  const operator = written.replace(/^([=!]=)=$/, "$1");
  const isLoose = /^(?:[=!]=|\+)$/.test(operator);
  // The side that knows its type goes first, and tells the other.
  const isTurned = isLoose && functions.pathOf(a)?.startsWith("event.");
  const first = functions.value(isTurned ? b : a, operator === "+" ? wanted : isLoose ? undefined : "number");
  const other = isLoose && operator !== "+" && first.isSet ? functions.value(isTurned ? a : b, first.type) : undefined;
  if (other?.code === "null") return { code: operator === "==" ? not(first.isSet!) : first.isSet!, type: "boolean" };
  if (other) {
    const isSame = all([
      first.isSet!,
      other.isSet ?? "true",
      `${first.code} == ${bracketed(fitted(other, first.type))}`,
    ]);
    return { code: operator === "==" ? isSame : not(isSame), type: "boolean" };
  }
  const second = { code: functions.as(isTurned ? a : b, first.type), type: first.type };
  const [left, right] = isTurned ? [second.code, first.code] : [first.code, second.code];
  const { type } = first;
  if (
    /^(?:[=!]=|[<>]=?)$/.test(operator) &&
    (isLoose ? !type.endsWith("[]") : type === "number" || type === "string")
  ) {
    return { code: [left, right].map((side) => bracketed(side, /[?|&=<>]/)).join(` ${operator} `), type: "boolean" };
  }
  if (type !== "number" && !(type === "string" && operator === "+")) throw new Unsayable();
  if (operator === "**") return { code: `pow(${left}, ${right})`, type };
  if (!/^[-+*/%]$/.test(operator)) throw new Unsayable();
  const isSum = "+-".includes(operator);
  return {
    code: `${bracketed(left, isSum ? /\?/ : /\?| [-+] /)} ${operator} ${bracketed(right, isSum ? /\?| [-+] / : / /)}`,
    type,
  };
}
