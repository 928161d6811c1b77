// Tables as delimited text: CSV files, and what spreadsheets put on the clipboard.
import Papa from "papaparse";

/** An empty cell is "". Only a workbook has dates. */
export type Cell = string | number | boolean | Date;

export type Table = readonly (readonly Cell[])[];

export const DELIMITERS = [",", ";", "\t"] as const;

/** A spreadsheet would run such text as a formula. An apostrophe keeps it text, and so has to be doubled itself. */
const FORMULA = /^'*[=+\-@]/;

/** Without that apostrophe, which stays in the cell when a CSV file is saved as a workbook. */
export function unguarded(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}

export function writeDelimited(table: Table, delimiter: string): string {
  const guarded = (cell: Cell): string => (typeof cell === "string" && FORMULA.test(cell) ? `'${cell}` : String(cell));
  return Papa.unparse(
    table.map((row) => row.map(guarded)),
    { delimiter, newline: "\r\n" },
  );
}

/** `badQuote` is the first row, counting from 1, whose quotes do not pair up. */
export function readDelimited(text: string, delimiter: string): { table: string[][]; badQuote?: number } {
  const { data, errors } = Papa.parse<string[]>(text.replace(/\r\n?/g, "\n"), { delimiter, newline: "\n" });
  const table = data.map((row) => row.map((cell) => unguarded(cell.trim())));
  return { table, badQuote: errors[0] && errors[0].row! + 1 };
}
