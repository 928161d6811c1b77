// The arena round the agent that is being debugged, at the tick on show.
import type { Write } from "../../../analysis/replay/overview.ts";
import type { Arena } from "../../../arena/arena.ts";
import { Rewinder, subjectOf } from "../../../arena/recording.ts";
import { LocalRun } from "./present.ts";
import { useTimeline } from "./timeline-store.ts";
import { currentSource } from "./travel.ts";

const rewinder = new Rewinder();

/** A scenario or a trace file has none. */
export function displayedArena(): Arena | undefined {
  const source = currentSource();
  const { run, tick } = useTimeline.getState();
  return source instanceof LocalRun ? source.staged?.arena : run && rewinder.at(run.recording, tick);
}

/** The teammate behind a variable's last write, if that came from outside the agent. */
export function mateWhoWrote({ name, value, holder }: Write): string | undefined {
  const { run } = useTimeline.getState();
  const who = run && holder === undefined ? subjectOf(run.recording) : undefined;
  return who === undefined ? undefined : displayedArena()?.teams.mateWhoWrote(who, name, value);
}
