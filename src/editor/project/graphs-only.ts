// A save changes each file's record in turn, and must not make every list of the folder be worked out again each time.
import type { Files } from "./folder/file.ts";
import { useWorkspace } from "./workspace.ts";

let seen: Files = new Map();
let kept = seen;

function isSameAsKept(files: Files): boolean {
  for (const [path, { graph, unreadable }] of files) {
    const old = kept.get(path);
    if (!old || old.graph !== graph || old.unreadable !== unreadable) return false;
  }
  return files.size === kept.size;
}

/** The folder's files, for whatever reads only their paths, their graphs and whether they can be read. */
export function useGraphFiles(): Files {
  return useWorkspace(({ files }) => {
    if (files !== seen && !isSameAsKept(files)) kept = files;
    seen = files;
    return kept;
  });
}
