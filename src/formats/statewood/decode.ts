// Node's own decoders misread Big5 and windows-1252, and lack half of Korean. In the editor this is the browser's decoder.
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-browser.js";
import { FILE_BYTES_LIMIT, LIMITS } from "../../compiler/graph/limits.ts";
import type { Problem } from "../../compiler/graph/problem.ts";
import { positionsIn } from "./position.ts";
import { Unreadable } from "./problems.ts";

const REPLACEMENT = "\uFFFD";

/** Some bytes are not in the encoding that they were read in. */
export class Undecodable extends Unreadable {
  /** The text before them, if they end the file, as they do when it is cut off inside a character. */
  readonly beforeCut?: string;

  constructor(text: string, offset: number, encoding: string) {
    super(encoding === "utf-8" ? "file-encoding" : "file-wrong-encoding", positionsIn(text)(offset), { encoding });
    if (offset === text.length - 1) this.beforeCut = text.slice(0, offset);
  }
}

/** Whether naming another encoding might mend the problem. UTF-16 without a mark looks like a binary file. */
export function isEncodingProblem({ code }: Problem): boolean {
  return ["file-encoding", "file-wrong-encoding", "file-binary"].includes(code);
}

export function isEncoding(name: string): boolean {
  try {
    return Boolean(new TextDecoder(name));
  } catch {
    return false;
  }
}

/** The text of a file, in the encoding that its byte-order mark names, or else in `encoding`. Throws `Unreadable`. */
export function decode(source: Uint8Array | string, encoding?: string): string {
  if (isTooLarge(source)) throw new Unreadable("file-too-large", undefined, { limit: LIMITS.fileMegabytes });
  return decodeAnySize(source, encoding);
}

export function decodeAnySize(source: Uint8Array | string, encoding = "utf-8"): string {
  const text = typeof source === "string" ? source : decodeBytes(source, getBOMEncoding(source) ?? encoding);
  if (text.includes("\0")) throw new Unreadable("file-binary");
  return text.replace(/^\uFEFF+/, "");
}

/** As `decode`, where `encoding` was named for older files, and this one may since have been saved as UTF-8. */
export function decodeUnlessUtf8(source: Uint8Array | string, encoding: string | undefined): string {
  try {
    return decode(source);
  } catch (error) {
    if (encoding === undefined) throw error;
    return decode(source, encoding);
  }
}

function isTooLarge(source: Uint8Array | string): boolean {
  if (source.length > FILE_BYTES_LIMIT) return true;
  const mayGrowPastLimit = typeof source === "string" && source.length * 3 > FILE_BYTES_LIMIT;
  return mayGrowPastLimit && new TextEncoder().encode(source).length > FILE_BYTES_LIMIT;
}

function decodeBytes(bytes: Uint8Array, name: string): string {
  if (!isEncoding(name)) throw new Unreadable("file-unknown-encoding", undefined, { encoding: name });
  const decoder = new TextDecoder(name, { fatal: true });
  try {
    return decoder.decode(bytes);
  } catch {
    const shown = new TextDecoder(name).decode(bytes);
    if (shown.includes("\0")) throw new Unreadable("file-binary");
    throw new Undecodable(shown, Math.max(0, shown.indexOf(REPLACEMENT)), decoder.encoding);
  }
}
