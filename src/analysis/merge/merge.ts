import { isError } from "../../common/errors.ts";
import { describePlace, type Problem } from "../../compiler/graph/problem.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { problemsInEveryVariant } from "../../compiler/plan/compile.ts";
import type { Links } from "../../compiler/plan/files.ts";
import { carriedByAll } from "../diff/diff.ts";
import { flatten } from "../diff/flatten.ts";
import { fingerprint, type Keys, without, withStandIns } from "../diff/values.ts";
import {
  type Conflict,
  conflictsIn,
  mapVersions,
  type PlacedConflict,
  SIDES,
  type Versions,
  withConflicts,
} from "./conflict.ts";
import { inKeyOrder, mergeKeys } from "./keys.ts";
import { settleLayouts } from "./layout.ts";
import { changedMeanings } from "./meanings.ts";
import { unifyNames } from "./names.ts";
import { sparedNodes } from "./removals.ts";
import { spareDeclarations } from "./removed-declarations.ts";
import { usesOfReusedIds } from "./reused-ids.ts";
import { followSharedRenames } from "./shared-renames.ts";
import { Structure } from "./structure.ts";
import { separateTwins } from "./twins.ts";

export interface Merged {
  /** Holds both sides of each conflict. */
  graph: Graph;
  /** Those of this merge, without any that a side already held. */
  conflicts: PlacedConflict[];
  /** The nodes that both sides dragged or resized. One side's numbers were taken. */
  overruled: string[];
}

interface Combined extends Omit<Merged, "conflicts"> {
  /** The versions, under the names that the result has. */
  renamed: Versions<Graph>;
}

function combine(versions: Versions<Graph>): Combined {
  const named = unifyNames(versions);
  const { graphs, conflicts: twins } = separateTwins(named.graphs);
  const declarations = spareDeclarations(graphs, named.declarations);
  const nodes = mapVersions(graphs, flatten);
  const spared = {
    ours: sparedNodes(graphs, nodes, named.nodes, "ours"),
    theirs: sparedNodes(graphs, nodes, named.nodes, "theirs"),
  };
  const structure = new Structure(nodes, spared);
  for (const [node, conflict] of [...named.conflicts, ...twins]) structure.add(node, conflict);
  for (const conflict of [...declarations.conflicts, ...usesOfReusedIds(graphs, nodes)])
    structure.add(undefined, conflict);
  const root = structure.buildOne(undefined, "root");

  const { layouts, overruled } = settleLayouts(graphs, nodes, structure);
  const carried = carriedByAll(...Object.values(graphs)).map(
    (path) => [path, combine(mapVersions(graphs, (graph) => graph.graphs![path]!))] as const,
  );
  const carrying = (graph: Graph, pick: (inner: Combined) => Graph): Graph =>
    carried.length === 0
      ? graph
      : {
          ...graph,
          graphs: { ...graph.graphs, ...Object.fromEntries(carried.map(([path, inner]) => [path, pick(inner)])) },
        };
  // Either side's edits may need the higher version.
  const numbers = SIDES.map((side) => graphs[side].statewood);
  const higher = numbers.every(Number.isInteger) && { statewood: Math.max(...numbers) };
  const tops = mapVersions(
    { ...graphs, base: declarations.base },
    (graph, version): Keys => ({
      ...without(carrying(graph, (inner) => inner.graph) as unknown as Keys, "root"),
      ...higher,
      layout: layouts[version],
    }),
  );
  const values = new Map(Object.entries({ ...mergeKeys(tops, "graph", spared), root }));
  const table = inKeyOrder(graphs as unknown as Versions<Keys>, values);
  const graph = withConflicts(table, structure.conflicts.get(undefined) ?? []) as unknown as Graph;
  const renamed = mapVersions(graphs, (each, version) => carrying(each, (inner) => inner.renamed[version]));
  return { graph, overruled, renamed };
}

function errorsOf(graph: Graph, links: Links | undefined): Map<string, Problem> {
  const found = problemsInEveryVariant(graph, { links, orShared: true });
  // Positions in lists and suggestions shift with unrelated edits.
  const keyOf = ({ code, place, values }: Problem): string =>
    fingerprint([
      code,
      place.file,
      place.node,
      place.path.filter((key) => typeof key === "string"),
      without(values, "nearest"),
    ]);
  return new Map(found.filter(isError).map((problem) => [keyOf(problem), problem]));
}

function newErrors({ graph, renamed }: Combined, links: Links | undefined, told: readonly Conflict[]): Conflict[] {
  const errors = errorsOf(graph, links);
  for (const side of errors.size > 0 ? SIDES : [])
    for (const key of errorsOf(renamed[side], links).keys()) errors.delete(key);
  // A call with too few arguments is one conflict, and the changed parameters explain it better.
  const places = new Set(told.flatMap((conflict) => ("place" in conflict ? [describePlace(conflict.place)] : [])));
  const untold = [...errors.values()].filter(({ place }) => !places.has(describePlace(place)));
  return untold.map((problem) => ({ kind: "error", problem }));
}

/**
 * The changes that ours and theirs each made to the base, together. `links` lets the result be checked in full, and
 * shows what was renamed in shared files. `theirLinks` gives the files as their side has them, if that is known.
 */
export function mergeGraphs(given: Versions<Graph>, links?: Links, theirLinks = links): Merged {
  const { versions, conflicts } = followSharedRenames(mapVersions(given, withStandIns), {
    ours: links,
    theirs: theirLinks,
  });
  const combined = combine(versions);
  const meanings = [...conflicts, ...changedMeanings(combined.renamed, combined.graph)];
  const notices = [...meanings, ...newErrors(combined, links, meanings)];
  const graph = withConflicts(combined.graph as unknown as Keys, notices) as unknown as Graph;
  const inherited = new Set(
    SIDES.flatMap((side) => conflictsIn(combined.renamed[side])).map(({ conflict }) => conflict),
  );
  return {
    graph,
    conflicts: conflictsIn(graph).filter(({ conflict }) => !inherited.has(conflict)),
    overruled: combined.overruled,
  };
}
