// Opens what the user picks, drops or pastes: graphs, traces, and files from other tools.

import { outermost } from "../../../edits/carry.ts";
import { GRAPH_SUFFIX } from "../../../formats/statewood/folder.ts";
import { openIfTrace } from "../../debug/timeline/open-trace.ts";
import { t } from "../../text/text.ts";
import { placeArrivals } from "../folder/arrivals.ts";
import { unsavedFile } from "../folder/file.ts";
import { stemOf } from "../folder/paths.ts";
import { openDraft, openPath } from "../open.ts";
import { gatheringRefusals, readFile, refuseFile, remarksOn } from "../read-file.ts";
import { supplyIfMissing } from "../supply.ts";
import { project } from "../workspace.ts";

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
 * Files that the open graph is waiting for join it without being opened.
 */
async function openAll(picked: readonly File[]): Promise<void> {
  if (await openIfTrace(picked, (graph, name) => openDraft(name, { ...unsavedFile(graph), saved: graph }))) return;
  const read = await Promise.all((await withoutForeign(picked)).map(readFile));
  const results = read.filter((result) => result !== undefined);
  const main = outermost(results);
  if (!main || supplyIfMissing(results)) return;
  const arrivals = placeArrivals(results, project.state.files);
  project.set([...arrivals.values()].flatMap(({ path, file }) => (file ? [[path, file] as const] : [])));
  const renamed = [...arrivals.values()]
    .filter(({ wanted, path }) => stemOf(wanted) !== stemOf(path))
    .map(({ wanted, path }) => t("file.addedAs", { name: wanted, path }));
  const remarks = results.flatMap((other) => (other === main ? [] : remarksOn(other.file)));
  openPath(arrivals.get(main)!.path, { remarks: [...renamed, ...remarks] });
}

/** Opens the files that can be read, and says why the others cannot. */
export function openFiles(picked: readonly File[]): Promise<void> {
  return picked.length > 1 ? gatheringRefusals(() => openAll(picked)) : openAll(picked);
}
