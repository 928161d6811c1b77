// What the arena's panel reads from the run, and asks of it.
import { subjectOf } from "../../../arena/recording.ts";
import { recordInstead } from "../../../arena/restaging.ts";
import type { Control } from "../../../arena/world.ts";
import { openPath } from "../../project/open.ts";
import { fileAt, useWorkspace } from "../../project/workspace.ts";
import { setPlaying, usePlayback } from "../../ui/playback.ts";
import { session, useSession } from "../run/current.ts";
import { showRestaged } from "../run/replays.ts";
import { pathOfGraph } from "../run/staging.ts";

export function useSubject(): string | undefined {
  return useSession(({ run }) => run && subjectOf(run.recording));
}

/** Hands the player to the user or, with nothing, back to its script. In the past, that makes a new future. */
export function steer(control: Control | undefined): void {
  const local = session.source?.carryOn();
  local?.staged?.take({ kind: "control", control });
  local?.publish();
}

/** Shows the same run from another character's side, with its graph open. */
export function debugCharacter(who: string, then?: () => void): void {
  const { run } = session.state;
  const arena = session.source?.arena;
  const actor = arena?.actors.get(who);
  if (!run || !arena || !actor || who === subjectOf(run.recording)) return;
  const path = pathOfGraph(arena.world.character(actor.body.source)!, session.state.stage.home);
  if (!fileAt(path)) return;
  session.staging.update({ wanted: { who, path } });
  const { playing } = usePlayback.getState();
  if (path !== useWorkspace.getState().path && !openPath(path)) return;
  showRestaged(session, recordInstead(run.recording, who), actor.agent.ticks, then);
  setPlaying(playing);
}
