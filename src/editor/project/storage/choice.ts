// Which place keeps this page's files: the server's folder, a folder that the user picked, or the browser.
import { get, set } from "idb-keyval";
import { t } from "../../text/text.ts";
import { notify } from "../../ui/notices.ts";
import { browserStorage, randomId } from "./browser.ts";
import { directoryStorage } from "./directory.ts";
import { serverStorage } from "./server.ts";
import type { FileStorage } from "./storage.ts";
import { asFailure, describeFailure } from "./storage.ts";

declare global {
  interface Window {
    showDirectoryPicker?(options: typeof ACCESS): Promise<FileSystemDirectoryHandle>;
  }
  interface FileSystemHandle {
    queryPermission(options: typeof ACCESS): Promise<PermissionState>;
    requestPermission(options: typeof ACCESS): Promise<PermissionState>;
  }
}

const KEY = "statewood.folders";
const ACCESS = { mode: "readwrite" } as const;

interface PickedFolders {
  version: 1;
  /** A folder keeps its id, so that edits which could not be saved find it again. */
  folders: { id: string; handle: FileSystemDirectoryHandle }[];
  current?: string;
}

async function pickedFolders(): Promise<PickedFolders> {
  const stored = await get<PickedFolders>(KEY).catch(() => undefined);
  return stored?.version === 1 ? stored : { version: 1, folders: [] };
}

/** Starts the page afresh on a folder or, with none, on the browser's own graphs. */
export async function switchFolder(handle?: FileSystemDirectoryHandle): Promise<void> {
  if (handle && (await handle.requestPermission(ACCESS)) !== "granted") return;
  const { folders } = await pickedFolders();
  const same = await Promise.all(folders.map((folder) => handle?.isSameEntry(folder.handle)));
  const chosen = handle && { id: folders[same.indexOf(true)]?.id ?? randomId(), handle };
  const others = folders.filter(({ id }) => id !== chosen?.id);
  await set(KEY, { version: 1, folders: chosen ? [chosen, ...others] : others, current: chosen?.id });
  history.replaceState(null, "", location.pathname + location.search);
  location.reload();
}

export async function pickFolder(): Promise<void> {
  try {
    await switchFolder(await window.showDirectoryPicker!(ACCESS));
  } catch (error) {
    if ((error as Error).name === "AbortError") return;
    notify({ tone: "error", title: t("folder.cannotOpen"), details: [describeFailure(asFailure(error))] });
  }
}

/** `locked` is the folder of the last visit, if the browser wants a click before it allows that one again. */
export async function chooseStorage(): Promise<{ storage: FileStorage; locked?: FileSystemDirectoryHandle }> {
  const served = serverStorage();
  if (served) return { storage: served };
  const { folders, current } = await pickedFolders();
  const folder = folders.find(({ id }) => id === current);
  if (folder && (await folder.handle.queryPermission(ACCESS)) === "granted") {
    return { storage: directoryStorage(folder.handle, folder.id) };
  }
  return { storage: browserStorage(), locked: folder?.handle };
}
