// Reads a whole table, as a spreadsheet has saved it, into the tuning sheet.
import { nearest } from "../compiler/graph/nearest.ts";
import { type Cell, DELIMITERS, readDelimited, type Table } from "../formats/spreadsheet/csv.ts";
import { fold, trim } from "../formats/table/read.ts";
import { isEmpty, Names, readText } from "./cells.ts";
import { BadCell, readAt, type SheetProblem } from "./problems.ts";
import { graphName, HEADINGS, type Row, type Sheet } from "./sheet.ts";
import { type RowEdit, refused, type Tuned, tune } from "./tune.ts";

/** Each suggestion searches every name. */
const MOST_SUGGESTIONS = 20;

const columnOf = (cells: readonly Cell[], heading: string): number =>
  cells.findIndex((cell) => fold(trim(String(cell))) === heading);

/** A to Z, then AA, as a spreadsheet names its columns. */
const columnName = (index: number): string =>
  (index < 26 ? "" : columnName(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

/** The index of the row of headings, which may have a title above it; -1 if there is none. */
export function headerOf(table: Table): number {
  return table.findIndex((cells) => columnOf(cells, "graph") >= 0 && columnOf(cells, "variant") >= 0);
}

class TableReader {
  readonly problems: SheetProblem[] = [];
  private readonly sheet: Sheet;
  private readonly header: readonly Cell[];
  /** The indices of `HEADINGS`. A variable of the same name has a later column. */
  private readonly fixed: number[];
  private readonly variables = new Map<string, number>();
  private readonly paths: Map<string, string>;
  private readonly graphs: Names;
  private readonly variants = new Map<string, Names>();
  private readonly lines = new Map<string, number>();

  constructor(sheet: Sheet, header: readonly Cell[], row: number) {
    this.sheet = sheet;
    this.header = header;
    this.fixed = HEADINGS.map((heading) => columnOf(header, heading));
    this.paths = new Map(sheet.paths.map((path) => [graphName(path), path]));
    this.graphs = new Names(this.paths.keys());
    const known = new Names(sheet.columns);
    for (const path of sheet.paths) for (const name of sheet.scopeOf(path).variables.keys()) known.add(name);
    for (const [index, cell] of header.entries()) {
      if (this.fixed.includes(index) || isEmpty(cell)) continue;
      readAt({ row, column: trim(String(cell)) }, this.problems, () => {
        const name = this.known("unknown-column", known, readText(cell));
        if (this.variables.has(name)) throw new BadCell("repeated-column", { name });
        this.variables.set(name, index);
      });
    }
  }

  private known(code: "unknown-column" | "unknown-graph", names: Names, name: string): string {
    const found = names.find(name);
    if (found !== undefined) return found;
    const isSuggesting = this.problems.length < MOST_SUGGESTIONS;
    throw new BadCell(code, { name }, { nearest: isSuggesting ? nearest(name, names.all) : undefined });
  }

  private pathIn(cell: Cell): string {
    if (isEmpty(cell)) throw new BadCell("no-graph");
    const text = readText(cell);
    const name = this.paths.has(text) ? text : graphName(text.replaceAll("\\", "/").replace(/^\.\//, ""));
    return this.paths.get(this.known("unknown-graph", this.graphs, name))!;
  }

  private rowOf(path: string, cell: Cell, line: number): Row {
    if (!this.variants.has(path)) this.variants.set(path, new Names(this.sheet.scopeOf(path).variants));
    const names = this.variants.get(path)!;
    const variant = isEmpty(cell) ? undefined : (names.find(readText(cell)) ?? readText(cell));
    if (variant !== undefined) names.add(variant);
    const key = JSON.stringify([path, variant]);
    if (this.lines.has(key)) throw new BadCell("repeated-row", { other: this.lines.get(key)! });
    this.lines.set(key, line);
    return { path, variant };
  }

  read(cells: readonly Cell[], line: number): RowEdit | undefined {
    const { problems, sheet } = this;
    const [graph, variant, bases] = this.fixed.map((index) => cells[index]);
    const path = readAt({ row: line, column: "graph" }, problems, () => this.pathIn(graph ?? ""));
    const row = path && readAt({ row: line, column: "variant" }, problems, () => this.rowOf(path, variant ?? "", line));
    if (!row) return undefined;
    const stray = cells.findIndex((cell, index) => !isEmpty(cell) && isEmpty(this.header[index] ?? ""));
    if (stray >= 0)
      problems.push({ code: "no-heading", row: line, column: columnName(stray), values: { found: `${cells[stray]}` } });
    // Taking what a cut-off row lacks for empty cells would erase their values.
    const lost = [...this.variables].find(
      ([name, index]) => index >= cells.length && sheet.valueAt(row, name) !== undefined,
    );
    if (lost) problems.push({ code: "short-row", row: line, column: lost[0] });
    const values = Array.from(this.variables, ([name, index]) => [name, cells[index] ?? ""] as const);
    return { ...row, line, extends: bases, cells: new Map(values) };
  }
}

/** Rows and columns that the table lacks are left as they are. */
export function importTable(sheet: Sheet, table: Table, expectsPoint: boolean): Tuned {
  const header = headerOf(table);
  if (header < 0) return refused([{ code: "no-header" }]);
  const reader = new TableReader(sheet, table[header]!, header + 1);
  const edits = table.flatMap(
    (cells, index) => (index > header && !cells.every(isEmpty) && reader.read(cells, index + 1)) || [],
  );
  const tuned = tune(sheet, edits, expectsPoint);
  return reader.problems.length > 0 ? refused([...reader.problems, ...tuned.problems]) : tuned;
}

/** The delimiter is the one that gives a row of headings. Nothing if the text is no tuning sheet. */
export function tableIn(text: string): (ReturnType<typeof readDelimited> & { delimiter: string }) | undefined {
  for (const delimiter of DELIMITERS) {
    const read = readDelimited(text, delimiter);
    if (headerOf(read.table) >= 0) return { ...read, delimiter };
  }
  return undefined;
}

export function importText(sheet: Sheet, text: string): Tuned {
  const found = tableIn(text);
  if (!found) return refused([{ code: "no-header" }]);
  const { table, badQuote, delimiter } = found;
  return badQuote ? refused([{ code: "bad-quote", row: badQuote }]) : importTable(sheet, table, delimiter === ",");
}
