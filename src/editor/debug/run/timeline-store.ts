import { create } from "zustand";
import type { Overview } from "../../../analysis/replay/overview.ts";
import type { Difference } from "../../../analysis/replay/survey.ts";
import type { Edition, Recording } from "../../../runtime/recording/recording.ts";
import type { TraceEntry } from "../../../runtime/trace.ts";
import { followVariant, isCurrent } from "./last-good.ts";

/** A recorded run with its summary. Both are changed in place as the run goes on. */
export interface RunRecording {
  recording: Recording;
  overview: Overview;
  /** Whether it was given whole, by a trace file or a scenario, so that playing stops at its end. */
  isClosed: boolean;
}

export interface Marker {
  tick: number;
  label: string;
  tone: "breakpoint" | "failure" | "note";
}

/** The run that the one on show was made from, by an edit or by carrying on from a past tick. */
export interface Comparison {
  before: RunRecording;
  cause: "edit" | "carried";
  /** The first tick at which they may differ. Absent if an edit made no difference. */
  tick: number | undefined;
  difference?: Difference;
}

export interface TimelineState {
  /** Absent while the graph has never been free of errors. */
  run: RunRecording | undefined;
  /** The tick on show, and the first and the last that can be. */
  tick: number;
  first: number;
  last: number;
  isPast: boolean;
  /** All that happened in the tick on show. */
  entries: readonly TraceEntry[];
  /** The entry on show, while stepping within the tick. */
  index: number | undefined;
  /** The graph that ran in that tick. */
  edition: Edition | undefined;
  /** Changes when the run is replaced or cut. */
  generation: number;
  comparison: Comparison | undefined;
  /** Whether some of the run happened before the latest edit. */
  isOutdated: boolean;
  /** From 0 to 1 while a long run is being replayed. */
  progress: number | undefined;
  markers: ReadonlyMap<string, readonly Marker[]>;
}

export const useTimeline = create<TimelineState>(() => ({
  run: undefined,
  tick: 0,
  first: 0,
  last: 0,
  isPast: false,
  entries: [],
  index: undefined,
  edition: undefined,
  generation: 0,
  comparison: undefined,
  isOutdated: false,
  progress: undefined,
  markers: new Map(),
}));

export function replaceRun(run: RunRecording | undefined, comparison?: Comparison): void {
  useTimeline.setState(({ generation }) => ({ run, comparison, generation: generation + 1, progress: undefined }));
}

export function showOnTimeline(moment: Pick<TimelineState, "tick" | "entries" | "index" | "edition">): void {
  const { run, edition } = useTimeline.getState();
  if (moment.edition && moment.edition !== edition) followVariant(moment.edition.variant);
  const recording = run?.recording;
  const [first, last] = [recording?.start.tick ?? 0, recording?.end.tick ?? 0];
  const isPast = moment.tick < last || moment.index !== undefined;
  const isOutdated = recording !== undefined && !isCurrent(recording.pieces[0]!.edition);
  useTimeline.setState({ ...moment, first, last, isPast, isOutdated });
}

/** Replaces the markers that one feature has put on the timeline. */
export function setMarkers(owner: string, markers: readonly Marker[]): void {
  useTimeline.setState((state) => ({ markers: new Map(state.markers).set(owner, markers) }));
}
