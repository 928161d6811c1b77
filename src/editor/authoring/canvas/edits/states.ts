// Edits that change both the graph and where its states are drawn. Each takes the scene that the user saw.
import { patch, withEntry } from "../../../../analysis/editing/records.ts";
import { insertNode, moveNode } from "../../../../compiler/editing/edit.ts";
import { findParent } from "../../../../compiler/graph/nodes.ts";
import type { Graph } from "../../../../compiler/graph/types.ts";
import { findState } from "../../../../edits/nodes.ts";
import { SMALLEST_CARD } from "../geometry/card.ts";
import { changeLayout, type LayoutChanges, savedPosition } from "../geometry/layout.ts";
import { notesIn, withNote } from "../geometry/notes.ts";
import {
  bottom,
  inflate,
  offset,
  overlaps,
  type Point,
  type Rect,
  right,
  shift,
  snapPoint,
  union,
} from "../geometry/rect.ts";
import { PADDING } from "../geometry/scene.ts";
import { holdsStates, relativeTo, withFrames } from "../geometry/scene-queries.ts";
import type { Box, Scene } from "../geometry/scene-types.ts";

const GAP = 40;

function position(scene: Scene, box: Box, at: Point): LayoutChanges {
  if (box.kind === "any") return [[box.id, { any: at }]];
  // An opened state's own position belongs to the view outside it.
  return box.id === scene.root && box.parent !== undefined ? [] : [[box.id, at]];
}

/** Saves the places of states that had none, which would otherwise shift when a neighbour does. */
export function pinStates(graph: Graph, scene: Scene): Graph {
  // An empty pill is only an invitation, and keeps out of the way by itself.
  const worthSaving = ({ kind, card }: Box): boolean => kind !== "any" || card.rows.length > 0;
  const loose = [...scene.boxes.values()].filter((box) => box.adrift === "unplaced" && worthSaving(box));
  return changeLayout(
    graph,
    loose.flatMap((box) => [...position(scene, box, relativeTo(scene, box.frame, box.origin))]),
  );
}

const contentsOf = (scene: Scene, frame: string | undefined): Box[] =>
  [...scene.boxes.values()].filter((box) => box.frame === frame && box.kind !== "tree");

/** Room for one more state in a parent, in the parent's own terms. */
function roomIn(scene: Scene, parent: Box): Point {
  const contents = contentsOf(scene, parent.key);
  if (contents.length === 0) return { x: PADDING, y: parent.head + PADDING };
  const taken = union(contents);
  return offset(parent.origin, { x: taken.x, y: bottom(taken) + GAP });
}

/** The first place from `at` downwards where a new state covers nothing that lies loose on the canvas. */
export function freeSpot(scene: Scene, at: Point): Point {
  const wanted: Rect = { ...snapPoint(at), ...SMALLEST_CARD };
  const other = contentsOf(scene, undefined).find((box) => overlaps(inflate(wanted, GAP / 2), box));
  return other ? freeSpot(scene, { x: at.x, y: bottom(other) + GAP }) : snapPoint(at);
}

/** Adds a state to a parent (with none, to the displayed state), with its corner at a point of the canvas if one is given. */
export function addState(graph: Graph, scene: Scene, id: string, parent: Box | undefined, at?: Point): Graph {
  const place =
    parent && !at
      ? roomIn(scene, parent)
      : relativeTo(scene, parent?.key, snapPoint(at ?? freeSpot(scene, scene.bounds)));
  const added = insertNode(pinStates(graph, scene), parent?.id ?? scene.root, { id });
  return changeLayout(added, [[id, place], ...(parent ? ([[parent.id, { collapsed: undefined }]] as const) : [])]);
}

/** Moves boxes within their own parents, each by its own distance. */
export function moveEach(graph: Graph, scene: Scene, moves: readonly (readonly [Box, Point])[]): Graph {
  return changeLayout(
    pinStates(graph, scene),
    moves.flatMap(([box, by]) => [...position(scene, box, relativeTo(scene, box.frame, shift(box.origin, by)))]),
  );
}

export function moveBoxes(graph: Graph, scene: Scene, boxes: readonly Box[], by: Point): Graph {
  return moveEach(
    graph,
    scene,
    boxes.map((box) => [box, by]),
  );
}

/** Gives nodes their places on the canvas as a whole, so that those of different parents keep their distances. */
export function withDrawnPositions(graph: Graph, scene: Scene, nodes: readonly { id: string }[]): Graph {
  const boxes = nodes.flatMap(({ id }) => scene.boxes.get(id) ?? []).filter(({ kind }) => kind === "state");
  return changeLayout(
    graph,
    boxes.map(({ id, origin }) => [id, origin]),
  );
}

/** Moves states by some distance, and into a parent or, with none, out of all parents. */
export function nestBoxes(
  graph: Graph,
  scene: Scene,
  boxes: readonly Box[],
  by: Point,
  parent: Box | undefined,
): Graph {
  const parentId = parent?.id ?? scene.root;
  const corner = shift(union(boxes), by);
  // A card has no inside to point at, so what is dropped on one goes where there is room.
  const closed = parent && (!holdsStates(parent) || corner.y < parent.y + parent.head);
  const nudge = closed ? offset(corner, shift(roomIn(scene, parent), parent.origin)) : { x: 0, y: 0 };
  let moved = pinStates(graph, scene);
  for (const box of boxes) if (box.parent !== parentId) moved = moveNode(moved, box.id, parentId);
  const places = boxes.map(
    (box) => [box.id, relativeTo(scene, parent?.key, shift(shift(box.origin, by), nudge))] as const,
  );
  return changeLayout(moved, [...places, [parentId, { collapsed: undefined }]]);
}

/** Moves a state out of its parent, to lie beside it. */
export function unnestBox(graph: Graph, scene: Scene, box: Box): Graph {
  const [, parent, outer] = withFrames(scene, box.key);
  return parent ? nestBoxes(graph, scene, [box], { x: right(parent) + 3 * GAP - box.x, y: 0 }, outer) : graph;
}

/** Draws the new parent `id` round its states, which stay where they were drawn. */
export function placeGroup(grouped: Graph, scene: Scene, boxes: readonly Box[], id: string): Graph {
  const origin = shift(union(boxes), { x: -PADDING, y: -PADDING - 30 });
  const places = boxes.map((box) => [box.id, offset(origin, box.origin)] as const);
  return changeLayout(pinStates(grouped, scene), [[id, relativeTo(scene, boxes[0]!.frame, origin)], ...places]);
}

/** Keeps the children and the notes of the parent `id` where `before` drew them, now that it is gone. */
export function placeUngrouped(flat: Graph, before: Graph, id: string): Graph {
  const origin = savedPosition(before, id);
  const places = findState(before, id)!.children!.map((child) => {
    const at = savedPosition(before, child.id);
    return [child.id, at && origin ? shift(at, origin) : { x: undefined, y: undefined }] as const;
  });
  const owner = findParent(before, id)!.id;
  return notesIn(before, id).reduce(
    (rest, note) => withNote(rest, { ...shift(note, origin ?? { x: 0, y: 0 }), owner }),
    changeLayout(patch(flat, { layout: withEntry(before.layout, id, undefined) }), places),
  );
}

/** Puts the top left of some pasted states at a point of their parent. With none, they find room by themselves. */
export function placePasted(graph: Graph, ids: readonly string[], parent: string, at: Point | undefined): Graph {
  const points = ids.map((id) => savedPosition(graph, id));
  const corner = union(points.flatMap((point) => (point ? { ...point, width: 0, height: 0 } : [])));
  const places = ids.map((id, index) => {
    const point = points[index];
    return [id, at && point ? shift(point, offset(corner, at)) : { x: undefined, y: undefined }] as const;
  });
  return changeLayout(graph, [...places, [parent, { collapsed: undefined }]]);
}

/** Moves a node some places later among its siblings, or earlier if negative. */
export function shiftInOrder(graph: Graph, id: string, places: number): Graph {
  const parent = findParent(graph, id);
  const from = parent?.children?.findIndex((child) => child.id === id) ?? -1;
  return from >= 0 && places !== 0 && parent!.children![from + places]
    ? moveNode(graph, id, parent!.id, from + places)
    : graph;
}
