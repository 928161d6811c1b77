// The editor works on one document, so the files that a graph links to are lent to it under `graphs`.

import { graphsOf } from "../../../analysis/editing/graphs.ts";
import { patch, unlessEmpty } from "../../../analysis/editing/records.ts";
import { mapChildren, mapEntries } from "../../../compiler/graph/mapping.ts";
import { resolveLink } from "../../../compiler/graph/paths.ts";
import type { Graph, GraphNode, State } from "../../../compiler/graph/types.ts";
import { asGraph, usedFiles } from "../../../compiler/graph/uses.ts";
import { isRecord, own } from "../../../compiler/graph/values.ts";
import { linkedPaths } from "../../../edits/carry.ts";
import { isPortable } from "../../../formats/statewood/folder.ts";
import { type Files, sameParts, textOf } from "./file.ts";
import { byName, isTaken, linkFrom } from "./paths.ts";

type Written = Record<string, unknown>;

/** A scene as a file has it, with each character changed; the same object if none is. */
function mapCharacters(scene: unknown, change: (character: Written) => Written): unknown {
  if (!isRecord(scene) || !Array.isArray(scene.characters)) return scene;
  const before: unknown[] = scene.characters;
  const characters = before.map((each) => (isRecord(each) ? change(each) : each));
  return characters.every((each, at) => each === before[at]) ? scene : { ...scene, characters };
}

/** The file at `path`, carrying every file of the folder that it links to, however indirectly. */
export function withLinked(files: Files, path: string): Graph {
  let graph = files.get(path)!.graph!;
  for (;;) {
    const carried = graphsOf(graph);
    const lent = linkedPaths(graph).flatMap((key) => {
      const linked = carried.has(key) ? undefined : files.get(resolveLink(path, key))?.graph;
      return linked ? [[key, linked] as const] : [];
    });
    if (lent.length === 0) return graph;
    graph = { ...graph, graphs: { ...graph.graphs, ...Object.fromEntries(lent) } };
  }
}

/** The files that use a shared one, however indirectly. */
export function usersOf(files: Files, shared: string): string[] {
  const graphAt = (path: string): Graph | undefined => files.get(path)?.graph;
  return [...files.keys()]
    .filter((path) => graphAt(path) && usedFiles(graphAt(path)!, path, graphAt).has(shared))
    .sort(byName);
}

/** The graph that each file holds, given the document of the one at `path`. That one comes last. */
export function splitLinked(document: Graph, path: string, isLent: (key: string) => boolean): Map<string, Graph> {
  const entries = Object.entries(document.graphs ?? {});
  const lent = entries.filter(([key]) => isLent(key));
  const kept = unlessEmpty(entries.filter(([key]) => !isLent(key)));
  const outer = lent.length === 0 ? document : patch(document, { graphs: kept && Object.fromEntries(kept) });
  return new Map([...lent.map(([key, graph]) => [resolveLink(path, key), asGraph(graph)] as const), [path, outer]]);
}

/**
 * The graph of each file that changes when the document of the one at `path` goes from `before` to `after`.
 * A graph that is new under `graphs` gets a file of its own, if its path is free. A copy of a file is that file.
 */
export function editedGraphs(files: Files, path: string, before: Graph, after: Graph): Map<string, Graph> {
  const copies = new Set<string>();
  const isLent = (key: string): boolean => {
    if (own(before.graphs, key)) return !own(files.get(path)!.graph!.graphs, key);
    const target = resolveLink(path, key);
    const there = files.get(target)?.graph;
    if (there && textOf({ ...there, layout: undefined }) === textOf({ ...after.graphs![key]!, layout: undefined }))
      copies.add(target);
    return copies.has(target) || (isPortable(target) && !isTaken(target, files.keys()));
  };
  const changed = [...splitLinked(after, path, isLent)].filter(
    ([each, graph]) => (each === path || !copies.has(each)) && !sameParts(graph, files.get(each)?.graph),
  );
  return new Map(changed);
}

/** The graph of the file that goes from `path` to `place`, with its links still meaning the same files once those have `moved`. */
export function relink(file: Graph, path: string, moved: (path: string) => string, place = moved(path)): Graph {
  const inGraph = (graph: Graph, at: string, now = moved(at)): Graph => {
    const follow = (link: string): string => {
      const target = moved(resolveLink(at, link));
      return link === "" || resolveLink(now, link) === target ? link : linkFrom(now, target);
    };
    const visit = (node: GraphNode): GraphNode =>
      patch(mapChildren(node, visit), {
        link: node.link && follow(node.link),
        links: mapEntries(node.links, (link) => (typeof link === "string" ? follow(link) : link)),
      });
    const inVariant = (variant: unknown): unknown =>
      mapEntries(variant, (value, key) =>
        key === "links" ? mapEntries(value, (link) => (typeof link === "string" ? follow(link) : link)) : value,
      );
    return patch(graph, {
      root: graph.root && (visit(graph.root) as State),
      uses: mapEntries(graph.uses, (used) => (typeof used === "string" ? follow(used) : used)),
      variants: mapEntries(graph.variants, inVariant),
      scene: mapCharacters(graph.scene, (each) =>
        typeof each.graph === "string" ? patch(each, { graph: follow(each.graph) }) : each,
      ),
      graphs: mapEntries(graph.graphs, (carried, key) => inGraph(carried as Graph, resolveLink(at, key)), follow),
    });
  };
  return inGraph(file, path, place);
}
