// Adding declarations, and changing one in ways that touch several keys.

import { type Address, setAt, setKeys, valueAt } from "../analysis/editing/address.ts";
import { mapGraphs } from "../analysis/editing/graphs.ts";
import { type Changes, patch, unlessEmpty } from "../analysis/editing/records.ts";
import { longCondition } from "../analysis/names/code.ts";
import { isTypedEntry, shortestEntry } from "../compiler/graph/context.ts";
import { listParameters } from "../compiler/graph/parameters.ts";
import type {
  ContextDeclaration,
  ContextEntry,
  Graph,
  HostDeclaration,
  Literal,
  NamedParameter,
  ValueType,
  VariableDeclaration,
  WrittenParameters,
} from "../compiler/graph/types.ts";
import { fromLiteral, parseType } from "../compiler/graph/value-types.ts";
import { own } from "../compiler/graph/values.ts";
import { quote } from "../compiler/language/tokens.ts";

/** A task that ended at once could not be watched, so a new one takes a second. */
const TASK_PREVIEW = "if (taskTime >= 1) { finish() }";

export function declareVariable(graph: Graph, name: string, type: ValueType): Graph {
  return setAt(graph, { path: ["blackboard", name] }, { type });
}

export function declareHost(graph: Graph, name: string, declaration: HostDeclaration): Graph {
  const { params, returns, preview, says, category, note } = declaration;
  return setKeys(
    graph,
    { path: ["host", name] },
    {
      params: unlessEmpty(listParameters(params)),
      returns,
      preview: preview ?? (returns === "task" ? TASK_PREVIEW : undefined),
      says,
      category,
      note,
    },
  );
}

/** Writes the `params` or the `payload` at `at` as a list, with `added` at its end. */
export function listParametersAt(graph: Graph, at: Address, ...added: NamedParameter[]): Graph {
  return setAt(graph, at, [...listParameters(valueAt(graph, at) as WrittenParameters | undefined), ...added]);
}

/** Changes what a host function gives. A preview that the user wrote is kept. */
export function setReturns(graph: Graph, name: string, returns: HostDeclaration["returns"]): Graph {
  const old = own(graph.host, name)?.preview;
  const written = old === TASK_PREVIEW ? undefined : old;
  const preview = written ?? (returns === "task" ? TASK_PREVIEW : undefined);
  return setKeys(graph, { path: ["host", name] }, { returns, preview });
}

/** The keys that change along with a declaration's type. */
function retyping(declared: ContextDeclaration, type: ValueType): Changes<ContextDeclaration> {
  const fits = (literal: unknown): boolean => fromLiteral(parseType(type), literal) !== undefined;
  return {
    type,
    default: fits(declared.default) ? declared.default : undefined,
    options: declared.options?.every(fits) ? declared.options : undefined,
    ...(type === "number" ? {} : { min: undefined, max: undefined }),
  };
}

/** Changes a variable's type, and drops the settings and the variants' values that no longer fit it. */
export function setVariableType(graph: Graph, name: string, type: ValueType): Graph {
  const declared = own(graph.blackboard, name) as VariableDeclaration;
  const fits = (literal: unknown): boolean => fromLiteral(parseType(type), literal) !== undefined;
  const changed = setKeys(graph, { path: ["blackboard", name] }, retyping(declared, type));
  return Object.entries(graph.variants ?? {})
    .filter(([, variant]) => !fits(own(variant.values, name)))
    .reduce((rest, [variant]) => setAt(rest, { path: ["variants", variant, "values", name] }, undefined), changed);
}

/** A payload field has one type, so this changes it in every event that has it. */
export function setFieldType(file: Graph, field: string, type: ValueType): Graph {
  return mapGraphs(file, (graph) =>
    Object.entries(graph.events ?? {}).reduce((rest, [name, { payload }]) => {
      const index = listParameters(payload).findIndex((each) => each.name === field);
      const keys = Array.isArray(payload) ? [index, "type"] : [field];
      return index < 0 ? rest : setAt(rest, { path: ["events", name, "payload", ...keys] }, type);
    }, graph),
  );
}

/** Spells a named condition as an object, so that it can take more keys than `when`. */
export function lengthenCondition(graph: Graph, name: string): Graph {
  return setAt(graph, { path: ["conditions", name] }, longCondition(own(graph.conditions, name)!));
}

/** A context entry with another type, and without the settings that no longer fit. A bare value stays one if it can. */
export function retypedEntry(entry: ContextEntry, type: ValueType): ContextEntry {
  return isTypedEntry(entry) ? patch(entry, retyping(entry, type)) : shortestEntry({ type });
}

/** A value as code. An array is taken for a vector. */
export function literalCode(literal: Literal): string {
  if (Array.isArray(literal)) return `vec(${literal.join(", ")})`;
  return typeof literal === "string" ? quote(literal) : String(literal);
}
