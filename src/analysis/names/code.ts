// Finding values in a graph by patterns of keys.
import type { Path } from "../../compiler/graph/problem.ts";
import type { NamedCondition } from "../../compiler/graph/types.ts";
import { valueIn } from "../editing/address.ts";

/** The keys of a table or the positions in a list; none for anything else, since a file may be damaged. */
export function keysOf(value: unknown): (string | number)[] {
  return Array.isArray(value) ? [...value.keys()] : typeof value === "object" && value ? Object.keys(value) : [];
}

/** The paths that exist and fit a pattern such as `timers.*.do`. */
export function matchPaths(holder: unknown, pattern: string): Path[] {
  return pattern.split(".").reduce<Path[]>(
    (paths, step) =>
      paths.flatMap((path) => {
        const keys = keysOf(valueIn(holder, path));
        return keys.filter((key) => step === "*" || key === step).map((key) => [...path, key]);
      }),
    [[]],
  );
}

export function longCondition(condition: string | NamedCondition): NamedCondition {
  return typeof condition === "string" ? { when: condition } : condition;
}
