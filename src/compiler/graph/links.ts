// Which file a link runs, when the links that lead to it have `links` of their own. These accept a damaged graph.
import type { GraphNode } from "./types.ts";
import { isRecord, own } from "./values.ts";

/** The paths that a node names: its link's, and those that it gives to links inside. */
export function writtenLinks({ link, links }: GraphNode): string[] {
  const paths = link === undefined ? [] : [link, ...Object.values(isRecord(links) ? links : {})];
  return paths.filter((path) => typeof path === "string" && path !== "");
}

/**
 * `chain` is the links that lead to one, outermost first, and then that one. Gives its path, and the member of the
 * chain that writes the path. The outermost to name it wins.
 */
export function chosenLink<T extends { node: GraphNode }>(chain: readonly T[]): { by: T; path: string | undefined } {
  for (const [at, by] of chain.slice(0, -1).entries()) {
    if (!isRecord(by.node.links)) continue;
    const inside = chain.slice(at + 1).map(({ node }) => node.id);
    const path = own(by.node.links, inside.join("/"));
    if (typeof path === "string") return { by, path };
  }
  const by = chain.at(-1)!;
  return { by, path: by.node.link };
}
