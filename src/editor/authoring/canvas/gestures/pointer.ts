// Turns presses on the canvas into gestures. Small parts say what they are by `data-grip`; boxes are found by position.

import type { TransitionRef } from "../../../../edits/transitions.ts";
import {
  NOTHING,
  nodeSelection,
  type Selection,
  sameTransition,
  transitionSelection,
} from "../../../project/document/selection.ts";
import { select, toggleSelected, useDocument } from "../../../project/document/store.ts";
import { openBox, openCondition, selectedBoxes } from "../actions.ts";
import { newStateRect, startCondition, startRename, startState } from "../edits/drafts.ts";
import { between, contains, type Point } from "../geometry/rect.ts";
import { boxAt, holdsStates, withFrames } from "../geometry/scene-queries.ts";
import type { Arrow, Box } from "../geometry/scene-types.ts";
import { addEntry, showPalette, usePalette } from "../palette/actions.ts";
import { currentScene, useCanvas } from "../store.ts";
import { canvasPoint, focusCanvas, visibleArea } from "../view/viewport.ts";
import { connectGesture, labelGesture, reconnectGesture } from "./connect.ts";
import { type Gesture, track } from "./gesture.ts";
import { moveGesture, resizeGesture } from "./move.ts";
import { childRankGesture, transitionRankGesture, treeGesture } from "./reorder.ts";

export type Grip = "border" | "rank" | "resize" | "label" | "row" | "from" | "to";

interface Hit {
  at: Point;
  grip?: Grip;
  box?: Box;
  transition?: TransitionRef;
  arrow?: Arrow;
}

/** What is under the pointer; nothing if that is a control or a field, which looks after itself. */
function hitOf(event: MouseEvent): Hit | undefined {
  const target = event.target as Element;
  if (!target.closest(".react-flow__renderer") || target.closest("button, .note")) return undefined;
  const { scene, arranging } = useCanvas.getState();
  if (arranging) return undefined;
  const read = (name: string): string | undefined =>
    target.closest(`[data-${name}]`)?.getAttribute(`data-${name}`) ?? undefined;
  const [at, state, arrow] = [canvasPoint(event), read("state"), read("arrow")];
  const grip = read("grip") as Grip | undefined;
  if (state === undefined) return { at, grip, box: scene.boxes.get(read("box") ?? "") ?? boxAt(scene, at, () => true) };
  const transition = { node: state, index: Number(read("index")) };
  return { at, grip, transition, arrow: scene.wires.find(({ key }) => key === arrow) };
}

function selectionOf({ box, transition }: Hit): Selection {
  return transition ? transitionSelection(transition) : box ? nodeSelection(box.id) : NOTHING;
}

function isSelected({ box, transition }: Hit): boolean {
  const { nodes, transitions } = useDocument.getState().selection;
  return transition ? transitions.some((each) => sameTransition(each, transition)) : !!box && nodes.includes(box.id);
}

function marqueeGesture(start: Point): Gesture {
  return {
    move: (at) => ({ marquee: between(start, at) }),
    drop(at) {
      const { scene } = useCanvas.getState();
      const caught = (box: Box): boolean => box.kind !== "any" && contains(between(start, at), box);
      const outermost = [...scene.boxes.values()].filter(
        (box) => caught(box) && !withFrames(scene, box.frame).some(caught),
      );
      select(nodeSelection(...outermost.map((box) => box.id)));
    },
  };
}

/** What dragging does from here; nothing where it pans. */
function dragFrom(hit: Hit): Gesture | undefined {
  const picture = useCanvas.getState();
  const { scene, routes } = picture;
  const { at, grip, box, transition, arrow } = hit;
  if (transition && (grip === "rank" || grip === "row")) return transitionRankGesture(picture, transition);
  if (arrow && (grip === "from" || grip === "to")) return reconnectGesture(scene, arrow, grip);
  if (arrow && grip === "label") return labelGesture(scene, arrow, routes.get(arrow.key)!.label!, at);
  if (arrow) return reconnectGesture(scene, arrow, "to");
  if (!box) return undefined;
  if (grip === "border") return connectGesture(scene, box, at);
  if (grip === "rank") return childRankGesture(scene, box);
  if (grip === "resize") return resizeGesture(box);
  if (box.kind === "tree") return treeGesture(picture, box, at);
  // Inside a parent that fills the screen there is no other canvas to pan by.
  if (contains(box, visibleArea())) return undefined;
  const together =
    box.kind === "state" && isSelected(hit) ? selectedBoxes().filter(({ kind }) => kind === "state") : [];
  return moveGesture(scene, box, together.length > 0 ? together : [box], at);
}

/** Returns whether the press began a gesture, and so must not pan as well. */
function onPress(event: PointerEvent): boolean {
  if (event.button !== 0 || !event.isPrimary || !hitOf(event)) return false;
  // This settles a field that is open, and so may change what is under the pointer.
  focusCanvas();
  const hit = hitOf(event)!;
  const adding = event.shiftKey || event.ctrlKey || event.metaKey;
  const gesture = adding ? marqueeGesture(hit.at) : dragFrom(hit);
  const click = (): void => (adding ? toggleSelected(selectionOf(hit)) : select(selectionOf(hit)));
  const drop = (at: Point): void => {
    if (gesture && !adding && hit.grip !== "border" && !isSelected(hit)) select(selectionOf(hit));
    gesture?.drop?.(at);
  };
  track(event, { ...gesture, click, drop });
  return gesture !== undefined;
}

function onDoubleClick(event: MouseEvent): void {
  const hit = hitOf(event);
  if (!hit) return;
  const { at, box, transition } = hit;
  if (transition) openCondition(transition, () => startCondition(transition));
  else if (!box || (holdsStates(box) && at.y > box.y + box.head)) startState({ parent: box, at: newStateRect(at) });
  else if (box.kind === "any") return;
  else if (box.card.linked || box.card.fold?.hidden || (box.kind === "state" && at.y > box.y + box.card.height))
    openBox(box);
  else startRename(box.id);
}

function onContextMenu(event: MouseEvent): void {
  const hit = hitOf(event);
  if (!hit) return;
  event.preventDefault();
  if (!isSelected(hit)) select(selectionOf(hit));
  useCanvas.setState({ popup: { kind: "menu", at: hit.at } });
}

/** An entry of the palette goes to what it is dropped on, unless that is the room inside a parent. */
function onEntryDrag(event: DragEvent): void {
  const { dragged } = usePalette.getState();
  const hit = dragged && event.type !== "dragleave" ? hitOf(event) : undefined;
  if (dragged && (!hit || event.type === "drop")) useCanvas.setState({ cue: undefined });
  if (!dragged || !hit) return;
  event.preventDefault();
  const { at, box, transition } = hit;
  const taker = box && box.kind !== "any" && !(holdsStates(box) && at.y > box.y + box.head) ? box : undefined;
  if (event.type === "drop") {
    showPalette(false);
    addEntry(
      dragged,
      { node: taker?.id, transition },
      { parent: boxAt(currentScene(), at, (each) => each !== taker && holdsStates(each)), at },
    );
  } else
    useCanvas.setState({ cue: taker || transition ? { box: taker?.key, transition } : { outline: newStateRect(at) } });
}

/** Returns the function that stops it. */
export function listenForGestures(element: HTMLElement): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let claimed = false;
  const onPointerDown = (event: PointerEvent): void => {
    claimed = onPress(event);
  };
  // React Flow pans on these, which follow the pointer's own event.
  const keepFromPanning = (event: Event): void => {
    if (claimed) event.stopPropagation();
  };
  element.addEventListener("pointerdown", onPointerDown, options);
  element.addEventListener("mousedown", keepFromPanning, options);
  element.addEventListener("touchstart", keepFromPanning, options);
  element.addEventListener("dblclick", onDoubleClick, options);
  element.addEventListener("contextmenu", onContextMenu, options);
  for (const type of ["dragover", "dragleave", "drop"] as const) element.addEventListener(type, onEntryDrag, options);
  return () => listening.abort();
}
