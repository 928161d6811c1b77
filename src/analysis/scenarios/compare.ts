import type { AgentStatus } from "../../compiler/graph/types.ts";
import type { Mismatch } from "./verdict.ts";

const TOLERANCE = 1e-9;

/** What can be seen of an agent after a step. */
export interface Observed {
  leaves: readonly string[];
  blackboard: Readonly<Record<string, unknown>>;
  log: readonly string[];
  status: AgentStatus;
}

export type Expected = Partial<Omit<Observed, "blackboard">> & { variables: [name: string, value: unknown][] };

function matches(expected: unknown, actual: unknown): boolean {
  if (expected === actual) return true;
  if (typeof expected === "number" && typeof actual === "number") return Math.abs(expected - actual) <= TOLERANCE;
  if (!Array.isArray(expected) || !Array.isArray(actual)) return false;
  return expected.length === actual.length && expected.every((item, index) => matches(item, actual[index]));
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
  return [pair("leaves"), ...variables, pair("log"), pair("status")].filter(
    (each) => each.expected !== undefined && !matches(each.expected, each.actual),
  );
}
