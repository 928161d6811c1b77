// biome-ignore-all lint/a11y/useSemanticElements: a table cannot place its rows one by one
// biome-ignore-all lint/a11y/useFocusableInteractive: the field in the active cell has the focus
import "./TuningSheet.css";
import { defaultRangeExtractor, useVirtualizer } from "@tanstack/react-virtual";
import {
  type ClipboardEvent,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import { type Cell, readDelimited, type Table, writeDelimited } from "../../../formats/spreadsheet/csv.ts";
import { valueCell } from "../../../tuning/cells.ts";
import { type CellPosition, COLUMN } from "../../../tuning/paste.ts";
import { graphName, HEADINGS, type Row, type Sheet } from "../../../tuning/sheet.ts";
import { useGraphFiles } from "../../project/graphs-only.ts";
import { openPath } from "../../project/open.ts";
import { useWorkspace } from "../../project/workspace.ts";
import { t } from "../../text/text.ts";
import { matches, useFilters } from "../../ui/search.ts";
import { unappliedFields } from "../../ui/typing.ts";
import { travel } from "../fields/undoable.ts";
import { putCells, sheetOf } from "./actions.ts";

const ROW_HEIGHT = 26;
const PAGE_ROWS = 10;

const MOVES: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-PAGE_ROWS, 0],
  PageDown: [PAGE_ROWS, 0],
  Home: [0, Number.NEGATIVE_INFINITY],
  End: [0, Number.POSITIVE_INFINITY],
};

/** How a cell looks. What is `inherited` or `absent` is empty in the sheet itself. */
interface Look {
  kind: "name" | "own" | "inherited" | "absent";
  text: string;
}

function lookOf(sheet: Sheet, row: Row, column: number, cell: Cell): Look {
  if (column < COLUMN.extends)
    return { kind: "name", text: column === COLUMN.graph ? graphName(row.path) : (row.variant ?? "") };
  if (cell !== "" || (column === COLUMN.extends && row.variant !== undefined))
    return { kind: "own", text: String(cell) };
  const value =
    column === COLUMN.extends ? undefined : sheet.effectiveAt(row, sheet.columns[column - HEADINGS.length]!);
  return value === undefined ? { kind: "absent", text: "" } : { kind: "inherited", text: String(valueCell(value)) };
}

/** Typing in the empty cell of a graph's own row makes a variant. One that has a name is renamed in the inspector. */
function isTypable(row: Row, column: number, { kind }: Look): boolean {
  return kind === "name" ? column === COLUMN.variant && row.variant === undefined : kind !== "absent";
}

const between = (a: number, b: number): number[] =>
  Array.from({ length: Math.abs(a - b) + 1 }, (_, index) => Math.min(a, b) + index);

/** The tuning of the whole folder. The active cell is a real text field, so that input methods and the clipboard work. */
export function TuningSheet(): ReactNode {
  const files = useGraphFiles();
  const openFile = useWorkspace((state) => state.path);
  const filter = useFilters((filters) => filters.text);
  const sheet = useMemo(() => sheetOf(files), [files]);
  const rows = useMemo(
    () => sheet.rows.filter(({ path, variant }) => matches(filter, `${graphName(path)} ${variant ?? ""}`)),
    [sheet, filter],
  );
  const headings = [...HEADINGS.map((heading) => t(`sheet.${heading}`)), ...sheet.columns];
  const inside = ({ row, column }: CellPosition): CellPosition => ({
    row: Math.max(0, Math.min(rows.length - 1, row)),
    column: Math.max(0, Math.min(headings.length - 1, column)),
  });
  const [selected, setSelected] = useState({ from: { row: 0, column: 0 }, to: { row: 0, column: 0 } });
  const [active, corner] = [inside(selected.from), inside(selected.to)];
  const [selectedRows, selectedColumns] = [between(active.row, corner.row), between(active.column, corner.column)];
  const [draft, setDraft] = useState<string>();
  const scroller = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLInputElement>(null);
  const isMoving = useRef(false);
  const virtual = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    // The active row is drawn even when it is out of sight, or scrolling would take the focus away.
    rangeExtractor: (range) =>
      [...new Set([...defaultRangeExtractor(range), active.row, corner.row])].sort((a, b) => a - b),
    overscan: 6,
    useFlushSync: false,
  });

  useLayoutEffect(() => {
    if (isMoving.current) {
      field.current?.focus({ preventScroll: true });
      scroller.current?.querySelector("[data-corner=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
    isMoving.current = false;
    // What is typed next replaces the value, as in a spreadsheet.
    if (draft === undefined && document.activeElement === field.current) field.current?.select();
  });

  const put = (at: CellPosition, block: Table): boolean => putCells(sheet, rows, at, block);
  const commit = (): boolean => {
    if (draft !== undefined && !put(active, [[draft]])) return false;
    setDraft(undefined);
    return true;
  };
  useEffect(() => {
    if (draft === undefined) return undefined;
    unappliedFields.add(commit);
    return () => void unappliedFields.delete(commit);
  });
  // Editing starts from what the row itself has, or merely leaving the cell would pin an inherited value.
  const ownText = (): string => String(sheet.cellsOf(rows[active.row]!)[active.column]);
  const moveTo = (spot: CellPosition, extending: boolean): void => {
    if (!commit()) return;
    isMoving.current = true;
    // A new variant gets the row after the last of its graph, and is filled in next.
    const isNew = !!draft?.trim() && active.column === COLUMN.variant;
    const below = rows.findLastIndex(({ path }) => path === rows[active.row]!.path) + 1;
    const to = isNew ? { row: below, column: COLUMN.extends } : inside(spot);
    setSelected({ from: extending && !isNew ? active : to, to });
  };
  const fill = (cell: Cell): void => {
    const columns = selectedColumns.filter((column) => column >= COLUMN.extends);
    const cellsIn = (row: Row): Cell[] =>
      columns.map((column) => (lookOf(sheet, row, column, sheet.cellsOf(row)[column]!).kind === "absent" ? "" : cell));
    if (columns.length > 0)
      put(
        { row: selectedRows[0]!, column: columns[0]! },
        selectedRows.map((row) => cellsIn(rows[row]!)),
      );
  };

  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>): void => {
    const { key, shiftKey, currentTarget } = event;
    const isTyping = draft !== undefined;
    const shortcut = event.ctrlKey || event.metaKey ? key.toLowerCase() : undefined;
    const [down, across] = MOVES[key] ?? [];
    const from = shiftKey ? corner : active;
    const next = { ...active, column: active.column + (shiftKey ? -1 : 1) };
    if (event.nativeEvent.isComposing) return;
    if (key === "Enter") moveTo({ ...active, row: active.row + (shiftKey ? -1 : 1) }, false);
    // Tab leaves the sheet, unless it ends some typing.
    else if (key === "Tab" && isTyping) moveTo(next, false);
    else if (key === "Escape" && isTyping) setDraft(undefined);
    else if (down !== undefined && !(isTyping && down === 0))
      moveTo({ row: from.row + down, column: from.column + across! }, shiftKey);
    else if (isTyping) return;
    else if (key === "F2" && !currentTarget.readOnly) {
      setDraft(ownText());
      currentTarget.setSelectionRange(currentTarget.value.length, currentTarget.value.length);
    } else if (key === "Delete" || key === "Backspace") fill("");
    else if (shortcut === "z" || shortcut === "y") travel(shortcut === "y" || shiftKey ? "redo" : "undo");
    else if (shortcut === "a")
      setSelected({ from: { row: 0, column: 0 }, to: { row: rows.length, column: headings.length } });
    else return;
    if (shortcut === "a") isMoving.current = true;
    event.preventDefault();
    event.stopPropagation();
  };
  const onCopy = (event: ClipboardEvent): void => {
    if (draft !== undefined) return;
    event.preventDefault();
    const block = selectedRows.map((row) =>
      sheet.cellsOf(rows[row]!).slice(selectedColumns[0], selectedColumns.at(-1)! + 1),
    );
    event.clipboardData.setData("text/plain", writeDelimited(block, "\t"));
    if (event.type === "cut") fill("");
  };
  const onPaste = (event: ClipboardEvent): void => {
    const text = event.clipboardData.getData("text/plain").replace(/\r?\n$/, "");
    if (draft !== undefined && !/[\t\n]/.test(text)) return;
    event.preventDefault();
    setDraft(undefined);
    const { table } = readDelimited(text, "\t");
    const isOneValue = table.length <= 1 && (table[0]?.length ?? 0) <= 1;
    if (isOneValue && selectedColumns[0]! >= COLUMN.extends) fill(table[0]?.[0] ?? "");
    else put({ row: selectedRows[0]!, column: selectedColumns[0]! }, table);
  };

  const drawCell = (row: Row, spot: CellPosition, cell: Cell): ReactNode => {
    const { column } = spot;
    const look = lookOf(sheet, row, column, cell);
    const isAt = (other: CellPosition): boolean => other.row === spot.row && other.column === column;
    const isSelected =
      spot.row >= selectedRows[0]! && spot.row <= selectedRows.at(-1)! && selectedColumns.includes(column);
    const isVariable = column > COLUMN.extends;
    const hint =
      look.kind === "inherited" || (look.kind === "absent" && isVariable) ? t(`sheet.${look.kind}`) : undefined;
    const canType = isTypable(row, column, look);
    const onMouseDown = (event: MouseEvent): void => {
      if (isAt(active) && draft !== undefined) return;
      event.preventDefault();
      moveTo(spot, event.shiftKey);
    };
    const onDoubleClick = (): void => {
      if (column === COLUMN.graph) openPath(row.path);
      else if (canType) setDraft(draft ?? ownText());
    };
    return (
      <div
        key={column}
        role="gridcell"
        aria-selected={isSelected}
        title={column === COLUMN.graph ? `${look.text}\n${t("sheet.open")}` : (hint ?? look.text)}
        data-kind={look.kind}
        data-corner={isAt(corner)}
        onMouseEnter={({ buttons }) =>
          buttons === 1 && document.activeElement === field.current && draft === undefined && moveTo(spot, true)
        }
        {...{ onMouseDown, onDoubleClick }}
      >
        {isAt(active) ? (
          <input
            ref={field}
            aria-label={[graphName(row.path), row.variant, headings[column]].filter(Boolean).join(" › ")}
            aria-description={hint}
            data-typing={draft !== undefined}
            readOnly={!canType}
            spellCheck={false}
            placeholder={canType && column === COLUMN.variant ? t("sheet.newVariant") : undefined}
            value={draft ?? look.text}
            onInput={({ currentTarget }) => setDraft(currentTarget.value)}
            onChange={({ currentTarget }) => setDraft(currentTarget.value)}
            onFocus={({ currentTarget }) => draft === undefined && currentTarget.select()}
            onBlur={() => commit() || setDraft(undefined)}
            onCut={onCopy}
            {...{ onKeyDown, onCopy, onPaste }}
          />
        ) : (
          look.text
        )}
      </div>
    );
  };

  if (rows.length === 0) return <p className="pane-empty">{t("tabs.noMatch")}</p>;
  return (
    <div
      ref={scroller}
      className="tuning-sheet numeric"
      role="grid"
      aria-label={t("sheet.label")}
      aria-rowcount={rows.length + 1}
      aria-multiselectable
    >
      <div role="row" aria-rowindex={1} className="sheet-headings">
        {Array.from(headings.entries(), ([column, heading]) => (
          <div key={column} role="columnheader" title={heading}>
            {heading}
          </div>
        ))}
      </div>
      <div role="rowgroup" style={{ height: virtual.getTotalSize() }}>
        {virtual.getVirtualItems().map(({ index, start }) => {
          const row = rows[index]!;
          return (
            <div
              key={index}
              role="row"
              aria-rowindex={index + 2}
              data-open={row.path === openFile}
              data-first={row.variant === undefined}
              style={{ top: start, height: ROW_HEIGHT }}
            >
              {sheet.cellsOf(row).map((cell, column) => drawCell(row, { row: index, column }, cell))}
            </div>
          );
        })}
      </div>
    </div>
  );
}
