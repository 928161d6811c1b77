import { walkNodes } from "../../../compiler/graph/nodes.ts";
import type { Graph, State, Transition } from "../../../compiler/graph/types.ts";
import { findState } from "../../project/document/nodes.ts";
import type { TransitionRef } from "../../project/document/selection.ts";
import { changeTransition, findTransition } from "../../project/document/transitions.ts";

/** The highest priority among the other transitions of a state and of the states inside it. */
function bestRival(graph: Graph, { node }: TransitionRef, transition: Transition): number {
  let best = 0;
  for (const visited of walkNodes(findState(graph, node)!)) {
    for (const rival of (visited.node as State).transitions ?? []) {
      if (rival !== transition) best = Math.max(best, rival.priority ?? 0);
    }
  }
  return best;
}

export function alwaysWins(graph: Graph, ref: TransitionRef): boolean {
  const transition = findTransition(graph, ref);
  return transition?.force === true && (transition.priority ?? 0) > bestRival(graph, ref, transition);
}

/** Puts a transition above its rivals and forces it; or makes it an ordinary one again. */
export function setAlwaysWins(graph: Graph, ref: TransitionRef, on: boolean): Graph {
  const transition = findTransition(graph, ref);
  if (!transition) return graph;
  const rival = bestRival(graph, ref, transition);
  if (!on) return changeTransition(graph, ref, { force: undefined, priority: rival || undefined });
  return changeTransition(graph, ref, { force: true, priority: Math.max(transition.priority ?? 0, rival + 1) });
}
