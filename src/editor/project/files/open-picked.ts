// Opens what the user picks, drops or pastes: graphs, traces, and files from other tools.

import { resolveLink } from "../../../compiler/graph/paths.ts";
import type { Graph } from "../../../compiler/graph/types.ts";
import { carryLinked, outermost } from "../../../edits/carry.ts";
import { GRAPH_SUFFIX, isPortable } from "../../../formats/statewood/folder.ts";
import { openIfTrace } from "../../debug/timeline/open-trace.ts";
import { t } from "../../text/text.ts";
import { type FolderFile, isDraft, isUnsaved, sameBytes, unsavedFile } from "../folder/file.ts";
import { splitLinked } from "../folder/links.ts";
import { isTaken } from "../folder/paths.ts";
import { addFile, openDraft, openPath } from "../open.ts";
import { gatheringRefusals, type ReadFile, readFile, refuseFile, remarksOn } from "../read-file.ts";
import { supplyIfMissing } from "../supply.ts";
import { fileAt, project, useWorkspace } from "../workspace.ts";

/** Copies a file into the folder, unless it is there already. */
function copyIn({ name, file }: ReadFile): string {
  const there = fileAt(name);
  const isThere = there?.stored && !isUnsaved(there) && sameBytes(there.stored.bytes, file.source!.bytes);
  if (there && isDraft(there)) project.set([[name, { ...file, saved: undefined }]]);
  else if (!isThere) return addFile(name, file);
  return name;
}

function loadImporter(name: string): Promise<typeof import("../import/import.ts") | undefined> {
  return import("../import/import.ts").catch(() => refuseFile(name, [t("file.noServer")]));
}

/** Imports the files that come from other tools, and returns the graphs. */
async function withoutForeign(picked: readonly File[]): Promise<readonly File[]> {
  const doubtful = picked.filter(({ name }) => !name.endsWith(GRAPH_SUFFIX));
  const importer = doubtful[0] && (await loadImporter(doubtful[0].name));
  if (!importer) return picked;
  const rest = await importer.importForeign(doubtful, openPath);
  return [...picked.filter((file) => !doubtful.includes(file)), ...rest];
}

/** Opens text in another tool's format as a new graph. */
export async function openPasted(text: string): Promise<void> {
  await (await loadImporter(t("import.pasted")))?.importPasted(text, openPath);
}

/**
 * Copies files into the folder, each where a link expects it, and opens the one that none of the others links to.
 * A linked graph whose place is taken, or lies outside the folder, is carried in that one instead.
 * Files that the open graph is waiting for join it without being opened.
 */
async function openAll(picked: readonly File[]): Promise<void> {
  if (await openIfTrace(picked, (graph, name) => openDraft(name, { ...unsavedFile(graph), saved: graph }))) return;
  const read = await Promise.all((await withoutForeign(picked)).map(readFile));
  const results = read.filter((result) => result !== undefined);
  const main = outermost(results);
  if (!main || supplyIfMissing(results)) return;
  const others = results.filter((result) => result !== main);
  const { file: whole, unused } = carryLinked(main.graph, others);
  const fileOf = (graph: Graph | undefined): FolderFile | undefined =>
    others.find((other) => other.graph === graph)?.file;
  const hasPlace = (key: string): boolean => {
    const path = resolveLink(undefined, key);
    return !!fileOf(whole.graphs![key]) && isPortable(path) && !isTaken(path, useWorkspace.getState().files.keys());
  };
  const parts = splitLinked(whole, main.name, hasPlace);
  for (const [path, graph] of parts) if (path !== main.name) addFile(path, fileOf(graph)!);
  for (const other of unused) copyIn(other);
  const path = whole === main.graph ? copyIn(main) : addFile(main.name, { ...main.file, graph: parts.get(main.name) });
  openPath(path, { remarks: others.flatMap(({ file }) => remarksOn(file)) });
}

/** Opens the files that can be read, and says why the others cannot. */
export function openFiles(picked: readonly File[]): Promise<void> {
  return picked.length > 1 ? gatheringRefusals(() => openAll(picked)) : openAll(picked);
}
