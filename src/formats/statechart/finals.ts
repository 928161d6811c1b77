import type { Assembly } from "./assembly.ts";
import { all, any, ifThen, isActive, lines } from "./code.ts";
import type { ChartState } from "./model.ts";

/** The condition that a state is done, as a statechart means it. */
export function isDone(state: ChartState): string {
  if (state.kind === "final") return isActive(state);
  if (state.kind === "parallel") return state.children.length > 0 ? all(state.children.map(isDone)) : "false";
  return any(state.children.filter((child) => child.kind === "final").map(isActive));
}

/** The code that announces that a parallel state is done. Every final state in its regions needs the same text. */
const announcements = new WeakMap<ChartState, string>();

/** What a final state raises on entry: that its parent is done, and each parallel state that this completes. */
export function announceDone({ dialect }: Assembly, final: ChartState): string {
  let statements = final.done;
  let above = final.parent?.kind === "parallel" ? final.parent : final.parent?.parent;
  while (above?.kind === "parallel") {
    if (!announcements.has(above)) announcements.set(above, above.done && ifThen(isDone(above), above.done));
    statements = lines(statements, announcements.get(above)!);
    above = dialect === "xstate4" ? undefined : above.parent;
  }
  return statements;
}

/** Whether a state can still be active once the whole chart is done, when it must take no more transitions. */
export function outlastsChart({ parent, kind }: ChartState): boolean {
  return !parent || (outlastsChart(parent) && (parent.kind === "parallel" || kind === "final"));
}
