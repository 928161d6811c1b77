import { create } from "zustand";
import { persist } from "zustand/middleware";
import { remembered } from "../ui/preferences.ts";
import { announce } from "./announce.ts";
import { migrateDeleted } from "./folder/archive.ts";
import { startAutosave } from "./folder/autosave.ts";
import { keepOneOpen, openFirst, openPath } from "./open.ts";
import { chooseStorage } from "./storage/choice.ts";
import { fileAt, project, useWorkspace } from "./workspace.ts";

// A browser may erase a site's storage, unless it has agreed to keep it.
export const useMayBeErased = create<boolean>(() => false);

async function askToPersist(): Promise<void> {
  // Without HTTPS, a page cannot ask.
  const { storage } = navigator as Partial<Navigator>;
  if (await storage?.persisted?.().catch(() => false)) return;
  // Firefox asks the user, who may never answer.
  useMayBeErased.setState(true, true);
  if (await storage?.persist?.().catch(() => false)) useMayBeErased.setState(false, true);
}

/** Asks once the browser holds a graph, so that someone who only looks at an example is not prompted. */
export function keepBrowserStorage(): void {
  const askIfAnyStored = (): void => {
    if (![...useWorkspace.getState().files.values()].some(({ stored }) => stored)) return;
    stop();
    void askToPersist();
  };
  const stop = useWorkspace.subscribe(askIfAnyStored);
  askIfAnyStored();
}

function pathInAddress(): string | undefined {
  return new URLSearchParams(location.hash.slice(1)).get("file") ?? undefined;
}

/** Reads the folder, and opens the file in the address, the one that the command named, or the one open last. */
export async function startWorkspace(playing: boolean): Promise<void> {
  const { storage, locked } = await chooseStorage();
  const lastOpen = create<{ path?: string }>()(persist(() => ({}), remembered(`open.${storage.id}`)));
  useWorkspace.setState({ locked });
  await project.load(storage);
  await migrateDeleted(project);
  if (storage.kind === "browser") keepBrowserStorage();
  await startAutosave();
  project.listen(announce);

  const asked = pathInAddress() ?? storage.start;
  // Each tab has its own address, so each comes back to its own file.
  useWorkspace.subscribe(({ path }, before) => {
    if (path === before.path) return;
    history.replaceState(null, "", `#${new URLSearchParams({ file: path })}`);
    lastOpen.setState({ path });
  });
  keepOneOpen();
  window.addEventListener("hashchange", () => {
    const path = pathInAddress();
    if (path !== undefined) openPath(path);
  });
  const last = lastOpen.getState().path;
  await openFirst([asked, last], playing);
  const wanted = asked ?? last;
  // This says why the file could not be opened, or asks for its encoding.
  if (wanted !== undefined && fileAt(wanted)?.unreadable) openPath(wanted);
}
