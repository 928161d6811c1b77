// What Why has been asked about, in place of the selection. The question lasts until something else is selected.
import { create } from "zustand";
import { useDocument } from "../../project/document/store.ts";
import { collapsePanel, showTab } from "../../ui/panels.ts";

export type Question =
  /** `holder` is the node whose context has the variable. */
  | { variable: string; holder?: string }
  /** By its name in the run, which inside a link has that link's prefix. */
  | { query: string; candidate?: { item: unknown } }
  /** Likewise. */
  | { invariant: string };

export const useQuestion = create<{ question: Question | undefined }>(() => ({ question: undefined }));

/** A window up to this high cannot show the floor, a form and an answer together. */
const SHORT_WINDOW = 800;

let hasPutArenaAway = false;

/** The arena gives way until the question is dropped. */
export function makeRoomForForm(): void {
  if (useQuestion.getState().question && window.innerHeight <= SHORT_WINDOW) hasPutArenaAway ||= collapsePanel("arena");
}

let stopWatching: (() => void) | undefined;

export function dropQuestion(): void {
  stopWatching?.();
  useQuestion.setState({ question: undefined });
  if (hasPutArenaAway) showTab("arena");
  hasPutArenaAway = false;
}

function ask(question: Question): void {
  stopWatching?.();
  stopWatching = useDocument.subscribe((now, before) => {
    const isElsewhere =
      now.selection !== before.selection && now.selection.nodes.length + now.selection.transitions.length > 0;
    if (isElsewhere || now.opened !== before.opened) dropQuestion();
  });
  useQuestion.setState({ question });
  showTab("why");
}

/** Shows in Why the ranking that a variable's value came from. */
export function askAboutVariable(variable: string, holder?: string): void {
  ask({ variable, holder });
}

/** Shows in Why a query's latest ranking and, given a candidate, why that one won or did not. */
export function askAboutQuery(query: string, candidate?: { item: unknown }): void {
  ask({ query, candidate });
}

/** Shows in Why the values with which an invariant was broken. */
export function askAboutInvariant(invariant: string): void {
  ask({ invariant });
}
