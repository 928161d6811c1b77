import { createRef, type RefObject } from "react";
import { create } from "zustand";
import type { Tracker } from "../../../analysis/diff/track.ts";
import { lineage } from "../../../analysis/editing/address.ts";
import type { TransitionRef } from "../../../edits/transitions.ts";
import { trackTransition } from "../../project/document/selection.ts";
import { runPrefix, useDocument } from "../../project/document/store.ts";
import { showTab } from "../../ui/panels.ts";
import type { ChildPosition } from "./edits.ts";

/** What is being typed. None of it is in the document before Enter. */
export type OutlineInput =
  | { ask: "newState"; slot: ChildPosition }
  | { ask: "rename"; node: string }
  | { ask: "target"; node: string }
  | { ask: "newCondition"; node: string; to: string }
  | { ask: "condition"; transition: TransitionRef };

interface OutlineState {
  folded: ReadonlySet<string>;
  entry?: OutlineInput;
  /** The row that the arrow keys move from, and the one from which Shift extends the selection. */
  cursor?: string;
  anchor?: string;
  /** Tab nests only once the user has done something here, so that tabbing through the page changes nothing. */
  engaged: boolean;
  /** A new object each time that the outline should take the focus. */
  summons?: object;
}

export const useOutline = create<OutlineState>(() => ({ folded: new Set(), engaged: false }));
export const outlineElement: RefObject<HTMLDivElement | null> = createRef();

export function setFolded(ids: readonly string[], fold: boolean): void {
  const { folded } = useOutline.getState();
  if (ids.every((id) => folded.has(id) === fold)) return;
  useOutline.setState({ folded: new Set(fold ? [...folded, ...ids] : [...folded].filter((id) => !ids.includes(id))) });
}

function unfoldTo(id: string | undefined, withItself: boolean): void {
  const above = lineage(useDocument.getState().graph, id).slice(withItself ? 0 : 1);
  setFolded(
    above.map((node) => node.id),
    false,
  );
}

export function beginEntry(entry: OutlineInput): void {
  showTab("outline");
  if (entry.ask === "newState") unfoldTo(entry.slot.parent, true);
  if (entry.ask === "target") unfoldTo(entry.node, true);
  useOutline.setState({ entry });
}

export function focusOutline(): void {
  showTab("outline");
  useOutline.setState({ entry: undefined, summons: {} });
}

/** What is being typed, after a change from elsewhere. What would add something was planned for the graph as it was, and ends. */
function trackEntry(entry: OutlineInput, tracker: Tracker): OutlineInput | undefined {
  if (entry.ask === "condition") {
    const transition = trackTransition(entry.transition, tracker);
    return transition && { ...entry, transition };
  }
  if (entry.ask !== "rename") return undefined;
  return tracker({ node: entry.node, path: [] })?.node === entry.node ? entry : undefined;
}

/** Keeps the selection unfolded, and drops what belonged to another graph. Returns the function that stops it. */
export function followSelection(): () => void {
  return useDocument.subscribe((now, before) => {
    const { entry } = useOutline.getState();
    if (now.opened !== before.opened || runPrefix(now) !== runPrefix(before))
      useOutline.setState({ folded: new Set(), entry: undefined });
    else if (now.graph.root !== before.graph.root && entry)
      useOutline.setState({ entry: now.reloaded && trackEntry(entry, now.reloaded) });
    if (now.selection === before.selection) return;
    unfoldTo(now.selection.nodes.at(-1), false);
    unfoldTo(now.selection.transitions.at(-1)?.node, true);
  });
}
