// What is copied is itself a graph file, so it can be read, mailed, or pasted into any other graph.

import { lineage } from "../analysis/editing/address.ts";
import { pathOf } from "../analysis/editing/graphs.ts";
import { patch, unlessEmpty } from "../analysis/editing/records.ts";
import { isTreeNode, nodeIds } from "../compiler/graph/nodes.ts";
import type { Graph, NodeLayout, State, TreeNode } from "../compiler/graph/types.ts";
import { own } from "../compiler/graph/values.ts";
import { linkedGraphs, standalone } from "./needs.ts";
import { contextAt, outermostNodes } from "./nodes.ts";

/** The id of a root or a sequence that only holds what was copied. No real node can have a slash. */
export const HOLDER = "copied/nodes";

/** Some nodes, and some transitions, each by the state that it leaves and its position there. */
export interface Parts {
  nodes: readonly string[];
  transitions: readonly { node: string; index: number }[];
}

/** A graph that holds the selection, its layout, and the declarations and linked graphs that it needs. */
export function clipOf(file: Graph, graph: Graph, selection: Parts): Graph | undefined {
  const wholeGraph = selection.nodes.includes(graph.root.id);
  const nodes = wholeGraph ? [graph.root] : outermostNodes(graph, selection.nodes);
  const states = nodes.filter((node): node is State => !isTreeNode(node));
  const transitions = selection.transitions.flatMap(
    (ref) => (lineage(graph, ref.node)[0] as State | undefined)?.transitions?.[ref.index] ?? [],
  );
  if (nodes.length + transitions.length === 0) return undefined;

  const root: State =
    states.length > 0
      ? { id: HOLDER, children: states }
      : nodes.length > 0
        ? { id: HOLDER, tree: { id: HOLDER, kind: "sequence", children: nodes as TreeNode[] } }
        : { id: HOLDER, transitions };
  const homes = nodes.length > 0 ? nodes.map(({ id }) => contextAt(graph, id, false)) : [];
  const inherited = [...homes, ...selection.transitions.map(({ node }) => contextAt(graph, node))];
  const layout = unlessEmpty(
    [...nodeIds(root)].flatMap((id): [string, NodeLayout][] => {
      const entry = own(graph.layout, id);
      return entry ? [[id, entry]] : [];
    }),
  );
  return patch(standalone(file, graph, root, Object.fromEntries(inherited.flatMap(Object.entries))), {
    graphs: linkedGraphs(file, pathOf(file, graph), root),
    layout: layout && Object.fromEntries(layout),
  });
}
