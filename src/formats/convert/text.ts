import { decode, decodeUnlessUtf8, isEncoding } from "../statewood/decode.ts";
import { Unreadable } from "../statewood/problems.ts";
import { fencedBlocks, inPlace } from "./fences.ts";

const DECLARED_ENCODING = /^\s*<\?xml\s[^>]*?encoding\s*=\s*["'](?!utf-?16)([\w.:-]+)/i;

/** A foreign file as text with `\n` line ends, each character on the line where the user sees it. */
export function readText(source: Uint8Array | string, encoding?: string): string {
  const whole = encoding === undefined ? decodeUnlessUtf8(source, declaredEncoding(source)) : decode(source, encoding);
  const text = withoutFence(whole.replace(/\r\n?/g, "\n"));
  if (text.trim() === "") throw new Unreadable("import-empty");
  return text;
}

/** The encoding that an XML file names. A declaration that can be read as ASCII is not in UTF-16, whatever it says. */
function declaredEncoding(source: Uint8Array | string): string | undefined {
  if (typeof source === "string") return undefined;
  const name = DECLARED_ENCODING.exec(String.fromCharCode(...source.subarray(0, 200)))?.[1];
  return name !== undefined && isEncoding(name) ? name : undefined;
}

/** Blanks a Markdown fence around the whole text. */
function withoutFence(text: string): string {
  const [block] = /^\s*(?:```|~~~)/.test(text) ? fencedBlocks(text) : [];
  const isWhole = block && block.line + block.text.split("\n").length + 1 === text.trimEnd().split("\n").length;
  return isWhole ? inPlace(block) : text;
}
