import { lineage } from "../analysis/editing/address.ts";
import { type Changes, moveItem, patch, unlessEmpty } from "../analysis/editing/records.ts";
import { oneOrList } from "../common/lists.ts";
import { walkNodes } from "../compiler/graph/nodes.ts";
import type { Graph, State, Transition } from "../compiler/graph/types.ts";
import { listOf } from "../compiler/graph/values.ts";
import { changeNode, findState } from "./nodes.ts";

export interface TransitionRef {
  node: string;
  index: number;
}

export function findTransition(graph: Graph, { node, index }: TransitionRef): Transition | undefined {
  return findState(graph, node)?.transitions?.[index];
}

/** Where the next transition added to a state will be. */
export function nextTransitionRef(graph: Graph, node: string): TransitionRef {
  return { node, index: findState(graph, node)?.transitions?.length ?? 0 };
}

/** The indices of a state's transitions, in the order in which they are tried. */
export function rankedIndices({ transitions = [] }: State): number[] {
  return [...transitions.keys()].sort((a, b) => (transitions[b]!.priority ?? 0) - (transitions[a]!.priority ?? 0));
}

/** An id for a transition or a timer. It is random, so that two people's additions to one state merge. */
export function freshItemId(siblings: readonly { id?: string }[]): string {
  const id = Math.random().toString(36).slice(2, 6).padEnd(4, "0");
  return siblings.some((sibling) => sibling.id === id) ? freshItemId(siblings) : id;
}

function changeList(graph: Graph, node: string, change: (list: Transition[]) => Transition[]): Graph {
  const list = findState(graph, node)?.transitions ?? [];
  const changed = change(list);
  return changed === list ? graph : changeNode(graph, node, { transitions: unlessEmpty(changed) });
}

/** Adds a transition at the end of a state's list. It keeps its own id if that is free there. */
export function addTransition(graph: Graph, node: string, { id, ...keys }: Transition): Graph {
  return changeList(graph, node, (list) => {
    const free = id !== undefined && list.every((other) => other.id !== id);
    return [...list, { id: free ? id : freshItemId(list), ...keys }];
  });
}

/** Adds a transition that the user drew. Designers expect one from any state to beat those that it interrupts. */
export function connect(graph: Graph, source: string, transition: Transition & { to: string }): Graph {
  const fromAny = lineage(graph, transition.to).some(({ id }, depth) => depth > 0 && id === source);
  return addTransition(graph, source, fromAny ? { ...transition, priority: 1 } : transition);
}

/** Sets keys of a transition; `undefined` removes one. */
export function changeTransition(graph: Graph, { node, index }: TransitionRef, changes: Changes<Transition>): Graph {
  return changeList(graph, node, (list) => {
    const changed = list[index] && patch(list[index], changes);
    return !changed || changed === list[index] ? list : list.with(index, changed);
  });
}

/** Points a transition at another state. Of several targets, `replacing` names the one to change. */
export function retargetTransition(graph: Graph, ref: TransitionRef, to: string, replacing?: string): Graph {
  const targets = listOf(findTransition(graph, ref)?.to);
  const changed = replacing === undefined ? [to] : targets.map((target) => (target === replacing ? to : target));
  return changeTransition(graph, ref, { to: oneOrList([...new Set(changed)]) });
}

/** Makes a transition leave another state, at the end of that state's list. */
export function changeTransitionSource(graph: Graph, ref: TransitionRef, source: string): Graph {
  const transition = findTransition(graph, ref);
  if (!transition || source === ref.node || !findState(graph, source)) return graph;
  return addTransition(deleteTransitions(graph, [ref]), source, transition);
}

/**
 * Moves a transition to the place of the one at index `to`. It takes that one's priority too,
 * since otherwise the move would not change the order in which they are tried.
 */
export function reorderTransition(graph: Graph, { node, index }: TransitionRef, to: number): Graph {
  const state = findState(graph, node);
  const list = state?.transitions;
  if (!list?.[index] || !list[to] || index === to) return graph;
  const ranked = rankedIndices(state as State);
  const changed = list.with(index, patch(list[index], { priority: list[to].priority }));
  const order = moveItem(ranked, ranked.indexOf(index), ranked.indexOf(to));
  return changeNode(graph, node, { transitions: order.map((position) => changed[position]!) });
}

export function deleteTransitions(graph: Graph, refs: readonly TransitionRef[]): Graph {
  const lastFirst = refs.toSorted((a, b) => b.index - a.index);
  return lastFirst.reduce((rest, { node, index }) => changeList(rest, node, (list) => list.toSpliced(index, 1)), graph);
}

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
