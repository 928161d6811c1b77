// One graph being run and debugged: its recording, the displayed tick, and the user's inputs.
import { create, type StoreApi } from "zustand";
import { declaredIn } from "../../../analysis/names/declared.ts";
import type { Played } from "../../../analysis/replay/player.ts";
import { messageOf } from "../../../common/errors.ts";
import type { Problem } from "../../../compiler/graph/problem.ts";
import type { Graph, Literal, Result, VariantChoice } from "../../../compiler/graph/types.ts";
import { fromLiteral, parseType } from "../../../compiler/graph/value-types.ts";
import { othersName } from "../../../runtime/claim-keys.ts";
import type { StandingAnswer } from "../../../runtime/recording/inputs.ts";
import type { Files } from "../../project/folder/file.ts";
import { t } from "../../text/text.ts";
import type { PlaybackSettings } from "../../ui/playback.ts";
import { RunDisplay } from "./display.ts";
import { Jobs } from "./jobs.ts";
import { Loader } from "./loader.ts";
import { LocalRun } from "./local-run.ts";
import { Plots } from "./plots.ts";
import { nearestChange } from "./queries.ts";
import { ReplayedRun } from "./replayed-run.ts";
import { Staging } from "./staging.ts";
import {
  ALL_ABILITIES,
  initialState,
  type Marker,
  NO_INPUTS,
  type RunComparison,
  type RunRecording,
  type RunSource,
  type SentEvent,
  type SessionState,
} from "./state.ts";

/** All that a session needs of the editor around it. */
export interface SessionHost {
  playback: StoreApi<PlaybackSettings>;
  /** The project's files, and the path and the scene of the open one. */
  openFile(): { files: Files; path: string; scene: unknown };
  /** Loads an edit that is still waiting for a pause in the typing, before the user acts on what they see. */
  flushEdit(): void;
  showProblems(from: "loading" | "scene", problems: readonly Problem[]): void;
  showVariant(name: VariantChoice | undefined): void;
  showTimeline(): void;
}

/** Why a graph is loaded: it is another file, the user has picked a variant, or it has been edited. */
export type LoadReason = "file" | "variant" | "edit";

/** How far one step to the next change runs when nothing changes, and how long it may take. */
const SEARCH_SECONDS = 10;
const SEARCH_BUDGET_MS = 500;

function withValue<T>(map: ReadonlyMap<string, T>, key: string, value: T | undefined): Map<string, T> {
  const changed = new Map(map);
  if (value === undefined) changed.delete(key);
  else changed.set(key, value);
  return changed;
}

export class RunSession {
  readonly host: SessionHost;
  readonly store = create<SessionState>(initialState);
  readonly display = new RunDisplay();
  readonly loader: Loader = new Loader(this);
  readonly staging: Staging = new Staging(this);
  readonly plots: Plots = new Plots(this);
  /** The job whose result will replace the displayed run. */
  readonly replaying = new Jobs();
  /** What the user set before the first tick, which outlives the new spawn that an edit then causes. */
  readonly initialValues = new Map<string, Literal>();
  readonly #pausers = new Set<(played: Played) => boolean>();
  #source: RunSource | undefined;

  constructor(host: SessionHost) {
    this.host = host;
  }

  get state(): SessionState {
    return this.store.getState();
  }

  get playback(): PlaybackSettings {
    return this.host.playback.getState();
  }

  /** Absent while the graph has never been free of errors. */
  get source(): RunSource | undefined {
    return this.#source;
  }

  update(changes: Partial<SessionState>): void {
    this.store.setState(changes);
  }

  setSource(source: RunSource | undefined): void {
    this.#source = source;
    const can = source?.can ?? ALL_ABILITIES;
    if (can !== this.state.can) this.update({ can });
  }

  newReplay(): RunSource {
    return new ReplayedRun(this);
  }

  // Loading and spawning

  load(file: Graph, variant: VariantChoice | undefined, reason: LoadReason): void {
    this.#contain(() => {
      const { loader, staging } = this;
      const afresh = reason !== "edit";
      if (afresh) this.setSource(undefined);
      if (reason === "file") {
        this.update({ answers: new Map() });
        this.plots.plot([]);
      }
      if (afresh) staging.castVariant(variant, reason === "variant");
      const before = loader.good?.edition;
      const isGood = loader.tryLoading(file, variant, afresh);
      if (afresh) this.#restart();
      // A game takes the edit when it has been saved.
      else if (!this.state.can.simulate) return;
      // What was done in one scene means nothing in another.
      else if (staging.hasChanged() || (isGood && !this.source)) this.spawn();
      else if (isGood && !loader.isCurrent(before!)) this.source!.applyEdit(before!);
    });
  }

  spawn(): void {
    this.replaying.cancel();
    this.setSource(undefined);
    this.display.clear();
    this.update({ failure: undefined, markers: new Map(), trace: undefined, ownRun: undefined });
    const file = this.loader.good;
    if (file) this.dropStaleAnswers();
    else this.staging.clear();
    const local = file && new LocalRun(this, file);
    this.setSource(local);
    this.replaceRun(local?.run);
    for (const [name, value] of this.initialValues) local?.write(name, value);
    if (local) local.publish();
    else this.showOnTimeline({ tick: 0, entries: [], index: undefined, edition: undefined });
  }

  reset(): void {
    this.host.flushEdit();
    this.#restart();
  }

  #restart(): void {
    this.initialValues.clear();
    this.update(NO_INPUTS);
    this.spawn();
  }

  /** A fault in the library stops the run and nothing else: the graph can still be edited and saved. */
  #contain(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.pauseOn({ message: t("run.fault", { message: messageOf(error) }) });
      reportError(error);
    }
  }

  // Playing and pausing

  setPlaying(playing: boolean): void {
    this.host.playback.setState({ playing });
  }

  togglePlaying(): void {
    this.host.flushEdit();
    const { playing } = this.playback;
    if (!playing && !this.state.isPast) this.source?.rewindIfEnded();
    this.setPlaying(!playing);
  }

  advance(ticks: number): void {
    const { tick, index, progress, failure } = this.state;
    if (progress !== undefined) return;
    if (failure) this.update({ failure: undefined });
    // The rest of a tick that is half displayed comes first.
    this.#contain(() => (index === undefined ? this.source?.advance(ticks) : this.showTick(tick)));
  }

  step(): void {
    this.host.flushEdit();
    this.setPlaying(false);
    this.advance(1);
  }

  stepBack(): void {
    this.host.flushEdit();
    this.seek(this.state.tick - 1);
  }

  /** Where no later change is recorded, the run is played on in search of one. */
  stepToChange(way: 1 | -1): void {
    this.host.flushEdit();
    const { tick, first, last } = this.state;
    const found = nearestChange(this, way);
    if (found !== undefined || way < 0 || !this.source?.isOpenEnded) {
      this.seek(found ?? (way < 0 ? first : last));
      return;
    }
    if (tick < last) this.seek(last);
    this.setPlaying(false);
    const local = this.source.carryOn();
    const { changes } = local.run.overview;
    const stop = this.pauseWhen((played) => changes.at(-1) === played.tick);
    this.#contain(() => local.play(SEARCH_SECONDS * this.playback.tickRate, SEARCH_BUDGET_MS));
    stop();
  }

  /** Asks after each tick that is played or stepped whether to pause there. Returns a function that stops it. */
  pauseWhen(shouldPause: (played: Played) => boolean): () => void {
    this.#pausers.add(shouldPause);
    return () => void this.#pausers.delete(shouldPause);
  }

  /** Every pauser is asked, since each keeps track of the ticks. */
  wantsPause(played: Played): boolean {
    return [...this.#pausers].filter((shouldPause) => shouldPause(played)).length > 0;
  }

  /** The spawn is no tick, so no pauser has been asked about it yet. A step goes on regardless. True if it paused. */
  pauseAtSpawn(): boolean {
    const { tick, entries } = this.state;
    const { agent } = this.source!;
    const pauses = tick === 0 && this.playback.playing && this.wantsPause({ tick, time: 0, entries, agent });
    if (pauses) this.setPlaying(false);
    return pauses;
  }

  pauseOn({ message, node }: { message: string; node?: string }): void {
    this.setPlaying(false);
    this.update({ failure: this.state.failure ?? { message, node } });
  }

  // The timeline

  /** Pauses, and displays a tick or the moment just after one of its entries. */
  seek(tick: number, index?: number): void {
    this.setPlaying(false);
    this.showTick(tick, index);
  }

  /** As `seek`, but a run that is playing plays on from there. */
  showTick(tick: number, index?: number): void {
    if (this.state.run) (this.source ?? this.newReplay()).showTick(tick, index);
  }

  replaceRun(run: RunRecording | undefined, comparison?: RunComparison): void {
    this.update({ run, comparison, generation: this.state.generation + 1, progress: undefined });
    this.plots.plot();
  }

  showOnTimeline(moment: Pick<SessionState, "tick" | "entries" | "index" | "edition">): void {
    const { run, edition } = this.state;
    if (moment.edition && moment.edition !== edition) this.loader.followVariant(moment.edition.variant);
    const recording = run?.recording;
    const [first, last] = [recording?.start.tick ?? 0, recording?.end.tick ?? 0];
    const isPast = moment.tick < last || moment.index !== undefined;
    const isOutdated = recording !== undefined && !this.loader.isCurrent(recording.pieces[0]!.edition);
    this.update({ ...moment, first, last, isPast, isOutdated });
  }

  /** Replaces the markers that one feature has put on the timeline. */
  setMarkers(owner: string, markers: readonly Marker[]): void {
    this.update({ markers: new Map(this.state.markers).set(owner, markers) });
  }

  // The user's inputs. One that is given at a past tick of a simulated run makes a new future from there.

  setVariable(name: string, value: Literal): void {
    this.source?.set(name, value);
    if (this.state.last === 0) this.initialValues.set(name, value);
  }

  send(event: SentEvent): void {
    if (this.source) this.source.send(event);
    else this.queue(event);
  }

  /** Keeps an event for the next local tick. */
  queue(event: SentEvent): void {
    this.update({ queued: [...this.state.queued, event] });
  }

  /** Fixes what a host function answers; `undefined` hands it back to its preview. */
  setAnswer(name: string, answer: Literal | undefined): void {
    if (!this.state.can.simulate) return;
    const local = this.source?.carryOn();
    const { answers } = this.state;
    this.update({ answers: withValue(answers, name, answer) });
    local?.noteAnswers(answers, this.state.answers);
  }

  setVerdict(node: string, result: Result | undefined): void {
    if (!this.state.can.simulate) return;
    this.source?.carryOn();
    this.update({ verdicts: withValue(this.state.verdicts, node, result) });
  }

  standingAnswers(): StandingAnswer[] {
    return Array.from(this.state.answers, ([name, result]) => ({ kind: "standing", name, result }));
  }

  /** Forgets the answers of host functions that are gone, or now give another type. */
  dropStaleAnswers(): void {
    const hosts = declaredIn(this.loader.good!.edition.graph, "host");
    const types = new Map(hosts.map(({ name, declaration }) => [name, declaration.returns]));
    const claims = declaredIn(this.loader.good!.edition.graph, "claims").map(({ name }) => othersName(name));
    const fitting = [...this.state.answers].filter(([name, given]) => {
      if (claims.includes(name)) return true;
      const type = types.get(name);
      return type === "task"
        ? given === "running"
        : type !== undefined && fromLiteral(parseType(type), given) !== undefined;
    });
    if (fitting.length < this.state.answers.size) this.update({ answers: new Map(fitting) });
  }
}
