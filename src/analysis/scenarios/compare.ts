import type { AgentStatus } from "../../compiler/graph/types.ts";
import { type Call, spellCall } from "./calls.ts";
import type { Mismatch } from "./verdict.ts";

const TOLERANCE = 1e-9;

/** What can be seen of an agent after a step. */
export interface Observed {
  leaves: readonly string[];
  blackboard: Readonly<Record<string, unknown>>;
  log: readonly string[];
  calls: readonly Call[];
  status: AgentStatus;
  isActive(id: string): boolean;
}

export interface Expected extends Partial<Omit<Observed, "blackboard" | "isActive">> {
  variables: [name: string, value: unknown][];
  active?: readonly string[];
  inactive?: readonly string[];
}

function matches(expected: unknown, actual: unknown): boolean {
  if (expected === actual) return true;
  if (typeof expected === "number" && typeof actual === "number") return Math.abs(expected - actual) <= TOLERANCE;
  if (!Array.isArray(expected) || !Array.isArray(actual)) return false;
  return expected.length === actual.length && expected.every((item, index) => matches(item, actual[index]));
}

function compareCalls(expected: readonly Call[], actual: readonly Call[]): Mismatch[] {
  const fits = ({ name, args }: Call, at: number): boolean =>
    name === actual[at]?.name && (!args || matches(args, actual[at].args));
  if (expected.length === actual.length && expected.every(fits)) return [];
  // A call that fits is spelt as it was made, so that the two lists first differ where the fault is.
  const wanted = expected.map((call, at) => spellCall(fits(call, at) ? actual[at]! : call));
  return [{ key: "calls", expected: wanted, actual: actual.map(spellCall) }];
}

/** Checks only what `expected` names. */
export function compare(expected: Expected, observed: Observed): Mismatch[] {
  const pair = (key: "leaves" | "log" | "status"): Mismatch => ({
    key,
    expected: expected[key],
    actual: observed[key],
  });
  const variables = expected.variables.map(
    ([name, value]): Mismatch => ({ key: "blackboard", name, expected: value, actual: observed.blackboard[name] }),
  );
  const differs = (each: Mismatch): boolean => each.expected !== undefined && !matches(each.expected, each.actual);
  const nodes = (key: "active" | "inactive"): Mismatch[] =>
    (expected[key] ?? [])
      .filter((id) => observed.isActive(id) !== (key === "active"))
      .map((name) => ({ key, name, expected: key === "active", actual: observed.leaves }));
  return [
    ...[pair("leaves")].filter(differs),
    ...nodes("active"),
    ...nodes("inactive"),
    ...variables.filter(differs),
    ...(expected.calls ? compareCalls(expected.calls, observed.calls) : []),
    ...[pair("log"), pair("status")].filter(differs),
  ];
}
