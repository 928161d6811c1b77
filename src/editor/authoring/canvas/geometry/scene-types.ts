import type { TreeKind } from "../../../../compiler/graph/types.ts";
import type { TransitionRef } from "../../../../edits/transitions.ts";
import type { GuardKey } from "../../../debug/run/results.ts";
import type { Word } from "../../../sentences/words.ts";
import type { Diagram, Obstacle, Wire } from "../routing/types.ts";
import type { PlacedNote } from "./notes.ts";
import type { Point, Rect, Size } from "./rect.ts";

/** A run of text on a label. */
export interface Piece {
  kind: "trigger" | "condition" | "detail" | "target";
  words: Word[];
}

/** What is written for one transition, on its arrow or as a row of a card. */
export interface Label extends Size {
  transition: TransitionRef;
  /** Its place in the order in which its state's transitions are tried, if there are several. */
  rank?: number;
  lines: Piece[][];
  /** The whole text, of which `lines` may show only the start. */
  text: string;
  disabled?: boolean;
}

/** One thing that a node does or requires, or a further line of that. */
export interface CardLine {
  /** Empty on a further line. */
  tag: string;
  words: Word[];
  /** The whole of the sentence that the line is part of. */
  text: string;
  /** The key whose last result is shown beside it. */
  guard?: GuardKey;
}

export type Mark = "initial" | "shallow" | "deep" | "success" | "failure" | "link" | "tree";

/** The written part of a box. */
export interface Card extends Size {
  title: string;
  /** Its place among the children that its parent chooses from. */
  rank?: number;
  marks: Mark[];
  /** How a parent chooses among its children. */
  mode?: string;
  lines: CardLine[];
  tagWidth: number;
  /** Transitions that are listed here, rather than labelled on an arrow. */
  rows: Label[];
  note?: string;
  disabled?: boolean;
  linked?: boolean;
  /** Present if it can be collapsed; `hidden` is the number of nodes that are folded away. */
  fold?: { hidden: number };
}

export interface Box extends Obstacle {
  /** `root` is the card of the displayed state, whose children lie loose on the canvas. */
  kind: "state" | "root" | "any" | "tree";
  /** The node that it stands for; for an Any pill, the parent whose transitions it lists. */
  id: string;
  /** The node above it in the graph. */
  parent?: string;
  depth: number;
  /** The point that `layout` positions, and that its children are measured from. */
  origin: Point;
  /** Why it is not where `layout` says, if it is not. */
  adrift?: "unplaced" | "nudged";
  card: Card;
  /** The colour that the user gave it, as CSS. */
  colour?: string;
  /** For a tree node: its kind, and the line from its parent, measured from its own corner. */
  treeKind?: TreeKind;
  stem?: Point[];
  /** Its place in a stack of decorators and the node that they wrap. */
  stack?: "top" | "middle" | "bottom";
  /** Its tree runs from left to right. */
  sideways?: boolean;
}

export interface Arrow extends Wire {
  transition: TransitionRef;
  /** The target in the graph; `to` is the box that shows it, which may be a collapsed parent. */
  target: string;
  label?: Label;
  disabled?: boolean;
}

/** Everything on the canvas but the routes of its arrows. Boxes come after the box that is around them. */
export interface Scene extends Diagram {
  root: string;
  boxes: ReadonlyMap<string, Box>;
  wires: readonly Arrow[];
  /** For every node under the root, the box that shows it. */
  shownBy: ReadonlyMap<string, string>;
  notes: readonly PlacedNote[];
  bounds: Rect;
}

/** Ids never contain a slash, so this key is free. */
export const anyKey = (parent: string): string => `${parent}/any`;
