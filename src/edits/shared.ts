// Edits of a graph that takes declarations from shared files. A copy of one in the graph would have to stay equal to it.
import { setIn, valueIn } from "../analysis/editing/address.ts";
import { declarationsOf, mapGraphs } from "../analysis/editing/graphs.ts";
import { patch } from "../analysis/editing/records.ts";
import type { Path } from "../compiler/graph/problem.ts";
import type { Graph } from "../compiler/graph/types.ts";
import { SHARED_TABLES } from "../compiler/graph/uses.ts";
import { own } from "../compiler/graph/values.ts";

/** `part`, which has copies of what it needs from `graph`, using that graph's shared files in place of those copies. */
export function sharingWith(file: Graph, graph: Graph, part: Graph): Graph {
  if (!graph.uses) return part;
  const { graph: whole, homeOf } = declarationsOf(file, graph);
  const owner = whole.owner === graph.owner ? part.owner : undefined;
  const tables = SHARED_TABLES.map((table) => {
    // A variable that the graph declares again keeps its own default.
    const kept = Object.entries<unknown>(part[table] ?? {}).flatMap(([name, copy]) => {
      const again = table === "blackboard" ? own(graph.blackboard, name) : undefined;
      return homeOf(table, name) === undefined ? [[name, copy]] : again ? [[name, again]] : [];
    });
    return [table, kept.length > 0 ? Object.fromEntries(kept) : undefined];
  });
  const { statewood, ...rest } = patch(part, { ...Object.fromEntries(tables), owner });
  return { statewood, uses: graph.uses, ...rest };
}

/** A file after a change of its own graph's declarations, with each entry changed in the file that declares it. */
export function changeWhereDeclared(file: Graph, change: (graph: Graph) => Graph): Graph {
  const { graph: whole, homeOf } = declarationsOf(file);
  if (whole === file) return change(file);
  const after = change(whole);
  const keys = new Set([...Object.keys(whole), ...Object.keys(after)]);
  const paths = [...keys].flatMap((key): [path: Path, home: string | undefined][] => {
    const table = SHARED_TABLES.find((each) => each === key);
    if (!table) return [[[key], undefined]];
    const names = Object.keys({ ...whole[table], ...after[table] });
    return names.map((name) => [[table, name], homeOf(table, name)]);
  });
  const changed = paths.filter(([path]) => valueIn(whole, path) !== valueIn(after, path));
  return mapGraphs(file, (graph, at) =>
    changed.reduce((rest, [path, home]) => {
      const [was, now] = [valueIn(whole, path), valueIn(after, path)] as Record<string, unknown>[];
      if (home === undefined || path[0] !== "blackboard" || !now) return home === at ? setIn(rest, path, now) : rest;
      // A variable's keys are spread over its two declarations, and only those that changed may be written.
      const differing = Object.keys({ ...was, ...now }).filter((key) => was![key] !== now[key]);
      const isHere = (key: string): boolean =>
        at === home || (at === undefined && valueIn(rest, [...path, key]) !== undefined);
      return differing.filter(isHere).reduce((each, key) => setIn(each, [...path, key], now[key]), rest);
    }, graph),
  );
}
