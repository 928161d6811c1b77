// Importing as a game or a build script does it. The editor and the command line also need the graphs one by one.

import type { Problem } from "../compiler/graph/problem.ts";
import type { Graph } from "../compiler/graph/types.ts";
import { checkOptions } from "../runtime/agents/arguments.ts";
import { givenFiles } from "./convert/neighbours.ts";
import { asOneGraph } from "./convert/run.ts";
import { importFile } from "./registry.ts";

/** The options of `importGraph`, named as those of `statewood import` are. */
export interface ImportOptions {
  /** The format, in place of recognising it from the content. */
  from?: string;
  /** The version of the format, for a file that does not show it. */
  formatVersion?: string;
  /** The tree or diagram that becomes the main graph, or the state that a table starts in. */
  main?: string;
  /** The encoding of bytes that have no byte-order mark, such as "gb18030". UTF-8 unless given. */
  encoding?: string;
  /** The files that it includes or calls, and palettes, by their paths from its own folder. */
  files?: Readonly<Record<string, Uint8Array | string>>;
}

/** What became of another tool's file. */
export interface ImportResult {
  /** Ready for `load`, with its linked graphs inside. Absent if `problems` has an error. */
  graph?: Graph;
  /** The format that it was read as. Absent if none was recognised. */
  from?: string;
  /** What was refused, left out or assumed, in the order of the file's lines. */
  problems: Problem[];
}

/** Converts another tool's file, as `statewood import` does. What is wrong with it is in the result, never thrown. */
export async function importGraph(source: Uint8Array | string, options: ImportOptions = {}): Promise<ImportResult> {
  checkOptions(options, ["from", "formatVersion", "main", "encoding", "files"]);
  const { from, formatVersion, main, encoding } = options;
  const files = givenFiles("", new Map(Object.entries(options.files ?? {})));
  const choices = { format: from, version: formatVersion, main, encoding, files };
  const { graph, linked, format, problems } = await importFile(source, choices);
  return { graph: graph && asOneGraph(graph, linked), from: format, problems };
}
