// Stepping through the things that one tick did.
import type { TraceEntry } from "../../../runtime/trace.ts";
import { session } from "../run/current.ts";

/** Whether an entry is something done, rather than something weighed. */
function isStep(entry: TraceEntry): boolean {
  if (entry.type === "tree") return entry.status !== "running";
  if (entry.type === "claim") return entry.status === "taken" || entry.status === "givenBack";
  if (entry.type === "task") return entry.status === "started" || entry.status === "cancelled";
  return !["condition", "query", "refusal", "score", "stay"].includes(entry.type);
}

/** The positions, among a tick's entries, that can be stepped to. */
export function stopsIn(entries: readonly TraceEntry[]): number[] {
  return entries.flatMap((entry, at) => (isStep(entry) ? [at] : []));
}

/** A tick that is displayed whole stands after its last step. Past either end, stepping goes on in the tick next to it. */
export function stepEntry(way: 1 | -1): void {
  const { tick, first, entries, index } = session.state;
  const stops = stopsIn(entries);
  if (way < 0) {
    const previous = stops.findLast((stop) => stop < (index ?? Infinity));
    if (previous !== undefined) session.seek(tick, previous);
    else if (tick > first) session.seek(tick - 1);
  } else if (index !== undefined)
    session.seek(
      tick,
      stops.find((stop) => stop > index),
    );
  else {
    session.step();
    const next = session.state;
    const [stop] = stopsIn(next.entries);
    if (next.tick > tick && stop !== undefined) session.seek(next.tick, stop);
  }
}
