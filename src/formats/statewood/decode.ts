import { FILE_BYTES_LIMIT, LIMITS } from "../../runtime/graph/limits.ts";
import type { Problem } from "../../runtime/graph/problem.ts";
import { type Position, positionsIn } from "./position.ts";
import { fileProblem, Unreadable } from "./problems.ts";

/** The text of a file, without its byte-order mark. Throws `Unreadable`. */
export function decode(source: Uint8Array | string, warnings: Problem[]): string {
  if (isTooLarge(source)) throw new Unreadable("file-too-large", undefined, { limit: LIMITS.fileMegabytes });
  return decodeAnySize(source, warnings);
}

export function decodeAnySize(source: Uint8Array | string, warnings: Problem[]): string {
  const text = typeof source === "string" ? source : decodeBytes(source, warnings);
  if (text.includes("\0")) throw new Unreadable("file-binary");
  return text.replace(/^\uFEFF+/, "");
}

function isTooLarge(source: Uint8Array | string): boolean {
  if (source.length > FILE_BYTES_LIMIT) return true;
  const mayGrowPastLimit = typeof source === "string" && source.length * 3 > FILE_BYTES_LIMIT;
  return mayGrowPastLimit && new TextEncoder().encode(source).length > FILE_BYTES_LIMIT;
}

function decodeBytes(bytes: Uint8Array, warnings: Problem[]): string {
  if (startsWith(bytes, 0xff, 0xfe, 0, 0) || startsWith(bytes, 0, 0, 0xfe, 0xff)) {
    throw new Unreadable("file-wrong-encoding", undefined, { encoding: "UTF-32" });
  }
  const utf16 = utf16Encoding(bytes);
  if (utf16) {
    const text = tryDecode(bytes, utf16);
    if (text === undefined) throw new Unreadable("file-binary");
    return text;
  }
  if (bytes.includes(0)) throw new Unreadable("file-binary");

  const text = tryDecode(bytes, "utf-8");
  if (text !== undefined) return text;

  const chinese = looksLikeGbk(bytes) ? tryDecode(bytes, "gb18030") : undefined;
  if (chinese === undefined) throw new Unreadable("file-encoding", firstBadCharacter(bytes));
  warnings.push(fileProblem("file-read-as-gbk", undefined, {}, "warning"));
  return chinese;
}

function startsWith(bytes: Uint8Array, ...mark: number[]): boolean {
  return mark.every((byte, index) => bytes[index] === byte);
}

/** Without a mark, the byte order shows in the first character, which in JSON is always ASCII. */
function utf16Encoding(bytes: Uint8Array): string | undefined {
  if (startsWith(bytes, 0xff, 0xfe) || (bytes[0] !== 0 && bytes[1] === 0)) return "utf-16le";
  if (startsWith(bytes, 0xfe, 0xff) || bytes[0] === 0) return "utf-16be";
  return undefined;
}

function tryDecode(bytes: Uint8Array, encoding: string): string | undefined {
  try {
    // Streaming forgives half a character at the very end, so that a cut-off file is reported as cut off.
    return new TextDecoder(encoding, { fatal: true }).decode(bytes, { stream: true });
  } catch {
    return undefined;
  }
}

/**
 * Western and Japanese code pages often decode as GBK too, into nonsense. Real Chinese text differs in that nearly
 * all of it lies in GB 2312, where both bytes of a character are 0xA1 or more.
 */
function looksLikeGbk(bytes: Uint8Array): boolean {
  let common = 0;
  let all = 0;
  for (let index = 0; index < bytes.length; index++) {
    const lead = bytes[index]!;
    if (lead < 0x80) continue;
    const trail = bytes[++index] ?? 0;
    all++;
    if (lead >= 0xa1 && lead <= 0xf7 && trail >= 0xa1) common++;
  }
  return common >= all * 0.9;
}

function firstBadCharacter(bytes: Uint8Array): Position {
  const text = new TextDecoder().decode(bytes);
  return positionsIn(text)(text.indexOf("\uFFFD"));
}
