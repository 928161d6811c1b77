// Raising a file's version. What a version added is marked with `since` in schema.ts, and nowhere else.
// These accept a graph with errors, since the editor has to open one.
import { formOf, type Shape } from "./basic-shapes.ts";
import { listParameters, PARAMETER_KEYS } from "./parameters.ts";
import type { Path } from "./problem.ts";
import { mapEntries } from "./references.ts";
import { GRAPH_SHAPE, shapeOfNode } from "./schema.ts";
import type { Graph, WrittenParameters } from "./types.ts";
import { isRecord, own } from "./values.ts";

/** A key or a form that is newer than the file that holds it. */
interface LaterPart {
  path: Path;
  value: unknown;
  since: number;
  /** A later key does nothing, whereas a later form is an error. */
  isKey: boolean;
}

function laterParts(graph: Graph, top: Shape): LaterPart[] {
  const parts: LaterPart[] = [];
  const path: (string | number)[] = [];
  const visit = (value: unknown, given: Shape): void => {
    const shape = (given.since ?? 0) > graph.statewood ? given : formOf(given, value);
    const { since = 0 } = shape;
    if (since > graph.statewood) parts.push({ path: [...path], value, since, isKey: shape === given });
    else if (Array.isArray(value)) {
      if ("list" in shape) for (const [index, item] of value.entries()) descend(index, item, shape.list);
    } else if (isRecord(value)) {
      const object = "node" in shape ? shapeOfNode(shape.node, value.kind) : shape;
      for (const [key, item] of Object.entries(value)) {
        const inner = "map" in object ? object.map : "keys" in object ? own(object.keys, key) : undefined;
        if (inner && item !== undefined) descend(key, item, inner);
      }
    }
  };
  const descend = (key: string | number, value: unknown, shape: Shape): void => {
    path.push(key);
    visit(value, shape);
    path.pop();
  };
  visit(graph, top);
  return parts;
}

/** Gives the key at `path` a name that no version knows, so that it is still kept and still does nothing. */
function setAside<T>(holder: T, [key, ...rest]: Path, version: number): T {
  if (rest.length > 0) {
    return mapEntries(holder, (value, each) => (each === String(key) ? setAside(value, rest, version) : value));
  }
  let name = `${key} (version ${version})`;
  while (Object.hasOwn(holder as object, name)) name += "_";
  return mapEntries(
    holder,
    (value) => value,
    (each) => (each === key ? name : each),
  );
}

function raiseOne(before: Graph | undefined, after: Graph, least: number, shape: Shape): Graph {
  const parts = laterParts(after, shape);
  // Nodes move, so a part is known by its key and its value rather than by its path.
  const identify = ({ path, value }: LaterPart): string => JSON.stringify([path.at(-1), value]);
  const old = new Set(before && parts.length > 0 ? laterParts(before, shape).map(identify) : []);
  const isNew = (part: LaterPart): boolean => !old.has(identify(part));
  const version = parts.filter(isNew).reduce((most, { since }) => Math.max(most, since), least);
  if (!(version > after.statewood)) return after;
  // A key that did nothing would come to life in the new version, and change the run.
  const dormant = parts.filter((part) => part.isKey && part.since <= version && !isNew(part));
  const quiet = dormant.reduce((graph, { path }) => setAside(graph, path, after.statewood), after);
  return { ...quiet, statewood: version as Graph["statewood"] };
}

/**
 * `after`, with its version raised if it has a key or a form that needs a later one and that `before` did not have.
 * The same goes for the graphs that it carries, and a file is raised along with them. The run does not change.
 */
export function withNeededVersion(before: Graph | undefined, after: Graph, shape: Shape = GRAPH_SHAPE): Graph {
  if (after === before) return after;
  let least = 0;
  const graphs = mapEntries(after.graphs, (inner, path) => {
    if (!isRecord(inner)) return inner;
    const earlier = own(before?.graphs, path);
    const raised = withNeededVersion(isRecord(earlier) ? earlier : undefined, inner as unknown as Graph, shape);
    if (raised.statewood !== (earlier?.statewood ?? 1)) least = Math.max(least, raised.statewood);
    return raised;
  });
  return raiseOne(before, graphs === after.graphs ? after : { ...after, graphs }, least, shape);
}

function listAll(graph: Graph): Graph {
  if (!isRecord(graph)) return graph;
  return mapEntries(graph, (section, name) => {
    if (name === "graphs") return mapEntries(section, (inner) => listAll(inner as Graph));
    const holder = own<string>(PARAMETER_KEYS, name);
    if (!holder) return section;
    return mapEntries(section, (declaration) =>
      mapEntries(declaration, (value, key) =>
        key === holder && isRecord(value) ? listParameters(value as WrittenParameters) : value,
      ),
    );
  });
}

/**
 * The graph, and those that it carries, with every `params` and `payload` as a list, and at version 2 if that changed
 * anything. If nothing changed, it is the very same object. The run does not change.
 */
export function withParameterLists(graph: Graph): Graph {
  return withNeededVersion(graph, listAll(graph));
}
