import { Command as List } from "cmdk";
import { Plus } from "lucide-react";
import { type FocusEvent, type KeyboardEvent, type ReactNode, useMemo, useState } from "react";
import { nodeIndex } from "../../../analysis/editing/address.ts";
import { isTreeNode } from "../../../compiler/graph/nodes.ts";
import type { Graph } from "../../../compiler/graph/types.ts";
import { nodeName } from "../../../edits/nodes.ts";
import { changeTransition, findTransition, nextTransitionRef } from "../../../edits/transitions.ts";
import { nodeSelection, transitionSelection } from "../../project/document/selection.ts";
import { edit, reveal, useDocument } from "../../project/document/store.ts";
import { t } from "../../text/text.ts";
import { bestMatches } from "../../ui/search.ts";
import { named, nameProblem } from "../canvas/edits/drafts.ts";
import { ConditionBox } from "../canvas/prompts/ConditionBox.tsx";
import { NameBox, takeFocus } from "../canvas/prompts/NameBox.tsx";
import { addWayOut, insertState, nested, unnested } from "./edits.ts";
import { beginEntry, focusOutline, type OutlineInput, useOutline } from "./store.ts";

const MOST_TARGETS = 5;
const graph = (): Graph => useDocument.getState().graph;

type Asking<Ask> = { entry: Extract<OutlineInput, { ask: Ask }> };

/** The focus goes back to the outline, unless the user has taken it elsewhere. */
function finish(): void {
  if (document.activeElement?.closest(".outline-entry")) focusOutline();
  else useOutline.setState({ entry: undefined });
}

function NameField({ entry }: Asking<"newState" | "rename">): ReactNode {
  const old = entry.ask === "rename" ? nodeIndex(graph()).get(entry.node)?.node : undefined;
  const [text, setText] = useState(old ? nodeName(old) : "");
  const name = text.trim();
  const problem = nameProblem(graph(), old?.id ?? "", name);
  const commit = (): void => {
    if (entry.ask === "newState") {
      edit((before) => insertState(before, entry.slot, name));
      reveal(nodeSelection(name));
    } else {
      const to = old?.label ? entry.node : name;
      edit((before) => named(before, entry.node, name), {
        select: nodeSelection(to),
        renamed: { from: entry.node, to },
      });
    }
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Escape") finish();
    else if (event.key === "Tab" && entry.ask === "newState")
      beginEntry({ ...entry, slot: (event.shiftKey ? unnested : nested)(graph(), entry.slot) ?? entry.slot });
    else if (event.key !== "Enter") return;
    else if (name && !problem) {
      commit();
      setText("");
      if (entry.ask === "rename") finish();
      else beginEntry({ ...entry, slot: { ...entry.slot, index: entry.slot.index + 1 } });
    }
    event.preventDefault();
  };
  const onBlur = ({ target }: FocusEvent): void => {
    // Switching windows leaves the field open.
    if (document.activeElement === target || useOutline.getState().entry !== entry) return;
    if (name && !problem) commit();
    finish();
  };
  return (
    <NameBox value={text} placeholder={t("outline.newState")} onText={setText} {...{ problem, onKeyDown, onBlur }} />
  );
}

function TargetField({ entry }: Asking<"target">): ReactNode {
  const [text, setText] = useState("");
  const states = useMemo(
    () => [...nodeIndex(graph()).values()].flatMap(({ node }) => (isTreeNode(node) ? [] : node)),
    [],
  );
  const name = text.trim();
  const offered = name ? states : states.slice(1).filter(({ id }) => id !== entry.node);
  const matches = bestMatches(offered, name, (state) => [nodeName(state), state.id], MOST_TARGETS);
  const choose = (to: string) => () => beginEntry({ ask: "newCondition", node: entry.node, to });
  return (
    <List shouldFilter={false} loop label={t("outline.target")}>
      <List.Input
        ref={takeFocus}
        value={text}
        placeholder={t("outline.target")}
        onValueChange={setText}
        onKeyDown={(event) => event.key === "Escape" && finish()}
        onBlur={({ target }) => document.activeElement !== target && useOutline.getState().entry === entry && finish()}
      />
      <List.List label={t("outline.target")} onMouseDown={(event) => event.preventDefault()}>
        {matches.map((state) => (
          <List.Item key={state.id} value={state.id} className="palette-item" onSelect={choose(state.id)}>
            <span className="truncate">{nodeName(state)}</span>
          </List.Item>
        ))}
        {name && !nameProblem(graph(), "", name) && (
          <List.Item value="/new" className="palette-item" onSelect={choose(name)}>
            <Plus size={12} />
            <span className="truncate">{t("outline.newTarget", { name })}</span>
          </List.Item>
        )}
      </List.List>
    </List>
  );
}

function ConditionField({ entry }: Asking<"condition" | "newCondition">): ReactNode {
  const ref = useMemo(
    () => (entry.ask === "condition" ? entry.transition : nextTransitionRef(graph(), entry.node)),
    [entry],
  );
  const at = useMemo(() => ({ node: ref.node, path: ["transitions", ref.index, "when"] }), [ref]);
  const commit = (code: string): void => {
    if (useOutline.getState().entry !== entry) return;
    const when = code.trim();
    finish();
    if (entry.ask === "condition") edit((old) => changeTransition(old, ref, { when: when || undefined }));
    else edit((old) => addWayOut(old, entry.node, entry.to, when));
    reveal(transitionSelection(ref));
  };
  return (
    <>
      {entry.ask === "newCondition" && <p className="canvas-prompt-note truncate">→ {entry.to}</p>}
      <ConditionBox
        at={at}
        initial={findTransition(graph(), ref)?.when}
        onCommit={commit}
        onCancel={finish}
        onAbandon={entry.ask === "newCondition" ? finish : undefined}
      />
    </>
  );
}

export function EntryField({ entry }: { entry: OutlineInput }): ReactNode {
  if (entry.ask === "target") return <TargetField entry={entry} />;
  if (entry.ask === "newState" || entry.ask === "rename") return <NameField key={entry.ask} entry={entry} />;
  return <ConditionField entry={entry} />;
}
