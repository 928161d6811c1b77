// The editor offers everybody the same next id, so two new nodes with one id need not be one node.
import { unusedId } from "../../compiler/editing/edit.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { flatten, type Nodes, samePlace } from "../diff/flatten.ts";
import { withNodeNames } from "../diff/renamed-nodes.ts";
import { same } from "../diff/values.ts";
import { type Conflict, mapVersions, SIDES, type Side, type Versions } from "./conflict.ts";

/** For each node of a side, the nearest sibling before it that all versions have under that parent. */
function predecessors(nodes: Versions<Nodes>, side: Side): Map<string, string | undefined> {
  const found = new Map<string, string | undefined>();
  for (const { key, below } of nodes[side].values()) {
    let last: string | undefined;
    for (const child of below) {
      found.set(child, last);
      if (Object.values(nodes).every((version) => version.get(child)?.parent === key)) last = child;
    }
  }
  return found;
}

/** Gives their node another id wherever the sides added different nodes under one, so that both stay. */
export function separateTwins(graphs: Versions<Graph>): {
  graphs: Versions<Graph>;
  conflicts: [node: string, conflict: Conflict][];
} {
  const nodes = mapVersions(graphs, flatten);
  const before = { ours: predecessors(nodes, "ours"), theirs: predecessors(nodes, "theirs") };
  const outline = (side: Side, key: string): unknown => {
    const { own, slot, below } = nodes[side].get(key)!;
    return nodes.base.has(key) ? key : [key, slot, own.kind, below.map((child) => outline(side, child))];
  };
  const olderInside = (side: Side, key: string): string[] =>
    nodes[side].get(key)!.below.flatMap((child) => (nodes.base.has(child) ? [child] : olderInside(side, child)));

  const taken = new Set(Object.values(nodes).flatMap((version) => [...version.keys()]));
  const [joined, separated] = [new Set<string | undefined>(), new Map<string | undefined, string>()];
  const conflicts: [string, Conflict][] = [];
  for (const [key, ours] of nodes.ours) {
    const theirs = nodes.theirs.get(key);
    if (!theirs || nodes.base.has(key) || key !== ours.node.id) continue;
    const isBeside = samePlace(ours, theirs);
    // A whole branch with the same ids in the same places has one origin, and its keys are compared one by one.
    const isAlike = (): boolean =>
      before.ours.get(key) === before.theirs.get(key) &&
      same(outline("ours", key), outline("theirs", key)) &&
      (ours.below.length > 0 || same(ours.own, theirs.own));
    if (isBeside && !separated.has(ours.parent) && (joined.has(ours.parent) || isAlike())) {
      joined.add(key);
      continue;
    }
    const id = unusedId(key, taken);
    taken.add(id);
    separated.set(key, id);
    // Their parents' conflict speaks for them, or that of the slot which has room for only one.
    if (isBeside && (separated.has(ours.parent) || ours.slot !== "children")) continue;
    const keeps = [...new Set(SIDES.flatMap((side) => olderInside(side, key)))];
    conflicts.push([id, { kind: "added", ours: key, theirs: id, ...(keeps.length > 0 && { keeps }) }]);
  }
  return { graphs: { ...graphs, theirs: withNodeNames(graphs.theirs, separated as Map<string, string>) }, conflicts };
}
