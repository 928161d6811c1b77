import { lineage, nodeIndex, setKeys } from "../analysis/editing/address.ts";
import { withoutFormerNames } from "../analysis/editing/former-names.ts";
import { declarationsOf, graphsOf, mapGraphs, pathOf } from "../analysis/editing/graphs.ts";
import { freshName, patch, unlessEmpty } from "../analysis/editing/records.ts";
import { DEFINED_TABLES, definedNames } from "../analysis/names/names.ts";
import { declaredOwner, declaredTypes } from "../analysis/names/object-types.ts";
import { unusedId } from "../compiler/editing/edit.ts";
import { renameInGraph } from "../compiler/editing/rename-nodes.ts";
import { isTreeNode, nodeIds, walkNodes } from "../compiler/graph/nodes.ts";
import { resolveLink } from "../compiler/graph/paths.ts";
import type { Graph, GraphNode, State, TreeNode } from "../compiler/graph/types.ts";
import { own } from "../compiler/graph/values.ts";
import { withParameterLists, withVersion } from "../compiler/graph/versions.ts";
import { HOLDER, type Parts } from "./clip.ts";
import { type Cut, isStillCut, reconnect } from "./cut.ts";
import { DECLARATIONS, tableOf } from "./needs.ts";
import { contextAt } from "./nodes.ts";
import { addTreeNode, canTakeTree } from "./trees.ts";

export interface PastePlace {
  /** States go into this state. Tree nodes go under or after this node, and transitions leave it. */
  node: string;
  /** Tree nodes go after it, even if it could hold them. */
  besideNode?: boolean;
  /** The child after which states go in the order; with none, they go last. */
  after?: string;
  /** The name of the sequence that a tree of one node needs, to take a second. */
  sequenceName: string;
  /** The cut from this graph that the clip came from, if it did. */
  cut?: Cut;
}

export interface Pasted {
  file: Graph;
  selection: Parts;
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

function withContents(graph: Graph, clip: Graph, place: PastePlace): [Graph, Parts] {
  const nodes = clipNodes(clip);
  const selection = { nodes: nodes.map(({ id }) => id), transitions: [] };
  const at = { node: place.node, path: [] };
  const { children = [], transitions = [] } = lineage(graph, place.node)[0] as State;
  if (kindOf(clip) === "states") {
    const index = children.findIndex(({ id }) => id === place.after) + 1 || children.length;
    return [setKeys(graph, at, { children: children.toSpliced(index, 0, ...nodes) }), selection];
  }
  if (kindOf(clip) === "tree") {
    const add = (rest: Graph, node: GraphNode, index: number): Graph =>
      addTreeNode(
        rest,
        nodes[index - 1]?.id ?? place.node,
        node as TreeNode,
        place.sequenceName,
        index > 0 || place.besideNode,
      );
    return [nodes.reduce(add, graph), selection];
  }
  const all = [...transitions];
  for (const each of clip.root.transitions ?? []) {
    const taken = all.flatMap(({ id }) => id ?? []);
    all.push({ ...each, ...(each.id !== undefined && { id: freshName(each.id, taken) }) });
  }
  const added = [...all.keys()].slice(transitions.length).map((index) => ({ node: place.node, index }));
  return [setKeys(graph, at, { transitions: unlessEmpty(all) }), { nodes: [], transitions: added }];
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
  const given = fitted(withParameterLists(withVersion({ ...declarationsOf(source).graph, graphs: undefined })), graph);
  // Only what was cut from here is still the node that saved games know.
  const isBack = place.cut && clipNodes(source).every(({ id }) => !nodeIndex(graph).has(id));
  const clip = isBack ? given : withoutFormerNames(given);
  const declared: string[] = [];
  const { graph: whole, homeOf } = declarationsOf(file, graph);
  const merged = <T>(have: Record<string, T> | undefined, come: object | undefined, known: string[]): typeof have => {
    const missing = Object.entries(come ?? {}).filter(([name]) => !known.includes(name));
    declared.push(...missing.map(([name]) => name));
    return missing.length > 0 ? { ...have, ...Object.fromEntries(missing) } : have;
  };
  const namesTaken = (table: (typeof DECLARATIONS)[number]): string[] =>
    DEFINED_TABLES.some((each) => each === table) ? definedNames(whole) : Object.keys(tableOf(file, graph, table));
  const tables = DECLARATIONS.map((table) => [table, merged<unknown>(graph[table], clip[table], namesTaken(table))]);
  const known = declaredTypes(file);
  const grown = Object.entries(clip.types ?? {}).flatMap(([name, type]) => {
    // A shared type is not for a paste to change. A field that it lacks is reported, with a quick fix.
    if (homeOf("types", name) !== undefined) return [];
    const mine = own(graph.types, name);
    const fields = known.has(name) && merged(mine?.fields, type.fields, [...known.get(name)!.keys()]);
    return fields && fields !== mine?.fields ? [[name, { ...mine, fields }]] : [];
  });
  const have = grown.length > 0 ? { ...graph.types, ...Object.fromEntries(grown) } : graph.types;
  const types: Graph["types"] = merged(have, clip.types, [...known.keys()]);
  const owner = declaredOwner(file) === undefined ? clip.owner : graph.owner;
  const home = lineage(graph, place.node).find((node) => !isTreeNode(node))!;
  const borrowed = clip.root.id === HOLDER ? clip.root.context : undefined;
  const context = merged(home.context, borrowed, Object.keys(contextAt(graph, place.node)));
  const drawn = [...nodeIds(clip.root)].flatMap((id) => (own(clip.layout, id) ? [[id, clip.layout![id]]] : []));
  const layout = drawn.length > 0 ? { ...graph.layout, ...Object.fromEntries(drawn) } : graph.layout;
  const ready = setKeys(
    patch(graph, { types, owner, ...Object.fromEntries(tables), layout }),
    { node: home.id, path: [] },
    { context },
  );
  const [filled, selection] = withContents(ready, clip, place);
  const isMove = place.cut && selection.nodes.length > 0 && isStillCut(graph, place.cut);
  const changed = isMove ? reconnect(filled, place.cut!) : filled;

  const path = pathOf(file, graph);
  let result = mapGraphs(file, (each, at) => (at === path ? changed : each));
  for (const [key, linked] of Object.entries(source.graphs ?? {})) {
    const at = resolveLink(path, key);
    if (!graphsOf(result).has(at)) result = { ...result, graphs: { ...result.graphs, [at]: linked } };
  }
  return { file: result, selection, declared, dropped: countTransitions(source) - countTransitions(clip) };
}
