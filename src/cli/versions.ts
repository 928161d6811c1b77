// The versions of a graph that `diff` and `merge` are given, and how their values are shown.

import { isError } from "../common/errors.ts";
import type { Graph } from "../compiler/graph/types.ts";
import { readBytes } from "./disk.ts";
import { readGraphOrAdvise } from "./foreign-file.ts";
import { Refusal, tell } from "./output.ts";

export interface Version {
  /** Errors and all. Git passes an empty file for a version that does not exist, which has none. */
  graph?: Graph;
  bytes: Uint8Array;
  text: string;
  /** In the text itself, such as a repeated key. */
  hasErrors?: boolean;
}

/** A file is there, but is no graph. Its lines can still be compared and merged. */
export class NoGraph extends Refusal {}

export function readVersion(path: string, label: string, encoding: string | undefined): Version {
  const bytes = readBytes(path);
  if (bytes.length === 0) return { bytes, text: "" };
  const { graph, problems, text = "" } = readGraphOrAdvise(bytes, encoding);
  if (!graph) throw new NoGraph(`${label}: ${problems[0]!.message}`);
  tell(problems.map(({ severity, message }) => `${label}: ${severity}: ${message}`));
  return { graph, bytes, text, hasErrors: problems.some(isError) };
}

/** What to compare with in place of a version that does not exist. */
export function nothingLike({ root }: Graph): Graph {
  return { statewood: 1, root: { id: root.id } };
}

export function showJson(value: unknown): string {
  return value === undefined ? "nothing" : JSON.stringify(value);
}
