// The broken invariants of a recording.

import type { Graph } from "../../compiler/graph/types.ts";
import { planOf } from "../../runtime/inspect.ts";
import { type Edition, Recording } from "../../runtime/recording/recording.ts";
import { type Breach, InvariantWatch, type Untested, type WatchState } from "../invariants/watch.ts";
import { editionWith, filesOf } from "./fitting-invariants.ts";
import { type Played, playTicks } from "./player.ts";

/** Only the editor's own runs start at a spawn, and those without a scene have nothing but previews for a game. */
function watchFor({ pieces }: Recording): InvariantWatch {
  const { agent, world } = pieces[0]!.keyframe!;
  return new InvariantWatch({ isSimulated: typeof agent !== "string" && world === undefined });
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

  get untested(): ReadonlyMap<string, Untested> {
    return this.watch.untested;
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

/** Each time that an invariant of the recorded graph became broken, in order, and those that lacked an answer. */
export function testInvariants(recording: Recording): { breaches: Breach[]; untested: ReadonlyMap<string, Untested> } {
  const log = new BreachLog(recording);
  const breaches: Breach[] = [];
  for (const played of playTicks(recording, recording.start.tick, recording.end.tick))
    breaches.push(...log.add(played));
  return { breaches, untested: log.untested };
}
