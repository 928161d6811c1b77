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

/** Whether the text is a JSON object with such a key, at any depth. */
export function hasJsonKey(text: string, key: RegExp): boolean {
  const start = skip(text, [
    ["//", "\n"],
    ["/*", "*/"],
  ]);
  return text[start] === "{" && new RegExp(`"(?:${key.source})"\\s*:`).test(text);
}

/** Whether the text has a `[State]` line, and is not a JSON list, which may be all on one such line. */
export function looksLikeTable(text: string): boolean {
  const isJson = /^\s*(?:\{|\[\s*(?:[[{\]]|"[^"\n]*"\s*,|[\d.]+\s*,))/.test(text) && !/^[^\n]*\]\n[^\n]*>/.test(text);
  return !isJson && /^[^\S\n]*[[【［].*(?:[\]】］][^\S\n]*(?:$|\/\/|[#;；])|(?![\s\S]))/m.test(text);
}
