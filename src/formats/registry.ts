// The one list of foreign formats, for the editor, the command line and the library. Each is fetched when a file first needs it.

import type { Problem } from "../compiler/graph/problem.ts";
import type { Graph } from "../compiler/graph/types.ts";
import { checkOptions } from "../runtime/agents/arguments.ts";
import { fencedBlocks, inPlace } from "./convert/fences.ts";
import { choose } from "./convert/guards.ts";
import { knownFormat } from "./convert/known-formats.ts";
import { CONVERT_MESSAGES } from "./convert/messages.ts";
import {
  hasJsonKey,
  looksLikeMachineCode,
  looksLikeMermaid,
  looksLikeTable,
  xmlRootName,
} from "./convert/recognise.ts";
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
      (hasJsonKey(text, /root(?="\s*:\s*["n\d])/) && hasJsonKey(text, /nodes/)) ||
      (hasJsonKey(text, /root(?="\s*:\s*\{)/) &&
        hasJsonKey(text, /name/) &&
        !hasJsonKey(text, /states(?="\s*:\s*\{)/) &&
        !knownFormat(text)),
    load: async () => (await import("./behavior3/import.ts")).importBehavior3,
  },
  {
    name: "xstate",
    title: "XState",
    ignores: [],
    recognises: (text) => hasJsonKey(text, /states|initial|on/) || looksLikeMachineCode(text),
    load: async () => (await import("./xstate/import.ts")).importXState,
  },
  {
    name: "mermaid",
    title: "Mermaid",
    ignores: ["version"],
    recognises: looksLikeMermaid,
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

/** A table is the loosest format, so one that has a name of its own is never taken for it. */
function formatOf(text: string, formats: readonly ImportFormat[]): ImportFormat | undefined {
  const format = formats.find((each) => each.recognises(text));
  return format?.name === "table" && knownFormat(text) ? undefined : format;
}

export function recognisedFormat(text: string): ImportFormat | undefined {
  return formatOf(text, IMPORT_FORMATS);
}

interface Opened {
  text: string;
  format: ImportFormat;
}

/** What a Markdown page has to import, if the text is one. */
function openPage(page: string, formats: readonly ImportFormat[], problems: Problem[]): Opened | undefined {
  if (/^\s*(?:\{|<\?xml|<(?:scxml|root)\b)/.test(page)) return undefined;
  const found = fencedBlocks(page).flatMap((block) => {
    // A block with nothing in it would pass for XML that is cut off.
    const format = xmlRootName(block.text) === "" ? undefined : formatOf(block.text, formats);
    return format ? { block, format } : [];
  });
  // Mermaid lets the user choose among a page's diagrams.
  const diagram = found.find(({ format }) => format.name === "mermaid");
  if (diagram) return { text: page, format: diagram.format };
  const [first, ...others] = found;
  if (!first) return undefined;
  const report = new Reporter(CONVERT_MESSAGES, problems);
  const { line, isCutOff } = first.block;
  if (isCutOff) throw report.refusal("import-open-fence", { line: page.trimEnd().split("\n").length }, { line });
  for (const { block } of others) report.warn("import-other-block", { line: block.line });
  return { text: inPlace(first.block), format: first.format };
}

function open(text: string, asked: string | undefined, problems: Problem[]): Opened {
  const report = new Reporter(CONVERT_MESSAGES, problems);
  const given = asked === undefined ? undefined : named<ImportFormat>(IMPORT_FORMATS, asked);
  if (!given && hasJsonKey(text, /statewood(?="\s*:\s*\d)/)) throw report.refusal("import-already-graph", {});
  const page = openPage(text, given ? [given] : IMPORT_FORMATS, problems);
  if (page) return page;
  const format = given ?? recognisedFormat(text);
  if (format) return { text, format };
  const line = text.slice(0, text.search(/\S/)).split("\n").length;
  const formats = IMPORT_FORMATS.map((each) => each.title).join(", ");
  const name = knownFormat(text);
  if (name) throw report.refusal("import-not-read", { line }, { name, formats });
  throw report.refusal("import-unknown", { line }, { found: excerpt(text), formats });
}

/** Converts a file of any known format. Whatever is wrong with it is in the result, and is never thrown. */
export async function importFile(source: Uint8Array | string, options: ImporterOptions = {}): Promise<Imported> {
  const problems: Problem[] = [];
  const opened = attempt(problems, () => open(readText(source, options.encoding), options.format, problems));
  if (!opened) return { problems };
  const { text, format } = opened;
  const imported = importText(await format.load(), text, options, problems);
  for (const key of [...format.ignores, ...(format.name === "table" ? [] : (["triggers"] as const))]) {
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
