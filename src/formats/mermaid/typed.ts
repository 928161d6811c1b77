// A diagram as people type it, respelt as Mermaid wants it. Mermaid's parser would make states of the slips.
import { withoutQuotes } from "../convert/names.ts";
import { aliasOf } from "./text.ts";

const DOT = /[[［【]\s*[*＊]\s*[\]］】]/g;
/** What word processors and Chinese input methods make of `-->`, and the arrows of other kinds of diagram. */
const ARROW = /(?:-[. ]-|\.\.|[-－—–―−]{1,4}|={1,2}) ?[>＞》]|[-－—–]{0,2}[→⟶➔➜⇒]/;
/** An arrow may have a head at both ends, or only at its start. */
const ANY_ARROW = `(?<both>[<＜《](?:${ARROW.source})|[↔⟷⇄⇔])|${ARROW.source}|(?<back>[<＜《](?:[-－]{2,4}|[—–]{1,2})|[←⟵])`;
const END = String.raw`(?:\[\*\]|[^\s:：;；|"{}%](?: ?[^\s:：;；|"{}%]){0,200}?|"[^"]{1,200}")(?::::[\w-]+)?`;
const TRANSITION = new RegExp(
  String.raw`^\s*(?!(?:state|note) [^-])(?<from>${END})\s*(?:--\s+(?<middle>\S.{0,100}?)\s+)?(?:${ANY_ARROW})\s*(?:\|(?<bars>[^|]*)\|\s*)?` +
    String.raw`(?<to>${END})\s*(?:[:：](?!::)(?<label>.*)|%%.*)?$`,
);
/** Its lines are text, up to the line that ends it. */
const VERBATIM: readonly (readonly [opening: RegExp, closing: RegExp])[] = [
  [/^\s*note\s+(?:left|right)\s+of\s[^:：]*$/i, /^\s*end note/i],
  [/^\s*accDescr\s*\{[^}]*$/, /\}/],
  [/^\s*%%\{(?!.*\}%%)/, /\}%%/],
];
const UNTOUCHED = /^\s*(?:%%|(?:classDef|style|click|acc(?:Title|Descr))\b)/;
/** A name with spaces in it, as against a line with several arrows or states. */
const WORDS = /^(?:".*"|[\p{L}\p{N}_'.()（） ]+)$/u;
/** Between the states at one end of an arrow, as in a flowchart. */
const AND = / & |, /;
const MOST_AT_AN_END = 10;
const SEPARATOR = /(?<![#&]\w{1,32})[;；]/;

export interface Line {
  text: string;
  /** Its number in the user's file. */
  number: number;
}

/** Text in which a semicolon is only a semicolon. */
function label(text: string): string {
  return text.replace(/&#?(\w{1,32};)/g, "#$1").replace(/(?<!#\w{1,32});/g, "#59;");
}

/** Mermaid would read each word of a name as a state. */
function name(typed: string): string {
  return /[ "]/.test(typed) ? aliasOf(withoutQuotes(typed)) : typed;
}

function statesAt(end: string): string[] {
  return end.startsWith('"') ? [end] : end.split(AND);
}

/** The arrows that a statement draws, one to a line, if it draws any. */
function arrowsIn(statement: string): string[] | undefined {
  const arrow = TRANSITION.exec(statement.replace(/^[^:：]*/, (ends) => ends.replace(DOT, "[*]")))?.groups;
  if (!arrow) return undefined;
  const [left, right] = [statesAt(arrow.from!), statesAt(arrow.to!)];
  const isPlain = (ends: string[]): boolean =>
    ends.length <= MOST_AT_AN_END && ends.every((end) => !end.includes(" ") || WORDS.test(end));
  if (!isPlain(left) || !isPlain(right)) return undefined;
  const text = arrow.label ?? arrow.bars ?? arrow.middle;
  const between = (starts: string[], ends: string[]): string[] =>
    starts.flatMap((from) =>
      ends.map((to) => `${name(from)} --> ${name(to)}${text?.trim() ? ` : ${label(text)}` : ""}`),
    );
  return [...(arrow.back ? [] : between(left, right)), ...(arrow.back || arrow.both ? between(right, left) : [])];
}

function respell(statement: string): string {
  if (/^\s*stateDiagram(?:-v2)?\s*$/i.test(statement)) return "stateDiagram-v2";
  if (/^\s*state\s/.test(statement)) {
    return statement.replace(/“([^"”]*)”(?=\s+as\s)/, '"$1"').replace(/｛\s*$/, "{");
  }
  const [, owner, text] = /^(\s*(?:note\s+\w+\s+of\s+)?[^\s:："]+\s*)[:：](?!::)(.*)$/i.exec(statement) ?? [];
  return owner ? `${owner}:${label(text!)}` : statement.replace(/^\s*｝\s*$/, "}");
}

/** A semicolon ends a statement, unless it is inside a label and no arrow follows it. */
function statementsIn(line: string): string[] {
  const code = line.split(/\s%%/, 1)[0]!;
  const statements: string[] = [];
  let offset = 0;
  let hasLabel = false;
  for (const piece of code.replace(/(?<![#&]\w{1,32})[;；]\s*$/, "").split(SEPARATOR)) {
    const isText: boolean = hasLabel && !TRANSITION.test(piece.replace(DOT, "[*]"));
    if (isText) statements.push(statements.pop()! + code[offset - 1] + piece);
    else statements.push(piece);
    hasLabel = isText || /[:："]/.test(piece);
    offset += piece.length + 1;
  }
  return statements;
}

/** The lines of a diagram whose first line has the number `first`. */
export function respelt(source: string, first: number): Line[] {
  let closing: RegExp | undefined;
  // A diagram copied from a web page has no-break spaces, which Mermaid does not take between keywords.
  const lines = source
    .replace(/[\u00a0\u3000]/g, " ")
    .replace(/[\u200b\ufeff]/g, "")
    .split("\n");
  return lines.flatMap((text, index) => {
    const number = first + index;
    const wasInside = closing !== undefined;
    if (closing?.test(text)) closing = undefined;
    else if (index === 0 && /^\s*---\s*$/.test(text)) closing = /^\s*---\s*$/;
    else closing ??= VERBATIM.find(([opening]) => opening.test(text))?.[1];
    if (wasInside || closing || UNTOUCHED.test(text)) return { text, number };
    return statementsIn(text)
      .flatMap((statement) => arrowsIn(statement) ?? respell(statement))
      .map((each) => ({ text: each, number }));
  });
}
