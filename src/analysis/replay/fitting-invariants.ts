// Which invariants a recorded graph can be tested against. The game that ran it checked none.

import { isError } from "../../common/errors.ts";
import type { Problem } from "../../compiler/graph/problem.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { compile } from "../../compiler/plan/compile.ts";
import type { Edition } from "../../runtime/recording/recording.ts";

/** An edition has run, so its errors are those of its invariants. */
export function errorsIn({ graph, variant }: Edition): Problem[] {
  return compile(graph, { variant }).problems.filter(isError);
}

type Files = ReadonlyMap<string | undefined, Graph>;

export const filesOf = (graph: Graph): Files => new Map([[undefined, graph], ...Object.entries(graph.graphs ?? {})]);

/** The edition with those of the file's invariants that fit it. One that names a state which it lacks does not. */
export function editionWith(edition: Edition, source: Files): Edition {
  const build = (fits: (path: string | undefined, name: string) => boolean): Graph => {
    const take = ({ invariants: _own, ...graph }: Graph, path?: string): Graph => {
      const kept = Object.entries(source.get(path)?.invariants ?? {}).filter(([name]) => fits(path, name));
      return kept.length > 0 ? { ...graph, statewood: 2, invariants: Object.fromEntries(kept) } : graph;
    };
    const carried = Object.entries(edition.graph.graphs ?? {}).map(([path, graph]) => [path, take(graph, path)]);
    return { ...take(edition.graph), ...(carried.length > 0 && { graphs: Object.fromEntries(carried) }) };
  };
  const errorsOf = (graph: Graph) => errorsIn({ ...edition, graph });
  const errors = errorsOf(build(() => true));
  const graph = build(
    (file, name) =>
      !errors.some(({ place }) => place.file === file && place.path[0] === "invariants" && place.path[1] === name),
  );
  return errors.length > 0 && errorsOf(graph).length > 0 ? edition : { ...edition, graph };
}
