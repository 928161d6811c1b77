// The shape that the editor's views rely on: the runtime's schema, less what only makes a value wrong rather than undrawable.

import * as basic from "../compiler/graph/basic-shapes.ts";
import * as schema from "../compiler/graph/schema.ts";
import { isRecord } from "../compiler/graph/values.ts";

export type Test = (value: unknown) => boolean;

export interface ObjectShape {
  keys: Record<string, Shape>;
  /** The keys that must be there, each with what stands in for it. */
  required?: Record<string, unknown>;
  /** A shorter spelling that is not an object. */
  or?: Test;
  isNode?: boolean;
}

export type Shape =
  Test | ObjectShape | { list: Shape } | { record: Shape; or?: Test } | { asList: Shape; otherwise: Shape };

const text: Test = (value) => typeof value === "string";
const literal: Test = (value) => (Array.isArray(value) ? value.every(literal) : !isRecord(value));

const STAND_INS: Record<string, unknown> = {
  id: "?",
  name: "?",
  kind: "action",
  type: "number",
  when: "",
  do: "",
  event: [],
  each: "?",
  in: "",
  value: "",
  item: "",
  bonus: "",
  limit: "",
  root: { id: "Root" },
};

/** An empty name, or a list of mixed values, is an error that a field can show. */
const LOOSER = new Map<basic.Shape, Test>([
  [schema.names, (value) => text(value) || (Array.isArray(value) && value.every(text))],
  [schema.literal, literal],
  [schema.typedLiteral, literal],
]);

const nodeShapes: Record<"state" | "tree", ObjectShape> = { state: { keys: {} }, tree: { keys: {} } };

function objectShape({ keys, required = [], short }: basic.ObjectShape): ObjectShape {
  return {
    keys: Object.fromEntries(Object.entries(keys).map(([key, shape]) => [key, drawable(shape)])),
    required: Object.fromEntries(required.map((key) => [key, STAND_INS[key]])),
    or: short && (drawable(short) as Test),
  };
}

function drawable(shape: basic.Shape): Shape {
  if ("fits" in shape) return LOOSER.get(shape) ?? shape.fits;
  if ("choices" in shape) return (value) => shape.choices.includes(value as string) || !!shape.other?.fits(value);
  if ("list" in shape) return { list: drawable(shape.list) };
  if ("map" in shape) return { record: drawable(shape.map) };
  if ("asList" in shape) return { asList: drawable(shape.asList), otherwise: drawable(shape.otherwise) };
  if ("asObject" in shape)
    return { ...(drawable(shape.asObject) as ObjectShape), or: drawable(shape.otherwise) as Test };
  return "node" in shape ? nodeShapes[shape.node] : objectShape(shape);
}

/** `foreign` are the keys that would make views take it for the other kind of node. */
function defineNode(kind: "state" | "tree", source: basic.ObjectShape, foreign: string[]): void {
  const shape = objectShape(source);
  for (const key of foreign) shape.keys[key] = () => false;
  shape.keys.id = (value) => text(value) && value !== "";
  Object.assign(nodeShapes[kind], shape, { isNode: true });
}

defineNode("state", schema.STATE_SHAPE, ["kind", "child"]);
defineNode("tree", schema.ANY_TREE_SHAPE, ["transitions", "tree", "timers", "listen", "initial"]);

const { number, boolean } = basic;
const layoutKeys = {
  x: number,
  y: number,
  width: number,
  height: number,
  collapsed: boolean,
  sideways: boolean,
  color: basic.text,
};

export const GRAPH_SHAPE: ObjectShape = objectShape({
  ...schema.GRAPH_SHAPE,
  // Scenarios are not drawn from the file, but from what playing them gives.
  keys: { ...schema.GRAPH_SHAPE.keys, scenarios: basic.anything, layout: { map: { keys: layoutKeys } } },
});
GRAPH_SHAPE.keys.graphs = { record: GRAPH_SHAPE };
