import { InvalidArgumentError, Option } from "commander";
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
