import { walkNodes } from "../../../compiler/graph/nodes.ts";
import type { Place } from "../../../compiler/graph/problem.ts";
import type { Graph, State } from "../../../compiler/graph/types.ts";

export interface Found {
  file: string;
  place: Place;
}

/** Importers note each warning on what it concerns. This gives the place of each such line of a note. */
export function placesOfNotes(graphs: ReadonlyMap<string, Graph>): Map<string, Found> {
  const places = new Map<string, Found>();
  for (const [file, graph] of graphs) {
    const add = (note: string | undefined, place: Place): void => {
      for (const line of note?.split("\n") ?? []) if (!places.has(line)) places.set(line, { file, place });
    };
    for (const { node } of walkNodes(graph.root)) {
      add(node.note, { node: node.id, path: [] });
      for (const [index, { note }] of (node as State).transitions?.entries() ?? [])
        add(note, { node: node.id, path: ["transitions", index] });
    }
  }
  return places;
}
