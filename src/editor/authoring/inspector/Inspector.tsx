import "./Inspector.css";
import "./lists.css";
import { type ReactNode, type RefObject, useEffect, useRef, useState } from "react";
import { type Address, above, addressKey, nodeIndex } from "../../../analysis/editing/address.ts";
import { isTreeNode } from "../../../compiler/graph/nodes.ts";
import type { State } from "../../../compiler/graph/types.ts";
import { identityAt } from "../../project/document/identity.ts";
import { selectionSize } from "../../project/document/selection.ts";
import { runPrefix, useDocument, useIsShared } from "../../project/document/store.ts";
import { useFocusRequest } from "../../shell/panels/focus.ts";
import { t } from "../../text/text.ts";
import { loadCodeEditor } from "../fields/code/code-loader.ts";
import { GraphInspector } from "./GraphInspector.tsx";
import { NodeName, SelectionHeader } from "./Header.tsx";
import { ManyInspector } from "./ManyInspector.tsx";
import { StateInspector } from "./StateInspector.tsx";
import { TransitionInspector } from "./TransitionInspector.tsx";
import { TreeInspector } from "./TreeInspector.tsx";
import { usePickedVariable, VariableInspector } from "./VariableInspector.tsx";

/** Long enough for the first picture to be drawn, and shorter than the way to a field. */
const CODE_EDITOR_DELAY = 400;

/** The field at a place or, failing that, at the nearest place that holds it. */
function findField(panel: HTMLElement, at: Address): HTMLElement | undefined {
  const field = panel.querySelector<HTMLElement>(`[data-at="${CSS.escape(addressKey(at))}"]`);
  return field ?? (at.path.length > 0 ? findField(panel, above(at)) : undefined);
}

function useRequestedFocus(panel: RefObject<HTMLElement | null>): void {
  const place = useFocusRequest((state) => state.place);
  useEffect(() => {
    if (!place) return;
    const field = findField(panel.current!, place);
    const boxes = field?.querySelectorAll<HTMLInputElement>(".form-fields .text-input input") ?? [];
    // What has just been picked from a list may have a blank that still has to be filled in.
    const control =
      [...boxes].find(({ value }) => value === "" || value === "0") ??
      field?.querySelector<HTMLElement>(".cm-content, input, textarea, select, .pick-button, .switch") ??
      field?.querySelector("button");
    field?.scrollIntoView({ block: "nearest" });
    const focus = (): void => {
      control?.focus();
      if (control instanceof HTMLInputElement) control.select();
    };
    focus();
    // Opening a shared file moves the panels, which drops the focus.
    requestAnimationFrame(() => document.activeElement === document.body && focus());
    useFocusRequest.setState({ place: undefined });
  }, [place, panel]);
}

/** Explains the field that is pointed at, or else the one that has the focus. */
function Explanation({ panel }: { panel: RefObject<HTMLElement | null> }): ReactNode {
  const [field, setField] = useState<DOMStringMap>();
  useEffect(() => {
    const explained = (target: unknown): DOMStringMap | undefined =>
      (target as Element | null)?.closest<HTMLElement>("[data-help]")?.dataset;
    const show = ({ target }: Event): void => setField(explained(target) ?? explained(document.activeElement));
    const listening = new AbortController();
    for (const type of ["pointerover", "pointerleave", "focusin"])
      panel.current!.addEventListener(type, show, listening);
    const stop = useDocument.subscribe((now, before) => now.selection !== before.selection && setField(undefined));
    return () => {
      listening.abort();
      stop();
    };
  }, [panel]);
  return (
    <p className="explanation">
      {field?.help ?? t("inspector.pointAtField")} {field?.key && <code>{field.key}</code>}
    </p>
  );
}

function Selected(): ReactNode {
  const selection = useDocument((state) => state.selection);
  const isShared = useIsShared();
  const [transition] = selection.transitions;
  const id = selection.nodes[0] ?? transition?.node;
  const node = useDocument(({ graph }) => (id === undefined || isShared ? undefined : nodeIndex(graph).get(id)?.node));
  const parent = useDocument(({ graph }) => (id === undefined ? undefined : nodeIndex(graph).get(id)?.parent));
  const identity = useDocument(
    ({
      selection: {
        nodes,
        transitions: [first],
      },
    }) => identityAt(first ? { node: first.node, path: ["transitions", first.index] } : { node: nodes[0], path: [] }),
  );
  const variable = usePickedVariable();
  const count = selectionSize(selection);
  const isOneNode = count === 1 && !transition;
  const view = (title: string, key: string | number, body: ReactNode): ReactNode => (
    <>
      {node ? (
        <SelectionHeader title={isOneNode && node.label ? `${title} · ${node.label}` : title} />
      ) : (
        <div className="pane-header">
          <h2>{title}</h2>
        </div>
      )}
      {/* The key gives each selection its own folds, scroll position and half-typed names. */}
      <div className="pane-scroll" key={key}>
        {node && isOneNode && <NodeName node={node} />}
        {body}
      </div>
    </>
  );
  if (!node && !isShared && variable !== undefined) return <VariableInspector name={variable} />;
  if (!node) return view(t(isShared ? "shared.title" : "inspector.graph"), "graph", <GraphInspector />);
  if (count > 1) return view(t("inspector.selected", { count }), "many", <ManyInspector selection={selection} />);
  if (transition) {
    const { index } = transition;
    return view(t("inspector.transition"), identity, <TransitionInspector state={node as State} index={index} />);
  }
  if (isTreeNode(node)) return view(t("inspector.treeNode"), identity, <TreeInspector node={node} parent={parent} />);
  return view(t("inspector.state"), identity, <StateInspector state={node} parent={parent} />);
}

/** The fields of whatever is selected or, with nothing selected, of the graph. */
export function Inspector(): ReactNode {
  const panel = useRef<HTMLElement>(null);
  const shown = useDocument((state) => `${state.opened}/${runPrefix(state)}`);
  useRequestedFocus(panel);
  useEffect(() => {
    const timer = setTimeout(loadCodeEditor, CODE_EDITOR_DELAY);
    return () => clearTimeout(timer);
  }, []);
  return (
    <aside className="inspector pane" aria-label={t("inspector.label")} ref={panel}>
      <Selected key={shown} />
      <Explanation panel={panel} />
    </aside>
  );
}
