// Moves the inside of a state, or a branch of a tree, to a graph of its own, and links to that.

import { lineage, setAt } from "../../analysis/editing/address.ts";
import { graphsOf, mapGraphs, pathOf } from "../../analysis/editing/graphs.ts";
import { freshName, patch, unlessEmpty } from "../../analysis/editing/records.ts";
import { freshId } from "../../runtime/graph/edit.ts";
import { isTreeNode, nodeIds, walkNodes } from "../../runtime/graph/nodes.ts";
import { resolveLink } from "../../runtime/graph/paths.ts";
import { renameInGraph } from "../../runtime/graph/references.ts";
import type { Graph, GraphNode, State, Transition } from "../../runtime/graph/types.ts";
import { listOf } from "../../runtime/graph/values.ts";
import { withCarried } from "../project/document/carry.ts";
import { contextAt } from "../project/document/nodes.ts";
import { standalone } from "./needs.ts";

/** The keys that are about a state's inside. The rest say when it starts and what it does itself, and stay. */
const INNER_KEYS = ["children", "parallel", "select", "initial", "history", "next", "reactive"] as const;

function innerIds(node: GraphNode): Set<string> {
  return isTreeNode(node) ? nodeIds(node) : new Set(node.children?.flatMap((child) => [...nodeIds(child)]));
}

/** The node to extract when this one is selected: itself or, for a state with only a tree, that tree. */
export function extractable(graph: Graph, id: string): string | undefined {
  const [node, parent] = lineage(graph, id);
  if (!node || !parent || node.link !== undefined) return undefined;
  return innerIds(node).size > 0 ? id : (node as State).tree && extractable(graph, (node as State).tree!.id);
}

/** The transitions that would have to reach across the link's edge, which none can, each as `From → To`. */
export function crossings(graph: Graph, id: string): string[] {
  const inside = innerIds(lineage(graph, id)[0]!);
  return [...walkNodes(graph.root)].flatMap(({ node }) =>
    ((node as State).transitions ?? []).flatMap(({ to, history }) =>
      listOf(to)
        .filter(
          (target) => (target === id && history) || (node.id !== id && inside.has(node.id) !== inside.has(target)),
        )
        .map((target) => `${node.id} → ${target}`),
    ),
  );
}

/** Whether the search for what follows a finished child can leave this state, as it cannot leave a link. */
export function searchLeaves(graph: Graph, id: string): boolean {
  const [node, parent] = lineage(graph, id) as State[];
  const bounded = parent?.parallel || parent?.next === "stay" || parent?.next === "sequence";
  return !!node && !isTreeNode(node) && (node.next ?? "search") === "search" && !node.parallel && !bounded;
}

function split(graph: Graph, node: GraphNode, link: string): { root: State; stub: GraphNode } {
  const id = freshId({ ...graph, root: node as State }, "Root");
  if (isTreeNode(node)) {
    const { score, disabled } = node;
    const tree = patch(node, { score: undefined, disabled: undefined });
    return { root: { id, tree }, stub: patch<GraphNode>({ id: node.id, kind: "link", link }, { score, disabled }) };
  }
  const inside = innerIds(node);
  const staysInside = ({ to }: Transition): boolean => listOf(to).some((target) => inside.has(target));
  const { transitions = [] } = node;
  const root = patch<State>(
    { id },
    {
      ...Object.fromEntries(INNER_KEYS.map((key) => [key, node[key]])),
      transitions: unlessEmpty(transitions.filter(staysInside)),
    },
  );
  const stub = patch(node, {
    ...Object.fromEntries(INNER_KEYS.map((key) => [key, undefined])),
    transitions: unlessEmpty(transitions.filter((each) => !staysInside(each))),
    link,
  });
  return { root, stub };
}

/** Context that the inside reads becomes the link's arguments. Scenarios and variants follow the ids into the link. */
export function extract(
  file: Graph,
  graph: Graph,
  id: string,
  otherFiles: readonly string[] = [],
): { file: Graph; link: string } {
  const path = pathOf(file, graph);
  const node = lineage(graph, id)[0]!;
  const stem =
    id
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join("-") ?? "part";
  const taken = [...graphsOf(file).keys(), ...otherFiles].map(
    (key = "") => key.toLowerCase().split("/").at(-1)!.split(".")[0]!,
  );
  const link = `${freshName(stem, taken)}.statewood.json`;
  const { root, stub } = split(graph, node, link);
  const inner = standalone(file, graph, root, contextAt(graph, id, !isTreeNode(node)));
  const args = unlessEmpty(Object.keys(inner.root.context ?? {}).map((name) => [name, name]));

  const inside = innerIds(node);
  const entries = Object.entries(graph.layout ?? {});
  const layoutOf = (wanted: boolean): Graph["layout"] => {
    const kept = entries.filter(([key]) => inside.has(key) === wanted);
    return kept.length > 0 ? Object.fromEntries(kept) : undefined;
  };
  const linking = setAt(graph, { node: id, path: [] }, patch(stub, { args: args && Object.fromEntries(args) }));
  const outer = renameInGraph(patch(linking, { layout: layoutOf(false) }), (each) =>
    each !== id && inside.has(each) ? `${id}/${each}` : each,
  );
  const changed = mapGraphs(file, (each, at) => (at === path ? outer : each));
  const linked = patch(inner, { order: graph.order, layout: layoutOf(true) });
  return { file: withCarried(changed, resolveLink(path, link), linked), link };
}
