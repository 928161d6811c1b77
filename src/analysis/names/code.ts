// Where a graph holds code, and of what kind.
import { codeKindAt as writtenKindAt } from "../../compiler/graph/code-keys.ts";
import type { Path } from "../../compiler/graph/problem.ts";
import type { Graph, NamedCondition, ValueType } from "../../compiler/graph/types.ts";
import { writtenType } from "../../compiler/graph/value-types.ts";
import { own } from "../../compiler/graph/values.ts";
import { type Token, tokenize } from "../../compiler/language/tokens.ts";
import { type Address, below, valueAt, valueIn } from "../editing/address.ts";
import { linkedGraph } from "../editing/graphs.ts";

/** Statements, the call of a task, or an expression of some type. */
export type CodeKind = "statements" | "task" | "any" | ValueType;

export function codeKindAt(file: Graph, graph: Graph, { node, path }: Address): CodeKind {
  const kind = writtenKindAt(node === undefined ? "graph" : "node", path) ?? "any";
  const name = path[1];
  if (kind === "argument") {
    const linked = linkedGraph(file, graph, valueAt(graph, { node, path: ["link"] }) as string | undefined);
    const literal = own(linked?.root.context, String(name));
    return literal === undefined ? "any" : (writtenType(literal) ?? "any");
  }
  if (kind !== "preview") return kind === "condition" ? "boolean" : kind;
  const returns = own(graph.host, String(name))?.returns;
  return returns === undefined || returns === "task" ? "statements" : returns;
}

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

/** Where a named condition's expression is, in either of its spellings. */
export function conditionBody(graph: Graph, name: string): Address {
  const at = { path: ["conditions", name] };
  return typeof valueAt(graph, at) === "string" ? at : below(at, "when");
}

export function codeTokens(text: string): Token[] {
  return tokenize(text).filter((token) => token.kind !== "newline");
}
