// A merged file keeps the line ends and the byte-order mark that its versions had.
import { mapVersions, type Versions } from "../analysis/merge/conflict.ts";
import type { Version } from "./versions.ts";

type Encode = (text: string) => Buffer;

const MARK = "\uFEFF";
const UNMARKED: Encode = (text) => Buffer.from(text);
const MARKED: readonly Encode[] = [
  (text) => Buffer.from(MARK + text),
  (text) => Buffer.from(MARK + text, "utf16le"),
  (text) => Buffer.from(MARK + text, "utf16le").swap16(),
];

function encoderOf({ bytes }: Version): Encode {
  return MARKED.find((encode) => encode("").every((byte, at) => bytes[at] === byte)) ?? UNMARKED;
}

/** Ours, unless only theirs changed it. A version that says nothing, such as a file of one line, changed nothing. */
function mergeTrait<T>(versions: Versions<Version>, traitOf: (version: Version) => T | undefined): T | undefined {
  const { base, ours, theirs } = mapVersions(versions, (each) => (each.graph ? traitOf(each) : undefined));
  return (ours === base ? theirs : ours) ?? ours ?? theirs ?? base;
}

/** Text whose lines end in `\n`, as bytes in the style that these versions agree on. */
export function inStyleOf(versions: Versions<Version>, text: string): Buffer {
  const lineEnd = mergeTrait(versions, (each) => /\r\n?|\n/.exec(each.text)?.[0]) ?? "\n";
  return (mergeTrait(versions, encoderOf) ?? UNMARKED)(text.replaceAll("\n", lineEnd));
}
