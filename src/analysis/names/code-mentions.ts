// Finds what each name in a graph's code stands for. It goes by tokens, so half-typed code is covered too.

import { codeIn } from "../../compiler/graph/code-keys.ts";
import { childNodes } from "../../compiler/graph/nodes.ts";
import { resolveLink } from "../../compiler/graph/paths.ts";
import type { Place } from "../../compiler/graph/problem.ts";
import type { Graph, GraphNode } from "../../compiler/graph/types.ts";
import { own } from "../../compiler/graph/values.ts";
import { BUILTIN_FUNCTIONS, BUILTIN_STATEMENTS, BUILTIN_VALUES } from "../../compiler/language/builtins.ts";
import { type Token, unquote } from "../../compiler/language/tokens.ts";
import { type Address, addressKey, valueAt, valueIn } from "../editing/address.ts";
import { codeTokens, conditionBody, matchPaths } from "./code.ts";
import { eventMentions, type Mention, type Named, parameterOwner } from "./names.ts";

/** The names that all the graphs of a file share. */
export interface SharedNames {
  variables: ReadonlySet<string>;
  hosts: ReadonlySet<string>;
}

/** The context entries that can be seen from some nodes, and the definitions that those nodes were found to read. */
interface View {
  context: ReadonlyMap<string, Named>;
  read: Set<string>;
}

const BUILTIN_CALLS = { ...BUILTIN_FUNCTIONS, ...BUILTIN_STATEMENTS };

function namesEvent(tokens: readonly Token[], at: number): boolean {
  const spelt = (from: number, to: number): string =>
    tokens
      .slice(Math.max(0, at + from), at + to)
      .map((token) => token.text)
      .join(" ");
  return (
    spelt(-2, 0) === "raise (" ||
    /^event \. name [=!]=$/.test(spelt(-4, 0)) ||
    /^[=!]= event \. name$/.test(spelt(1, 5))
  );
}

export function contextEntry(graph: Graph, file: string | undefined, node: string, name: string): Named {
  return { kind: "context", name, file, owner: node === graph.root.id ? undefined : node };
}

export function codeMentions(graph: Graph, file: string | undefined, shared: SharedNames): Mention[] {
  const found: Mention[] = [];
  const everRead = new Set<string>();
  const anyContext = new Map<string, Named>();

  /** A name that nothing here declares may be declared by a graph that links to this one. */
  function lookUp(name: string, isCall: boolean, at: Address, view: View): Named {
    const params = at.node === undefined ? valueIn(graph, [...at.path.slice(0, 2), "params"]) : undefined;
    const isParameter = Array.isArray(params) ? params.some((each) => each?.name === name) : valueIn(params, [name]);
    const condition: Named | undefined =
      own(graph.conditions, name) === undefined ? undefined : { kind: "condition", name, file };
    if (isCall)
      return condition ?? { kind: !shared.hosts.has(name) && own(BUILTIN_CALLS, name) ? "builtin" : "host", name };
    if (isParameter) return { kind: "parameter", name, file, owner: parameterOwner(at.path) };
    if (view.context.has(name)) return view.context.get(name)!;
    if (shared.variables.has(name)) return { kind: "variable", name };
    return condition ?? { kind: own(BUILTIN_VALUES, name) ? "builtin" : "variable", name };
  }

  /** A condition or a preview means what it would where it is read. */
  function readDefinition(at: Address, view: View): void {
    const key = addressKey(at);
    if (view.read.has(key)) return;
    view.read.add(key);
    everRead.add(key);
    scan(at, view);
  }

  function scan(at: Address, view: View, code: unknown = valueAt(graph, at)): void {
    if (typeof code !== "string") return;
    const tokens = codeTokens(code);
    for (const [index, { kind, text, start, end }] of tokens.entries()) {
      const place: Place = { ...at, file, start, end };
      const [twoBefore, before, after, twoAfter] = [-2, -1, 1, 2].map((offset) => tokens[index + offset]?.text);
      if (kind === "string" && namesEvent(tokens, index))
        found.push(...eventMentions(unquote(text), { place, mark: text[0] as "'" }));
      if (kind !== "name") continue;
      if (before === ".") {
        if (twoBefore === "event" && text !== "name") found.push({ named: { kind: "field", name: text }, place });
      } else if (text !== "event" || after !== "." || /^[xyz]$/.test(twoAfter ?? "")) {
        const named = lookUp(text, after === "(" || (at.path[0] === "task" && tokens.length === 1), at, view);
        found.push({ named, place });
        if (named.kind === "condition") readDefinition(conditionBody(graph, text), view);
        if (named.kind === "host") readDefinition({ path: ["host", text, "preview"] }, view);
      }
    }
  }

  function visit(node: GraphNode, outer: View): void {
    const entries = Object.keys(node.context ?? {}).map(
      (name) => [name, contextEntry(graph, file, node.id, name)] as const,
    );
    const view =
      entries.length === 0 ? outer : { context: new Map([...outer.context, ...entries]), read: new Set<string>() };
    for (const [name, named] of entries) {
      found.push({ named, place: { file, node: node.id, path: ["context", name] }, isKey: true, declares: true });
      if (!anyContext.has(name) && !shared.variables.has(name) && !own(graph.conditions, name))
        anyContext.set(name, named);
    }
    for (const { path, text } of codeIn(node, "node")) scan({ node: node.id, path }, view, text);
    for (const path of node.link === undefined ? [] : matchPaths(node, "args.*")) {
      // The arguments also go to whatever a variant links in place of this graph.
      const links = [
        node.link,
        ...Object.values(graph.variants ?? {}).map((variant) => valueIn(variant, ["links", node.id])),
      ];
      for (const link of links.filter((each) => typeof each === "string")) {
        const named: Named = { kind: "context", name: String(path[1]), file: resolveLink(file, link) };
        found.push({ named, place: { file, node: node.id, path }, isKey: true });
      }
    }
    for (const child of childNodes(node)) visit(child, view);
  }

  const outside: View = { context: new Map(), read: new Set() };
  visit(graph.root, outside);
  for (const path of [...matchPaths(graph, "events.*.buffer"), ...matchPaths(graph, "conditions.*.every")])
    scan({ path }, outside);
  const definitions = [
    ...Object.keys(graph.conditions ?? {}).map((name) => conditionBody(graph, name)),
    ...matchPaths(graph, "host.*.preview").map((path) => ({ path })),
  ];
  const unread: View = { context: anyContext, read: everRead };
  for (const at of definitions) readDefinition(at, unread);
  return found;
}
