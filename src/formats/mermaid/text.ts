// Names and labels, between what the user wrote and what Mermaid reads as plain text.
import { decodeEntities } from "@mermaid-js/core/text";

const KEYWORD =
  /^(?:acc(?:Descr|Title)|as|class(?:Def)?|click|default|end|hide|href|mermaid|note|root|scale|state(?:Diagram)?|style)(?!\w)/i;
/** Mermaid names its dots `X_start` and `X_end`, and takes any line with `direction LR` in it for a direction. */
const NOT_IN_ALIAS = /[^\p{L}\p{N}_]|_(?=x[\dA-F]|(?:start|end)$)|[dD](?=[iI][rR][eE][cC][tT][iI][oO][nN]$)/gu;
const NOT_IN_TEXT =
  /["#;；:%{}`*~$\\\p{Cc}\u00a0\u200b\u3000\ufeff\u2028\u2029]|<(?![\s=])|&(?=[\w#])|\[(?=\[)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^\s|\s$|d(?=irection)/giu;

/** On the arrow from a final state to its dot. */
export const FINAL_LABELS = { success: "«success»", failure: "«failure»" } as const;

/** An id that Mermaid accepts, and from which `idOf` gets the state's own back. */
export function aliasOf(id: string): string {
  const spell = (character: string): string => `_x${character.codePointAt(0)!.toString(16).toUpperCase()}_`;
  const alias = id.replace(NOT_IN_ALIAS, spell);
  return KEYWORD.test(alias) ? spell(alias) + alias.slice(1) : alias;
}

export function idOf(alias: string): string {
  const id = alias.replace(/_x(10[\dA-F]{4}|[\dA-F]{1,5})_/g, (_, hex: string) =>
    String.fromCodePoint(Number.parseInt(hex, 16)),
  );
  return aliasOf(id) === alias ? id : alias;
}

export function escapeText(text: string): string {
  return text.replace(NOT_IN_TEXT, (character) => `#${character.codePointAt(0)};`);
}

/** A label that starts with an escaped character is the name of an event, even if it looks like a condition. */
export const VERBATIM: RegExp = /^\s*&?#\d+;/;

export function escapeVerbatim(text: string): string {
  const first = String.fromCodePoint(text.codePointAt(0)!);
  return `#${first.codePointAt(0)};${escapeText(text.slice(first.length))}`;
}

export function escapeLines(text: string): string {
  return text.split("\n").map(escapeText).join("<br>");
}

/** The text that Mermaid shows, with `lineBreak` for each `<br>`. A comment at its end is not part of it. */
export function unescapeText(written: string, lineBreak = "\n"): string {
  const text = written.split(/(?:^|\s)%%/, 1)[0]!.trim();
  return text.replace(/<br\s*\/?>|&#?\w+;|#(\w+);/gi, (whole, name: string | undefined) => {
    if (whole.startsWith("<")) return lineBreak;
    const reference = name === undefined ? whole : `&${/^\d+$/.test(name) ? "#" : ""}${name};`;
    const decoded = decodeEntities(reference);
    return decoded === reference ? whole : decoded;
  });
}

/** The event that fires an arrow without a label. */
export function handEvent(from: string, to: string): string {
  return `${from}->${to}`;
}
