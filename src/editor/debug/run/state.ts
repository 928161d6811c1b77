// What a session knows, and what it asks of the source of its run.

import type { Overview } from "../../../analysis/replay/overview.ts";
import type { SpawnGap } from "../../../analysis/replay/respawn.ts";
import type { Difference, Series } from "../../../analysis/replay/survey.ts";
import type { Arena, ArenaWatcher } from "../../../arena/arena.ts";
import type { Graph, Literal, Result, VariantChoice } from "../../../compiler/graph/types.ts";
import type { Agent } from "../../../runtime/api.ts";
import type { Bounds, Edition, MemberRecording, Recording } from "../../../runtime/recording/recording.ts";
import type { TraceEntry } from "../../../runtime/trace.ts";
import type { LocalRun } from "./local-run.ts";
import type { SceneState } from "./staging.ts";

/** How much of a run is kept. */
export const HISTORY: Bounds = { seconds: 2 * 3600, bytes: 64e6 };

export interface Abilities {
  /** Whether the agent takes steps, values and events from the editor. */
  control: boolean;
  /** Whether the editor stands in for the game: it answers host functions, plays the scene and runs each edit. */
  simulate: boolean;
}

export const ALL_ABILITIES: Abilities = { control: true, simulate: true };

/** Where the displayed agent comes from: `LocalRun`, `ReplayedRun` or `LiveRun`. Other code never asks which. */
export interface RunSource {
  /** The agent, at the end of the displayed tick. */
  readonly agent: Agent;
  readonly can: Abilities;
  /** Whether the editor may play on past the last recorded tick without being told to carry on. */
  readonly isOpenEnded: boolean;
  /** What has happened since the displayed tick, and belongs to the next. */
  readonly pending: readonly TraceEntry[];
  /** The arena at the displayed tick. A scenario, a trace file or a game has none. */
  readonly arena: Arena | undefined;
  /** The arena that played the agent's latest tick under the watcher of `watchArena`. */
  readonly watchedArena: Arena | undefined;
  watchArena(watcher: ArenaWatcher | undefined): void;
  /** Plays up to that many ticks. */
  advance(ticks: number): void;
  /** Displays a recorded tick, or the moment just after one of its entries. */
  showTick(tick: number, index?: number): void;
  /** Goes back to the start, if the run is at an end from which it cannot be played. */
  rewindIfEnded(): void;
  set(name: string, value: Literal): void;
  send(event: SentEvent): void;
  /** Follows an edit that changes what the graph does. */
  applyEdit(before: Edition): void;
  /** Makes the displayed tick the end of a local run. What followed it is kept to compare with, and to go back to. */
  carryOn(): LocalRun;
}

export interface SentEvent {
  name: string;
  payload: Record<string, Literal>;
}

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

/** The run that the displayed one was made from, by an edit or by carrying on from a past tick. */
export interface RunComparison {
  before: RunRecording;
  cause: "edit" | "carried";
  /** The first tick at which they may differ. Absent if an edit made no difference. */
  tick: number | undefined;
  difference?: Difference;
  gaps?: readonly SpawnGap[];
}

/** A trace file that has been opened. */
export interface OpenedTrace {
  /** A single agent's trace has one, without a name. */
  members: readonly MemberRecording[];
  shown: MemberRecording;
  /** The file of the folder that was open before, which may be a later version of the trace's graph. */
  home: string;
  openDraft(graph: Graph): void;
}

/** The user's own run, as it was displayed when a scenario took its place. */
export interface OwnRun extends Pick<SessionState, "tick" | "index" | "comparison" | "markers" | "trace"> {
  run: RunRecording;
  variant: VariantChoice | undefined;
}

export interface SessionState {
  /** Kept to go back to, until the next spawn. */
  ownRun: OwnRun | undefined;
  /** The trace that the run comes from, if it does. */
  trace: OpenedTrace | undefined;
  /** Absent while the graph has never been free of errors. */
  run: RunRecording | undefined;
  /** The displayed tick, and the first and the last that can be. */
  tick: number;
  first: number;
  last: number;
  isPast: boolean;
  /** All that happened in the displayed tick. */
  entries: readonly TraceEntry[];
  /** The displayed entry, while stepping within the tick. */
  index: number | undefined;
  /** The graph that ran in that tick. */
  edition: Edition | undefined;
  /** Changes when the run is replaced or cut. */
  generation: number;
  comparison: RunComparison | undefined;
  /** Whether some of the run happened before the latest edit. */
  isOutdated: boolean;
  /** From 0 to 1 while a long run is being replayed. */
  progress: number | undefined;
  markers: ReadonlyMap<string, readonly Marker[]>;
  /** The variables that the timeline plots. */
  plots: readonly Series[];
  can: Abilities;
  /** Whether the editor is playing at the end of a game's run. A game that the editor controls runs only then. */
  isFollowing: boolean;
  stage: SceneState;
  /** What host functions answer in place of their previews. */
  answers: ReadonlyMap<string, Literal>;
  /** Events that wait for the next tick. */
  queued: readonly SentEvent[];
  /** How running tasks end in the next tick, by the node that runs each. */
  verdicts: ReadonlyMap<string, Result>;
  /** The error that paused the run. */
  failure: { message: string; node?: string } | undefined;
}

export const NO_INPUTS = { queued: [], verdicts: new Map() } satisfies Partial<SessionState>;

export function initialState(): SessionState {
  return {
    run: undefined,
    ownRun: undefined,
    trace: undefined,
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
    plots: [],
    can: ALL_ABILITIES,
    isFollowing: false,
    stage: { cast: undefined, problems: [], home: "" },
    answers: new Map(),
    ...NO_INPUTS,
    failure: undefined,
  };
}
