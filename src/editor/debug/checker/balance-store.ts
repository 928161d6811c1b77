import { create } from "zustand";
import { reseeded, type Series } from "../../../analysis/balance/balance.ts";
import { DEFAULT_DT } from "../../../analysis/scenarios/play.ts";
import { Arena } from "../../../arena/arena.ts";
import type { Cast } from "../../../arena/cast.ts";
import { RecordedArena } from "../../../arena/recording.ts";
import type { Graph, VariantChoice } from "../../../compiler/graph/types.ts";
import type { Recording } from "../../../runtime/recording/recording.ts";
import { useDocument } from "../../project/document/store.ts";
import { t } from "../../text/text.ts";
import { notify } from "../../ui/notices.ts";
import { showTab } from "../../ui/panels.ts";
import { setPlaying } from "../../ui/playback.ts";
import { session } from "../run/current.ts";
import { showRestaged } from "../run/replays.ts";
import { openScenario } from "../scenarios/actions.ts";
import type { BalanceRequest } from "./balance.worker.ts";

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

let worker: Worker | undefined;

export function cancelBalance(): void {
  worker?.terminate();
  worker = undefined;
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
  cancelBalance();
  worker = new Worker(new URL("./balance.worker.ts", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }: MessageEvent<IteratorResult<number, Series[]>>): void => {
    if (data.done) cancelBalance();
    useBalance.setState(
      data.done ? { report: { series: data.value, ticks, file, variant, scene } } : { progress: data.value },
    );
  };
  worker.onerror = ({ message = "" }): void => {
    cancelBalance();
    notify({ tone: "error", title: t("run.fault", { message }) });
  };
  const staged = scene && { recipe: session.state.stage.recipe!, who: scene.who };
  worker.postMessage({ graph, variant, scene: staged, runs, ticks } satisfies BalanceRequest);
  useBalance.setState({ progress: 0 });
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
