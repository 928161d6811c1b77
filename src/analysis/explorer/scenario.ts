// Turns the way to a moment into a short scenario, and proves it by playing it.
import type { TraceEntry } from "../../runtime/engine/trace.ts";
import { GraphError } from "../../runtime/graph/problem.ts";
import type { Literal, Scenario, ScenarioStep } from "../../runtime/graph/types.ts";
import { own } from "../../runtime/graph/values.ts";
import type { Model } from "../model/model.ts";
import { Playback } from "../scenarios/play.ts";
import { DEFAULT_DT, DEFAULT_SEED } from "../scenarios/read.ts";
import type { Moment } from "./explore.ts";
import { type Move, plainAnswer } from "./rig.ts";

/** Whether a run's trace shows what the scenario is for. */
export type Shows = (trace: readonly TraceEntry[]) => boolean;

const MOST_TICKS_SPELT_OUT = 3600;
const MOST_STEPS_TRIED_WITHOUT = 12;

export function movesTo(moment: Moment | undefined): Move[] {
  const moves: Move[] = [];
  for (let at = moment; at; at = at.before) moves.push(at.move);
  return moves.reverse();
}

function entry<Key extends string>(
  key: Key,
  pairs: Iterable<readonly [string, unknown]>,
): { [K in Key]?: Record<string, Literal> } {
  const record = Object.fromEntries(pairs);
  return (Object.keys(record).length > 0 ? { [key]: record } : {}) as never;
}

function stepsOf(moves: readonly Move[], inFrames: boolean): ScenarioStep[] {
  const steps: ScenarioStep[] = [];
  for (const { set, host, send, dt, ticks } of moves) {
    const events = send.map(({ name, payload }) => (payload.size > 0 ? { name, ...entry("payload", payload) } : name));
    const step: ScenarioStep = {
      ...entry("set", set),
      ...entry("host", host),
      ...(events.length > 0 && { send: events }),
    };
    const last = steps.at(-1);
    const pace = inFrames || dt === DEFAULT_DT ? undefined : dt;
    const count = inFrames ? Math.max(1, Math.ceil((dt * ticks) / DEFAULT_DT - 1e-4)) : ticks;
    if (last && last.dt === pace && Object.keys(step).length === 0) last.ticks = (last.ticks ?? 1) + count;
    else steps.push({ ...step, ...(count > 1 && { ticks: count }), ...(pace && { dt: pace }) });
  }
  return steps;
}

/** The trace of a scenario, and the scenario with what each step came to; nothing if it cannot be played. */
function rehearse({ plan }: Model, scenario: Scenario): { trace: TraceEntry[]; expecting: Scenario } | undefined {
  const trace: TraceEntry[] = [];
  try {
    const playback = new Playback({ plan, problems: [], files: new Map() }, scenario, {
      trace: (each) => trace.push(each),
    });
    const steps = scenario.steps.map((step, at): ScenarioStep => {
      playback.play(at);
      const { leaves, status } = playback.agent;
      return { ...step, expect: status === "running" ? { leaves } : { status } };
    });
    return { trace, expecting: { ...scenario, steps } };
  } catch (error) {
    if (error instanceof GraphError) return undefined;
    throw error;
  }
}

/** The first move is the spawn. Gives nothing unless playing the scenario shows what it should. */
export function scenarioOf(model: Model, [spawn, ...moves]: readonly Move[], shows: Shows): Scenario | undefined {
  const { variant, graphs } = model.subject;
  // The explorer answered in the game's place, and previews would answer otherwise.
  const answers = model.plan.hosts.filter(
    ({ name, returns }) => returns === "task" || graphs.some(({ host }) => own(host, name)?.preview !== undefined),
  );
  const head = {
    ...(variant !== undefined && { variant }),
    ...(spawn!.seed !== DEFAULT_SEED && { seed: spawn!.seed }),
    ...entry("blackboard", spawn!.set),
    ...entry("host", [...answers.map((host) => [host.name, plainAnswer(host)] as const), ...spawn!.host]),
  };
  const tried = (some: readonly Move[], inFrames: boolean): Scenario | undefined => {
    const steps = some.length > 0 ? stepsOf(some, inFrames) : [{ ticks: 0 }];
    const played = rehearse(model, { ...head, steps });
    return played && shows(played.trace) ? played.expecting : undefined;
  };
  const frames = moves.reduce((sum, { dt, ticks }) => sum + (dt * ticks) / DEFAULT_DT, 0);
  let best = frames <= MOST_TICKS_SPELT_OUT ? tried(moves, true) : undefined;
  const inFrames = best !== undefined;
  best ??= tried(moves, false);
  for (let at = moves.length - 2; best && at >= 0 && moves.length <= MOST_STEPS_TRIED_WITHOUT; at--) {
    const shorter = tried(moves.toSpliced(at, 1), inFrames);
    if (shorter) [best, moves] = [shorter, moves.toSpliced(at, 1)];
  }
  return best;
}
