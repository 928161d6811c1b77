import { lineage } from "../../analysis/editing/address.ts";
import { graphsOf, mapGraphs, pathOf } from "../../analysis/editing/graphs.ts";
import { patch } from "../../analysis/editing/records.ts";
import { unusedId } from "../../runtime/graph/edit.ts";
import { isTreeNode, nodeIds, walkNodes } from "../../runtime/graph/nodes.ts";
import { resolveLink } from "../../runtime/graph/paths.ts";
import { renameInGraph } from "../../runtime/graph/references.ts";
import type { Graph, GraphNode, State, TreeNode } from "../../runtime/graph/types.ts";
import { own } from "../../runtime/graph/values.ts";
import { withParameterLists, withVersion } from "../../runtime/graph/versions.ts";
import { addTreeNode, canTakeTree } from "../canvas/edits/trees.ts";
import { changeLayout, savedPosition } from "../canvas/geometry/layout.ts";
import { offset, type Point, shift, union } from "../canvas/geometry/rect.ts";
import { withCarried } from "../project/document/carry.ts";
import { declaredIn } from "../project/document/declared.ts";
import { changeNode, contextAt, findState } from "../project/document/nodes.ts";
import { nodeSelection, type Selection, transitionSelection } from "../project/document/selection.ts";
import { addTransition, nextTransitionRef } from "../project/document/transitions.ts";
import { DECLARATIONS } from "../refactor/needs.ts";
import { HOLDER } from "./clip.ts";

export interface PastePlace {
  /** States go into this state. Tree nodes go under or after this node, and transitions leave it. */
  node: string;
  /** Tree nodes go after it, even if it could hold them. */
  besideNode?: boolean;
  /** The child after which states go in the order; with none, they go last. */
  after?: string;
  /** Where the top left of the states goes, within their parent; with none, they find room by themselves. */
  at?: Point;
}

export interface Pasted {
  file: Graph;
  selection: Selection;
  /** The names that had to be declared. */
  declared: string[];
  /** How many transitions were left out, since this graph lacks their target. */
  dropped: number;
}

export type ClipKind = "states" | "tree" | "transitions";

export function kindOf({ root }: Graph): ClipKind {
  if (root.id !== HOLDER || root.children) return "states";
  return root.tree ? "tree" : "transitions";
}

/** The nodes that a clip adds. A whole graph comes as one state. */
export function clipNodes({ root }: Graph): GraphNode[] {
  return root.id === HOLDER ? (root.children ?? root.tree?.children ?? []) : [root];
}

function countTransitions({ root }: Graph): number {
  return [...walkNodes(root)].reduce((sum, { node }) => sum + ((node as State).transitions?.length ?? 0), 0);
}

/** The clip with ids that are free in a graph. A transition out of it stays if that graph has its target. */
function fitted(clip: Graph, graph: Graph): Graph {
  const taken = nodeIds(graph.root);
  const ids = new Map([...taken].map((id) => [id, id]));
  const incoming = nodeIds(clip.root);
  const clashing = [...incoming].filter((id) => taken.has(id));
  for (const id of incoming) {
    taken.add(id);
    ids.set(id, id);
  }
  for (const id of clashing) {
    ids.set(id, unusedId(id, taken));
    taken.add(ids.get(id)!);
  }
  return renameInGraph(clip, (id) => (id.includes("/") ? id : ids.get(id)));
}

function withStates(graph: Graph, clip: Graph, { node, after, at }: PastePlace): Graph {
  const states = clipNodes(clip) as State[];
  const siblings = findState(graph, node)!.children ?? [];
  const index = siblings.findIndex(({ id }) => id === after) + 1 || siblings.length;
  const points = states.map(({ id }) => savedPosition(clip, id));
  const corner = union(points.flatMap((point) => (point ? { ...point, width: 0, height: 0 } : [])));
  const places = states.map(({ id }, place) => {
    const point = points[place];
    return [id, at && point ? shift(point, offset(corner, at)) : { x: undefined, y: undefined }] as const;
  });
  const added = changeNode(graph, node, { children: siblings.toSpliced(index, 0, ...states) });
  return changeLayout(added, [...places, [node, { collapsed: undefined }]]);
}

function withContents(graph: Graph, clip: Graph, place: PastePlace): [Graph, Selection] {
  const nodes = clipNodes(clip);
  const selection = nodeSelection(...nodes.map(({ id }) => id));
  if (kindOf(clip) === "states") return [withStates(graph, clip, place), selection];
  if (kindOf(clip) === "tree") {
    const add = (rest: Graph, node: GraphNode, index: number): Graph =>
      addTreeNode(rest, nodes[index - 1]?.id ?? place.node, node as TreeNode, index > 0 || place.besideNode);
    return [nodes.reduce(add, graph), selection];
  }
  const { transitions = [] } = clip.root;
  const { index } = nextTransitionRef(graph, place.node);
  return [
    transitions.reduce((rest, transition) => addTransition(rest, place.node, transition), graph),
    transitionSelection(...transitions.map((_, count) => ({ node: place.node, index: index + count }))),
  ];
}

export function canPaste(graph: Graph, clip: Graph, id: string): boolean {
  const [node] = lineage(graph, id);
  if (!node) return false;
  if (kindOf(clip) === "tree") return isTreeNode(node) || !!node.tree || canTakeTree(node);
  return !isTreeNode(node) && (kindOf(clip) === "transitions" || node.link === undefined);
}

/** Adds a clip to one of a file's graphs. Where both declare a name, the graph's own declaration stands. */
export function paste(file: Graph, graph: Graph, source: Graph, place: PastePlace): Pasted {
  // Text from an older file keeps its meaning, and its declarations arrive as the editor writes new ones.
  const clip = fitted(withParameterLists(withVersion({ ...source, graphs: undefined })), graph);
  const declared: string[] = [];
  const merged = <T>(have: Record<string, T> | undefined, come: object | undefined, known: string[]): typeof have => {
    const missing = Object.entries(come ?? {}).filter(([name]) => !known.includes(name));
    declared.push(...missing.map(([name]) => name));
    return missing.length > 0 ? { ...have, ...Object.fromEntries(missing) } : have;
  };
  const tables = DECLARATIONS.map((table) => {
    const known =
      table === "conditions" ? Object.keys(graph.conditions ?? {}) : declaredIn(file, table).map(({ name }) => name);
    return [table, merged<unknown>(graph[table], clip[table], known)];
  });
  const home = lineage(graph, place.node).find((node) => !isTreeNode(node))!;
  const borrowed = clip.root.id === HOLDER ? clip.root.context : undefined;
  const context = merged(home.context, borrowed, Object.keys(contextAt(graph, place.node)));
  const layout = [...nodeIds(clip.root)].map((id) => [id, own(clip.layout, id) ?? {}] as const);
  const ready = changeLayout(changeNode(patch(graph, Object.fromEntries(tables)), home.id, { context }), layout);
  const [changed, selection] = withContents(ready, clip, place);

  const path = pathOf(file, graph);
  let result = mapGraphs(file, (each, at) => (at === path ? changed : each));
  for (const [key, linked] of Object.entries(source.graphs ?? {})) {
    if (!graphsOf(result).has(resolveLink(path, key))) result = withCarried(result, resolveLink(path, key), linked);
  }
  return { file: result, selection, declared, dropped: countTransitions(source) - countTransitions(clip) };
}
