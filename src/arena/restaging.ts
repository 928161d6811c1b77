// Plays what was done in an arena again, to record another character or the same one with edited graphs.
import type { Piece, Recording } from "../runtime/recording/recording.ts";
import { Arena, type SavedArena } from "./arena.ts";
import type { Cast } from "./cast.ts";
import { type ArenaCue, castOf, cuesOf, give, RecordedArena, type WorldKeyframe } from "./recording.ts";

/** A part of the world's history that has no edit in it. */
interface Stretch {
  cast: Cast;
  /** How the world stood at its start. */
  saved: SavedArena | undefined;
  cues(): ArenaCue[];
}

/** Yields the share that is done. Gives nothing if the character never appears. */
export type Restaging = Generator<number, Recording | undefined>;

// A summoned character's recording covers its own life only. The rest of the world's history is kept beside the two
// ends of that, so it is let go when the start is dropped, or the end is cut off for a new future.
const before = new WeakMap<WorldKeyframe, readonly Stretch[]>();
const after = new WeakMap<Piece, readonly Stretch[]>();

const worldOf = ({ keyframe }: Piece): WorldKeyframe => keyframe!.world as WorldKeyframe;

function stretchOf(piece: Piece): Stretch {
  return { cast: castOf(piece)!, saved: worldOf(piece).saved, cues: () => cuesOf(piece) };
}

function* play(earlier: readonly Stretch[], stretches: readonly Stretch[], who: string): Restaging {
  let arena: Arena | undefined;
  let recorded: RecordedArena | undefined;
  for (const [at, stretch] of stretches.entries()) {
    const { cast, saved } = stretch;
    const cues = stretch.cues();
    const attach = (played: number): RecordedArena | undefined => {
      if (!arena!.actors.has(who)) return undefined;
      const attached = new RecordedArena(arena!, who);
      const lead = played === 0 ? [] : [{ ...stretch, cues: () => stretch.cues().slice(0, played) }];
      before.set(worldOf(attached.recorder.recording.pieces[0]!), [...earlier, ...stretches.slice(0, at), ...lead]);
      return attached;
    };
    if (arena?.cast !== cast) {
      // The swap puts the edit in the recording. The world goes on from its copy, since edits may have come in between.
      recorded?.swap(cast);
      arena = new Arena(cast, { saved, onError: () => undefined });
      if (recorded && arena.actors.has(who))
        recorded = new RecordedArena(arena, who, { after: recorded.recorder.recording });
    }
    recorded ??= attach(0);
    for (const [played, cue] of cues.entries()) {
      if (recorded && recorded.agent.status !== "running") {
        const { recording } = recorded.recorder;
        const rest = { cast, saved: arena.save(), cues: () => stretch.cues().slice(played) };
        after.set(recording.pieces.at(-1)!, [rest, ...stretches.slice(at + 1)]);
        return recording;
      }
      give(recorded ?? arena, cue);
      recorded ??= attach(played + 1);
      yield at / stretches.length;
    }
  }
  return recorded?.recorder.recording;
}

/** Plays the inputs of some pieces again with a cast, which may be another, and records `who` from when it appears. */
export function restage(pieces: readonly Piece[], cast: Cast, who: string): Restaging {
  const stretches = [...pieces.map(stretchOf), ...(after.get(pieces.at(-1)!) ?? [])];
  return play(
    before.get(worldOf(pieces[0]!)) ?? [],
    stretches.map((stretch) => ({ ...stretch, cast })),
    who,
  );
}

/** The whole of a run as it was, edits included, from the side of another character. */
export function recordInstead({ pieces }: Recording, who: string): Restaging {
  const [first, last] = [worldOf(pieces[0]!), pieces.at(-1)!];
  return play([], [...(before.get(first) ?? []), ...pieces.map(stretchOf), ...(after.get(last) ?? [])], who);
}
