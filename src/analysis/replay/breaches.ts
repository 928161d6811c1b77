// The broken invariants of a recording.

import { isError } from "../../common/errors.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { compile } from "../../compiler/plan/compile.ts";
import { planOf } from "../../runtime/inspect.ts";
import { type Edition, Recording } from "../../runtime/recording/recording.ts";
import { type Breach, InvariantWatch, type WatchState } from "../invariants/watch.ts";
import { type Played, playTicks } from "./player.ts";

/** Only the editor's own runs start at a spawn, and those without a scene have nothing but previews for a game. */
function watchFor({ pieces }: Recording): InvariantWatch {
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

/** A run that is cut short has to replay no more than this. */
const TICKS_BETWEEN_SAVES = 2400;
/** Of one invariant in a run that is kept. Past this, only the latest is remembered too. */
const MOST_BREACHES = 1000;

/** The breaches of a run, as its ticks are played in turn. */
export class BreachLog {
  /** In order. It is replaced when it changes. */
  all: readonly Breach[] = [];
  private readonly watch: InvariantWatch;
  private saves: { tick: number; state: WatchState }[] = [];
  private hasBegun = false;

  constructor(recording: Recording) {
    this.watch = watchFor(recording);
  }

  /** The first is where the run starts, which is no tick. Returns what became broken. */
  add(played: Played): Breach[] {
    const { watch } = this;
    const found = this.hasBegun ? watch.test(played.agent, played) : [];
    if (!this.hasBegun) watch.follow(played.agent);
    this.hasBegun = true;
    for (const breach of found) {
      const earlier = this.all.filter(({ name }) => name === breach.name)[MOST_BREACHES];
      this.all = [...this.all.filter((each) => each !== earlier), breach];
    }
    if (planOf(played.agent).invariants && (this.saves.length === 0 || played.tick % TICKS_BETWEEN_SAVES === 0))
      this.saves.push({ tick: played.tick, state: watch.save() });
    return found;
  }

  dropBefore(first: number): void {
    this.all = this.all.filter(({ tick }) => tick >= first);
    this.saves = this.saves.filter(({ tick }) => tick + TICKS_BETWEEN_SAVES >= first);
  }

  /** A copy for a recording that has been cut short, which goes on waiting for what this was waiting for then. */
  cutTo(recording: Recording): BreachLog {
    const end = recording.end.tick;
    const copy = new BreachLog(recording);
    copy.hasBegun = true;
    copy.all = this.all.filter(({ tick }) => tick <= end);
    copy.saves = this.saves.filter(({ tick }) => tick <= end);
    const saved = copy.saves.at(-1);
    if (!saved) return copy;
    copy.watch.restore(saved.state);
    for (const played of playTicks(recording, saved.tick + 1, end)) copy.watch.test(played.agent, played);
    return copy;
  }
}

/** Each time that an invariant of the recorded graph became broken, in order. */
export function brokenInvariants(recording: Recording): Breach[] {
  const log = new BreachLog(recording);
  const breaches: Breach[] = [];
  for (const played of playTicks(recording, recording.start.tick, recording.end.tick))
    breaches.push(...log.add(played));
  return breaches;
}
