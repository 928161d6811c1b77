// Where a box is drawn never affects behaviour, so two people dragging the same box is not worth stopping for.
import type { Graph } from "../../compiler/graph/types.ts";
import { isRecord } from "../../compiler/graph/values.ts";
import { type Nodes, samePlace } from "../diff/flatten.ts";
import { allKeys, dig, type Keys } from "../diff/values.ts";
import { mapVersions, otherSide, type Side, type Versions } from "./conflict.ts";
import type { Structure } from "./structure.ts";

const GEOMETRY = [
  ["x", "y"],
  ["width", "height"],
];

/** The other side's entry, with the geometry of `winner` wherever they changed the same number. */
function yieldTo(winner: Side, entries: Versions<unknown>): unknown {
  const loser = entries[otherSide(winner)];
  if (!isRecord(loser) || !isRecord(entries[winner])) return loser;
  const at = (key: string): Versions<unknown> => mapVersions(entries, (entry) => dig(entry, key));
  const isDisputed = (key: string): boolean => new Set(Object.values(at(key))).size === 3;
  const taken = GEOMETRY.filter((pair) => pair.some(isDisputed)).flat();
  return Object.fromEntries(
    allKeys(loser).map((key) => [key, taken.includes(key) ? at(key)[winner] : yieldTo(winner, at(key))]),
  );
}

/** Readies the layouts for merging key by key. `overruled` are the nodes for which one side's position had to go. */
export function settleLayouts(
  graphs: Versions<Graph>,
  nodes: Versions<Nodes>,
  { places }: Structure,
): { layouts: Versions<unknown>; overruled: string[] } {
  const given = mapVersions(graphs, (graph): unknown => graph.layout);
  if (!Object.values(given).every((layout) => layout === undefined || isRecord(layout)))
    return { layouts: given, overruled: [] };
  const tables = mapVersions(given, (layout) => new Map(Object.entries(layout ?? {})));
  const overruled: string[] = [];
  for (const id of allKeys(given.ours as Keys, given.theirs as Keys)) {
    const entries = mapVersions(tables, (table) => table.get(id));
    const [ours, theirs, place] = [nodes.ours.get(id), nodes.theirs.get(id), places.get(id)];
    const remover = ours ? "theirs" : "ours";
    if (nodes.base.has(id) && !(ours && theirs) && entries[remover] === undefined) {
      // The entry goes or stays with its node.
      tables[place ? remover : otherSide(remover)].set(id, entries.base);
    } else {
      // A position is measured from the parent, so it belongs with the side whose parent was taken.
      const winner = ours && place && !samePlace(ours, place) ? "theirs" : "ours";
      const settled = yieldTo(winner, entries);
      if (JSON.stringify(settled) !== JSON.stringify(entries[otherSide(winner)])) overruled.push(id);
      tables[otherSide(winner)].set(id, settled);
    }
  }
  const layouts = mapVersions(tables, (table, version) => {
    const entries = [...table].filter(([, entry]) => entry !== undefined);
    return entries.length > 0 || JSON.stringify(given[version]) === "{}" ? Object.fromEntries(entries) : undefined;
  });
  return { layouts, overruled };
}
