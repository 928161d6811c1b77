import { walkNodes } from "../../../compiler/graph/nodes.ts";
import type { Place } from "../../../compiler/graph/problem.ts";
import type { Graph, State } from "../../../compiler/graph/types.ts";
import { givenFiles, PROJECT_FILE } from "../../../formats/convert/neighbours.ts";
import type { Imported, ImporterOptions } from "../../../formats/convert/types.ts";
import { importFile } from "../../../formats/registry.ts";
import { GRAPH_SUFFIX } from "../../../formats/statewood/folder.ts";
import { problemMessage } from "../../text/problems.ts";
import { t } from "../../text/text.ts";
import { notify } from "../../ui/notices.ts";
import { showTab } from "../../ui/panels.ts";
import { bytesOf } from "../disk.ts";
import { askEncoding, toUtf8 } from "../encoding.ts";
import { textOf } from "../folder/file.ts";
import { baseName, folderOf, freePath, isTaken } from "../folder/paths.ts";
import { refuseFile } from "../read-file.ts";
import { fileAt, project, useWorkspace } from "../workspace.ts";
import { addReport, type ForeignFile, type Report } from "./store.ts";

/** Shows a file of the folder. It is passed in, since opening files is what calls for an import. */
type Open = (path: string, how: { playing: boolean }) => void;

const ERRORS_LISTED = 4;

function pathFor({ name }: ForeignFile): string {
  return freePath(name.replace(/\.[^.]*$/, ""), useWorkspace.getState().files);
}

async function convert(
  source: ForeignFile,
  path: string,
  options: ImporterOptions = {},
): Promise<Imported | undefined> {
  const files = givenFiles(source.name, source.others ?? new Map());
  try {
    return await importFile(source.content, { ...options, name: baseName(path), files });
  } catch (error) {
    // The importer is fetched only now, and the server may have gone.
    return refuseFile(source.name, [(error as Error).message]);
  }
}

/** Links name their files, so if one of those names is taken, all the graphs go in a new folder. */
function withRoom(path: string, links: readonly string[]): string {
  const paths = [...useWorkspace.getState().files.keys()];
  const stem = baseName(path);
  let folder = folderOf(path);
  for (let number = 1; links.some((link) => isTaken(folder + link, paths)); number++) {
    const next = `${stem}${number > 1 ? `-${number}` : ""}/`;
    if (!isTaken(next + stem + GRAPH_SUFFIX, paths)) folder = next;
  }
  return folder + stem + GRAPH_SUFFIX;
}

function adopt(source: ForeignFile, wanted: string, imported: Imported, open: Open): void {
  const { graph, linked = new Map<string, Graph>(), format, problems, version, main } = imported;
  if (!graph) {
    refuseFile(source.name, problems.slice(0, ERRORS_LISTED).map(problemMessage));
    return;
  }
  const path = withRoom(wanted, [...linked.keys()]);
  const beside = Array.from(linked, ([link, each]) => [folderOf(path) + link, each] as const);
  project.transact({ graphs: [...beside, [path, graph]] }, { kind: "unrecorded" });
  open(path, { playing: true });
  const graphs = new Map([[path, graph], ...beside]);
  addReport({ name: source.name, format: format!, problems, graphs, origin: { source, version, main } });
  showTab("report");
}

/** Whether it is known to be another tool's, even if it could not be read. */
function isForeign({ format, problems }: Imported): boolean {
  return (
    format !== undefined || problems.some(({ code }) => code === "import-not-read" || code === "import-open-fence")
  );
}

interface Trial {
  file: File;
  source: ForeignFile;
  imported: Imported;
}

/** Each file as an import of its own, with the others at hand. One that the user names an encoding for is read again. */
async function tryEach(files: readonly File[]): Promise<Trial[]> {
  const contents = await Promise.all(files.map((file) => bytesOf(file).catch(() => undefined)));
  const others = new Map(files.map(({ name }, at) => [name, contents[at] ?? ""]));
  const trials: Trial[] = [];
  for (const [at, file] of files.entries()) {
    const content = contents[at];
    const source = { name: file.name, content: content ?? "", others };
    const imported = await convert(source, pathFor(source));
    if (!imported) continue;
    const asked =
      content &&
      askEncoding(
        file.name,
        content,
        imported.problems.filter(({ place }) => !place.file),
      );
    if (asked) {
      const encoding = await asked;
      return tryEach(files.toSpliced(at, 1, ...(encoding ? [new File([toUtf8(content, encoding)], file.name)] : [])));
    }
    const used = [...others].filter(([name]) => imported.used?.has(name));
    trials.push({ file, source: { ...source, others: new Map(used) }, imported });
  }
  return trials;
}

/** Imports the files that are in other tools' formats, and returns the rest, which are in UTF-8 if the user was asked. */
export async function importForeign(files: readonly File[], open: Open): Promise<File[]> {
  const rest: File[] = [];
  const absorbed = new Set<string>();
  // Of files that include each other, the one that brings in the most stands for them all, and a project's own wins a tie.
  const reach = ({ file, imported }: Trial): number =>
    imported.used ? imported.used.size * 2 + Number(PROJECT_FILE.test(file.name)) : 0;
  for (const { file, source, imported } of (await tryEach(files)).sort((a, b) => reach(b) - reach(a))) {
    if (absorbed.has(file.name)) continue;
    for (const name of imported.used ?? []) absorbed.add(name);
    // The reader of graphs has more to say about JSON, and about a file that cannot be read at all.
    const isUnknown = imported.problems[0]?.code === "import-unknown" && !/\.jsonc?$/i.test(file.name);
    if (isForeign(imported) || isUnknown) adopt(source, pathFor(source), imported, open);
    else rest.push(file);
  }
  return rest;
}

/** Imports pasted text as a new graph. */
export async function importPasted(content: string, open: Open): Promise<void> {
  const source = { name: t("import.pasted"), content };
  const imported = await convert(source, pathFor(source));
  if (imported && isForeign(imported)) adopt(source, pathFor(source), imported, open);
  else if (imported) notify({ title: t("edit.nothingToPaste") });
}

function isUntouched([path, graph]: readonly [string, Graph]): boolean {
  const now = fileAt(path)?.graph;
  return !!now && textOf({ ...now, layout: undefined }) === textOf({ ...graph, layout: undefined });
}

/** Imports again with another choice: in place of the last import, unless the user has worked on that. */
export async function importAgain(
  { origin, graphs, format }: Report,
  choice: ImporterOptions,
  open: Open,
): Promise<void> {
  const { source, version, main } = origin!;
  const [last, ...beside] = graphs.keys();
  const replaces = [...graphs].every(isUntouched);
  const path = replaces ? last! : pathFor(source);
  const imported = await convert(source, path, { format, version: version?.chosen, main: main?.chosen, ...choice });
  if (!imported) return;
  if (imported.graph && replaces && beside.length > 0) {
    open(path, { playing: false });
    project.transact({ remove: beside }, { kind: "unrecorded" });
  }
  adopt(source, path, imported, open);
}

export interface Found {
  file: string;
  place: Place;
}

/** Importers note each warning on what it concerns. This gives the place of each such line of a note. */
export function placesOfNotes(graphs: ReadonlyMap<string, Graph>): Map<string, Found> {
  const places = new Map<string, Found>();
  for (const [file, graph] of graphs) {
    const add = (note: string | undefined, place: Place): void => {
      for (const line of note?.split("\n") ?? []) if (!places.has(line)) places.set(line, { file, place });
    };
    for (const { node } of walkNodes(graph.root)) {
      add(node.note, { node: node.id, path: [] });
      for (const [index, { note }] of (node as State).transitions?.entries() ?? [])
        add(note, { node: node.id, path: ["transitions", index] });
    }
  }
  return places;
}
