import { createScanner, type ParseErrorCode, printParseErrorCode } from "jsonc-parser";
import { positionsIn } from "./position.ts";
import { type FileProblemCode, Unreadable } from "./problems.ts";

/** What word processors and Chinese input methods type in place of JSON's punctuation. */
const LOOKALIKES = new Map(
  Object.entries({
    '"': "“”„‘’＂「」",
    ",": "，、",
    ":": "：",
    "{": "｛",
    "}": "｝",
    "[": "［【",
    "]": "］】",
    "-": "−–－",
  }).flatMap(([plain, others]) => [...others].map((other): [string, string] => [other, plain])),
);

const LONGEST_QUOTE = 30;

interface Finding {
  code: FileProblemCode;
  offset: number;
  values?: Record<string, string>;
}

export interface SyntaxFault {
  error: ParseErrorCode;
  offset: number;
  length: number;
  /** The bracket that would close the innermost open object or list. */
  closer: string | undefined;
  /** Where the last name or value that was read starts. */
  previous: number | undefined;
}

/** Turns the parser's first complaint into the mistake that most likely caused it. */
export function explainSyntaxError(text: string, fault: SyntaxFault): Unreadable {
  const { code, offset, values } = diagnose(text, fault);
  return new Unreadable(code, code === "empty" ? undefined : positionsIn(text)(offset), values);
}

function diagnose(text: string, fault: SyntaxFault): Finding {
  const { offset, length, closer, previous } = fault;
  const error = printParseErrorCode(fault.error);
  const token = text.slice(offset, offset + length);
  const found = shorten(token);
  const atStart = closer === undefined && previous === undefined;
  const finding = (code: FileProblemCode, values: Record<string, string> = { found }): Finding => ({
    code,
    offset,
    values,
  });

  if (error === "UnexpectedEndOfComment") return finding("json-unclosed-comment", {});
  if (atStart && token === "") return finding("empty", {});
  if (/^(<{7}|={7}|>{7})/.test(token)) return finding("json-merge-conflict", {});
  if (closer !== undefined && text.slice(offset + length).trim() === "" && !/^[\]}]$/.test(token)) {
    return { code: "file-cut-off", offset: text.trimEnd().length };
  }

  const typed = token.startsWith('"') ? undefined : mistypedCharacter(token, offset);
  const unclosed = error === "UnexpectedEndOfString" ? offset : undefined;
  const lookalike = typed ?? curlyClosingQuote(text, unclosed) ?? curlyClosingQuote(text, previous);
  if (lookalike) return lookalike;
  if (atStart) return finding("file-not-json");
  if (closer === undefined) return finding("json-after-end");

  switch (error) {
    case "UnexpectedEndOfString":
      return finding("json-unclosed-text", {});
    case "InvalidEscapeCharacter":
    case "InvalidUnicode":
      return finding("json-bad-escape", {});
    case "InvalidCharacter":
      return finding("json-control-character", {});
    case "InvalidNumberFormat":
    case "UnexpectedEndOfNumber":
      return finding("json-bad-number");
    case "InvalidSymbol":
      return finding(/^([-+.\d]|NaN$|Infinity$)/.test(token) ? "json-bad-number" : "json-needs-quotes");
    case "ColonExpected":
      return finding("json-expected", { expected: ":", found });
    case "CommaExpected":
      return finding("json-expected", { expected: "comma-or-closer", closer, found });
    case "PropertyNameExpected":
      return finding("json-expected-key");
    default:
      return finding("json-expected-value");
  }
}

function mistypedCharacter(token: string, offset: number): Finding | undefined {
  for (let index = 0; index < token.length; index++) {
    const character = token.charAt(index);
    if (LOOKALIKES.has(character)) return lookalikeAt(character, offset + index);
    if (/[\p{Z}\p{Cf}\p{Cc}]/u.test(character)) {
      return { code: "json-odd-space", offset: offset + index, values: { unicode: unicodeName(character) } };
    }
  }
  return undefined;
}

/** A string closed with a curly quote runs on, so the parser stumbles only later. Paired quotes are just text. */
function curlyClosingQuote(text: string, start: number | undefined): Finding | undefined {
  if (start === undefined || text[start] !== '"') return undefined;
  const scanner = createScanner(text);
  scanner.setPosition(start);
  scanner.scan();
  const unpaired = text.slice(start, scanner.getPosition()).replace(/“[^“”]*”/g, (pair) => " ".repeat(pair.length));
  const index = unpaired.search(/[“”]/);
  return index < 0 ? undefined : lookalikeAt(unpaired.charAt(index), start + index);
}

function lookalikeAt(found: string, offset: number): Finding {
  return {
    code: "json-lookalike",
    offset,
    values: { found, unicode: unicodeName(found), plain: LOOKALIKES.get(found)! },
  };
}

function unicodeName(character: string): string {
  return `U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}`;
}

function shorten(token: string): string {
  return token.length > LONGEST_QUOTE ? `${token.slice(0, LONGEST_QUOTE)}…` : token;
}
