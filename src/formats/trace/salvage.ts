// Gets what it can out of JSON that may be cut off, or broken in the middle.
import { type ParseError, parse } from "jsonc-parser";
import { isRecord } from "../../compiler/graph/values.ts";

export interface Salvaged {
  value: unknown;
  /** Where it breaks. The last piece of `value` then lacks its end. */
  line?: number;
  /** The whole pieces that were found on lines after the break. */
  later: unknown[];
}

function parseStrictly(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function parseLoosely(text: string, errors: ParseError[] = []): unknown {
  try {
    return parse(text, errors, { allowTrailingComma: true });
  } catch {
    // It is nested deeper than the stack.
    return undefined;
  }
}

export function salvage(text: string): Salvaged {
  const errors: ParseError[] = [];
  const value = parseStrictly(text) ?? parseLoosely(text, errors);
  if (errors.length === 0) return { value, later: [] };
  // What the parser guesses after its first error cannot be trusted.
  const { offset } = errors[0]!;
  const sound = text.slice(0, offset);
  const lines = text.slice(offset).split("\n").slice(1);
  const later = lines
    .map((line) => parseStrictly(line.replace(/,\s*$/, "")))
    .filter((each) => isRecord(each) && "inputs" in each);
  return { value: parseLoosely(sound), line: sound.split("\n").length, later };
}
