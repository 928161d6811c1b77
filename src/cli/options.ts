// The options that several commands have. Apart from graph-file.ts, since the Vite plugin must not bundle commander.

import { InvalidArgumentError, Option } from "commander";
import { asChoice } from "../analysis/editing/variants.ts";
import type { VariantChoice } from "../compiler/graph/types.ts";
import { listOf } from "../compiler/graph/values.ts";
import { isEncoding } from "../formats/statewood/decode.ts";

export interface EncodingOption {
  encoding?: string;
}

function encodingName(name: string): string {
  if (isEncoding(name)) return name;
  throw new InvalidArgumentError("Give an encoding such as gb18030, big5, shift_jis, euc-kr or windows-1252.");
}

/** `--encoding`, for every command that reads the user's files. */
export function encodingOption(): Option {
  return new Option("--encoding <name>", "the encoding of files that are not UTF-8, such as gb18030").argParser(
    encodingName,
  );
}

/** `--variant`, which gathers its names if it is repeated. */
export function variantOption(description: string): Option {
  return new Option("--variant <name>", `${description}; repeat it to apply several in order`).argParser(
    (name, earlier: VariantChoice | undefined) => asChoice([...listOf(earlier), name]),
  );
}
