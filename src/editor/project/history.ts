// The steps to undo and redo. Each holds what one of the user's own transactions changed, and nothing else.
import type { Graph } from "../../compiler/graph/types.ts";
import type { Selection } from "./document/selection.ts";
import type { FileId, FolderFile } from "./folder/file.ts";
import type { Move } from "./folder/moves.ts";

const UNDO_LIMIT = 1000;

/** One link that the user has gone into: the linking node, and the key of its graph in the document's `graphs`. */
export interface OpenLink {
  node: string;
  path: string;
}

export interface View {
  trail: readonly OpenLink[];
  selection: Selection;
  /** The version of the displayed graph that the selection was made in, unless it is for the next one. */
  graph?: Graph;
}

/** The two graphs share whatever did not change. A file that was created has no `before`. */
export interface Difference {
  path: string;
  before?: Graph;
  after?: Graph;
}

export interface Step {
  /** The file that was open, and what was displayed of it. */
  home: FileId | undefined;
  view?: View;
  differences: ReadonlyMap<FileId, Difference>;
  removed: readonly (readonly [string, FolderFile])[];
  moved: readonly Move[];
  /** How many of the project's moves came before it. Its paths and links are as they were then. */
  movesBefore: number;
  /** It was made in the list of files, and not in a graph. */
  isFileAction: boolean;
  /** The entry of Recently deleted that it made. */
  deletion?: string;
}

export interface History {
  past: readonly Step[];
  /** Each is what an undo did, so a redo takes that back. */
  future: readonly Step[];
  /** The last step is still growing. Cancelling it gives back these steps to redo. */
  gesture?: { key: string; future: readonly Step[] };
}

export const NO_HISTORY: History = { past: [], future: [] };

function concerns(step: Step, file: FileId | undefined): boolean {
  return step.home === file || (file !== undefined && step.differences.has(file));
}

/** The step to take back next: the last, if that is a file action, or else the last that concerns the open file. */
export function nextStep(steps: readonly Step[], open: FileId | undefined): Step | undefined {
  return steps.at(-1)?.isFileAction ? steps.at(-1) : steps.findLast((step) => concerns(step, open));
}

/** Both steps as one. None if anybody changed their files in between, as undo would then take that back too. */
function joined(first: Step, second: Step): Step | undefined {
  if (first.movesBefore !== second.movesBefore) return undefined;
  const differences = new Map(first.differences);
  for (const [id, difference] of second.differences) {
    const earlier = differences.get(id);
    if (earlier && earlier.after !== difference.before) return undefined;
    differences.set(id, earlier ? { ...earlier, after: difference.after } : difference);
  }
  return { ...first, differences };
}

/** Steps in a row with the same `key` become one. */
export function withStep(history: History, step: Step, key?: string): History {
  const { past, future, gesture } = history;
  const grown = key !== undefined && gesture?.key === key && joined(past.at(-1)!, step);
  if (grown) return { ...history, past: past.with(-1, grown) };
  return {
    past: [...past.slice(1 - UNDO_LIMIT), step],
    future: future.filter((undone) => !undone.isFileAction && !concerns(undone, step.home)),
    gesture: key === undefined ? undefined : { key, future },
  };
}

/** Counts an automatic layout as part of the step before it, which can then still be undone exactly. */
export function withLayouts(history: History, layouts: Step["differences"]): History {
  const amend = (step: Step): Step => {
    const amended = [...layouts].flatMap(([id, { before, after }]) => {
      const difference = step.differences.get(id);
      return difference && difference.after === before ? [[id, { ...difference, after }] as const] : [];
    });
    return amended.length === 0 ? step : { ...step, differences: new Map([...step.differences, ...amended]) };
  };
  return { ...history, past: history.past.map(amend), future: history.future.map(amend) };
}
