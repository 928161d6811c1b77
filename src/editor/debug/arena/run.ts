// What the arena's panel reads from the run, and asks of it.
import { subjectOf } from "../../../arena/recording.ts";
import { recordInstead } from "../../../arena/restaging.ts";
import type { Control } from "../../../arena/world.ts";
import { openPath } from "../../project/open.ts";
import { fileAt, useWorkspace } from "../../project/workspace.ts";
import { setPlaying, usePlayback } from "../playback/playback.ts";
import { showRestaged } from "../run/replays.ts";
import { pathOfGraph, useStage } from "../run/staging.ts";
import { useTimeline } from "../run/timeline-store.ts";
import { carryOn } from "../run/travel.ts";
import { displayedArena } from "../run/world.ts";

export function useSubject(): string | undefined {
  return useTimeline(({ run }) => run && subjectOf(run.recording));
}

/** Hands the player to the user or, with nothing, back to its script. In the past, that makes a new future. */
export function steer(control: Control | undefined): void {
  const present = carryOn();
  present?.staged?.take({ kind: "control", control });
  present?.publish();
}

/** Shows the same run from another character's side, with its graph open. */
export function debugCharacter(who: string): void {
  const { run } = useTimeline.getState();
  const arena = displayedArena();
  const actor = arena?.actors.get(who);
  if (!run || !arena || !actor || who === subjectOf(run.recording)) return;
  const path = pathOfGraph(arena.world.character(actor.body.source)!, useStage.getState().home);
  if (!fileAt(path)) return;
  useStage.setState({ wanted: { who, path } });
  const { playing } = usePlayback.getState();
  if (path !== useWorkspace.getState().path && !openPath(path)) return;
  showRestaged(recordInstead(run.recording, who), actor.agent.ticks);
  setPlaying(playing);
}
