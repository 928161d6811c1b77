// What one node or arrow reads of the run. Each hook takes an id of the displayed graph,
// and redraws its component only when its own value changes.
import type { Result } from "../../../compiler/graph/types.ts";
import type { TransitionRef } from "../../../edits/transitions.ts";
import { runPrefix, useDocument } from "../../project/document/store.ts";
import { useRun } from "./current.ts";
import type { Activity, TreeStatus } from "./display.ts";
import { type GuardKey, type LastResult, resultKey } from "./results.ts";

function useRunId(id: string): string {
  return useDocument(runPrefix) + id;
}

export function useActivity(node: string): Activity {
  const id = useRunId(node);
  return useRun((run) => run.activity.get(id) ?? "inactive");
}

/** Seconds since an active state was entered, rounded down to a tenth. */
export function useStateTime(node: string): number | undefined {
  const id = useRunId(node);
  return useRun((run) => {
    const seconds = run.stateTimes.get(id);
    return seconds === undefined ? undefined : Math.floor(seconds * 10 + 1e-6) / 10;
  });
}

/** The result of a state that has finished and is still active. */
export function useFinished(node: string): Result | undefined {
  const id = useRunId(node);
  return useRun((run) => run.finished.get(id));
}

export function useGuardResult(node: string, guard: GuardKey): LastResult {
  const key = resultKey(useRunId(node), guard);
  return useRun((run) => run.results.get(key));
}

export function useNamedResult(name: string): LastResult {
  const key = resultKey(useRunId(name), "named");
  return useRun((run) => run.results.get(key));
}

export function useTransitionResult({ node, index }: TransitionRef): LastResult {
  const key = resultKey(useRunId(node), index);
  return useRun((run) => run.results.get(key));
}

/** How often a transition has been taken. As a React key, it restarts a flash. */
export function useTakenCount({ node, index }: TransitionRef): number {
  const key = resultKey(useRunId(node), index);
  return useRun((run) => run.takenCounts.get(key) ?? 0);
}

/** Whether a transition was taken in the latest ticks. It stays true while the run is paused there. */
export function useJustTaken({ node, index }: TransitionRef): boolean {
  const key = resultKey(useRunId(node), index);
  return useRun((run) => run.justTaken.has(key));
}

export function useTreeStatus(node: string): TreeStatus | undefined {
  const id = useRunId(node);
  return useRun((run) => run.trees.get(id));
}
