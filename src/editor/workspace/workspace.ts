import { create } from "zustand";
import type { Graph } from "../../runtime/graph/types.ts";
import { toFile } from "../document/set-aside.ts";
import { useDocument } from "../document/store.ts";
import { t } from "../text/text.ts";
import { type StoredGraph, storeCurrent, storedGraph } from "./storage.ts";

interface WorkspaceState {
  /** The name of the file that the graph came from. */
  fileName: string | undefined;
  /** Whether the graph has changes that are in no file. */
  edited: boolean;
  storage: "stored" | "pending" | "failed";
  recent: readonly StoredGraph[];
}

const AUTOSAVE_DELAY_MS = 250;

export const useWorkspace = create<WorkspaceState>(() => ({
  fileName: undefined,
  edited: false,
  storage: "stored",
  recent: [],
}));

export function baseName(fileName: string): string {
  return fileName.replace(/(\.game)?(\.statewood)?\.jsonc?$/i, "");
}

export function graphTitle(file: Graph, fileName: string | undefined): string {
  return file.name || (fileName && baseName(fileName)) || t("file.untitled");
}

export function currentGraph(): StoredGraph {
  const { file } = useDocument.getState();
  const { fileName, edited } = useWorkspace.getState();
  return storedGraph({ title: graphTitle(file, fileName), fileName, edited, text: JSON.stringify(toFile(file)) });
}

export async function storeNow(): Promise<void> {
  const { file } = useDocument.getState();
  try {
    await storeCurrent(currentGraph());
    if (useDocument.getState().file === file) useWorkspace.setState({ storage: "stored" });
  } catch {
    useWorkspace.setState({ storage: "failed" });
  }
}

/** Keeps every change in the browser's storage, so that work survives a reload. */
export function startAutosave(): void {
  let timer: number | undefined;
  const flush = (): void => {
    if (timer === undefined) return;
    clearTimeout(timer);
    timer = undefined;
    void storeNow();
  };
  useDocument.subscribe((state, previous) => {
    if (state.file === previous.file) return;
    const byUser = state.opened === previous.opened && state.past !== previous.past;
    useWorkspace.setState(({ edited, storage }) => ({
      edited: edited || byUser,
      storage: storage === "failed" ? storage : "pending",
    }));
    clearTimeout(timer);
    timer = window.setTimeout(flush, AUTOSAVE_DELAY_MS);
  });
  document.addEventListener("visibilitychange", flush);
  window.addEventListener("pagehide", flush);
  window.addEventListener("beforeunload", (event) => {
    flush();
    const { storage, edited } = useWorkspace.getState();
    if (storage === "failed" && edited) event.preventDefault();
  });
}
