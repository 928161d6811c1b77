// The agent at the growing end of the run, with its recorder. There is none while the past is on show.

import { Overview } from "../../../analysis/replay/overview.ts";
import { type Played, stamp } from "../../../analysis/replay/player.ts";
import type { RecordedArena } from "../../../arena/recording.ts";
import type { Literal } from "../../../compiler/graph/types.ts";
import type { Agent, Snapshot } from "../../../runtime/api.ts";
import type { AgentState } from "../../../runtime/interpreter/model.ts";
import { ifItFits, setIfDeclared } from "../../../runtime/recording/apply.ts";
import type { Standing } from "../../../runtime/recording/inputs.ts";
import { editionOf } from "../../../runtime/recording/keyframe.ts";
import { Recorder } from "../../../runtime/recording/recorder.ts";
import type { Bounds } from "../../../runtime/recording/recording.ts";
import { swap } from "../../../runtime/swap.ts";
import type { TraceEntry } from "../../../runtime/trace.ts";
import { frameOf } from "./frame.ts";
import type { GoodFile } from "./last-good.ts";
import { extendPlots } from "./plots.ts";
import { showFrame, useRun } from "./run-store.ts";
import { type SentEvent, useSituation } from "./situation.ts";
import { recast, stageAfter, stageRun } from "./staging.ts";
import { type RunRecording, showOnTimeline, useTimeline } from "./timeline-store.ts";

export const HISTORY: Bounds = { seconds: 2 * 3600, bytes: 64e6 };
const SEED = 1;

export function standingAnswers(): Standing[] {
  return Array.from(useSituation.getState().answers, ([name, result]) => ({ kind: "standing", name, result }));
}

export class LocalRun {
  readonly agent: Agent;
  readonly run: RunRecording;
  /** The arena that the agent is in, if its graph has a scene. All that reaches the agent then goes through that. */
  readonly staged: RecordedArena | undefined;
  /** What has happened since the last tick. */
  pending: TraceEntry[] = [];
  readonly #recorder: Recorder;
  #unpublished: TraceEntry[] = [];
  #lastEntries: readonly TraceEntry[];

  /** Spawns an agent, or carries on a run from the snapshot of its end. */
  constructor(file: GoodFile, from?: { run: RunRecording; snapshot: string }) {
    const trace = (entry: TraceEntry): void => {
      this.pending.push(entry);
      this.#unpublished.push(entry);
    };
    const { loaded } = file;
    const options = { ...HISTORY, standing: standingAnswers() };
    const after = from?.run.recording;
    this.staged = after ? stageAfter(after, file, trace, HISTORY) : stageRun(file, trace, HISTORY);
    this.agent =
      this.staged?.agent ??
      (from ? loaded.restore(from.snapshot as unknown as Snapshot, { trace }) : loaded.spawn({ seed: SEED, trace }));
    this.#recorder =
      this.staged?.recorder ??
      new Recorder(this.agent, { ...options, after, spawn: from ? undefined : { seed: SEED } });
    this.run = from?.run ?? { recording: this.#recorder.recording, overview: new Overview(), isClosed: false };
    this.#lastEntries = from ? useTimeline.getState().entries : this.#endTurn().entries;
    if (this.staged && !from) this.noteAnswers(new Map(), useSituation.getState().answers);
  }

  set(name: string, value: Literal): void {
    const { staged } = this;
    if (staged) staged.take({ kind: "set", who: staged.who, name, value });
    else setIfDeclared(this.agent, name, value);
  }

  send({ name, payload }: SentEvent): void {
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

  swap(file: GoodFile): void {
    const cast = recast(file);
    if (this.staged && cast) this.staged.swap(cast);
    else swap(this.agent, file.loaded);
  }

  tick(dt: number): Played {
    const { recording, overview } = this.run;
    const { start } = recording;
    const { staged } = this;
    for (const [node, result] of useSituation.getState().verdicts) {
      const name = useRun.getState().tasks.get(node);
      if (name !== undefined) staged?.take({ kind: "verdict", who: staged.who, node, name, result });
    }
    (staged ?? this.agent).tick(dt);
    if (recording.start !== start) overview.dropBefore(recording.start.tick);
    const played = this.#endTurn();
    extendPlots(played, recording.start.tick);
    this.#lastEntries = played.entries;
    return played;
  }

  publish(): void {
    const { end } = this.run.recording;
    // In a scene, the agent may run another variant than the file was loaded as.
    const edition = editionOf((this.agent as AgentState).groupState.program);
    showOnTimeline({ tick: end.tick, entries: this.#lastEntries, index: undefined, edition });
    showFrame(frameOf({ ...end, entries: this.#unpublished, agent: this.agent }));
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
