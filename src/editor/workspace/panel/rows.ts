import type { Files } from "../workspace.ts";

export interface Row {
  /** A folder's path ends in `/`. */
  path: string;
  depth: number;
}

const byName = new Intl.Collator(undefined, { numeric: true }).compare;

/** The folders and files to list: folders first, without what is folded away or does not match every searched word. */
export function rowsOf(files: Files, search: string, folded: ReadonlySet<string>): Row[] {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const paths = [...files]
    .filter(([path, { graph }]) => words.every((word) => `${path} ${graph?.name ?? ""}`.toLowerCase().includes(word)))
    .map(([path]) => path);
  const below = (folder: string, inside: readonly string[], depth: number): Row[] => {
    const entries = new Set(inside.map((path) => path.slice(0, path.indexOf("/", folder.length) + 1 || undefined)));
    return [...entries]
      .sort((a, b) => Number(b.endsWith("/")) - Number(a.endsWith("/")) || byName(a, b))
      .flatMap((path) => {
        const isOpen = path.endsWith("/") && (words.length > 0 || !folded.has(path));
        return [
          { path, depth },
          ...(isOpen
            ? below(
                path,
                inside.filter((each) => each.startsWith(path)),
                depth + 1,
              )
            : []),
        ];
      });
  };
  return below("", paths, 0);
}
