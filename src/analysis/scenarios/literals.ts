// Reads the values that a scenario spells as the types that its graph declares. Each throws a `GraphError`.
import { type Place, within } from "../../runtime/graph/problem.ts";
import { refuse, show } from "../../runtime/graph/report.ts";
import type { Literal, ValueType } from "../../runtime/graph/types.ts";
import { fromLiteral } from "../../runtime/graph/values.ts";
import type { Plan } from "../../runtime/plan/plan.ts";

export function readValue(type: ValueType, literal: unknown, place: Place): unknown {
  const value = fromLiteral(type, literal);
  return value === undefined ? refuse("wrong-type", place, { expected: type, found: show(literal) }) : value;
}

export function readVariables(
  { blackboard }: Plan,
  literals: Record<string, Literal> | undefined,
  place: Place,
): [name: string, value: unknown][] {
  return Object.entries(literals ?? {}).map(([name, literal]) => {
    const at = within(place, name);
    const variable = blackboard.get(name) ?? refuse("unknown-variable", at, { name }, () => blackboard.keys());
    return [name, readValue(variable.type, literal, at)];
  });
}

export function readPayload(
  { fields }: Plan,
  literals: Record<string, Literal> | undefined,
  place: Place,
): Record<string, unknown> {
  const entries = Object.entries(literals ?? {}).map(([name, literal]) => {
    const at = within(place, name);
    const type = fields.get(name) ?? refuse("unknown-field", at, { name }, () => fields.keys());
    return [name, readValue(type, literal, at)];
  });
  return Object.fromEntries(entries);
}
