import type { Problem } from "../../compiler/graph/problem.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import type { Links } from "../../compiler/plan/files.ts";

/** The files that an import may read besides its own. Paths start from the imported file's folder, and use `/`. */
export interface OtherFiles {
  /** The name of the imported file. */
  own: string;
  /** Those that came with it, as when several are dropped together. */
  given: readonly string[];
  read(path: string): Uint8Array | string | undefined;
}

export interface ImporterOptions {
  files?: OtherFiles;
  /** The format, in place of recognising it from the content. */
  format?: string;
  /** The version of the format, for a file that does not show it. */
  version?: string;
  /** The tree that becomes the main graph, or the state that a table starts in. */
  main?: string;
  /** The encoding of bytes that have no byte-order mark, such as "gb18030". UTF-8 unless given. */
  encoding?: string;
  /** What the main graph's file will be called, without its suffix. No linked graph gets this name. */
  name?: string;
  /** What a table's triggers become: booleans on the blackboard, as usual, or host functions. */
  triggers?: "blackboard" | "host";
}

/** Something that the user may decide otherwise, through the option of the same name. */
export interface Choice {
  chosen: string;
  options: readonly string[];
}

export interface Converted {
  graph: Graph;
  /** The graphs that go beside the main one, by the path that links use. */
  linked?: ReadonlyMap<string, Graph>;
  /** The other files that it has read into these graphs. */
  used?: ReadonlySet<string>;
  version?: Choice;
  main?: Choice;
}

/** Adds its warnings to `problems`, and throws `Refused` at what it cannot convert. */
export type Importer = (text: string, options: ImporterOptions, problems: Problem[]) => Converted;

/** What became of a file. If `problems` has an error, there is no graph. */
export interface Imported extends Partial<Converted> {
  format?: string;
  /** In the order of their lines. */
  problems: Problem[];
}

/** The options of `exportGraph`. */
export interface ExportOptions {
  /** The graphs that it links to, as for `load`. */
  links?: Links;
}

/** Is given a graph without errors. Adds what it leaves out to `problems`, or throws `Refused`. */
export type Exporter = (graph: Graph, options: ExportOptions, problems: Problem[]) => string;

/** What became of a graph. */
export interface ExportResult {
  /** The file. Absent if `problems` has an error. */
  text?: string;
  /** What was refused or left out. */
  problems: Problem[];
}
