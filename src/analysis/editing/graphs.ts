// A file is a graph and the graphs that it carries.

import { mapEntries } from "../../compiler/graph/mapping.ts";
import { resolveLink } from "../../compiler/graph/paths.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { asGraph, asWritten, usedFiles, type WithShared, withShared } from "../../compiler/graph/uses.ts";
import { isRecord } from "../../compiler/graph/values.ts";

function isGraphOrShared(value: unknown): value is Graph {
  return isRecord(value) && (isRecord(value.root) || (value.root === undefined && value.statewood !== undefined));
}

/** Changes a file's own graph and each one that it carries, a shared file `asGraph`. `path` is the file's own, if it lies in a folder. */
export function mapGraphs(file: Graph, change: (graph: Graph, path?: string) => Graph, path?: string): Graph {
  const changed = change(file, path);
  const graphs = mapEntries(changed.graphs, (carried, key) => {
    if (!isGraphOrShared(carried)) return carried;
    const before = asGraph(carried);
    const after = mapGraphs(before, change, resolveLink(path, key));
    return after === before ? carried : before === carried ? after : asWritten(after);
  });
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

/** By the graph, with the shared files that it had then. Code is checked against these at each keystroke. */
const lastDeclarations = new WeakMap<Graph, { used: ReadonlyMap<string, Graph>; found: WithShared }>();

/**
 * The declarations of one of a file's graphs, with those that it takes from the shared files that the file carries.
 * `homeOf` gives paths as `graphsOf(file, path)` does.
 */
export function declarationsOf(file: Graph, graph: Graph = file, path?: string): WithShared {
  const graphs = graph.uses ? graphsOf(file, path) : new Map<string | undefined, Graph>();
  const at = [...graphs].find(([, each]) => each === graph)?.[0] ?? path;
  const used = usedFiles(graph, at, (each) => graphs.get(each));
  const last = lastDeclarations.get(graph);
  const isSame = last?.used.size === used.size && [...used].every(([key, each]) => last.used.get(key) === each);
  if (!isSame) lastDeclarations.set(graph, { used, found: withShared(graph, used) });
  return lastDeclarations.get(graph)!.found;
}
