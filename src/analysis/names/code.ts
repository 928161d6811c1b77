// Where a graph holds code, and of what kind.
import type { Path } from "../../compiler/graph/problem.ts";
import type { Graph, GraphNode, NamedCondition, ValueType } from "../../compiler/graph/types.ts";
import { literalType, own } from "../../compiler/graph/values.ts";
import { type Token, tokenize } from "../../compiler/language/tokens.ts";
import { type Address, below, valueAt, valueIn } from "../editing/address.ts";
import { linkedGraph } from "../editing/graphs.ts";

/** Statements, the call of a task, or an expression of some type. */
export type CodeKind = "statements" | "task" | "any" | ValueType;

function each(kind: CodeKind, keys: string): [string, CodeKind][] {
  return keys.split(" ").map((key) => [key, kind]);
}

const KINDS: ReadonlyMap<unknown, CodeKind> = new Map([
  ...each("boolean", "when canEnter canExit finishWhen"),
  ...each("number", "score cooldown after every for need count seconds buffer"),
  ...each("statements", "init sense enter update frame exit do"),
  ...each("task", "task"),
]);

export function codeKindAt(file: Graph, graph: Graph, { node, path }: Address): CodeKind {
  const [table, name, key] = path;
  if (table === "args") {
    const linked = linkedGraph(file, graph, valueAt(graph, { node, path: ["link"] }) as string | undefined);
    const literal = own(linked?.root.context, String(name));
    return literal === undefined ? "any" : (literalType(literal) ?? "any");
  }
  if (table === "conditions" && key !== "every") return "boolean";
  if (key !== "preview") return KINDS.get(path.at(-1)) ?? "any";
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

/** The paths in a node that may hold code. */
export function codePaths(node: GraphNode): Path[] {
  const inItems = ["transitions", "timers", "listen"].flatMap((list) => matchPaths(node, `${list}.*.*`));
  const keyed = [...matchPaths(node, "*"), ...inItems].filter((path) => KINDS.has(path.at(-1)));
  return [...keyed, ...matchPaths(node, "args.*")];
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
