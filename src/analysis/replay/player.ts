// Plays a recording on an agent of its own, a tick at a time.

import { toValue } from "../../compiler/graph/value-types.ts";
import type { Agent, Snapshot } from "../../runtime/api.ts";
import { planOf } from "../../runtime/inspect.ts";
import { apply } from "../../runtime/recording/apply.ts";
import { checksumOf } from "../../runtime/recording/checksum.ts";
import { type RecordedInput, type StandingAnswer, withStanding } from "../../runtime/recording/inputs.ts";
import { snapshotText } from "../../runtime/recording/keyframe.ts";
import type { Edition, Keyframe, Piece, Position, Recording } from "../../runtime/recording/recording.ts";
import { swap } from "../../runtime/swap.ts";
import type { TraceEntry, TraceListener } from "../../runtime/trace.ts";
import type { Divergence, Sign } from "./divergence.ts";
import { loadEdition, RecordedGame } from "./recorded-game.ts";
import { isQueued, type Step, toSteps } from "./steps.ts";

/** One tick of a run. The agent is only to be read, and only until the next tick. */
export interface Played extends Position {
  /** What happened since the tick before, writes from outside included. */
  entries: readonly TraceEntry[];
  agent: Agent;
  /** Those that the replay has met so far. */
  divergences?: readonly Divergence[];
}

export interface PlayerOptions {
  /** Without tracing there are no entries, and playing is quicker. */
  untraced?: boolean;
}

/** An agent that is not connected to any game, as a keyframe describes it. */
export function agentAt(edition: Edition, { agent, standing }: Keyframe, trace?: TraceListener): Agent<RecordedGame> {
  const graph = loadEdition(edition);
  const options = { owner: new RecordedGame(edition, standing), trace };
  if (typeof agent === "string") return graph.restore(agent as unknown as Snapshot, options);
  const { blackboard } = planOf(graph);
  const given = Object.entries(agent.blackboard ?? {}).filter(
    ([name, value]) => blackboard.has(name) && toValue(blackboard.get(name)!.type, value) !== undefined,
  );
  return graph.spawn({ ...options, seed: agent.seed, blackboard: Object.fromEntries(given) });
}

/** Puts entries on the recording's clock, in the tick that they belong to. */
export function stamp(entries: readonly TraceEntry[], { tick, time }: Position): void {
  for (const entry of entries) {
    entry.tick = tick;
    entry.time = time;
  }
}

export class Player implements Played {
  tick = 0;
  time = 0;
  entries: TraceEntry[] = [];
  agent!: Agent<RecordedGame>;
  readonly divergences: Divergence[] = [];
  /** The last tick that a checksum or a keyframe has confirmed. */
  private confirmed = 0;
  private readonly recording: Recording;
  private readonly options: PlayerOptions;
  private index: number;
  private piece!: Piece;
  private steps: Step[] = [];
  private logEnd = 0;
  private at = 0;

  /** Starts at the latest keyframe from which all of that tick can be played. */
  constructor(recording: Recording, tick = recording.start.tick, options: PlayerOptions = {}) {
    this.recording = recording;
    this.options = options;
    this.index = recording.indexOf(tick - 1);
    while (!recording.pieces[this.index]!.keyframe) this.index--;
    this.openPiece();
    stamp(this.entries, this);
  }

  get edition(): Edition {
    return this.agent.owner.edition;
  }

  get standing(): readonly StandingAnswer[] {
    return this.agent.owner.standing;
  }

  /** The host functions that had no recorded result in this tick. */
  get previewed(): ReadonlySet<string> {
    return this.agent.owner.previewed;
  }

  /** Where it is among the inputs: the index of its piece, and the steps of that piece that it has played. */
  get progress(): { index: number; played: Step[] } {
    return { index: this.index, played: this.steps.slice(0, this.at) };
  }

  /** Plays the next tick. At the end of the recording it does nothing, and returns false. */
  next(): boolean {
    if (this.tick >= this.recording.end.tick) return false;
    this.entries = [];
    this.agent.owner.previewed.clear();
    this.agent.owner.called.length = 0;
    for (const before = this.tick; this.tick === before || isQueued(this.steps[this.at]); ) this.playNext();
    stamp(this.entries, this);
    return true;
  }

  playTo(tick: number): this {
    while (this.tick < tick && this.next());
    return this;
  }

  /** Plays all that is left, with what came after the last tick. */
  playOut(): this {
    this.playTo(Infinity);
    while (this.at < this.steps.length) this.playNext();
    return this;
  }

  /** Takes in what has been added to a recording that is still growing. False if its place has been dropped. */
  reread(): boolean {
    this.index = this.recording.pieces.lastIndexOf(this.piece);
    this.readSteps();
    return this.index >= 0;
  }

  private readSteps(): void {
    const { log } = this.piece;
    this.steps = toSteps(log.read());
    this.logEnd = log.end;
  }

  private openPiece(): void {
    const piece = this.recording.pieces[this.index]!;
    this.piece = piece;
    const { untraced } = this.options;
    if (piece.keyframe) {
      const trace = untraced ? undefined : (entry: TraceEntry): unknown => this.entries.push(entry);
      const agent = agentAt(piece.edition, piece.keyframe, trace);
      agent.onChange(() => agent.owner.hearChange(agent));
      this.agent = agent;
    } else {
      this.swapTo(piece.edition);
      piece.keyframe = { agent: snapshotText(this.agent), standing: this.standing, isReplayed: true };
    }
    if (!piece.keyframe.isReplayed) {
      this.confirmed = piece.start.tick;
      if (this.isAstray) this.divergences.at(-1)!.to = piece.start.tick;
    }
    ({ tick: this.tick, time: this.time } = piece.start);
    this.readSteps();
    this.at = 0;
  }

  private swapTo(edition: Edition | undefined): void {
    if (!edition || edition === this.edition) return;
    this.agent.owner.edition = edition;
    swap(this.agent, loadEdition(edition));
  }

  private get isAstray(): boolean {
    return this.divergences.at(-1)?.to === Infinity;
  }

  /** Whether the replay has to do as the game did, and has done so since the keyframe. */
  private get isOnCourse(): boolean {
    return !this.piece.isEdited && this.piece.edition.previewed !== undefined && !this.isAstray;
  }

  private diverge(sign: Sign): void {
    const from = this.confirmed + 1;
    this.divergences.push({ ...sign, tick: Math.max(this.tick, from), from, to: Infinity });
  }

  private testChecksum(input: RecordedInput | undefined): void {
    if (input?.kind !== "tick" || input.checksum === undefined || !this.isOnCourse) return;
    if (input.checksum === checksumOf(this.agent)) this.confirmed = this.tick;
    else this.diverge({ cause: "checksum" });
  }

  private playNext(): void {
    // A live game's recording may have grown since the piece was read.
    if (this.at >= this.steps.length && this.piece.log.end !== this.logEnd) this.reread();
    const step = this.steps[this.at++];
    if (!step) {
      // The checksum that opens a piece says where the piece before had to end.
      this.testChecksum(this.recording.pieces[++this.index]!.log.first);
      this.openPiece();
      return;
    }
    const { agent } = this;
    const { input } = step;
    if (this.at > 1) this.testChecksum(input);
    agent.owner.expect(step);
    if (input.kind === "standing") agent.owner.standing = withStanding(this.standing, input);
    else if (input.kind === "swap") this.swapTo(this.recording.pieces[this.index + 1]?.edition);
    else apply(agent, input);
    if (input.kind === "tick") {
      this.tick++;
      this.time += input.dt;
    }
    // A swap may enter states, and the keyframe after it says how that ended.
    const misfit = this.isOnCourse && input.kind !== "swap" && agent.owner.misfit;
    if (misfit) this.diverge(misfit);
  }
}

/** A player that has just played that tick. */
export function seekTo(recording: Recording, tick: number, options?: PlayerOptions): Player {
  return new Player(recording, tick, options).playTo(tick);
}

/** Plays a whole recording to find them. */
export function divergencesIn(recording: Recording): Divergence[] {
  return new Player(recording, undefined, { untraced: true }).playTo(Infinity).divergences;
}

/** Each tick from `from` to `to`, both included, as far as the recording has them. */
export function* playTicks(recording: Recording, from: number, to: number, options?: PlayerOptions): Generator<Played> {
  const player = seekTo(recording, from, options);
  do {
    const { tick, time, entries, agent } = player;
    if (tick >= from && tick <= to) yield { tick, time, entries, agent };
  } while (player.tick < to && player.next());
}
