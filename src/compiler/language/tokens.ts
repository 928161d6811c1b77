import { unicodePattern } from "../graph/letters.ts";

export interface Token {
  kind: "number" | "string" | "name" | "word" | "symbol" | "newline" | "invalid";
  text: string;
  start: number;
  end: number;
}

/** The only reserved names. */
export const WORDS: readonly string[] = ["true", "false", "null", "if", "else", "and", "or", "not"];

const NAME = /* @__PURE__ */ unicodePattern(
  "[\\p{ID_Start}_$][\\p{ID_Continue}$\\u200c\\u200d]*",
  "(?!\\d)(?:[\\w$]|[^\\s\\0-\\x7f])+",
);
const WHOLE_NAME = new RegExp(`^${NAME.source}$`, "u");

const PATTERNS: readonly [Token["kind"], RegExp][] = [
  ["newline", /\r\n?|\n/],
  ["number", /(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?/],
  ["name", NAME],
  ["string", /"(?:[^"\\\r\n]|\\.)*"|'(?:[^'\\\r\n]|\\.)*'/],
  // A string without its closing quote, or JavaScript's strict comparisons.
  ["invalid", /["'].*|[=!]==/],
  ["symbol", /&&|\|\||\+\+|--|[-+*/=!<>]=?|[%?:.,;()[\]{}]/],
  ["invalid", /\S/],
];

const TOKEN = new RegExp(PATTERNS.map(([, pattern]) => `(${pattern.source})`).join("|"), "gu");

/** Splits any text into tokens. What the language does not have becomes an `invalid` one. */
export function tokenize(source: string): Token[] {
  return Array.from(source.matchAll(TOKEN), (match) => {
    const text = match[0];
    const [kind] = PATTERNS[match.indexOf(text, 1) - 1]!;
    return { kind: WORDS.includes(text) ? "word" : kind, text, start: match.index, end: match.index + text.length };
  });
}

/** Whether an expression can spell this name. */
export function isName(text: string): boolean {
  return WHOLE_NAME.test(text) && !WORDS.includes(text);
}

const ESCAPES: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };

/** The text that a string token stands for. */
export function unquote(token: string): string {
  return token
    .slice(1, -1)
    .replace(/\\(?:u([\da-fA-F]{4})|(.))/gu, (_, hex: string | undefined, character: string) =>
      hex ? String.fromCharCode(Number.parseInt(hex, 16)) : (ESCAPES[character] ?? character),
    );
}

/** A string token for this text. */
export function quote(text: string, mark: "'" | '"' = "'"): string {
  const escaped = text
    .replaceAll("\\", "\\\\")
    .replaceAll(mark, `\\${mark}`)
    .replaceAll("\n", "\\n")
    .replaceAll("\r", "\\r");
  return mark + escaped + mark;
}
