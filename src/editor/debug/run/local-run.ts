// The agent at the growing end of a run that the editor plays itself, on the library that games ship.

import { Overview } from "../../../analysis/replay/overview.ts";
import { type Played, stamp } from "../../../analysis/replay/player.ts";
import type { Arena, ArenaWatcher } from "../../../arena/arena.ts";
import type { RecordedArena } from "../../../arena/recording.ts";
import type { Literal } from "../../../compiler/graph/types.ts";
import type { Agent, Snapshot } from "../../../runtime/api.ts";
import { programOf } from "../../../runtime/inspect.ts";
import { ifItFits, setIfDeclared } from "../../../runtime/recording/apply.ts";
import { editionOf } from "../../../runtime/recording/keyframe.ts";
import { Recorder } from "../../../runtime/recording/recorder.ts";
import type { Edition } from "../../../runtime/recording/recording.ts";
import { swap } from "../../../runtime/swap.ts";
import type { TraceEntry } from "../../../runtime/trace.ts";
import { frameOf } from "./frame.ts";
import { repeat } from "./jobs.ts";
import type { GoodFile } from "./loader.ts";
import { replayEdit } from "./replays.ts";
import { survivingResults } from "./results.ts";
import type { RunSession } from "./session.ts";
import { ALL_ABILITIES, HISTORY, NO_INPUTS, type RunRecording, type RunSource, type SentEvent } from "./state.ts";

const SEED = 1;

export class LocalRun implements RunSource {
  readonly can = ALL_ABILITIES;
  readonly isOpenEnded = true;
  readonly agent: Agent;
  readonly run: RunRecording;
  /** The arena that the agent is in, if its graph has a scene. All that reaches the agent then goes through that. */
  readonly staged: RecordedArena | undefined;
  /** What has happened since the last tick. */
  pending: TraceEntry[] = [];
  readonly #session: RunSession;
  readonly #recorder: Recorder;
  #unpublished: TraceEntry[] = [];
  #lastEntries: readonly TraceEntry[];

  /** Spawns an agent, or carries on a run from the snapshot of its end. */
  constructor(session: RunSession, file: GoodFile, from?: { run: RunRecording; snapshot: string }) {
    this.#session = session;
    const trace = (entry: TraceEntry): void => {
      this.pending.push(entry);
      this.#unpublished.push(entry);
    };
    const { loaded } = file;
    const options = { ...HISTORY, standing: session.standingAnswers() };
    const after = from?.run.recording;
    this.staged = after ? session.staging.resume(after, file, trace) : session.staging.start(file, trace);
    this.agent =
      this.staged?.agent ??
      (from ? loaded.restore(from.snapshot as unknown as Snapshot, { trace }) : loaded.spawn({ seed: SEED, trace }));
    this.#recorder =
      this.staged?.recorder ??
      new Recorder(this.agent, { ...options, after, spawn: from ? undefined : { seed: SEED } });
    this.run = from?.run ?? {
      recording: this.#recorder.recording,
      overview: new Overview(this.#recorder.recording),
      isClosed: false,
    };
    this.#lastEntries = from ? session.state.entries : this.#endTurn().entries;
    if (this.staged && !from) this.noteAnswers(new Map(), session.state.answers);
  }

  get arena(): Arena | undefined {
    return this.staged?.arena;
  }

  get watchedArena(): Arena | undefined {
    return this.arena;
  }

  watchArena(watcher: ArenaWatcher | undefined): void {
    this.arena?.watch(watcher);
  }

  advance(ticks: number): void {
    if (!this.#session.pauseAtSpawn()) this.play(ticks);
  }

  play(ticks: number, milliseconds?: number): void {
    const [session, agent] = [this.#session, this.agent];
    if (agent.status !== "running") return;
    session.initialValues.clear();
    for (const event of session.state.queued) this.#deliver(event);
    let pauses = false;
    const tick = (): boolean => {
      pauses = session.wantsPause(this.#tick(1 / session.playback.tickRate));
      const { queued, verdicts, failure } = session.state;
      if (queued.length > 0 || verdicts.size > 0) session.update(NO_INPUTS);
      return !pauses && !failure && agent.status === "running";
    };
    repeat(ticks, tick, milliseconds);
    this.publish();
    if (!pauses) return;
    session.setPlaying(false);
    session.display.restOn(session.state.entries);
  }

  showTick(tick: number, index?: number): void {
    this.#session.newReplay().showTick(tick, index);
  }

  rewindIfEnded(): void {
    if (this.agent.status !== "running") this.#session.reset();
  }

  carryOn(): LocalRun {
    return this;
  }

  send(event: SentEvent): void {
    this.#session.queue(event);
  }

  set(name: string, value: Literal): void {
    this.write(name, value);
    this.publish();
  }

  write(name: string, value: Literal): void {
    const { staged } = this;
    if (staged) staged.take({ kind: "set", who: staged.who, name, value });
    else setIfDeclared(this.agent, name, value);
  }

  #deliver({ name, payload }: SentEvent): void {
    const { staged } = this;
    if (staged) staged.take({ kind: "send", who: staged.who, name, payload });
    else ifItFits(() => this.agent.send(name, payload));
  }

  /** Records what the user has changed of the fixed answers. */
  noteAnswers(before: ReadonlyMap<string, Literal>, now: ReadonlyMap<string, Literal>): void {
    for (const name of new Set([...before.keys(), ...now.keys()])) {
      const result = now.get(name);
      if (before.get(name) === result) continue;
      if (this.staged) this.staged.take({ kind: "answer", who: this.staged.who, name, result });
      else this.#recorder.note({ kind: "standing", name, result });
    }
  }

  applyEdit(before: Edition): void {
    const session = this.#session;
    const { answers, last } = session.state;
    session.dropStaleAnswers();
    this.noteAnswers(answers, session.state.answers);
    // An agent that has not moved yet starts again, so that it starts where the graph now says.
    if (last === 0) session.spawn();
    else if (this.agent.status !== "running") replayEdit(session);
    // A curve is drawn to change the displayed choice, which only a replay makes again.
    else if (!session.playback.playing && session.loader.hasOnlyNewPoints(before)) replayEdit(session);
    else this.#swap(before, session.loader.good!);
  }

  #swap(before: Edition, file: GoodFile): void {
    const session = this.#session;
    session.update({ failure: undefined });
    session.display.keepResults(survivingResults(before.graph, file.edition.graph));
    const cast = session.staging.recast(file);
    if (this.staged && cast) this.staged.swap(cast);
    else swap(this.agent, file.loaded);
    this.publish();
  }

  #tick(dt: number): Played {
    const { recording, overview } = this.run;
    const { start } = recording;
    const { staged } = this;
    for (const [node, result] of this.#session.state.verdicts) {
      const name = this.#session.display.store.getState().tasks.get(node);
      if (name !== undefined) staged?.take({ kind: "verdict", who: staged.who, node, name, result });
    }
    (staged ?? this.agent).tick(dt);
    if (recording.start !== start) overview.dropBefore(recording.start.tick);
    const played = this.#endTurn();
    this.#session.plots.extend(played, recording.start.tick);
    this.#lastEntries = played.entries;
    return played;
  }

  publish(): void {
    const { end } = this.run.recording;
    // In a scene, the agent may run another variant than the file was loaded as.
    const edition = editionOf(programOf(this.agent));
    this.#session.showOnTimeline({ tick: end.tick, entries: this.#lastEntries, index: undefined, edition });
    this.#session.display.showFrame(frameOf({ ...end, entries: this.#unpublished, agent: this.agent }));
    this.#unpublished = [];
  }

  #endTurn(): Played {
    const played = { ...this.run.recording.end, entries: this.pending, agent: this.agent };
    this.pending = [];
    stamp(played.entries, played);
    this.run.overview.add(played);
    return played;
  }
}
