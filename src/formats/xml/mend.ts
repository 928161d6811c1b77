// Hides from the strict parser what lenient ones accept. Every character keeps its offset.
import { LIMITS } from "../../compiler/graph/limits.ts";
import type { Position } from "../statewood/position.ts";
import { xmlReport } from "./messages.ts";

/** Room for nodes at their limit with nested statements inside. It keeps the parser's stack small. */
const MOST_DEPTH = LIMITS.nesting * 4;

const HIDDEN = "<&-";
/** Unicode sets these aside for a program's own use. */
const STAND_INS = "\uFDD0\uFDD1\uFDD2";

const BARE_AMPERSAND = /&(?!#\d+;|#x[\da-fA-F]+;|[\p{L}_][\p{L}\p{N}_.-]*;)/gu;

function hide(text: string, pattern: RegExp): string {
  return text.replace(pattern, (character) => STAND_INS[HIDDEN.indexOf(character)]!);
}

/** Puts back what `mend` hid. */
export function reveal(text: string): string {
  return text.replace(/[\uFDD0-\uFDD2]/g, (character) => HIDDEN[STAND_INS.indexOf(character)]!);
}

export interface Mended {
  text: string;
  /** The offsets of the start tags that were open at the first end tag that did not match, outermost first. */
  unclosed: number[];
  /** Whether the text ends inside a tag, a comment or an element. */
  isCutOff: boolean;
}

/** The offset after the tag that starts here, whose quotes may hold anything; -1 if it never ends. */
function endOfTag(text: string, start: number): number {
  for (let at = start; at < text.length; at++) {
    const character = text[at]!;
    if (character === ">") return at + 1;
    if (character === '"' || character === "'") at = text.indexOf(character, at + 1);
    if (at < 0) break;
  }
  return -1;
}

function endOfMarkup(text: string, start: number): number {
  const after = (mark: string, from: number): number => {
    const at = text.indexOf(mark, start + from);
    return at < 0 ? -1 : at + mark.length;
  };
  if (text.startsWith("<!--", start)) return after("-->", 4);
  if (text.startsWith("<![CDATA[", start)) return after("]]>", 9);
  if (text.startsWith("<?", start)) return after("?>", 2);
  const subset = text.startsWith("<!DOCTYPE", start) && /^[^[>]*\[[\s\S]*?\]\s*>/.exec(text.slice(start));
  return subset ? start + subset[0].length : endOfTag(text, start);
}

export function tagName(text: string, start: number): string {
  return /^<\/?([^\s<>/]*)/.exec(text.slice(start, start + 200))![1]!;
}

export function mend(text: string, positionOf: (offset: number) => Position): Mended {
  const parts: string[] = [];
  const open: number[] = [];
  let at = 0;
  let isMatched = true;
  for (let start = text.indexOf("<"); start >= 0 && isMatched; start = text.indexOf("<", at)) {
    const end = endOfMarkup(text, start);
    if (end < 0) return { text: parts.join("") + text.slice(at), unclosed: [], isCutOff: true };
    parts.push(hide(text.slice(at, start), BARE_AMPERSAND));
    const markup = text.slice(start, end);
    at = end;
    if (markup.startsWith("<!--")) parts.push(`<!--${hide(markup.slice(4, -3), /-/g)}-->`);
    // The declaration has done its work, and is often not first in the file, as it should be.
    else if (/^<\?xml\s/i.test(markup)) parts.push(markup.replace(/[^\n]/g, " "));
    else if (/^<[!?]/.test(markup)) {
      // Nothing after a misplaced one is read, and looking for the end of each of many would be slow.
      isMatched = !markup.startsWith("<!DOCTYPE") || !parts.some((part) => part.startsWith("<!DOCTYPE"));
      parts.push(markup);
    } else {
      parts.push(markup.replace(/"[^"]*"|'[^']*'/g, (value) => hide(hide(value, /</g), BARE_AMPERSAND)));
      if (markup.startsWith("</")) {
        isMatched = open.length > 0 && tagName(text, open.at(-1)!) === tagName(text, start);
        if (isMatched) open.pop();
      } else if (!markup.endsWith("/>") && open.push(start) > MOST_DEPTH) {
        throw xmlReport.refusal("xml-too-deep", positionOf(start), { limit: MOST_DEPTH });
      }
    }
  }
  return {
    text: parts.join("") + text.slice(at),
    unclosed: isMatched ? [] : open,
    isCutOff: isMatched && open.length > 0,
  };
}
