import { create } from "zustand";
import { balance, graphStage, reseeded, type Series, sceneStage } from "../../../analysis/balance/balance.ts";
import { DEFAULT_DT } from "../../../analysis/scenarios/play.ts";
import { Arena } from "../../../arena/arena.ts";
import type { Cast } from "../../../arena/cast.ts";
import { RecordedArena } from "../../../arena/recording.ts";
import type { Graph, VariantChoice } from "../../../compiler/graph/types.ts";
import { planOf } from "../../../runtime/inspect.ts";
import type { Recording } from "../../../runtime/recording/recording.ts";
import { useDocument } from "../../project/document/store.ts";
import { showTab } from "../../ui/panels.ts";
import { setPlaying } from "../../ui/playback.ts";
import { session } from "../run/current.ts";
import { Jobs } from "../run/jobs.ts";
import { showRestaged } from "../run/replays.ts";
import { openScenario } from "../scenarios/actions.ts";

export const MOST_RUNS = 500;
export const MOST_SECONDS = 600;

export interface BalanceReport {
  series: Series[];
  ticks: number;
  /** The file as it was, to tell when the report is out of date. */
  file: Graph;
  variant: VariantChoice | undefined;
  scene: { cast: Cast; who: string } | undefined;
}

export const useBalance = create<{ runs: number; seconds: number; progress?: number; report?: BalanceReport }>(() => ({
  runs: 30,
  seconds: 30,
}));

const jobs = new Jobs();

export function cancelBalance(): void {
  jobs.cancel();
  useBalance.setState({ progress: undefined });
}

useDocument.subscribe(({ opened }, before) => {
  if (opened === before.opened) return;
  cancelBalance();
  useBalance.setState({ report: undefined });
});

export function startBalance(): void {
  const good = session.loader.good;
  if (!good) return;
  const { graph, variant } = good.edition;
  const { runs, seconds } = useBalance.getState();
  const { file } = useDocument.getState();
  const cast = session.staging.recast(good);
  const who = cast && session.staging.firstSubject(cast);
  const scene = cast && who !== undefined ? { cast, who } : undefined;
  const ticks = Math.round(seconds / DEFAULT_DT);
  const plan = planOf(scene ? scene.cast.parts.get(scene.who)!.loaded : good.loaded);
  jobs.start(
    balance(plan, scene ? sceneStage(scene.cast, scene.who) : graphStage(graph, variant), runs, ticks),
    (series) => useBalance.setState({ progress: undefined, report: { series, ticks, file, variant, scene } }),
    (progress) => useBalance.setState({ progress }),
  );
}

function* recordScene(cast: Cast, who: string, ticks: number): Generator<number, Recording> {
  const staged = new RecordedArena(new Arena(cast, { onError: () => {} }), who);
  for (let tick = 0; tick < ticks && staged.agent.status === "running"; tick++) {
    staged.tick(DEFAULT_DT);
    yield tick / ticks;
  }
  return staged.recorder.recording;
}

export function openRun({ scene, ticks, variant }: BalanceReport, seed: number): void {
  if (!scene) {
    openScenario({ seed, variant, steps: [{ ticks }] }, undefined);
    return;
  }
  setPlaying(false);
  showTab("timeline");
  showRestaged(session, recordScene(reseeded(scene.cast, seed), scene.who, ticks), ticks);
}
