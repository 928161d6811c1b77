// What dropping rows of the outline on another row does.

import { lineage } from "../../../analysis/editing/address.ts";
import { moveNode } from "../../../compiler/editing/edit.ts";
import { childNodes, isTreeNode } from "../../../compiler/graph/nodes.ts";
import { TREE_KINDS } from "../../../compiler/graph/tree-kinds.ts";
import type { Graph, GraphNode, State } from "../../../compiler/graph/types.ts";
import { outermostNodes } from "../../../edits/nodes.ts";
import { rankedIndices, reorderTransition, type TransitionRef } from "../../../edits/transitions.ts";
import { withDecorators } from "../../../edits/trees.ts";
import { nodeSelection, type Selection, transitionSelection } from "../../project/document/selection.ts";
import { moveStates } from "./edits.ts";
import type { Row } from "./rows.ts";

export interface Drop {
  where: "before" | "inside" | "after";
  change(graph: Graph): Graph;
  selection: Selection;
}

function dropTransition(moved: TransitionRef, { node, transition }: Row): Drop | undefined {
  if (!transition || node.id !== moved.node || transition.index === moved.index) return undefined;
  const ranked = rankedIndices(node as State);
  const index = ranked.indexOf(transition.index);
  return {
    where: index < ranked.indexOf(moved.index) ? "before" : "after",
    change: (graph) => reorderTransition(graph, moved, transition.index),
    selection: transitionSelection({ node: node.id, index }),
  };
}

function canHold(parent: GraphNode, moved: GraphNode): boolean {
  if (!isTreeNode(parent)) return !isTreeNode(moved) && parent.link === undefined;
  return isTreeNode(moved) && TREE_KINDS[parent.kind]?.holds === "children";
}

/** A state that stays in its parent keeps its position on the canvas. */
function putBefore(graph: Graph, moved: GraphNode, parent: string, next: string | undefined): Graph {
  const children = lineage(graph, parent)[0]!.children ?? [];
  const others = children.filter(({ id }) => id !== moved.id);
  const index = next === undefined ? others.length : others.findIndex(({ id }) => id === next);
  if (children[index]?.id === moved.id) return graph;
  return isTreeNode(moved) || others.length < children.length
    ? moveNode(graph, moved.id, parent, index)
    : moveStates(graph, [moved.id], { parent, index });
}

function dropNodes(graph: Graph, ids: readonly string[], { node, open }: Row, depth: number): Drop | undefined {
  const moved = outermostNodes(
    graph,
    ids.map((id) => withDecorators(graph, id)),
  );
  const isMoved = ({ id }: GraphNode): boolean => moved.some((each) => each.id === id);
  const takes = (parent: GraphNode | undefined): boolean => !!parent && moved.every((each) => canHold(parent, each));
  const [anchor, ...above] = lineage(graph, withDecorators(graph, node.id));
  if (!anchor || [anchor, ...above].some(isMoved)) return undefined;
  // Just under an open row is what it holds, not what follows it.
  const isInside = takes(node) && (!takes(above[0]) || (depth > 0.25 && (open || depth < 0.75)));
  const parent = isInside ? node : above[0]!;
  if (!takes(parent)) return undefined;
  const where = isInside ? "inside" : depth < 0.5 ? "before" : "after";
  const siblings = childNodes(parent).filter((each) => canHold(parent, each) && !isMoved(each));
  const next = isInside ? undefined : siblings[siblings.indexOf(anchor) + Number(where === "after")];
  return {
    where,
    change: (old) => moved.reduce((rest, each) => putBefore(rest, each, parent.id, next?.id), old),
    selection: nodeSelection(...ids),
  };
}

/** `depth` is how far down the row the pointer is, from 0 to 1. Nothing if they cannot go there. */
export function dropOn(graph: Graph, { nodes, transitions }: Selection, row: Row, depth: number): Drop | undefined {
  if (nodes.length === 0) return transitions.length === 1 ? dropTransition(transitions[0]!, row) : undefined;
  return row.transition ? undefined : dropNodes(graph, nodes, row, depth);
}
