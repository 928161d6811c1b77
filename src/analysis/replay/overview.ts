// What a timeline draws and searches: a summary of a run, far smaller than its trace.

import type { Problem } from "../../compiler/graph/problem.ts";
import { PIECE_TICKS, type Recording } from "../../runtime/recording/recording.ts";
import type { TraceEntry } from "../../runtime/trace.ts";
import { BreachLog } from "./breaches.ts";
import { type Divergence, divergenceAt } from "./divergence.ts";
import { countUpTo, type Lane, updateLanes } from "./lanes.ts";
import { type Played, playTicks } from "./player.ts";

const LOGGED = ["log", "transition", "enter", "event", "finish", "error"] as const;

export type Logged = Extract<TraceEntry, { type: (typeof LOGGED)[number] }>;
export type Write = Extract<TraceEntry, { type: "write" }>;
export type EventOutcome = Extract<TraceEntry, { type: "event" }>["outcome"] | "error";

export function isLogged(entry: TraceEntry): entry is Logged {
  return (LOGGED as readonly string[]).includes(entry.type);
}

/** Lists that go together, the first of them sorted ticks. */
type Columns = readonly [ticks: number[], ...others: unknown[][]];

/** Forgets what came before `first`, but for what still held then. */
export function dropRowsBefore(columns: Columns, first: number): void {
  const count = Math.max(0, countUpTo(columns[0], first) - 1);
  for (const column of columns) column.splice(0, count);
}

const MOST_LOGGED = 4000;

export function variableKey(name: string, holder: string | undefined): string {
  return holder === undefined ? name : `${holder}/${name}`;
}

export class Overview {
  readonly lanes = new Map<string, Lane>();
  /** The ticks in which a state was entered or left, or another action ran. */
  readonly changes: number[] = [];
  /** Events, and errors with their problems as names. */
  readonly events = { ticks: [] as number[], names: [] as (string | Problem)[], outcomes: [] as EventOutcome[] };
  /** The latest of the entries that a log lists. */
  logged: Logged[] = [];
  /** The ticks at which previews began and ceased to stand in for results that were not recorded. */
  readonly previews = { ticks: [] as number[], used: [] as boolean[] };
  readonly previewed = new Set<string>();
  divergences: readonly Divergence[] = [];
  /** The variables that have been given a value from a query, by `variableKey`. */
  readonly chosen = new Set<string>();
  /** For each variable, the tick of its last write in each stretch of ticks. */
  private readonly writes = new Map<string, number[]>();
  /** Whether the lanes may be out of date although nothing happens: at first, and after an action has ended. */
  private isStale = true;
  readonly breaches: BreachLog;

  constructor(recording: Recording, breaches = new BreachLog(recording)) {
    this.breaches = breaches;
  }

  private get columns(): Columns[] {
    const { events, previews } = this;
    return [
      [this.changes],
      [events.ticks, events.names, events.outcomes],
      [previews.ticks, previews.used],
      ...Array.from(this.lanes.values(), ({ ticks, ids }): Columns => [ticks, ids]),
      ...Array.from(this.writes.values(), (ticks): Columns => [ticks]),
    ];
  }

  add(played: Played, previewed?: ReadonlySet<string>): void {
    this.divergences = played.divergences ?? this.divergences;
    const { breaches, divergences } = this;
    // The keyframe after a divergence changes the states without entering them.
    this.isStale ||= divergences.some(({ to }) => to === played.tick - 1);
    this.summarise(played, previewed);
    breaches.add(played);
    // What a replay breaks once it has gone astray, the game may not have.
    const isUnknown = ({ tick }: { tick: number }): boolean => divergenceAt(divergences, tick) !== undefined;
    if (divergences.length > 0 && breaches.all.some(isUnknown))
      breaches.all = breaches.all.filter((each) => !isUnknown(each));
  }

  private summarise({ tick, entries, agent }: Played, previewed?: ReadonlySet<string>): void {
    let moved = false;
    let mayHaveMoved = this.isStale;
    const ended = new Set<string>();
    for (const entry of entries) {
      if (entry.type === "write") this.noteWrite(entry);
      else if (entry.type === "enter" || entry.type === "exit") moved = true;
      else if (entry.type === "tree") {
        mayHaveMoved = true;
        if (entry.status === "success" || entry.status === "failure") ended.add(entry.node);
      } else if (entry.type === "event") this.noteEvent(tick, entry.name, entry.outcome);
      else if (entry.type === "error") this.noteEvent(tick, entry.problem, "error");
      if (isLogged(entry)) this.logged.push(entry);
    }
    if ((moved || mayHaveMoved) && (updateLanes(this.lanes, agent, tick, ended) || moved)) this.changes.push(tick);
    this.isStale = ended.size > 0;
    if (this.logged.length > MOST_LOGGED * 2) this.logged = this.logged.slice(-MOST_LOGGED);
    const used = Boolean(previewed?.size);
    for (const name of previewed ?? []) this.previewed.add(name);
    if (used === (this.previews.used.at(-1) ?? false)) return;
    this.previews.ticks.push(tick);
    this.previews.used.push(used);
  }

  dropBefore(first: number): void {
    for (const columns of this.columns) dropRowsBefore(columns, first);
    this.breaches.dropBefore(first);
  }

  /** A copy for a recording that has been cut short. */
  cutTo(recording: Recording): Overview {
    const { tick } = recording.end;
    const copy = new Overview(recording, this.breaches.cutTo(recording));
    for (const [key, lane] of this.lanes) copy.lanes.set(key, { ...lane, ticks: [], ids: [] });
    for (const key of this.writes.keys()) copy.writes.set(key, []);
    const targets = copy.columns;
    this.columns.forEach((columns, list) => {
      const count = countUpTo(columns[0], tick);
      columns.forEach((column, at) => {
        for (let row = 0; row < count; row++) (targets[list]![at] as unknown[]).push(column[row]);
      });
    });
    for (const key of this.chosen) copy.chosen.add(key);
    copy.divergences = this.divergences.flatMap((each) =>
      each.from > tick ? [] : { ...each, to: Math.min(each.to, tick) },
    );
    copy.logged = this.logged.filter((entry) => entry.tick <= tick);
    // The last write in the stretch that was cut may have gone with it.
    for (const { entries } of playTicks(recording, tick - (tick % PIECE_TICKS), tick)) {
      for (const entry of entries) if (entry.type === "write") copy.noteWrite(entry);
    }
    return copy;
  }

  /** The last write of a variable, at or before a tick. */
  lastWrite(recording: Recording, tick: number, name: string, holder?: string): Write | undefined {
    const lastBetween = (from: number, to: number): Write | undefined => {
      let last: Write | undefined;
      for (const { entries } of playTicks(recording, from, to)) {
        for (const entry of entries)
          if (entry.type === "write" && entry.name === name && entry.holder === holder) last = entry;
      }
      return last;
    };
    const ticks = this.writes.get(variableKey(name, holder)) ?? [];
    const stretch = tick - (tick % PIECE_TICKS);
    const earlier = ticks[countUpTo(ticks, stretch - 1) - 1];
    return lastBetween(stretch, tick) ?? (earlier === undefined ? undefined : lastBetween(earlier, earlier));
  }

  private noteEvent(tick: number, name: string | Problem, outcome: EventOutcome): void {
    const { ticks, names, outcomes } = this.events;
    // An event that waits in its buffer is offered in every tick.
    if (outcome === "buffered" && outcomes.at(-1) === outcome && names.at(-1) === name) return;
    ticks.push(tick);
    names.push(name);
    outcomes.push(outcome);
  }

  private noteWrite({ name, holder, tick, rankings }: Write): void {
    const key = variableKey(name, holder);
    if (rankings) this.chosen.add(key);
    const ticks = this.writes.get(key) ?? [];
    if (ticks.length === 0) this.writes.set(key, ticks);
    else if (Math.floor(ticks.at(-1)! / PIECE_TICKS) === Math.floor(tick / PIECE_TICKS)) ticks.pop();
    ticks.push(tick);
  }
}
