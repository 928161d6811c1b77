// The rows of the timeline, from top to bottom.

import { inLaneOrder, type Lane } from "../../../analysis/replay/lanes.ts";
import type { Series } from "../../../analysis/replay/survey.ts";
import type { Graph } from "../../../compiler/graph/types.ts";
import { runNodeName } from "../../project/document/links.ts";
import { t } from "../../text/text.ts";
import type { Marker, RunRecording, SessionState } from "../run/state.ts";

export const RULER_HEIGHT = 20;

type RowContent =
  /** `before` is the same lane in the run that this one is compared with. */
  | { kind: "lane"; lane: Lane | undefined; before: Lane | undefined; isCompared: boolean }
  | { kind: "events" }
  | { kind: "plot"; series: Series };

export type TimelineRow = RowContent & { key: string; label: string; top: number; height: number };

export const LANE_HEIGHT = 22;
export const BEFORE_HEIGHT = 15;
const EVENTS_HEIGHT = 18;
const PLOT_HEIGHT = 34;

function laneLabel({ region, level, owner = region }: Lane, isAlone: boolean, file: Graph): string {
  const name = owner === undefined ? undefined : runNodeName(file, owner);
  if (level === undefined) return name === undefined ? t("timeline.actions") : `${name} · ${t("timeline.actions")}`;
  if (name !== undefined) return level === 1 ? name : `${name} · ${level}`;
  return isAlone ? t("timeline.states") : t("timeline.level", { level });
}

export function rowsOf(
  run: RunRecording,
  before: RunRecording | undefined,
  plots: readonly Series[],
  file: Graph,
): TimelineRow[] {
  const rows: TimelineRow[] = [];
  const add = (content: RowContent, key: string, label: string, height: number): void => {
    const above = rows.at(-1);
    rows.push({ ...content, key, label, height, top: above ? above.top + above.height : RULER_HEIGHT + 2 });
  };
  const { lanes, events } = run.overview;
  const all = [...new Map([...(before?.overview.lanes ?? []), ...lanes])].sort(([, a], [, b]) => inLaneOrder(a, b));
  const isAlone = all.filter(([, { region, level }]) => region === undefined && level !== undefined).length === 1;
  for (const [key, lane] of all) {
    const content = { lane: lanes.get(key), before: before?.overview.lanes.get(key), isCompared: before !== undefined };
    add({ kind: "lane", ...content }, key, laneLabel(lane, isAlone, file), LANE_HEIGHT + (before ? BEFORE_HEIGHT : 0));
  }
  if (events.ticks.length > 0) add({ kind: "events" }, "events", t("timeline.events"), EVENTS_HEIGHT);
  for (const series of plots) add({ kind: "plot", series }, `plot ${series.name}`, series.name, PLOT_HEIGHT);
  return rows;
}

/** What features have put on the ruler, and each broken invariant. */
export function markersOf({ markers, run }: SessionState): Marker[] {
  const broken = (run?.overview.breaches.all ?? []).map(
    ({ tick, name }): Marker => ({ tick, label: t("failure.invariant", { name }), tone: "failure" }),
  );
  return [...[...markers.values()].flat(), ...broken];
}
