// Puts another run on show: the same inputs on the edited graph, a list of inputs, or a recording from a file.
import { withEdition } from "../../../analysis/replay/splice.ts";
import { type Survey, survey } from "../../../analysis/replay/survey.ts";
import { subjectOf } from "../../../arena/recording.ts";
import { type Restaging, restage } from "../../../arena/restaging.ts";
import { programOf } from "../../../runtime/agents/group-state.ts";
import type { RecordedInput, Standing } from "../../../runtime/recording/inputs.ts";
import { toPieces } from "../../../runtime/recording/pieces.ts";
import { Recording, type Spawn } from "../../../runtime/recording/recording.ts";
import { chooseVariant, useVariant } from "../../project/document/variant.ts";
import { showTab } from "../../ui/panels.ts";
import { setPlaying } from "../playback/playback.ts";
import { replaying } from "./jobs.ts";
import { lastGood } from "./last-good.ts";
import { recast } from "./staging.ts";
import { replaceRun, useTimeline } from "./timeline-store.ts";
import { seek, showTick } from "./travel.ts";

function playThrough(recording: Recording, original: Recording | undefined, onDone: (found: Survey) => void): void {
  const { start, end } = recording;
  replaying.start(survey(recording, original), onDone, (tick) => {
    useTimeline.setState({ progress: (tick - start.tick) / (end.tick - start.tick || 1) });
  });
}

/** Has the arena make a recording. `onDone` is not called if the character that it was to record never appeared. */
function record(job: Restaging, onDone: (recording: Recording) => void): void {
  const finish = (recording: Recording | undefined): void =>
    recording ? onDone(recording) : useTimeline.setState({ progress: undefined });
  replaying.start(job, finish, (progress) => useTimeline.setState({ progress }));
}

/** Replaces the run with one that the arena plays, and shows a tick of it. */
export function showRestaged(job: Restaging, tick: number): void {
  record(job, (recording) =>
    playThrough(recording, undefined, ({ overview }) => {
      useTimeline.setState({ markers: new Map() });
      replaceRun({ recording, overview, isClosed: false });
      showTick(tick);
    }),
  );
}

/** Plays all the recorded inputs on the graph as it is now, and compares that with the run before the edits. */
export function replayEdit(): void {
  const { run, comparison, tick } = useTimeline.getState();
  const file = lastGood();
  if (!run || !file) return;
  // Once the run has grown past the one that it is compared with, the two no longer have the same inputs.
  const isSameInputs = comparison?.cause === "edit" && comparison.before.recording.end.tick === run.recording.end.tick;
  const before = isSameInputs ? comparison.before : run;
  const { byId } = programOf(file.loaded).plan;
  const bound = before.recording.pieces.at(-1)!.edition.bound.filter(({ id }) => {
    const kind = byId.get(id)?.kind;
    return kind === "state" || kind === "action";
  });
  const compare = (recording: Recording): void =>
    playThrough(recording, before.recording, ({ overview, difference }) => {
      const compared = { before, cause: "edit", tick: difference?.tick, difference } as const;
      replaceRun({ recording, overview, isClosed: run.isClosed }, compared);
      showTick(useTimeline.getState().tick);
    });
  // The run must stand still while it is read.
  showTick(tick);
  const [who, cast] = [subjectOf(run.recording), recast(file)];
  // In a scene it is the user's inputs that are played again, and the world answers the edited graph anew.
  if (cast && who !== undefined) record(restage(run.recording.pieces, cast, who), compare);
  else compare(withEdition(run.recording, { ...file.edition, bound }));
}

/** Shows again the run that the one on show was made from. */
export function goBackToEarlierRun(): void {
  const { comparison, tick } = useTimeline.getState();
  if (!comparison) return;
  replaying.cancel();
  replaceRun(comparison.before);
  seek(tick);
}

/** Shows a recording of the open graph, paused at a tick. */
export function showRecording(recording: Recording, tick = Infinity, then?: () => void): void {
  setPlaying(false);
  showTab("timeline");
  playThrough(recording, undefined, ({ overview }) => {
    useTimeline.setState({ markers: new Map() });
    replaceRun({ recording, overview, isClosed: true });
    seek(tick);
    then?.();
  });
}

export interface InputList {
  spawn: Spawn;
  variant?: string;
  /** The fixed answers at the spawn. */
  standing?: readonly Standing[];
  inputs: readonly RecordedInput[];
  /** The tick to show; the last by default. */
  tick?: number;
}

/** Replaces the run with one of those inputs. `then` is called once it is on show. */
export function playInputs({ spawn, variant, standing = [], inputs, tick }: InputList, then?: () => void): void {
  if (variant !== useVariant.getState().name) chooseVariant(variant);
  const file = lastGood();
  if (!file) return;
  const pieces = toPieces(inputs, { tick: 0, time: 0 }, file.edition, { agent: spawn, standing });
  showRecording(new Recording(pieces), tick, then);
}
