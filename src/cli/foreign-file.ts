// Another tool's file, given where a graph is wanted. Apart from graph-file.ts, which the Vite plugin bundles.

import type { Problem } from "../compiler/graph/problem.ts";
import { attempt } from "../formats/convert/run.ts";
import { readText } from "../formats/convert/text.ts";
import { recognisedFormat } from "../formats/registry.ts";
import { fileProblem } from "../formats/statewood/problems.ts";
import { type ReadResult, readGraph } from "../formats/statewood/read.ts";
import { marksTrace } from "../formats/trace/read.ts";
import { GraphFile } from "./graph-file.ts";

function whatElse(bytes: Uint8Array, encoding: string | undefined): Problem | undefined {
  if (marksTrace(bytes)) return fileProblem("file-is-trace");
  const text = attempt([], () => readText(bytes, encoding));
  // For a damaged graph, the place of the damage is more use.
  if (!text || text.includes('"statewood"')) return undefined;
  const format = recognisedFormat(text);
  return format && fileProblem("file-is-foreign", undefined, { format: format.title });
}

/** As `readGraph`, but a file that is something else is refused with what to do about it. */
export function readGraphOrAdvise(bytes: Uint8Array, encoding?: string): ReadResult {
  const result = readGraph(bytes, encoding);
  const isElse = !result.graph && !["file-cut-off", "file-too-large"].includes(result.problems[0]!.code);
  const advice = isElse && whatElse(bytes, encoding);
  return advice ? { ...result, problems: [advice] } : result;
}

export function openGraphFile(path: string, encoding?: string): GraphFile {
  return new GraphFile(path, (bytes) => readGraphOrAdvise(bytes, encoding));
}

export type Opener = (path: string) => GraphFile;

/** For many graphs at once: a file that they share is parsed only once. */
export function folderOpener(encoding?: string): Opener {
  const known = new Map<string, ReadResult>();
  const read = (bytes: Uint8Array): ReadResult => {
    const key = Buffer.from(bytes).toString("latin1");
    if (!known.has(key)) known.set(key, readGraphOrAdvise(bytes, encoding));
    return known.get(key)!;
  };
  return (path) => new GraphFile(path, read);
}
