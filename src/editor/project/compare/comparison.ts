import { create } from "zustand";
import { type Difference, diffGraphs } from "../../../analysis/diff/diff.ts";
import type { Graph } from "../../../compiler/graph/types.ts";
import { Delay } from "../../ui/delay.ts";
import { showTab } from "../../ui/panels.ts";
import { fileAt, useWorkspace } from "../workspace.ts";

/** Comparing walks both versions, so it waits for a pause in the typing. */
const PAUSE_MS = 150;

interface Comparison {
  /** The version that the open file is compared with, and what to call it. */
  other?: { name: string; graph: Graph };
  differences: readonly Difference[];
}

export const useComparison = create<Comparison>(() => ({ differences: [] }));

let stopFollowing: (() => void) | undefined;

export function stopComparing(): void {
  stopFollowing?.();
  useComparison.setState({ other: undefined, differences: [] });
}

/** Shows how the open file differs from another version, until another file is opened. */
export function compareWith(name: string, graph: Graph): void {
  stopComparing();
  const { path } = useWorkspace.getState();
  const pause = new Delay();
  const compare = (): void => {
    const open = fileAt(path)?.graph;
    if (open) useComparison.setState({ other: { name, graph }, differences: diffGraphs(graph, open) });
  };
  const unsubscribe = useWorkspace.subscribe((now, before) => {
    if (now.path !== path || now.storage !== before.storage) stopComparing();
    else if (now.files.get(path)?.graph !== before.files.get(path)?.graph) pause.start(PAUSE_MS, compare);
  });
  stopFollowing = () => {
    unsubscribe();
    pause.cancel();
  };
  compare();
  showTab("changes");
}
