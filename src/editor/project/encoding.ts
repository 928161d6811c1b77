// Asks the user which encoding a file is in, by showing them its text in each.
import { create } from "zustand";
import type { Problem } from "../../compiler/graph/problem.ts";
import { decodeAnySize, isEncodingProblem } from "../../formats/statewood/decode.ts";
import { Unreadable } from "../../formats/statewood/problems.ts";
import { useLocale } from "../text/language.ts";

const WESTERN = ["windows-1252", "windows-1250", "windows-1251"] as const;
const EASTERN = ["gb18030", "big5", "shift_jis", "euc-kr"] as const;
const RARER = [
  "windows-1253",
  "windows-1254",
  "windows-1255",
  "windows-1256",
  "windows-1257",
  "windows-1258",
  "windows-874",
] as const;
const UTF_16 = ["utf-16le", "utf-16be"] as const;
const PREVIEW_LENGTH = 80;
/** Words with a letter that is not ASCII, since those are where encodings differ. */
const TELLING_WORDS = /\w{0,12}\P{ASCII}[\w \P{ASCII}]{0,24}/gu;

type Encoding = (typeof WESTERN | typeof EASTERN | typeof RARER | typeof UTF_16)[number];

interface Reading {
  encoding: Encoding;
  preview: string;
}

interface Question {
  name: string;
  readings: readonly Reading[];
  answer: (encoding?: string) => void;
}

/** The first is being asked. */
export const useEncodingQuestions = create<{ questions: readonly Question[] }>(() => ({ questions: [] }));

function previewOf(text: string): string {
  const words = new Set<string>();
  for (const [word] of text.matchAll(TELLING_WORDS)) {
    if ([...words.add(word.trim())].join("").length >= PREVIEW_LENGTH) break;
  }
  return [...words].join(" · ") || text.slice(0, PREVIEW_LENGTH);
}

/** The file in each encoding that it can be in, with those of the editor's language first. */
function readingsOf(bytes: Uint8Array): Reading[] {
  const usual = useLocale.getState() === "zh-CN" ? [...EASTERN, ...WESTERN] : [...WESTERN, ...EASTERN];
  return (bytes.includes(0) ? UTF_16 : [...usual, ...RARER]).flatMap((encoding) => {
    try {
      return { encoding, preview: previewOf(decodeAnySize(bytes, encoding)) };
    } catch (error) {
      if (error instanceof Unreadable) return [];
      throw error;
    }
  });
}

/**
 * Asks for the encoding of a file that was refused with `problems`. Gives nothing, at once, if no encoding would help.
 * The answer is nothing if the user cancels.
 */
export function askEncoding(
  name: string,
  bytes: Uint8Array,
  problems: readonly Problem[],
): Promise<string | undefined> | undefined {
  const readings = problems.some(isEncodingProblem) ? readingsOf(bytes) : [];
  if (readings.length === 0) return undefined;
  return new Promise((resolve) => {
    const answer = (encoding?: string): void => {
      useEncodingQuestions.setState(({ questions }) => ({
        questions: questions.filter((each) => each.answer !== answer),
      }));
      resolve(encoding);
    };
    useEncodingQuestions.setState(({ questions }) => ({ questions: [...questions, { name, readings, answer }] }));
  });
}

export function toUtf8(bytes: Uint8Array, encoding: string): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode(decodeAnySize(bytes, encoding));
}
