// What can be wrong with the cells of a tuning sheet.
import type { Problem } from "../compiler/graph/problem.ts";

export const SHEET_MESSAGES = {
  "no-header": "no row has the headings “graph” and “variant”. Export the sheet to see its form.",
  "not-a-workbook":
    "the file is damaged, is too large, has a password, or is in another format. Save it again as .xlsx or .csv.",
  "several-worksheets":
    "the file has several worksheets of tuning: {names}. Keep one, or save the one to import as .csv.",
  "bad-quote": "a quote is not closed, or has text after it. Inside a quoted cell, write a quote twice.",
  "unknown-column": "no graph has a variable “{name}”. Correct the heading, or delete the column.",
  "repeated-column": "there are two columns for “{name}”. Delete one.",
  "no-heading": "“{found}” is in a column that has no heading. Delete it, or give the column its variable's name.",
  "short-row": "the row ends before this cell, which has a value in the graph. Add the cell, even if it is empty.",
  "no-graph": "the row names no graph. Give its path in every row.",
  "unknown-graph": "the folder has no graph “{name}”. Correct the path, or delete the row.",
  "repeated-row": "row {other} is for the same graph and variant. Delete one of them.",
  "ambiguous-name": "“{name}” could be any of {names}. Write one of them exactly.",
  "not-declared": "“{graph}” has no variable “{name}”. Leave the cell empty, or declare the variable.",
  "nothing-to-inherit": "“{graph}” declares “{name}” itself, so an empty cell has nothing to inherit. Write a value.",
  "shared-default":
    "“{graph}” is a shared file, and cannot give its own default to “{name}”, which it takes from another. Set it in the row of that file, or of a graph.",
  "breaks-graph": "this would give “{graph}” an error: {cause}",
  "broken-graph": "“{graph}” has an error to mend first: {cause}",
  "base-extends": "only a variant can extend another. Name the variant, or leave the cell empty.",
  "unknown-base": "“{graph}” has no variant “{name}”. Correct the name, or add a row for it.",
  cycle: "variants would extend each other in a cycle: {names}. Make one of them stop extending the next.",
  "not-a-number": "“{found}” is not a number. Write it like 12 or 0.5, with no unit.",
  "ambiguous-number": "“{found}” could be {whole} or {fraction}. Write {whole}, or {padded} for the fraction.",
  "not-a-boolean": "“{found}” is neither true nor false. Write one of those.",
  "not-a-value": "“{found}” is not a value of the type {type}. Write it as in a graph file, such as {example}.",
  date: "the spreadsheet has made a date of this cell. Format it as a number or as text, and type it again.",
  "failed-formula": "the cell's formula gives the error {found}. Mend it, or type the value.",
  "unsaved-formula":
    "the cell's formula was saved without its value. Open the file in a spreadsheet, and save it again.",
  "outside-sheet": "the pasted cells do not fit here. Paste them further up or to the left.",
  // Warnings
  "similar-variant": "“{name}” is a new variant, with a name like that of another.",
  "below-min": "{found} is less than the variable's minimum, {limit}.",
  "above-max": "{found} is more than the variable's maximum, {limit}.",
  "not-an-option": "“{found}” is not among the variable's options: {options}.",
} as const;

export interface Fault {
  code: keyof typeof SHEET_MESSAGES;
  values?: Record<string, string | number>;
  /** A name that may have been meant. */
  nearest?: string;
  /** The graph's own error, which the message quotes. */
  cause?: Problem;
}

export interface SheetProblem extends Fault {
  /** Counting from 1, as a spreadsheet does. */
  row?: number;
  /** Its heading, or its letter if it has none. */
  column?: string;
}

/** Stops the reading of one cell. */
export class BadCell extends Error {
  readonly fault: Fault;

  constructor(code: Fault["code"], values?: Fault["values"], more?: Pick<Fault, "nearest" | "cause">) {
    super(code);
    this.fault = { code, values, ...more };
  }
}

/** What `read` gives. If it meets a bad cell, that is added to `problems` instead. */
export function readAt<T>(
  at: Pick<SheetProblem, "row" | "column">,
  problems: SheetProblem[],
  read: () => T,
): T | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof BadCell)) throw error;
    problems.push({ ...error.fault, row: at.row, column: at.column });
    return undefined;
  }
}

export function describeSheetProblem({
  code,
  values: given,
  nearest,
  cause: quoted,
  row,
  column,
}: SheetProblem): string {
  const values: Record<string, unknown> = { ...given, cause: quoted?.message };
  const place = [row && `row ${row}`, column && `column "${column}"`].filter(Boolean).join(", ");
  const cause = SHEET_MESSAGES[code].replace(/[“”]/g, '"').replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
  return `${place && `${place}: `}${cause}${nearest === undefined ? "" : ` Did you mean "${nearest}"?`}`;
}
