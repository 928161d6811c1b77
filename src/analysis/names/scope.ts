// What code can name at one place of a graph: for the binder to look up, and for completion to list.
import type { CodeKind } from "../../compiler/graph/basic-shapes.ts";
import { codeKindAt } from "../../compiler/graph/code-keys.ts";
import { contextDeclaration } from "../../compiler/graph/context.ts";
import { itemName } from "../../compiler/graph/nodes.ts";
import { listParameters } from "../../compiler/graph/parameters.ts";
import type { Path } from "../../compiler/graph/problem.ts";
import type {
  Graph,
  GraphNode,
  HostDeclaration,
  NamedParameter,
  TreeNode,
  WrittenParameters,
} from "../../compiler/graph/types.ts";
import {
  BOOLEAN,
  fromLiteral,
  NUMBER,
  parseType,
  readType,
  type Type,
  UNKNOWN,
} from "../../compiler/graph/value-types.ts";
import { isRecord, own } from "../../compiler/graph/values.ts";
import { Binder, type CodeSymbol, type Environment, type Goal } from "../../compiler/language/binder.ts";
import {
  BUILTIN_FUNCTIONS,
  BUILTIN_STATEMENTS,
  BUILTIN_VALUES,
  CURVE_PARAMETERS,
  type Parameter,
} from "../../compiler/language/builtins.ts";
import { itemType } from "../../compiler/language/check-collections.ts";
import type { ObjectField, OwnerQuestion } from "../../compiler/language/code.ts";
import { newField, newOwner } from "../../compiler/plan/object-types.ts";
import { type Address, lineage, nodeIndex, valueAt, valueIn } from "../editing/address.ts";
import { declarationsOf, linkedGraph } from "../editing/graphs.ts";
import { longCondition } from "./code.ts";
import { declaredIn, knownEvents, knownTags } from "./declared.ts";
import { definedNames, parameterOwner } from "./names.ts";
import { declaredOwner, declaredTypes } from "./object-types.ts";

export interface ListedParameter extends Parameter, Pick<NamedParameter, "min" | "max" | "unit"> {
  /** A number that does something, for a new call to start with. */
  usual?: number;
}

export interface ListedSymbol extends CodeSymbol {
  origin: Exclude<CodeSymbol["origin"], "event" | "node" | "claim" | "tag">;
  params?: readonly ListedParameter[];
  assignable?: boolean;
  note?: string;
  /** For a name that is on offer: gives a graph the declarations that it needs before it can use the name. */
  declare?(graph: Graph): Graph;
}

/** Host functions, and a type for `self`, that a graph could declare, such as the arena's. */
export interface HostOffers {
  functions: ReadonlyMap<string, HostDeclaration>;
  self?: { type: string; note: string };
  declare(graph: Graph, name: string): Graph;
  usualArgument(host: string, parameter: string): number | undefined;
}

type Symbols = ReadonlyMap<string, ListedSymbol>;

export interface CodeScope {
  goal: Goal;
  environment: Environment;
  values: Symbols;
  calls: Symbols;
  fields: ReadonlyMap<string, Type>;
  /** The names that a parameter or a comparison may want in quotes. */
  names(sort: NonNullable<Parameter["names"]>): string[];
}

/** A file may be damaged, so a declaration can be anything. */
function declaredType(written: unknown): Type {
  return typeof written === "string" ? readType(parseType(written)) : UNKNOWN;
}

function parametersIn(written: unknown): ListedParameter[] {
  const listed = listParameters(written as WrittenParameters).filter((each) => isRecord(each));
  return listed.map(({ name, type: written, options, default: literal, min, max, unit }) => {
    const type = declaredType(written);
    const value = literal === undefined ? undefined : fromLiteral(type, literal);
    return { name, type, options, default: value, min, max, unit };
  });
}

/** The first symbol of a name hides the later ones. */
function byName(symbols: ListedSymbol[]): Symbols {
  const table = new Map<string, ListedSymbol>();
  for (const symbol of symbols) if (!table.has(symbol.name)) table.set(symbol.name, symbol);
  return table;
}

function hostSymbol(name: string, declaration: HostDeclaration | undefined): ListedSymbol {
  const { params, returns, note } = declaration ?? {};
  const isTask = returns === "task";
  const type = returns === undefined || isTask ? undefined : declaredType(returns);
  return { name, origin: "host", type, isTask, params: parametersIn(params), note };
}

function conditionSymbol(graph: Graph, name: string): ListedSymbol | undefined {
  const written = own(graph.conditions, name);
  if (written === undefined) return undefined;
  const { when, params: declared, note = when } = longCondition(written ?? "");
  const params = parametersIn(declared);
  return { name, origin: "condition", type: BOOLEAN, params: params.length > 0 ? params : undefined, note };
}

export function contextSymbols({ id, context }: GraphNode): ListedSymbol[] {
  return Object.entries(context ?? {}).map(([name, entry]) => {
    const { type, note } = contextDeclaration(entry);
    return { name, origin: "context", type: readType(type), node: id, assignable: true, note };
  });
}

/** What an `each` gives to the nodes below it. `context` is what its own code sees. */
export function itemSymbol(
  shared: FileSymbols,
  graph: Graph,
  node: GraphNode,
  context: Symbols,
): ListedSymbol | undefined {
  const name = itemName(node);
  if (name === undefined) return undefined;
  const binder = new Binder(environmentAt(shared, graph, { node: node.id, path: ["in"] }, context));
  const list = [...binder.bind(String((node as TreeNode).in), UNKNOWN).terms.values()].at(-1);
  return { name, origin: "context", type: (list && itemType(list.expression.type)) ?? UNKNOWN, node: node.id };
}

/** The context entries and items of some nodes, the last node's first. The node `own` does not see its item. */
function symbolsBelow(shared: FileSymbols, graph: Graph, nodes: readonly GraphNode[], own?: string): ListedSymbol[] {
  const symbols: ListedSymbol[] = [];
  for (const node of nodes) {
    symbols.push(...contextSymbols(node).reverse());
    const hasItem = node.id !== own && itemName(node) !== undefined;
    if (hasItem) symbols.push(itemSymbol(shared, graph, node, byName(symbols.toReversed()))!);
  }
  return symbols.reverse();
}

/** What all the graphs of a file share. */
export interface FileSymbols {
  variables: Symbols;
  hosts: Symbols;
  payloads: ReadonlyMap<string, Parameter[]>;
  fields: ReadonlyMap<string, Type>;
  types: ReadonlyMap<string, ReadonlyMap<string, ObjectField>>;
  owner: OwnerQuestion | undefined;
  /** One of the file's graphs, with what it takes from shared files. */
  whole(graph: Graph): Graph;
}

function objectSymbols(file: Graph): Pick<FileSymbols, "types" | "owner"> {
  const types = Array.from(declaredTypes(file), ([name, fields]) => {
    const entries = Array.from(fields, ([key, type]) => [key, newField(name, key, declaredType(type))] as const);
    return [name, new Map(entries)] as const;
  });
  const owner = declaredOwner(file);
  return { types: new Map(types), owner: owner === undefined ? undefined : newOwner(parseType(owner)) };
}

export function fileSymbols(file: Graph): FileSymbols {
  const variables = declaredIn(file, "blackboard").map(({ name, declaration }): ListedSymbol => {
    const { type, options, note, const: isConst } = declaration ?? {};
    return { name, origin: "blackboard", type: declaredType(type), options, note, assignable: !isConst };
  });
  const payloads = new Map(
    declaredIn(file, "events").map((each) => [each.name, parametersIn(each.declaration?.payload)]),
  );
  const wholes = new Map<Graph, Graph>();
  const whole = (graph: Graph): Graph => {
    const found = wholes.get(graph) ?? declarationsOf(file, graph).graph;
    wholes.set(graph, found).set(found, found);
    return found;
  };
  return {
    whole,
    variables: byName(variables),
    hosts: byName(declaredIn(file, "host").map(({ name, declaration }) => hostSymbol(name, declaration))),
    payloads,
    ...objectSymbols(file),
    fields: new Map([...payloads.values()].flat().map(({ name, type }) => [name, type])),
  };
}

/** Deeper than this, a definition is given no type, so that a long chain of them needs no depth of stack. */
const MOST_NESTED_DEFINITIONS = 40;
/** By the context from which they are read, which belongs to one reading of one graph. */
const definedTypes = new WeakMap<Symbols, { types: Map<string, Type>; depth: number }>();

/** The type of a named condition's text, or of a query's list. */
function typeOfText(shared: FileSymbols, graph: Graph, path: Path, text: unknown, context: Symbols): Type {
  const known = definedTypes.get(context) ?? { types: new Map<string, Type>(), depth: 0 };
  definedTypes.set(context, known);
  const key = parameterOwner(path);
  if (!known.types.has(key) && known.depth < MOST_NESTED_DEFINITIONS && typeof text === "string") {
    known.types.set(key, UNKNOWN);
    known.depth++;
    const { terms } = new Binder(environmentAt(shared, graph, { path }, context)).bind(text, UNKNOWN);
    known.depth--;
    known.types.set(key, [...terms.values()].at(-1)?.expression.type ?? UNKNOWN);
  }
  return known.types.get(key) ?? UNKNOWN;
}

function candidateType(shared: FileSymbols, graph: Graph, query: string, context: Symbols): Type {
  const path = ["queries", query, "in"];
  return itemType(typeOfText(shared, graph, path, valueIn(graph, path), context)) ?? UNKNOWN;
}

/** A named condition, a curve or a query. The first and the last may give an object, whose fields can follow. */
function definedSymbol(shared: FileSymbols, graph: Graph, name: string, context: Symbols): ListedSymbol | undefined {
  const condition = conditionSymbol(graph, name);
  if (condition && shared.types.size === 0) return condition;
  if (condition) {
    const { when } = longCondition(own(graph.conditions, name) ?? "");
    return { ...condition, type: typeOfText(shared, graph, ["conditions", name], when, context) };
  }
  if (own(graph.curves, name) !== undefined) return { name, origin: "curve", type: NUMBER, params: CURVE_PARAMETERS };
  const query = own(graph.queries, name);
  if (query === undefined) return undefined;
  const params = parametersIn(query?.params);
  const type = candidateType(shared, graph, name, context);
  return { name, origin: "query", type, params: params.length > 0 ? params : undefined, note: query?.note };
}

/** A query's candidate counts as one of its parameters, in the code that is worked out for each. */
function parameterSymbols(
  shared: FileSymbols,
  graph: Graph,
  { node, path }: Address,
  context: Symbols,
): ListedSymbol[] {
  if (node !== undefined) return [];
  const [table, name, key, inner] = path;
  const params = parametersIn(valueIn(graph, [...path.slice(0, 2), "params"]));
  const isPerCandidate = table === "queries" && (key === "where" || key === "scores" || inner === "bonus");
  const each = isPerCandidate && valueIn(graph, [table, name!, "each"]);
  if (typeof each === "string") params.push({ name: each, type: candidateType(shared, graph, String(name), context) });
  return params.map((param) => ({ ...param, origin: "parameter" }));
}

export function environmentAt(shared: FileSymbols, graph: Graph, at: Address, context: Symbols): Environment {
  const params = byName(parameterSymbols(shared, graph, at, context));
  return {
    value: (name) => params.get(name) ?? context.get(name) ?? shared.variables.get(name),
    condition: (name) => definedSymbol(shared, shared.whole(graph), name, context),
    host: (name) => shared.hosts.get(name),
    payload: (event) => shared.payloads.get(event) ?? [],
    fields: shared.fields,
    typeNames: () => shared.types.keys(),
    fieldsOf: (type) => shared.types.get(type),
    owner: shared.owner,
  };
}

/** An argument of a link is given no type here, since that takes the linked graph. */
export function goalOf(kind: CodeKind, graph: Graph, { path }: Address): Goal {
  switch (kind) {
    case "condition":
      return BOOLEAN;
    case "number":
      return NUMBER;
    case "value":
    case "argument":
      return UNKNOWN;
    case "statements":
    case "task":
      return { kind };
    case "preview":
      return hostSymbol("", own(graph.host, String(path[1]))).type ?? { kind: "statements" };
  }
}

/** What the code at a place has to be. */
export function goalAt(file: Graph, graph: Graph, at: Address): Goal {
  const { node, path } = at;
  const kind = codeKindAt(node === undefined ? "graph" : "node", path);
  if (kind !== "argument") return kind ? goalOf(kind, graph, at) : UNKNOWN;
  const linked = linkedGraph(file, graph, valueAt(graph, { node, path: ["link"] }) as string | undefined);
  const entry = own(linked?.root.context, String(path[1]));
  return entry === undefined ? UNKNOWN : readType(contextDeclaration(entry).type);
}

/** A condition, a query or a preview means what it would where it is read. What times a condition, or an event, sees no node. */
export function isDefinition({ node, path }: Address): boolean {
  return (
    node === undefined &&
    !["events", "claims", "invariants"].includes(String(path[0])) &&
    (path[2] !== "every" || path[0] === "queries")
  );
}

/** An invariant sees what code on the root does. */
export function isInvariant({ node, path }: Address): boolean {
  return node === undefined && path[0] === "invariants";
}

/** Those that are of use at a place. */
function builtinSymbols(graph: Graph, { node, path }: Address): ListedSymbol[] {
  const useful = new Map([
    ["taskTime", path[2] === "preview" && valueIn(graph, ["host", path[1]!, "returns"]) === "task"],
    ["fromState", node === undefined || path[0] === "enter"],
    ["toState", node === undefined || path[0] === "exit"],
  ]);
  const statements = Object.entries(BUILTIN_STATEMENTS).filter(
    ([name]) => name === "log" || name === "tell" || path[0] !== "sense",
  );
  return [
    ...Object.entries(BUILTIN_VALUES).flatMap(([name, type]) => (useful.get(name) === false ? [] : { name, type })),
    ...Object.entries(BUILTIN_FUNCTIONS).map(([name, { params, returns }]) => ({ name, params, type: returns })),
    ...statements.map(([name, { params }]) => ({ name, params })),
  ].map((symbol) => ({ ...symbol, origin: "builtin" }));
}

function offeredSymbols({ functions, self, declare }: HostOffers): ListedSymbol[] {
  const symbols = Array.from(functions, ([name, declaration]) => hostSymbol(name, declaration));
  if (self) symbols.push({ name: "self", origin: "host", type: parseType(self.type), note: self.note });
  return symbols.map((symbol) => ({ ...symbol, declare: (graph) => declare(graph, symbol.name) }));
}

export function scopeAt(file: Graph, graph: Graph, at: Address, offers?: HostOffers): CodeScope {
  const declared = fileSymbols(file);
  const holders = isDefinition(at)
    ? Array.from(nodeIndex(graph).values(), ({ node }) => node)
    : lineage(graph, isInvariant(at) ? graph.root.id : at.node);
  // A definition may be read anywhere, and then the outermost of a name is the likeliest.
  const context = isDefinition(at)
    ? symbolsBelow(declared, graph, holders).reverse()
    : symbolsBelow(declared, graph, holders.toReversed(), at.node);
  const seen = byName(context);
  const whole = declared.whole(graph);
  const all = [
    ...parameterSymbols(declared, graph, at, seen),
    ...context,
    ...declared.variables.values(),
    ...definedNames(whole).flatMap((name) => definedSymbol(declared, whole, name, seen) ?? []),
    ...declared.hosts.values(),
    ...(declared.owner ? [{ name: "self", type: declared.owner.returns, origin: "builtin" as const }] : []),
    ...builtinSymbols(graph, at),
    ...(offers ? offeredSymbols(offers) : []),
  ];
  const withUsual = (symbol: ListedSymbol): ListedSymbol => ({
    ...symbol,
    params: symbol.params!.map((each) => ({ ...each, usual: offers?.usualArgument(symbol.name, each.name) })),
  });
  const calls = byName(all.filter(({ params }) => params).map(withUsual));
  const hosts = byName([...calls.values()].filter(({ origin }) => origin === "host"));
  return {
    goal: goalAt(file, graph, at),
    environment: environmentAt({ ...declared, hosts }, graph, at, byName(context)),
    values: byName(all.filter(({ params }) => !params)),
    calls,
    fields: declared.fields,
    names: (sort) => {
      if (sort === "node") return [...nodeIndex(graph).keys()];
      if (sort === "claim") return declaredIn(file, "claims").map(({ name }) => name);
      return sort === "tag" ? knownTags(file) : knownEvents(file).map(({ name }) => name);
    },
  };
}
