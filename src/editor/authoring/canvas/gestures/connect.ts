import {
  changeTransitionSource,
  findTransition,
  nextTransitionRef,
  retargetTransition,
} from "../../../../edits/transitions.ts";
import { transitionSelection } from "../../../project/document/selection.ts";
import { edit, useDocument } from "../../../project/document/store.ts";
import { newStateRect, startTransition } from "../edits/drafts.ts";
import { placeLabel } from "../geometry/layout.ts";
import {
  centre,
  containsPoint,
  inflate,
  manhattan,
  offset,
  type Point,
  type Rect,
  shift,
  snapPoint,
} from "../geometry/rect.ts";
import { boxAt, holdsStates, withFrames } from "../geometry/scene-queries.ts";
import type { Arrow, Box, Scene } from "../geometry/scene-types.ts";
import { previewScene } from "../view/picture.ts";
import type { Gesture } from "./gesture.ts";

/** How far from a border a drop still counts as on it. */
const REACH = 8;
const SHORTEST_LOOP = 24;

function endAt(scene: Scene, at: Point): Box | undefined {
  return boxAt(scene, at, (box) => box.kind !== "tree", REACH);
}

/** Whether a point is in the free room of a parent, away from its title and border. */
function isInRoom(box: Box, at: Point): boolean {
  return holdsStates(box) && at.y > box.y + box.head && containsPoint(inflate(box, -REACH), at);
}

/** Draws a transition from a border. Free room, on the canvas or in a parent around the source, makes a new state. */
export function connectGesture(scene: Scene, source: Box, start: Point): Gesture {
  const around = withFrames(scene, source.key);
  const outcome = (at: Point): { target?: Box; parent?: Box; room?: Rect } => {
    const box = endAt(scene, at);
    if (!box || (around.includes(box) && isInRoom(box, at))) return { parent: box, room: newStateRect(at) };
    return box.kind === "any" || (box === source && manhattan(start, at) < SHORTEST_LOOP) ? {} : { target: box };
  };
  return {
    move(at) {
      const { target, room } = outcome(at);
      const from = containsPoint(source, at) ? { ...start, width: 0, height: 0 } : source;
      return { line: { from, to: at }, box: target?.key, outline: room };
    },
    drop(at) {
      const { target, parent, room } = outcome(at);
      if (target || room) startTransition(source.id, target?.id ?? { parent, at: room });
    },
  };
}

/** Drags one end of an arrow to another state. */
export function reconnectGesture(scene: Scene, arrow: Arrow, end: "from" | "to"): Gesture {
  const fixed = scene.boxes.get(end === "to" ? arrow.from : arrow.to)!;
  const targetAt = (at: Point): Box | undefined => {
    const box = endAt(scene, at);
    return end === "to" && box?.kind === "any" ? undefined : box;
  };
  return {
    move: (at) => ({ line: { from: fixed, to: at }, box: targetAt(at)?.key }),
    drop(at) {
      const box = targetAt(at);
      const { transition, target } = arrow;
      if (!box || box.key === arrow[end]) return;
      if (end === "to") edit((graph) => retargetTransition(graph, transition, box.id, target));
      else if (box.id !== transition.node) {
        const select = transitionSelection(nextTransitionRef(useDocument.getState().graph, box.id));
        edit((graph) => changeTransitionSource(graph, transition, box.id), { select });
      }
    },
  };
}

/** Drags a label, which its arrow then passes through. */
export function labelGesture(scene: Scene, arrow: Arrow, label: Rect, start: Point): Gesture {
  const { node } = arrow.transition;
  // The label of a state that is folded away has no corner to be measured from.
  if (arrow.from !== node) return {};
  const pinAt = (at: Point): Point =>
    snapPoint(offset(scene.boxes.get(node)!, shift(centre(label), offset(start, at))));
  return {
    move(at) {
      previewScene({
        ...scene,
        wires: scene.wires.map((each) => (each === arrow ? { ...arrow, pin: pinAt(at) } : each)),
      });
      return undefined;
    },
    drop: (at) => edit((graph) => placeLabel(graph, node, findTransition(graph, arrow.transition)!, pinAt(at))),
  };
}
