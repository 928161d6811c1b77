// A save changes each file's record in turn, and must not make every list of the folder be worked out again each time.
import { useShallow } from "zustand/react/shallow";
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

function graphFiles({ files }: { files: Files }): Files {
  if (files !== seen && !isSameAsKept(files)) kept = files;
  seen = files;
  return kept;
}

/** The folder's files, for whatever reads only their paths, their graphs and whether they can be read. */
export function useGraphFiles(): Files {
  return useWorkspace(graphFiles);
}

/** A list of paths made from those. Its rows are not drawn again for an edit that leaves it the same. */
export function usePaths(list: (files: Files) => string[]): string[] {
  const known = new WeakMap<Files, string[]>();
  return useWorkspace(
    useShallow((state) => {
      const files = graphFiles(state);
      if (!known.has(files)) known.set(files, list(files));
      return known.get(files)!;
    }),
  );
}
