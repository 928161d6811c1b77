// Checks the graph again after each edit, in a worker, so that typing never waits for it.
import { create } from "zustand";
import type { CheckResult, Exploration } from "../../../analysis/checker/check.ts";
import { type Finding, findingMessage } from "../../../analysis/checker/finding.ts";
import type { Graph } from "../../../compiler/graph/types.ts";
import { setProblems } from "../../project/document/problems.ts";
import { useDocument } from "../../project/document/store.ts";
import { Delay } from "../../ui/delay.ts";
import { Channel } from "./channel.ts";

const PAUSE_MS = 400;
const CHECKED_KEYS = [
  "root",
  "blackboard",
  "events",
  "host",
  "claims",
  "conditions",
  "curves",
  "queries",
  "variants",
  "invariants",
  "uses",
  "graphs",
  "order",
  "types",
  "owner",
  "objects",
] as const;

interface Findings {
  findings: readonly Finding[];
  /** They are for an earlier version of the graph. */
  stale: boolean;
  /** Present once this version has been explored. */
  explorations: readonly Exploration[] | undefined;
  /** How far the work that the user asked for has got. */
  progress: number | undefined;
}

export const useFindings = create<Findings>(() => ({
  findings: [],
  stale: true,
  explorations: undefined,
  progress: undefined,
}));

const typing = new Channel();
export const asked = new Channel();
const pause = new Delay();

export function behavesAlike(a: Graph, b: Graph): boolean {
  return CHECKED_KEYS.every((key) => a[key] === b[key]);
}

function show({ findings }: Pick<CheckResult, "findings">): void {
  useFindings.setState({ findings, stale: false });
  const warnings = findings.filter(({ severity, silenced }) => severity === "warning" && silenced === undefined);
  setProblems(
    "checker",
    warnings.map((finding) => ({ ...finding, severity: "warning", message: findingMessage(finding), finding })),
  );
}

export function setProgress(progress: number | undefined): void {
  useFindings.setState({ progress });
}

export function cancelAsked(): void {
  asked.cancel();
  setProgress(undefined);
}

export function explore(): void {
  setProgress(0);
  asked.start("explore", {
    onProgress: setProgress,
    onDone(result) {
      pause.cancel();
      typing.cancel();
      show(result);
      useFindings.setState({ explorations: result.explorations, progress: undefined });
    },
  });
}

export function keepFindings(): void {
  useDocument.subscribe(({ file, opened }, before) => {
    if (opened === before.opened && behavesAlike(file, before.file)) return;
    pause.cancel();
    typing.cancel();
    cancelAsked();
    if (opened !== before.opened) show({ findings: [] });
    useFindings.setState({ stale: true, explorations: undefined });
    pause.start(PAUSE_MS, () => typing.start("check", { onDone: show }));
  });
}
