// Which files a chain of links runs, for tools that do not compile the graph.
import { groupBy } from "../../common/lists.ts";
import { chosenLink } from "../../compiler/graph/links.ts";
import { walkNodes } from "../../compiler/graph/nodes.ts";
import { resolveLink } from "../../compiler/graph/paths.ts";
import type { Graph, GraphNode } from "../../compiler/graph/types.ts";
import { isRecord } from "../../compiler/graph/values.ts";
import { nodeIndex } from "./address.ts";

type Graphs = ReadonlyMap<string | undefined, Graph>;

/**
 * The path of the file behind each of `ids`, which are links one inside another, starting in the graph at `from`.
 * It ends at the first that is no link. `inVariant` gives the path that a variant has for a full id.
 */
export function filesBehind(
  graphs: Graphs,
  from: string | undefined,
  ids: readonly string[],
  inVariant?: (id: string) => string | undefined,
): string[] {
  const chain: { node: GraphNode; home: string | undefined }[] = [];
  const paths: string[] = [];
  for (const id of ids) {
    const home = paths.at(-1) ?? from;
    const graph = graphs.get(home);
    const node = graph && nodeIndex(graph).get(id)?.node;
    if (typeof node?.link !== "string") break;
    chain.push({ node, home });
    const { by, path } = chosenLink(chain);
    paths.push(inVariant?.(ids.slice(0, chain.length).join("/")) ?? resolveLink(by.home, path!));
  }
  return paths;
}

/** Gives the files that some link or variant puts in place of the one that a link names, by that link's file and id. */
export function replacementsIn(graphs: Graphs): (file: string | undefined, id: string) => string[] {
  const entriesOf = (links: unknown): [string, unknown][] => Object.entries(isRecord(links) ? links : {});
  const found = [...graphs].flatMap(([from, graph]) => {
    const ofLinks = [...walkNodes(graph.root)].flatMap(({ node }) =>
      entriesOf(node.links).map(([id, path]) => [`${node.id}/${id}`, path] as const),
    );
    const ofVariants = Object.values(graph.variants ?? {}).flatMap((variant) => entriesOf(variant?.links));
    return [...ofLinks, ...ofVariants].flatMap(([id, path]) => {
      const outer = id.split("/");
      const link = outer.pop()!;
      const homes = [from, ...filesBehind(graphs, from, outer)];
      const isKnown = typeof path === "string" && homes.length > outer.length;
      return isKnown ? { key: JSON.stringify([homes.at(-1), link]), path: resolveLink(from, path) } : [];
    });
  });
  const byLink = groupBy(found, ({ key }) => key);
  return (file, id) => byLink.get(JSON.stringify([file, id]))?.map(({ path }) => path) ?? [];
}
