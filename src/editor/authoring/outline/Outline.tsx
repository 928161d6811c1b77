import "./outline.css";
import { useVirtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, type ReactNode, useEffect, useLayoutEffect, useMemo, useRef } from "react";
import type { Graph } from "../../../compiler/graph/types.ts";
import { findState } from "../../../edits/nodes.ts";
import { useBehaviour } from "../../project/document/behaviour.ts";
import { transitionSelection } from "../../project/document/selection.ts";
import { useDocument } from "../../project/document/store.ts";
import { t } from "../../text/text.ts";
import { cursorKey } from "./commands.ts";
import { EntryField } from "./EntryField.tsx";
import { placeOfRow, ROW_HEIGHT, RowView, rowId } from "./RowView.tsx";
import { type Row, rowsOf, selectedKeys } from "./rows.ts";
import { followSelection, type OutlineInput, outlineElement, useOutline } from "./store.ts";

/** Where a field goes: over a row, or in a gap that is made for it. */
function placeOfEntry(
  graph: Graph,
  rows: readonly Row[],
  entry: OutlineInput,
): { line: number; depth: number; gap: boolean } {
  const lineOf = (key: string | undefined): number => rows.findIndex((row) => row.key === key);
  if (entry.ask === "rename" || entry.ask === "condition") {
    const line = lineOf(entry.ask === "rename" ? entry.node : selectedKeys(transitionSelection(entry.transition))[0]);
    return { line, depth: rows[line]?.depth ?? 0, gap: false };
  }
  const holder = lineOf(entry.ask === "newState" ? entry.slot.parent : entry.node);
  const depth = (rows[holder]?.depth ?? 0) + 1;
  const next = entry.ask === "newState" ? findState(graph, entry.slot.parent)?.children?.[entry.slot.index] : undefined;
  const ends = (row: Row): boolean =>
    entry.ask === "newState" ? row.depth < depth || row.key === next?.id : !row.transition;
  const line = rows.findIndex((row, index) => index > holder && ends(row));
  return { line: line < 0 ? rows.length : line, depth, gap: true };
}

/** A field grows with its problems and choices, and all of it has to stay in sight. */
function keepInSight(element: HTMLElement | null): () => void {
  const observer = new ResizeObserver(() => element!.scrollIntoView({ block: "nearest" }));
  observer.observe(element!);
  return () => observer.disconnect();
}

const engage = (engaged: boolean): void => useOutline.setState({ engaged });

/** The graph as an indented list, in which all of it can be made from the keyboard. */
export function Outline(): ReactNode {
  const graph = useBehaviour("graph");
  const selection = useDocument((document) => document.selection);
  const opened = useDocument((document) => document.opened);
  const { folded, entry, cursor, summons } = useOutline();
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useMemo(() => rowsOf(graph.root, folded), [graph, folded]);
  const keys = useMemo(() => selectedKeys(selection), [selection]);
  const current = cursorKey(keys, cursor);
  const currentIndex = useMemo(() => rows.findIndex(({ key }) => key === current), [rows, current]);
  const field = entry && placeOfEntry(graph, rows, entry);
  const list = useVirtualizer({
    count: rows.length + (field?.gap ? 1 : 0),
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
    useFlushSync: false,
  });
  const inSight = list.getVirtualItems().filter(({ index }) => index < rows.length);
  const wanted = field?.line ?? currentIndex;

  useEffect(followSelection, []);
  // biome-ignore lint/correctness/useExhaustiveDependencies: each graph that is opened starts at its top
  useLayoutEffect(() => void scroller.current!.scrollTo(0, 0), [opened]);
  useLayoutEffect(() => {
    if (wanted < 0) return;
    const { scrollTop, clientHeight } = scroller.current!;
    const top = wanted * ROW_HEIGHT;
    scroller.current!.scrollTop = Math.min(top, Math.max(scrollTop, top + ROW_HEIGHT - clientHeight));
  }, [wanted]);
  useLayoutEffect(() => {
    if (!summons) return;
    outlineElement.current!.focus({ preventScroll: true });
    useOutline.setState({ summons: undefined, engaged: true });
  }, [summons]);

  const onKeyDown = ({ key }: KeyboardEvent): void => {
    if (key !== "Tab" && key !== "Shift") engage(key !== "Escape");
  };
  return (
    <div className="outline">
      <div ref={scroller} className="pane-scroll">
        <div
          ref={outlineElement}
          role="tree"
          tabIndex={0}
          aria-label={t("outline.label")}
          aria-describedby="outline-keys"
          aria-multiselectable
          aria-activedescendant={inSight.some(({ index }) => index === currentIndex) ? rowId(currentIndex) : undefined}
          style={{ height: list.getTotalSize() }}
          onKeyDown={onKeyDown}
          onPointerDown={() => engage(true)}
          onBlur={() => engage(false)}
        >
          {inSight.map(({ index }) => (
            <RowView
              key={rows[index]!.key}
              row={rows[index]!}
              index={index}
              line={field?.gap && index >= field.line ? index + 1 : index}
              selected={keys.includes(rows[index]!.key)}
            />
          ))}
        </div>
        {entry && field && (
          <div ref={keepInSight} className="outline-entry" style={placeOfRow(field.line, field.depth)}>
            <EntryField entry={entry} />
          </div>
        )}
      </div>
      <p id="outline-keys" data-always={rows.length === 1}>
        {t(entry ? `outline.keys.${entry.ask === "newState" ? "naming" : "typing"}` : "outline.keys")}
      </p>
    </div>
  );
}
