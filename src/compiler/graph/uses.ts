// Shared declarations: files without a root, which graphs take with `uses`. These accept damaged files.
import { mapEntries } from "./mapping.ts";
import { resolveLink } from "./paths.ts";
import type { Graph, SharedFile } from "./types.ts";
import { parseType, sameType } from "./value-types.ts";
import { isRecord, listOf } from "./values.ts";

/** The tables of names that a shared file passes on. It also passes on `owner`. */
export const SHARED_TABLES = [
  "types",
  "objects",
  "blackboard",
  "events",
  "host",
  "conditions",
  "curves",
  "queries",
  "claims",
] as const;

export type SharedTable = (typeof SHARED_TABLES)[number];

/** All the keys that a shared file may have. */
export const SHARED_KEYS = [
  "$schema",
  "statewood",
  "name",
  "note",
  "uses",
  "owner",
  "variants",
  "graphs",
  ...SHARED_TABLES,
];

/** The version that added files without a root. */
export const SHARED_SINCE = 2;

/** No node can have this id. */
const STAND_IN = "/";

/** Whether a file holds only declarations, as it is written or as `asGraph` gives it. */
export function isShared({ root }: Graph | SharedFile): boolean {
  return root === undefined || (isRecord(root) && root.id === STAND_IN && Object.keys(root).length === 1);
}

const withStandIn = new WeakMap<SharedFile, Graph>();

/** Tools hold a shared file with an empty stand-in for a root, so that whatever works on a graph works on it too. */
export function asGraph(file: Graph | SharedFile): Graph {
  if (file.root !== undefined) return file;
  if (!withStandIn.has(file)) withStandIn.set(file, { ...file, root: { id: STAND_IN } });
  return withStandIn.get(file)!;
}

/** The file, and those that it carries, without stand-ins. */
export function asWritten(file: Graph | SharedFile): Graph | SharedFile {
  if (!isRecord(file)) return file;
  return mapEntries(file, (value, key) => {
    if (key === "graphs") return mapEntries(value, (carried) => asWritten(carried as Graph));
    return key === "root" && isShared(file) ? undefined : value;
  });
}

/** The paths in `uses`, as they are written. */
export function writtenUses({ uses, statewood }: Graph | SharedFile): string[] {
  const written = statewood >= SHARED_SINCE && Array.isArray(uses) ? listOf(uses) : [];
  return written.filter((each) => typeof each === "string" && each !== "");
}

/** The shared files that the graph at `path` takes, however indirectly, by path. Each comes after those that it uses. */
export function usedFiles(
  graph: Graph,
  path: string | undefined,
  find: (path: string) => Graph | undefined,
): Map<string, Graph> {
  const used = new Map<string, Graph>();
  const seen = new Set([path]);
  const visit = (user: Graph, from: string | undefined): void => {
    for (const at of writtenUses(user).map((written) => resolveLink(from, written))) {
      const file = seen.has(at) ? undefined : find(at);
      seen.add(at);
      if (!file || !isShared(file)) continue;
      visit(file, at);
      used.set(at, file);
    }
  };
  visit(graph, path);
  return used;
}

/** A graph with all that it takes from shared files. */
export interface WithShared {
  /** As if it had declared everything itself. A variable that it declares again has the keys that it left out. */
  graph: Graph;
  /** The path of the shared file that first declares a name, even if the graph repeats it. None if only the graph does. */
  homeOf(table: SharedTable, name: string): string | undefined;
}

/** `used` is as `usedFiles` gives it. Where files disagree, which is an error, the first counts. */
export function withShared(graph: Graph, used: ReadonlyMap<string, Graph>): WithShared {
  if (used.size === 0) return { graph, homeOf: () => undefined };
  const whole: Record<string, unknown> = { ...graph };
  const homes = new Map<SharedTable, Map<string, string | undefined>>();
  const files = [...used, [undefined, graph] as const];
  for (const table of SHARED_TABLES) {
    const entries = new Map<string, unknown>();
    const home = new Map<string, string | undefined>();
    for (const [path, file] of files) {
      for (const [name, written] of Object.entries<unknown>(isRecord(file[table]) ? file[table] : {})) {
        const first = entries.get(name);
        if (!home.has(name)) {
          entries.set(name, written);
          home.set(name, path);
        } else if (path === undefined && table === "blackboard" && isRecord(first) && isRecord(written)) {
          if (sameType(parseType(`${first.type}`), parseType(`${written.type}`)))
            entries.set(name, { ...first, ...written });
        }
      }
    }
    homes.set(table, home);
    if (entries.size > 0) whole[table] = Object.fromEntries(entries);
  }
  const owner = files.find(([, file]) => file.owner !== undefined)?.[1].owner;
  if (owner !== undefined) whole.owner = owner;
  return { graph: whole as unknown as Graph, homeOf: (table, name) => homes.get(table)!.get(name) };
}
