import { tokenize } from "../../../../compiler/language/tokens.ts";

export interface Highlight {
  start: number;
  end: number;
  className: string;
}

export function highlights(code: string): Highlight[] {
  return tokenize(code).flatMap(({ kind, text, start, end }) => {
    const isLiteral = kind === "number" || /^(["']|(true|false|null)$)/.test(text);
    const sort = isLiteral
      ? "literal"
      : kind === "word"
        ? "word"
        : kind === "name" && code[end] === "("
          ? "call"
          : undefined;
    return sort ? [{ start, end, className: `code-${sort}` }] : [];
  });
}
