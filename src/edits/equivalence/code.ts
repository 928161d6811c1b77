// What a piece of code reads and calls. The binder takes code that has errors too.

import { valueIn } from "../../analysis/editing/address.ts";
import { textsOfDefinition } from "../../analysis/names/code.ts";
import { codeIn } from "../../compiler/graph/code-keys.ts";
import { walkNodes } from "../../compiler/graph/nodes.ts";
import type { Graph, GraphNode, Result, State, TreeNode } from "../../compiler/graph/types.ts";
import { own } from "../../compiler/graph/values.ts";
import { Binder, type CodeSymbol } from "../../compiler/language/binder.ts";

/** The code in a node's own keys. The variable that gets a claim's key counts as read. */
export function codeOf(node: GraphNode): unknown[] {
  const receiver = valueIn(node, ["claim", "as"]);
  return [...codeIn(node, "node").map(({ text }) => text), ...(receiver === undefined ? [] : [receiver])];
}

/** The code in a node, and in all the nodes below it. */
export function codeBelow(top: GraphNode): unknown[] {
  return [...walkNodes(top)].flatMap(({ node }) => codeOf(node));
}

function bound(code: Iterable<unknown>): Binder[] {
  return [...code].flatMap((text) =>
    typeof text === "string" ? new Binder({}).bind(text, { kind: "statements" }) : [],
  );
}

/** The symbols that are named without quotes. */
function symbolsIn(binders: readonly Binder[]): CodeSymbol[] {
  const symbols = binders.flatMap(({ references }) => references.map(({ symbol }) => symbol));
  return symbols.filter(({ origin }) => !["event", "node", "claim", "tag"].includes(origin));
}

/** Some code, then the named conditions, queries and previews that it leads to. */
function withDefinitions(graph: Graph, code: readonly unknown[]): Set<unknown> {
  const all = new Set(code);
  for (const each of all) {
    for (const { name } of symbolsIn(bound([each]))) {
      for (const text of [...textsOfDefinition(graph, name), own(graph.host, name)?.preview]) all.add(text);
    }
  }
  return all;
}

/** Every name that some code uses, directly or through a named condition, a query or a preview. */
export function namesIn(graph: Graph, code: readonly unknown[]): Set<string> {
  return new Set(symbolsIn(bound(withDefinitions(graph, code))).map(({ name }) => name));
}

/** The first entry of a node's own context that some code reads. That code cannot move off the node. */
export function contextRead(graph: Graph, { context = {} }: GraphNode, code: readonly unknown[]): string | undefined {
  const names = namesIn(graph, code);
  return Object.keys(context).find((name) => names.has(name));
}

/** The same for code that would move from one state to another, each of which has its own `previousState`. */
export function ownRead(graph: Graph, state: GraphNode, code: readonly unknown[]): string | undefined {
  return contextRead(graph, state, code) ?? (namesIn(graph, code).has("previousState") ? "previousState" : undefined);
}

/** The built-in values that hold the id of a state. */
export const STATE_NAMES: readonly string[] = ["fromState", "toState", "previousState"];

/** The quoted text in those pieces of code that use one of some names, such as the ids given to `active`. */
export function quotedWith(graph: Graph, code: readonly unknown[], names: readonly string[]): string[] {
  return bound(withDefinitions(graph, code))
    .filter((binder) => symbolsIn([binder]).some(({ name }) => names.includes(name)))
    .flatMap(({ terms }) => [...terms.keys()])
    .flatMap((syntax) => (syntax.kind === "literal" && typeof syntax.value === "string" ? syntax.value : []));
}

/** The results that `finish()` and `fail()` give in some code. */
export function resultsIn(code: readonly unknown[]): Result[] {
  const symbols = symbolsIn(bound(code));
  const calls = (called: string): boolean =>
    symbols.some(({ origin, name }) => origin === "builtin" && name === called);
  return [...(calls("finish") ? ["success" as const] : []), ...(calls("fail") ? ["failure" as const] : [])];
}

function isEndless({ kind, count, until }: TreeNode): boolean {
  return kind === "repeat" && count === undefined && until === undefined;
}

/** The results that a state can give itself, leaving aside those that come from its children. */
export function ownResults(state: State): Result[] {
  if (state.task !== undefined || (state.tree && !isEndless(state.tree))) return ["success", "failure"];
  return [...resultsIn(codeOf(state)), ...(state.finishWhen === undefined ? [] : ["success" as const])];
}
