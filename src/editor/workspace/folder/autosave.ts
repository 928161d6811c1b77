import { type Files, useWorkspace } from "../workspace.ts";
import { isUnsaved } from "./file.ts";
import { writeJournal } from "./journal.ts";
import { refresh, saveAll } from "./sync.ts";

const PAUSE_MS = 250;
/** Edits that never pause are still saved this often. */
const LONGEST_WAIT_MS = 2000;
const RETRY_MS = 2000;

let timer: number | undefined;
let waitingSince: number | undefined;

function hasWork(files: Files): boolean {
  return [...files.values()].some((file) => isUnsaved(file) && !file.conflict);
}

export async function saveNow(): Promise<void> {
  clearTimeout(timer);
  timer = waitingSince = undefined;
  writeJournal();
  await saveAll();
  writeJournal();
  if (hasWork(useWorkspace.getState().files)) timer ??= window.setTimeout(saveNow, RETRY_MS);
}

/** Saves each edit shortly after it is made, tries again while that fails, and takes in changes from elsewhere. */
export function startAutosave(): void {
  useWorkspace.subscribe(({ files }, before) => {
    if (files === before.files) return;
    const isEdited = [...files].some(([path, file]) => isUnsaved(file) && file.graph !== before.files.get(path)?.graph);
    if (!isEdited) return;
    waitingSince ??= performance.now();
    clearTimeout(timer);
    timer = window.setTimeout(saveNow, Math.min(PAUSE_MS, waitingSince + LONGEST_WAIT_MS - performance.now()));
  });
  setInterval(() => useWorkspace.getState().outage && refresh(), RETRY_MS);
  useWorkspace.getState().storage.watch(refresh);
  window.addEventListener("focus", refresh);
  document.addEventListener("visibilitychange", saveNow);
  window.addEventListener("pagehide", writeJournal);
  window.addEventListener("beforeunload", (event) => {
    writeJournal();
    if (useWorkspace.getState().atRisk) event.preventDefault();
  });
}
