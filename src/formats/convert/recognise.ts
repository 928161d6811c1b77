// Quick looks at a text, which need no parser and forgive a file that is cut off.

/** Where the text goes on after any white space and any of these pairs of marks, with what they enclose. */
function skip(text: string, pairs: readonly (readonly [open: string, close: string])[]): number {
  const space = /\s*/y;
  for (let at = 0; ; ) {
    space.lastIndex = at;
    at += space.exec(text)![0].length;
    const pair = pairs.find(([open]) => text.startsWith(open, at));
    const end = pair ? text.indexOf(pair[1], at + pair[0].length) : -1;
    if (end < 0) return at;
    at = end + pair![1].length;
  }
}

/** The name of an XML text's outermost element, without its prefix; "" if the text ends before it. */
export function xmlRootName(text: string): string | undefined {
  const start = text.slice(
    skip(text, [
      ["<?", "?>"],
      ["<!--", "-->"],
    ]),
  );
  if (start === "" || /^<(?:\?|!--)/.test(start)) return "";
  return /^<(?:!DOCTYPE\s+)?(?:[^\s<>/:]+:)?([^\s<>/[]+)/.exec(start)?.[1];
}

const COMMENTS = [
  ["//", "\n"],
  ["/*", "*/"],
] as const;

/** JSON's first key is in double quotes, which tells it from an object that is pasted from code. */
export function startsAsJson(text: string): boolean {
  const start = text.slice(skip(text, COMMENTS));
  const inside = start.slice(1);
  return start[0] === "[" || (start[0] === "{" && /^(?:["}/]|$)/.test(inside.slice(skip(inside, COMMENTS))));
}

/** Whether the text is a JSON object with such a key, at any depth. */
export function hasJsonKey(text: string, key: RegExp): boolean {
  const start = skip(text, COMMENTS);
  return text[start] === "{" && new RegExp(`"(?:${key.source})"\\s*:`).test(text);
}

/** Whether the text is JavaScript or TypeScript that makes an XState machine, or only its config. */
export function looksLikeMachineCode(text: string): boolean {
  const isConfig = /\bstates\s*:\s*\{/.test(text) && /\b(?:initial|type)\s*:/.test(text);
  return isConfig || /\b(?:createMachine\s*[(<]|Machine\s*(?:\(\s*\{|<[^\n(]{0,200}>\s*\())|["']xstate["']/.test(text);
}

export function looksLikeMermaid(text: string): boolean {
  return /^[^\S\n]*stateDiagram(?:-v2)?(?![^\s;；])/im.test(text);
}

/** Whether the text has a `[State]` line, and is not a JSON list, which may be all on one such line. */
export function looksLikeTable(text: string): boolean {
  const isJson = /^\s*(?:\{|\[\s*(?:[[{\]]|"[^"\n]*"\s*,|[\d.]+\s*,))/.test(text) && !/^[^\n]*\]\n[^\n]*>/.test(text);
  const isDiagram = /^[^\S\n]*\[\*\] ?-/m.test(text) && !/^[^\S\n]*\[\p{L}/mu.test(text);
  return (
    !isJson &&
    !isDiagram &&
    /^[^\S\n]*[[【［].*(?:[\]】］][^\S\n]*(?:$|\/\/|[#;；:：]|\p{L}.*[>＞》→])|(?![\s\S]))/mu.test(text)
  );
}
