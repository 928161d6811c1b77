// Draws the whole timeline: the rows, and over them the ruler, the markers and the playhead.

import type { Overview } from "../../../analysis/replay/overview.ts";
import { clamp } from "../../../common/numbers.ts";
import type { Recording } from "../../../runtime/recording/recording.ts";
import { t } from "../../text/text.ts";
import type { SessionState } from "../run/state.ts";
import { type Brush, fillRound, setFont } from "./brush.ts";
import { drawEvents, drawLane, drawPlot, type Strip } from "./draw-rows.ts";
import { BEFORE_HEIGHT, LANE_HEIGHT, markersOf, RULER_HEIGHT, type TimelineRow } from "./rows.ts";
import { convert, ticksPerSecond } from "./view.ts";

const TICK_STEPS = [1, 2, 5, 10, 20];
const SECOND_STEPS = [0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1200, 1800, 3600];
const LABEL_ROOM = 64;

function clockText(seconds: number): string {
  if (seconds < 60) return t("timeline.seconds", { seconds });
  return `${Math.floor(seconds / 60)}:${(seconds % 60).toString().replace(/^\d(?!\d)/, "0$&")}`;
}

/** Seconds while they can be told apart, and ticks when zoomed in further. */
function rulerMarks({ scale }: Brush, recording: Recording): { tick: number; text: string }[] {
  const least = LABEL_ROOM * scale.ticksPerPixel;
  const rate = ticksPerSecond();
  const { from, span } = scale.view;
  const multiples = (step: number, low: number, high: number): number[] =>
    Array.from(
      { length: Math.min(60, Math.floor((high - low) / step) + 1) },
      (_, at) => (Math.ceil(low / step) + at) * step,
    );
  const ticks = TICK_STEPS.find((step) => step >= least && step < rate / 2);
  if (ticks) return multiples(ticks, from, from + span).map((tick) => ({ tick, text: `${tick}` }));
  const seconds = SECOND_STEPS.find((step) => step * rate >= least) ?? Math.ceil(least / rate / 3600) * 3600;
  return multiples(seconds, convert(recording, "tick", from), convert(recording, "tick", from + span)).map((time) => ({
    tick: convert(recording, "time", time),
    text: clockText(time),
  }));
}

function drawRow(brush: Brush, row: TimelineRow, top: number, timeline: SessionState): void {
  const { first, last, tick, run, comparison } = timeline;
  const strip: Strip = { top, height: row.height, first, last, tick };
  if (row.kind === "events") drawEvents(brush, run!.overview.events, strip);
  else if (row.kind === "plot") drawPlot(brush, row.series, strip);
  else {
    if (row.lane) drawLane(brush, row.lane, { ...strip, top: top + 2, height: LANE_HEIGHT - 3 }, false);
    if (!row.before) return;
    const below = { top: top + LANE_HEIGHT, height: BEFORE_HEIGHT - 2, last: comparison!.before.recording.end.tick };
    drawLane(brush, row.before, { ...strip, ...below }, true);
  }
}

function drawPreviews({ pen, scale, colours }: Brush, { ticks, used }: Overview["previews"], last: number): void {
  pen.fillStyle = colours.waiting;
  ticks.forEach((tick, at) => {
    const [left, right] = [scale.x(tick), scale.x(ticks[at + 1] ?? last + 1)];
    if (used[at] && right > 0 && left < scale.width) pen.fillRect(left, RULER_HEIGHT - 2, Math.max(1, right - left), 2);
  });
}

/** Veils the rows over the ticks that a replay does not know. */
function drawDivergences({ pen, scale, colours, height }: Brush, { divergences }: Overview, last: number): void {
  pen.fillStyle = colours.waiting;
  pen.globalAlpha = 0.25;
  for (const { from, to } of divergences) {
    const [left, right] = [scale.x(from), scale.x(Math.min(to, last) + 1)];
    pen.fillRect(left, 0, Math.max(1, right - left), height);
  }
  pen.globalAlpha = 1;
}

function drawUpright({ pen, height }: Brush, x: number, colour: string, width: number, dashes: number[] = []): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.setLineDash(dashes);
  pen.beginPath();
  pen.moveTo(x, RULER_HEIGHT - 3);
  pen.lineTo(x, height);
  pen.stroke();
  pen.setLineDash([]);
}

/** A label on the ruler, kept within the canvas. */
function drawFlag(brush: Brush, x: number, text: string, fill: string, ink: string): void {
  const { pen, scale } = brush;
  if (x < 0 || x > scale.width) return;
  setFont(brush, 10.5, 600);
  const width = Math.max(15, pen.measureText(text).width + 9);
  const left = clamp(x - width / 2, 0, scale.width - width);
  fillRound(brush, fill, left, 2, width, RULER_HEIGHT - 5);
  pen.fillStyle = ink;
  pen.textAlign = "center";
  pen.fillText(text, left + width / 2, RULER_HEIGHT / 2);
  pen.textAlign = "left";
}

const MARKER_SIGNS = { breakpoint: "●", failure: "✕", note: "◆" };

function drawMarks(brush: Brush, state: SessionState): void {
  const { comparison, tick } = state;
  const { scale, colours } = brush;
  const mark = (at: number, sign: string, fill: string): void => {
    drawUpright(brush, scale.x(at), fill, 1, [3, 2]);
    drawFlag(brush, scale.x(at), sign, fill, colours.panel);
  };
  for (const { tick: at, tone } of markersOf(state)) {
    mark(at, MARKER_SIGNS[tone], colours[tone === "failure" ? "false" : "text-soft"]);
  }
  if (comparison?.tick !== undefined) mark(comparison.tick, comparison.cause === "edit" ? "≠" : "↳", colours.text);
  drawUpright(brush, scale.x(tick), colours.panel, 3.5);
  drawUpright(brush, scale.x(tick), colours.inverse, 1.5);
  drawFlag(brush, scale.x(tick), `${tick}`, colours.inverse, colours["inverse-text"]);
}

export function drawTimeline(
  brush: Brush,
  rows: readonly TimelineRow[],
  scrolled: number,
  timeline: SessionState,
): void {
  const { pen, scale, colours, height } = brush;
  const { recording, overview } = timeline.run!;
  const marks = rulerMarks(brush, recording);
  pen.clearRect(0, 0, scale.width, height);
  pen.textBaseline = "middle";
  pen.fillStyle = colours.hover;
  for (const { tick } of marks) pen.fillRect(Math.round(scale.x(tick)), 0, 1, height);
  for (const row of rows) {
    const top = row.top - scrolled;
    if (top + row.height > RULER_HEIGHT && top < height) drawRow(brush, row, top, timeline);
  }
  pen.fillStyle = colours.panel;
  pen.fillRect(0, 0, scale.width, RULER_HEIGHT);
  pen.fillStyle = colours.border;
  pen.fillRect(0, RULER_HEIGHT - 1, scale.width, 1);
  setFont(brush, 10);
  for (const { tick, text } of marks) {
    const x = Math.round(scale.x(tick));
    pen.fillStyle = colours["border-strong"];
    pen.fillRect(x, RULER_HEIGHT - 7, 1, 7);
    pen.fillStyle = colours["text-faint"];
    // A label that the playhead's own would half cover is left out.
    const away = scale.x(timeline.tick) - x;
    const { width } = pen.measureText(text);
    if ((away < -18 || away > width + 22) && x + width + 4 < scale.width) pen.fillText(text, x + 4, RULER_HEIGHT / 2);
  }
  drawPreviews(brush, overview.previews, timeline.last);
  drawDivergences(brush, overview, timeline.last);
  drawMarks(brush, timeline);
}
