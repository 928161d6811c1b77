// A folder of graphs as the files for one engine. Nothing here touches a disk, so the editor builds with it too.

import { isError, messageOf } from "../common/errors.ts";
import { GraphError, type Problem } from "../compiler/graph/problem.ts";
import type { Graph } from "../compiler/graph/types.ts";
import { isShared } from "../compiler/graph/uses.ts";
import { compileEveryVariant } from "../compiler/plan/compile.ts";
import type { Links } from "../compiler/plan/files.ts";
import { identifiers } from "../compiler/printers/names.ts";
import { GRAPH_SUFFIX } from "../formats/statewood/folder.ts";
import { carrying } from "../formats/statewood/game.ts";
import { noticeFor } from "./notice.ts";
import type { BuildOptions, Files, GraphToBuild, Target } from "./target.ts";

export interface Source {
  /** The file's path from the folder, written with `/`. */
  path: string;
  graph: Graph;
  links: Links;
}

export interface BuiltGraph {
  /** Absent if it failed. A shared file has none of its own. */
  files?: Files;
  problems: Problem[];
  /** Why it failed, if that is none of the `problems`. */
  failure?: string;
}

const withoutSuffix = (path: string): string => path.slice(0, -GRAPH_SUFFIX.length);
const fileName = (path: string): string => withoutSuffix(path).split("/").at(-1)!;

/** The `name` of each graph, by its path. Graphs of one name in several folders are told apart by those. */
export function nameGraphs(paths: readonly string[], { naming }: Target): Map<string, string> {
  if (!naming) return new Map(paths.map((path) => [path, fileName(path)]));
  const uses = new Map<string, number>();
  for (const name of paths.map(fileName)) uses.set(name, (uses.get(name) ?? 0) + 1);
  const wanted = (path: string): string => (uses.get(fileName(path)) === 1 ? fileName(path) : withoutSuffix(path));
  const names = identifiers(paths.map(wanted), { ...naming, ignoresCase: true });
  return new Map(paths.map((path) => [path, names.get(wanted(path))!]));
}

/** Adds what the engine needs with each file, and with each folder on the way to it. */
function withCompanions(files: Files, target: Target): Files {
  const companions = [...files.keys()].flatMap((path) =>
    path
      .split("/")
      .flatMap((_, at, names) => [
        ...(target.companions?.(names.slice(0, at + 1).join("/"), at < names.length - 1) ?? []),
      ]),
  );
  return new Map([...companions, ...files]);
}

/** Builds one graph with all its variants. Whatever is wrong with it is in the result, and is never thrown. */
export function buildGraph(
  { path, graph, links }: Source,
  name: string,
  target: Target,
  options: BuildOptions,
): BuiltGraph {
  if (isShared(graph)) return { files: new Map(), problems: [] };
  let problems: Problem[] = [];
  try {
    const compiled = [];
    for (const each of compileEveryVariant(graph, { links, invariants: false })) {
      if (each.isOwn) problems = problems.concat(each.problems);
      if (problems.some(isError)) return { problems };
      compiled.push(each);
    }
    const game = carrying(graph, compiled);
    const toBuild: GraphToBuild = {
      path: withoutSuffix(path),
      name,
      notice: noticeFor(path, target.version),
      source: graph,
      links,
      game,
      variants: () =>
        [...compileEveryVariant(game, { invariants: false })].flatMap(({ plan }) =>
          plan ? { name: plan.variants.at(-1), plan } : [],
        ),
    };
    return { files: withCompanions(target.print(toBuild, options), target), problems };
  } catch (error) {
    if (error instanceof GraphError) return { problems: problems.concat(error.problems) };
    return { problems, failure: messageOf(error) };
  }
}

/** What goes beside the graphs. `shipped` is the target's library as the package has it. */
export function buildLibrary(shipped: Files, target: Target, options: BuildOptions): Files {
  return withCompanions(target.library?.(shipped, options) ?? shipped, target);
}
