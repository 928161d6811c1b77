// The texts and keys that use a name, in a form that can be looked for in another version.

import { groupBy } from "../../common/lists.ts";
import type { Place } from "../../compiler/graph/problem.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { valueAt } from "../editing/address.ts";
import { graphsOf } from "../editing/graphs.ts";
import { mentionsIn } from "../names/mentions.ts";
import type { Mention } from "../names/names.ts";

export interface Passage {
  place: Pick<Place, "file" | "node" | "path">;
  /** Its place without positions in lists, which shift with unrelated edits. */
  field: string;
  /** Its field and its text. */
  key: string;
  /** Empty if the name is a key. */
  text: string;
  mentions: readonly Mention[];
}

/** By key. Several items of a list can have the same text. */
export type Passages = ReadonlyMap<string, readonly Passage[]>;

const found = new WeakMap<Graph, Passages>();

export function passagesIn(graph: Graph): Passages {
  if (found.has(graph)) return found.get(graph)!;
  const graphs = graphsOf(graph);
  const byPlace = groupBy(
    mentionsIn(graph).filter(({ declares }) => !declares),
    ({ place: { file, node, path }, isKey }) => JSON.stringify([file, node, path, isKey]),
  );
  const passages = Array.from(byPlace.values(), (mentions): Passage => {
    const { file, node, path } = mentions[0]!.place;
    const text = mentions[0]!.isKey ? "" : String(valueAt(graphs.get(file)!, { node, path }));
    const field = JSON.stringify([file, node, path.filter((step) => typeof step === "string")]);
    return { place: { file, node, path }, field, key: field + text, text, mentions };
  });
  const byKey = groupBy(passages, ({ key }) => key);
  found.set(graph, byKey);
  return byKey;
}

/** The passages that `after` has and `before` lacks. */
export function newPassages(before: Graph, after: Graph): Passage[] {
  const had = passagesIn(before);
  return [...passagesIn(after)].flatMap(([key, passages]) => passages.slice(had.get(key)?.length ?? 0));
}
