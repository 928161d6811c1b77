// A graph is drawn as the displayed run has it, where that differs from its file.

import { replacedLinks } from "../../../../analysis/editing/variants.ts";
import { findNode } from "../../../../compiler/graph/nodes.ts";
import type { Graph, VariantChoice } from "../../../../compiler/graph/types.ts";
import { changeNode } from "../../../../edits/nodes.ts";
import { graphAt } from "../../../project/document/links.ts";
import { type DocumentState, runPrefix } from "../../../project/document/store.ts";

/** Inside a link, its arguments stand in place of the defaults that they override. */
function withArguments(graph: Graph, { file, trail }: DocumentState): Graph {
  const link = trail.at(-1);
  const args = link && findNode(graphAt(file, trail.slice(0, -1)), link.node)?.args;
  // A root that is a link itself has arguments of its own to show.
  if (!args || graph.root.link !== undefined) return graph;
  const defaults = Object.entries(graph.root.context ?? {}).filter(([name]) => !Object.hasOwn(args, name));
  return { ...graph, root: { ...graph.root, context: Object.fromEntries(defaults), args } };
}

/** For drawing only: the displayed graph, with the links of the chosen variant and the arguments of its instance. */
export function asInstance(graph: Graph, document: DocumentState, variant: VariantChoice | undefined): Graph {
  const prefix = runPrefix(document);
  const replaced = [...replacedLinks(document.file, variant)];
  const relinked = replaced.reduce(
    (changed, [id, link]) => (id.startsWith(prefix) ? changeNode(changed, id.slice(prefix.length), { link }) : changed),
    graph,
  );
  return withArguments(relinked, document);
}
