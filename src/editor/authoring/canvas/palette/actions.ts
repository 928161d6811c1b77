import { create } from "zustand";
import type { Address } from "../../../../analysis/editing/address.ts";
import { freshId } from "../../../../compiler/editing/edit.ts";
import type { Graph } from "../../../../compiler/graph/types.ts";
import { selectionSize } from "../../../project/document/selection.ts";
import { edit, useDocument } from "../../../project/document/store.ts";
import { inspect } from "../../../shell/panels/focus.ts";
import { newStateRect } from "../edits/drafts.ts";
import { addState, freeSpot } from "../edits/states.ts";
import { SMALLEST_CARD } from "../geometry/card.ts";
import { centre, type Point } from "../geometry/rect.ts";
import type { Box } from "../geometry/scene-types.ts";
import { wordsWidth } from "../geometry/wrap.ts";
import { currentScene } from "../store.ts";
import { visibleArea } from "../view/viewport.ts";
import { type Entry, KEYS } from "./entries.ts";
import { addAt, addLeaf, addressFor, growsTree, type Target } from "./place.ts";

export const usePalette = create<{ isOpen: boolean; dragged?: Entry }>(() => ({ isOpen: false }));

export const showPalette = (isOpen: boolean): void => usePalette.setState({ isOpen, dragged: undefined });

export function selectedTarget(): Target {
  const { selection } = useDocument.getState();
  return selectionSize(selection) === 1 ? { node: selection.nodes[0], transition: selection.transitions[0] } : {};
}

/** The inspector then shows the blanks that there are to fill in. */
function apply([graph, at]: [Graph, Address]): void {
  edit(() => graph);
  inspect(at);
}

export function addEntryToTree(entry: Entry, beside: string): void {
  apply(addLeaf(useDocument.getState().graph, entry, beside));
}

/** About what a card needs beside its sentence. */
const CARD_MARGINS = 100;

/** Moves a point so that the card of an entry, which is wider than an empty one, is centred there. */
function cornerFor({ words }: Entry, { x, y }: Point): Point {
  const width = Math.min(wordsWidth(words), 260) + CARD_MARGINS;
  return { x: x - Math.max(0, width - SMALLEST_CARD.width) / 2, y };
}

/** Adds an entry to the target if that can take it, and otherwise makes a node of it. `drop` is where a state would go. */
export function addEntry(entry: Entry, target: Target, drop?: { parent: Box | undefined; at: Point }): void {
  const { graph } = useDocument.getState();
  const at = addressFor(graph, entry, target);
  if (at) apply([addAt(graph, entry, at), at]);
  else if (growsTree(graph, target)) addEntryToTree(entry, target.node!);
  else {
    const scene = currentScene();
    const own = { node: freshId(graph, entry.title), path: [KEYS[entry.sort]] };
    const wanted = newStateRect(cornerFor(entry, drop?.at ?? centre(visibleArea())));
    const added = addState(graph, scene, own.node, drop?.parent, drop?.parent ? wanted : freeSpot(scene, wanted));
    apply([addAt(added, entry, own), own]);
  }
}
