import { FORMAT_VERSION, LIMITS } from "../../compiler/graph/limits.ts";
import type { Problem } from "../../compiler/graph/problem.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { asGraph, SHARED_SINCE } from "../../compiler/graph/uses.ts";
import { isRecord } from "../../compiler/graph/values.ts";
import { decodeUnlessUtf8, Undecodable } from "./decode.ts";
import { addToNotes } from "./notes.ts";
import type { JsonObject } from "./parse.ts";
import { parse } from "./parse.ts";
import { Unreadable } from "./problems.ts";

export interface ReadResult {
  /** Absent if the file cannot be read at all. It may still have errors, which `compile` finds. */
  graph?: Graph;
  problems: Problem[];
  /** How many comments became notes. */
  comments: number;
  /** The file as text, for `locator`. Present with `graph`. */
  text?: string;
}

/** Reads a graph file as people and their tools save it. `encoding` is for one that is not UTF-8. Never throws. */
export function readGraph(source: Uint8Array | string, encoding?: string): ReadResult {
  const problems: Problem[] = [];
  try {
    const text = textOf(source, encoding);
    const { value, comments, overridden } = parse(text, problems);
    checkIsGraph(value);
    addToNotes(value, [...comments, ...overridden]);
    return { graph: asGraph(value), problems, comments: comments.length, text };
  } catch (error) {
    if (error instanceof Unreadable) return { problems: [error.problem], comments: 0 };
    throw error;
  }
}

function textOf(source: Uint8Array | string, encoding: string | undefined): string {
  try {
    return decodeUnlessUtf8(source, encoding);
  } catch (error) {
    // Half a character at the end of an unfinished graph is no fault of the encoding: this throws that it is cut off.
    if (error instanceof Undecodable && error.beforeCut) parse(error.beforeCut, []);
    throw error;
  }
}

function checkIsGraph(value: unknown): asserts value is Graph & JsonObject {
  if (!isRecord(value)) throw new Unreadable("not-a-graph");
  const version = value.statewood;
  if ((typeof version === "number" || typeof version === "string") && Number(version) > FORMAT_VERSION) {
    throw new Unreadable("newer-version", undefined, { version, limit: FORMAT_VERSION });
  }
  if (value.root === undefined && Number(version) >= SHARED_SINCE) return;
  if (!isRecord(value.root)) throw new Unreadable(version === undefined ? "not-a-graph" : "file-no-root");
  checkSize(value.root);
}

function checkSize(root: JsonObject): void {
  let count = 0;
  let level = [root];
  for (let depth = 1; level.length > 0; depth++) {
    count += level.length;
    if (depth > LIMITS.nesting) throw new Unreadable("too-deep", undefined, { limit: LIMITS.nesting });
    if (count > LIMITS.nodes) throw new Unreadable("too-many-nodes", undefined, { limit: LIMITS.nodes });
    level = level.flatMap((node) => [node.children, node.child, node.tree].flat().filter(isRecord));
  }
}
