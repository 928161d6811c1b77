// A node that one side removed goes, unless the other side has put work into it or has come to depend on it.
import type { Graph } from "../../compiler/graph/types.ts";
import { listOf } from "../../compiler/graph/values.ts";
import { align } from "../diff/align.ts";
import { type FlatNode, type Nodes, samePlace } from "../diff/flatten.ts";
import { dig, isItemList, type Keys, same, targetsOf } from "../diff/values.ts";
import { otherSide, type Side, type Versions } from "./conflict.ts";
import { newlyNamed } from "./names.ts";

function transitionsOf(entry: FlatNode | undefined): Keys[] {
  const transitions = entry?.own.transitions;
  return (isItemList(transitions) && transitions) || [];
}

function initialOf(entry: FlatNode | undefined): readonly string[] {
  return listOf(entry?.own.initial as string | undefined);
}

/** The nodes that `by` removed and that have to stay, each with all that was removed around it and inside it. */
export function sparedNodes(
  graphs: Versions<Graph>,
  nodes: Versions<Nodes>,
  renamed: ReadonlySet<string>,
  by: Side,
): Set<string> {
  const keeper = otherSide(by);
  const [base, kept] = [nodes.base, nodes[keeper]];
  const isRemoved = (key: string | undefined): key is string =>
    key !== undefined && base.has(key) && kept.has(key) && !nodes[by].has(key);

  /** Losing a transition because its target was removed is not work. */
  const essence = (entry: FlatNode): Keys => ({
    ...entry.own,
    transitions: transitionsOf(entry).filter((each) => targetsOf(each).every((target) => kept.has(target))),
    initial: initialOf(entry).filter((id) => kept.has(id)),
  });
  const isWorkedOn = (now: FlatNode): boolean => {
    const was = base.get(now.key)!;
    const notes = (graph: Graph): unknown => dig(graph.layout, now.key, "notes");
    const hasNewChild = now.below.some((child) => base.get(child)?.parent !== now.key);
    return (
      renamed.has(now.key) ||
      hasNewChild ||
      !samePlace(was, now) ||
      !same(essence(was), essence(now)) ||
      !same(notes(graphs.base), notes(graphs[keeper]))
    );
  };

  /** What the keeper newly points at, or points at with a transition that it changed and the other side dropped. */
  const needs = (now: FlatNode): string[] => {
    const mine = transitionsOf(now);
    const initial = initialOf(now).filter((id) => !initialOf(base.get(now.key)).includes(id));
    if (!mine.flatMap(targetsOf).some(isRemoved)) return initial;
    const olds = transitionsOf(base.get(now.key));
    const surviving = new Set(align(olds, transitionsOf(nodes[by].get(now.key))));
    const targets = align(olds, mine).flatMap((origin, at) => {
      const [was, is] = [olds[origin ?? -1], mine[at]!];
      const isChanged = !surviving.has(origin) && !same(was, is);
      return targetsOf(is).filter((target) => isChanged || !targetsOf(was).includes(target));
    });
    return [...initial, ...targets];
  };

  const wanted = [...kept.values()].flatMap((now) =>
    isRemoved(now.key) ? (isWorkedOn(now) ? [now.key] : []) : needs(now),
  );
  // Variants, scenarios and declarations name nodes too.
  const outside = (graph: Graph): Graph => ({ ...graph, root: { id: "" } });
  for (const id of newlyNamed(outside(graphs.base), outside(graphs[keeper]))) wanted.push(id);
  const spared = new Set(wanted.filter(isRemoved));
  for (const key of spared) {
    const entry = kept.get(key)!;
    for (const other of [entry.parent, ...entry.below, ...transitionsOf(entry).flatMap(targetsOf)]) {
      if (isRemoved(other)) spared.add(other);
    }
  }
  return spared;
}
