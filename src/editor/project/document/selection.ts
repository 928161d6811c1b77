import type { Tracker } from "../../../analysis/diff/track.ts";
import { walkNodes } from "../../../compiler/graph/nodes.ts";
import type { Graph, State } from "../../../compiler/graph/types.ts";
import type { TransitionRef } from "../../../edits/transitions.ts";

/** A transition, by the state that it leaves and its position in that state's list. */
export interface Selection {
  nodes: readonly string[];
  transitions: readonly TransitionRef[];
}

export const NOTHING: Selection = { nodes: [], transitions: [] };

export function nodeSelection(...nodes: string[]): Selection {
  return { nodes, transitions: [] };
}

export function transitionSelection(...transitions: TransitionRef[]): Selection {
  return { nodes: [], transitions };
}

export function sameTransition(a: TransitionRef, b: TransitionRef): boolean {
  return a.node === b.node && a.index === b.index;
}

export function selectionSize(selection: Selection): number {
  return selection.nodes.length + selection.transitions.length;
}

/** The selection without what the graph does not hold; the same object if nothing is missing. */
export function pruneSelection(selection: Selection, graph: Graph): Selection {
  if (selectionSize(selection) === 0) return selection;
  const transitionCounts = new Map<string, number>();
  for (const { node } of walkNodes(graph.root)) transitionCounts.set(node.id, (node as State).transitions?.length ?? 0);
  const pruned = {
    nodes: selection.nodes.filter((id) => transitionCounts.has(id)),
    transitions: selection.transitions.filter(({ node, index }) => index < (transitionCounts.get(node) ?? 0)),
  };
  return selectionSize(pruned) === selectionSize(selection) ? selection : pruned;
}

export function trackTransition({ node, index }: TransitionRef, tracker: Tracker): TransitionRef | undefined {
  const now = tracker({ node, path: ["transitions", index] });
  return now && { node: now.node!, index: now.path[1] as number };
}

/** The same things in a later version of the graph; the same object if none has moved or gone. */
export function trackSelection(selection: Selection, tracker: Tracker): Selection {
  const nodes = selection.nodes.flatMap((node) => tracker({ node, path: [] })?.node ?? []);
  const transitions = selection.transitions.flatMap((each) => trackTransition(each, tracker) ?? []);
  const isSame =
    selectionSize({ nodes, transitions }) === selectionSize(selection) &&
    nodes.every((id, at) => id === selection.nodes[at]) &&
    transitions.every((each, at) => sameTransition(each, selection.transitions[at]!));
  return isSame ? selection : { nodes, transitions };
}
