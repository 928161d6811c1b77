// After `cameFrom = fromState`, the text in `cameFrom == 'A'` is a state's id. This finds such names, of nodes and events.

import { codeIn, mapCode } from "../graph/code-keys.ts";
import { mapChildren, mapEntries } from "../graph/mapping.ts";
import { walkNodes } from "../graph/nodes.ts";
import type { Path } from "../graph/problem.ts";
import type { Graph, GraphNode, State } from "../graph/types.ts";
import { asGraph } from "../graph/uses.ts";
import { isRecord, own } from "../graph/values.ts";
import { Binder, type Reference, renameReferences } from "../language/binder.ts";
import type { Syntax } from "../language/syntax.ts";

type NameKind = "node" | "event";

/** Where a name is written: as a whole value, or in quotes between two offsets of some code. */
export interface HeldName {
  name: string;
  node?: string;
  path: Path;
  start?: number;
  end?: number;
}

/** Places between which a value is passed or compared, and the quoted text that takes part. */
interface Flow {
  holders: string[];
  texts: Reference[];
}

/** The holders that names come from, spelt as no variable can be. */
const SOURCES = { node: "(node)", event: "(event)" };
const READS_SOURCE = { node: /\b(from|to|previous)State\b/, event: /\bevent\s*\.\s*name\b/ };

/** Where a graph gives values to variables, or to a payload's fields. `$` is the variable, and `.$` the field. */
const VALUES = [
  "blackboard $ default",
  "blackboard $ options *",
  "variants * values $",
  "scene characters * values $",
  "scenarios * blackboard $",
  "scenarios * steps * set $",
  "scenarios * steps * expect blackboard $",
  "scenarios * steps * send * payload .$",
];

const CONTEXT_VALUES = ["context $", "context $ default", "context $ options *"];

function namesOf(params: unknown): string[] {
  if (Array.isArray(params)) return params.map((each) => String(isRecord(each) && each.name));
  return isRecord(params) ? Object.keys(params) : [];
}

function flowsIn(code: string, path: Path, graphs: readonly Graph[], origin: NameKind): Flow[] {
  const binder = new Binder({}).bind(code, { kind: "statements" });
  const known = new Set(binder.references.map(({ start }) => start));
  const add = (flow: Flow, syntax: Syntax): Flow => {
    const op = binder.terms.get(syntax)?.expression.op;
    const { start, end } = syntax.bare ?? syntax;
    if (op === "fromState" || op === "toState" || op === "previousState") flow.holders.push(SOURCES.node);
    else if (op === "eventName") flow.holders.push(SOURCES.event);
    else if (syntax.kind === "name") flow.holders.push(syntax.name);
    else if (syntax.kind === "member") flow.holders.push(`.${syntax.member.name}`);
    else if (syntax.kind === "choice") add(add(flow, syntax.yes), syntax.no);
    else if (syntax.kind === "literal" && typeof syntax.value === "string" && !known.has(start))
      flow.texts.push({ symbol: { origin, name: syntax.value }, start, end });
    return flow;
  };
  const between = (parts: Syntax[], ...holders: string[]): Flow => parts.reduce(add, { holders, texts: [] });
  const declared = (table: "events" | "conditions", name: unknown, key: string): string[] =>
    graphs
      .map((graph) => namesOf(own(own<unknown>(graph[table], String(name)) as never, key)))
      .find(({ length }) => length) ?? [];

  const flows = binder.statements.flatMap((each) => (each.kind === "assign" ? between([each.target, each.value]) : []));
  for (const syntax of binder.terms.keys()) {
    const link = syntax.kind === "chain" ? syntax.rest[0] : undefined;
    if (syntax.kind === "chain" && (link?.operator === "==" || link?.operator === "!="))
      flows.push(between([syntax.first, link.operand]));
  }
  for (const { callee, args } of binder.calls.keys()) {
    const isRaise = callee.name === "raise" && args[0]?.kind === "literal";
    const takers = isRaise
      ? declared("events", (args[0] as { value: unknown }).value, "payload").map((field) => `.${field}`)
      : declared("conditions", callee.name, "params");
    for (const [at, argument] of args.slice(Number(isRaise)).entries())
      if (takers[at]) flows.push(between([argument], takers[at]));
  }
  // The whole expression is the last that the binder finishes with.
  if (path[0] === "args") flows.push(between([...binder.terms.keys()].slice(-1), String(path[1])));
  return flows;
}

/**
 * The variables, parameters and fields that may hold a name. They are told apart by spelling alone: all that is given
 * to a namesake or compared with it is then renamed alike, which changes no result.
 */
function holdersIn(graphs: readonly Graph[], kind: NameKind): Set<string> {
  const code = graphs.flatMap((graph) => [
    ...codeIn(graph, "graph"),
    ...[...walkNodes(graph.root)].flatMap(({ node }) => codeIn(node, "node")),
  ]);
  if (!code.some(({ text }) => READS_SOURCE[kind].test(text))) return new Set();
  const neighbours = new Map<string, string[]>();
  const outputs = graphs.flatMap(({ root }) =>
    [...walkNodes(root)].flatMap(({ node }) => Object.entries(node.outputs ?? {})),
  );
  const flows = code.flatMap(({ text, path }) => flowsIn(text, path, graphs, kind));
  for (const holders of [...outputs, ...flows.map((flow) => flow.holders)]) {
    for (const holder of holders) {
      if (!neighbours.has(holder)) neighbours.set(holder, []);
      neighbours.get(holder)!.push(...holders);
    }
  }
  const found = new Set([SOURCES[kind]]);
  for (const holder of found) for (const other of neighbours.get(holder) ?? []) found.add(other);
  return found;
}

/** What may hold one kind of name in a file, whose graphs share their variables. */
export interface Holding {
  kind: NameKind;
  graphs: readonly Graph[];
  holders: ReadonlySet<string>;
}

export function holdingIn(file: Graph, kind: NameKind): Holding {
  const carried = Object.values(file.graphs ?? {}).filter((each) => isRecord(each));
  const graphs = [file, ...carried.map(asGraph).filter((each) => isRecord(each.root))];
  return { kind, graphs, holders: holdersIn(graphs, kind) };
}

/** Changes the names that reach a graph through variables, and leaves those that the binder knows by themselves. */
export function mapHeldNames(
  graph: Graph,
  { kind, graphs, holders }: Holding,
  change: (held: HeldName) => string,
): Graph {
  if (holders.size === 0) return graph;

  const inValues = <T>(value: T, [step, ...rest]: string[], path: Path, node?: string): T => {
    if (step === undefined) return typeof value === "string" ? (change({ name: value, node, path }) as T) : value;
    const fits = (key: string): boolean =>
      step.endsWith("$") ? holders.has(step.slice(0, -1) + key) : step === "*" || step === key;
    return mapEntries(value, (inner, key) =>
      fits(key) ? inValues(inner, rest, [...path, Array.isArray(value) ? Number(key) : key], node) : inner,
    );
  };
  const inCode = <T extends Graph | GraphNode>(holder: T, node?: string): T =>
    mapCode(holder, node === undefined ? "graph" : "node", ({ text, path }) => {
      if (!/["']/.test(text)) return text;
      const flows = flowsIn(text, path, [graph, ...graphs], kind);
      const held = flows.flatMap((flow) => (flow.holders.some((each) => holders.has(each)) ? flow.texts : []));
      const references = [...new Map(held.map((each) => [each.start, each])).values()].sort(
        (a, b) => a.start - b.start,
      );
      const names = new Map(
        references.map(({ symbol, start, end }) => [symbol, change({ name: symbol.name, node, path, start, end })]),
      );
      return renameReferences(text, references, (symbol) => names.get(symbol));
    });
  const inNode = (node: GraphNode): GraphNode =>
    CONTEXT_VALUES.reduce(
      (rest, pattern) => inValues(rest, pattern.split(" "), [], node.id),
      inCode(mapChildren(node, inNode), node.id),
    );
  const declared = VALUES.reduce((rest, pattern) => inValues(rest, pattern.split(" "), []), inCode(graph));
  return mapEntries(declared, (value, key) => (key === "root" ? inNode(value as State) : value));
}

/** The names that reach `graph` through variables. */
export function heldNames(graph: Graph, holding: Holding): HeldName[] {
  const found: HeldName[] = [];
  const note = (held: HeldName): string => {
    found.push(held);
    return held.name;
  };
  mapHeldNames(graph, holding, note);
  return found;
}
