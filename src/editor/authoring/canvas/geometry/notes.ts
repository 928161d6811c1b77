// Sticky notes are kept in the layout of the state that they lie in, so they move, fold and are copied with it.

import { patch, withEntry } from "../../../../analysis/editing/records.ts";
import type { Graph } from "../../../../compiler/graph/types.ts";
import { isRecord, own } from "../../../../compiler/graph/values.ts";
import { changeLayout, entryOf, pointIn } from "./layout.ts";
import { type Point, type Rect, shift, snapUp } from "./rect.ts";
import type { Box } from "./scene-types.ts";
import { textWidth } from "./text-width.ts";

// These sizes are also in notes.css.
export const NOTE = { width: 180, padding: 10, font: 12, line: 17, leastHeight: 60 };

export interface Note extends Point {
  owner: string;
  id: string;
  text: string;
  color?: string;
}

/** A note where it is drawn; `note` has its place within its owner. */
export interface PlacedNote extends Rect {
  note: Note;
  lines: string[];
}

function savedNotes(graph: Graph, owner: string): Record<string, unknown> | undefined {
  const { notes } = entryOf(graph, owner);
  return isRecord(notes) ? notes : undefined;
}

export function notesIn(graph: Graph, owner: string): Note[] {
  return Object.entries(savedNotes(graph, owner) ?? {}).flatMap(([id, saved]) => {
    const at = pointIn(saved);
    if (!at || !isRecord(saved) || typeof saved.text !== "string") return [];
    return { owner, id, ...at, text: saved.text, color: typeof saved.color === "string" ? saved.color : undefined };
  });
}

/** Adds or changes a note. One with no text is removed. */
export function withNote(graph: Graph, { owner, id, ...keys }: Note): Graph {
  const notes = savedNotes(graph, owner);
  const old = own(notes, id);
  const saved = keys.text.trim() === "" ? undefined : patch(isRecord(old) ? old : {}, { color: undefined, ...keys });
  return changeLayout(graph, [[owner, { notes: withEntry(notes, id, saved) }]]);
}

/** Breaks at spaces, and anywhere in Chinese or in a word that is longer than a line. */
function wrapped(paragraph: string): string[] {
  const lines = [""];
  for (const word of paragraph.match(/[!-~À-ԯ]{1,20}\s*|./gsu) ?? []) {
    const fits = textWidth((lines.at(-1) + word).trimEnd(), NOTE.font) <= NOTE.width - 2 * NOTE.padding;
    lines.push(fits ? lines.pop() + word : word);
  }
  return lines;
}

export function placeNote(note: Note, origin: Point = { x: 0, y: 0 }): PlacedNote {
  const lines = note.text.split(/\r?\n/).flatMap(wrapped);
  const height = Math.max(NOTE.leastHeight, snapUp(lines.length * NOTE.line + 2 * NOTE.padding));
  return { ...shift({ x: note.x, y: note.y }, origin), width: NOTE.width, height, note, lines };
}

/** The notes of the displayed state, and of the open parents in it. */
export function notesOnShow(graph: Graph, root: string, boxes: ReadonlyMap<string, Box>): PlacedNote[] {
  const parents = [...boxes.values()].filter((box) => box.kind === "state" && box.height > box.head);
  return [{ id: root, origin: undefined }, ...parents].flatMap(({ id, origin }) =>
    notesIn(graph, id).map((note) => placeNote(note, origin)),
  );
}
