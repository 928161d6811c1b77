import { Delay } from "../../ui/delay.ts";
import { type Files, useWorkspace } from "../workspace.ts";
import { isUnsaved } from "./file.ts";
import { writeJournal } from "./journal.ts";
import { refresh, saveAll } from "./sync.ts";

const PAUSE_MS = 250;
/** Edits that never pause are still saved this often. */
const LONGEST_WAIT_MS = 2000;
const RETRY_MS = 2000;

const nextSave = new Delay();
let waitingSince: number | undefined;

function hasWork(files: Files): boolean {
  return [...files.values()].some((file) => isUnsaved(file) && !file.conflict);
}

export async function saveNow(): Promise<void> {
  nextSave.cancel();
  waitingSince = undefined;
  writeJournal();
  await saveAll();
  writeJournal();
  if (hasWork(useWorkspace.getState().files) && !nextSave.isWaiting) nextSave.start(RETRY_MS, saveNow);
}

/** Saves each edit shortly after it is made, tries again while that fails, and takes in changes from elsewhere. */
export function startAutosave(): void {
  useWorkspace.subscribe(({ files }, before) => {
    if (files === before.files) return;
    const isEdited = [...files].some(([path, file]) => isUnsaved(file) && file.graph !== before.files.get(path)?.graph);
    if (!isEdited) return;
    waitingSince ??= performance.now();
    nextSave.start(Math.min(PAUSE_MS, waitingSince + LONGEST_WAIT_MS - performance.now()), saveNow);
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
