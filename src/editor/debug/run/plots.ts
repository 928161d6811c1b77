// The variables that the timeline plots. Only these have their values kept, since all of them would not fit.
import { create } from "zustand";
import { dropRowsBefore } from "../../../analysis/replay/overview.ts";
import type { Played } from "../../../analysis/replay/player.ts";
import { Series, sample } from "../../../analysis/replay/survey.ts";
import { useDocument } from "../../project/document/store.ts";
import { Jobs } from "./jobs.ts";
import { useTimeline } from "./timeline-store.ts";

const MOST_PLOTS = 6;

/** Until they are complete, the series are being filled from the recording. */
export const usePlots = create<{ series: readonly Series[]; isComplete: boolean }>(() => ({
  series: [],
  isComplete: true,
}));

const sampling = new Jobs();

function plot(names: readonly string[]): void {
  const { run } = useTimeline.getState();
  const series = names.map((name) => new Series(name));
  sampling.cancel();
  usePlots.setState({ series, isComplete: false });
  if (!run || series.length === 0) return;
  const show = (isComplete: boolean): void => usePlots.setState({ series: [...series], isComplete });
  sampling.start(
    sample(run.recording, series),
    () => show(true),
    () => show(false),
  );
}

function plotted(): string[] {
  return usePlots.getState().series.map(({ name }) => name);
}

export function togglePlot(name: string): void {
  const others = plotted().filter((each) => each !== name);
  plot(others.length < plotted().length ? others : [...others, name].slice(-MOST_PLOTS));
}

export function extendPlots(played: Played, first: number): void {
  const { series, isComplete } = usePlots.getState();
  for (const each of isComplete ? series : []) {
    each.add(played);
    if (each.ticks[1]! < first) dropRowsBefore([each.ticks, each.values], first);
  }
}

useTimeline.subscribe((now, before) => {
  if (now.run !== before.run) plot(plotted());
});
useDocument.subscribe((now, before) => {
  if (now.opened !== before.opened) plot([]);
});
