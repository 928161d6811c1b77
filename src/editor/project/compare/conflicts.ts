import { conflictsIn, type PlacedConflict } from "../../../analysis/merge/conflict.ts";
import { GraphError, type Problem } from "../../../compiler/graph/problem.ts";
import type { Graph } from "../../../compiler/graph/types.ts";
import { problemCause } from "../../text/problems.ts";
import { t } from "../../text/text.ts";
import { notify } from "../../ui/notices.ts";
import { showTab } from "../../ui/panels.ts";
import { useProblems } from "../document/problems.ts";
import { type Change, editFile, useDocument } from "../document/store.ts";

const NONE: readonly PlacedConflict[] = [];
const found = new WeakMap<Graph, readonly PlacedConflict[]>();

/** The checker has looked already, which saves walking a graph that has none at every edit. */
function hasConflicts({ all }: { all: readonly Problem[] }): boolean {
  return all.some(({ code }) => code === "merge-conflict");
}

export function useConflicts(): readonly PlacedConflict[] {
  const hasAny = useProblems(hasConflicts);
  return useDocument(({ file }) => {
    if (hasAny && !found.has(file)) found.set(file, conflictsIn(file));
    return hasAny ? found.get(file)! : NONE;
  });
}

/** Brings the list forward whenever a file turns out to hold conflicts. */
export function watchForConflicts(): void {
  useProblems.subscribe((now, before) => {
    if (hasConflicts(now) && !hasConflicts(before)) showTab("changes");
  });
}

/** Makes a choice as one undo step, or says why it no longer fits. */
export function choose(change: Change): void {
  try {
    editFile(change);
  } catch (error) {
    if (!(error instanceof GraphError)) throw error;
    notify({ tone: "error", title: t("conflict.refused"), details: error.problems.map(problemCause) });
  }
}
