// Pauses the run at the ticks that breakpoints are waiting for.
import type { Played } from "../../../analysis/replay/player.ts";
import { subjectOf } from "../../../arena/recording.ts";
import type { Graph } from "../../../compiler/graph/types.ts";
import type { Agent } from "../../../runtime/api.ts";
import type { NodeOrTransition } from "../../../runtime/trace.ts";
import { useDocument } from "../../project/document/store.ts";
import { t } from "../../text/text.ts";
import { showTab } from "../../ui/panels.ts";
import { usePlayback } from "../../ui/playback.ts";
import { sourceName } from "../narration/names.ts";
import { session, useSession } from "../run/current.ts";
import { replayTicks } from "../run/queries.ts";
import type { Breakpoint } from "./breakpoint.ts";
import { hitInCrowd, watchCrowd } from "./crowd.ts";
import { armedBreakpoints, type BreakpointHit, hitsIn, type WatchedValues, watch } from "./hits.ts";
import { useBreakpoints } from "./store.ts";

const MOST_MARKERS = 200;

export function describeBreakpoint(
  file: Graph,
  { kind, name }: Breakpoint,
  subject: NodeOrTransition | undefined,
): string {
  return t(`breakpoints.${kind}`, { name: subject ? sourceName(file, subject) : name });
}

let last: { tick: number; generation: number; list: readonly Breakpoint[]; values: WatchedValues } | undefined;

function hitsOfSubject({ tick, entries, agent }: Played): BreakpointHit[] {
  const armed = armedBreakpoints();
  const { list } = useBreakpoints.getState();
  const { generation, edition } = session.state;
  const valuesOf = (each: Agent): WatchedValues => watch(armed, each, edition, session.standingAnswers());
  const after = valuesOf(agent);
  const earlier = (): WatchedValues => {
    if (after.size === 0) return after;
    if (last?.tick === tick - 1 && last.generation === generation && last.list === list) return last.values;
    for (const played of replayTicks(session, tick - 1, tick - 1)) return valuesOf(played.agent);
    return after;
  };
  const before = tick === 0 ? undefined : earlier();
  last = { tick, generation, list, values: after };
  return hitsIn(armed, { agent, entries, before, after });
}

function showHits(tick: number, hits: readonly BreakpointHit[], who?: string): void {
  const [{ breakpoint, subject, index }] = hits as [BreakpointHit];
  const what = describeBreakpoint(useDocument.getState().file, breakpoint, subject);
  const label = who === undefined ? what : `${who} › ${what}`;
  const markers = session.state.markers.get("breakpoints") ?? [];
  const earlier = markers.filter((marker) => marker.tick !== tick).slice(-MOST_MARKERS);
  session.setMarkers("breakpoints", [...earlier, { tick, label, tone: "breakpoint" }]);
  useBreakpoints.setState({ hit: { tick, index, list: hits.map((each) => each.breakpoint) } });
}

/** `pick` makes another character of the arena the one being debugged. */
export function pauseAtBreakpoints(pick: (who: string) => void): void {
  /** Picking a character replaces the run, so its hits are shown again in that one. */
  let picking: { who: string; hits: BreakpointHit[]; generation: number } | undefined;
  session.pauseWhen((played) => {
    const { list, hit } = useBreakpoints.getState();
    // Playing on from a pause at the spawn asks about it again.
    if (list.length === 0 || (played.tick === 0 && hit?.tick === 0)) return false;
    const own = hitsOfSubject(played);
    const other = own.length > 0 ? undefined : hitInCrowd(played.tick);
    if (own.length === 0 && !other) return false;
    showHits(played.tick, other?.hits ?? own, other?.who);
    if (usePlayback.getState().playing) showTab("breakpoints");
    picking = other && { ...other, generation: session.state.generation };
    // The run has yet to show this tick and to pause.
    if (other) queueMicrotask(() => pick(other.who));
    return true;
  });
  useSession.subscribe((now, before) => {
    watchCrowd();
    if (now.generation !== before.generation) useBreakpoints.setState({ hit: undefined });
    if (!picking || now.generation === picking.generation || now.entries === before.entries) return;
    const { who, hits } = picking;
    picking = undefined;
    if (now.run && subjectOf(now.run.recording) === who) showHits(now.tick, hits, who);
  });
  useBreakpoints.subscribe(watchCrowd);
}
