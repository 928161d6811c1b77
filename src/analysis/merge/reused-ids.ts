// An id can pass from one node to another: by a swap, or when a new node takes the name of one that was renamed or removed.
import { groupBy } from "../../common/lists.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { type FlatNode, idOf, type Nodes, samePlace } from "../diff/flatten.ts";
import { fingerprint, type Keys, same, without } from "../diff/values.ts";
import { type Conflict, otherSide, SIDES, type Versions } from "./conflict.ts";
import { newlyNamed } from "./names.ts";

const contentOf = ({ own }: FlatNode): Keys => without(own, "id", "kind");

/** The ids that both versions have, but that may not stand for the same node in each. */
export function reusedIds(before: Nodes, after: Nodes): string[] {
  const changed = [...after.values()].filter(({ key, own }) => !same(own, before.get(key)?.own));
  const byContent = groupBy(changed, (entry) => fingerprint(contentOf(entry)));
  const isReused = (now: FlatNode): boolean => {
    const was = before.get(now.key);
    if (!was) return false;
    if (was.own.kind !== now.own.kind && !samePlace(was, now)) return true;
    const had = Object.entries(contentOf(was));
    if (had.length === 0) return false;
    const isElsewhere = byContent.get(fingerprint(contentOf(was)))?.some((other) => other !== now) ?? false;
    return isElsewhere || (!samePlace(was, now) && had.every(([key, value]) => !same(value, now.own[key], key)));
  };
  return changed.filter(isReused).map(({ key }) => key);
}

/** A conflict for each such id that the other side has newly led to, or has put nodes into. */
export function usesOfReusedIds(graphs: Versions<Graph>, nodes: Versions<Nodes>): Conflict[] {
  return SIDES.flatMap((by) => {
    const reused = reusedIds(nodes.base, nodes[otherSide(by)]).filter(
      (key) => nodes[by].has(key) && !same(nodes.ours.get(key)!.own, nodes.theirs.get(key)!.own),
    );
    if (reused.length === 0) return [];
    const named = newlyNamed(graphs.base, graphs[by]);
    const hasNewChild = (key: string): boolean =>
      nodes[by].get(key)!.below.some((child) => nodes.base.get(child)?.parent !== key);
    return reused
      .filter((key) => named.has(key) || hasNewChild(key))
      .map((key): Conflict => ({ kind: "hidden", by, place: { node: idOf(key), path: [] }, name: idOf(key) }));
  });
}
