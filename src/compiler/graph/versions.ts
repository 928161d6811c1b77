// Raising a file's version. What a version added is marked with `since` in schema.ts, and nowhere else.
// These accept a graph with errors, since the editor has to open one.

import { formOf, type Shape, shapeInside } from "./basic-shapes.ts";
import { FORMAT_VERSION } from "./limits.ts";
import { mapEntries } from "./mapping.ts";
import { listParameters, PARAMETER_KEYS } from "./parameters.ts";
import type { Path } from "./problem.ts";
import { GRAPH_SHAPE, shapeOfNode } from "./schema.ts";
import type { Graph, WrittenParameters } from "./types.ts";
import { isRecord, own } from "./values.ts";

/** A key or a form that is newer than the file that holds it. */
interface LaterPart {
  path: Path;
  value: unknown;
  since: number;
  /** A later key does nothing, whereas a later form, or a key that a later kind requires, is an error. */
  isKey: boolean;
}

/** What `graph` shares with `unchanged`, at the same path, is passed over, so that an edit costs only what it touched. */
function laterParts(graph: Graph, top: Shape, unchanged?: Graph): LaterPart[] {
  const parts: LaterPart[] = [];
  const isLater = ({ since = 0 }: Shape): boolean => since > graph.statewood;
  const visit = (value: unknown, given: Shape, path: Path, old: unknown, isRequired = false): void => {
    const form = isLater(given) ? given : formOf(given, value);
    if (isLater(form)) parts.push({ path, value, since: form.since!, isKey: form === given && !isRequired });
    else if (typeof value === "object" && value !== null) {
      const holder = value as Record<string, unknown>;
      const shape = "node" in form ? shapeOfNode(form.node, holder.kind) : form;
      for (const [key, item] of Object.entries(holder)) {
        const inner = shapeInside(shape, key);
        const was = (old as typeof holder | undefined)?.[key];
        const isNeeded = "keys" in shape && shape.required?.includes(key);
        if (inner && item !== undefined && item !== was) visit(item, inner, [...path, key], was, isNeeded);
      }
    }
  };
  visit(graph, top, [], unchanged);
  return parts;
}

/** Gives the key at `path` a name that no version knows, so that it is still kept and still does nothing. */
function setAside<T>(holder: T, [key, ...rest]: Path, version: number): T {
  if (rest.length > 0) {
    return mapEntries(holder, (value, each) => (each === key ? setAside(value, rest, version) : value));
  }
  let name = `${key} (version ${version})`;
  while (Object.hasOwn(holder as object, name)) name += "_";
  return mapEntries(
    holder,
    (value) => value,
    (each) => (each === key ? name : each),
  );
}

/** A key that did nothing would come to life in the new version, and change the run, so `dormant` are set aside. */
function raised(graph: Graph, version: number, dormant: readonly LaterPart[]): Graph {
  const waking = dormant.filter((part) => part.isKey && part.since <= version);
  const quiet = waking.reduce((rest, { path }) => setAside(rest, path, graph.statewood), graph);
  return { ...quiet, statewood: version as Graph["statewood"] };
}

/** The graph at `version` or later, with the same run. Those that it carries keep their own versions. */
export function withVersion(graph: Graph, version: number = FORMAT_VERSION): Graph {
  return version > graph.statewood ? raised(graph, version, laterParts(graph, GRAPH_SHAPE)) : graph;
}

/**
 * `after`, with its version raised if an edit of `before` has added a key or a form that needs a later one. The same
 * goes for each graph that both carry. The raising itself never changes the run.
 */
export function withNeededVersion(before: Graph, after: Graph, shape: Shape = GRAPH_SHAPE): Graph {
  if (after === before) return after;
  const graphs = mapEntries(after.graphs, (inner, path) => {
    const earlier = own(before.graphs, path);
    return isRecord(inner) && isRecord(earlier) ? withNeededVersion(earlier, inner as unknown as Graph, shape) : inner;
  });
  const graph = graphs === after.graphs ? after : { ...after, graphs };
  if (graph.statewood >= FORMAT_VERSION || laterParts(graph, shape, before).length === 0) return graph;

  // Nodes move, so a part is known by its key and its value rather than by its path.
  const identify = ({ path, value }: LaterPart): string => JSON.stringify([path.at(-1), value]);
  const known = new Set(laterParts(before, shape).map(identify));
  const parts = laterParts(graph, shape);
  const isOld = (part: LaterPart): boolean => known.has(identify(part));
  const version = parts.reduce((most, part) => (isOld(part) ? most : Math.max(most, part.since)), 0);
  return version === 0 ? graph : raised(graph, version, parts.filter(isOld));
}

/** The version that added the list form. */
const LISTS_SINCE = 2;

/**
 * The graph, and those that it carries, with every `params` and `payload` as a list, and at version 2 if that changed
 * anything. If nothing changed, it is the very same object. The run does not change.
 */
export function withParameterLists(graph: Graph): Graph {
  if (!isRecord(graph)) return graph;
  let isChanged = false;
  const replace = (old: unknown, value: unknown): unknown => {
    isChanged ||= value !== old;
    return value;
  };
  const listed = mapEntries(graph, (section, name) => {
    if (name === "graphs") return mapEntries(section, (inner) => replace(inner, withParameterLists(inner as Graph)));
    const holder = own<string>(PARAMETER_KEYS, name);
    if (!holder) return section;
    return mapEntries(section, (declaration) =>
      mapEntries(declaration, (value, key) =>
        key === holder && isRecord(value) ? replace(value, listParameters(value as WrittenParameters)) : value,
      ),
    );
  });
  return isChanged ? withVersion(listed, LISTS_SINCE) : graph;
}
