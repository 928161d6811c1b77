import type { Graph } from "../../../compiler/graph/types.ts";
import { StorageFailure } from "../../../formats/statewood/folder.ts";
import { textOf } from "../folder/file.ts";
import { Project } from "../project.ts";
import type { FileStorage } from "../storage/storage.ts";

/** With `silent`, a change is made and its answer is lost. */
export type Trouble = "none" | "full" | "read-only" | "offline" | "silent";

/** A folder in memory, in which a file's text is its revision. Every call yields, so that tabs can come between. */
export class FakeDisk {
  readonly files = new Map<string, string>();
  readonly records = new Map<string, string>();
  trouble: Trouble = "none";
  /** Hears each write, with the text that it replaces. */
  onWrite?: (text: string, old: string | undefined) => void;

  constructor(graphs: Record<string, Graph> = {}) {
    for (const [path, graph] of Object.entries(graphs)) this.put(path, graph);
  }

  put(path: string, graph: Graph): void {
    this.files.set(path, textOf(graph));
  }

  graph(path: string): Graph {
    return JSON.parse(this.files.get(path)!);
  }

  move(from: string, to: string): void {
    this.files.set(to, this.files.get(from)!);
    this.files.delete(from);
  }

  /** A tab on this folder. */
  async open(path: string): Promise<Project> {
    const project = new Project(this.storage());
    await project.sync.refresh();
    project.open(path);
    return project;
  }

  private async ask<T>(answer: () => T): Promise<T> {
    await Promise.resolve();
    if (this.trouble === "offline") throw new StorageFailure("offline");
    return answer();
  }

  private change(expected: Record<string, string | undefined>, make: () => unknown): Promise<void> {
    return this.ask(() => {
      if (this.trouble === "full" || this.trouble === "read-only") throw new StorageFailure(this.trouble);
      if (Object.entries(expected).some(([path, text]) => this.files.get(path) !== text))
        throw new StorageFailure("changed");
      make();
      if (this.trouble === "silent") throw new StorageFailure("offline");
    });
  }

  private storage(): FileStorage {
    return {
      kind: "server",
      id: "fake",
      records: {
        list: () => this.ask(() => [...this.records.keys()]),
        read: (name) => this.ask(() => this.records.get(name) ?? ""),
        write: (name, text) => this.change({}, () => this.records.set(name, text)),
        remove: (name) => this.change({}, () => this.records.delete(name)),
      },
      list: () => this.ask(() => Array.from(this.files, ([path, revision]) => ({ path, revision }))),
      read: (path) =>
        this.ask(() => {
          const revision = this.files.get(path);
          if (revision === undefined) throw new StorageFailure("missing");
          return { bytes: new TextEncoder().encode(revision), revision };
        }),
      write: async (path, bytes, expected) => {
        const text = new TextDecoder().decode(bytes);
        await this.change({ [path]: expected }, () => {
          this.files.set(path, text);
          this.onWrite?.(text, expected);
        });
        return text;
      },
      remove: (path, expected) => this.change({ [path]: expected }, () => this.files.delete(path)),
      move: (path, to, expected) => this.change({ [path]: expected, [to]: undefined }, () => this.move(path, to)),
      watch: () => {},
    };
  }
}
