// Shows suggestions, and the parameters of the call being typed, in CodeMirror.

import {
  autocompletion,
  type Completion,
  type CompletionSource,
  insertCompletionText,
  pickedCompletion,
  startCompletion,
} from "@codemirror/autocomplete";
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { EditorView, showTooltip, type Tooltip } from "@codemirror/view";
import type { CodeScope } from "../../../../analysis/names/scope.ts";
import { printType } from "../../../../compiler/graph/value-types.ts";
import { tokenize } from "../../../../compiler/language/tokens.ts";
import { edit } from "../../../project/document/store.ts";
import { t, typeLabel } from "../../../text/text.ts";
import { callAt, describeSymbol, type Suggestion, suggestionsAt } from "./completions.ts";

function toCompletion(item: Suggestion, before: number, after: number): Completion {
  const { label, insert, back = 0, rank, symbol } = item;
  return {
    label,
    boost: rank,
    type: symbol?.params ? "call" : symbol ? "value" : "word",
    detail: symbol?.isTask ? t("type.task") : symbol?.type && typeLabel(printType(symbol.type)),
    info: symbol && describeSymbol(symbol),
    apply(view, completion, from, to) {
      const start = from - before;
      view.dispatch({
        ...insertCompletionText(view.state, insert, start, Math.min(to + after, view.state.doc.length)),
        selection: { anchor: start + insert.length - back },
        annotations: pickedCompletion.of(completion),
      });
      if (symbol?.declare) edit(symbol.declare);
      const first = symbol?.params?.[0];
      const hasChoices = first?.options || first?.names || insert.endsWith(".");
      if (hasChoices) startCompletion(view);
    },
  };
}

export function completion(scope: () => CodeScope): Extension {
  const source: CompletionSource = ({ state, pos, explicit }) => {
    const found = suggestionsAt(scope(), state.doc.toString(), pos);
    if (!found || (found.from === pos && !explicit && !found.eager)) return null;
    // A list of nothing but the word just typed would only hide the quick fixes.
    const typed = state.sliceDoc(found.filterFrom, pos);
    const continuations = found.items.filter(({ label }) => label.startsWith(typed));
    if (!explicit && continuations.length === 1 && continuations[0]!.insert === typed) return null;
    const options = found.items.map((item) => toCompletion(item, found.filterFrom - found.from, found.to - pos));
    return { from: found.filterFrom, options };
  };
  // A name that is on offer has to be declared before its fields can be listed.
  const declareBeforeDot = EditorView.updateListener.of(({ state, transactions }) => {
    if (!transactions.some((each) => each.isUserEvent("input"))) return;
    const [name, dot] = tokenize(state.sliceDoc(0, state.selection.main.head))
      .filter(({ text }) => text !== "")
      .slice(-2);
    const declare = name?.kind === "name" && dot?.text === "." && scope().values.get(name.text)?.declare;
    if (declare) edit(declare);
  });
  const list = autocompletion({
    override: [source],
    icons: false,
    activateOnTypingDelay: 20,
    interactionDelay: 0,
    optionClass: ({ type }) => `code-option-${type}`,
  });
  return [declareBeforeDot, list];
}

const setFocused = StateEffect.define<boolean>();

const focused = StateField.define<boolean>({
  create: () => false,
  update: (was, { effects }) => effects.find((effect) => effect.is(setFocused))?.value ?? was,
});

export function parameterHints(scope: () => CodeScope): Extension {
  const hints = showTooltip.compute(["doc", "selection", focused], (state): Tooltip | null => {
    const { head } = state.selection.main;
    const call = state.field(focused) ? callAt(scope(), state.doc.toString(), head) : undefined;
    if (!call) return null;
    const dom = document.createElement("div");
    dom.className = "code-parameters";
    const params = call.params.flatMap((name, index) => {
      const part = document.createElement(index === call.current ? "strong" : "span");
      part.textContent = name;
      return index > 0 ? [", ", part] : [part];
    });
    dom.append(`${call.name}(`, ...params, ")");
    return { pos: head, above: true, create: () => ({ dom }) };
  });
  return [focused, EditorView.focusChangeEffect.of((_, focusing) => setFocused.of(focusing)), hints];
}
