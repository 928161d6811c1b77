// Plays a graph or a scene with many seeds, and measures each run.

import { Arena } from "../../arena/arena.ts";
import { MEASURES } from "../../arena/body.ts";
import type { Cast } from "../../arena/cast.ts";
import type { Graph, VariantChoice } from "../../compiler/graph/types.ts";
import type { Plan } from "../../compiler/plan/plan.ts";
import type { Agent } from "../../runtime/api.ts";
import { load } from "../../runtime/load.ts";
import type { TraceListener } from "../../runtime/trace.ts";
import { Coverage } from "../coverage/coverage.ts";
import { InvariantWatch } from "../invariants/watch.ts";
import { DEFAULT_DT } from "../scenarios/play.ts";

const TICKS_BETWEEN_PAUSES = 60;

export interface Trial {
  agent: Agent;
  tick(): void;
  /** Previews alone play the game's part. */
  isSimulated?: boolean;
}

/** Starts the run for a seed. */
export type Stage = (seed: number, trace: TraceListener) => Trial;

export type Measure =
  | { kind: "time"; node: string }
  | { kind: "count"; node: string; transition: number }
  | { kind: "mean" | "final"; name: string }
  /** How many times an invariant became broken. */
  | { kind: "broken"; name: string };

/** One measure, with its value in each run. The run at position 0 has seed 1. */
export type Series = Measure & { values: number[] };

/** A stage for a graph, with previews in the game's place. */
export function graphStage(graph: Graph, variant?: VariantChoice): Stage {
  const loaded = load(graph, { variant, previews: true, interpret: true, forTools: true, onError: () => {} });
  return (seed, trace) => {
    const agent = loaded.spawn({ seed, trace });
    return { agent, tick: () => agent.tick(DEFAULT_DT), isSimulated: true };
  };
}

/** Every character draws other numbers. Seed 1 is the scene as it usually plays. */
export function reseeded(cast: Cast, seed: number): Cast {
  const parts = Array.from(cast.parts, ([id, part]) => [id, { ...part, seed: part.seed + (seed - 1) * 1000 }] as const);
  return { ...cast, parts: new Map(parts) };
}

export function sceneStage(cast: Cast, who: string): Stage {
  return (seed, listener) => {
    const arena = new Arena(reseeded(cast, seed), { trace: { who, listener }, onError: () => {} });
    return { agent: arena.actors.get(who)!.agent, tick: () => arena.tick(MEASURES.step) };
  };
}

/** Yields the share that is done. A run stops early if its agent ends. */
export function* balance(plan: Plan, stage: Stage, runs: number, ticks: number): Generator<number, Series[]> {
  const names = [...plan.blackboard.values()]
    .filter(({ type, isConst }) => type.kind === "number" && !isConst)
    .map(({ name }) => name);
  const measures: Measure[] = [
    ...plan.states.slice(1).map(({ id }): Measure => ({ kind: "time", node: id })),
    ...plan.states.flatMap(({ id, transitions }) =>
      transitions.map(({ index }): Measure => ({ kind: "count", node: id, transition: index })),
    ),
    ...names.flatMap((name): Measure[] => [
      { kind: "mean", name },
      { kind: "final", name },
    ]),
    ...(plan.invariants ?? []).map(({ name }): Measure => ({ kind: "broken", name })),
  ];
  const series = measures.map((measure): Series => ({ ...measure, values: [] }));
  for (let run = 0; run < runs; run++) {
    const coverage = new Coverage();
    const { agent, tick, isSimulated = false } = stage(run + 1, coverage.take);
    const watch = plan.invariants && new InvariantWatch({ isSimulated });
    const broken = new Map<string, number>();
    watch?.follow(agent);
    const sums = new Map(names.map((name) => [name, 0]));
    let done = 0;
    for (; done < ticks && agent.status === "running"; done++) {
      tick();
      for (const { name } of watch?.test(agent) ?? []) broken.set(name, (broken.get(name) ?? 0) + 1);
      for (const [name, sum] of sums) sums.set(name, sum + agent.blackboard[name]);
      if (done % TICKS_BETWEEN_PAUSES === 0) yield (run + done / ticks) / runs;
    }
    const { seconds } = coverage.totals(agent.time);
    for (const each of series) {
      if (each.kind === "time") each.values.push(seconds.get(each.node) ?? 0);
      else if (each.kind === "count") each.values.push(coverage.count(each));
      else if (each.kind === "broken") each.values.push(broken.get(each.name) ?? 0);
      else
        each.values.push(each.kind === "mean" && done > 0 ? sums.get(each.name)! / done : agent.blackboard[each.name]);
    }
  }
  return series;
}
