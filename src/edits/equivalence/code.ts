// What a piece of code reads and calls. It goes by tokens, so a graph that has errors is covered too.

import { codeTokens, longCondition } from "../../analysis/names/code.ts";
import { codeIn } from "../../compiler/graph/code-keys.ts";
import { walkNodes } from "../../compiler/graph/nodes.ts";
import type { Graph, GraphNode, Result, State, TreeNode } from "../../compiler/graph/types.ts";
import { own } from "../../compiler/graph/values.ts";
import { unquote } from "../../compiler/language/tokens.ts";

/** The code in a node's own keys. */
export function codeOf(node: GraphNode): unknown[] {
  return codeIn(node, "node").map(({ text }) => text);
}

/** The code in a node, and in all the nodes below it. */
export function codeBelow(top: GraphNode): unknown[] {
  return [...walkNodes(top)].flatMap(({ node }) => codeOf(node));
}

function tokensOf(code: readonly unknown[]): ReturnType<typeof codeTokens> {
  return code.flatMap((text) => (typeof text === "string" ? codeTokens(text) : []));
}

/** Some code, then the named conditions and previews that it leads to. */
function withDefinitions(graph: Graph, code: readonly unknown[]): Set<unknown> {
  const all = new Set(code);
  for (const each of all) {
    for (const { text } of tokensOf([each])) {
      const condition = own(graph.conditions, text);
      all.add(condition && longCondition(condition).when).add(own(graph.host, text)?.preview);
    }
  }
  return all;
}

/** Every name that some code uses, directly or through a named condition or a preview. */
export function namesIn(graph: Graph, code: readonly unknown[]): Set<string> {
  const names = tokensOf([...withDefinitions(graph, code)]).filter(({ kind }) => kind === "name");
  return new Set(names.map(({ text }) => text));
}

/** The first entry of a node's own context that some code reads. That code cannot move off the node. */
export function contextRead(graph: Graph, { context = {} }: GraphNode, code: readonly unknown[]): string | undefined {
  const names = namesIn(graph, code);
  return Object.keys(context).find((name) => names.has(name));
}

/** The quoted text in those pieces of code that use one of some names, such as the ids given to `active`. */
export function quotedWith(graph: Graph, code: readonly unknown[], names: readonly string[]): string[] {
  return [...withDefinitions(graph, code)]
    .map((each) => tokensOf([each]))
    .filter((tokens) => tokens.some(({ text }) => names.includes(text)))
    .flatMap((tokens) => tokens.flatMap(({ kind, text }) => (kind === "string" ? unquote(text) : [])));
}

/** The results that `finish()` and `fail()` give in some code. */
export function resultsIn(code: readonly unknown[]): Result[] {
  const tokens = tokensOf(code);
  const calls = (name: string): boolean => tokens.some(({ text }, at) => text === name && tokens[at + 1]?.text === "(");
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
