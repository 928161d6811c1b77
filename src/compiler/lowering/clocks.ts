import { NUMBER } from "../graph/value-types.ts";
import type { Value } from "../ir/ir.ts";
import { choose, is, math, type Operand, op, toValue } from "../ir/values.ts";
import { TOLERANCE } from "../plan/time.ts";
import type { Lowering } from "./lowering.ts";
import type { ClockFields } from "./memory.ts";

/** NaN counts as no time at all, and so does -0. */
export function asLength(code: Lowering, seconds: Operand): Value {
  const given = code.keep("seconds", toValue(seconds, NUMBER));
  return code.keep("length", choose(is("isNaN", given), 0, op(given, "+", 0)));
}

/** `length` has been through `asLength`. */
export function setClock(code: Lowering, clock: ClockFields, length: Value, from: Operand = code.memory.time): void {
  code.set(clock.due, op(from, "+", length));
  code.set(clock.length, length);
}

export function isDue(code: Lowering, due: Operand): Value {
  return op(code.memory.time, ">=", op(due, "-", TOLERANCE));
}

export function hasPassed(code: Lowering, { due }: ClockFields): Value {
  return isDue(code, due);
}

/** A stopped clock is never due. */
export function stopClock(code: Lowering, { due }: ClockFields): void {
  code.set(due, Number.NaN);
}

export function toMicroseconds(seconds: Value): Value {
  return op(math("round", op(seconds, "*", 1e6)), "/", 1e6);
}
