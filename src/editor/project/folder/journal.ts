// Edits that are not saved yet are also kept in `localStorage`, which is written before a closing page is gone.
// Each tab has its own entries, and the next page on the folder takes over those of a tab that has closed.
import type { Graph } from "../../../runtime/graph/types.ts";
import { randomId } from "../storage/browser.ts";
import { fileAt, setFiles, useWorkspace } from "../workspace.ts";
import { baseOf, draftOf, type FolderFile, isUnsaved, textOf, unsavedFile } from "./file.ts";
import { freePath } from "./paths.ts";

const VERSION = 1;
const TAB = randomId();

interface Entry {
  path: string;
  /** The revision that was edited. Absent for a new file, and for one in conflict. */
  revision?: string;
  text: string;
  /** What was edited, for a merge. It doubles the entry, so it is kept only for an edit that is stuck. */
  base?: string;
}

function entryOf(path: string, file: FolderFile): Entry {
  const { graph, stored, conflict, failure } = file;
  const base = conflict || failure ? baseOf(file) : undefined;
  return { path, revision: conflict ? undefined : stored?.revision, text: textOf(graph!), base: base && textOf(base) };
}

const graphIn = (text: string): Graph | undefined => draftOf(new TextEncoder().encode(text)).graph;

function prefix(): string {
  return `statewood.unsaved.${useWorkspace.getState().storage.id}.`;
}

export function writeJournal(): void {
  const edits = [...useWorkspace.getState().files]
    .filter(([, file]) => isUnsaved(file))
    .map(([path, file]) => entryOf(path, file));
  try {
    if (edits.length === 0) localStorage.removeItem(prefix() + TAB);
    else localStorage.setItem(prefix() + TAB, JSON.stringify({ version: VERSION, edits }));
    useWorkspace.setState({ atRisk: false });
  } catch {
    useWorkspace.setState({ atRisk: edits.length > 0 });
  }
}

function recover({ path, revision, text, base }: Entry): void {
  const found = fileAt(path);
  const graph = graphIn(text);
  if (!graph || (found?.graph && textOf(found.graph) === text)) return;
  if (found && isUnsaved(found)) setFiles([[freePath(path, useWorkspace.getState().files), unsavedFile(graph)]]);
  else {
    const conflict = !!found?.stored && found.stored.revision !== revision;
    setFiles([
      [path, { ...unsavedFile(graph), ...found, graph, conflict, base: conflict && base ? graphIn(base) : undefined }],
    ]);
  }
}

function takeOver(key: string): void {
  try {
    const { version, edits } = JSON.parse(localStorage.getItem(key) ?? "{}");
    if (version !== VERSION) return;
    for (const edit of edits) recover(edit);
    localStorage.removeItem(key);
    writeJournal();
  } catch {
    // An entry that cannot be understood is left for the editor that wrote it.
  }
}

function journalKeys(): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix()));
  } catch {
    return [];
  }
}

/** A tab holds the lock of its entries while it lives. Those of a living tab are taken over when it closes. */
export async function recoverUnsaved(): Promise<void> {
  const keys = journalKeys();
  // Without HTTPS, a page has no locks.
  if (!navigator.locks) return keys.forEach(takeOver);
  void navigator.locks.request(prefix() + TAB, () => new Promise(() => {}));
  const { held = [] } = await navigator.locks.query();
  for (const key of keys) {
    const taking = navigator.locks.request(key, () => takeOver(key));
    if (!held.some(({ name }) => name === key)) await taking;
  }
}
