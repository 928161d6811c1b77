// The other files of a project: those that the imported file names, and those that came with it.
import { describeCause, describePlace, type Problem } from "../../compiler/graph/problem.ts";
import { Unreadable } from "../statewood/problems.ts";
import { Refused } from "./report.ts";
import { readText } from "./text.ts";
import type { ImporterOptions, OtherFiles } from "./types.ts";

/** Groot2's projects, and the node definitions of behavior3's newer editor. They describe the trees beside them. */
export const PROJECT_FILE: RegExp = /\.(?:btproj|b3-setting)$/i;

export interface Neighbour {
  /** From the imported file's folder. */
  path: string;
  /** Absent for the imported file itself. */
  text?: string;
}

/** Files that are all in memory, such as those of one drop. */
export function givenFiles(own: string, files: ReadonlyMap<string, Uint8Array | string>): OtherFiles {
  return { own, given: [...files.keys()].filter((path) => path !== own), read: (path) => files.get(path) };
}

export function fileName(path: string): string {
  return path.split(/[\\/]/).at(-1)!.normalize().toLowerCase();
}

/** Where a path leads from the file `from`, unless that is outside the imported file's folder. */
function resolve(written: string, from: string): string | undefined {
  if (/^(?:[\\/]|\w+:)/.test(written)) return undefined;
  const steps = from.split("/").slice(0, -1);
  for (const step of written.split(/[\\/]/)) {
    if (step === ".." && steps.pop() === undefined) return undefined;
    if (!["", ".", ".."].includes(step)) steps.push(step);
  }
  return steps.join("/");
}

function movedTo(file: string, problem: Problem): Problem {
  const place = { file, ...problem.place };
  return { ...problem, place, message: `${describePlace(place)}: ${describeCause(problem)}` };
}

/** Reads another file than the imported one, so that whatever is wrong in it has that file's name. */
export function inFile<T>(file: string, problems: Problem[], read: (problems: Problem[]) => T): T {
  const found: Problem[] = [];
  try {
    return read(found);
  } catch (error) {
    const isFault = error instanceof Refused || error instanceof Unreadable;
    throw isFault ? new Refused(movedTo(file, error.problem)) : error;
  } finally {
    for (const problem of found) problems.push(movedTo(file, problem));
  }
}

export class Neighbours {
  /** The files that have become part of the import. */
  readonly used = new Set<string>();
  readonly own: string;
  private readonly files: OtherFiles | undefined;
  private readonly encoding: string | undefined;
  private readonly texts = new Map<string, string | undefined>();

  constructor({ files, encoding }: ImporterOptions) {
    this.files = files;
    this.encoding = encoding;
    this.own = files?.own ?? "";
  }

  /** The file that `from` names. Files that came together have lost their folders, so there the name is enough. */
  find(written: string, from = this.own): Neighbour | undefined {
    const exact = resolve(written, from);
    if (exact === this.own) return { path: exact };
    const namesakes = this.files?.given.filter((path) => fileName(path) === fileName(written)) ?? [];
    for (const path of [exact, namesakes.length === 1 ? namesakes[0] : undefined]) {
      const text = path && inFile(path, [], () => this.read(path));
      if (text) return { path: path!, text };
    }
    return undefined;
  }

  /** Those that came with the imported file, and are text. */
  companions(): Required<Neighbour>[] {
    return (this.files?.given ?? []).flatMap((path) => {
      try {
        return { path, text: this.read(path) ?? "" };
      } catch (error) {
        if (error instanceof Unreadable) return [];
        throw error;
      }
    });
  }

  private read(path: string): string | undefined {
    if (!this.texts.has(path)) {
      const content = this.files?.read(path);
      this.texts.set(path, content === undefined ? undefined : readText(content, this.encoding));
    }
    return this.texts.get(path);
  }
}
