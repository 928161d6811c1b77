// Builds a folder for one target, and on later runs only the graphs that a change has reached.

import { join } from "node:path";
import { buildGraph, buildLibrary, nameGraphs } from "../../build/build.ts";
import { LIBRARY } from "../../build/manifest.ts";
import { TARGETS } from "../../build/registry.ts";
import type { Failure } from "../../build/status.ts";
import type { Files, Target } from "../../build/target.ts";
import { isError } from "../../common/errors.ts";
import { graphsIn, isFile } from "../disk.ts";
import { openGraphFile } from "../foreign-file.ts";
import { linkedPath } from "../graph-file.ts";
import { Refusal } from "../output.ts";
import { Revisions } from "../revisions.ts";
import type { Output } from "./config.ts";
import { readLibrary } from "./library.ts";
import { type Changes, OutputFolder } from "./output-folder.ts";

interface Result {
  name: string;
  /** The revision of each file that it read or looked for. */
  inputs: Map<string, string>;
  files?: Files;
  /** Why it failed, if not for errors in the graph. */
  cause?: string;
}

export interface Outcome extends Changes {
  /** How many graphs have output that is up to date. */
  built: number;
  failures: Failure[];
}

export interface Listener {
  /** A graph is about to be built. */
  progress(path: string, index: number, total: number): void;
  /** Errors and warnings, with their places. */
  problems(lines: readonly string[]): void;
}

export class Builder {
  readonly output: Output;
  private readonly folder: string;
  private readonly encoding: string | undefined;
  private readonly revisions = new Revisions();
  private results = new Map<string, Result>();

  constructor(folder: string, output: Output, encoding?: string) {
    this.folder = folder;
    this.output = output;
    this.encoding = encoding;
  }

  /** Whether a graph, or a file that one reads, has changed since the last run. */
  hasChanges(): boolean {
    const paths = graphsIn(this.folder);
    return paths.length !== this.results.size || paths.some((path) => !this.isCurrent(this.results.get(path)));
  }

  /** A trial writes nothing. Throws a `Refusal` if a folder cannot be read or written. */
  async run(listener: Listener, isTrial = false): Promise<Outcome> {
    const entry = TARGETS.find(({ name }) => name === this.output.for)!;
    const target = await entry.load();
    const names = nameGraphs(graphsIn(this.folder), target);
    const results = new Map<string, Result>();
    for (const [path, name] of names) {
      const last = this.results.get(path);
      const isCurrent = last?.name === name && this.isCurrent(last);
      if (!isCurrent) listener.progress(join(this.folder, path), results.size, names.size);
      results.set(path, isCurrent ? last : this.build(path, name, target, listener));
    }
    this.results = results;

    const built = new Map<string, Files | undefined>([
      [LIBRARY, buildLibrary(readLibrary(entry), target, this.output)],
    ]);
    for (const [path, { files }] of results) built.set(path, files);
    const changes = new OutputFolder(this.folder, this.output.out, entry.name, target).update(built, isTrial);
    const failures: Failure[] = [
      ...[...results].flatMap(([path, { files, cause }]) => (files ? [] : { path, cause })),
      ...Array.from(changes.blocked, ([path, cause]) => ({ path: path === LIBRARY ? undefined : path, cause })),
    ];
    const good = [...results].filter(([path, { files }]) => files?.size && !changes.blocked.has(path));
    return { ...changes, built: good.length, failures };
  }

  private revisionOf(path: string): string {
    try {
      return isFile(path) ? this.revisions.of(path) : "missing";
    } catch {
      return "unreadable";
    }
  }

  private isCurrent(result: Result | undefined): boolean {
    return result !== undefined && [...result.inputs].every(([path, revision]) => this.revisionOf(path) === revision);
  }

  private build(path: string, name: string, target: Target, listener: Listener): Result {
    const full = join(this.folder, path);
    // Each revision is taken before its file is read, so a save in between leads to another build.
    const inputs = new Map([[full, this.revisionOf(full)]]);
    try {
      const file = openGraphFile(full, this.encoding);
      const links = (link: string): unknown => {
        const linked = linkedPath(full, link);
        if (!inputs.has(linked)) inputs.set(linked, this.revisionOf(linked));
        return file.links(link);
      };
      const built = file.graph && buildGraph({ path, graph: file.graph, links }, name, target, this.output);
      file.report([...file.problems, ...(built?.problems ?? [])], listener.problems);
      return { name, inputs, files: file.problems.some(isError) ? undefined : built?.files, cause: built?.failure };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return { name, inputs, cause: error.message };
    }
  }
}
