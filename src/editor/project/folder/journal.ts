// Edits that are not saved yet are also kept in `localStorage`, which is written before a closing page is gone.
// Those that are stuck move on to the folder's records, where a page at any address finds them.
// Each tab has its own entry, and the next page on the folder takes over that of a tab that has closed.
import type { Graph } from "../../../compiler/graph/types.ts";
import type { Project } from "../project.ts";
import { randomId } from "../storage/browser.ts";
import { baseOf, draftOf, type FolderFile, isUnsaved, textOf, unsavedFile } from "./file.ts";
import { following } from "./moves.ts";

const VERSION = 1;
const RECORD_PREFIX = "unsaved-";

interface JournalEntry {
  path: string;
  /** The revision that was edited. Absent for a new file, and for one in conflict. */
  revision?: string;
  text: string;
  /** What was edited, for a merge. It doubles the entry, so it is kept only for an edit that is stuck. */
  base?: string;
}

function entryOf(path: string, file: FolderFile): JournalEntry {
  const { graph, stored, conflict, failure } = file;
  const base = conflict || failure ? baseOf(file) : undefined;
  return { path, revision: conflict ? undefined : stored?.revision, text: textOf(graph!), base: base && textOf(base) };
}

const graphIn = (text: string): Graph | undefined => draftOf(new TextEncoder().encode(text)).graph;

function localKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

export class Journal {
  private readonly project: Project;
  private readonly tab = randomId();
  private readonly prefix: string;
  /** What this tab's record in the folder holds. */
  private recorded = "";
  private recording: Promise<void> = Promise.resolve();

  constructor(project: Project) {
    this.project = project;
    this.prefix = `statewood.unsaved.${project.state.storage.id}.`;
  }

  /** Keeps in the browser what the folder's record does not hold. It is done at once, so a closing page can call it. */
  write(): void {
    const text = this.text();
    const isHeld = text === this.recorded;
    try {
      if (isHeld) localStorage.removeItem(this.prefix + this.tab);
      // With no edits left, this says that the folder's record is out of date.
      else localStorage.setItem(this.prefix + this.tab, text || JSON.stringify({ version: VERSION, edits: [] }));
      this.project.store.setState({ atRisk: false });
    } catch {
      this.project.store.setState({ atRisk: !isHeld && text !== "" });
    }
  }

  /** Brings the folder's record up to date, if the storage can be written. */
  record(): Promise<void> {
    this.recording = this.recording.then(async () => {
      const { files, storage } = this.project.state;
      const isStuck = [...files.values()].some((file) => isUnsaved(file) && (file.conflict || file.failure));
      const text = isStuck ? this.text() : "";
      if (text === this.recorded) return this.write();
      const name = RECORD_PREFIX + this.tab;
      try {
        await (text === "" ? storage.records.remove(name) : storage.records.write(name, text));
        this.recorded = text;
      } catch {
        // The browser holds the edits, and the bar says why they are not saved.
      }
      this.write();
    });
    return this.recording;
  }

  /** A tab holds the lock of its entry while it lives. That of a living tab is taken over when it closes. */
  async recover(): Promise<void> {
    const after = (prefix: string, names: string[]): string[] =>
      names.filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length));
    const records = await this.project.state.storage.records.list().catch(() => []);
    const tabs = new Set([...after(this.prefix, localKeys()), ...after(RECORD_PREFIX, records)]);
    // Without HTTPS, a page has no locks.
    const { locks } = navigator as Partial<Navigator>;
    void locks?.request(this.prefix + this.tab, () => new Promise(() => {}));
    const { held = [] } = (await locks?.query()) ?? {};
    for (const tab of tabs) {
      const taking = locks ? locks.request(this.prefix + tab, () => this.takeOver(tab)) : this.takeOver(tab);
      if (!held.some(({ name }) => name === this.prefix + tab)) await taking;
    }
  }

  private text(): string {
    const edits = [...this.project.state.files]
      .filter(([, file]) => file.graph && isUnsaved(file))
      .map(([path, file]) => entryOf(path, file));
    return edits.length === 0 ? "" : JSON.stringify({ version: VERSION, edits });
  }

  private async takeOver(tab: string): Promise<void> {
    const { records } = this.project.state.storage;
    const key = this.prefix + tab;
    try {
      // The browser's entry is never older than the folder's.
      const isLocal = localKeys().includes(key);
      const { version, edits } = JSON.parse(
        isLocal ? localStorage.getItem(key)! : await records.read(RECORD_PREFIX + tab),
      );
      if (version !== VERSION) return;
      for (const edit of edits) this.restore(edit);
      if (isLocal) localStorage.removeItem(key);
      await this.record();
      await records.remove(RECORD_PREFIX + tab);
    } catch {
      // An entry that cannot be understood is left for the editor that wrote it.
    }
  }

  private restore({ path: written, revision, text, base }: JournalEntry): void {
    const { project } = this;
    const moved = following(project.archive.movesSince())(written);
    const path = revision !== undefined && !project.at(written) && project.at(moved) ? moved : written;
    const found = project.at(path);
    const graph = graphIn(text);
    if (!graph || (found?.graph && textOf(found.graph) === text)) return;
    if (found && isUnsaved(found)) project.add(path, unsavedFile(graph));
    else {
      const conflict = !!found?.stored && found.stored.revision !== revision;
      const file = { ...unsavedFile(graph), ...found, graph, conflict };
      project.set([[path, { ...file, base: conflict && base ? graphIn(base) : undefined }]]);
    }
    this.write();
  }
}
