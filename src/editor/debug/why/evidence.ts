// The trace that explanations rest on, for whichever tick is displayed.
import { useEffect, useState } from "react";
import { momentOf, sourcesOf } from "../../../analysis/explain/moment.ts";
import { type FoundRanking, latestRankings } from "../../../analysis/explain/rankings.ts";
import type { Moment } from "../../../analysis/explain/reason.ts";
import { type MarkOf, TraceIndex } from "../../../analysis/explain/trace-index.ts";
import { variableKey } from "../../../analysis/replay/overview.ts";
import type { Played } from "../../../analysis/replay/player.ts";
import type { Agent } from "../../../runtime/api.ts";
import { Delay } from "../../ui/delay.ts";
import { usePlayback } from "../../ui/playback.ts";
import { session, useSession } from "../run/current.ts";
import { divergenceOf, lastWrite, replayTicks } from "../run/queries.ts";

/** How far back a seek looks for what happened earlier. What entered the active states is found however old. */
const RECALLED_TICKS = 600;
/** Sentences that changed more often than this could not be read. */
const READING_MS = 200;

type DatedWrite = Pick<MarkOf<"write">, "entry" | "sources">;

interface Evidence {
  traceIndex: TraceIndex;
  /** The index has every tick from `from` to `tick`. */
  from: number;
  tick: number;
  generation: number;
  /** The last write of a variable before `from`, once that has been needed. */
  earlierWrites: Map<string, MarkOf<"write"> | undefined>;
}

let known: Evidence | undefined;

function note({ tick, entries, agent }: Played): void {
  if (!divergenceOf(session.state, tick)) known!.traceIndex.add(sourcesOf(agent), entries);
  known!.tick = tick;
}

/** Keeps up with a run that plays, which is cheaper than replaying it. */
export function followEvidence(): void {
  session.pauseWhen((played) => {
    if (known?.generation === session.state.generation && known.tick === played.tick - 1) note(played);
    return false;
  });
}

function recall(agent: Agent, tick: number, generation: number): TraceIndex {
  const isBehind = known?.generation === generation && known.tick <= tick && tick - known.tick <= RECALLED_TICKS;
  const recent = isBehind ? known!.tick + 1 : tick - RECALLED_TICKS;
  if (!isBehind) {
    known = { traceIndex: new TraceIndex(), from: recent, tick: -1, generation, earlierWrites: new Map() };
    // A state counts the tick that entered it only if it was updated in that tick.
    const entered = agent.paths.flat().map((id) => tick - agent.stateTicks(id));
    for (const from of [...new Set(entered)].sort((a, b) => a - b)) {
      if (from >= recent) break;
      for (const played of replayTicks(session, from, Math.min(from + 1, recent - 1)))
        if (played.tick > known.tick) note(played);
    }
  }
  if (recent <= tick) for (const played of replayTicks(session, Math.max(0, recent), tick)) note(played);
  return known!.traceIndex;
}

function displayedMoment(): Moment | undefined {
  const { tick, generation } = session.state;
  const agent = session.source?.agent;
  if (divergenceOf(session.state)) return undefined;
  return agent && momentOf(agent, recall(agent, tick, generation), tick);
}

/** What `read` makes of the displayed moment. It is read again as that changes, and whenever `read` does. */
export function useMoment<T>(read: (moment: Moment) => T): T | undefined {
  const [value, setValue] = useState<T>();
  useEffect(() => {
    const nextReading = new Delay();
    const update = (): void => {
      const moment = displayedMoment();
      setValue(moment && read(moment));
    };
    update();
    const stop = useSession.subscribe(() => {
      if (!nextReading.isWaiting)
        nextReading.start(usePlayback.getState().playing ? READING_MS : READING_MS / 5, update);
    });
    return () => {
      nextReading.cancel();
      stop();
    };
  }, [read]);
  return value;
}

/** A write from before the evidence. A ranking that it reused was made earlier still. */
function earlierWrite(name: string, holder: string | undefined): MarkOf<"write"> | undefined {
  const write = lastWrite(session, name, holder);
  if (!write) return undefined;
  const traceIndex = new TraceIndex();
  const from = write.tick - (write.rankings?.some(({ reused }) => reused) ? RECALLED_TICKS : 0);
  for (const { agent, entries } of replayTicks(session, Math.max(0, from), write.tick))
    traceIndex.add(sourcesOf(agent), entries);
  return traceIndex.last("write", variableKey(name, holder));
}

/** What last wrote a variable at the moment that `useMoment` gives, however long ago. */
export function writeAt(
  { traceIndex, sources }: Moment,
  name: string,
  holder: string | undefined,
): DatedWrite | undefined {
  // The index has whole ticks, and nothing that has been set since the last of them.
  const exact =
    session.state.index !== undefined || session.source?.pending.length ? lastWrite(session, name, holder) : undefined;
  if (exact && exact.tick >= session.state.tick) return { entry: exact, sources };
  const key = variableKey(name, holder);
  const { from, earlierWrites } = known!;
  const recent = traceIndex.last("write", key);
  if (recent && recent.entry.tick >= from && (!exact || recent.entry.tick === exact.tick)) return recent;
  if (session.state.index !== undefined) return earlierWrite(name, holder);
  if (!earlierWrites.has(key)) earlierWrites.set(key, earlierWrite(name, holder));
  return earlierWrites.get(key);
}

/** The latest ranking of each query at the displayed tick, the most recent first. */
export function useRankings(): FoundRanking[] {
  return useMoment(latestRankings) ?? [];
}
