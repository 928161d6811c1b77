import { isRecord } from "../../compiler/graph/values.ts";
import type { JsonPath, Remark } from "./parse.ts";
import { type JsonObject, member } from "./parse.ts";

type Role = "graph" | "node" | "condition" | "query" | "scenario" | "other";

/** For each thing that can have a note, the keys that hold one more such thing, and those that hold many. */
const PARTS: Record<Role, { one?: Record<string, Role>; many?: Record<string, Role> }> = {
  graph: {
    one: { root: "node" },
    many: {
      blackboard: "other",
      events: "other",
      host: "other",
      conditions: "condition",
      queries: "query",
      variants: "other",
      invariants: "other",
      graphs: "graph",
      scenarios: "scenario",
    },
  },
  node: {
    one: { tree: "node", child: "node" },
    many: { children: "node", transitions: "other", timers: "other", listen: "other" },
  },
  scenario: { many: { steps: "other" } },
  query: { many: { scores: "other" } },
  condition: {},
  other: {},
};

/** Adds each remark to the note of the nearest thing that can have one. Changes the graph in place. */
export function addToNotes(graph: JsonObject, remarks: Remark[]): void {
  for (const { path, text } of remarks) {
    const owner = noteOwner(graph, "graph", path);
    const note = typeof owner.note === "string" ? owner.note : JSON.stringify(owner.note);
    owner.note = note ? `${note}\n${text}` : text;
  }
}

function noteOwner(owner: JsonObject, role: Role, path: JsonPath): JsonObject {
  const [key, name] = path;
  if (key === undefined) return owner;

  const one = member(PARTS[role].one, key) as Role | undefined;
  const part = member(owner, key);
  if (one) return isRecord(part) ? noteOwner(part, one, path.slice(1)) : owner;

  const many = member(PARTS[role].many, key) as Role | undefined;
  if (!many || name === undefined) return owner;
  let item = member(part, name);
  if (many === "condition" && typeof item === "string") {
    // Only the long form of a named condition has room for a note.
    item = { when: item };
    Object.defineProperty(part, name, { value: item });
  }
  return isRecord(item) ? noteOwner(item, many, path.slice(2)) : owner;
}
