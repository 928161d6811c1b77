// The types of objects that a file and its carried graphs declare, and the objects that stand in for the game's.
// A file may be damaged, so any part of it can be anything.

import { walkNodes } from "../../compiler/graph/nodes.ts";
import { listParameters } from "../../compiler/graph/parameters.ts";
import type { Path, Place } from "../../compiler/graph/problem.ts";
import type { Graph, GraphNode, ValueType, WrittenParameters } from "../../compiler/graph/types.ts";
import { declaredName, holdsRefs, parseType, refsIn, UNKNOWN } from "../../compiler/graph/value-types.ts";
import { isRecord } from "../../compiler/graph/values.ts";
import { OWNER_NAME } from "../../compiler/language/code.ts";
import { tokenize, unquote } from "../../compiler/language/tokens.ts";
import { valueIn } from "../editing/address.ts";
import { graphsOf } from "../editing/graphs.ts";
import { SET_ASIDE } from "../editing/records.ts";
import { calledName, matchPaths } from "./code.ts";
import { declaredIn } from "./declared.ts";

const STEP = "scenarios.*.steps.*";
const OBJECTS = ["objects.*", "scenarios.*.objects.*", `${STEP}.objects.*`];

/** Where a graph gives an object some fields. Each path ends in the object's name. */
export function objectPaths(graph: Graph): Path[] {
  return OBJECTS.flatMap((pattern) => matchPaths(graph, pattern));
}

/** Where it sets one. Each path ends in the object's name and the field's. */
export function fieldValuePaths(graph: Graph): Path[] {
  return OBJECTS.flatMap((pattern) => matchPaths(graph, `${pattern}.*`));
}

type DeclaredTypes = ReadonlyMap<string, ReadonlyMap<string, ValueType>>;

/** Each type with every field that some graph gives it. As in a run, the outermost declaration of a field wins. */
export function declaredTypes(file: Graph): DeclaredTypes {
  const types = new Map<string, Map<string, ValueType>>();
  for (const graph of graphsOf(file).values()) {
    for (const [name, declaration] of Object.entries(isRecord(graph.types) ? graph.types : {})) {
      if (name === SET_ASIDE) continue;
      const fields = types.get(name) ?? new Map<string, ValueType>();
      types.set(name, fields);
      for (const [key, type] of Object.entries(declaration?.fields ?? {}))
        if (key !== SET_ASIDE && !fields.has(key)) fields.set(key, type);
    }
  }
  return types;
}

export function declaredOwner(file: Graph): string | undefined {
  return [...graphsOf(file).values()].find(({ owner }) => typeof owner === "string")?.owner;
}

function typesWithField(types: DeclaredTypes, field: string): string[] {
  return [...types].filter(([, fields]) => fields.has(field)).map(([name]) => name);
}

/** A place where a file gives an object by its name, as a value. */
interface ObjectValue {
  name: string;
  /** The declared type that it has there, if not just a ref. */
  type: string | undefined;
  place: Place;
  /** Its quotation mark, if it is an argument in a key of a scenario's `host`, or in one of its `calls`. */
  mark?: "'" | '"';
}

/** A text inside a literal, with the way to it. */
class Leaf {
  readonly name: string;
  readonly path: Path;

  constructor(name: string, path: Path) {
    this.name = name;
    this.path = path;
  }
}

function withLeaves(literal: unknown, path: Path): unknown {
  if (Array.isArray(literal)) return literal.map((item, at) => withLeaves(item, [...path, at]));
  return typeof literal === "string" ? new Leaf(literal, path) : literal;
}

/** The objects among the arguments in a key such as `canSee("wolf", 8)`. */
function* objectsInCall(key: string, params: WrittenParameters | undefined, place: Place): Generator<ObjectValue> {
  const types = listParameters(params).map((param) => parseType(param?.type));
  let [depth, index] = [0, 0];
  for (const { kind, text, start, end } of key.includes("(") ? tokenize(key) : []) {
    const type = types[index] ?? UNKNOWN;
    if (kind === "string" && holdsRefs(type))
      yield { name: unquote(text), type: declaredName(type), place: { ...place, start, end }, mark: text[0] as "'" };
    else if (text === "(" || text === "[") depth++;
    else if (text === ")" || text === "]") depth--;
    else if (text === "," && depth === 1) index++;
  }
}

/** Code cannot spell an object, so these are all the objects that a run without a game can meet, but for its owner. */
export function objectValues(file: Graph, folderPath?: string): ObjectValue[] {
  const types = declaredTypes(file);
  const variables = new Map(declaredIn(file, "blackboard").map((each) => [each.name, each.declaration?.type]));
  const hosts = new Map(declaredIn(file, "host").map((each) => [each.name, each.declaration]));
  const payloads = new Map(
    declaredIn(file, "events")
      .flatMap(({ declaration }) => listParameters(declaration?.payload))
      .map((each) => [each?.name, each?.type]),
  );
  const found: ObjectValue[] = [];
  for (const [at, graph] of graphsOf(file, folderPath)) {
    const pathsOf = (...patterns: string[]): Path[] => patterns.flatMap((each) => matchPaths(graph, each));
    const note = (written: string | undefined, path: Path, node?: GraphNode): void => {
      const type = parseType(written!);
      for (const leaf of holdsRefs(type) ? refsIn(type, withLeaves(valueIn(node ?? graph, path), path)) : [])
        if (leaf instanceof Leaf)
          found.push({
            name: leaf.name,
            type: declaredName(type),
            place: { file: at, ...(node && { node: node.id }), path: leaf.path },
          });
    };
    for (const { node } of walkNodes(graph.root))
      for (const path of node.context
        ? [...matchPaths(node, "context.*.default"), ...matchPaths(node, "context.*.options.*")]
        : [])
        note(valueIn(node, [...path.slice(0, 2), "type"]) as string, path, node);
    for (const path of pathsOf("blackboard.*.default", "blackboard.*.options.*"))
      note(variables.get(`${path[1]}`), path);
    for (const path of pathsOf(
      "variants.*.values.*",
      "scenarios.*.blackboard.*",
      `${STEP}.set.*`,
      `${STEP}.expect.blackboard.*`,
    ))
      note(variables.get(`${path.at(-1)}`), path);
    for (const path of pathsOf(`${STEP}.send.*.payload.*`)) note(payloads.get(`${path.at(-1)}`), path);
    for (const path of ["host", "conditions", "queries"].flatMap((table) =>
      pathsOf(`${table}.*.params.*.options.*`, `${table}.*.params.*.default`),
    ))
      note(valueIn(graph, [...path.slice(0, 4), "type"]) as string, path);
    for (const path of pathsOf("scenarios.*.host.*", `${STEP}.host.*`)) {
      const key = `${path.at(-1)}`;
      const host = hosts.get(calledName(key));
      note(host?.returns, path);
      found.push(...objectsInCall(key, host?.params, { file: at, path }));
    }
    for (const path of pathsOf(`${STEP}.expect.calls.*`)) {
      const call = String(valueIn(graph, path));
      found.push(...objectsInCall(call, hosts.get(calledName(call))?.params, { file: at, path }));
    }
    for (const path of fieldValuePaths(graph))
      for (const fields of types.values()) note(fields.get(`${path.at(-1)}`), path);
  }
  return found;
}

/** A form asks about each object of one file in turn. */
const objectTypes = new WeakMap<Graph, ReadonlyMap<string, ReadonlySet<string>>>();

/** An object does not say its type. These are the types of the places where the file names each one. */
export function typesOfObjects(file: Graph): ReadonlyMap<string, ReadonlySet<string>> {
  if (objectTypes.has(file)) return objectTypes.get(file)!;
  const found = new Map<string, Set<string>>();
  objectTypes.set(file, found);
  for (const { name, type } of [{ name: OWNER_NAME, type: declaredOwner(file) }, ...objectValues(file)])
    if (type !== undefined) found.set(name, (found.get(name) ?? new Set<string>()).add(type));
  return found;
}

/** The objects that have fields, or could have. */
export function knownObjects(file: Graph): string[] {
  const given = [...graphsOf(file).values()].flatMap(objectPaths).map((path) => `${path.at(-1)}`);
  return [...new Set([...typesOfObjects(file).keys(), ...given])];
}

/** The types whose field is meant where `objects` sets one: those of the object, or else all that have such a field. */
export function holdersOfValues(file: Graph): (path: Path) => string[] {
  const types = declaredTypes(file);
  const typesOf = types.size > 1 ? typesOfObjects(file) : undefined;
  return (path) => {
    const all = typesWithField(types, String(path.at(-1)));
    const known = all.filter((type) => typesOf?.get(String(path.at(-2)))?.has(type));
    return known.length > 0 ? known : all;
  };
}
