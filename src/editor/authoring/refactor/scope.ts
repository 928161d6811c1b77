// The names that code may use at one place, for completion, quick fixes and the lists that build code.

import { type Address, lineage, nodeIndex, valueAt } from "../../../analysis/editing/address.ts";
import { type CodeKind, codeKindAt, longCondition } from "../../../analysis/names/code.ts";
import { listParameters } from "../../../compiler/graph/parameters.ts";
import type { Graph, HostDeclaration, Literal, ValueType, WrittenParameters } from "../../../compiler/graph/types.ts";
import { parseType, printType, readType, writtenType } from "../../../compiler/graph/value-types.ts";
import {
  BUILTIN_FUNCTIONS,
  BUILTIN_STATEMENTS,
  BUILTIN_VALUES,
  type Signature,
} from "../../../compiler/language/builtins.ts";
import { offeredFunctions, usualArgument } from "../../project/document/arena-offers.ts";
import { declaredIn, knownEvents } from "../../project/document/declared.ts";

export interface Slot {
  name: string;
  /** Absent where any type will do. */
  type?: ValueType;
  options?: readonly Literal[];
  /** What the lists start it at. */
  usual?: number;
}

export interface Entry extends Omit<Slot, "type"> {
  origin: "parameter" | "field" | "context" | "blackboard" | "condition" | "host" | "builtin";
  /** Absent for a call that gives nothing. */
  type?: ValueType | "task";
  /** Present for what has to be called. */
  params?: readonly Slot[];
  assignable?: boolean;
  note?: string;
  /** For a host function that the arena offers: how the graph has to declare it before it can be called. */
  undeclared?: HostDeclaration;
}

export interface CodeScope {
  kind: CodeKind;
  values: ReadonlyMap<string, Entry>;
  calls: ReadonlyMap<string, Entry>;
  fields: ReadonlyMap<string, ValueType>;
  events: () => readonly string[];
  payload: (event: string) => readonly Slot[];
  nodes: () => readonly string[];
}

/** A flag reads as a boolean. */
function typeInCode(type: ValueType): ValueType {
  return printType(readType(parseType(type)));
}

function slotsOf(params: WrittenParameters | undefined): Slot[] {
  return listParameters(params).map((param) => ({ ...param, type: typeInCode(param.type) }));
}

/** The first entry of a name hides the later ones. */
function byName(entries: Entry[]): Map<string, Entry> {
  const table = new Map<string, Entry>();
  for (const entry of entries) if (!table.has(entry.name)) table.set(entry.name, entry);
  return table;
}

function contextEntries(graph: Graph, { node, path }: Address): Entry[] {
  // A condition or a preview sees the context of wherever it is read.
  const isDefinition = node === undefined && (path[0] === "conditions" || path[0] === "host");
  const holders = isDefinition ? Array.from(nodeIndex(graph).values(), (each) => each.node) : lineage(graph, node);
  return holders
    .flatMap((holder) => Object.entries(holder.context ?? {}))
    .map(([name, literal]) => ({ name, origin: "context", type: writtenType(literal), assignable: true }));
}

function builtinValues(graph: Graph, { node, path }: Address): Entry[] {
  const inTask = path[2] === "preview" && valueAt(graph, { path: ["host", path[1]!, "returns"] }) === "task";
  const offered = new Map([
    ["taskTime", inTask],
    ["fromState", node === undefined || path[0] === "enter"],
    ["toState", node === undefined || path[0] === "exit"],
  ]);
  return Object.entries(BUILTIN_VALUES)
    .filter(([name]) => offered.get(name) ?? true)
    .map(([name, type]) => ({ name, type: printType(type), origin: "builtin" }));
}

function builtinCalls({ path }: Address): Entry[] {
  const written = (params: Signature["params"]): Slot[] =>
    params.map(({ name, type }) => ({ name, type: printType(type) }));
  const statements = Object.entries(BUILTIN_STATEMENTS).filter(([name]) => name === "log" || path[0] !== "sense");
  return [
    ...Object.entries(BUILTIN_FUNCTIONS).map(([name, { params, returns }]) => ({
      name,
      params: written(params),
      type: printType(returns),
    })),
    ...statements.map(([name, { params }]) => ({ name, params: written(params) })),
  ].map((entry) => ({ ...entry, origin: "builtin" }));
}

export function scopeAt(file: Graph, graph: Graph, at: Address): CodeScope {
  const ownParams = at.node === undefined ? valueAt(graph, { path: [...at.path.slice(0, 2), "params"] }) : undefined;
  const params = slotsOf(ownParams as WrittenParameters).map((slot): Entry => ({ ...slot, origin: "parameter" }));
  const variables = declaredIn(file, "blackboard").map(({ name, declaration: declared }): Entry => {
    const { type, options, note } = declared;
    return { name, origin: "blackboard", type: typeInCode(type), options, note, assignable: !declared.const };
  });
  const conditions = Object.entries(graph.conditions ?? {}).map(([name, written]): Entry => {
    const { when, params, note } = longCondition(written);
    const slots = slotsOf(params);
    return {
      name,
      origin: "condition",
      type: "boolean",
      params: slots.length > 0 ? slots : undefined,
      note: note ?? when,
    };
  });
  const hostSlots = (host: string, params: HostDeclaration["params"]): Slot[] =>
    slotsOf(params).map((slot) => ({ ...slot, usual: usualArgument(file, host, slot.name) }));
  const hosts = declaredIn(file, "host").map(({ name, declaration: { params, returns, note } }): Entry => {
    const type = returns === "flag" ? "boolean" : returns;
    return { name, origin: "host", type, params: hostSlots(name, params), note };
  });
  const offered = Array.from(offeredFunctions(file), ([name, undeclared]): Entry => {
    const { params, returns, note } = undeclared;
    return { name, origin: "host", type: returns, params: hostSlots(name, params), note, undeclared };
  });
  const events = new Map(declaredIn(file, "events").map(({ name, declaration }) => [name, declaration]));
  const plain = conditions.filter((entry) => !entry.params);
  return {
    kind: codeKindAt(file, graph, at),
    values: byName([...params, ...contextEntries(graph, at), ...variables, ...plain, ...builtinValues(graph, at)]),
    calls: byName([...conditions.filter((entry) => entry.params), ...hosts, ...builtinCalls(at), ...offered]),
    fields: new Map(
      [...events.values()].flatMap(({ payload }) => slotsOf(payload).map(({ name, type }) => [name, type!])),
    ),
    events: () => knownEvents(file).map(({ name }) => name),
    payload: (event) => slotsOf(events.get(event)?.payload),
    nodes: () => [...nodeIndex(graph).keys()],
  };
}
