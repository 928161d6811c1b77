import { graphsOf, mapGraphs } from "../analysis/editing/graphs.ts";
import { filesBehind } from "../analysis/editing/links.ts";
import { renameInGraph } from "../compiler/editing/rename-nodes.ts";
import type { Graph } from "../compiler/graph/types.ts";

/**
 * Rewrites `Link/Inner` in every graph of a file, after nodes of the graph at `path` got other ids.
 * `filePath` is the file's own, if it lies in a folder.
 */
export function followInnerRename(
  file: Graph,
  path: string,
  ids: ReadonlyMap<string, string>,
  filePath?: string,
): Graph {
  const graphs = graphsOf(file, filePath);
  const follow = (at: string | undefined, steps: string[]): string[] => {
    const renamed = filesBehind(graphs, at, steps.slice(0, -1)).indexOf(path) + 1;
    return steps.map((step, index) => (index > 0 && index === renamed ? (ids.get(step) ?? step) : step));
  };
  const inGraph = (graph: Graph, at?: string): Graph =>
    renameInGraph(graph, (id) => (id.includes("/") ? follow(at, id.split("/")).join("/") : id));
  return mapGraphs(file, inGraph, filePath);
}
