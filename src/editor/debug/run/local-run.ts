// Runs the open file without a game, on the library that games ship, and plays back what it has recorded.

import { Player } from "../../../analysis/replay/player.ts";
import { messageOf } from "../../../common/errors.ts";
import type { Graph, Literal } from "../../../compiler/graph/types.ts";
import { fromLiteral } from "../../../compiler/graph/values.ts";
import type { TraceEntry } from "../../../runtime/trace.ts";
import { declaredIn } from "../../project/document/declared.ts";
import { useDocument } from "../../project/document/store.ts";
import { t } from "../../text/text.ts";
import { setPlaying, startClock, usePlayback } from "../playback/playback.ts";
import { followDocument, type News } from "./checking.ts";
import { replaying } from "./jobs.ts";
import { isCurrent, lastGood, pauseOn, tryLoading } from "./last-good.ts";
import { LocalRun } from "./present.ts";
import { remote } from "./remote.ts";
import { replayEdit } from "./replays.ts";
import { clearRun, keepResults, restOn } from "./run-store.ts";
import { NO_INPUTS, setAnswer, useSituation } from "./situation.ts";
import { castVariant, clearStage, hasSceneChanged } from "./staging.ts";
import { survivingResults } from "./surviving-results.ts";
import { replaceRun, showOnTimeline, useTimeline } from "./timeline-store.ts";
import {
  carryOn,
  currentSource,
  isRecordedAnswers,
  nearestChange,
  pauseWhen,
  publishReplayed,
  seek,
  showPresent,
  showTick,
  wantsPause,
} from "./travel.ts";

/** Ticks that a slow graph cannot fit in this are given up, so that the editor stays quick. */
const FRAME_BUDGET_MS = 10;
/** How far one step to the next change runs when nothing changes, and how long it may take. */
const SEARCH_SECONDS = 10;
const SEARCH_BUDGET_MS = 500;

/** Gives the agent an edit that is still waiting to be checked, before the user acts on what they see. */
let takeWaitingEdit: () => void;
/** What the user set before the first tick, which outlives the new spawn that an edit then causes. */
const setBeforeStart = new Map<string, Literal>();

function spawn(): void {
  replaying.cancel();
  showPresent(undefined);
  clearRun();
  useSituation.setState({ failure: undefined });
  const file = lastGood();
  if (!file) clearStage();
  const present = file && new LocalRun(file);
  showPresent(present);
  useTimeline.setState({ markers: new Map() });
  replaceRun(present?.run);
  for (const [name, value] of setBeforeStart) present?.set(name, value);
  if (present) present.publish();
  else showOnTimeline({ tick: 0, entries: [], index: undefined, edition: undefined });
}

function restart(): void {
  setBeforeStart.clear();
  useSituation.setState(NO_INPUTS);
  spawn();
}

/** Calls `tick` up to that many times, until it returns false. */
function repeat(ticks: number, milliseconds: number, tick: () => boolean): void {
  const deadline = performance.now() + milliseconds;
  for (let done = 0; done < ticks; done++) if (!tick() || performance.now() > deadline) return;
}

function advancePresent(present: LocalRun, ticks: number, milliseconds = FRAME_BUDGET_MS): void {
  const { agent } = present;
  if (agent.status !== "running") return;
  setBeforeStart.clear();
  for (const event of useSituation.getState().queued) present.send(event);
  let pauses = false;
  repeat(ticks, milliseconds, () => {
    pauses = wantsPause(present.tick(1 / usePlayback.getState().tickRate));
    const { queued, verdicts, failure } = useSituation.getState();
    if (queued.length > 0 || verdicts.size > 0) useSituation.setState(NO_INPUTS);
    return !pauses && !failure && agent.status === "running";
  });
  present.publish();
  if (!pauses) return;
  setPlaying(false);
  restOn(useTimeline.getState().entries);
}

/** True if it came to something that pauses the run. */
export function advanceReplay(player: Player, ticks: number): boolean {
  const { run, last } = useTimeline.getState();
  const entries: TraceEntry[][] = [];
  let pauses = false;
  repeat(ticks, FRAME_BUDGET_MS, () => {
    player.next();
    entries.push(player.entries);
    const error = player.entries.find((entry) => entry.type === "error");
    if (error) pauseOn(error);
    pauses = wantsPause(player) || (player.tick === last && run!.isClosed);
    return !pauses && !error && player.tick < last;
  });
  publishReplayed(player, entries.flat(), pauses);
  if (pauses) setPlaying(false);
  return pauses;
}

/** The spawn is no tick, so nothing has asked about it yet. A step goes on regardless. */
function pausesAtSpawn(): boolean {
  const { tick, entries } = useTimeline.getState();
  const agent = currentSource()?.agent;
  return tick === 0 && usePlayback.getState().playing && !!agent && wantsPause({ tick, time: 0, entries, agent });
}

function advance(ticks: number): void {
  const { tick, last, index, progress } = useTimeline.getState();
  if (progress !== undefined) return;
  if (useSituation.getState().failure) useSituation.setState({ failure: undefined });
  // The rest of a tick that is half shown comes first.
  if (index !== undefined) showTick(tick);
  else if (tick === last && remote()) remote()!.goOn();
  else if (pausesAtSpawn()) setPlaying(false);
  else {
    const source = tick < last ? currentSource() : carryOn();
    if (source instanceof Player) advanceReplay(source, ticks);
    else if (source) advancePresent(source, ticks);
  }
}

/** Forgets the answers of host functions that are gone, or now give another type. */
function dropStaleAnswers(file: Graph): void {
  const types = new Map(declaredIn(file, "host").map(({ name, declaration }) => [name, declaration.returns]));
  for (const [name, given] of useSituation.getState().answers) {
    const type = types.get(name);
    const fits = type === "task" ? given === "running" : type !== undefined && fromLiteral(type, given) !== undefined;
    if (!fits) setAnswer(name, undefined);
  }
}

function takeFile(file: Graph, variant: string | undefined, news: News): void {
  const afresh = news !== "edit";
  if (afresh) castVariant(variant, news === "variant");
  const before = lastGood()?.edition;
  const isGood = tryLoading(file, variant, afresh);
  if (afresh) showPresent(undefined);
  const source = currentSource();
  if (isGood && !(source instanceof Player)) dropStaleAnswers(file);
  if (afresh) restart();
  // A game takes the edit when it has been saved.
  else if (remote()) return;
  // What was done in one scene means nothing in another.
  else if (hasSceneChanged()) spawn();
  else if (!isGood || (source && isCurrent(before!))) return;
  // An agent that has not moved yet starts again, so that it starts where the graph now says.
  else if (!source || (source instanceof LocalRun && useTimeline.getState().last === 0)) spawn();
  else if (source instanceof Player || source.agent.status !== "running") replayEdit();
  else {
    useSituation.setState({ failure: undefined });
    keepResults(survivingResults(before!.graph, lastGood()!.edition.graph));
    source.swap(lastGood()!);
    source.publish();
  }
}

/** A fault in the library stops the run and nothing else: the graph can still be edited and saved. */
function contained<Args extends unknown[]>(work: (...args: Args) => void): (...args: Args) => void {
  return (...args) => {
    try {
      work(...args);
    } catch (error) {
      pauseOn({ message: t("run.fault", { message: messageOf(error) }) });
      reportError(error);
    }
  };
}

export function setVariable(name: string, value: Literal): void {
  if (remote()) {
    remote()!.set(name, value);
    return;
  }
  const present = carryOn();
  if (useTimeline.getState().last === 0) setBeforeStart.set(name, value);
  present?.set(name, value);
  present?.publish();
}

export function resetRun(): void {
  takeWaitingEdit();
  restart();
}

export function stepRun(): void {
  takeWaitingEdit();
  setPlaying(false);
  contained(advance)(1);
}

export function stepBack(): void {
  takeWaitingEdit();
  seek(useTimeline.getState().tick - 1);
}

/** Where no later change is recorded, the run is played on in search of one. */
export function stepToChange(way: 1 | -1): void {
  takeWaitingEdit();
  const { run, tick, first, last } = useTimeline.getState();
  const found = nearestChange(way);
  if (found !== undefined || way < 0 || run?.isClosed || remote()) {
    seek(found ?? (way < 0 ? first : last));
    return;
  }
  if (tick < last) seek(last);
  setPlaying(false);
  const present = carryOn();
  const changes = present?.run.overview.changes ?? [];
  const stop = pauseWhen((played) => changes.at(-1) === played.tick);
  if (present) contained(advancePresent)(present, SEARCH_SECONDS * usePlayback.getState().tickRate, SEARCH_BUDGET_MS);
  stop();
}

export function togglePlaying(): void {
  takeWaitingEdit();
  const { playing } = usePlayback.getState();
  const { run, isPast, first } = useTimeline.getState();
  if (!playing && run && !isPast && !remote()) {
    if (run.isClosed) showTick(first);
    else if (currentSource()?.agent.status !== "running") resetRun();
  }
  setPlaying(!playing);
}

export function startLocalRun(): void {
  useDocument.subscribe((now, before) => {
    if (now.opened === before.opened) return;
    showPresent(undefined);
    useSituation.setState({ answers: new Map() });
  });
  // Changing the circumstances of a past tick makes a new future from there.
  useSituation.subscribe(({ answers, queued, verdicts }, before) => {
    if (remote()) return;
    const source = currentSource();
    const hasNewAnswers = answers !== before.answers && !isRecordedAnswers(answers);
    if (source instanceof Player && !hasNewAnswers && queued.length + verdicts.size === 0) return;
    const present = carryOn();
    if (hasNewAnswers) present?.noteAnswers(before.answers, answers);
  });
  takeWaitingEdit = followDocument(contained(takeFile));
  startClock(contained(advance));
}
