// The arena round the agent that is being debugged, at the tick on show.
import type { Write } from "../../../analysis/replay/overview.ts";
import type { Arena } from "../../../arena/arena.ts";
import { Rewinder, subjectOf } from "../../../arena/recording.ts";
import { Present } from "./present.ts";
import { useTimeline } from "./timeline-store.ts";
import { currentSource } from "./travel.ts";

const rewinder = new Rewinder();

/** A scenario or a trace file has none. */
export function arenaOnShow(): Arena | undefined {
  const source = currentSource();
  const { take, tick } = useTimeline.getState();
  return source instanceof Present ? source.staged?.arena : take && rewinder.at(take.recording, tick);
}

/** The squad mate behind a variable's last write, if that came from outside the agent. */
export function mateWhoWrote({ name, value, holder }: Write): string | undefined {
  const { take } = useTimeline.getState();
  const who = take && holder === undefined ? subjectOf(take.recording) : undefined;
  return who === undefined ? undefined : arenaOnShow()?.squads.mateWhoWrote(who, name, value);
}
