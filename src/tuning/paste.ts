// Puts a block of cells into the displayed rows of the tuning sheet.
import type { Cell, Table } from "../formats/spreadsheet/csv.ts";
import { isEmpty, readText } from "./cells.ts";
import { headerOf, importTable } from "./import.ts";
import { readAt, type SheetProblem } from "./problems.ts";
import { HEADINGS, type Row, type Sheet } from "./sheet.ts";
import { type RowEdit, refused, type Tuned, tune } from "./tune.ts";

/** A cell, by its index among the displayed rows, and among `HEADINGS` and then the variables. */
export interface CellPosition {
  row: number;
  column: number;
}

export const COLUMN = { graph: 0, variant: 1, extends: 2 } as const;

/**
 * Cells that bring their own headings, or their own graphs, go where those say. Others go to `at` and on from it, where
 * another name in the column of variants stands for that variant of the row's graph, and makes it if need be.
 */
export function pasteCells(
  sheet: Sheet,
  rows: readonly Row[],
  at: CellPosition,
  block: Table,
  expectsPoint: boolean,
): Tuned {
  if (headerOf(block) >= 0) return importTable(sheet, block, expectsPoint);
  const headings = [...HEADINGS, ...sheet.columns];
  const width = block.reduce((most, cells) => Math.max(most, cells.length), 0);
  if (at.column === COLUMN.graph)
    return importTable(sheet, [headings.slice(0, Math.max(2, width)), ...block], expectsPoint);
  if (at.row + block.length > rows.length || at.column + width > headings.length)
    return refused([{ code: "outside-sheet" }]);
  const problems: SheetProblem[] = [];
  const edits = block.map((cells, index): RowEdit => {
    const { path, variant } = rows[at.row + index]!;
    const cellAt = (column: number): Cell | undefined => cells[column - at.column];
    const named = cellAt(COLUMN.variant) ?? "";
    const values = sheet.columns.map((name, column) => [name, cellAt(HEADINGS.length + column)] as const);
    return {
      path,
      variant: isEmpty(named)
        ? variant
        : readAt({ row: index + 1, column: "variant" }, problems, () => readText(named)),
      line: index + 1,
      extends: cellAt(COLUMN.extends),
      cells: new Map(values.filter((entry): entry is [string, Cell] => entry[1] !== undefined)),
    };
  });
  return problems.length > 0 ? refused(problems) : tune(sheet, edits, expectsPoint);
}
