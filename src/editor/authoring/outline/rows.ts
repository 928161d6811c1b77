import { childNodes, isTreeNode } from "../../../compiler/graph/nodes.ts";
import type { GraphNode, State, Transition } from "../../../compiler/graph/types.ts";
import { rankedIndices } from "../../../edits/transitions.ts";
import type { Selection } from "../../project/document/selection.ts";
import { remembered } from "../canvas/geometry/remembered.ts";

export interface Row {
  key: string;
  depth: number;
  /** The node, or the state that the transition leaves. */
  node: GraphNode;
  transition?: { index: number; value: Transition };
  /** Absent if there is nothing under it. */
  open?: boolean;
}

const transitionKey = (node: string, index: number): string => `${node}/${index}`;

const rememberRows = remembered<readonly Row[]>();

/** A node, then its transitions in the order in which they are tried, then what it holds. */
export function rowsOf(node: GraphNode, folded: ReadonlySet<string>, depth = 0): readonly Row[] {
  return rememberRows(node, [folded, depth], () => {
    const children = childNodes(node);
    const ranked = isTreeNode(node) ? [] : rankedIndices(node);
    const open = children.length + ranked.length > 0 ? !folded.has(node.id) : undefined;
    const rows: Row[] = [{ key: node.id, depth, node, open }];
    if (!open) return rows;
    for (const index of ranked) {
      const transition = { index, value: (node as State).transitions![index]! };
      rows.push({ key: transitionKey(node.id, index), depth: depth + 1, node, transition });
    }
    return rows.concat(...children.map((child) => rowsOf(child, folded, depth + 1)));
  });
}

export function selectedKeys({ nodes, transitions }: Selection): string[] {
  return [...transitions.map(({ node, index }) => transitionKey(node, index)), ...nodes];
}

export function selectionOf(rows: readonly Row[]): Selection {
  return {
    nodes: rows.flatMap(({ node, transition }) => (transition ? [] : node.id)),
    transitions: rows.flatMap(({ node, transition }) => (transition ? { node: node.id, index: transition.index } : [])),
  };
}
