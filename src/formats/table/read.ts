import { checkLimits } from "../convert/guards.ts";
import { withoutQuotes } from "../convert/names.ts";
import { excerpt, type Reporter } from "../convert/report.ts";
import type { TABLE_MESSAGES } from "./messages.ts";

export type TableReporter = Reporter<keyof typeof TABLE_MESSAGES>;

export interface Row {
  line: number;
  trigger: string;
  /** All that follows the arrow. Only the names of the states can tell where a comment starts in it. */
  rest: string;
  /** Whether it follows a semicolon, where a comment could stand too. */
  isFurther?: boolean;
  /** With a colon for its arrow, it could as well be a remark. */
  isLoose?: boolean;
}

export interface Section {
  line: number;
  name: string;
  rows: Row[];
}

/** The target that stands for the initial state. */
export const DEFAULT = "Default";

// The wide forms are what a Chinese input method types.
const OPENING = /^[[【［]/;
const HEADER = /^[[【［](.*?)[\]】］]\s*(?:[:：]\s*)?(?=$|\/\/|[#;；]|[^\]】］]*[>＞》→])/;
export const ARROW = /[>＞》→⟶➔➜⇒]/;
/** Where a row has one of these, a `>` before it is a comparison. */
const WHOLE_ARROW = /(?<=[-－—–=] ?)[>＞》]|[→⟶➔➜⇒]/;
const COLON = /[:：]/;
/** A further row on the line. It has no spaces in its names, which tells it from a comment. */
const NEXT_ROW =
  /[;；,，]\s*(?=[^\s;；,，#/]{1,200}\s?(?:[-－—–=]{1,2}[>＞》]|→)\s?[^\s;；,，]+\s*(?:$|[;；,，]|\/\/))/;
const SHAFT = "-－—–―−=";
const COMMENT_LINE = /^(?:\/\/|--(?!>)|[#;；])/;
const COMMENT = /\/\/|[;；]|(?<=\s)#/;

/** Two names are one if this is the same for both. */
export function fold(name: string): string {
  return name.normalize().toLowerCase();
}

/** Also trims the invisible marks that come with text copied from a page, or with files joined together. */
export function trim(text: string): string {
  return text.replace(/[\u200b\ufeff]/g, "").trim();
}

export function withoutComment(text: string): string {
  return withoutQuotes(trim(text.split(COMMENT, 1)[0]!).replace(/[,，。]$/, ""));
}

function readRow(text: string, line: number): Row | undefined {
  const code = text.split(COMMENT, 1)[0]!;
  const colon = code.search(COLON);
  const lastAngle = Math.max(code.lastIndexOf(">"), code.lastIndexOf("＞"));
  const head = [code.search(WHOLE_ARROW), Math.max(colon, lastAngle), text.search(ARROW)].find((at) => at >= 0) ?? -1;
  if (head < 0 || OPENING.test(text)) return undefined;
  let tail = head;
  while (tail > 0 && (SHAFT.includes(text[tail - 1]!) || /\s/.test(text[tail - 1]!))) tail--;
  const rest = trim(text.slice(head + 1));
  return tail > 0 && rest
    ? { line, trigger: withoutQuotes(text.slice(0, tail)), rest, isLoose: head === colon }
    : undefined;
}

/** The rows on one line. What follows `//` or `#` stays with the last of them, as its comment. */
function piecesOf(text: string): string[] {
  const end = text.search(/\/\/|\s#|$/);
  const pieces = text.slice(0, end).split(NEXT_ROW);
  return pieces.every((piece) => ARROW.test(piece))
    ? [...pieces.slice(0, -1), pieces.at(-1)! + text.slice(end)]
    : [text];
}

export function readSections(source: string, report: TableReporter): Section[] {
  const sections: Section[] = [];
  for (const [index, written] of source.split("\n").entries()) {
    const [text, line] = [trim(written), index + 1];
    if (text === "" || COMMENT_LINE.test(text)) continue;
    const header = HEADER.exec(text);
    const name = withoutQuotes(trim(header?.[1] ?? ""));
    if (name) checkLimits(sections.push({ line, name, rows: [] }) + 1, 2, { line });
    const rest = name ? text.slice(header![0].length) : text;
    if (rest === "" || COMMENT_LINE.test(rest)) continue;
    for (const [at, piece] of piecesOf(rest).entries()) {
      const row = readRow(trim(piece), line);
      if (!row || sections.length === 0) {
        throw report.refusal(row ? "table-no-section" : "table-bad-line", { line }, { found: excerpt(text) });
      }
      sections.at(-1)!.rows.push({ ...row, isFurther: at > 0 && /[;；]/.test(rest) });
    }
  }
  if (sections.length === 0) throw report.refusal("table-no-states", { line: 1 });
  return sections;
}

/** Where a table starts unless it is told otherwise. */
export function usualInitial(states: readonly { id: string; transitions?: readonly unknown[] }[]): string {
  const idle = states.find(({ id }) => fold(id) === "idle");
  return (idle ?? states.find(({ transitions }) => transitions?.length) ?? states[0]!).id;
}
