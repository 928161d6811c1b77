// What the canvas, the log and the controls display of a run.
import { create } from "zustand";
import { isLogged, type Logged } from "../../../analysis/replay/overview.ts";
import type { AgentStatus, Result } from "../../../compiler/graph/types.ts";
import type { Frame, Past } from "./frame.ts";
import { ResultTable, resultKey } from "./results.ts";

export type Activity = "inactive" | "parent" | "leaf";

export interface TreeStatus {
  status: Result | "running" | "aborted";
  /** Whether it is running, or ended in the latest ticks. */
  fresh: boolean;
}

export type LogEntry = Logged & { serial: number };

/**
 * The displayed run. The tables are changed in place and hold values that keep their identity,
 * so select one value from a table, never the table.
 */
export interface RunState extends Omit<Frame, "entries" | "status"> {
  /** Absent while there is no agent. */
  status: AgentStatus | undefined;
  activity: ReadonlyMap<string, Activity>;
  results: ResultTable;
  /** How often each transition was taken, and those taken in the latest ticks. */
  takenCounts: Map<string, number>;
  justTaken: ReadonlySet<string>;
  finished: Map<string, Result>;
  trees: Map<string, TreeStatus>;
  /** The host task that each node is running. This table is replaced when it changes. */
  tasks: ReadonlyMap<string, string>;
  log: readonly LogEntry[];
  /** The lines of `log(…)` alone, kept apart so that a busy graph does not push them out. */
  lines: readonly LogEntry[];
}

const LOG_LIMIT = 500;

let nextSerial = 0;

function emptyRun(): RunState {
  return {
    tick: 0,
    time: 0,
    status: undefined,
    paths: [],
    treePaths: [],
    stateTimes: new Map(),
    blackboard: new Map(),
    activity: new Map(),
    results: new ResultTable(),
    takenCounts: new Map(),
    justTaken: new Set(),
    finished: new Map(),
    trees: new Map(),
    tasks: new Map(),
    log: [],
    lines: [],
  };
}

function activityOf(paths: Frame["paths"]): Map<string, Activity> {
  return new Map(paths.flatMap((path) => path.map((id, depth) => [id, depth === path.length - 1 ? "leaf" : "parent"])));
}

function updateTrees(trees: RunState["trees"], entries: Frame["entries"]): void {
  const latest = new Map<string, TreeStatus["status"]>();
  for (const entry of entries) if (entry.type === "tree") latest.set(entry.node, entry.status);
  for (const [node, { status, fresh }] of trees) {
    if (fresh && status !== "running" && !latest.has(node)) trees.set(node, { status, fresh: false });
  }
  for (const [node, status] of latest) {
    const known = trees.get(node);
    if (known?.status !== status || !known.fresh) trees.set(node, { status, fresh: true });
  }
}

function updatedTasks(tasks: RunState["tasks"], entries: Frame["entries"]): RunState["tasks"] {
  const changes = entries.filter((entry) => entry.type === "task");
  if (changes.length === 0) return tasks;
  const updated = new Map(tasks);
  for (const { node, name, status } of changes) {
    if (status === "started") updated.set(node, name);
    else updated.delete(node);
  }
  return updated;
}

function appended(log: readonly LogEntry[], added: readonly LogEntry[]): readonly LogEntry[] {
  return added.length === 0 ? log : log.concat(added).slice(-LOG_LIMIT);
}

function logAfter({ log, lines }: RunState, entries: Frame["entries"]): Pick<RunState, "log" | "lines"> {
  const logged = entries.filter(isLogged).map((entry) => ({ ...entry, serial: nextSerial++ }));
  const written = logged.filter((entry) => entry.type === "log");
  return { log: appended(log, logged), lines: appended(lines, written) };
}

/** This store is apart from the session's because every node on the canvas subscribes to it. */
export class RunDisplay {
  readonly store = create<RunState>(emptyRun);

  clear(): void {
    this.store.setState(emptyRun());
  }

  keepResults(keeps: (key: string) => boolean): void {
    const { results, justTaken } = this.store.getState();
    results.keepOnly(keeps);
    this.store.setState({ justTaken: new Set([...justTaken].filter(keeps)) });
  }

  clearLog(): void {
    this.store.setState({ log: [], lines: [] });
  }

  /** A frame may hold many ticks. Once the run rests on the last of them, only that one's results are fresh. */
  restOn(entries: Frame["entries"]): void {
    const { results, trees } = this.store.getState();
    results.update(entries);
    updateTrees(trees, entries);
    const taken = entries.flatMap((entry) =>
      entry.type === "transition" ? resultKey(entry.node, entry.transition) : [],
    );
    this.store.setState({ justTaken: new Set(taken) });
  }

  /** Forgets the displayed run, for a frame that does not follow the last one. */
  showPast({ logged, entries, finished, tasks }: Past): void {
    const run = emptyRun();
    run.results.update(entries);
    updateTrees(run.trees, entries);
    const { paths, activity } = this.store.getState();
    this.store.setState({ ...run, ...logAfter(run, [...logged, ...entries]), paths, activity, finished, tasks });
  }

  /** For a tick in which a replay may not be doing what the game did: no state, result or task is marked. */
  showUnknown({ tick, time, status, blackboard }: Frame): void {
    const { log, lines } = this.store.getState();
    this.store.setState({ ...emptyRun(), tick, time, status, blackboard, log, lines });
  }

  /** How every other tick of a run reaches the interface. */
  showFrame({ entries, paths, treePaths, ...frame }: Frame): void {
    const run = this.store.getState();
    // Setting a variable while paused decides nothing, so the displayed results stay as they are.
    const advanced = frame.tick !== run.tick || entries.some((entry) => entry.type !== "write");
    const justTaken = new Set(advanced ? [] : run.justTaken);
    for (const entry of entries) {
      if (entry.type === "finish") run.finished.set(entry.node, entry.result);
      if (entry.type === "enter" || entry.type === "exit") run.finished.delete(entry.node);
      if (entry.type !== "transition") continue;
      const key = resultKey(entry.node, entry.transition);
      run.takenCounts.set(key, (run.takenCounts.get(key) ?? 0) + 1);
      justTaken.add(key);
    }
    if (advanced) {
      run.results.update(entries);
      updateTrees(run.trees, entries);
    }
    const moved = JSON.stringify(paths) !== JSON.stringify(run.paths);
    const treesMoved = (advanced || moved) && JSON.stringify(treePaths) !== JSON.stringify(run.treePaths);
    this.store.setState({
      ...frame,
      ...(treesMoved && { treePaths }),
      ...(moved && { paths, activity: activityOf(paths) }),
      ...logAfter(run, entries),
      justTaken,
      tasks: updatedTasks(run.tasks, entries),
    });
  }
}
