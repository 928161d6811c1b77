// Removing states also removes what names them: the transitions that led in, `initial`, and their place in variants.
// Pasting what was cut brings all that back.
import { lineage, nodeIndex, setKeys } from "../analysis/editing/address.ts";
import { patch } from "../analysis/editing/records.ts";
import { insertNode } from "../compiler/editing/edit.ts";
import { renameInGraph } from "../compiler/editing/rename-nodes.ts";
import { mapEntries } from "../compiler/graph/mapping.ts";
import { isTreeNode, nodeIds, type Visited } from "../compiler/graph/nodes.ts";
import { TREE_KINDS } from "../compiler/graph/tree-kinds.ts";
import type { Graph, GraphNode, State, Transition, Variant } from "../compiler/graph/types.ts";
import { listOf, own } from "../compiler/graph/values.ts";

/** A graph on each side of a cut. */
export interface Cut {
  before: Graph;
  after: Graph;
}

const nodeIn = (graph: Graph, id: string): State | undefined => nodeIndex(graph).get(id)?.node;
const cutIds = ({ before, after }: Cut): string[] => [...nodeIndex(before).keys()].filter((id) => !nodeIn(after, id));

/** The outermost of the nodes that were cut, each with the parent that it had. */
export function cutNodes({ before, after }: Cut): Visited[] {
  return [...nodeIndex(before).values()].filter(
    ({ node, parent }) => !nodeIn(after, node.id) && nodeIn(after, parent!.id),
  );
}

/** The transitions that were taken from the states that stayed, with the positions that they had. */
export function cutTransitions({ before, after }: Cut): { node: string; index: number; transition: Transition }[] {
  return [...nodeIndex(after).keys()].flatMap((node) =>
    (nodeIn(before, node)!.transitions ?? []).flatMap((transition, index) =>
      nodeIn(after, node)!.transitions?.includes(transition) ? [] : { node, index, transition },
    ),
  );
}

/** Whether what was cut is still gone. If it is back, a paste makes a copy. */
export function isStillCut(graph: Graph, cut: Cut): boolean {
  return (
    !cutIds(cut).some((id) => nodeIn(graph, id)) &&
    !cutTransitions(cut).some(({ node, transition }) => nodeIn(graph, node)?.transitions?.includes(transition))
  );
}

function withInitials(graph: Graph, { before, after }: Cut): Graph {
  return [...nodeIndex(after).keys()].reduce((rest, id) => {
    const [had, left, has] = [before, after, graph].map((each) => nodeIn(each, id)?.initial);
    const isInside = (target: string): boolean =>
      lineage(graph, target)
        .slice(1)
        .some((each) => each.id === id);
    return had !== left && has === left && listOf(had).every(isInside)
      ? setKeys(rest, { node: id, path: [] }, { initial: had })
      : rest;
  }, graph);
}

function withVariants(graph: Graph, cut: Cut): Graph {
  const ids = new Set(cutIds(cut));
  const wasCut = (id: string): boolean => ids.has(id.split("/")[0]!);
  const inVariant = (variant: Variant, { disabled = [], links = {}, context = {} }: Variant = {}): Variant => {
    const tuned = Object.entries(context).filter(([id]) => wasCut(id));
    const [off, linked] = [disabled.filter(wasCut), Object.entries(links).filter(([id]) => wasCut(id))];
    return patch(variant, {
      ...(off.length > 0 && { disabled: [...(variant.disabled ?? []), ...off] }),
      ...(tuned.length > 0 && { context: { ...variant.context, ...Object.fromEntries(tuned) } }),
      ...(linked.length > 0 && { links: { ...variant.links, ...Object.fromEntries(linked) } }),
    });
  };
  return patch(graph, {
    variants: mapEntries(graph.variants, (each, name) => inVariant(each as Variant, own(cut.before.variants, name))),
  });
}

/** Restores all that named the nodes of a cut, once they are in the graph again, wherever they now are. */
export function reconnect(graph: Graph, cut: Cut): Graph {
  const connected = cutTransitions(cut).reduce((rest, { node, index, transition }) => {
    const source = nodeIn(rest, node);
    if (!source || !listOf(transition.to).every((id) => nodeIn(rest, id) || !nodeIn(cut.before, id))) return rest;
    return setKeys(
      rest,
      { node, path: [] },
      { transitions: (source.transitions ?? []).toSpliced(index, 0, transition) },
    );
  }, graph);
  return withVariants(withInitials(connected, cut), cut);
}

function canHold(parent: GraphNode | undefined, node: GraphNode): boolean {
  if (!parent) return false;
  if (isTreeNode(parent)) return isTreeNode(node) && TREE_KINDS[parent.kind].holds === "children";
  return isTreeNode(node) ? !parent.tree : parent.link === undefined;
}

/** The graph with a cut back where it was, and all the edits since; nothing if that place is gone. */
export function putBack(graph: Graph, cut: Cut): Graph | undefined {
  const nodes = cutNodes(cut);
  if (!isStillCut(graph, cut) || !nodes.every(({ node, parent }) => canHold(nodeIn(graph, parent!.id), node)))
    return undefined;
  const inserted = nodes.reduce((rest, { node, parent }) => {
    const siblings: GraphNode[] = parent!.children ?? [];
    const earlier = new Set(siblings.slice(0, siblings.indexOf(node)).map(({ id }) => id));
    const index = (nodeIn(rest, parent!.id)!.children ?? []).findLastIndex(({ id }) => earlier.has(id)) + 1;
    return insertNode(rest, parent!.id, node, index);
  }, graph);
  const ids = new Set(cutIds(cut));
  const drawn = Object.entries(cut.before.layout ?? {}).filter(([id]) => ids.has(id));
  const laidOut =
    drawn.length > 0 ? { ...inserted, layout: { ...inserted.layout, ...Object.fromEntries(drawn) } } : inserted;
  const present = nodeIds(laidOut.root);
  return reconnect(
    renameInGraph(laidOut, (id) => (nodeIn(cut.before, id) && !present.has(id) ? undefined : id)),
    cut,
  );
}
