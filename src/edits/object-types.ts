// Changes to a declared type's fields, which the values in `objects` and in scenarios follow.
import { setAt, valueIn } from "../analysis/editing/address.ts";
import { declaredTypes, fieldValuePaths, typesOfObjects } from "../analysis/names/object-types.ts";
import type { Graph, Literal, ValueType } from "../compiler/graph/types.ts";
import { fromLiteral, parseType } from "../compiler/graph/value-types.ts";

/** Adds a field, changes its type or, with no `type`, removes it. A value that then fits no type goes. */
export function setObjectField(graph: Graph, holder: string, field: string, type: ValueType | undefined): Graph {
  const changed = setAt(graph, { path: ["types", holder, "fields", field] }, type);
  const types = [...declaredTypes(changed).values()].flatMap((fields) => fields.get(field) ?? []).map(parseType);
  return fieldValuePaths(graph)
    .filter((path) => path.at(-1) === field)
    .filter((path) => types.every((each) => fromLiteral(each, valueIn(graph, path)) === undefined))
    .reduce((rest, path) => setAt(rest, { path }, undefined), changed);
}

/**
 * The fields that an object can have. It names no type, so they are those of the types that the file uses it as, or
 * else of each type that has all the fields that it sets.
 */
export function fieldsOfObject(file: Graph, name: string, values: Record<string, Literal>): Map<string, ValueType> {
  const types = [...declaredTypes(file)];
  const usedAs = typesOfObjects(file).get(name);
  const fitting = types.filter(([, fields]) => Object.keys(values).every((field) => fields.has(field)));
  const used = fitting.filter(([type]) => usedAs?.has(type));
  const likely = [used, fitting].find((each) => each.length > 0) ?? types;
  return new Map(likely.flatMap(([, fields]) => [...fields]));
}
