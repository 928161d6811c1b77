// An arena with one of its agents recorded. The world rides on that recording: each keyframe holds a copy of it, and
// the input log holds its inputs, so any tick of it can be played again.

import type { Agent } from "../runtime/api.ts";
import { programOf } from "../runtime/inspect.ts";
import { editionOf, snapshotText } from "../runtime/recording/keyframe.ts";
import { Recorder } from "../runtime/recording/recorder.ts";
import type { Bounds, Edition, Piece, Recording, Spawn } from "../runtime/recording/recording.ts";
import type { TraceEntry } from "../runtime/trace.ts";
import type { Actor } from "./actor.ts";
import { Arena, type ArenaInput, type ArenaOptions, type ArenaWatcher, type SavedArena } from "./arena.ts";
import type { Cast } from "./cast.ts";

export interface WorldKeyframe {
  who: string;
  /** Absent at the scene's start, so that edited graphs spawn afresh. */
  saved: SavedArena | undefined;
}

/** Each keyframe copies every body, so a crowd's history is shorter: five minutes for 200. */
const BODY_SECONDS = 60_000;

/** A recording that was read from a file has no cast, and so no world. */
const casts = new WeakMap<Edition, Cast>();

export function castOf(piece: Piece): Cast | undefined {
  return piece.keyframe?.world ? casts.get(piece.edition) : undefined;
}

/** The character whose agent a recording is of. */
export function subjectOf({ pieces }: Recording): string | undefined {
  return castOf(pieces[0]!) && (pieces[0]!.keyframe!.world as WorldKeyframe).who;
}

export interface RecordedArenaOptions extends Bounds {
  /** A recording to carry on, which ends where the arena now is. */
  after?: Recording;
}

/** How an agent that has just spawned can be made again alone. What its world and squad told it is on no input log. */
function spawnOf({ agent, hasAsked, part: { loaded, seed, values } }: Actor): Spawn | undefined {
  if (hasAsked) return undefined;
  const spawn = { seed, blackboard: values };
  const alone = loaded.spawn({ ...spawn, owner: { answer: () => undefined }, onError: () => undefined });
  return snapshotText(alone) === snapshotText(agent) ? spawn : undefined;
}

export class RecordedArena {
  readonly arena: Arena;
  readonly who: string;
  readonly agent: Agent;
  readonly recorder: Recorder;
  private saved: SavedArena | undefined;

  constructor(arena: Arena, who: string, options: RecordedArenaOptions = {}) {
    const actor = arena.actors.get(who)!;
    const { agent, fixed } = actor;
    this.arena = arena;
    this.who = who;
    this.agent = agent;
    this.saved = arena.isAtStart ? undefined : arena.save();
    this.rememberCast();
    this.recorder = new Recorder(agent, {
      ...options,
      seconds: Math.min(options.seconds ?? Infinity, BODY_SECONDS / arena.world.state.bodies.length),
      spawn: arena.isAtStart ? spawnOf(actor) : undefined,
      nameMember: ({ owner }) => owner.name,
      standing: Array.from(fixed, ([name, result]) => ({ kind: "standing", name, result })),
      saveWorld: (): WorldKeyframe => ({ who, saved: this.saved }),
    });
  }

  take(input: ArenaInput): void {
    this.recorder.note({ kind: "world", value: JSON.stringify(input) });
    if (input.kind === "answer" && input.who === this.who) {
      this.recorder.note({ kind: "standing", name: input.name, result: input.result });
    }
    this.arena.take(input);
  }

  tick(dt: number): void {
    // The recorder asks in the middle of the tick, when other agents have already had theirs.
    if (this.recorder.isKeyframeDue) this.saved = this.arena.save();
    this.arena.tick(dt);
  }

  swap(cast: Cast): void {
    this.arena.swap(cast);
    this.rememberCast();
  }

  private rememberCast(): void {
    casts.set(editionOf(programOf(this.agent)), this.arena.cast);
  }
}

export type ArenaCue = { dt: number } | ArenaInput;

export function cuesOf({ log }: Piece): ArenaCue[] {
  return log.read().flatMap((input): ArenaCue[] => {
    if (input.kind === "tick") return [{ dt: input.dt }];
    return input.kind === "world" ? [JSON.parse(input.value as string)] : [];
  });
}

export function give(target: Arena | RecordedArena, cue: ArenaCue): void {
  if ("dt" in cue) target.tick(cue.dt);
  else target.take(cue);
}

function arenaAtStartOf(piece: Piece, cast: Cast, options: ArenaOptions = {}): Arena {
  return new Arena(cast, {
    saved: (piece.keyframe!.world as WorldKeyframe).saved,
    onError: () => undefined,
    ...options,
  });
}

const spawns = new WeakMap<Piece, readonly TraceEntry[]>();

/** What a recorded character did as it spawned with its scene. Its recording has none of the answers that it got. */
export function spawnEntriesOf({ pieces }: Recording): readonly TraceEntry[] | undefined {
  const piece = pieces[0]!;
  const cast = castOf(piece);
  const { who, saved } = (piece.keyframe?.world ?? {}) as WorldKeyframe;
  if (!cast || saved) return undefined;
  if (!spawns.has(piece)) {
    const entries: TraceEntry[] = [];
    arenaAtStartOf(piece, cast, { trace: { who, listener: (entry) => entries.push(entry) } });
    spawns.set(piece, entries);
  }
  return spawns.get(piece)!;
}

/** The arena after all of a recording's inputs. */
export function arenaAtEnd({ pieces }: Recording, onError: ArenaOptions["onError"]): Arena | undefined {
  const piece = pieces.at(-1)!;
  const cast = castOf(piece);
  if (!cast) return undefined;
  let isOver = false;
  const arena = arenaAtStartOf(piece, cast, { onError: (error, who) => isOver && onError?.(error, who) });
  for (const cue of cuesOf(piece)) give(arena, cue);
  isOver = true;
  return arena;
}

/** Gives the arena of any recorded tick. Asking for later and later ones plays each tick only once. */
export class Rewinder {
  private last: { piece: Piece; end: number; cues: ArenaCue[]; tick: number; arena: Arena } | undefined;
  private readonly watcher: ArenaWatcher | undefined;

  constructor(watcher?: ArenaWatcher) {
    this.watcher = watcher;
  }

  at(recording: Recording, tick: number): Arena | undefined {
    const piece = recording.pieces[recording.indexOf(tick)]!;
    const cast = castOf(piece);
    if (!cast) return undefined;
    if (this.last?.piece !== piece || this.last.end !== piece.end.tick || this.last.tick > tick) {
      const arena = arenaAtStartOf(piece, cast, { watcher: this.watcher });
      this.last = { piece, end: piece.end.tick, cues: cuesOf(piece).reverse(), tick: piece.start.tick, arena };
    }
    const { last } = this;
    while (last.tick < tick && last.cues.length > 0) {
      const cue = last.cues.pop()!;
      give(last.arena, cue);
      if ("dt" in cue) last.tick++;
    }
    return last.arena;
  }
}
