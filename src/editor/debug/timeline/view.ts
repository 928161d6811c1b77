// The stretch of the run that the timeline shows.
import { create } from "zustand";
import { clamp } from "../../../common/numbers.ts";
import type { Position, Recording } from "../../../runtime/recording/recording.ts";
import { usePlayback } from "../../ui/playback.ts";
import { session, useSession } from "../run/current.ts";
import type { SessionState } from "../run/state.ts";

export interface TimelineView {
  from: number;
  span: number;
}

/** Until the user zooms, a growing run is shown whole, within these seconds. */
const SHORTEST_SECONDS = 5;
const LONGEST_SECONDS = 45;
const FEWEST_TICKS = 12;
/** The share of the view that is left empty after the last tick. */
const MARGIN = 0.04;

export const useView = create<TimelineView & { zoom: "auto" | "whole" | "chosen" }>(() => ({
  from: 0,
  span: 300,
  zoom: "auto",
}));

export function ticksPerSecond(): number {
  const { start, end } = session.state.run?.recording ?? {};
  return start && end && end.time > start.time
    ? (end.tick - start.tick) / (end.time - start.time)
    : usePlayback.getState().tickRate;
}

/** The time at a tick, or the tick at a time. Within a piece, and past the end, ticks are taken to be of one length. */
export function convert({ pieces, end: last }: Recording, given: keyof Position, value: number): number {
  const wanted = given === "tick" ? "time" : "tick";
  const piece = pieces.find(({ start, end }) => value <= end[given] && end[given] > start[given]);
  if (!piece) return last[wanted] + (value - last[given]) * ticksPerSecond() ** (given === "tick" ? -1 : 1);
  const { start, end } = piece;
  return start[wanted] + ((value - start[given]) * (end[wanted] - start[wanted])) / (end[given] - start[given]);
}

function wholeSpan({ first, last, comparison }: SessionState): number {
  const end = Math.max(last, comparison?.before.recording.end.tick ?? 0);
  return Math.max(FEWEST_TICKS, (end - first) / (1 - MARGIN));
}

function automaticSpan(timeline: SessionState): number {
  const rate = ticksPerSecond();
  const whole = wholeSpan(timeline);
  return timeline.run?.isClosed ? whole : clamp(whole, SHORTEST_SECONDS * rate, LONGEST_SECONDS * rate);
}

function setView(from: number, span: number, zoom = useView.getState().zoom): void {
  const timeline = session.state;
  const { first } = timeline;
  const end = first + wholeSpan(timeline) * (1 - MARGIN);
  useView.setState({ from: clamp(from, first, end - span * (1 - MARGIN)), span, zoom });
}

/** Keeps the displayed tick in sight. */
function follow(timeline: SessionState): void {
  const { from, span: chosen, zoom } = useView.getState();
  const span = zoom === "chosen" ? chosen : zoom === "whole" ? wholeSpan(timeline) : automaticSpan(timeline);
  const { tick } = timeline;
  setView(Math.min(tick - span * MARGIN, Math.max(from, tick - span * (1 - MARGIN))), span);
}

export function panBy(ticks: number): void {
  const { from, span } = useView.getState();
  setView(from + ticks, span);
}

/** A factor above 1 zooms in. The tick `around` stays where it is. */
export function zoomBy(factor: number, around = session.state.tick): void {
  const { from, span } = useView.getState();
  const timeline = session.state;
  const widest = Math.max(wholeSpan(timeline), automaticSpan(timeline));
  const next = clamp(span / factor, FEWEST_TICKS, widest);
  setView(around - ((around - from) * next) / span, next, next === widest ? "whole" : "chosen");
}

export function showWhole(): void {
  useView.setState({ zoom: "whole" });
  follow(session.state);
}

useSession.subscribe((now, before) => {
  const isNewRun =
    now.run?.recording !== before.run?.recording && !now.comparison && now.run !== before.comparison?.before;
  if (isNewRun) useView.setState({ zoom: "auto" });
  if (now.tick !== before.tick || now.last !== before.last || now.run !== before.run) follow(now);
});
