// Writes cells of the tuning sheet to the files that their rows stand for.
import { setIn } from "../analysis/editing/address.ts";
import { patch } from "../analysis/editing/records.ts";
import { asChoice } from "../analysis/editing/variants.ts";
import { nearest } from "../compiler/graph/nearest.ts";
import { isMissingFile, type Problem } from "../compiler/graph/problem.ts";
import type { Graph, Literal, VariableDeclaration } from "../compiler/graph/types.ts";
import { isShared } from "../compiler/graph/uses.ts";
import { parseType } from "../compiler/graph/value-types.ts";
import { own } from "../compiler/graph/values.ts";
import { withNeededVersion } from "../compiler/graph/versions.ts";
import { compile } from "../compiler/plan/compile.ts";
import type { Cell } from "../formats/spreadsheet/csv.ts";
import { isEmpty, Names, type NumberStyle, namesCell, readNames, readValue, shownMark, valueCell } from "./cells.ts";
import { isBadUse, newErrors, optionsAt, problemsAsDrawn } from "./errors.ts";
import { BadCell, type Fault, readAt, type SheetProblem } from "./problems.ts";
import { graphName, type Row, type Sheet, type Tunable } from "./sheet.ts";

/** What one row is to hold. If its variant is new, it is made. */
export interface RowEdit extends Row {
  /** The row's number, for messages. */
  line: number;
  extends?: Cell;
  /** By variable. */
  cells: ReadonlyMap<string, Cell>;
}

export interface Change extends Row {
  /** The number of the row that makes it. */
  line: number;
  /** None for a new variant. */
  cell?: { column: string; before: Cell; after: Cell };
}

export interface Tuned {
  /** The files that differ. None if there is any problem. */
  graphs: Map<string, Graph>;
  changes: Change[];
  problems: SheetProblem[];
  /** Changes that are made, but may be slips. */
  warnings: SheetProblem[];
}

const isSame = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

/** A graph gets its own default for another file's variable by declaring it again, and inherits by no longer doing so. */
function redeclared({ own: mine, beyond }: Tunable, value: Literal | undefined): VariableDeclaration | undefined {
  const { default: _default, note: _note, ...copy } = beyond?.declaration ?? mine!;
  const bare = beyond?.by === "uses" ? { type: copy.type } : copy;
  const changed = patch<VariableDeclaration>(mine ?? bare, { default: value });
  return beyond && isSame(changed, bare) ? undefined : changed;
}

function outsideLimits({ own: mine, beyond }: Tunable, value: Literal | undefined): Fault | undefined {
  const { min, max, options } = { ...beyond?.declaration, ...mine };
  if (typeof value !== "number" && typeof value !== "string") return undefined;
  if (Array.isArray(options) && !options.some((option) => option === value))
    return { code: "not-an-option", values: { found: value, options: options.join(", ") } };
  if (typeof value === "string") return undefined;
  if (min !== undefined && value < min) return { code: "below-min", values: { found: value, limit: min } };
  return max !== undefined && value > max ? { code: "above-max", values: { found: value, limit: max } } : undefined;
}

class Tuner {
  readonly graphs = new Map<string, Graph>();
  readonly changes: Change[] = [];
  readonly problems: SheetProblem[] = [];
  readonly warnings: SheetProblem[] = [];
  private readonly sheet: Sheet;
  private readonly earlierProblems = new Map<string, Problem[]>();

  constructor(sheet: Sheet) {
    this.sheet = sheet;
  }

  readonly find = (path: string): Graph | undefined => this.graphs.get(path) ?? this.sheet.find(path);

  private write(path: string, keys: string[], value: unknown): void {
    const before = this.find(path)!;
    this.graphs.set(path, withNeededVersion(before, setIn(before, keys, value)));
  }

  private refuseIf(path: string, isInTheWay: (problem: Problem) => boolean): void {
    if (!this.earlierProblems.has(path)) this.earlierProblems.set(path, problemsAsDrawn(path, this.sheet.find));
    const cause = this.earlierProblems.get(path)!.find(isInTheWay);
    if (cause) throw new BadCell("broken-graph", { graph: graphName(path) }, { cause });
  }

  addVariant({ path, variant, line }: RowEdit): void {
    if (variant === undefined || own(this.find(path)!.variants, variant)) return;
    this.write(path, ["variants", variant], {});
    this.changes.push({ path, variant, line });
    const { variants } = this.sheet.scopeOf(path);
    const like = variants.has(variant) ? undefined : nearest(variant, variants);
    if (like !== undefined)
      this.warnings.push({
        code: "similar-variant",
        values: { name: variant },
        nearest: like,
        row: line,
        column: "variant",
      });
  }

  setValue({ path, variant, line }: RowEdit, name: string, cell: Cell, style: NumberStyle): void {
    const current = this.sheet.valueAt({ path, variant }, name);
    const tunable = this.sheet.scopeOf(path).variables.get(name);
    // A value that is wrong already is for `check` to report. It must not stand in the way of other cells.
    const isUntouched = String(cell) === String(valueCell(current));
    if (isUntouched) return;
    const names = { graph: graphName(path), name };
    if (!tunable && !isEmpty(cell)) {
      this.refuseIf(path, (problem) => isBadUse(problem) || isMissingFile(problem));
      throw new BadCell("not-declared", names);
    }
    const value = isEmpty(cell) ? undefined : readValue(cell, parseType(tunable!.type), current, style);
    if (isSame(value, current)) return;
    this.refuseIf(path, isBadUse);
    if (variant === undefined) {
      const declaration = redeclared(tunable!, value);
      const isUsed = tunable!.beyond?.by === "uses";
      if (value === undefined && declaration && !isUsed) throw new BadCell("nothing-to-inherit", names);
      if (isUsed && !tunable!.own && isShared(this.find(path)!)) throw new BadCell("shared-default", names);
      this.write(path, ["blackboard", name], declaration);
    } else this.write(path, ["variants", variant, "values", name], value);
    this.changes.push({
      path,
      variant,
      line,
      cell: { column: name, before: valueCell(current), after: valueCell(value) },
    });
    const outside = tunable && outsideLimits(tunable, value);
    if (outside) this.warnings.push({ ...outside, row: line, column: name });
  }

  private compiled({ path, variant }: Row): ReturnType<typeof compile> {
    return compile(this.find(path), { ...optionsAt(path, this.find), variant });
  }

  /** Returns whether they differ from those that the variant had. */
  setBases({ path, variant, line }: RowEdit, cell: Cell): boolean {
    const current = this.sheet.basesOf({ path, variant });
    const names = readNames(cell);
    if (isSame(names, current)) return false;
    if (variant === undefined) throw new BadCell("base-extends");
    const known = new Names([
      ...this.sheet.scopeOf(path).variants,
      ...this.compiled({ path, variant: undefined }).variants,
    ]);
    const bases = names.map((name) => {
      const found = known.find(name);
      if (found !== undefined) return found;
      throw new BadCell("unknown-base", { graph: graphName(path), name }, { nearest: nearest(name, known.all) });
    });
    if (isSame(bases, current)) return false;
    this.write(path, ["variants", variant, "extends"], asChoice(bases));
    this.changes.push({
      path,
      variant,
      line,
      cell: { column: "extends", before: namesCell(current), after: namesCell(bases) },
    });
    return true;
  }

  checkCycles(row: Row): void {
    const cycle = this.compiled(row).problems.find(({ code }) => code === "variant-cycle");
    if (cycle) throw new BadCell("cycle", { names: String(cycle.values.names) });
  }
}

/** Applies every cell that differs, or none of them. */
export function tune(sheet: Sheet, edits: readonly RowEdit[], expectsPoint: boolean): Tuned {
  const tuner = new Tuner(sheet);
  const { problems } = tuner;
  const numbers = edits.flatMap(({ path, cells }) =>
    [...cells].flatMap(([name, cell]) => (sheet.scopeOf(path).variables.get(name)?.type === "number" ? cell : [])),
  );
  const style = { shown: shownMark(numbers), expectsPoint };
  // A row may extend a variant that a later row makes.
  for (const edit of edits) tuner.addVariant(edit);
  const rebased = edits.filter((edit) => {
    const { line: row, extends: bases, cells } = edit;
    const isRebased =
      bases !== undefined && readAt({ row, column: "extends" }, problems, () => tuner.setBases(edit, bases));
    for (const [column, cell] of cells)
      readAt({ row, column }, problems, () => tuner.setValue(edit, column, cell, style));
    return isRebased;
  });
  for (const edit of rebased) readAt({ row: edit.line, column: "extends" }, problems, () => tuner.checkCycles(edit));
  const { graphs, changes, warnings } = tuner;
  const errors = problems.length > 0 ? problems : newErrors(sheet, tuner.find, changes);
  return errors.length > 0 ? refused(errors) : { graphs, changes, problems, warnings };
}

export function refused(problems: readonly SheetProblem[]): Tuned {
  return {
    graphs: new Map(),
    changes: [],
    warnings: [],
    problems: problems.toSorted((a, b) => (a.row ?? 0) - (b.row ?? 0)),
  };
}
