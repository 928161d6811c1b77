// The trace that explanations rest on, for whichever tick is displayed.
import { useCallback, useEffect, useState } from "react";
import { momentOf, sourcesOf } from "../../../analysis/explain/moment.ts";
import { type FoundRanking, latestRanking, latestRankings } from "../../../analysis/explain/rankings.ts";
import type { Moment } from "../../../analysis/explain/reason.ts";
import { TraceIndex } from "../../../analysis/explain/trace-index.ts";
import type { Played } from "../../../analysis/replay/player.ts";
import type { Agent } from "../../../runtime/api.ts";
import { runPrefix, useDocument } from "../../project/document/store.ts";
import { Delay } from "../../ui/delay.ts";
import { usePlayback } from "../../ui/playback.ts";
import { session, useSession } from "../run/current.ts";
import { replayTicks } from "../run/queries.ts";

/** How far back a seek looks for what happened earlier. What entered the active states is found however old. */
const RECALLED_TICKS = 600;
/** Sentences that changed more often than this could not be read. */
const READING_MS = 200;

let known: { traceIndex: TraceIndex; tick: number; generation: number } | undefined;

function note({ tick, entries, agent }: Played): void {
  known!.traceIndex.add(sourcesOf(agent), entries);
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
    known = { traceIndex: new TraceIndex(), tick: -1, generation };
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

/** A query's latest ranking at the displayed tick, by its name in the displayed graph. */
export function useRanking(name: string): FoundRanking | undefined {
  const id = useDocument(runPrefix) + name;
  return useMoment(useCallback((moment) => latestRanking(moment, id), [id]));
}

/** The latest ranking of each query at the displayed tick, the most recent first. */
export function useRankings(): FoundRanking[] {
  return useMoment(latestRankings) ?? [];
}
