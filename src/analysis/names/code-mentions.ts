// Asks the binder what each name in a graph's code stands for.
import { groupBy } from "../../common/lists.ts";
import { codeIn, type WrittenCode } from "../../compiler/graph/code-keys.ts";
import { childNodes } from "../../compiler/graph/nodes.ts";
import { resolveLink } from "../../compiler/graph/paths.ts";
import type { Graph, GraphNode } from "../../compiler/graph/types.ts";
import type { SharedTable, WithShared } from "../../compiler/graph/uses.ts";
import { own } from "../../compiler/graph/values.ts";
import { type CodeSymbol, referencesIn } from "../../compiler/language/binder.ts";
import type { Origin } from "../../compiler/language/scope.ts";
import { type Address, addressKey, valueIn } from "../editing/address.ts";
import { matchPaths } from "./code.ts";
import { contextEntry, eventMentions, type Mention, type Named, parameterOwner } from "./names.ts";
import {
  contextSymbols,
  environmentAt,
  type FileSymbols,
  goalOf,
  isDefinition,
  isInvariant,
  itemSymbol,
  type ListedSymbol,
} from "./scope.ts";

/** The context entries that can be seen from some nodes, and the definitions that those nodes were found to read. */
interface ContextView {
  context: ReadonlyMap<string, ListedSymbol>;
  read: Set<string>;
}

/** The tables whose entries have code that is read wherever they are named. */
const DEFINED_IN: Partial<Record<Origin, SharedTable>> = { condition: "conditions", query: "queries", host: "host" };

export function codeMentions(
  graph: Graph,
  file: string | undefined,
  shared: FileSymbols,
  { graph: whole, homeOf }: WithShared,
  replacements: (file: string | undefined, link: string) => string[],
): Mention[] {
  const found: Mention[] = [];
  const everRead = new Set<string>();
  const anyContext = new Map<string, ListedSymbol>();
  const declared = codeIn(graph, "graph");
  const definitions = groupBy(declared.filter(isDefinition), ({ path }) => parameterOwner(path));

  function namedBy({ origin, name, node, declared }: CodeSymbol, at: Address): Named | undefined {
    const { path } = at;
    switch (origin) {
      case "local":
        return declared && { kind: origin, name, file, owner: `${addressKey(at)} ${declared.start}` };
      case "blackboard":
        return { kind: "variable", name };
      case "context":
        return contextEntry(graph, file, node!, name);
      case "parameter":
        return { kind: origin, name, file, owner: parameterOwner(path) };
      case "condition":
      case "curve":
      case "query":
        return { kind: origin, name, file };
      case "host":
      case "field":
      case "event":
      case "claim":
      case "tag":
      case "builtin":
        return { kind: origin, name };
      case "member":
      case "node":
        return undefined;
    }
  }

  /** An object whose type is not known here, such as a link's argument, may be of any type that has the field. */
  function holdersOf({ name, holder }: CodeSymbol): string[] {
    return holder === undefined
      ? [...shared.types.keys()].filter((type) => shared.types.get(type)!.has(name))
      : [holder];
  }

  function readDefinition(key: string, view: ContextView): void {
    if (view.read.has(key)) return;
    view.read.add(key);
    everRead.add(key);
    for (const code of definitions.get(key) ?? []) scan(code, undefined, view);
  }

  /** Its own file lists the names in a shared definition, except for those that a context of this graph hides. */
  function readShared(table: SharedTable, name: string, view: ContextView): void {
    const [key, home] = [parameterOwner([table, name]), homeOf(table, name)];
    if (home === undefined || view.context.size === 0 || view.read.has(`shared ${key}`)) return;
    view.read.add(`shared ${key}`);
    const alone = { [table]: { [name]: valueIn(whole, [table, name]) } } as unknown as Graph;
    for (const { text, kind, path } of codeIn(alone, "graph").filter(isDefinition)) {
      const environment = environmentAt(shared, whole, { path }, view.context);
      for (const { symbol, start, end } of referencesIn(text, environment, goalOf(kind, whole, { path }))) {
        const place = { file: home, path, start, end };
        if (symbol.origin === "context") found.push({ named: namedBy(symbol, { path })!, place });
        const inner = DEFINED_IN[symbol.origin];
        if (inner) readShared(inner, symbol.name, view);
      }
    }
  }

  function scan({ text, kind, path }: WrittenCode, node: string | undefined, view: ContextView): void {
    const at = { node, path };
    const environment = environmentAt(shared, graph, at, view.context);
    for (const { symbol, start, end } of referencesIn(text, environment, goalOf(kind, graph, at))) {
      const place = { ...at, file, start, end };
      const named = namedBy(symbol, at);
      if (named?.kind === "event") found.push(...eventMentions(named.name, { place, mark: text[start] as "'" }));
      else if (named?.kind === "claim" || named?.kind === "tag") found.push({ named, place, mark: text[start] as "'" });
      else if (named) found.push({ named, place, ...(symbol.declared?.start === start && { declares: true }) });
      for (const owner of symbol.origin === "member" ? holdersOf(symbol) : [])
        found.push({ named: { kind: "member", name: symbol.name, owner }, place });
      const table = DEFINED_IN[symbol.origin];
      if (table) readDefinition(parameterOwner([table, symbol.name]), view);
      if (table && view.read !== everRead) readShared(table, symbol.name, view);
    }
  }

  function declare(symbol: ListedSymbol, written: Omit<Mention, "named">): void {
    const { name, node } = symbol;
    found.push({ named: contextEntry(graph, file, node!, name), ...written, declares: true });
    if (
      !anyContext.has(name) &&
      !shared.variables.has(name) &&
      !own(whole.conditions, name) &&
      !own(whole.queries, name)
    )
      anyContext.set(name, symbol);
  }

  function visit(node: GraphNode, outer: ContextView): void {
    const entries = contextSymbols(node).map((symbol) => [symbol.name, symbol] as const);
    const view =
      entries.length === 0 ? outer : { context: new Map([...outer.context, ...entries]), read: new Set<string>() };
    for (const [name, symbol] of entries)
      declare(symbol, { place: { file, node: node.id, path: ["context", name] }, isKey: true });
    for (const code of codeIn(node, "node")) scan(code, node.id, view);
    if (node === graph.root) for (const code of declared.filter(isInvariant)) scan(code, undefined, view);
    for (const path of [["claim", "as"], ...matchPaths(node, "outputs.*")]) {
      const name = valueIn(node, path);
      if (typeof name !== "string") continue;
      const holder = view.context.get(name)?.node;
      const named: Named = holder === undefined ? { kind: "variable", name } : contextEntry(graph, file, holder, name);
      found.push({ named, place: { file, node: node.id, path } });
    }
    // What a link gives also goes to whatever is linked in place of its graph.
    const linked = typeof node.link === "string" ? [resolveLink(file, node.link), ...replacements(file, node.id)] : [];
    for (const home of new Set(linked)) {
      for (const path of [...matchPaths(node, "args.*"), ...matchPaths(node, "outputs.*")]) {
        const named: Named = { kind: "context", name: String(path[1]), file: home };
        found.push({ named, place: { file, node: node.id, path }, isKey: true });
      }
    }
    const item = itemSymbol(shared, graph, node, view.context);
    if (item) declare(item, { place: { file, node: node.id, path: ["each"] } });
    const below = item ? { context: new Map([...view.context, [item.name, item]]), read: new Set<string>() } : view;
    for (const child of childNodes(node)) visit(child, below);
  }

  const outside: ContextView = { context: new Map(), read: new Set() };
  visit(graph.root, outside);
  for (const code of declared) if (!isDefinition(code) && !isInvariant(code)) scan(code, undefined, outside);
  const unread: ContextView = { context: anyContext, read: everRead };
  for (const key of definitions.keys()) readDefinition(key, unread);
  return found;
}
