import { applyEdits, modify, type ParseError, parse } from "jsonc-parser";
import type { Graph } from "../../compiler/graph/types.ts";
import { asWritten } from "../../compiler/graph/uses.ts";
import { isRecord, own } from "../../compiler/graph/values.ts";
import { writeGraph } from "./write.ts";

type Difference = [path: string[], value: unknown, isReplacement: boolean];

function differences(before: unknown, after: unknown, path: string[]): Difference[] {
  if (before === after) return [];
  if (isRecord(before) && isRecord(after))
    return Object.keys({ ...before, ...after }).flatMap((key) =>
      differences(own(before, key), own(after, key), [...path, key]),
    );
  return JSON.stringify(before) === JSON.stringify(after)
    ? []
    : [[path, after, before !== undefined && after !== undefined]];
}

/** The text of a file after an edit. One that was written by hand keeps its comments and its spacing. */
export function rewriteGraph(text: string, before: Graph, after: Graph): string {
  const eol = text.includes("\r\n") ? "\r\n" : "\n";
  const errors: ParseError[] = [];
  parse(text, errors, { allowTrailingComma: true });
  if (errors.length > 0 || text.replaceAll("\r\n", "\n") === writeGraph(before))
    return writeGraph(after).replaceAll("\n", eol);
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const formattingOptions = { eol, insertSpaces: indent[0] === " ", tabSize: indent.length };
  return differences(asWritten(before), asWritten(after), []).reduce(
    (edited, [path, value, isReplacement]) =>
      applyEdits(edited, modify(edited, path, value, isReplacement ? {} : { formattingOptions })),
    text,
  );
}
