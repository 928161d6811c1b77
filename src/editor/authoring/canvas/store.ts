import { create } from "zustand";
import type { TransitionRef } from "../../../edits/transitions.ts";
import type { Selection } from "../../project/document/selection.ts";
import { blankGraph, type Change } from "../../project/document/store.ts";
import type { PlacedNote } from "./geometry/notes.ts";
import type { Point, Rect } from "./geometry/rect.ts";
import { buildScene } from "./geometry/scene.ts";
import type { Scene } from "./geometry/scene-types.ts";
import type { Routes } from "./routing/types.ts";

export interface Picture {
  scene: Scene;
  routes: Routes;
}

/** Something to be typed on the canvas. */
export type Question =
  | { ask: "name"; node: string }
  | { ask: "condition"; transition: TransitionRef }
  | { ask: "treeCondition"; node: string };

/**
 * Questions in a row, whose answers make one undo step. What they are about is drawn but not yet in the document,
 * since a running agent would take a new transition before its condition had been typed.
 */
export interface Draft {
  change?: Change;
  questions: readonly Question[];
  select: Selection;
}

/** What a drag shows of its outcome. */
export interface Cue {
  /** The box or the transition that would take the drop. */
  box?: string;
  transition?: TransitionRef;
  line?: { from: Rect; to: Point };
  /** The outline of a state that would be made, or of a size that would be set. */
  outline?: Rect;
  marquee?: Rect;
  /** The lines that a dragged box shares with its neighbours. */
  guides?: Rect[];
  /** Where among its siblings a tree node would go. */
  slot?: Rect;
  rank?: { at: Point; number: number };
}

export type Popup = { kind: "menu"; at: Point } | { kind: "add" | "wrap"; node: string };

export interface CanvasState extends Picture {
  /** The state that has been opened to fill the canvas. */
  opened?: string;
  arranging: boolean;
  /** Whether a worker is still finding routes. */
  routing: boolean;
  /** The picture in the middle of a drag, with the boxes that are being carried. */
  preview?: Picture & { carried?: ReadonlySet<string> };
  cue?: Cue;
  draft?: Draft;
  popup?: Popup;
  /** The note that is being typed in, which need not be in the document yet. */
  writing?: PlacedNote;
}

export const useCanvas = create<CanvasState>(() => ({
  scene: buildScene(blankGraph()),
  routes: new Map(),
  arranging: false,
  routing: false,
}));

export const currentScene = (): Scene => useCanvas.getState().scene;
export const shownPicture = (state: CanvasState): Picture => state.preview ?? state;
