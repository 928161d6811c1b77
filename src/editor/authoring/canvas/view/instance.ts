// A graph is drawn as the displayed run has it, where that differs from its file.

import { replacedLinks } from "../../../../analysis/editing/variants.ts";
import { findNode } from "../../../../compiler/graph/nodes.ts";
import type { Graph, GraphNode, VariantChoice } from "../../../../compiler/graph/types.ts";
import { changeNode } from "../../../../edits/nodes.ts";
import { graphAt } from "../../../project/document/links.ts";
import { type DocumentState, runPrefix } from "../../../project/document/store.ts";

/** The links that lead to the displayed graph, outermost first. */
function linksOf({ file, trail }: DocumentState): (GraphNode | undefined)[] {
  return trail.map(({ node }, depth) => findNode(graphAt(file, trail.slice(0, depth)), node));
}

/** Inside a link, its arguments and outputs stand in place of the defaults that they override. */
function withArguments(graph: Graph, { args, outputs }: Partial<GraphNode> = {}): Graph {
  // A root that is a link itself has arguments of its own to show.
  if (!(args ?? outputs) || graph.root.link !== undefined) return graph;
  const given = { ...args, ...outputs };
  const defaults = Object.entries(graph.root.context ?? {}).filter(([name]) => !Object.hasOwn(given, name));
  return { ...graph, root: { ...graph.root, context: Object.fromEntries(defaults), args, outputs } };
}

/** For drawing only: the displayed graph, with the links and the arguments of its instance in the chosen variant. */
export function asInstance(graph: Graph, document: DocumentState, variant: VariantChoice | undefined): Graph {
  const prefix = runPrefix(document);
  const links = linksOf(document);
  const chosen = links.map((link, depth) => {
    const above = document.trail.slice(0, depth + 1).map(({ node }) => node);
    return Object.entries(link?.links ?? {}).map(([id, path]) => [[...above, id].join("/"), path] as const);
  });
  // The last to name a link wins.
  const replaced = [...chosen.reverse().flat(), ...replacedLinks(document.file, variant)];
  const relinked = replaced.reduce(
    (changed, [id, link]) => (id.startsWith(prefix) ? changeNode(changed, id.slice(prefix.length), { link }) : changed),
    graph,
  );
  return withArguments(relinked, links.at(-1));
}
