// Replaces the displayed run with another: the same inputs on the edited graph, or a recording from elsewhere.

import { boundIn } from "../../../analysis/replay/renamed-inputs.ts";
import { spawnGaps } from "../../../analysis/replay/respawn.ts";
import { withEdition } from "../../../analysis/replay/splice.ts";
import { type Survey, survey } from "../../../analysis/replay/survey.ts";
import { subjectOf } from "../../../arena/recording.ts";
import { type Restaging, restage } from "../../../arena/restaging.ts";
import type { VariantChoice } from "../../../compiler/graph/types.ts";
import { planOf } from "../../../runtime/inspect.ts";
import type { RecordedInput, StandingAnswer } from "../../../runtime/recording/inputs.ts";
import { Recording, type Spawn, toPieces } from "../../../runtime/recording/recording.ts";
import type { RunSession } from "./session.ts";
import type { OwnRun } from "./state.ts";

function playThrough(
  session: RunSession,
  recording: Recording,
  original: Recording | undefined,
  onDone: (found: Survey) => void,
): void {
  const { start, end } = recording;
  session.replaying.start(survey(recording, original), onDone, (tick) => {
    session.update({ progress: (tick - start.tick) / (end.tick - start.tick || 1) });
  });
}

/** Has the arena make a recording. `onDone` is not called if the character that it was to record never appeared. */
function record(session: RunSession, job: Restaging, onDone: (recording: Recording) => void): void {
  const finish = (recording: Recording | undefined): void =>
    recording ? onDone(recording) : session.update({ progress: undefined });
  session.replaying.start(job, finish, (progress) => session.update({ progress }));
}

/** Replaces the run with one that the arena plays, and shows a tick of it. */
export function showRestaged(session: RunSession, job: Restaging, tick: number, then?: () => void): void {
  record(session, job, (recording) =>
    playThrough(session, recording, undefined, ({ overview }) => {
      session.update({ markers: new Map() });
      session.replaceRun({ recording, overview, isClosed: false });
      session.showTick(tick);
      then?.();
    }),
  );
}

/** Plays all the recorded inputs on the graph as it is now, and compares that with the run before the edits. */
export function replayEdit(session: RunSession, showsDifference = false): void {
  const { run, comparison, tick } = session.state;
  const file = session.loader.good;
  if (!run || !file) return;
  // Once the run has grown past the one that it is compared with, the two no longer have the same inputs.
  const isSameInputs = comparison?.cause === "edit" && comparison.before.recording.end.tick === run.recording.end.tick;
  const before = isSameInputs ? comparison.before : run;
  const bound = boundIn(planOf(file.loaded), before.recording);
  const compare = (recording: Recording): void =>
    playThrough(session, recording, before.recording, ({ overview, difference }) => {
      const gaps = cast && who !== undefined ? [] : spawnGaps(before.recording, recording);
      const compared = { before, cause: "edit", tick: difference?.tick, difference, gaps } as const;
      session.replaceRun({ recording, overview, isClosed: run.isClosed }, compared);
      session.showTick((showsDifference ? difference?.tick : undefined) ?? session.state.tick);
    });
  // The run must stand still while it is read.
  session.showTick(tick);
  const [who, cast] = [subjectOf(run.recording), session.staging.recast(file)];
  // In a scene it is the user's inputs that are played again, and the world answers the edited graph anew.
  if (cast && who !== undefined) record(session, restage(run.recording.pieces, cast, who), compare);
  else compare(withEdition(run.recording, { ...file.edition, bound }));
}

/** Shows again the run that the displayed one was made from. */
export function goBackToEarlierRun(session: RunSession): void {
  const { comparison, tick } = session.state;
  if (!comparison) return;
  session.replaying.cancel();
  session.replaceRun(comparison.before);
  session.seek(tick);
}

/** Shows a recording of the open graph, paused at a tick. */
export function showRecording(session: RunSession, recording: Recording, tick = Infinity, then?: () => void): void {
  session.setPlaying(false);
  session.host.showTimeline();
  playThrough(session, recording, undefined, ({ overview }) => {
    session.update({ markers: new Map(), trace: undefined });
    session.replaceRun({ recording, overview, isClosed: true });
    session.seek(tick);
    then?.();
  });
}

export interface InputList {
  spawn: Spawn;
  variant?: VariantChoice;
  /** The fixed answers at the spawn. */
  standing?: readonly StandingAnswer[];
  inputs: readonly RecordedInput[];
  /** The tick to show; the last by default. */
  tick?: number;
}

/** A scenario can be opened again, a game keeps its own run, and an empty run holds nothing to lose. */
function runToKeep({ state, loader }: RunSession): OwnRun | undefined {
  const { run, tick, index, comparison, markers, trace, last, can, ownRun } = state;
  if (!run || last === 0 || !can.simulate || (run.isClosed && !trace)) return ownRun;
  return { run, tick, index, comparison, markers, trace, variant: loader.good?.edition.variant };
}

/** Shows again the run whose place a scenario took. */
export function goBackToOwnRun(session: RunSession): void {
  const { ownRun } = session.state;
  if (!ownRun) return;
  const { run, tick, index, comparison, markers, trace, variant } = ownRun;
  session.replaying.cancel();
  session.host.showVariant(variant);
  session.update({ markers, trace, ownRun: undefined, failure: undefined });
  session.replaceRun(run, comparison);
  session.seek(tick, index);
}

/** Replaces the run with one of those inputs, and keeps the user's own. `then` is called once it is displayed. */
export function playInputs(
  session: RunSession,
  { spawn, variant, standing = [], inputs, tick }: InputList,
  then?: () => void,
): void {
  // First, because another variant spawns anew.
  const ownRun = runToKeep(session);
  session.host.showVariant(variant);
  session.update({ ownRun });
  const file = session.loader.good;
  if (!file) return;
  const pieces = toPieces(inputs, { tick: 0, time: 0 }, file.edition, { agent: spawn, standing });
  showRecording(session, new Recording(pieces), tick, then);
}
