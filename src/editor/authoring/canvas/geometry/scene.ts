import { childNodes, walkNodes } from "../../../../compiler/graph/nodes.ts";
import type { Graph, GraphNode, State } from "../../../../compiler/graph/types.ts";
import { listOf } from "../../../../compiler/graph/values.ts";
import { arrowsOf, countArrows, type Departures, departuresOf, type Family, familyOf } from "./arrows.ts";
import { anyCard, type CardContext, stateCard, unusualMode } from "./card.ts";
import {
  cssColour,
  entryOf,
  isCollapsed,
  savedAnyPosition,
  savedPosition,
  savedSideways,
  savedSize,
} from "./layout.ts";
import { notesOnShow } from "./notes.ts";
import { inflate, manhattan, type Point, type Rect, shift, union } from "./rect.ts";
import { anyKey, type Box, type Card, type Scene } from "./scene-types.ts";
import { arrangeSiblings, type Sibling } from "./siblings.ts";
import { layOutTree, type PlacedTree } from "./tree-layout.ts";

/** Between a parent's border and what is in it. */
export const PADDING = 20;
const ORIGIN: Point = { x: 0, y: 0 };

/** A box that has been measured but not yet placed. */
interface Shape extends Sibling {
  kind: Box["kind"];
  state: State;
  card: Card;
  head: number;
  tree?: PlacedTree;
  inside: { shape: Shape; at: Point }[];
}

interface SceneInput {
  graph: Graph;
  family: Family;
  departures: ReadonlyMap<State, Departures>;
  /** The states that some parent's `initial` names. */
  initial: ReadonlySet<string>;
  arrowCounts: ReadonlyMap<string, number>;
}

/** Works out every box and arrow for a graph, or for the inside of one of its states. */
export function buildScene(graph: Graph, viewRoot: string = graph.root.id): Scene {
  const family = familyOf(graph.root);
  const root = family.get(viewRoot)?.state ?? graph.root;
  const states = [...(root === graph.root ? family : familyOf(root)).values()].map(({ state }) => state);
  const departures = new Map(states.map((state) => [state, departuresOf(state, family, root.id)]));
  const source = {
    graph,
    family,
    departures,
    arrowCounts: countArrows(departures),
    initial: new Set(states.flatMap((state) => listOf(state.initial))),
  };

  const shapes = contentsOf(source, root, true);
  if (hasSomethingToSay(root, states, departures.get(root)!)) {
    const heading = headOf(source, root, { rows: departures.get(root)!.rows }, true);
    const saved = root === graph.root ? savedPosition(graph, root.id) : undefined;
    shapes.unshift({ ...heading, kind: "root", heading: true, saved });
  }
  const boxes = new Map<string, Box>();
  const shownBy = new Map<string, string>();
  for (const { shape, at } of arranged(shapes, ORIGIN))
    emit(shape, at, ORIGIN, undefined, { graph, family, boxes, shownBy });
  const wires = arrowsOf(graph, departures, boxes, shownBy);
  const notes = notesOnShow(graph, root.id, boxes);
  return { root: root.id, boxes, wires, shownBy, notes, bounds: union([...boxes.values(), ...notes]) };
}

/** A root that only holds its children needs no card. */
function hasSomethingToSay(root: State, states: State[], { rows, arrows }: Departures): boolean {
  const { lines, marks } = stateCard(root, {});
  if (lines.length + marks.length + rows.length + arrows.length > 0 || unusualMode(root)) return true;
  return states.some((state) => state.transitions?.some(({ to }) => listOf(to).includes(root.id)));
}

function arranged(shapes: Shape[], start: Point): Shape["inside"] {
  return arrangeSiblings(shapes, start).map((at, index) => ({ shape: shapes[index]!, at }));
}

function contentsOf(source: SceneInput, parent: State, isRoot: boolean): Shape[] {
  const children = parent.children ?? [];
  const numbered = children.length > 1 && !parent.parallel;
  const byDefault = !parent.parallel && parent.initial === undefined && (parent.select ?? "first") === "first";
  const first = children.find((child) => !child.disabled);
  const shapes = children.map((child, index) => {
    const initial = source.initial.has(child.id) || (byDefault && child === first && !child.canEnter);
    return shapeOf(source, child, { rank: numbered ? index + 1 : undefined, initial });
  });
  const { any } = source.departures.get(parent)!;
  // The root has no border to drag from, so its pill is there before it is needed.
  if (any.length === 0 && !(isRoot && children.length > 1)) return shapes;
  const card = anyCard(any);
  const extent = { ...ORIGIN, width: card.width, height: card.height };
  const saved = savedAnyPosition(source.graph, parent.id);
  return [{ kind: "any", state: parent, card, head: card.height, extent, saved, heading: true, inside: [] }, ...shapes];
}

/** A state's card, with its tree below if that is displayed. */
function headOf({ graph }: SceneInput, state: State, context: CardContext, showTree: boolean): Shape {
  const tree = showTree && state.tree ? layOutTree(graph, state.tree, savedSideways(graph, state.id)) : undefined;
  const card = stateCard(state, { ...context, open: context.open || tree !== undefined });
  const head = card.height + (tree ? tree.height + PADDING + 10 : 0);
  const extent = { ...ORIGIN, width: Math.max(card.width, tree ? tree.width + 2 * PADDING : 0), height: head };
  return { kind: "state", state, card, head, tree, extent, saved: savedPosition(graph, state.id), inside: [] };
}

function shapeOf(source: SceneInput, state: State, context: CardContext): Shape {
  const foldable = childNodes(state).length > 0;
  const hidden = foldable && isCollapsed(source.graph, state.id) ? [...walkNodes(state)].length - 1 : 0;
  const open = hidden === 0 && !!state.children?.length;
  const { rows } = source.departures.get(state)!;
  const shape = headOf(
    source,
    state,
    { ...context, rows, open, arrows: source.arrowCounts.get(state.id), fold: foldable ? { hidden } : undefined },
    hidden === 0,
  );
  if (!open) return shape;

  const inside = arranged(contentsOf(source, state, false), { x: PADDING, y: shape.head + PADDING });
  const contents = inflate(union(inside.map(({ shape: child, at }) => shift(child.extent, at))), PADDING);
  // A parent grows round its children in any direction, so that they never have to move for it.
  const title: Rect = { ...shape.extent, x: Math.min(0, contents.x), y: Math.min(0, contents.y - shape.head) };
  return { ...shape, inside, extent: union([title, contents, { ...ORIGIN, ...savedSize(source.graph, state.id) }]) };
}

interface Output {
  graph: Graph;
  family: Family;
  boxes: Map<string, Box>;
  shownBy: Map<string, string>;
}

function emit(shape: Shape, at: Point, parentOrigin: Point, frame: Box | undefined, output: Output): void {
  const { kind, state, card, head, tree, saved, extent } = shape;
  const origin = shift(at, parentOrigin);
  const box: Box = {
    x: extent.x + origin.x,
    y: extent.y + origin.y,
    width: extent.width,
    height: extent.height,
    key: kind === "any" ? anyKey(state.id) : state.id,
    kind,
    id: state.id,
    frame: frame?.key,
    parent: kind === "any" ? state.id : output.family.get(state.id)?.parent,
    depth: frame ? frame.depth + 1 : 0,
    head,
    origin,
    adrift: saved ? (manhattan(saved, at) > 0 ? "nudged" : undefined) : "unplaced",
    card,
  };
  const show = (shown: Box, node: GraphNode): void => {
    output.boxes.set(shown.key, shown);
    if (shown.kind !== "any") shown.colour = cssColour(entryOf(output.graph, node.id).color);
    if (shown.kind !== "any") output.shownBy.set(node.id, shown.key);
    if (shown.card.fold?.hidden) for (const inner of walkNodes(node)) output.shownBy.set(inner.node.id, shown.key);
  };
  show(box, state);
  const corner = { x: box.x + Math.round((box.width - (tree?.width ?? 0)) / 2), y: box.y + card.height + 10 };
  for (const { node, parent, ...placed } of tree?.nodes ?? []) {
    const rect = shift(placed, corner);
    const place = {
      frame: box.key,
      parent: parent?.id ?? state.id,
      depth: box.depth + 1,
      origin: { x: rect.x, y: rect.y },
    };
    show({ ...rect, ...place, key: node.id, id: node.id, kind: "tree", treeKind: node.kind, head: rect.height }, node);
  }
  for (const child of shape.inside) emit(child.shape, child.at, origin, box, output);
}
