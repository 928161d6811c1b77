import { balance, graphStage, type Series, sceneStage } from "../../../analysis/balance/balance.ts";
import { castScene } from "../../../arena/cast.ts";
import type { Graph, VariantChoice } from "../../../compiler/graph/types.ts";
import { planOf } from "../../../runtime/inspect.ts";
import { load } from "../../../runtime/load.ts";
import type { CastRecipe } from "../run/staging.ts";
import { reportWork } from "./worker-progress.ts";

export interface BalanceRequest {
  graph: Graph;
  variant: VariantChoice | undefined;
  /** With it, that character is measured in its scene. */
  scene: { recipe: CastRecipe; who: string } | undefined;
  runs: number;
  ticks: number;
}

function measure({ graph, variant, scene, runs, ticks }: BalanceRequest): Generator<number, Series[]> {
  if (!scene) {
    const plan = planOf(load(graph, { variant, previews: true, interpret: true, forTools: true }));
    return balance(plan, graphStage(graph, variant), runs, ticks);
  }
  const { recipe, who } = scene;
  const cast = castScene(recipe.scene, recipe.holder, { ...recipe.picked, graphAt: (path) => recipe.graphs.get(path) });
  return balance(planOf(cast.parts.get(who)!.loaded), sceneStage(cast, who), runs, ticks);
}

self.onmessage = ({ data }: MessageEvent<BalanceRequest>): void => reportWork(measure(data));
