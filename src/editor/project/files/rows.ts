import type { Files } from "../folder/file.ts";
import { byName, stemOf } from "../folder/paths.ts";

/** The paths to list, without what is folded away or lacks a searched word. Folders come first, and end in `/`. */
export function rowsOf(files: Files, search: string, folded: ReadonlySet<string>): string[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const paths = [...files]
    .filter(([path, { graph }]) => words.every((word) => `${path} ${graph?.name ?? ""}`.toLowerCase().includes(word)))
    .map(([path]) => path);
  const below = (folder: string, inside: readonly string[]): string[] => {
    const entries = new Set(inside.map((path) => path.slice(0, path.indexOf("/", folder.length) + 1 || undefined)));
    return [...entries]
      .sort((a, b) => Number(b.endsWith("/")) - Number(a.endsWith("/")) || byName(stemOf(a), stemOf(b)))
      .flatMap((path) => {
        const isOpen = path.endsWith("/") && (words.length > 0 || !folded.has(path));
        return [
          path,
          ...(isOpen
            ? below(
                path,
                inside.filter((each) => each.startsWith(path)),
              )
            : []),
        ];
      });
  };
  return below("", paths);
}
