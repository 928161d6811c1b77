import "./notes.css";
import { Trash2 } from "lucide-react";
import { type KeyboardEvent, type PointerEvent, type ReactNode, useLayoutEffect, useState } from "react";
import { NOTHING } from "../../../project/document/selection.ts";
import { type EditOptions, edit, select, useDocument } from "../../../project/document/store.ts";
import { t } from "../../../text/text.ts";
import { notify } from "../../../ui/notices.ts";
import { useChangedElsewhere, useUnapplied } from "../../fields/changed-elsewhere.tsx";
import { cssColour } from "../geometry/layout.ts";
import { type Note, notesIn, type PlacedNote, placeNote, withNote } from "../geometry/notes.ts";
import { GRID, inflate, offset, overlaps, type Point, rectOf, shift, snapPoint } from "../geometry/rect.ts";
import { track } from "../gestures/gesture.ts";
import { takeFocus } from "../prompts/NameBox.tsx";
import { Swatches } from "../Swatches.tsx";
import { useCanvas } from "../store.ts";
import { canvasPoint, focusCanvas, panToShow, useWindow } from "../view/viewport.ts";
import { placed, tinted } from "./parts.tsx";

const NUDGES = new Map<string, Point>([
  ["ArrowLeft", { x: -GRID, y: 0 }],
  ["ArrowRight", { x: GRID, y: 0 }],
  ["ArrowUp", { x: 0, y: -GRID }],
  ["ArrowDown", { x: 0, y: GRID }],
]);

const save = (note: Note, options?: EditOptions): void => edit((graph) => withNote(graph, note), options);
const keyOf = ({ note }: PlacedNote): string => `${note.owner}/${note.id}`;

function NoteField({ shown }: { shown: PlacedNote }): ReactNode {
  const [text, setText] = useState(shown.note.text);
  const stored = useDocument(
    ({ graph }) => notesIn(graph, shown.note.owner).find(({ id }) => id === shown.note.id)?.text ?? "",
  );
  useChangedElsewhere(stored, (old) =>
    text === old ? setText(stored) : notify({ tone: "error", title: t("input.changedElsewhere", { value: stored }) }),
  );
  useLayoutEffect(() => panToShow(inflate(shown, 4 * GRID)), [shown]);
  const finish = (keep: boolean): void => {
    if (!useCanvas.getState().writing) return;
    useCanvas.setState({ writing: undefined });
    if (keep) save({ ...shown.note, text: text.trim() });
  };
  useUnapplied(text === stored ? undefined : text, () => finish(true));
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== "Escape" && (event.key !== "Enter" || event.shiftKey)) return;
    event.preventDefault();
    finish(event.key === "Enter");
    focusCanvas();
  };
  const { height } = placeNote({ ...shown.note, text });
  return (
    <textarea
      ref={takeFocus}
      className="note nopan"
      style={{ ...placed({ ...shown, height }), ...tinted(cssColour(shown.note.color)) }}
      value={text}
      aria-label={t("edit.note")}
      placeholder={t("edit.noteHelp")}
      onChange={({ target }) => setText(target.value)}
      onKeyDown={onKeyDown}
      onBlur={() => finish(true)}
    />
  );
}

function NoteView({ shown }: { shown: PlacedNote }): ReactNode {
  const { note } = shown;
  const write = (): void => useCanvas.setState({ writing: shown });
  const remove = (): void => {
    save({ ...note, text: "" });
    focusCanvas();
  };
  const onPointerDown = (event: PointerEvent): void => {
    if (event.button !== 0 || (event.target as Element).closest("button")) return;
    const start = canvasPoint(event);
    const by = (at: Point): Point => snapPoint(offset(start, at));
    track(event.nativeEvent, {
      move: (at) => ({ outline: shift(rectOf(shown), by(at)) }),
      drop: (at) => save(shift(note, by(at))),
    });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const nudge = NUDGES.get(event.key);
    if (event.target !== event.currentTarget) return;
    if (nudge) save(shift(note, nudge), { coalesce: `note:${keyOf(shown)}` });
    else if (event.key === "Enter" || event.key === "F2") write();
    else if (event.key === "Delete" || event.key === "Backspace") remove();
    else return;
    event.preventDefault();
  };
  return (
    <div
      className="note nopan"
      role="note"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: with the focus, it is moved, edited and deleted by keys.
      tabIndex={0}
      style={{ ...placed(shown), ...tinted(cssColour(note.color)) }}
      onFocus={() => select(NOTHING)}
      onDoubleClick={write}
      {...{ onPointerDown, onKeyDown }}
    >
      {shown.lines.join("\n")}
      <div className="canvas-bar">
        <Swatches value={note.color} onChange={(color) => save({ ...note, color })} />
        <button type="button" className="icon-button" data-small aria-label={t("command.delete")} onClick={remove}>
          <Trash2 size={13} />
        </button>
      </div>
    </div>
  );
}

export function Notes(): ReactNode {
  const notes = useCanvas(({ scene }) => scene.notes);
  const writing = useCanvas((canvas) => canvas.writing);
  const area = useWindow((window) => window.area);
  const shown = notes.filter((note) => overlaps(note, area) && (!writing || keyOf(note) !== keyOf(writing)));
  return (
    <div className="canvas-layer">
      {shown.map((note) => (
        <NoteView key={keyOf(note)} shown={note} />
      ))}
      {writing && (
        <NoteField key={keyOf(writing)} shown={notes.find((note) => keyOf(note) === keyOf(writing)) ?? writing} />
      )}
    </div>
  );
}
