// How a value is written in a cell, and how what people and spreadsheets write is read back.
import type { Literal } from "../compiler/graph/types.ts";
import { defaultValue, fromLiteral, printType, readType, type Type } from "../compiler/graph/value-types.ts";
import { type Cell, unguarded } from "../formats/spreadsheet/csv.ts";
import { NO_SAVED_VALUE } from "../formats/spreadsheet/xlsx.ts";
import { fold, trim } from "../formats/table/read.ts";
import { BadCell } from "./problems.ts";

/** TRUE and FALSE, as the translations of Excel and LibreOffice save them. */
const TRUE = "true 1 wahr vrai verdadero vero verdadeiro waar prawda истина".split(" ");
const FALSE = "false 0 falsch faux falso onwaar fałsz ложь".split(" ");

const FORMULA_ERROR = /^#(?:[A-Z/0]+[!?]|N\/A)$/;
const LIST_SEPARATOR = /[,;，；、]/;

const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec|march|april|june|july)";
/** What a spreadsheet that opens a CSV file takes for a boolean, a number, a price, a time or a date. */
const RESPELT = new RegExp(
  `^(?:true|false|[\\p{Sc}(.]*\\d[-\\d\\s.,/:%)e\\p{Sc}年月日]*(?:[ap]m|${MONTH})?|${MONTH}[-\\s]?\\d+)$`,
  "iu",
);

function fromJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Text goes in quotes if it would be trimmed, be taken for an empty cell, or be respelt by a spreadsheet. */
export function textCell(text: string): string {
  const isRespelt = (RESPELT.test(text) && String(Number(text)) !== text) || unguarded(text) !== text;
  const isPlain = text !== "" && text === trim(text) && !/^"|\p{Cc}/u.test(text) && !FORMULA_ERROR.test(text);
  return isPlain && !isRespelt ? text : JSON.stringify(text);
}

export function valueCell(value: Literal | undefined): Cell {
  if (value === undefined) return "";
  if (typeof value === "string") return value === "null" ? '"null"' : textCell(value);
  return typeof value === "object" ? JSON.stringify(value) : value;
}

export function namesCell(names: readonly string[]): string {
  const isPlain = (name: string): boolean => textCell(name) === name && !LIST_SEPARATOR.test(name) && name[0] !== "[";
  return names.every(isPlain) ? names.join(", ") : JSON.stringify(names);
}

/** A cell as it is written, without the spaces around it. */
export function written(cell: Cell): string {
  if (cell instanceof Date) throw new BadCell("date");
  const found = trim(String(cell));
  if (found === NO_SAVED_VALUE) throw new BadCell("unsaved-formula");
  if (FORMULA_ERROR.test(found)) throw new BadCell("failed-formula", { found });
  return found;
}

export function isEmpty(cell: Cell): boolean {
  return typeof cell === "string" && trim(cell) === "";
}

export function readText(cell: Cell): string {
  const text = written(cell);
  const quoted = text.startsWith('"') ? fromJson(text) : undefined;
  return typeof quoted === "string" ? quoted : text;
}

export function readNames(cell: Cell): string[] {
  const text = written(cell);
  const list = text.startsWith("[") ? fromJson(text) : undefined;
  if (Array.isArray(list)) return list.map(String);
  return text.split(LIST_SEPARATOR).map(trim).filter(Boolean);
}

/** Finds names as they are written or, failing that, in another letter case. */
export class Names {
  private readonly exact = new Set<string>();
  private readonly folded = new Map<string, string[]>();

  constructor(names: Iterable<string>) {
    for (const name of names) this.add(name);
  }

  get all(): Iterable<string> {
    return this.exact;
  }

  add(name: string): void {
    if (!this.exact.has(name)) this.folded.set(fold(name), [...(this.folded.get(fold(name)) ?? []), name]);
    this.exact.add(name);
  }

  find(name: string): string | undefined {
    if (this.exact.has(name)) return name;
    const alike = this.folded.get(fold(name)) ?? [];
    if (alike.length > 1) throw new BadCell("ambiguous-name", { name, names: alike.join(", ") });
    return alike[0];
  }
}

export type DecimalMark = "." | ",";

const NUMBER_FORMS = {
  ".": /^[+-]?(?=\.?\d)(?:\d*|[1-9]\d{0,2}(?:[,' ]\d{3})+)(?:\.\d*)?(?:e[+-]?\d+)?$/i,
  ",": /^[+-]?(?=,?\d)(?:\d*|[1-9]\d{0,2}(?:[.' ]\d{3})+)(?:,\d+)?(?:e[+-]?\d+)?$/i,
};

/** The number that text stands for, if `mark` is the decimal mark. */
function numberWith(mark: DecimalMark, given: string): number | undefined {
  const text = given.normalize("NFKC").replace("−", "-").replaceAll("’", "'");
  if (!NUMBER_FORMS[mark].test(text)) return undefined;
  const value = Number(text.replace(mark === "." ? /[,' ]/g : /[.' ]/g, "").replace(",", "."));
  return Number.isFinite(value) ? value : undefined;
}

/** The decimal mark that some numbers show, if those that show one agree. 1,5 shows it, and 1,500 does not. */
export function shownMark(cells: readonly Cell[]): DecimalMark | "both" | undefined {
  const shows = (mark: DecimalMark, other: DecimalMark): boolean =>
    cells.some(
      (cell) =>
        typeof cell === "string" &&
        numberWith(mark, trim(cell)) !== undefined &&
        numberWith(other, trim(cell)) === undefined,
    );
  const [point, comma] = [shows(".", ","), shows(",", ".")];
  return point && comma ? "both" : point ? "." : comma ? "," : undefined;
}

/** How the numbers of a table are read where they could be read in two ways. */
export interface NumberStyle {
  shown: ReturnType<typeof shownMark>;
  /** The table is of a kind that has decimal points unless it shows otherwise, such as text divided by commas. */
  expectsPoint: boolean;
}

/** A spreadsheet keeps 15 digits, so a longer number comes back rounded without anyone having changed it. */
function isSameNumber(value: number | undefined, current: Literal | undefined): boolean {
  return typeof current === "number" && (value === current || value === Number(current.toPrecision(15)));
}

function readNumber(cell: Cell, current: Literal | undefined, { shown, expectsPoint }: NumberStyle): number {
  const found = written(cell);
  const [point, comma] = typeof cell === "number" ? [cell] : [numberWith(".", found), numberWith(",", found)];
  let readings = [...new Set([point, comma])].filter((each) => each !== undefined);
  if (readings.length === 0) throw new BadCell("not-a-number", { found });
  if (readings.length > 1) {
    if (shown === ",") readings = [comma!];
    else if (shown === "." || (!shown && expectsPoint && found.includes("."))) readings = [point!];
  }
  if (readings.some((each) => isSameNumber(each, current))) return current as number;
  if (readings.length === 1) return readings[0]!;
  const [fraction, whole] = readings.sort((a, b) => Math.abs(a) - Math.abs(b));
  throw new BadCell("ambiguous-number", { found, whole: whole!, fraction: fraction!, padded: `${found}0` });
}

/** The value in a cell that is not empty. `current` is the one that the graph has. */
export function readValue(cell: Cell, type: Type, current: Literal | undefined, style: NumberStyle): Literal {
  const { kind } = readType(type);
  if (kind === "number") return readNumber(cell, current, style);
  if (kind === "string") return readText(cell);
  const found = written(cell);
  if (kind === "boolean") {
    if (![...TRUE, ...FALSE].includes(fold(found))) throw new BadCell("not-a-boolean", { found });
    return TRUE.includes(fold(found));
  }
  const value = kind === "ref" && found !== "null" ? readText(cell) : fromJson(found);
  if (value !== undefined && fromLiteral(type, value) !== undefined) return value as Literal;
  throw new BadCell("not-a-value", {
    found,
    type: printType(type),
    example: JSON.stringify(current ?? defaultValue(type)),
  });
}
