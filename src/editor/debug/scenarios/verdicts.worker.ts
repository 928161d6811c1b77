import { Coverage, type Totals } from "../../../analysis/coverage/coverage.ts";
import { scenarioPlayer } from "../../../analysis/scenarios/play.ts";
import type { Verdict } from "../../../analysis/scenarios/verdict.ts";
import type { Graph } from "../../../compiler/graph/types.ts";

export interface Verdicts {
  verdicts: readonly Verdict[];
  totals: Totals;
}

self.onmessage = ({ data: file }: MessageEvent<Graph>): void => {
  const coverage = new Coverage();
  const play = scenarioPlayer(file, { coverage });
  const verdicts = (file.scenarios ?? []).map((_, index) => play(index));
  self.postMessage({ verdicts, totals: coverage.totals() } satisfies Verdicts);
};
