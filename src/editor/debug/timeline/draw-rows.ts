// Draws lanes, events and plots. Each costs what its pixels do, however many ticks are in view.

import { countUpTo, type Lane } from "../../../analysis/replay/lanes.ts";
import type { Overview } from "../../../analysis/replay/overview.ts";
import type { Series } from "../../../analysis/replay/survey.ts";
import { type Brush, fillRound, setFont, writeWithin } from "./brush.ts";
import { eventText, shortNumber } from "./describe.ts";

export interface Strip {
  top: number;
  height: number;
  /** The first and the last tick of the run, and the displayed one. */
  first: number;
  last: number;
  tick: number;
}

const tintNumbers = new Map<string, number>();

/** States take the tints in turn as they are first seen, so that neighbours rarely share one. */
function tintOf({ tints }: Brush, id: string): string {
  if (!tintNumbers.has(id)) tintNumbers.set(id, tintNumbers.size);
  return tints[tintNumbers.get(id)! % tints.length]!;
}

/** Calls `draw` for the rows in view, but for at most one in each pixel. */
function eachInView({ scale }: Brush, ticks: readonly number[], draw: (at: number) => void): void {
  const end = scale.tickAt(scale.width);
  for (let at = Math.max(0, countUpTo(ticks, scale.tickAt(0)) - 1); at < ticks.length && ticks[at]! <= end; ) {
    draw(at);
    at = Math.max(at + 1, countUpTo(ticks, ticks[at]! + scale.ticksPerPixel) - 1);
  }
}

export function drawLane(brush: Brush, { ticks, ids }: Lane, strip: Strip, isEarlier: boolean): void {
  const { scale, colours, pen } = brush;
  const { top, height, first, last, tick } = strip;
  const current = countUpTo(ticks, tick) - 1;
  const drawSpan = (at: number): void => {
    const id = ids[at];
    if (id === undefined) return;
    const left = Math.max(-8, scale.x(Math.max(first, ticks[at]!)));
    const right = Math.min(scale.width + 8, scale.x(ticks[at + 1] ?? last + 1));
    const isActive = at === current && !isEarlier;
    const width = right - left > 3 ? right - left - 1 : Math.max(1.5, right - left);
    pen.globalAlpha = isEarlier ? 0.55 : 1;
    fillRound(brush, isActive ? colours.accent : tintOf(brush, id), left, top, width, height);
    pen.globalAlpha = 1;
    const textAt = Math.max(left, 0) + (width < 40 ? 2 : 5);
    const colour = isActive ? colours["on-accent"] : colours[isEarlier ? "text-soft" : "text"];
    if (width > 20)
      writeWithin(brush, brush.nameOf(id), colour, textAt, top + height / 2 + 0.5, left + width - textAt - 1);
  };
  setFont(brush, isEarlier ? 10 : 11, isEarlier ? 400 : 520);
  eachInView(brush, ticks, (at) => at !== current && drawSpan(at));
  if (current >= 0) drawSpan(current);
}

export function drawEvents(brush: Brush, { ticks, names, outcomes }: Overview["events"], strip: Strip): void {
  const { pen, scale, colours } = brush;
  const y = strip.top + strip.height / 2;
  setFont(brush, 10.5);
  pen.lineWidth = 1.2;
  eachInView(brush, ticks, (at) => {
    if (ticks[at]! < strip.first) return;
    const x = scale.x(ticks[at]!);
    const outcome = outcomes[at];
    const colour = colours[outcome === "error" ? "false" : outcome === "buffered" ? "waiting" : "text-soft"];
    pen.beginPath();
    if (outcome === "error") pen.rect(x - 3, y - 3, 6, 6);
    else if (outcome === "buffered") pen.arc(x, y, 3.2, 0, 2 * Math.PI);
    else
      for (const [dx, dy] of [
        [0, -4],
        [4, 0],
        [0, 4],
        [-4, 0],
      ] as const)
        pen.lineTo(x + dx, y + dy);
    pen.closePath();
    pen.fillStyle = outcome === "dropped" ? colours.panel : colour;
    pen.strokeStyle = colour;
    pen.fill();
    pen.stroke();
    const next = ticks[at + 1] === undefined ? scale.width : scale.x(ticks[at + 1]!);
    writeWithin(brush, eventText(names[at]!), colour, x + 8, y + 0.5, Math.min(240, next - x - 16));
  });
}

export function drawPlot(brush: Brush, { ticks, values }: Series, { top, height, first, last, tick }: Strip): void {
  const { pen, scale, colours } = brush;
  const from = Math.max(0, countUpTo(ticks, scale.tickAt(0)) - 1);
  const to = countUpTo(ticks, scale.tickAt(scale.width));
  let [least, most] = [Infinity, -Infinity];
  for (let at = from; at < to; at++) {
    const value = values[at]!;
    if (Number.isFinite(value) && value < least) least = value;
    if (Number.isFinite(value) && value > most) most = value;
  }
  if (least > most) return;
  const yOf = (value: number): number =>
    top + 4 + (height - 8) * (most === least ? 0.5 : (most - value) / (most - least));
  pen.beginPath();
  for (let at = from; at < to; ) {
    // All the values within one pixel make one upright stroke, so that no spike is lost.
    const x = scale.x(Math.max(first, ticks[at]!));
    const next = Math.min(to, Math.max(at + 1, countUpTo(ticks, ticks[at]! + scale.ticksPerPixel)));
    let [low, high] = [values[at]!, values[at]!];
    for (; at < next; at++) [low, high] = [Math.min(low, values[at]!), Math.max(high, values[at]!)];
    for (const value of [low, high, values[at - 1]!]) pen.lineTo(x, yOf(value));
    pen.lineTo(scale.x(ticks[at] ?? last + 1), yOf(values[at - 1]!));
  }
  pen.strokeStyle = colours["text-soft"];
  pen.lineWidth = 1.4;
  pen.lineJoin = "round";
  pen.stroke();
  setFont(brush, 9.5);
  pen.textAlign = "right";
  pen.fillStyle = colours["text-faint"];
  pen.fillText(shortNumber(most), scale.width - 4, top + 7);
  if (most !== least) pen.fillText(shortNumber(least), scale.width - 4, top + height - 6);
  pen.textAlign = "left";
  const shown = values[countUpTo(ticks, tick) - 1];
  if (Number.isFinite(shown)) fillRound(brush, colours.accent, scale.x(tick) - 3.5, yOf(shown!) - 3.5, 7, 7);
}
