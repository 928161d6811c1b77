// Edits that may mend a finding, as data, so that they can cross from a worker.
import { moveNode, removeNode, replaceNode } from "../../compiler/editing/edit.ts";
import { findNode, findParent } from "../../compiler/graph/nodes.ts";
import type { Path, ProblemValues } from "../../compiler/graph/problem.ts";
import type { Graph, State, Transition } from "../../compiler/graph/types.ts";
import { withNeededVersion } from "../../compiler/graph/versions.ts";
import type { PlanNode, PlanState, PlanTransition } from "../../compiler/plan/plan.ts";
import { setAt, valueAt } from "../editing/address.ts";
import type { Reach } from "../model/reach.ts";
import type { NOTE_TEXT } from "./messages.ts";

type KindOf<Key> = Key extends `fix.${infer Kind}` ? Kind : never;

export interface Fix {
  kind: KindOf<keyof typeof NOTE_TEXT>;
  values: ProblemValues;
  node: string;
  /** The keys are for this transition of the node. */
  transition?: number;
  keys: Partial<State> | Transition;
  /** A child to put before its siblings. */
  first?: string;
  /** The state that the transition goes to live on. */
  moveTo?: string;
  /** Code to rewrite on the node, besides the keys. */
  text?: { path: Path; code: string };
  /** A transition to add to the node. */
  add?: Transition;
  /** It is offered only if no other fix works. */
  isFallback?: boolean;
}

/** A fix that edits one node. There is none for a node of a linked graph, which is mended in its own file. */
export function fixOn(
  target: PlanNode | PlanTransition,
  kind: Fix["kind"],
  keys: Fix["keys"],
  more: Partial<Fix> = {},
): Fix[] {
  const node = "source" in target ? target.source : target;
  const transition = "source" in target ? target.index : undefined;
  return node.place.file === undefined ? [{ kind, node: node.id, transition, keys, values: {}, ...more }] : [];
}

/**
 * Whether making its parent reactive, for the sake of `favoured`, would have one of the others cut a later one short:
 * one that can always start, or one that now takes turns with it.
 */
export function upsetsSiblings({ nodes, movesOn }: Reach, favoured: PlanState): boolean {
  const others = favoured.parent!.children.filter((each) => each !== favoured && nodes.has(each));
  const lastToFinish = others.findLastIndex((each) => movesOn.has(each));
  return others.slice(0, -1).some((each, at) => !each.canEnter || (movesOn.has(each) && at < lastToFinish));
}

function moveTransition(graph: Graph, from: string, index: number, to: string): Graph {
  const old = { node: from, path: ["transitions", index] };
  const { transitions = [] } = findNode(graph, to) as State;
  return setAt(setAt(graph, old, undefined), { node: to, path: ["transitions"] }, [
    ...transitions,
    valueAt(graph, old),
  ]);
}

function edited(graph: Graph, { kind, node: id, transition, keys, first, moveTo, text, add }: Fix): Graph {
  if (kind === "remove") return removeNode(graph, id);
  if (kind === "removeTransition") return setAt(graph, { node: id, path: ["transitions", transition!] }, undefined);
  const node = findNode(graph, id) as State;
  if (add) return setAt(graph, { node: id, path: ["transitions"] }, [...(node.transitions ?? []), add]);
  const changed =
    transition === undefined
      ? { ...node, ...keys }
      : {
          ...node,
          transitions: node.transitions!.with(transition, { ...node.transitions![transition], ...keys } as Transition),
        };
  const replaced = replaceNode(graph, id, changed as State);
  if (moveTo !== undefined) return moveTransition(replaced, id, transition!, moveTo);
  if (text) return setAt(replaced, { node: id, path: text.path }, text.code);
  return first === undefined ? replaced : moveNode(replaced, first, findParent(replaced, first)!.id, 0);
}

/** It raises the file's version if the fix needs that. */
export function applyFix(graph: Graph, fix: Fix): Graph {
  return withNeededVersion(graph, edited(graph, fix));
}

/** Silences a finding on a node. Without a reason, the finding is reported again. */
export function silence(graph: Graph, id: string, code: string, reason: string | undefined): Graph {
  const { silence: before, ...node } = findNode(graph, id)!;
  const entries = Object.entries(before ?? {}).filter(([each]) => each !== code);
  if (reason !== undefined) entries.push([code, reason]);
  return replaceNode(graph, id, entries.length > 0 ? { ...node, silence: Object.fromEntries(entries) } : node);
}
