// Rewrites the places where a graph names its nodes. Renaming, copying and removing all go through here.

import { mapCode } from "../graph/code-keys.ts";
import { mapChildren, mapEntries } from "../graph/mapping.ts";
import type { Graph, GraphNode, State, Transition } from "../graph/types.ts";
import { isRecord, listOf } from "../graph/values.ts";
import { referencesIn, renameReferences } from "../language/binder.ts";
import { holdingIn, mapHeldNames } from "./held-names.ts";

/** The id that takes this one's place: the same, another, or none if the node is gone. */
export type Renamer = (id: string) => string | undefined;

/** An id inside a link follows the link, unless the whole of it is renamed. */
function throughLinks(rename: Renamer): Renamer {
  return (id) => {
    const [first, ...rest] = id.split("/");
    const whole = rest.length > 0 ? rename(id) : id;
    if (whole !== id) return whole;
    const renamed = rename(first!);
    return renamed === undefined ? undefined : [renamed, ...rest].join("/");
  };
}

function renameNames(names: unknown, rename: Renamer): unknown {
  if (typeof names === "string") return rename(names);
  return Array.isArray(names) ? mapEntries(names, (name) => (typeof name === "string" ? rename(name) : name)) : names;
}

/** Renames in `active("Id")`, and where text is compared with `fromState`, `toState` or `previousState`. */
function renameInCode(code: string, rename: Renamer): string {
  if (!/["']/.test(code)) return code;
  // A removed node's name stays in the code, where it is reported rather than quietly changing the meaning.
  return renameReferences(code, referencesIn(code), ({ origin, name }) =>
    origin === "node" ? throughLinks(rename)(name) : name,
  );
}

function renameInTransition(transition: unknown, rename: Renamer): unknown {
  if (!isRecord(transition)) return transition;
  if (listOf((transition as Transition).to).some((id) => rename(id) === undefined)) return undefined;
  return mapEntries(transition, (value, key) => (key === "to" ? renameNames(value, rename) : value));
}

/** An id as the link that leads to it writes it, which is without the link's own. */
function renameBehind(link: string, inner: string, rename: Renamer): string {
  const prefix = `${rename(link)}/`;
  const whole = rename(`${link}/${inner}`);
  return whole?.startsWith(prefix) ? whole.slice(prefix.length) : inner;
}

/** `node` and its descendants with ids, targets and code following `rename`. */
export function renameInNodes(node: GraphNode, rename: Renamer): GraphNode {
  const withChildren = mapChildren(node, (child) => renameInNodes(child, rename));
  return mapEntries(
    mapCode(withChildren, "node", ({ text }) => renameInCode(text, rename)),
    (value, key) => {
      if (key === "transitions") return mapEntries(value, (each) => renameInTransition(each, rename));
      if (key === "links")
        return mapEntries(
          value,
          (path) => path,
          (inner) => renameBehind(node.id, inner, rename),
        );
      if (key !== "id" && key !== "initial") return value;
      const names = renameNames(value, rename);
      return Array.isArray(names) && names.length === 0 ? undefined : names;
    },
  );
}

function under<T>(holder: T, wanted: string, change: (value: unknown) => unknown): T {
  return mapEntries(holder, (value, key) => (key === wanted ? change(value) : value));
}

export function renameInGraph(graph: Graph, rename: Renamer): Graph {
  const deep = throughLinks(rename);
  const keep = (value: unknown): unknown => value;
  const inVariant = (variant: unknown): unknown =>
    mapEntries(variant, (value, key) => {
      if (key === "disabled") return renameNames(value, deep);
      return key === "links" || key === "context" ? mapEntries(value, keep, deep) : value;
    });
  // A scenario that expects a removed state should fail, not pass by expecting less.
  const inExpected = (value: unknown, key: string): unknown =>
    ["leaves", "active", "inactive"].includes(key) ? renameNames(value, (id) => deep(id) ?? id) : value;
  const inStep = (step: unknown): unknown => under(step, "expect", (expect) => mapEntries(expect, inExpected));

  const withHeld = mapHeldNames(graph, holdingIn(graph, "node"), ({ name }) => (name && deep(name)) ?? name);
  const withCode = mapCode(withHeld, "graph", ({ text }) => renameInCode(text, rename));
  return mapEntries(withCode, (value, key) => {
    switch (key) {
      case "root":
        return renameInNodes(value as State, rename);
      case "layout":
        return mapEntries(value, keep, deep);
      case "variants":
        return mapEntries(value, inVariant);
      case "scenarios":
        return mapEntries(value, (scenario) => under(scenario, "steps", (steps) => mapEntries(steps, inStep)));
      default:
        return value;
    }
  });
}
