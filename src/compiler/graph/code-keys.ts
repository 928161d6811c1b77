// Where a graph holds code, as the schema says. These accept a damaged graph, and never go into the nodes below.
import { type CodeKind, formOf, type Shape, shapeInside } from "./basic-shapes.ts";
import { mapEntries } from "./mapping.ts";
import type { Path } from "./problem.ts";
import { ANY_TREE_SHAPE, GRAPH_SHAPE, STATE_SHAPE } from "./schema.ts";
import type { Graph, GraphNode } from "./types.ts";

/** The keys of every sort of node: code under a key that is wrong for its node today may be right after the next edit. */
const NODE_SHAPE: Shape = { keys: { ...ANY_TREE_SHAPE.keys, ...STATE_SHAPE.keys } };

export interface WrittenCode {
  text: string;
  kind: CodeKind;
  path: Path;
}

const shortKind = (shape: Shape): CodeKind | undefined => ("short" in shape ? shape.short! : shape).code;

/** Each shape that `shape` can have directly inside it. */
function innerShapes(shape: Shape): Shape[] {
  if ("otherwise" in shape) return ["asList" in shape ? shape.asList : shape.asObject, shape.otherwise];
  return "keys" in shape ? Object.values(shape.keys) : [shapeInside(shape, "") ?? []].flat();
}

const holding = new Map<Shape, boolean>();

/** Scenarios and layout can be most of a file, so a walk leaves out what cannot hold code. */
function holdsCode(shape: Shape): boolean {
  if (!holding.has(shape)) holding.set(shape, shortKind(shape) !== undefined || innerShapes(shape).some(holdsCode));
  return holding.get(shape)!;
}

function mapShaped<T>(value: T, shape: Shape | undefined, path: Path, change: (code: WrittenCode) => string): T {
  if (!shape || !holdsCode(shape)) return value;
  const form = formOf(shape, value);
  const kind = shortKind(form);
  if (typeof value === "string") return kind ? (change({ text: value, kind, path }) as T) : value;
  return mapEntries(value, (item, key) =>
    mapShaped(item, shapeInside(form, key), [...path, Array.isArray(value) ? Number(key) : key], change),
  );
}

/** Changes the code in a node's own keys, or in a graph's declarations. */
export function mapCode<T extends Graph | GraphNode>(
  holder: T,
  sort: "graph" | "node",
  change: (code: WrittenCode) => string,
): T {
  return mapShaped(holder, sort === "graph" ? GRAPH_SHAPE : NODE_SHAPE, [], change);
}

/** The code in a node's own keys, or in a graph's declarations. */
export function codeIn(holder: Graph | GraphNode, sort: "graph" | "node"): WrittenCode[] {
  const found: WrittenCode[] = [];
  mapCode(holder, sort, (code) => {
    found.push(code);
    return code.text;
  });
  return found;
}

/** The kind of code that belongs at a path, whether or not any is written there. */
export function codeKindAt(sort: "graph" | "node", path: Path): CodeKind | undefined {
  const shape = path.reduce<Shape | undefined>(
    (outer, key) => outer && shapeInside(formOf(outer, typeof key === "number" ? [] : {}), String(key)),
    sort === "graph" ? GRAPH_SHAPE : NODE_SHAPE,
  );
  return shape && shortKind(shape);
}

/** The kind of code under a key of this name, which is the same wherever the schema has that key. */
export function codeKindOfKey(key: string): CodeKind | undefined {
  const search = (shape: Shape): CodeKind | undefined =>
    ("keys" in shape ? shapeInside(shape, key)?.code : undefined) ??
    innerShapes(shape).filter(holdsCode).map(search).find(Boolean);
  return search(NODE_SHAPE) ?? search(GRAPH_SHAPE);
}
