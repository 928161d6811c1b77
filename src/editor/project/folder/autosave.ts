import { Delay } from "../../ui/delay.ts";
import { applyTyping } from "../../ui/typing.ts";
import { project } from "../workspace.ts";
import { isUnsaved } from "./file.ts";
import { Journal } from "./journal.ts";

const PAUSE_MS = 250;
/** Edits that never pause are still saved this often. */
const LONGEST_WAIT_MS = 2000;
const RETRY_MS = 2000;

const nextSave = new Delay();
let waitingSince: number | undefined;
let journal: Journal;

export async function saveNow(): Promise<void> {
  nextSave.cancel();
  waitingSince = undefined;
  journal.write();
  await project.sync.save();
  await journal.record();
  const hasWork = [...project.state.files.values()].some((file) => isUnsaved(file) && !file.conflict);
  if (hasWork && !nextSave.isWaiting) nextSave.start(RETRY_MS, saveNow);
}

/**
 * Saves each edit shortly after it is made, tries again while that fails, and takes in changes from elsewhere.
 * Resolves once the edits that a closed tab left unsaved are back.
 */
export function startAutosave(): Promise<void> {
  journal = new Journal(project);
  const refresh = (): Promise<void> => project.sync.refresh();
  project.store.subscribe(({ files, isRearranging }, before) => {
    if (files === before.files) return;
    if (isRearranging) return nextSave.start(0, saveNow);
    const isEdited = [...files].some(([path, file]) => {
      const old = before.files.get(path);
      return isUnsaved(file) && (!old || !isUnsaved(old) || file.graph !== old.graph || file.conflict !== old.conflict);
    });
    if (!isEdited) return;
    waitingSince ??= performance.now();
    nextSave.start(Math.min(PAUSE_MS, waitingSince + LONGEST_WAIT_MS - performance.now()), saveNow);
  });
  setInterval(() => project.state.outage && refresh(), RETRY_MS);
  project.state.storage.watch(refresh);
  window.addEventListener("focus", refresh);
  document.addEventListener("visibilitychange", saveNow);
  window.addEventListener("pagehide", () => journal.write());
  window.addEventListener("beforeunload", (event) => {
    applyTyping();
    journal.write();
    if (project.state.atRisk || project.state.isRearranging) event.preventDefault();
  });
  return journal.recover();
}
