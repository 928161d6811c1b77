import { checkLimits } from "../convert/guards.ts";
import { excerpt, type Reporter } from "../convert/report.ts";
import type { TABLE_MESSAGES } from "./messages.ts";

export type TableReporter = Reporter<keyof typeof TABLE_MESSAGES>;

export interface Row {
  line: number;
  trigger: string;
  /** All that follows the arrow. Only the names of the states can tell where a comment starts in it. */
  rest: string;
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
const HEADER = /^[[【［](.*?)[\]】］]\s*(?:$|\/\/|[#;；])/;
export const ARROW = /[>＞》→]/;
const SHAFT = "-－—–=";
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
  return trim(text.split(COMMENT, 1)[0]!);
}

function readRow(text: string, line: number): Row | undefined {
  const head = text.search(ARROW);
  if (head < 0 || OPENING.test(text)) return undefined;
  let tail = head;
  while (tail > 0 && (SHAFT.includes(text[tail - 1]!) || /\s/.test(text[tail - 1]!))) tail--;
  const rest = trim(text.slice(head + 1));
  return tail > 0 && rest ? { line, trigger: text.slice(0, tail), rest } : undefined;
}

export function readSections(source: string, report: TableReporter): Section[] {
  const sections: Section[] = [];
  for (const [index, written] of source.split("\n").entries()) {
    const [text, line] = [trim(written), index + 1];
    if (text === "" || COMMENT_LINE.test(text)) continue;
    const name = trim(HEADER.exec(text)?.[1] ?? "");
    const row = readRow(text, line);
    if (name) checkLimits(sections.push({ line, name, rows: [] }) + 1, 2, { line });
    else if (row && sections.length > 0) sections.at(-1)!.rows.push(row);
    else throw report.refusal(row ? "table-no-section" : "table-bad-line", { line }, { found: excerpt(text) });
  }
  if (sections.length === 0) throw report.refusal("table-no-states", { line: 1 });
  return sections;
}

/** Where a table starts unless it is told otherwise. */
export function usualInitial(states: readonly { id: string; transitions?: readonly unknown[] }[]): string {
  const idle = states.find(({ id }) => fold(id) === "idle");
  return (idle ?? states.find(({ transitions }) => transitions?.length) ?? states[0]!).id;
}
