import type { ProblemCode } from "../../compiler/graph/messages.ts";
import { describeCause, ENGLISH, type Problem, type ProblemValues, wordCause } from "../../compiler/graph/problem.ts";
import type { Position } from "./position.ts";

const HOW_TO_NAME = 'with --encoding NAME (in code, the "encoding" option)';

export const FILE_MESSAGES = {
  "import-empty": "the file is empty.",
  "file-cut-off": "the file ends before the graph does. It may have been cut off, or a closing bracket is missing.",
  "file-binary": `this is not a text file, or it is in UTF-32, or in UTF-16 without a byte-order mark. If it is text, save it as UTF-8, or for UTF-16 name utf-16le or utf-16be ${HOW_TO_NAME}.`,
  "file-encoding": `the text here is not UTF-8. Save the file as UTF-8, or name its encoding, such as gb18030, shift_jis or windows-1252, ${HOW_TO_NAME}.`,
  "file-wrong-encoding": `the text here cannot be read as {encoding}. Save the file as UTF-8, or name another encoding ${HOW_TO_NAME}.`,
  "file-unknown-encoding":
    '"{encoding}" is not the name of an encoding. Use one such as gb18030, big5, shift_jis, euc-kr or windows-1252.',
  "file-not-json": "this is not a graph: a graph is JSON and starts with {, but the file starts with {found}",
  "file-is-foreign": 'this is not a graph, but a file in the {format} format. Convert it with "statewood import".',
  "file-is-trace": "this is not a graph, but a trace. Open it in the editor.",
  "file-no-root":
    'the graph has no root state. Add "root": { "id": "Root" }. A file of shared declarations has none, and says "statewood": 2.',
  "json-merge-conflict": "a merge conflict has not been resolved. Keep one side, and remove the markers.",
  "json-lookalike": "found {found} ({unicode}) where JSON needs the plain {plain} character. Retype it.",
  "json-odd-space": "found an invisible character ({unicode}) that JSON does not allow. Delete it.",
  "json-needs-quotes": "{found} is not JSON. Names and text go in double quotes.",
  "json-bad-number": "{found} is not a JSON number. Write it like 12, -0.5 or 1e3.",
  "json-unclosed-text": 'the text has no closing " on its line. For a line break inside text, write \\n.',
  "json-unclosed-comment": "the comment is never closed with */.",
  "json-bad-escape": "the text has a backslash that starts no escape. For a backslash itself, write \\\\.",
  "json-control-character": "the text holds a tab or another control character. For a tab, write \\t.",
  "json-expected": "expected {expected:phrase} but found {found}",
  "json-expected-key": "expected a name in double quotes but found {found}",
  "json-expected-value": "expected a value but found {found}",
  "json-after-end": "found {found} after the end of the graph. Look for a closing bracket too many.",
  "json-rounded-number": "{found} has too many digits, and is read as {value}. Quote it to keep them all.",
} as const;

/** The problems that only a file can have. The runtime finds those of the graph in it. */
export type FileOnlyCode = keyof typeof FILE_MESSAGES;
export type FileProblemCode = FileOnlyCode | ProblemCode;

const WORDING = { ...ENGLISH, messages: { ...ENGLISH.messages, ...FILE_MESSAGES } };

/** Any problem's message without its place, even one from `readGraph`, which words its place differently. */
export function describeFileCause(problem: Problem): string {
  return wordCause(WORDING, problem.code, problem.values) ?? describeCause(problem);
}

export function fileProblem(
  code: FileProblemCode,
  position?: Position,
  values: ProblemValues = {},
  severity: Problem["severity"] = "error",
): Problem {
  const cause = wordCause(WORDING, code, values)!;
  const message = position
    ? `Line ${position.line}, column ${position.column}: ${cause}`
    : cause.charAt(0).toUpperCase() + cause.slice(1);
  return { severity, code, place: { path: [], ...position }, values, message };
}

/** Stops the reading at a problem that leaves no graph to return. */
export class Unreadable extends Error {
  readonly problem: Problem;

  constructor(code: FileProblemCode, position?: Position, values?: ProblemValues) {
    const problem = fileProblem(code, position, values);
    super(problem.message);
    this.problem = problem;
  }
}
