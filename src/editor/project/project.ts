// The graphs of one folder, as one tab has them. An edit takes effect at once, and the storage follows.
import { mergeGraphs } from "../../analysis/merge/merge.ts";
import { toEditable, toFile } from "../../edits/set-aside.ts";
import { Archive, type Deletion } from "./folder/archive.ts";
import {
  asStored,
  bytesToWrite,
  contentOf,
  draftOf,
  type FolderFile,
  isUnsaved,
  storedGraph,
  toBeWritten,
  withoutStaleGraph,
} from "./folder/file.ts";
import { placesToRestore } from "./folder/moves.ts";
import { commonFolder, freePath } from "./folder/paths.ts";
import { Sync } from "./folder/sync.ts";
import { type History, nextStep, type Step, type View, withLayouts, withStep } from "./history.ts";
import { reverse } from "./reverse.ts";
import type { FileStorage } from "./storage/storage.ts";
import { FileTable } from "./table.ts";
import { applied, type Transaction } from "./transaction.ts";

export interface TransactionOptions {
  /**
   * - `edit`, the default, is a step to undo in the open file and in those that it changes.
   * - `file` is an action of the list of files. Whatever it removes goes to Recently deleted.
   * - `layout` is given to a graph that had none. It is no step, and is not written until the user edits.
   * - `unrecorded` is written, and is no step.
   */
  kind?: "edit" | "file" | "layout" | "unrecorded";
  /** Edits in a row with the same key are one step, until `endGesture` or `cancelGesture`. */
  coalesce?: string;
  /** What is displayed now, for undo to return to, and what is to be displayed afterwards. */
  from?: View;
  to?: View;
}

export class Project extends FileTable {
  readonly archive: Archive = new Archive(this);
  readonly sync: Sync = new Sync(this, this.archive);

  /** Starts on a storage, and reads it. */
  load(storage: FileStorage): Promise<void> {
    this.store.setState({ storage });
    return this.sync.refresh();
  }

  /** Opens a file. A draft that was never edited goes as it is left. */
  open(path: string): void {
    const { path: left, opened, history } = this.state;
    const files = new Map(this.state.files);
    const previous = left === path ? undefined : files.get(left);
    if (previous?.stored || (previous && isUnsaved(previous))) files.set(left, withoutStaleGraph(previous));
    else if (previous) files.delete(left);
    this.store.setState({ files, path, opened: opened + 1, history: { ...history, gesture: undefined } });
  }

  /** Adds a file at the free path that is most like `wanted`, with no step to undo. Returns that path. */
  add(wanted: string, file: FolderFile): string {
    const path = freePath(wanted, this.state.files);
    this.set([[path, file]]);
    return path;
  }

  transact(transaction: Transaction, options: TransactionOptions = {}): void {
    const { kind = "edit", coalesce } = options;
    this.commit(transaction, options, (step, history) => {
      if (!step || kind === "unrecorded") return history;
      return kind === "layout" ? withLayouts(history, step.differences) : withStep(history, step, coalesce);
    });
  }

  /** Closes the growing step, so that the next edit starts another. */
  endGesture(): void {
    const { history } = this.state;
    if (history.gesture) this.store.setState({ history: { ...history, gesture: undefined } });
  }

  /** Takes back the edits made under `key` since the last `endGesture`, leaving nothing to undo or redo. */
  cancelGesture(key: string): void {
    const { gesture, past } = this.state.history;
    if (gesture?.key !== key) return;
    this.takeBack(past.at(-1), undefined, () => ({ past: past.slice(0, -1), future: gesture.future }));
  }

  undo(from?: View): void {
    const { past, future } = this.state.history;
    const step = nextStep(past, this.at(this.state.path)?.id);
    this.takeBack(step, from, (undone) => ({
      past: past.toSpliced(past.lastIndexOf(step!), 1),
      future: undone ? [...future, undone] : future,
    }));
  }

  redo(from?: View): void {
    const { past, future } = this.state.history;
    const step = nextStep(future, this.at(this.state.path)?.id);
    this.takeBack(step, from, (redone) => ({
      past: redone ? [...past, redone] : past,
      future: future.toSpliced(future.lastIndexOf(step!), 1),
    }));
  }

  /** Brings back an entry of Recently deleted, with links that follow what has moved since. Returns the paths. */
  restore(deletion: Deletion): string[] {
    const { files, storage, deleted } = this.state;
    if (!deleted.includes(deletion)) return [];
    const gone = deletion.files.map(({ path, bytes }) => [path, draftOf(bytes, storage.encoding, true)] as const);
    const create = placesToRestore(gone, this.archive.movesSince(deletion.id), files);
    this.archive.forget(deletion.id);
    this.transact({ create }, { kind: "file" });
    return create.map(([path]) => path);
  }

  /** Ends a conflict with the changes of both sides. Returns whether some clash, so that the graph holds both. */
  merge(path: string, theirsAs: string): boolean {
    const file = this.at(path)!;
    const [base, ours, theirs] = [toFile(file.base!), toFile(file.graph!), toFile(storedGraph(file)!)];
    const merged = mergeGraphs({ base, ours, theirs });
    this.keepMine(path, theirsAs, { graph: toEditable(merged.graph) });
    return merged.conflicts.length > 0;
  }

  /** Ends a conflict. The stored version goes to Recently deleted, under the path `theirsAs`. */
  keepMine(path: string, theirsAs: string, changes: Partial<FolderFile> = {}): void {
    const { id, graph, stored } = this.at(path)!;
    this.archive.keep(theirsAs, [{ path: theirsAs, bytes: stored!.bytes }], id);
    const settled = { conflict: false, base: undefined, unreadable: !graph, problems: [], saved: undefined };
    this.change(path, { ...settled, ...changes });
  }

  /** Ends a conflict. This page's version goes under the path `mineAs`: to a file if `both`, or to Recently deleted. */
  takeTheirs(path: string, mineAs: string, both: boolean): string {
    const file = this.at(path)!;
    const bytes = bytesToWrite(file);
    const shown = file.unreadable ? (file.source?.graphs.at(-1) ?? file.graph) : file.graph;
    const theirs = asStored(file.stored!, { ...file, graph: shown });
    this.set([[path, path === this.state.path ? theirs : withoutStaleGraph(theirs)]]);
    if (both) return this.add(mineAs, toBeWritten(draftOf(bytes, file.encoding, true)));
    this.archive.keep(mineAs, [{ path: mineAs, bytes }]);
    return mineAs;
  }

  private takeBack(step: Step | undefined, from: View | undefined, record: (reversal?: Step) => History): void {
    if (!step) return;
    const recorded = step.deletion === undefined ? undefined : this.archive.movesSince(step.deletion);
    const { transaction, reversal } = reverse(step, this.state, recorded);
    if (reversal.unreadable.length === 0) {
      const open = this.at(this.state.path)?.id;
      const to = step.home === open && step.view ? { ...step.view } : undefined;
      if (step.deletion !== undefined) this.archive.forget(step.deletion);
      this.commit(transaction, { kind: step.isFileAction ? "file" : "edit", from, to }, record);
    }
    this.tell({ kind: "reversed", ...reversal });
  }

  /** `record` gives the history afterwards. It gets no step if the transaction changed nothing. */
  private commit(
    transaction: Transaction,
    { kind, from, to }: TransactionOptions,
    record: (step: Step | undefined, history: History) => History,
  ): void {
    const before = this.state;
    const { state, ...changes } = applied(before, transaction, kind === "layout");
    const { differences, removed, moved } = changes;
    const isFileAction = kind === "file";
    const deletion = isFileAction && removed.length > 0 ? this.keepDeleted(removed) : undefined;
    if (removed.length > 0) this.sync.remove(removed, deletion);
    if (moved.length > 0) this.sync.move(moved);
    const home = before.files.get(before.path)?.id;
    const step = { ...changes, home, view: from, movesBefore: before.moves.length, isFileAction, deletion };
    const history = record(differences.size + removed.length + moved.length > 0 ? step : undefined, before.history);
    this.store.setState({ ...state, history, view: to ?? before.view, isRearranging: this.sync.hasPending });
  }

  private keepDeleted(removed: Step["removed"]): string {
    // The other side of a conflict has an entry of its own, which undo leaves there.
    for (const [path, { id, conflict, stored }] of removed) {
      if (conflict) this.archive.keep(path, [{ path, bytes: stored!.bytes }], id);
    }
    const files = removed.map(([path, file]) => ({ path, bytes: contentOf(file) }));
    const paths = removed.map(([path]) => path);
    return this.archive.keep(paths.length === 1 ? paths[0]! : commonFolder(paths) || paths[0]!, files);
  }
}
