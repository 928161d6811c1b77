// The validator's tables as a JSON Schema. Draft 7 is the latest that every common text editor reads in full.
import { SCENE_SHAPE, SCENE_VERSION } from "../../src/arena/scene.ts";
import { type ObjectShape, type Shape, shapeInside } from "../../src/compiler/graph/basic-shapes.ts";
import { FORMAT_VERSION } from "../../src/compiler/graph/limits.ts";
import * as shapes from "../../src/compiler/graph/schema.ts";
import type { TreeKind } from "../../src/compiler/graph/types.ts";
import { SHARED_KEYS, SHARED_SINCE } from "../../src/compiler/graph/uses.ts";
import { MAP_VALUES, VALUE_TYPES } from "../../src/compiler/graph/value-types.ts";
import { canvas } from "../../src/editor/text/en/canvas.ts";
import { SNAPSHOT, squadShape } from "../../src/runtime/saving/format.ts";
import { SPELLED_NUMBERS } from "../../src/runtime/saving/values.ts";
import { type Descriptions, GRAPH, NODE, STATE, TREE_NODE } from "./descriptions.ts";

type Schema = Record<string, unknown>;

// Draft 7 ignores whatever is beside a $ref, such as a description.
const refer = (name: string): Schema => ({ allOf: [{ $ref: `#/definitions/${name}` }] });
const listOf = (items: Schema): Schema => ({ type: "array", items });
const mapOf = (values: Schema): Schema => ({ type: "object", additionalProperties: values });

const text = { type: "string" };
const number = { type: "number" };
const name = { ...text, minLength: 1 };
const amount = { type: ["number", "string"] };
const axis = { ...number, description: "One axis of a vector." };
const vector = {
  anyOf: [
    { ...listOf(number), minItems: 2, maxItems: 3 },
    { type: "object", properties: { x: axis, y: axis, z: axis }, required: ["x", "y"] },
  ],
};
const literal = {
  anyOf: [
    { type: ["number", "boolean", "string", "null"] },
    listOf(number),
    listOf({ type: ["string", "null"] }),
    listOf(vector),
  ],
};

// Not every reader of a schema knows Unicode's classes, so all that lies beyond ASCII passes for a letter.
const LETTER = "[A-Za-z_]|[^\\x00-\\x7f]";
const NOT_TYPE_NAMES = [...VALUE_TYPES.filter((type) => !type.endsWith("[]")), "task", "unknown"].join("|");
const TYPE_NAME = `(?!(${NOT_TYPE_NAMES})($|[,\\[]))(${LETTER})(${LETTER}|\\d)*`;
const TYPE_PATTERN = `^(${TYPE_NAME}(\\[\\])?|map<(string|ref|${TYPE_NAME}), ?(${MAP_VALUES.join("|")})>)$`;

const map = {
  anyOf: [number, { type: "boolean" }, vector].map((value) =>
    listOf({ type: "array", items: [text, value], minItems: 2, maxItems: 2 }),
  ),
};

/** The validator tests these with functions, so they are known by the phrase that its messages use. */
const VALUES = new Map<string, Schema>([
  ["any-value", {}],
  ["any-text", text],
  ["a-number", number],
  ["whole-number", { type: "integer" }],
  ["a-boolean", { type: "boolean" }],
  ["number-or-expression", amount],
  ["quoted-code", text],
  ["name-or-names", { anyOf: [name, { ...listOf(name), minItems: 1 }] }],
  ["a-node", { type: "object", required: ["id"], properties: { id: text } }],
  ["a-literal", refer("literal")],
  ["typed-literal", { anyOf: [refer("literal"), refer("map")] }],
]);

function fromValue({ expected, fits, min }: Extract<Shape, { fits: unknown }>): Schema {
  const range = /^(\S+) … (\S+)$/.exec(expected);
  if (range) return { ...number, minimum: Number(range[1]), maximum: Number(range[2]) };
  const schema = VALUES.get(expected);
  if (!schema) throw new Error(`Say in VALUES how a JSON Schema spells "${expected}".`);
  if (schema === amount && fits(true)) return { type: [...amount.type, "boolean"] };
  if (schema === number && fits("NaN")) return { anyOf: [number, { enum: SPELLED_NUMBERS }] };
  return min === undefined ? schema : { ...schema, minimum: min };
}

function fromShape(shape: Shape, descriptions: Descriptions): Schema {
  if ("fits" in shape) return fromValue(shape);
  // The choices stay listed beside a declared type, so that a text editor offers them.
  if ("other" in shape) return { anyOf: [{ enum: shape.choices }, { ...text, pattern: TYPE_PATTERN }] };
  if ("choices" in shape) return { enum: shape.choices };
  if ("list" in shape) return listOf(fromShape(shape.list, descriptions));
  if ("map" in shape) return mapOf(fromShape(shape.map, descriptions));
  if ("asList" in shape) return { anyOf: [shape.asList, shape.otherwise].map((form) => fromShape(form, descriptions)) };
  if ("asObject" in shape)
    return { anyOf: [shape.otherwise, shape.asObject].map((form) => fromShape(form, descriptions)) };
  if ("node" in shape) return refer(shape.node);
  const object = fromObject(shape, descriptions);
  return shape.short ? { anyOf: [fromShape(shape.short, descriptions), object] } : object;
}

function describeKeys(keys: ObjectShape["keys"], descriptions: Descriptions): Record<string, Schema> {
  const describe = (key: string, shape: Shape): Schema => {
    const entry = descriptions[key];
    if (!entry) throw new Error(`Describe the key "${key}" in descriptions.ts.`);
    const [description, inner] = typeof entry === "string" ? [entry, {}] : entry;
    return { description, ...fromShape(shape, inner) };
  };
  return Object.fromEntries(Object.entries(keys).map(([key, shape]) => [key, describe(key, shape)]));
}

function fromObject({ keys, required }: ObjectShape, descriptions: Descriptions) {
  return { type: "object", required, properties: describeKeys(keys, descriptions), additionalProperties: false };
}

/** The keys that every node has are described once, and the others only where the kind allows them. */
function treeNode(): { properties: Record<string, Schema> } & Schema {
  const { required, properties } = fromObject(shapes.ANY_TREE_SHAPE, TREE_NODE);
  const common = new Set([...Object.keys(NODE), "kind"]);
  const kinds = [...shapes.TREE_SHAPES] as [TreeKind, ObjectShape][];
  Object.assign(properties.kind!, { enumDescriptions: kinds.map(([kind]) => canvas[`canvas.kind.${kind}.help`]) });
  return {
    type: "object",
    required,
    properties: Object.fromEntries([...common].map((key) => [key, properties[key]!])),
    allOf: kinds.map(([kind, shape]) => ({
      if: { properties: { kind: { const: kind } }, required: ["kind"] },
      then: {
        required: shape.required,
        properties: Object.fromEntries(Object.keys(shape.keys).map((key) => [key, common.has(key) || properties[key]])),
        additionalProperties: false,
      },
    })),
  };
}

/** Rules out the keys and forms that came after `version`. Nothing if the shape has none. */
function withoutLater(shape: Shape, version: number): Schema | false | undefined {
  if ((shape.since ?? 0) > version) return false;
  if ("other" in shape && (shape.other!.since ?? 0) > version) return { enum: shape.choices };
  if ("node" in shape) return refer(`${shape.node}-${version}`);
  const under = (keyword: string, inner: Shape, rest?: Schema): Schema | undefined => {
    const rule = withoutLater(inner, version);
    return rule === undefined ? undefined : { ...rest, [keyword]: rule };
  };
  if ("list" in shape) return under("items", shape.list, { type: "array" });
  if ("map" in shape) return under("additionalProperties", shape.map, { type: "object" });
  if ("otherwise" in shape) {
    const [type, form] = "asList" in shape ? ["array", shape.asList] : ["object", shape.asObject];
    const branches = { ...under("then", form), ...under("else", shape.otherwise) };
    return Object.keys(branches).length > 0 ? { if: { type }, ...branches } : undefined;
  }
  const properties =
    "keys" in shape ? Object.entries(shape.keys).flatMap(([key, inner]) => under(key, inner) ?? []) : [];
  const type = "short" in shape ? ["object", "string"] : "object";
  const short = "short" in shape ? withoutLater(shape.short!, version) : undefined;
  const whole = properties.length > 0 ? { type, properties: Object.assign({}, ...properties) } : undefined;
  return short === undefined ? whole : { ...whole, anyOf: [{ type: "object" }, short] };
}

const VERSIONS = Array.from({ length: FORMAT_VERSION }, (_, at) => at + 1);
const EARLIER_VERSIONS = VERSIONS.slice(0, -1);

export function graphSchema(): Schema {
  const [state, tree] = [fromObject(shapes.STATE_SHAPE, STATE), treeNode()];
  const graph = fromObject({ keys: { ...shapes.GRAPH_SHAPE.keys, scene: SCENE_SHAPE } }, GRAPH);

  // What the validator checks in code rather than in its tables.
  for (const node of [state, tree]) Object.assign(node.properties.id!, { pattern: "^[^/]+$" });
  Object.assign(graph.properties.statewood!, { enum: VERSIONS });
  Object.assign(graph.properties.graphs!, mapOf({ $ref: "#" }));
  Object.assign((graph.properties.scene!.properties as Record<string, Schema>).version!, { const: SCENE_VERSION });

  const earlierNodes = EARLIER_VERSIONS.flatMap((version) => [
    [`state-${version}`, withoutLater(shapes.STATE_SHAPE, version)],
    [`tree-${version}`, withoutLater(shapes.ANY_TREE_SHAPE, version)],
  ]);

  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "A statewood graph",
    description: 'The shape of a *.statewood.json file. "statewood check" also checks its names and expressions.',
    ...graph,
    required: ["statewood"],
    // A file without a root holds only declarations.
    anyOf: [
      { required: shapes.GRAPH_SHAPE.required },
      {
        properties: { statewood: { ...graph.properties.statewood, enum: VERSIONS.slice(SHARED_SINCE - 1) } },
        propertyNames: { enum: SHARED_KEYS },
      },
    ],
    allOf: EARLIER_VERSIONS.map((version) => ({
      if: { properties: { statewood: { const: version } } },
      then: withoutLater(shapes.GRAPH_SHAPE, version),
    })),
    // VS Code's keywords. The editor and the command line read both.
    allowComments: true,
    allowTrailingCommas: true,
    definitions: { state, tree, literal, map, ...Object.fromEntries(earlierNodes) },
  };
}

/** A shape that is used in several places is defined once. */
export function snapshotSchema(): Schema {
  const inside = (shape: Shape, key: string): Shape => {
    const held = shapeInside(shape, key)!;
    return "list" in held ? held.list : held;
  };
  const named = {
    value: inside(SNAPSHOT, "variables"),
    event: inside(SNAPSHOT, "events"),
    clock: inside(SNAPSHOT, "cooldowns"),
    agent: SNAPSHOT,
    squad: squadShape(),
  };
  function convert(shape: Shape, isDefinition = false): Schema {
    const name = !isDefinition && Object.entries(named).find(([, each]) => each === shape)?.[0];
    if (name) return { $ref: `#/definitions/${name}` };
    if ("list" in shape) return listOf(convert(shape.list));
    if (!("keys" in shape)) return fromShape(shape, {});
    const properties = Object.fromEntries(Object.entries(shape.keys).map(([key, inner]) => [key, convert(inner)]));
    return { type: "object", required: shape.required, properties, additionalProperties: false };
  }
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "A statewood snapshot",
    description: "A saved agent, or a saved squad. docs/snapshots.md says what each key means.",
    oneOf: [convert(named.agent), convert(named.squad)],
    definitions: Object.fromEntries(Object.entries(named).map(([name, shape]) => [name, convert(shape, true)])),
  };
}
