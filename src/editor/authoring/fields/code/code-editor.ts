// The CodeMirror half of an expression field. It is loaded on demand.

import {
  acceptCompletion,
  closeBrackets,
  closeBracketsKeymap,
  closeCompletion,
  selectedCompletion,
  selectedCompletionIndex,
} from "@codemirror/autocomplete";
import { history, historyKeymap, insertNewlineAndIndent, standardKeymap } from "@codemirror/commands";
import {
  Annotation,
  Compartment,
  EditorSelection,
  EditorState,
  type Extension,
  Prec,
  StateEffect,
  StateField,
} from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  type KeyBinding,
  keymap,
  placeholder,
  tooltips,
} from "@codemirror/view";
import { flushSync } from "react-dom";
import type { CodeScope } from "../../../../analysis/names/scope.ts";
import type { Problem } from "../../../../compiler/graph/problem.ts";
import { applyTyping, unappliedFields } from "../../../ui/typing.ts";
import { completion, parameterHints } from "./code-completion.ts";
import { localSpans } from "./completions.ts";
import { highlights } from "./highlight.ts";

export interface CodeEditorHost {
  scope(): CodeScope;
  change(code: string): void;
  /** Enter, or Escape, was pressed. */
  commit(): void;
  cancel(): void;
  fix(): void;
  /** Undoes or redoes. Without it the editor keeps a history of its own. */
  travel?: (direction: "undo" | "redo") => void;
}

export interface CodeEditor {
  setCode(code: string): void;
  setProblems(problems: readonly Problem[]): void;
  setAttributes(attributes: Record<string, string>, hint: string): void;
  focus(from: number, to: number): void;
  destroy(): void;
}

const fromOutside = Annotation.define<boolean>();
const showProblems = StateEffect.define<DecorationSet>();

const highlighting = EditorView.decorations.compute(["doc"], (state) =>
  Decoration.set(
    highlights(state.doc.toString()).map(({ start, end, className }) =>
      Decoration.mark({ class: className }).range(start, end),
    ),
  ),
);

/** The browser draws only one selection, so the others of a name that is being renamed are marked. */
const linked = EditorView.decorations.compute(["selection"], ({ selection: { ranges } }) => {
  const mark = Decoration.mark({ class: "code-linked" });
  return Decoration.set(
    ranges.length > 1 ? ranges.flatMap(({ from, to }) => (from < to ? mark.range(from, to) : [])) : [],
  );
});

/** Selects every mention of the local at the cursor, so that typing renames it. */
function selectLocal(view: EditorView, scope: CodeScope): void {
  const { doc, selection } = view.state;
  const spans = localSpans(scope, doc.toString(), selection.main.head);
  if (spans.length > 0)
    view.dispatch({
      selection: EditorSelection.create(spans.map(({ start, end }) => EditorSelection.range(start, end))),
    });
}

const underlines = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, changes }) =>
    effects.findLast((effect) => effect.is(showProblems))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

function underline(problems: readonly Problem[], length: number): DecorationSet {
  const mark = Decoration.mark({ class: "code-problem" });
  const ranges = problems.flatMap(({ place: { start, end = length } }) => {
    const to = Math.min(end, length);
    // What is missing at the end is marked on the last character.
    return start === undefined || to === 0 ? [] : [mark.range(Math.min(start, to - 1), to)];
  });
  return Decoration.set(ranges, true);
}

/** Enter takes a suggestion only if it was chosen, or completes the word: a new name must stay as it was typed. */
function acceptsOnEnter(view: EditorView): boolean {
  const { state } = view;
  const label = selectedCompletion(state)?.label;
  if (label === undefined) return false;
  const typed = /[\p{ID_Continue}$]*$/u.exec(state.sliceDoc(0, state.selection.main.head))![0];
  const completes = label !== typed && label.toLowerCase().startsWith(typed.toLowerCase());
  return (completes || selectedCompletionIndex(state)! > 0) && acceptCompletion(view);
}

function keys(host: CodeEditorHost, report: () => void): Extension {
  const does = (key: string, act: (view: EditorView) => unknown): KeyBinding => ({
    key,
    stopPropagation: true,
    run: (view) => {
      // CodeMirror may have read the last letter from the page only as this key arrived.
      report();
      act(view);
      return true;
    },
  });
  const { travel } = host;
  const past = travel
    ? [
        does("Mod-z", () => travel("undo")),
        does("Mod-Shift-z", () => travel("redo")),
        does("Mod-y", () => travel("redo")),
      ]
    : historyKeymap;
  const own = [
    does("Enter", (view) => {
      if (acceptsOnEnter(view)) return;
      closeCompletion(view);
      host.commit();
    }),
    does("Shift-Enter", insertNewlineAndIndent),
    does("Escape", (view) => (selectedCompletion(view.state) ? closeCompletion(view) : host.cancel())),
    does("F2", (view) => selectLocal(view, host.scope())),
    does("Mod-.", host.fix),
    does("Alt-Enter", host.fix),
    { key: "Tab", run: acceptCompletion },
  ];
  return [
    Prec.highest(keymap.of(own)),
    keymap.of([...past, ...closeBracketsKeymap, ...standardKeymap]),
    travel ? [] : history(),
  ];
}

/**
 * An edit redraws the canvas, which takes a while for a large graph, so a keystroke is painted before it is reported.
 * Whatever the user does next comes after it all the same.
 */
function afterPaint(report: () => void): void {
  const waiting = new AbortController();
  const run = (): void => {
    if (!waiting.signal.aborted) report();
    waiting.abort();
  };
  for (const type of ["keydown", "pointerdown", "blur"])
    window.addEventListener(type, run, { capture: true, signal: waiting.signal });
  // A reload saves at once, from what the field has rendered, so the keystroke has to be there first.
  const apply = (): void => {
    flushSync(run);
    applyTyping();
  };
  unappliedFields.add(apply);
  waiting.signal.addEventListener("abort", () => unappliedFields.delete(apply));
  requestAnimationFrame(() => setTimeout(run));
}

export function createCodeEditor(parent: HTMLElement, code: string, host: CodeEditorHost): CodeEditor {
  const labels = new Compartment();
  let reported = code;
  const report = (): void => {
    const current = view.state.doc.toString();
    if (!view.dom.isConnected || view.compositionStarted || current === reported) return;
    reported = current;
    host.change(current);
  };
  const view: EditorView = new EditorView({
    parent,
    state: EditorState.create({
      doc: code,
      selection: { anchor: code.length },
      extensions: [
        keys(host, report),
        labels.of([]),
        highlighting,
        underlines,
        linked,
        EditorState.allowMultipleSelections.of(true),
        EditorView.clickAddsSelectionRange.of(() => false),
        closeBrackets(),
        completion(host.scope),
        parameterHints(host.scope),
        EditorView.lineWrapping,
        // Offsets have to be those of the file's text, whatever its line ends.
        EditorState.lineSeparator.of("\n"),
        EditorView.updateListener.of(({ docChanged, transactions }) => {
          if (docChanged && !transactions.some((each) => each.annotation(fromOutside))) afterPaint(report);
        }),
        EditorView.domEventObservers({
          // Composing over several highlighted pieces makes the browser break off, and leaves the pinyin in the text.
          compositionstart() {
            if (!view.state.selection.main.empty) view.dispatch(view.state.replaceSelection(""));
          },
          // The last change of a composition may come before or after the event that ends it.
          compositionend: () => afterPaint(report),
        }),
        // Panels clip what leaves them, and the canvas scales it.
        tooltips({ parent: tooltipLayer() }),
        EditorView.editorAttributes.of({ class: "code-editor" }),
      ],
    }),
  });
  return {
    setCode(next) {
      if (next === reported) return;
      reported = next;
      const old = view.state.doc.toString();
      let same = 0;
      while (same < Math.min(old.length, next.length) && old.at(-1 - same) === next.at(-1 - same)) same++;
      view.dispatch({
        changes: { from: 0, to: old.length - same, insert: next.slice(0, next.length - same) },
        selection: { anchor: view.hasFocus ? next.length - same : next.length },
        annotations: fromOutside.of(true),
      });
    },
    setProblems(problems) {
      if (!view.compositionStarted)
        view.dispatch({ effects: showProblems.of(underline(problems, view.state.doc.length)) });
    },
    setAttributes(attributes, hint) {
      view.dispatch({
        effects: labels.reconfigure([EditorView.contentAttributes.of(attributes), hint ? placeholder(hint) : []]),
      });
    },
    focus(from, to) {
      view.focus();
      view.dispatch({ selection: EditorSelection.single(from, to) });
    },
    destroy: () => view.destroy(),
  };
}

let layer: HTMLElement | undefined;

function tooltipLayer(): HTMLElement {
  layer ??= document.body.appendChild(Object.assign(document.createElement("div"), { className: "code-tooltips" }));
  return layer;
}
