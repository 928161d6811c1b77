import { Player, stamp } from "../../../analysis/replay/player.ts";
import { loadEdition } from "../../../analysis/replay/recorded-game.ts";
import { cutAt } from "../../../analysis/replay/splice.ts";
import type { Arena, ArenaWatcher } from "../../../arena/arena.ts";
import { Rewinder } from "../../../arena/recording.ts";
import { clamp } from "../../../common/numbers.ts";
import type { Literal } from "../../../compiler/graph/types.ts";
import type { Agent } from "../../../runtime/api.ts";
import { activeStatesOf, resultOfState, runningTasksOf } from "../../../runtime/inspect.ts";
import { snapshotText } from "../../../runtime/recording/keyframe.ts";
import { swap } from "../../../runtime/swap.ts";
import type { TraceEntry } from "../../../runtime/trace.ts";
import { type Frame, frameOf, frameWithin, type Past } from "./frame.ts";
import { repeat } from "./jobs.ts";
import { LocalRun } from "./local-run.ts";
import { divergenceOf, divergenceSince } from "./queries.ts";
import { replayEdit } from "./replays.ts";
import { survivingResults } from "./results.ts";
import type { RunSession } from "./session.ts";
import {
  type Abilities,
  ALL_ABILITIES,
  NO_INPUTS,
  type RunRecording,
  type RunSource,
  type SentEvent,
} from "./state.ts";

function progressOf(agent: Agent): Pick<Past, "finished" | "tasks"> {
  const results = activeStatesOf(agent).map((state) => [state.id, resultOfState(agent, state)] as const);
  const finished = new Map(results.flatMap(([id, result]) => (result ? [[id, result]] : [])));
  return { finished, tasks: runningTasksOf(agent) };
}

/** One that is made without a player gets it, and becomes the session's source, in its first `showTick`. */
export class ReplayedRun implements RunSource {
  readonly pending = [];
  protected readonly session: RunSession;
  protected player!: Player;
  readonly #rewinder = new Rewinder();
  /** Watching is slow, so the arena that is drawn while the user scrubs is another. */
  #watched: { watcher: ArenaWatcher; rewinder: Rewinder } | undefined;

  constructor(session: RunSession, player?: Player) {
    this.session = session;
    if (player) this.player = player;
  }

  protected get run(): RunRecording {
    return this.session.state.run!;
  }

  get agent(): Agent {
    return this.player.agent;
  }

  get can(): Abilities {
    return ALL_ABILITIES;
  }

  get isOpenEnded(): boolean {
    return !this.run.isClosed;
  }

  get arena(): Arena | undefined {
    return this.#rewinder.at(this.run.recording, this.player.tick);
  }

  get watchedArena(): Arena | undefined {
    return this.#watched?.rewinder.at(this.run.recording, this.player.tick);
  }

  watchArena(watcher: ArenaWatcher | undefined): void {
    if (watcher !== this.#watched?.watcher) this.#watched = watcher && { watcher, rewinder: new Rewinder(watcher) };
  }

  advance(ticks: number): void {
    const { tick, last } = this.session.state;
    if (this.session.pauseAtSpawn()) return;
    if (tick < last) this.play(ticks);
    else this.carryOn().play(ticks);
  }

  showTick(wanted: number, index?: number): void {
    const { session } = this;
    const { recording, overview } = this.run;
    const tick = clamp(Math.round(wanted), recording.start.tick, recording.end.tick);
    const player = new Player(recording, tick);
    const isFirst = player.tick === tick;
    const logged = isFirst ? [] : overview.logged.filter((entry) => entry.tick <= player.tick);
    const earlier: TraceEntry[][] = [];
    while (player.tick < tick - 1 && player.next()) earlier.push(player.entries);
    const before = isFirst ? undefined : frameOf(player);
    const past = { ...progressOf(player.agent), logged: this.#known(logged), entries: this.#known(earlier.flat()) };
    player.playTo(tick);
    if (tick === recording.end.tick) stamp(player.playOut().entries, player);
    this.player = player;
    session.setSource(this);
    session.update({ ...NO_INPUTS, failure: undefined });
    session.display.showPast(past);
    this.#show(index === undefined ? frameOf(player) : frameWithin(before, player, index), index);
  }

  rewindIfEnded(): void {
    if (this.run.isClosed) this.showTick(this.session.state.first);
    else if (this.agent.status !== "running") this.session.reset();
  }

  set(name: string, value: Literal): void {
    this.carryOn().set(name, value);
  }

  send(event: SentEvent): void {
    this.carryOn().send(event);
  }

  applyEdit(): void {
    replayEdit(this.session);
  }

  carryOn(): LocalRun {
    const { session, run } = this;
    const { index, tick, last, comparison } = session.state;
    const file = session.loader.good!;
    if (index !== undefined) this.showTick(tick);
    const { player } = this;
    session.replaying.cancel();
    let next = { ...run, isClosed: false };
    if (tick === last) player.playOut();
    else {
      const recording = cutAt(run.recording, player);
      next = { recording, overview: run.overview.cutTo(recording), isClosed: false };
    }
    if (!session.loader.isCurrent(player.edition)) swap(player.agent, loadEdition(file.edition));
    const local = new LocalRun(session, file, { run: next, snapshot: snapshotText(player.agent) });
    session.setSource(local);
    session.replaceRun(next, tick === last ? comparison : { before: run, cause: "carried", tick: tick + 1 });
    local.publish();
    return local;
  }

  /** Plays recorded ticks, and returns whether it came to something that pauses the run. */
  protected play(ticks: number): boolean {
    const { session, player, run } = this;
    const { last } = session.state;
    const entries: TraceEntry[][] = [];
    let pauses = false;
    repeat(ticks, () => {
      player.next();
      entries.push(player.entries);
      const error = player.entries.find((entry) => entry.type === "error");
      if (error) session.pauseOn(error);
      pauses = session.wantsPause(player) || (player.tick === last && run.isClosed);
      return !pauses && !error && player.tick < last;
    });
    this.publish(entries.flat(), pauses);
    if (pauses) session.setPlaying(false);
    return pauses;
  }

  /** Displays where the player is, given all the entries since the displayed frame. */
  protected publish(entries: readonly TraceEntry[], rests = false): void {
    const { tick, time, agent } = this.player;
    const { display, state } = this.session;
    // The keyframe after a divergence brings tasks and results that no entry tells of.
    if (divergenceSince(state, state.tick, tick) && !divergenceOf(state, tick))
      display.showPast({ ...progressOf(agent), logged: display.store.getState().log, entries: [] });
    this.#show(frameOf({ tick, time, agent, entries }), undefined, rests);
  }

  #known(entries: readonly TraceEntry[]): readonly TraceEntry[] {
    const { state } = this.session;
    return entries.filter(({ tick }) => !divergenceOf(state, tick));
  }

  #show(frame: Frame, index: number | undefined, rests = false): void {
    const { session } = this;
    const { display, loader } = session;
    const { tick, entries, edition, standing } = this.player;
    const fixed = standing.filter(({ args }) => !args);
    const { answers } = session.state;
    if (fixed.length !== answers.size || fixed.some(({ name, result }) => answers.get(name) !== result))
      session.update({ answers: new Map(fixed.map(({ name, result }) => [name, result as Literal])) });
    session.showOnTimeline({ tick, entries, index, edition });
    if (divergenceOf(session.state)) display.showUnknown(frame);
    else display.showFrame({ ...frame, entries: this.#known(frame.entries) });
    if (rests) display.restOn(this.#known(entries));
    // The canvas has the edited graph, where a result of an older one could land on the wrong transition.
    if (!loader.isCurrent(edition)) display.keepResults(survivingResults(edition.graph, loader.good!.edition.graph));
  }
}
