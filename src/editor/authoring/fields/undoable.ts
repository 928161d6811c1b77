import { endGesture, redo, undo } from "../../project/document/store.ts";

export function travel(direction: "undo" | "redo"): void {
  if (direction === "undo") undo();
  else redo();
}

/** The props that give a control the document's undo. */
export const UNDOABLE = { onEnd: endGesture, onTravel: travel };

const words = new Intl.Segmenter(undefined, { granularity: "word" });

/** Undo takes back typing a word at a time. */
export function wordCount(value: unknown): number {
  return [...words.segment(String(value ?? ""))].filter((segment) => segment.isWordLike).length;
}
