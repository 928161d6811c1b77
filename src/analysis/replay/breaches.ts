// The broken invariants of a recording.

import { isError } from "../../common/errors.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { compile } from "../../compiler/plan/compile.ts";
import { type Edition, Recording } from "../../runtime/recording/recording.ts";
import { type Breach, InvariantWatch } from "../invariants/watch.ts";
import { Player } from "./player.ts";

/** Only the editor's own runs start at a spawn, and those without a scene have nothing but previews for a game. */
export function watchFor({ pieces }: Recording): InvariantWatch {
  const { agent, world } = pieces[0]!.keyframe!;
  return new InvariantWatch({ isSimulated: typeof agent !== "string" && world === undefined });
}

type Files = ReadonlyMap<string | undefined, Graph>;

const filesOf = (graph: Graph): Files => new Map([[undefined, graph], ...Object.entries(graph.graphs ?? {})]);

/** The edition with those of the file's invariants that fit it. One that names a state which it lacks does not. */
function editionWith(edition: Edition, source: Files): Edition {
  const build = (fits: (path: string | undefined, name: string) => boolean): Graph => {
    const take = ({ invariants: _own, ...graph }: Graph, path?: string): Graph => {
      const kept = Object.entries(source.get(path)?.invariants ?? {}).filter(([name]) => fits(path, name));
      return kept.length > 0 ? { ...graph, statewood: 2, invariants: Object.fromEntries(kept) } : graph;
    };
    const carried = Object.entries(edition.graph.graphs ?? {}).map(([path, graph]) => [path, take(graph, path)]);
    return { ...take(edition.graph), ...(carried.length > 0 && { graphs: Object.fromEntries(carried) }) };
  };
  const errorsOf = (graph: Graph) => compile(graph, { variant: edition.variant }).problems.filter(isError);
  const errors = errorsOf(build(() => true));
  const graph = build(
    (file, name) =>
      !errors.some(({ place }) => place.file === file && place.path[0] === "invariants" && place.path[1] === name),
  );
  return errors.length > 0 && errorsOf(graph).length > 0 ? edition : { ...edition, graph };
}

/**
 * The same run, to be tested against the invariants of `file`, which carries its linked graphs. A game's graph is an
 * export, so a tester's trace has none of its own.
 */
export function withInvariantsOf(recording: Recording, file: Graph): Recording {
  const source = filesOf(file);
  if (![...source.values()].some(({ invariants }) => invariants)) return recording;
  const editions = new Map<Edition, Edition>();
  const pieces = recording.pieces.map((piece) => {
    if (!editions.has(piece.edition)) editions.set(piece.edition, editionWith(piece.edition, source));
    return { ...piece, edition: editions.get(piece.edition)! };
  });
  return new Recording(pieces, recording.dropped);
}

/** Each time that an invariant of the recorded graph became broken, in order. */
export function brokenInvariants(recording: Recording): Breach[] {
  const watch = watchFor(recording);
  const player = new Player(recording);
  const breaches: Breach[] = [];
  watch.follow(player.agent);
  while (player.next()) breaches.push(...watch.test(player.agent, player));
  return breaches;
}
