// The outline's edits. They give no positions: the canvas finds room for a state that has none.

import { lineage } from "../../../analysis/editing/address.ts";
import { insertNode, moveNode } from "../../../compiler/editing/edit.ts";
import type { Graph, State } from "../../../compiler/graph/types.ts";
import { findState } from "../../../edits/nodes.ts";
import { connect } from "../../../edits/transitions.ts";
import { changeLayout } from "../canvas/geometry/layout.ts";

/** A place among the children of a state. */
export interface ChildPosition {
  parent: string;
  index: number;
}

/** Where a state is; nothing for the root or a tree node. */
export function slotOf(graph: Graph, id: string): ChildPosition | undefined {
  const parent = findState(graph, id) && (lineage(graph, id)[1] as State | undefined);
  return parent && { parent: parent.id, index: parent.children!.findIndex((child) => child.id === id) };
}

export function lastIn(graph: Graph, parent: string): ChildPosition | undefined {
  const state = findState(graph, parent);
  return state && state.link === undefined ? { parent, index: state.children?.length ?? 0 } : undefined;
}

export function slotAfter(graph: Graph, id: string): ChildPosition | undefined {
  const slot = slotOf(graph, id);
  return slot && { ...slot, index: slot.index + 1 };
}

/** One level in: last in the state before. */
export function nested(graph: Graph, { parent, index }: ChildPosition): ChildPosition | undefined {
  const before = findState(graph, parent)?.children?.[index - 1];
  return before && lastIn(graph, before.id);
}

/** One level out: after the parent. */
export const unnested = (graph: Graph, { parent }: ChildPosition): ChildPosition | undefined =>
  slotAfter(graph, parent);

export const insertState = (graph: Graph, { parent, index }: ChildPosition, id: string): Graph =>
  insertNode(graph, parent, { id }, index);

/** Moves siblings to another parent, in their order. */
export function moveStates(graph: Graph, ids: readonly string[], { parent, index }: ChildPosition): Graph {
  const moved = ids.reduce((rest, id, count) => moveNode(rest, id, parent, index + count), graph);
  return changeLayout(moved, [
    ...ids.map((id) => [id, { x: undefined, y: undefined }] as const),
    [parent, { collapsed: undefined }],
  ]);
}

/** Adds a transition. A target that does not exist yet is made, after the source or, from the root, inside it. */
export function addWayOut(graph: Graph, source: string, to: string, when: string): Graph {
  const slot = slotAfter(graph, source) ?? lastIn(graph, source);
  const ready = findState(graph, to) || !slot ? graph : insertState(graph, slot, to);
  return connect(ready, source, when ? { to, when } : { to });
}
