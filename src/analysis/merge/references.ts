import { renameInGraph } from "../../compiler/editing/rename-nodes.ts";
import type { Graph } from "../../compiler/graph/types.ts";

function countReferences(graph: Graph): Map<string, number> {
  const counts = new Map<string, number>();
  renameInGraph({ ...graph, layout: undefined }, (id) => {
    counts.set(id, (counts.get(id) ?? 0) + 1);
    return id;
  });
  return counts;
}

/** The nodes that `after` names more often than `before` does, leaving the layout aside. */
export function newlyNamed(before: Graph, after: Graph): Set<string> {
  const had = countReferences(before);
  return new Set([...countReferences(after)].filter(([id, count]) => count > (had.get(id) ?? 0)).map(([id]) => id));
}
