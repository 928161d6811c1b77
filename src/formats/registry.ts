// The one list of foreign formats, for the editor, the command line and the library. Each is fetched when a file first needs it.

import type { Problem } from "../compiler/graph/problem.ts";
import type { Graph } from "../compiler/graph/types.ts";
import { checkOptions } from "../runtime/agents/arguments.ts";
import { choose } from "./convert/guards.ts";
import { CONVERT_MESSAGES } from "./convert/messages.ts";
import { hasJsonKey, looksLikeTable, xmlRootName } from "./convert/recognise.ts";
import { excerpt, Reporter } from "./convert/report.ts";
import { attempt, exportWith, importText } from "./convert/run.ts";
import { readText } from "./convert/text.ts";
import type { Exporter, ExportOptions, ExportResult, Imported, Importer, ImporterOptions } from "./convert/types.ts";
import { BLANK_SEAL, sealed } from "./statewood/seal.ts";

interface ImportFormat {
  /** For `--from` and the `format` option. */
  name: string;
  title: string;
  /** The options that mean nothing in it. */
  ignores: readonly ("main" | "version")[];
  /** A quick look, which a cut-off file should pass too: its importer can then say where it ends. */
  recognises(text: string): boolean;
  load(): Promise<Importer>;
}

interface ExportFormat {
  /** For `--to`. */
  name: string;
  title: string;
  suffix: string;
  /** Writes a comment, for the seal. A format of generated code has a first line that says what it is instead. */
  comment?(text: string): string;
  load(): Promise<Exporter>;
}

/** The first that recognises a file gets it. */
export const IMPORT_FORMATS = [
  {
    name: "scxml",
    title: "SCXML",
    ignores: ["main", "version"],
    // XML that is cut off before its first element could be anything, and every reader says the same of it.
    recognises: (text) => ["scxml", ""].includes(xmlRootName(text)!),
    load: async () => (await import("./scxml/import.ts")).importScxml,
  },
  {
    name: "btcpp",
    title: "BehaviorTree.CPP",
    ignores: [],
    recognises: (text) => ["root", "BehaviorTree"].includes(xmlRootName(text)!),
    load: async () => (await import("./btcpp/import.ts")).importBtcpp,
  },
  {
    name: "behavior3",
    title: "behavior3",
    ignores: ["version"],
    // A state machine may have a state called `root` or `trees`, but not with these values.
    recognises: (text) =>
      hasJsonKey(text, /(?:trees|custom_nodes)(?="\s*:\s*\[\s*[{\]])|scope(?="\s*:\s*"(?:tree|project)")/) ||
      (hasJsonKey(text, /root(?="\s*:\s*["n\d])/) && hasJsonKey(text, /nodes/)),
    load: async () => (await import("./behavior3/import.ts")).importBehavior3,
  },
  {
    name: "xstate",
    title: "XState",
    ignores: ["main"],
    recognises: (text) => hasJsonKey(text, /states|initial|on/),
    load: async () => (await import("./xstate/import.ts")).importXState,
  },
  {
    name: "mermaid",
    title: "Mermaid",
    ignores: ["version"],
    recognises: (text) => /^[ \t]*stateDiagram(?:-v2)?(?!\S)/m.test(text),
    load: async () => (await import("./mermaid/import.ts")).importMermaid,
  },
  {
    name: "table",
    title: "State table",
    ignores: ["version"],
    recognises: looksLikeTable,
    load: async () => (await import("./table/import.ts")).importTable,
  },
] as const satisfies readonly ImportFormat[];

export const EXPORT_FORMATS = [
  {
    name: "scxml",
    title: "SCXML",
    suffix: ".scxml",
    comment: (text) => `<!-- ${text} -->`,
    load: async () => (await import("./scxml/export/export.ts")).exportScxml,
  },
  {
    name: "mermaid",
    title: "Mermaid",
    suffix: ".mmd",
    comment: (text) => `%% ${text}`,
    load: async () => (await import("./mermaid/export.ts")).exportMermaid,
  },
  {
    name: "table",
    title: "State table",
    suffix: ".txt",
    comment: (text) => `// ${text}`,
    load: async () => (await import("./table/export.ts")).exportTable,
  },
  {
    name: "types",
    title: "TypeScript",
    suffix: ".d.ts",
    load: async () => (await import("./types/export.ts")).exportTypes,
  },
] as const satisfies readonly ExportFormat[];

// The editor keys its tables by these, so that the type checker names what a new format lacks there.
export type ImportName = (typeof IMPORT_FORMATS)[number]["name"];
export type ExportName = (typeof EXPORT_FORMATS)[number]["name"];

function named<Format extends { name: string }>(formats: readonly Format[], name: string): Format {
  const names = formats.map((format) => format.name);
  return formats[names.indexOf(choose(name, names, name).chosen)]!;
}

function recognise(text: string): ImportFormat {
  const report = new Reporter(CONVERT_MESSAGES, []);
  if (hasJsonKey(text, /statewood(?="\s*:\s*\d)/)) throw report.refusal("import-already-graph", {});
  const format = IMPORT_FORMATS.find((each) => each.recognises(text));
  if (format) return format;
  const call = text.search(/\bcreateMachine\s*[(<]/);
  const line = text.slice(0, call < 0 ? text.search(/\S/) : call).split("\n").length;
  if (call >= 0) throw report.refusal("import-xstate-code", { line });
  const formats = IMPORT_FORMATS.map((each) => each.title).join(", ");
  throw report.refusal("import-unknown", { line }, { found: excerpt(text), formats });
}

/** Converts a file of any known format. Whatever is wrong with it is in the result, and is never thrown. */
export async function importFile(source: Uint8Array | string, options: ImporterOptions = {}): Promise<Imported> {
  const problems: Problem[] = [];
  const opened = attempt(problems, (): { text: string; format: ImportFormat } => {
    const text = readText(source, options.encoding);
    return { text, format: options.format === undefined ? recognise(text) : named(IMPORT_FORMATS, options.format) };
  });
  if (!opened) return { problems };
  const { text, format } = opened;
  const imported = importText(await format.load(), text, options, problems);
  for (const key of format.ignores) {
    const name = options[key];
    if (name !== undefined && imported.graph)
      new Reporter(CONVERT_MESSAGES, imported.problems).warn("import-unused-choice", {}, { name });
  }
  return { format: format.name, ...imported };
}

/** Writes a graph for another tool, as `statewood export` does. What is wrong is in the result, never thrown. */
export async function exportGraph(graph: Graph, to: string, options: ExportOptions = {}): Promise<ExportResult> {
  checkOptions(options, ["links"]);
  const problems: Problem[] = [];
  const format = attempt(problems, () => named(EXPORT_FORMATS, to));
  return format ? exportWith(await format.load(), graph, options) : { problems };
}

/** The text from `exportGraph` as a file, which a later export may replace as long as nobody has edited it. */
export function asExportedFile(text: string, to: string): string {
  const { comment } = named<ExportFormat>(EXPORT_FORMATS, to);
  return comment ? sealed(`${text}${comment(BLANK_SEAL)}\n`) : text;
}
