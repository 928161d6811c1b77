// The list that a build leaves in its output folder, by which the next build knows what is its own.

import { checksum } from "../formats/statewood/seal.ts";
import type { Files } from "./target.ts";

export interface Entry {
  /** From the output folder. */
  path: string;
  /** The graph file that it was built from, or `LIBRARY`. */
  source: string;
  checksum: string;
}

export const LIBRARY = "";

/** Each target has its own, so several can share a folder. Godot and Unity pass over a name that starts with a dot. */
export const manifestName = (target: string): string => `.statewood-build-${target}`;

export interface Gathered {
  files: Files;
  entries: Entry[];
  /** Why nothing of a source can be written. */
  blocked: Map<string, string>;
}

/** Puts the files of all sources together. One that has an obstacle to any of its files gives none. */
export function gather(
  built: ReadonlyMap<string, Files | undefined>,
  obstacleTo?: (source: string, path: string, text: string) => string | undefined,
): Gathered {
  const { files, entries, blocked }: Gathered = { files: new Map(), entries: [], blocked: new Map() };
  for (const [source, own = new Map() as Files] of built) {
    for (const [path, text] of own) {
      const isTaken = (files.get(path) ?? text) !== text;
      const obstacle = isTaken
        ? `${path} belongs to another graph, or to the library. Rename this graph.`
        : obstacleTo?.(source, path, text);
      if (obstacle && !blocked.has(source)) blocked.set(source, obstacle);
    }
    for (const [path, text] of blocked.has(source) ? [] : own) {
      files.set(path, text);
      entries.push({ path, source, checksum: checksum(text) });
    }
  }
  return { files, entries, blocked };
}

const FOLDER_LINE = "Built from ";

/** With a blank line between entries, git merges changes to neighbouring ones. `folder` is that of the graphs. */
export function writeManifest(entries: readonly Entry[], folder?: string): string {
  const lines = new Set(entries.map(({ path, source, checksum }) => JSON.stringify([path, source, checksum])));
  const heading = "The files that statewood build wrote here. It touches no others. Commit this with them.";
  const origin = folder === undefined ? [] : [FOLDER_LINE + folder];
  return `${[heading, ...origin, ...[...lines].sort()].join("\n\n")}\n`;
}

function entryOn(line: string): Entry[] {
  try {
    const [path, source, checksum] = JSON.parse(line);
    return [path, source, checksum].every((each) => typeof each === "string") ? [{ path, source, checksum }] : [];
  } catch {
    return [];
  }
}

/** Any other line is passed over, so both sides of a merge conflict count. */
export function readManifest(text: string): Entry[] {
  return text.split("\n").flatMap((line) => (line.startsWith("[") ? entryOn(line) : []));
}

/** The folder of the graphs, from the output folder. A merge conflict may give two, and a zip gives none. */
export function foldersIn(manifest: string): string[] {
  return manifest.split("\n").flatMap((line) => (line.startsWith(FOLDER_LINE) ? [line.slice(FOLDER_LINE.length)] : []));
}
