import { type Token, tokenize } from "../../../../compiler/language/tokens.ts";

export interface Highlight {
  start: number;
  end: number;
  className: string;
}

/** `let`, `for` and `in` are ordinary names, except where they stand as no name could. */
function isKeyword(tokens: readonly Token[], at: number): boolean {
  const isName = (offset: number): boolean => tokens[at + offset]?.kind === "name";
  const textAt = (offset: number): string | undefined => tokens[at + offset]?.text;
  if (textAt(0) === "let") return isName(1) && textAt(-1) !== "(";
  if (textAt(0) === "for") return textAt(1) === "(" && isName(2) && textAt(3) === "in";
  return textAt(0) === "in" && isName(-1) && (at === 1 ? textAt(-1) !== "let" : textAt(-2) === "(");
}

export function highlights(code: string): Highlight[] {
  return tokenize(code).flatMap(({ kind, text, start, end }, at, tokens) => {
    const isLiteral = kind === "number" || /^(["']|(true|false|null)$)/.test(text);
    const sort = isLiteral
      ? "literal"
      : kind === "word" || isKeyword(tokens, at)
        ? "word"
        : kind === "name" && code[end] === "("
          ? "call"
          : undefined;
    return sort ? [{ start, end, className: `code-${sort}` }] : [];
  });
}
