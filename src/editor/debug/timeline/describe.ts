// What the timeline shows, in words.

import { type Divergence, divergenceAt, endOf } from "../../../analysis/replay/divergence.ts";
import { countUpTo, occupantAt } from "../../../analysis/replay/lanes.ts";
import type { Difference } from "../../../analysis/replay/survey.ts";
import type { Problem } from "../../../compiler/graph/problem.ts";
import type { AgentStatus } from "../../../compiler/graph/types.ts";
import { runNodeName } from "../../project/document/links.ts";
import { useDocument } from "../../project/document/store.ts";
import { sayName, sayText } from "../../sentences/say.ts";
import { problemMessage } from "../../text/problems.ts";
import { itemsText, t } from "../../text/text.ts";
import { roundRunValue } from "../narration/numbers.ts";
import { session } from "../run/current.ts";
import { divergenceSince } from "../run/queries.ts";
import type { TimelineRow } from "./rows.ts";
import { markersOf } from "./rows.ts";
import { convert } from "./view.ts";

export function shortNumber(value: number): string {
  return String(roundRunValue(value, 4));
}

export function shortValue(value: unknown): string {
  if (Array.isArray(value)) return `[${itemsText(value, shortValue)}]`;
  return typeof value === "number" ? shortNumber(value) : JSON.stringify(value);
}

export function nameOf(id: string): string {
  return runNodeName(useDocument.getState().file, id);
}

export const eventText = (name: string | Problem): string => (typeof name === "string" ? name : problemMessage(name));

const statusText = (status: string): string => t(`timeline.status.${status as AgentStatus}`);

export function describeSide(difference: Difference, side: "before" | "after"): string {
  if (difference.what === "variable") return `${difference.name} = ${shortValue(difference[side])}`;
  const spell = { states: nameOf, actions: nameOf, log: shortValue, calls: sayText, status: statusText }[
    difference.what
  ];
  return difference[side].map((each) => spell(each)).join(", ") || t("timeline.nothing");
}

/** The index of the row that is nearest to a tick, if it is within reach. */
export function nearestRow(ticks: readonly number[], tick: number, reach: number): number | undefined {
  const after = countUpTo(ticks, tick);
  const distance = (at: number): number => Math.abs((ticks[at] ?? Infinity) - tick);
  const nearest = distance(after - 1) <= distance(after) ? after - 1 : after;
  return distance(nearest) <= reach ? nearest : undefined;
}

/** What to say in place of a variable's last write, if a divergence since then may hide a later one. */
export function describeHiddenWrite(lastKnown: number | undefined): string | undefined {
  const divergence = divergenceSince(session.state, lastKnown);
  if (!divergence) return undefined;
  return t("timeline.diverged.write", { from: divergence.from, to: endOf(divergence, session.state.run!.recording) });
}

export function describeDivergence(divergence: Divergence): string {
  const { tick, from } = divergence;
  const sign = t(`timeline.diverged.${divergence.cause}`, { name: "name" in divergence ? divergence.name : "" });
  return t("timeline.diverged", { tick, sign, from, to: endOf(divergence, session.state.run!.recording) });
}

function describeRuler(tick: number, reach: number): string[] {
  const { comparison, run } = session.state;
  const { previews, previewed, divergences } = run!.overview;
  const lines = markersOf(session.state).flatMap((marker) =>
    Math.abs(marker.tick - tick) <= reach ? marker.label : [],
  );
  if (comparison?.tick !== undefined && Math.abs(comparison.tick - tick) <= reach) {
    const isEdit = comparison.cause === "edit";
    lines.push(t(isEdit ? "timeline.differs" : "timeline.carried", { tick: comparison.tick - (isEdit ? 0 : 1) }));
  }
  const astray = divergenceAt(divergences, Math.floor(tick));
  if (astray) lines.push(t("timeline.divergedShort", { tick: astray.tick }));
  if (previews.used[countUpTo(previews.ticks, tick) - 1])
    lines.push(t("timeline.previewed", { names: [...previewed].map((name) => sayName(name)).join(", ") }));
  return lines;
}

function describeEvents(tick: number, reach: number): string[] {
  const { ticks, names, outcomes } = session.state.run!.overview.events;
  const at = nearestRow(ticks, tick, reach);
  if (at === undefined) return [];
  const opening = countUpTo(ticks, ticks[at]! - 1);
  const lines = outcomes.slice(opening, countUpTo(ticks, ticks[at]!)).map((outcome, offset) => {
    const name = eventText(names[opening + offset]!);
    return outcome === "error" ? name : t(`log.${outcome}`, { name });
  });
  return [t("log.tick", { tick: ticks[at]! }), ...new Set(lines)];
}

/** What lies under the pointer, a line for each thing. `reach` is the ticks that count as near. */
export function describeSpot(row: TimelineRow | undefined, tick: number, reach: number): string[] {
  const { run, first, last } = session.state;
  if (!row) return describeRuler(tick, reach);
  if (row.kind === "events") return describeEvents(tick, reach);
  if (row.kind === "plot") {
    const value = tick < last + 1 ? row.series.values[countUpTo(row.series.ticks, tick) - 1] : undefined;
    return value === undefined
      ? []
      : [`${row.label} = ${shortNumber(value)} · ${t("log.tick", { tick: Math.floor(tick) })}`];
  }
  const lines: string[] = [];
  const id = row.lane && tick < last + 1 ? occupantAt(row.lane, tick) : undefined;
  if (row.lane && id !== undefined) {
    const at = countUpTo(row.lane.ticks, tick);
    const [from, to] = [Math.max(first, row.lane.ticks[at - 1]!), row.lane.ticks[at] ?? last];
    const seconds = convert(run!.recording, "tick", to) - convert(run!.recording, "tick", from);
    lines.push(t("timeline.span", { name: nameOf(id), seconds: seconds.toFixed(2), tick: from }));
  }
  const earlier = row.before && occupantAt(row.before, tick);
  return earlier === undefined || earlier === id
    ? lines
    : [...lines, t("timeline.spanBefore", { name: nameOf(earlier) })];
}
