// Linked graphs travel inside the document, under `graphs`.

import { graphsOf } from "../analysis/editing/graphs.ts";
import { writtenLinks } from "../compiler/graph/links.ts";
import { walkNodes } from "../compiler/graph/nodes.ts";
import { resolveLink } from "../compiler/graph/paths.ts";
import type { Graph } from "../compiler/graph/types.ts";
import { writtenUses } from "../compiler/graph/uses.ts";

/** The key in `graphs` of the graph at a path, however that key is spelt. */
export function carriedKey(file: Graph, path: string): string | undefined {
  return Object.keys(file.graphs ?? {}).find((key) => resolveLink(undefined, key) === path);
}

export interface NamedGraph {
  name: string;
  graph: Graph;
}

const linksByRoot = new WeakMap<Graph["root"], readonly string[]>();

/** Remembered, so that dragging a state of a large graph does not walk it. */
function linksIn({ root }: Graph): readonly string[] {
  if (!linksByRoot.has(root)) {
    const links = [...walkNodes(root)].flatMap(({ node }) => writtenLinks(node));
    linksByRoot.set(root, links);
  }
  return linksByRoot.get(root)!;
}

/** The paths that a file, its variants or its carried graphs link to or use. */
export function linkedPaths(file: Graph): string[] {
  const written = [...graphsOf(file)].flatMap(([from, graph]) =>
    [...writtenUses(graph), ...linksIn(graph)].map((link) => resolveLink(from, link)),
  );
  const replacements = Object.values(file.variants ?? {}).flatMap(({ links = {} }) => Object.values(links));
  return [...new Set([...written, ...replacements.map((link) => resolveLink(undefined, link))])];
}

export function namesFile(path: string, fileName: string): boolean {
  return path.split("/").at(-1)?.normalize() === fileName.normalize();
}

export function withCarried(file: Graph, path: string, graph: Graph): Graph {
  return { ...file, graphs: { ...file.graphs, [carriedKey(file, path) ?? path]: graph } };
}

/** Carries each offered graph whose file name a missing link asks for, then those that they ask for in turn. */
export function carryLinked<T extends NamedGraph>(file: Graph, offered: readonly T[]): { file: Graph; unused: T[] } {
  for (const path of linkedPaths(file)) {
    const match = !graphsOf(file).has(path) && offered.find(({ name }) => namesFile(path, name));
    if (match)
      return carryLinked(
        withCarried(file, path, match.graph),
        offered.filter((other) => other !== match),
      );
  }
  return { file, unused: [...offered] };
}

/** Of files opened together, the one that none of the others links to. */
export function outermost<T extends NamedGraph>(files: readonly T[]): T | undefined {
  const paths = files.flatMap(({ graph }) => linkedPaths(graph));
  const unlinked = files.filter(({ name }) => !paths.some((path) => namesFile(path, name)));
  return unlinked.find(({ graph }) => linkedPaths(graph).length > 0) ?? unlinked[0] ?? files[0];
}
