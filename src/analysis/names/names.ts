import type { Path, Place } from "../../compiler/graph/problem.ts";
import type { Graph } from "../../compiler/graph/types.ts";

/** Something that a graph declares and names. */
export interface Named {
  kind:
    | "variable"
    | "context"
    | "event"
    | "field"
    | "condition"
    | "curve"
    | "query"
    | "host"
    | "parameter"
    | "local"
    | "variant"
    | "invariant"
    | "type"
    | "member"
    | "object"
    | "claim"
    | "tag"
    | "builtin";
  name: string;
  /** For what stops at a link's edge: the path of its graph, or none for the main one. */
  file?: string;
  /**
   * The node of a context entry, or none for the root; the definition of a parameter, such as `host/play`;
   * the place that declares a local;
   * the declared type of a member, which is a field of an object. A `field` is that of a payload.
   */
  owner?: string;
}

/** One place where a name is written: in a key, in a value, or between two offsets of some code. */
export interface Mention {
  named: Named;
  place: Place;
  isKey?: boolean;
  declares?: boolean;
  /** The quotation mark, if the name is text in code. */
  mark?: "'" | '"';
  /** What follows the name there: `.fire` in the event `hit.fire`, or `(8)` in a scenario's `canSee(8)`. */
  suffix?: string;
}

/** These share one set of names, which stops at a link's edge. */
export const DEFINED_TABLES = ["conditions", "curves", "queries"] as const;

export function definedNames(graph: Graph): string[] {
  return DEFINED_TABLES.flatMap((table) => Object.keys(graph[table] ?? {}));
}

/** Whether it is declared in one of those tables. */
export function isDefined(kind: Named["kind"]): boolean {
  return kind === "condition" || kind === "curve" || kind === "query";
}

export function namedKey({ kind, name, file, owner }: Named): string {
  return JSON.stringify([kind, name, file, owner]);
}

export function contextEntry(graph: Graph, file: string | undefined, node: string, name: string): Named {
  return { kind: "context", name, file, owner: node === graph.root.id ? undefined : node };
}

export function parameterOwner(definition: Path): string {
  return definition.slice(0, 2).join("/");
}

/** `hit` also stands for `hit.fire`, so the latter mentions both. */
export function eventMentions(written: string, rest: Omit<Mention, "named">): Mention[] {
  return written.split(".").map((_, index, parts) => {
    const name = parts.slice(0, index + 1).join(".");
    const suffix = written.slice(name.length);
    return { ...rest, named: { kind: "event", name }, suffix, declares: rest.declares && suffix === "" };
  });
}
