import { moveNode } from "../../../../compiler/editing/edit.ts";
import { TREE_KINDS } from "../../../../compiler/graph/tree-kinds.ts";
import { findState } from "../../../../edits/nodes.ts";
import { rankedIndices, reorderTransition, type TransitionRef } from "../../../../edits/transitions.ts";
import { withDecorators } from "../../../../edits/trees.ts";
import { transitionSelection } from "../../../project/document/selection.ts";
import { edit, useDocument } from "../../../project/document/store.ts";
import { shiftInOrder } from "../edits/states.ts";
import { bottom, centre, distanceTo, offset, type Point, type Rect, right, union } from "../geometry/rect.ts";
import { boxAt, labelsOf, withContents, withMovedBoxes } from "../geometry/scene-queries.ts";
import type { Box, Scene } from "../geometry/scene-types.ts";
import { LEVEL_GAP } from "../geometry/tree-layout.ts";
import { type Picture, useCanvas } from "../store.ts";
import type { Gesture } from "./gesture.ts";

/** Drags a state's number onto a sibling, whose place in the order it takes. */
export function childRankGesture(scene: Scene, box: Box): Gesture {
  const siblingAt = (at: Point): Box | undefined =>
    boxAt(scene, at, (other) => other.kind === "state" && other.parent === box.parent && other !== box);
  return {
    move: (at) => ({ box: siblingAt(at)?.key, rank: { at, number: (siblingAt(at) ?? box).card.rank! } }),
    drop(at) {
      const sibling = siblingAt(at);
      if (sibling) edit((graph) => shiftInOrder(graph, box.id, sibling.card.rank! - box.card.rank!));
    },
  };
}

/** Drags a transition's number, or its row, onto another transition of the same state. */
export function transitionRankGesture({ scene, routes }: Picture, moved: TransitionRef): Gesture {
  const ranked = rankedIndices(findState(useDocument.getState().graph, moved.node)!);
  if (ranked.length < 2) return {};
  const labels = labelsOf(scene, routes, moved.node);
  const targetAt = (at: Point): TransitionRef =>
    labels.find(({ area }) => distanceTo(area, at) <= 2)?.transition ?? moved;
  return {
    move: (at) => ({ transition: targetAt(at), rank: { at, number: ranked.indexOf(targetAt(at).index) + 1 } }),
    drop(at) {
      const { index } = targetAt(at);
      if (index === moved.index) return;
      const select = transitionSelection({ node: moved.node, index: ranked.indexOf(index) });
      edit((graph) => reorderTransition(graph, moved, index), { select });
    },
  };
}

const FURTHEST_DROP = 120;
const takesChildren = (box: Box | undefined): boolean =>
  !!box?.treeKind && TREE_KINDS[box.treeKind].holds === "children";

const transposed = ({ x, y, width, height }: Rect): Rect => ({ x: y, y: x, width: height, height: width });

/** A node together with those that it decorates. */
function stackAt(nodes: ReadonlyMap<string, Box>, top: Box): Rect {
  const wrapped = top.stack !== "bottom" && top.stack && [...nodes.values()].find(({ parent }) => parent === top.id);
  return wrapped ? union([top, stackAt(nodes, wrapped)]) : top;
}

/** The parent and the place in it for a tree node dropped at a point: in the nearest node, or else beside it. */
function slotAt(nodes: ReadonlyMap<string, Box>, at: Point): { parent: Box; index: number; mark: Rect } | undefined {
  let nearest: Box | undefined;
  for (const box of nodes.values()) {
    if (distanceTo(box, at) < (nearest ? distanceTo(nearest, at) : FURTHEST_DROP)) nearest = box;
  }
  if (!nearest) return undefined;
  // A sideways tree is the same with its axes swapped.
  const upright = nearest.sideways ? transposed : (same: Rect): Rect => same;
  const [point, near] = [upright({ ...at, width: 0, height: 0 }), upright(nearest)];
  const onOrUnder =
    point.y >= near.y && (point.y > bottom(near) || Math.abs(point.x - centre(near).x) < near.width * 0.4);
  let parent = onOrUnder && takesChildren(nearest) ? nearest : nodes.get(nearest.parent!);
  while (parent && !takesChildren(parent)) parent = nodes.get(parent.parent!);
  parent ??= takesChildren(nearest) ? nearest : undefined;
  if (!parent) return undefined;
  const { id } = parent;
  const siblings = [...nodes.values()].filter((box) => box.parent === id).map((box) => upright(stackAt(nodes, box)));
  const index = siblings.filter((box) => centre(box).x < point.x).length;
  const [before, after, above] = [siblings[index - 1], siblings[index], upright(parent)];
  const x = after ? after.x - 5 : before ? right(before) + 5 : centre(above).x;
  const { y, height } = after ?? before ?? { y: bottom(above) + 4, height: LEVEL_GAP - 8 };
  return { parent, index, mark: upright({ x: x - 1.5, y, width: 3, height }) };
}

/** Drags a tree node, with its decorators and all below it, to another place in any tree. */
export function treeGesture({ scene, routes }: Picture, box: Box, start: Point): Gesture {
  const id = withDecorators(useDocument.getState().graph, box.id);
  const carried = withContents(scene, [id]);
  const others = new Map([...scene.boxes].filter(([key, { kind }]) => kind === "tree" && !carried.has(key)));
  return {
    move(at) {
      useCanvas.setState({ preview: { scene: withMovedBoxes(scene, carried, offset(start, at)), routes, carried } });
      const slot = slotAt(others, at);
      return { box: slot?.parent.key, slot: slot?.mark };
    },
    drop(at) {
      const slot = slotAt(others, at);
      if (!slot) return;
      const siblings = [...scene.boxes.values()].filter(({ parent }) => parent === slot.parent.id);
      if (siblings[slot.index]?.id !== id) edit((graph) => moveNode(graph, id, slot.parent.id, slot.index));
    },
  };
}
