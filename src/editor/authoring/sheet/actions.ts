// The project as a tuning sheet, and the edits that are made in it.
import type { Table } from "../../../formats/spreadsheet/csv.ts";
import { isSealed } from "../../../formats/statewood/seal.ts";
import { headerOf } from "../../../tuning/import.ts";
import { type CellPosition, COLUMN, pasteCells } from "../../../tuning/paste.ts";
import type { SheetProblem } from "../../../tuning/problems.ts";
import { graphName, type Row, Sheet } from "../../../tuning/sheet.ts";
import type { Change, Tuned } from "../../../tuning/tune.ts";
import { type Files, type FolderFile, textOf } from "../../project/folder/file.ts";
import { project } from "../../project/workspace.ts";
import { problemMessage } from "../../text/problems.ts";
import { t } from "../../text/text.ts";
import { dismissNotice, notify } from "../../ui/notices.ts";

const MOST_PROBLEMS_SHOWN = 8;

/** An export for a game is made again from its source, so a change to it would be lost. */
export function isSource({ graph, unreadable }: FolderFile): boolean {
  return !!graph && !unreadable && !(graph.$schema !== undefined && isSealed(textOf(graph)));
}

export function sheetOf(files: Files): Sheet {
  const paths = [...files].flatMap(([path, file]) => (isSource(file) ? path : []));
  return new Sheet(paths, (path) => files.get(path)?.graph);
}

function describe(
  { code, values, nearest, cause: quoted, row, column }: SheetProblem,
  firstLine: number | undefined,
): string {
  const line = row !== undefined && firstLine !== undefined && t("sheet.row", { row: row - firstLine + 1 });
  const place = [line, column].filter(Boolean).join(" › ");
  const cause = [
    t(`sheet.${code}`, { ...values, cause: quoted ? problemMessage(quoted) : "" }),
    nearest && t("sheet.nearest", { name: nearest }),
  ]
    .filter(Boolean)
    .join(" ");
  return place ? t("problems.placed", { place, cause }) : cause;
}

/** Changes all the files as one step to undo, or says why none can be. Returns whether the cells were good. */
export function putCells(sheet: Sheet, rows: readonly Row[], at: CellPosition, block: Table): boolean {
  const expectsPoint = (0.5).toLocaleString().includes(".");
  const { graphs, changes, problems, warnings } = pasteCells(sheet, rows, at, block, expectsPoint);
  // Rows are counted in what was pasted, which is given a row of headings if it starts with graphs.
  const firstLine = block.length === 1 ? undefined : at.column === COLUMN.graph && headerOf(block) < 0 ? 2 : 1;
  const details = [...problems, ...warnings].slice(0, MOST_PROBLEMS_SHOWN).map((each) => describe(each, firstLine));
  if (problems.length > 0) {
    notify({ tone: "error", title: t("sheet.refused"), details });
    return false;
  }
  if (graphs.size > 0) project.transact({ graphs });
  const title = t("sheet.changed", { count: changes.length });
  if (warnings.length > 0) notify({ title, details });
  else if (changes.length > 1) notify({ title });
  else dismissNotice();
  return true;
}

function describeChange({ path, variant, cell }: Change): string {
  const place = [graphName(path), variant, cell?.column].filter(Boolean).join(" › ");
  const [before, after] = [cell?.before, cell?.after].map((value) => (value === "" ? "–" : value));
  return t("problems.placed", { place, cause: cell ? `${before} → ${after}` : t("sheet.newRow") });
}

/** Applies what a file holds as one step to undo, and lists the changes, or says why none can be made. */
export function applyImport({ graphs, changes, problems, warnings }: Tuned): void {
  const lines = [...problems, ...warnings].map((each) => describe(each, 1)).concat(changes.map(describeChange));
  const more = lines.length - MOST_PROBLEMS_SHOWN;
  const details = lines.slice(0, MOST_PROBLEMS_SHOWN).concat(more > 0 ? t("sheet.more", { count: more }) : []);
  if (graphs.size > 0) project.transact({ graphs });
  const done = changes.length > 0 ? t("sheet.changed", { count: changes.length }) : t("sheet.same");
  notify(problems.length > 0 ? { tone: "error", title: t("sheet.refused"), details } : { title: done, details });
}
