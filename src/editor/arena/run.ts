// What the arena's panel reads from the run, and asks of it.
import type { Arena } from "../../arena/arena.ts";
import { castOf, Rewinder, restage, subjectOf } from "../../arena/recording.ts";
import type { Control } from "../../arena/world.ts";
import { setPlaying, usePlayback } from "../playback/playback.ts";
import { openPath } from "../project/open.ts";
import { fileAt, useWorkspace } from "../project/workspace.ts";
import { Present } from "../simulation/present.ts";
import { showRestaged } from "../simulation/replays.ts";
import { pathOfGraph, useStage } from "../simulation/staging.ts";
import { useTimeline } from "../simulation/timeline-store.ts";
import { carryOn, currentSource } from "../simulation/travel.ts";

/** How much of a long run is played again for another character: five minutes at the usual rate. */
const MOST_PIECES = 75;

const rewinder = new Rewinder();

/** The arena at the tick on show. A scenario or a trace file has none. */
export function arenaOnShow(): Arena | undefined {
  const source = currentSource();
  const { take, tick } = useTimeline.getState();
  return source instanceof Present ? source.staged?.arena : take && rewinder.at(take.recording, tick);
}

export function useSubject(): string | undefined {
  return useTimeline(({ take }) => take && subjectOf(take.recording));
}

/** Hands the player to the user or, with nothing, back to its script. In the past, that makes a new future. */
export function steer(control: Control | undefined): void {
  const present = carryOn();
  present?.staged?.take({ kind: "control", control });
  present?.publish();
}

/** Shows the same run from another character's side, with its graph open. */
export function debugCharacter(who: string): void {
  const { take, tick } = useTimeline.getState();
  const arena = arenaOnShow();
  const actor = arena?.actors.get(who);
  if (!take || !arena || !actor || who === subjectOf(take.recording)) return;
  const path = pathOfGraph(arena.world.character(actor.body.source)!, useStage.getState().home);
  if (!fileAt(path)) return;
  const { pieces } = take.recording;
  const shown = take.recording.indexOf(tick);
  const cast = castOf(pieces[shown]!) ?? arena.cast;
  // Only the stretch with no edit in it plays again exactly as it was.
  let [first, last] = [shown, shown];
  while (first > 0 && shown - first < MOST_PIECES && castOf(pieces[first - 1]!) === cast) first--;
  while (last + 1 < pieces.length && castOf(pieces[last + 1]!) === cast) last++;
  useStage.setState({ wanted: { who, path } });
  const { playing } = usePlayback.getState();
  if (path !== useWorkspace.getState().path && !openPath(path)) return;
  showRestaged(restage(pieces.slice(first, last + 1), cast, who), actor.agent.ticks);
  setPlaying(playing);
}
