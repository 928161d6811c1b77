import { graphsOf, pathOf } from "../../../analysis/editing/graphs.ts";
import { replacedLinks } from "../../../analysis/editing/variants.ts";
import { chosenLink } from "../../../compiler/graph/links.ts";
import { findNode, walkNodes } from "../../../compiler/graph/nodes.ts";
import { resolveLink } from "../../../compiler/graph/paths.ts";
import type { Graph, GraphNode } from "../../../compiler/graph/types.ts";
import { isShared } from "../../../compiler/graph/uses.ts";
import { own } from "../../../compiler/graph/values.ts";
import { carriedKey } from "../../../edits/carry.ts";
import { nodeName } from "../../../edits/nodes.ts";
import { linkFrom } from "../folder/paths.ts";
import { project } from "../workspace.ts";
import { nodeSelection, transitionSelection } from "./selection.ts";
import { type OpenLink, reveal, showTrail, useDocument, useVariant } from "./store.ts";

/** Whether the graph at a path is the file's own, which its links have led back to. */
export function isItself(file: Graph, path: string): boolean {
  return own(file.graphs, carriedKey(file, path) ?? path)?.root === file.root;
}

export function graphAt(file: Graph, trail: readonly OpenLink[]): Graph {
  const link = trail.at(-1);
  return (link && own(file.graphs, link.path)) ?? file;
}

/** The path, from the file's folder, of the graph that a node at the end of a trail runs in the chosen variant. */
export function linkedPath(file: Graph, trail: readonly OpenLink[], id: string): string | undefined {
  const chain = [...trail.map(({ node }) => node), id].map((each, depth) => ({
    node: findNode(graphAt(file, trail.slice(0, depth)), each) ?? { id: each },
    home: trail[depth - 1]?.path,
  }));
  if (chain.at(-1)!.node.link === undefined) return undefined;
  const inVariant = replacedLinks(file, useVariant.getState().name).get(chain.map(({ node }) => node.id).join("/"));
  const { by, path } = chosenLink(chain);
  return inVariant ?? resolveLink(by.home, path!);
}

function extended(file: Graph, trail: readonly OpenLink[], node: string): OpenLink[] | undefined {
  const linked = linkedPath(file, trail, node);
  // An edit to the file's copy of itself would have nowhere to be saved.
  const path = linked === undefined || isItself(file, linked) ? undefined : carriedKey(file, linked);
  return path === undefined || isShared(file.graphs![path]!) ? undefined : [...trail, { node, path }];
}

/** Shows the graph that a node of the displayed graph links to. False if the file does not carry it. */
export function enterLink(node: string): boolean {
  const { file, trail } = useDocument.getState();
  const deeper = extended(file, trail, node);
  if (deeper) showTrail(deeper);
  return deeper !== undefined;
}

/** What the run's id, such as `Link/Inner`, stands for in the file. */
export function findRunNode(file: Graph, runId: string): { trail: OpenLink[]; node: GraphNode } | undefined {
  const { trail, name } = splitRunName(file, runId);
  const node = trail && findNode(graphAt(file, trail), name);
  return node && trail && { trail, node };
}

/** The name to show for a node of the run, which an edit may have taken out of the file. */
export function runNodeName(file: Graph, runId: string): string {
  return nodeName(findRunNode(file, runId)?.node ?? { id: runId.slice(runId.lastIndexOf("/") + 1) });
}

/** The shortest trail of links to the carried graph at a path. */
export function trailTo(file: Graph, path: string): OpenLink[] | undefined {
  const wanted = carriedKey(file, path);
  const trails = new Map<string | undefined, OpenLink[]>([[undefined, []]]);
  for (const trail of trails.values()) {
    for (const { node } of walkNodes(graphAt(file, trail).root)) {
      const deeper = node.link === undefined ? undefined : extended(file, trail, node.id);
      const reached = deeper?.at(-1)?.path;
      if (deeper && !trails.has(reached)) trails.set(reached, deeper);
    }
  }
  return wanted === undefined ? undefined : trails.get(wanted);
}

/** Shows the graph at the end of a trail, unless it is displayed already. */
export function followTrail(trail: readonly OpenLink[]): void {
  if (JSON.stringify(trail) !== JSON.stringify(useDocument.getState().trail)) showTrail(trail);
}

/** Brings a node of the run, or one of its transitions, into view, inside its link if it has one. */
export function revealRunNode(runId: string, transition?: number): void {
  const found = findRunNode(useDocument.getState().file, runId);
  if (!found) return;
  const { id } = found.node;
  followTrail(found.trail);
  reveal(transition === undefined ? nodeSelection(id) : transitionSelection({ node: id, index: transition }));
}

/** The links that lead to something that the run names, if they are still there, and its name inside them. */
export function splitRunName(file: Graph, runName: string): { trail: OpenLink[] | undefined; name: string } {
  const parts = runName.split("/");
  let trail: OpenLink[] | undefined = [];
  for (const link of parts.slice(0, -1)) trail &&= extended(file, trail, link);
  return { trail, name: parts.at(-1)! };
}

/** The folder's other graphs and those that the file carries, by their links from the displayed graph. */
export function linkableGraphs(): [link: string, graph: Graph | undefined][] {
  const { file, graph } = useDocument.getState();
  const { files, path: open } = project.state;
  const inside = pathOf(file, graph);
  const here = inside === undefined ? open : resolveLink(open, inside);
  const inFolder = [...files].map(([path, other]) => [path, other.graph] as const);
  return [...new Map([...inFolder, ...graphsOf(file, open)])].flatMap(([path = open, other]) =>
    path === open || path === here || (other && isShared(other)) ? [] : [[linkFrom(here, path), other]],
  );
}
