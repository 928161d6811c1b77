// Questions about a session's recording. None of them changes the run.
import { type Divergence, divergenceAt } from "../../../analysis/replay/divergence.ts";
import { countUpTo } from "../../../analysis/replay/lanes.ts";
import type { Write } from "../../../analysis/replay/overview.ts";
import { agentAt, type Played, playTicks } from "../../../analysis/replay/player.ts";
import { inputsBetween, type RecordedRun } from "../../../analysis/replay/splice.ts";
import { spawnEntriesOf } from "../../../arena/recording.ts";
import type { Agent } from "../../../runtime/api.ts";
import { snapshotText } from "../../../runtime/recording/keyframe.ts";
import type { TraceEntry, TraceListener } from "../../../runtime/trace.ts";
import type { RunSession } from "./session.ts";
import type { SessionState } from "./state.ts";

/** The one that makes a tick unknown, by default the displayed tick. */
export function divergenceOf({ run, tick: displayed }: SessionState, tick = displayed): Divergence | undefined {
  return run && divergenceAt(run.overview.divergences, tick);
}

/** The latest one that makes any tick from `since` to `tick` unknown. */
export function divergenceSince(
  { run, tick: displayed }: SessionState,
  since = 0,
  tick = displayed,
): Divergence | undefined {
  return run?.overview.divergences.findLast(({ from, to }) => from <= tick && since <= to);
}

/** The nearest tick on that side of the displayed one in which something was entered or left. */
export function nearestChange(session: RunSession, way: 1 | -1): number | undefined {
  const { run, tick, first } = session.state;
  const changes = run?.overview.changes ?? [];
  const found = changes[way > 0 ? countUpTo(changes, tick) : countUpTo(changes, tick - 1) - 1];
  return found !== undefined && found >= first ? found : undefined;
}

/** A copy of the agent at the displayed tick, which runs on previews and fixed answers and never calls the game. */
export function copyAgent(session: RunSession, trace?: TraceListener): Agent | undefined {
  const { edition } = session.state;
  return (
    session.source &&
    edition &&
    agentAt(edition, { agent: snapshotText(session.source.agent), standing: session.standingAnswers() }, trace)
  );
}

/** The ticks from `from` to `to`, both included, played again on a copy. */
export function* replayTicks(session: RunSession, from: number, to: number): Iterable<Played> {
  const { run } = session.state;
  for (const played of run ? playTicks(run.recording, from, to) : []) {
    const spawned = played.tick === 0 ? spawnEntriesOf(run!.recording) : undefined;
    yield spawned ? { ...played, entries: spawned } : played;
  }
}

/** The inputs of the ticks from `from` to `to`, both included: by default, all of them. */
export function recordedRun(session: RunSession, from = 0, to = Infinity): RecordedRun {
  const { run } = session.state;
  return run
    ? inputsBetween(run.recording, from, to)
    : { spawn: undefined, variant: undefined, standing: [], turns: [] };
}

/** What last wrote a variable, at or before the displayed moment. */
export function lastWrite(session: RunSession, name: string, holder?: string): Write | undefined {
  const { run, tick, entries, index } = session.state;
  const shown = [...entries.slice(0, (index ?? Infinity) + 1), ...(session.source?.pending ?? [])];
  const isOfIt = (entry: TraceEntry): entry is Write =>
    entry.type === "write" && entry.name === name && entry.holder === holder;
  const write = shown.findLast(isOfIt) ?? run?.overview.lastWrite(run.recording, tick - 1, name, holder);
  return write && divergenceOf(session.state, write.tick) ? undefined : write;
}
