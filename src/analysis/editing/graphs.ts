// A file is a graph and the graphs that it carries.

import { mapEntries } from "../../compiler/graph/mapping.ts";
import { resolveLink } from "../../compiler/graph/paths.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { isRecord } from "../../compiler/graph/values.ts";

/** Changes a file's own graph and each one that it carries. `path` is the file's own, if it lies in a folder. */
export function mapGraphs(file: Graph, change: (graph: Graph, path?: string) => Graph, path?: string): Graph {
  const changed = change(file, path);
  const graphs = mapEntries(changed.graphs, (carried, key) =>
    isRecord(carried) && isRecord(carried.root)
      ? mapGraphs(carried as unknown as Graph, change, resolveLink(path, key))
      : carried,
  );
  return graphs === changed.graphs ? changed : { ...changed, graphs };
}

/** A file's graphs by path, its own first. */
export function graphsOf(file: Graph, path?: string): Map<string | undefined, Graph> {
  const found = new Map<string | undefined, Graph>();
  const collect = (graph: Graph, at?: string): Graph => {
    found.set(at, graph);
    return graph;
  };
  mapGraphs(file, collect, path);
  return found;
}

/** The path of one of a file's graphs; none for its own. */
export function pathOf(file: Graph, graph: Graph): string | undefined {
  return [...graphsOf(file)].find(([, each]) => each === graph)?.[0];
}

export function linkedGraph(file: Graph, from: Graph, link: string | undefined): Graph | undefined {
  return link === undefined ? undefined : graphsOf(file).get(resolveLink(pathOf(file, from), link));
}
