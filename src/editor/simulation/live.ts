// The agent at the growing end of the run, with its recorder. There is none while the past is on show.
import { setIfDeclared } from "../../analysis/replay/apply.ts";
import { Overview } from "../../analysis/replay/overview.ts";
import { type Played, stamp } from "../../analysis/replay/player.ts";
import type { Agent, Snapshot } from "../../runtime/api.ts";
import type { TraceEntry } from "../../runtime/engine/trace.ts";
import type { Literal } from "../../runtime/graph/types.ts";
import type { Standing } from "../../runtime/recording/inputs.ts";
import { Recorder } from "../../runtime/recording/recorder.ts";
import type { Bounds } from "../../runtime/recording/recording.ts";
import { frameOf } from "./frame.ts";
import type { GoodFile } from "./last-good.ts";
import { extendPlots } from "./plots.ts";
import { showFrame } from "./run-store.ts";
import { useSituation } from "./situation.ts";
import { showOnTimeline, type Take, useTimeline } from "./timeline-store.ts";

const HISTORY: Bounds = { seconds: 2 * 3600, bytes: 64e6 };
const SEED = 1;

export function standingAnswers(): Standing[] {
  return Array.from(useSituation.getState().answers, ([name, result]) => ({ kind: "standing", name, result }));
}

export class Live {
  readonly agent: Agent;
  readonly take: Take;
  /** What has happened since the last tick. */
  pending: TraceEntry[] = [];
  readonly #recorder: Recorder;
  #file: GoodFile;
  #unpublished: TraceEntry[] = [];
  #lastEntries: readonly TraceEntry[];

  /** Spawns an agent, or carries on a take from the snapshot of its end. */
  constructor(file: GoodFile, from?: { take: Take; snapshot: string }) {
    const trace = (entry: TraceEntry): void => {
      this.pending.push(entry);
      this.#unpublished.push(entry);
    };
    const { loaded } = file;
    const options = { ...HISTORY, standing: standingAnswers() };
    this.#file = file;
    if (from) {
      this.agent = loaded.restore(from.snapshot as unknown as Snapshot, { trace });
      this.#recorder = new Recorder(this.agent, { ...options, after: from.take.recording });
      this.take = from.take;
      this.#lastEntries = useTimeline.getState().entries;
    } else {
      this.agent = loaded.spawn({ seed: SEED, trace });
      this.#recorder = new Recorder(this.agent, { ...options, spawn: { seed: SEED } });
      this.take = { recording: this.#recorder.recording, overview: new Overview(), isClosed: false };
      this.#lastEntries = this.#endTurn().entries;
    }
  }

  set(name: string, value: Literal): void {
    setIfDeclared(this.agent, name, value);
  }

  /** Records what the user has changed of the fixed answers. */
  noteAnswers(before: ReadonlyMap<string, Literal>, now: ReadonlyMap<string, Literal>): void {
    for (const name of new Set([...before.keys(), ...now.keys()])) {
      if (before.get(name) !== now.get(name)) this.#recorder.note({ kind: "standing", name, result: now.get(name) });
    }
  }

  swap(file: GoodFile): void {
    this.#file = file;
    this.agent.swap(file.loaded);
  }

  tick(dt: number): Played {
    const { recording, overview } = this.take;
    const { start } = recording;
    this.agent.tick(dt);
    if (recording.start !== start) overview.dropBefore(recording.start.tick);
    const played = this.#endTurn();
    extendPlots(played, recording.start.tick);
    this.#lastEntries = played.entries;
    return played;
  }

  publish(): void {
    const { end } = this.take.recording;
    showOnTimeline({ tick: end.tick, entries: this.#lastEntries, index: undefined, edition: this.#file.edition });
    showFrame(frameOf({ ...end, entries: this.#unpublished, agent: this.agent }));
    this.#unpublished = [];
  }

  #endTurn(): Played {
    const played = { ...this.take.recording.end, entries: this.pending, agent: this.agent };
    this.pending = [];
    stamp(played.entries, played);
    this.take.overview.add(played);
    return played;
  }
}
