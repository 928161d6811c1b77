// Breakpoints belong to the person, not to the graph, so the browser keeps them, for each file.
import { create } from "zustand";
import { persist } from "zustand/middleware";
import { withEntry } from "../../../analysis/editing/records.ts";
import { isTreeNode } from "../../../compiler/graph/nodes.ts";
import { own } from "../../../compiler/graph/values.ts";
import type { NodeOrTransition } from "../../../runtime/trace.ts";
import { differsOnlyInLayout } from "../../project/document/behaviour.ts";
import { findRunNode } from "../../project/document/links.ts";
import { useDocument } from "../../project/document/store.ts";
import { useWorkspace } from "../../project/workspace.ts";
import { remembered } from "../../ui/preferences.ts";
import { type Breakpoint, followEdit, onTransition, subjectOf } from "./breakpoint.ts";

const useKept = create<{ byFile?: Record<string, readonly Breakpoint[]> }>()(
  persist(() => ({}), remembered("breakpoints")),
);

/** Folders that are served on one port share the browser's storage, and may have files of one name. */
function fileKey(): string {
  const { storage, path } = useWorkspace.getState();
  return `${storage.id}/${path}`;
}

interface Breakpoints {
  list: readonly Breakpoint[];
  /** For each of the list, the node or transition that it is on. */
  subjects: readonly (NodeOrTransition | undefined)[];
  /** Those that paused the run, and where. */
  hit?: { tick: number; index: number | undefined; list: readonly Breakpoint[] };
}

export const useBreakpoints = create<Breakpoints>(() => ({ list: [], subjects: [] }));

function show(list: readonly Breakpoint[]): void {
  const { file } = useDocument.getState();
  useBreakpoints.setState({ list, subjects: list.map((each) => subjectOf(file, each)) });
}

export function setBreakpoints(list: readonly Breakpoint[]): void {
  show(list);
  useKept.setState(({ byFile }) => ({ byFile: withEntry(byFile, fileKey(), list.length > 0 ? list : undefined) }));
}

export function isOn({ node, transition }: NodeOrTransition, subject: NodeOrTransition | undefined): boolean {
  return subject?.node === node && subject.transition === transition;
}

/** The kind of breakpoint that pauses when the agent gets to a node or takes a transition. */
export function usualKind({ node, transition }: NodeOrTransition): Breakpoint["kind"] {
  const found = findRunNode(useDocument.getState().file, node)?.node;
  return transition !== undefined ? "transition" : found && isTreeNode(found) ? "tree" : "enter";
}

export function indexOn({ list, subjects }: Breakpoints, subject: NodeOrTransition, kind: Breakpoint["kind"]): number {
  return list.findIndex((each, at) => each.kind === kind && isOn(subject, subjects[at]));
}

export function toggleBreakpoint(subject: NodeOrTransition, kind: Breakpoint["kind"] = usualKind(subject)): void {
  const { list } = useBreakpoints.getState();
  const { node: name, transition } = subject;
  const at = indexOn(useBreakpoints.getState(), subject, kind);
  if (at >= 0) setBreakpoints(list.toSpliced(at, 1));
  else
    setBreakpoints([
      ...list,
      transition === undefined ? { kind, name } : onTransition(useDocument.getState().file, name, transition),
    ]);
}

export function keepBreakpoints(): void {
  const recall = (): void => {
    const kept = own(useKept.getState().byFile, fileKey());
    show(Array.isArray(kept) ? kept.filter((each) => typeof each?.name === "string") : []);
  };
  useWorkspace.subscribe(({ path, files }, before) => {
    if (path === before.path) return;
    const isRenamed = before.files.has(before.path) && !files.has(before.path) && !before.files.has(path);
    if (isRenamed) setBreakpoints(useBreakpoints.getState().list);
    else recall();
  });
  useDocument.subscribe(({ file, opened }, before) => {
    const { list } = useBreakpoints.getState();
    if (opened !== before.opened) recall();
    else if (list.length > 0 && file !== before.file && !differsOnlyInLayout(file, before.file))
      setBreakpoints(list.map((each) => followEdit(each, before.file, file)));
  });
}
