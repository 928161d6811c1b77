import { nodeIndex } from "../analysis/editing/address.ts";
import { graphsOf, mapGraphs } from "../analysis/editing/graphs.ts";
import { renameInGraph } from "../compiler/editing/rename-nodes.ts";
import { resolveLink } from "../compiler/graph/paths.ts";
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
  const follow = (at: string | undefined, [link, inner, ...deeper]: string[]): string[] => {
    const graph = graphs.get(at);
    const written = graph && nodeIndex(graph).get(link!)?.node.link;
    if (inner === undefined) return [link!];
    if (written === undefined) return [link!, inner, ...deeper];
    const linked = resolveLink(at, written);
    return [
      link!,
      ...(linked === path && ids.has(inner) ? [ids.get(inner)!, ...deeper] : follow(linked, [inner, ...deeper])),
    ];
  };
  const inGraph = (graph: Graph, at?: string): Graph =>
    renameInGraph(graph, (id) => (id.includes("/") ? follow(at, id.split("/")).join("/") : id));
  return mapGraphs(file, inGraph, filePath);
}
