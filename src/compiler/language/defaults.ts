// The arguments that a call leaves out. They are filled in here, so that whatever runs a plan sees complete calls.
import { NUMBER, readType, type Type } from "../graph/value-types.ts";
import type { Parameter } from "./builtins.ts";
import type { Expression } from "./code.ts";

/** How many arguments a call has to give: all but the trailing ones that have a default. */
export function leastArguments(params: readonly Parameter[]): number {
  let least = params.length;
  while (least > 0 && params[least - 1]!.default !== undefined) least--;
  return least;
}

/** Checked code that gives a value. `freeLocal` is the first index that no local of the calling text has. */
export function expressionOf(value: unknown, declared: Type, freeLocal: number): Expression {
  const type = readType(declared);
  const each = (parts: unknown, part: Type): Expression[] =>
    (parts as unknown[]).map((item) => expressionOf(item, part, freeLocal));
  if (type.kind === "vector") return { op: "math", name: "vec", args: each(value, NUMBER), type };
  if (type.kind === "list") return { op: "list", items: each(value, type.element), type };
  if (type.kind !== "map") return { op: "constant", value, type };
  return (value as [unknown, unknown][]).reduce<Expression>(
    (map, [key, held]) => ({
      op: "put",
      map,
      key: expressionOf(key, type.key, freeLocal),
      held: { name: "", type: type.value, index: freeLocal, isLet: false },
      value: expressionOf(held, type.value, freeLocal),
      type,
    }),
    { op: "list", items: [], type },
  );
}
