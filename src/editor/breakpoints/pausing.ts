// Pauses the run at the ticks that breakpoints are waiting for.
import type { Played } from "../../analysis/replay/player.ts";
import { matchesEvent } from "../../runtime/engine/step.ts";
import type { Source, TraceEntry } from "../../runtime/engine/trace.ts";
import type { Graph } from "../../runtime/graph/types.ts";
import { sameValue } from "../../runtime/recording/inputs.ts";
import { sourceName } from "../narration/names.ts";
import { usePlayback } from "../playback/playback.ts";
import { useDocument } from "../project/document/store.ts";
import { standingAnswers } from "../simulation/present.ts";
import { setMarkers, useTimeline } from "../simulation/timeline-store.ts";
import { pauseWhen, replayTicks } from "../simulation/travel.ts";
import { t } from "../text/text.ts";
import { showTab } from "../ui/panels.ts";
import type { Breakpoint } from "./breakpoint.ts";
import { holds } from "./probe.ts";
import { isOn, useBreakpoints } from "./store.ts";

const MOST_MARKERS = 200;

export function describeBreakpoint(file: Graph, { kind, name }: Breakpoint, subject: Source | undefined): string {
  return t(`breakpoints.${kind}`, { name: subject ? sourceName(file, subject) : name });
}

/** What each variable and condition that is watched came to at the end of a tick. */
type Watched = Map<string, unknown>;

function watch(list: readonly Breakpoint[], { agent }: Played): Watched {
  const { edition } = useTimeline.getState();
  const values: Watched = new Map();
  for (const { kind, name, off } of list) {
    if (off) continue;
    if (kind === "variable" && Object.hasOwn(agent.blackboard, name))
      values.set(`${kind} ${name}`, agent.blackboard[name]);
    if (kind === "condition" && edition) values.set(`${kind} ${name}`, holds(name, agent, edition, standingAnswers()));
  }
  return values;
}

function sets(
  { kind, name, result }: Breakpoint,
  subject: Source | undefined,
  entry: TraceEntry,
  was: unknown,
): boolean {
  if (entry.type === "write")
    return kind === "variable" && entry.name === name && !entry.holder && !sameValue(entry.value, was);
  if (entry.type !== kind) return false;
  if (entry.type === "event") return matchesEvent([name], entry.name) && entry.outcome !== "buffered";
  if (entry.type === "tree" && (result ? entry.status !== result : entry.status === "running")) return false;
  return entry.type !== "condition" && isOn(entry, subject);
}

let last: { tick: number; generation: number; list: readonly Breakpoint[]; values: Watched } | undefined;

function watchedBefore(list: readonly Breakpoint[], tick: number, generation: number): Watched {
  if (last?.tick === tick - 1 && last.generation === generation && last.list === list) return last.values;
  for (const played of replayTicks(tick - 1, tick - 1)) return watch(list, played);
  return new Map();
}

function shouldPause(played: Played): boolean {
  const { list, subjects } = useBreakpoints.getState();
  if (list.length === 0) return false;
  const { tick, entries } = played;
  const { generation, markers } = useTimeline.getState();
  const values = watch(list, played);
  const before = values.size > 0 ? watchedBefore(list, tick, generation) : values;
  last = { tick, generation, list, values };
  const hits = list.flatMap((breakpoint, at) => {
    const [was, is] = [before, values].map((each) => each.get(`${breakpoint.kind} ${breakpoint.name}`));
    const index = entries.findIndex((entry) => sets(breakpoint, subjects[at], entry, was));
    const turned = breakpoint.kind === "condition" ? is && !was : !sameValue(was, is);
    return !breakpoint.off && (index >= 0 || turned) ? [{ breakpoint, subject: subjects[at], index }] : [];
  });
  const [first] = hits;
  if (!first) return false;
  const label = describeBreakpoint(useDocument.getState().file, first.breakpoint, first.subject);
  const earlier = (markers.get("breakpoints") ?? []).filter((marker) => marker.tick !== tick).slice(-MOST_MARKERS);
  setMarkers("breakpoints", [...earlier, { tick, label, tone: "breakpoint" }]);
  useBreakpoints.setState({ hit: { tick, index: first.index, list: hits.map(({ breakpoint }) => breakpoint) } });
  if (usePlayback.getState().playing) showTab("breakpoints");
  return true;
}

export function pauseAtBreakpoints(): void {
  pauseWhen(shouldPause);
  useTimeline.subscribe((now, before) => {
    if (now.generation !== before.generation) useBreakpoints.setState({ hit: undefined });
  });
}
