// Where in the run the editor is: at its growing end, or at a recorded tick.

import { countUpTo } from "../../../analysis/replay/lanes.ts";
import type { Write } from "../../../analysis/replay/overview.ts";
import { agentAt, type Played, Player, playTicks, stamp } from "../../../analysis/replay/player.ts";
import { loadEdition } from "../../../analysis/replay/recorded-game.ts";
import { cutAt, inputsBetween, type RecordedRun } from "../../../analysis/replay/splice.ts";
import { clamp } from "../../../common/numbers.ts";
import type { Literal } from "../../../compiler/graph/types.ts";
import type { Agent } from "../../../runtime/api.ts";
import type { AgentState } from "../../../runtime/interpreter/model.ts";
import { snapshotText } from "../../../runtime/recording/keyframe.ts";
import { captureState } from "../../../runtime/saving/capture.ts";
import { swap } from "../../../runtime/swap.ts";
import type { TraceEntry, TraceListener } from "../../../runtime/trace.ts";
import { setPlaying } from "../playback/playback.ts";
import { frameOf, frameWithin, type Past } from "./frame.ts";
import { replaying } from "./jobs.ts";
import { isCurrent, lastGood } from "./last-good.ts";
import { LocalRun, standingAnswers } from "./present.ts";
import { keepResults, restOn, showFrame, showPast } from "./run-store.ts";
import { NO_INPUTS, useSituation } from "./situation.ts";
import { survivingResults } from "./surviving-results.ts";
import { replaceRun, showOnTimeline, useTimeline } from "./timeline-store.ts";

let source: LocalRun | Player | undefined;
/** The answers as the recording had them. Any others are the user's doing. */
let recordedAnswers: ReadonlyMap<string, Literal> | undefined;

export function currentSource(): LocalRun | Player | undefined {
  return source;
}

export function showPresent(present: LocalRun | undefined): void {
  source = present;
}

export function isRecordedAnswers(answers: ReadonlyMap<string, Literal>): boolean {
  return answers === recordedAnswers;
}

function progressOf(agent: Agent): Pick<Past, "finished" | "tasks"> {
  const { states, running } = captureState(agent as AgentState);
  return {
    finished: new Map(states.flatMap(({ id, result }) => (result ? [[id, result]] : []))),
    tasks: new Map(running.flatMap(({ id, task }) => (task ? [[id, task.name]] : []))),
  };
}

/** Shows where a player is, given all the entries since the frame that is on show. */
export function publishReplayed(player: Player, entries: readonly TraceEntry[], rests = false): void {
  const { tick, time, agent } = player;
  showReplayed(player, undefined);
  showFrame(frameOf({ tick, time, agent, entries }));
  if (rests) restOn(player.entries);
  hideOutdatedResults(player);
}

function showReplayed({ tick, entries, edition, standing }: Player, index: number | undefined): void {
  const fixed = standing.filter(({ args }) => !args);
  const { answers } = useSituation.getState();
  if (fixed.length !== answers.size || fixed.some(({ name, result }) => answers.get(name) !== result)) {
    recordedAnswers = new Map(fixed.map(({ name, result }) => [name, result as Literal]));
    useSituation.setState({ answers: recordedAnswers });
  }
  showOnTimeline({ tick, entries, index, edition });
}

/** The canvas has the edited graph, where a result of an older one could land on the wrong transition. */
function hideOutdatedResults({ edition }: Player): void {
  if (!isCurrent(edition)) keepResults(survivingResults(edition.graph, lastGood()!.edition.graph));
}

/** As `seek`, but a run that is playing plays on from there. */
export function showTick(wanted: number, index?: number): void {
  const { run } = useTimeline.getState();
  if (!run) return;
  const { recording, overview } = run;
  const tick = clamp(Math.round(wanted), recording.start.tick, recording.end.tick);
  const player = new Player(recording, tick);
  const isFirst = player.tick === tick;
  const logged = isFirst ? [] : overview.logged.filter((entry) => entry.tick <= player.tick);
  const earlier: TraceEntry[][] = [];
  while (player.tick < tick - 1 && player.next()) earlier.push(player.entries);
  const before = isFirst ? undefined : frameOf(player);
  const past = { ...progressOf(player.agent), logged, entries: earlier.flat() };
  player.playTo(tick);
  if (tick === recording.end.tick) stamp(player.playOut().entries, player);
  source = player;
  useSituation.setState({ ...NO_INPUTS, failure: undefined });
  showPast(past);
  if (index === undefined) publishReplayed(player, player.entries);
  else {
    showReplayed(player, index);
    showFrame(frameWithin(before, player, index));
    hideOutdatedResults(player);
  }
}

/** Pauses, and shows a tick or the moment just after one of its entries. */
export function seek(tick: number, index?: number): void {
  setPlaying(false);
  showTick(tick, index);
}

/** The nearest tick on that side of the one on show in which something was entered or left. */
export function nearestChange(way: 1 | -1): number | undefined {
  const { run, tick, first } = useTimeline.getState();
  const changes = run?.overview.changes ?? [];
  const found = changes[way > 0 ? countUpTo(changes, tick) : countUpTo(changes, tick - 1) - 1];
  return found !== undefined && found >= first ? found : undefined;
}

/** Makes the tick on show the end of the run. What followed it is kept to compare with, and to go back to. */
export function carryOn(): LocalRun | undefined {
  if (!(source instanceof Player)) return source;
  const { run, index, tick, last, comparison } = useTimeline.getState();
  const [file, { queued, verdicts, answers }] = [lastGood()!, useSituation.getState()];
  if (index !== undefined) showTick(tick);
  // Showing a tick takes back what the user has just asked for.
  recordedAnswers = answers;
  const player = source;
  source = undefined;
  useSituation.setState({ queued, verdicts, answers });
  replaying.cancel();
  let next = { ...run!, isClosed: false };
  if (tick === last) player.playOut();
  else {
    const recording = cutAt(run!.recording, player);
    next = { recording, overview: run!.overview.cutTo(recording), isClosed: false };
  }
  if (!isCurrent(player.edition)) swap(player.agent, loadEdition(file.edition));
  const present = new LocalRun(file, { run: next, snapshot: snapshotText(player.agent) });
  source = present;
  replaceRun(next, tick === last ? comparison : { before: run!, cause: "carried", tick: tick + 1 });
  present.publish();
  return present;
}

/** A copy of the agent at the tick on show, which runs on previews and fixed answers and never calls the game. */
export function copyAgent(trace?: TraceListener): Agent | undefined {
  const { edition } = useTimeline.getState();
  return (
    source && edition && agentAt(edition, { agent: snapshotText(source.agent), standing: standingAnswers() }, trace)
  );
}

const pausers = new Set<(played: Played) => boolean>();

/** Asks after each tick that is played or stepped whether to pause there. Returns a function that stops it. */
export function pauseWhen(shouldPause: (played: Played) => boolean): () => void {
  pausers.add(shouldPause);
  return () => void pausers.delete(shouldPause);
}

export function wantsPause(played: Played): boolean {
  return [...pausers].filter((shouldPause) => shouldPause(played)).length > 0;
}

/** The ticks from `from` to `to`, both included, played again on a copy. */
export function replayTicks(from: number, to: number): Iterable<Played> {
  const { run } = useTimeline.getState();
  return run ? playTicks(run.recording, from, to) : [];
}

/** The inputs of the ticks from `from` to `to`, both included: by default, all of them. */
export function recordedRun(from = 0, to = Infinity): RecordedRun {
  const { run } = useTimeline.getState();
  return run
    ? inputsBetween(run.recording, from, to)
    : { spawn: undefined, variant: undefined, standing: [], turns: [] };
}

/** What last wrote a variable, at or before the moment on show. */
export function lastWrite(name: string, holder?: string): Write | undefined {
  const { run, tick, entries, index } = useTimeline.getState();
  const shown = [...entries.slice(0, (index ?? Infinity) + 1), ...(source instanceof LocalRun ? source.pending : [])];
  const isOfIt = (entry: TraceEntry): entry is Write =>
    entry.type === "write" && entry.name === name && entry.holder === holder;
  return shown.findLast(isOfIt) ?? run?.overview.lastWrite(run.recording, tick - 1, name, holder);
}
