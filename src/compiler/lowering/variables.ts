// Values in parts, and the agent's variables.
import { BOOLEAN, defaultValue, NUMBER, readType, type Type, VECTOR } from "../graph/value-types.ts";
import type { Value } from "../ir/ir.ts";
import { apply, choose, constant, math, op, toValue } from "../ir/values.ts";
import type { Variable } from "../language/code.ts";
import { SEEN } from "../plan/slots.ts";
import type { Lowering } from "./lowering.ts";
import { storedType } from "./memory.ts";

/** A vector is three numbers, so that working with it makes no garbage. Anything else is one value. */
export type Parts = readonly Value[];

export const AXES: readonly number[] = [0, 1, 2];

export function whole(parts: Parts): Value {
  return parts.length === 1 ? parts[0]! : apply("vector", VECTOR, parts);
}

export function partsOf(code: Lowering, value: Value): Parts {
  if (value.type.kind !== "vector") return [value];
  const vector = code.keep("vector", value);
  return AXES.map((axis) => apply("axis", NUMBER, [vector, axis]));
}

export function keepParts(code: Lowering, name: string, parts: Parts): Parts {
  return parts.map((part, axis) => code.keep(parts.length > 1 ? `${name} ${"xyz"[axis]}` : name, part));
}

export function constantParts(code: Lowering, type: Type, value: unknown = defaultValue(type)): Parts {
  return partsOf(code, constant(value, readType(type)));
}

/** A list or a map that may be kept. */
export function shared(code: Lowering, value: Value): Value {
  return value.type.kind === "draft" ? code.library("share", [value], { returns: value.type.of }) : value;
}

function sharedCount(variable: Variable): Value {
  return apply("shared", NUMBER, [], { variable });
}

/** A list or a map comes as a draft. */
export function readVariable(code: Lowering, variable: Variable): Parts {
  const { type } = variable;
  if (variable.shared < 0) {
    const fields = code.memory.variable(variable);
    return fields.map((field) => (type.kind === "flag" ? op(field, "!=", 0) : toValue(field)));
  }
  if (type.kind === "flag") return [op(sharedCount(variable), ">", code.memory.seen(variable)[0])];
  return partsOf(code, apply("shared", storedType(type), [], { variable }));
}

export function writeVariable(code: Lowering, variable: Variable, given: Parts): void {
  if (variable.shared >= 0) {
    code.library("setShared", [whole(given)], { variable });
    return;
  }
  // One part of a vector may be worked out from another.
  const parts = given.length > 1 ? keepParts(code, variable.name, given) : given;
  code.memory.variable(variable).forEach((field, at) => {
    const part = parts[at]!;
    code.set(field, part.type.kind === BOOLEAN.kind && field.type === NUMBER ? choose(part, 1, 0, NUMBER) : part);
  });
  if (variable.givenSlot >= 0) code.set(code.memory.given(variable), true);
}

/** Notes which flags are set as a check begins. Each member of a squad sees a shared flag for one check of its own. */
export function markFlags(code: Lowering): void {
  for (const flag of code.plan.flags) {
    if (flag.shared >= 0) code.set(code.memory.seen(flag)[1], sharedCount(flag));
    else code.if(readVariable(code, flag)[0]!, () => code.set(code.memory.variable(flag)[0]!, SEEN));
  }
}

export function clearSeenFlags(code: Lowering): void {
  for (const variable of code.plan.flags) {
    if (variable.shared >= 0) {
      const [cleared, marked] = code.memory.seen(variable);
      code.set(cleared, math("max", cleared, marked));
      code.library("sawShared", [cleared], { variable });
    } else {
      const field = code.memory.variable(variable)[0]!;
      code.if(op(field, "==", SEEN), () => code.set(field, 0));
    }
  }
}
