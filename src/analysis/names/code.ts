// Finding values in a graph by patterns of keys.

import { codeIn } from "../../compiler/graph/code-keys.ts";
import type { Path } from "../../compiler/graph/problem.ts";
import type { Graph, NamedCondition } from "../../compiler/graph/types.ts";
import { own } from "../../compiler/graph/values.ts";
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

/** The texts of a named condition or a query, and the names of the query's curves. None if the graph has neither. */
export function textsOfDefinition({ conditions, queries }: Graph, name: string): string[] {
  const [condition, query] = [own(conditions, name), own(queries, name)];
  if (condition) return [longCondition(condition).when];
  if (!query) return [];
  const curves = matchPaths(query, "scores.*.curve").map((path) => valueIn(query, path));
  const code = codeIn({ queries: { [name]: query } } as Graph, "graph").map(({ text }) => text);
  return [...code, ...curves.filter((curve) => typeof curve === "string")];
}

/** Whether the name is that of a named condition or a query with `every`, which reading can change. */
export function isKept({ conditions, queries }: Graph, name: string): boolean {
  const condition = own(conditions, name);
  return (condition ? longCondition(condition) : own(queries, name))?.every !== undefined;
}

/** The function that a key of a scenario's `host` is for. */
export function calledName(key: string): string {
  return key.split("(", 1)[0]!.trim();
}
