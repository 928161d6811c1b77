// Gives all three versions the same names, so that a rename on one side meets the edits of the other.
import { nodeIds } from "../../runtime/graph/nodes.ts";
import type { Graph } from "../../runtime/graph/types.ts";
import { renamedDeclarations, tableOf } from "../diff/renamed-declarations.ts";
import { type Renames, renamedNodes, withNodeNames } from "../diff/renamed-nodes.ts";
import { isUnambiguous, respell, TABLES } from "../diff/respell.ts";
import { type Conflict, mapVersions, otherSide, SIDES, type Side, type Versions } from "./conflict.ts";

export interface Renamed {
  graphs: Versions<Graph>;
  /** Each with the id of its node, or none for a declaration. */
  conflicts: [node: string | undefined, conflict: Conflict][];
  /** The nodes that have a new name. That is work, which a removal must not undo in silence. */
  nodes: Set<string>;
}

interface Agreement {
  name: string;
  /** What each version calls it now. */
  called: Versions<string>;
  isDisputed: boolean;
}

function agree(renames: Record<Side, Renames>, has: (side: Side, name: string) => boolean): Agreement[] {
  const claimed = { ours: new Set(renames.ours.values()), theirs: new Set(renames.theirs.values()) };
  return [...new Set([...renames.ours.keys(), ...renames.theirs.keys()])].map((base) => {
    const nameOn = (side: Side): string => {
      // Both may have made the same rename, and one changed so much else that it was not recognised.
      const other = renames[otherSide(side)].get(base)!;
      const follows = !has(side, base) && has(side, other) && !claimed[side].has(other);
      return renames[side].get(base) ?? (follows ? other : base);
    };
    const called = { base, ours: nameOn("ours"), theirs: nameOn("theirs") };
    const wishes = [...new Set([called.ours, called.theirs])].filter((name) => name !== base);
    const isFree = (name: string): boolean => SIDES.every((side) => called[side] === name || !has(side, name));
    const name = wishes.find(isFree) ?? base;
    return { name, called, isDisputed: wishes.some((wish) => wish !== name) };
  });
}

export function unifyNames(versions: Versions<Graph>): Renamed {
  let graphs = versions;
  const conflicts: Renamed["conflicts"] = [];

  const found = {
    ours: renamedDeclarations(graphs.base, graphs.ours),
    theirs: renamedDeclarations(graphs.base, graphs.theirs),
  };
  for (const table of TABLES) {
    const declares = (side: Side, name: string): boolean => Object.hasOwn(tableOf(graphs[side], table), name);
    const renamesOn = (side: Side): Renames => {
      const isSafe = (name: string): boolean => isUnambiguous(graphs[otherSide(side)], table, name);
      const safe = found[side].filter((each) => each.table === table && isSafe(each.from) && isSafe(each.to));
      return new Map(safe.map(({ from, to }) => [from, to]));
    };
    for (const { name, called, isDisputed } of agree(
      { ours: renamesOn("ours"), theirs: renamesOn("theirs") },
      declares,
    )) {
      graphs = mapVersions(graphs, (graph, version) => respell(graph, { table, from: called[version], to: name }));
      const { ours, theirs } = called;
      if (isDisputed) conflicts.push([undefined, { kind: "name", table, name, ours, theirs }]);
    }
  }

  const ids = mapVersions(graphs, (graph) => nodeIds(graph.root));
  const renames = { ours: renamedNodes(graphs.base, graphs.ours), theirs: renamedNodes(graphs.base, graphs.theirs) };
  const agreed = agree(renames, (side, id) => ids[side].has(id));
  graphs = mapVersions(graphs, (graph, version) =>
    withNodeNames(graph, new Map(agreed.map(({ name, called }) => [called[version], name]))),
  );
  for (const { name, called, isDisputed } of agreed) {
    if (isDisputed) conflicts.push([name, { kind: "name", name, ours: called.ours, theirs: called.theirs }]);
  }
  return { graphs, conflicts, nodes: new Set(agreed.map(({ name }) => name)) };
}
