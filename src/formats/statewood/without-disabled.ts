// Takes what is disabled out of a graph, without changing its run. What a variant disables stays, for the others.

import { renameInGraph } from "../../compiler/editing/rename-nodes.ts";
import { codeIn } from "../../compiler/graph/code-keys.ts";
import { mapChildren, mapEntries } from "../../compiler/graph/mapping.ts";
import { isTreeNode, walkNodes } from "../../compiler/graph/nodes.ts";
import type { Graph, GraphNode, State, Transition, Variant } from "../../compiler/graph/types.ts";
import { listOf } from "../../compiler/graph/values.ts";
import { tokenize } from "../../compiler/language/tokens.ts";
import { hiddenId } from "../../compiler/plan/plan.ts";

const HIDDEN = /^#[0-9a-f]{16}$/;

function nodesIn(root: GraphNode): GraphNode[] {
  return Array.from(walkNodes(root), ({ node }) => node);
}

function disabledIds(root: GraphNode): Set<string> {
  const ids = new Set<string>();
  for (const { node, parent } of walkNodes(root)) if (node.disabled || (parent && ids.has(parent.id))) ids.add(node.id);
  return ids;
}

/** Named conditions, queries and previews are checked even if nothing reads them, and may name a disabled node's context. */
function wordsOfDefinitions(graph: Graph): Set<string> {
  return new Set(codeIn(graph, "graph").flatMap(({ text }) => tokenize(text).map((token) => token.text)));
}

/** A disabled node with only its ids, which are hashes by now, so that `active(…)` and the game's `bind` may still name them. */
function emptied(node: GraphNode, words: ReadonlySet<string>): GraphNode {
  const nodes = nodesIn(node);
  const [own, ...inner] = nodes.map(({ id }) => ({
    id,
    ...(isTreeNode(node) && { kind: "sequence" }),
  }));
  const context = nodes.flatMap((each) => Object.keys(each.context ?? {})).filter((name) => words.has(name));
  return {
    ...own,
    disabled: true,
    ...(context.length > 0 && { context: Object.fromEntries(context.map((name) => [name, 0])) }),
    ...(inner.length > 0 && { children: inner }),
  } as GraphNode;
}

/** Errors and traces name a transition by its number, so a blank holds the place of each that comes before another. */
function usable(transitions: readonly Transition[], gone: ReadonlySet<string>): Transition[] {
  const isUsable = ({ disabled, to }: Transition): boolean => !disabled && !listOf(to).some((id) => gone.has(id));
  return transitions
    .slice(0, transitions.findLastIndex(isUsable) + 1)
    .map((each) => (isUsable(each) ? each : { disabled: true }));
}

function withoutWaysTo(state: State, gone: ReadonlySet<string>): State {
  const kept = { ...state };
  if (state.transitions) kept.transitions = usable(state.transitions, gone);
  if (listOf(state.initial).some((id) => gone.has(id)))
    kept.initial = listOf(state.initial).filter((id) => !gone.has(id));
  for (const key of ["transitions", "initial"] as const) if (kept[key]?.length === 0) delete kept[key];
  return kept;
}

function withoutChangesTo(variant: Variant, gone: ReadonlySet<string>): Variant {
  const isPresent = (id: string): boolean => !gone.has(id.split("/")[0]!);
  const { disabled, links, context } = variant;
  return {
    ...variant,
    ...(disabled && { disabled: disabled.filter(isPresent) }),
    ...(context && { context: Object.fromEntries(Object.entries(context).filter(([id]) => isPresent(id))) }),
    ...(links && { links: Object.fromEntries(Object.entries(links).filter(([id]) => isPresent(id))) }),
  };
}

/** A graph without its disabled parts. It must have no errors. The graphs that it carries are left as they are. */
export function withoutDisabled(given: Graph): Graph {
  const secret = disabledIds(given.root);
  // Code such as `active('Id')` would give an id away too.
  const graph = renameInGraph(given, (id) => (secret.has(id) && !HIDDEN.test(id) ? hiddenId(id) : id));
  const gone = disabledIds(graph.root);
  const words = wordsOfDefinitions(graph);
  const visit = (node: GraphNode): GraphNode => {
    if (node.disabled) return emptied(node, words);
    return mapChildren(isTreeNode(node) ? node : withoutWaysTo(node, gone), visit);
  };
  const variants = mapEntries(graph.variants, (variant) => withoutChangesTo(variant as Variant, gone));
  return { ...graph, root: visit(graph.root) as State, ...(variants && { variants }) };
}
