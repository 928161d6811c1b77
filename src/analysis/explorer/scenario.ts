// Turns the way to a moment into a short scenario, and proves it by playing it.

import { GraphError } from "../../compiler/graph/problem.ts";
import type { Literal, Scenario, ScenarioStep } from "../../compiler/graph/types.ts";
import { own } from "../../compiler/graph/values.ts";
import type { Plan } from "../../compiler/plan/plan.ts";
import type { TraceEntry } from "../../runtime/trace.ts";
import type { Breach } from "../invariants/watch.ts";
import type { Model } from "../model/model.ts";
import { answerKeys } from "../scenarios/calls.ts";
import { Playback } from "../scenarios/play.ts";
import { DEFAULT_DT, DEFAULT_SEED } from "../scenarios/read.ts";
import type { SearchState } from "./explore.ts";
import { type Move, plainAnswer } from "./harness.ts";

/** Whether a run's trace shows what the scenario is for. */
export type Shows = (trace: readonly TraceEntry[]) => boolean;

/** A scenario that makes something happen. */
export interface Demonstration {
  scenario: Scenario;
  /** The tick in which it has just happened. */
  tick: number;
  shows: Shows;
}

interface Rehearsal {
  trace: TraceEntry[];
  breaches: readonly Breach[];
  /** The scenario, with what each step came to. */
  expecting: Scenario;
}

const MOST_TICKS_SPELT_OUT = 3600;
const MOST_STEPS_TRIED_WITHOUT = 12;

export function movesTo(moment: SearchState | undefined): Move[] {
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
      ...answerKeys(host),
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

/** Plays a scenario for its trace. Returns `undefined` if the scenario cannot be played. */
export function rehearse(plan: Plan, scenario: Scenario): Rehearsal | undefined {
  const trace: TraceEntry[] = [];
  try {
    const playback = new Playback({ plan, problems: [], files: new Map(), graphs: [], variants: [] }, scenario, {
      trace: (each) => trace.push(each),
    });
    const steps = scenario.steps.map((step, at): ScenarioStep => {
      playback.play(at);
      const { leaves, status } = playback.agent;
      return { ...step, expect: status === "running" ? { leaves } : { status } };
    });
    return { trace, breaches: playback.breaches, expecting: { ...scenario, steps } };
  } catch (error) {
    if (error instanceof GraphError) return undefined;
    throw error;
  }
}

/**
 * `lastMove` is the tick in which the last of the moves begins. `accepts` is told whether the ticks are long although
 * they could have been of the usual length.
 */
function shortest(
  model: Model,
  [spawn, ...moves]: readonly Move[],
  accepts: (played: Rehearsal, isCoarse: boolean) => boolean,
): (Rehearsal & { lastMove: number }) | undefined {
  const { variant, graphs } = model.subject;
  // The explorer answered in the game's place, and previews would answer otherwise.
  const answers = model.plan.hosts.filter(
    ({ name, returns }) => returns === "task" || graphs.some(({ host }) => own(host, name)?.preview !== undefined),
  );
  const head = {
    ...(variant !== undefined && { variant }),
    ...(spawn!.seed !== DEFAULT_SEED && { seed: spawn!.seed }),
    ...entry("blackboard", spawn!.set),
    ...answerKeys([...answers.map((host) => [host.name, plainAnswer(host)] as const), ...spawn!.host]),
  };
  const tried = (some: readonly Move[], inFrames: boolean): Rehearsal | undefined => {
    const steps = some.length > 0 ? stepsOf(some, inFrames) : [{ ticks: 0 }];
    const played = rehearse(model.plan, { ...head, steps });
    return played && accepts(played, !inFrames && frames <= MOST_TICKS_SPELT_OUT) ? played : undefined;
  };
  const frames = moves.reduce((sum, { dt, ticks }) => sum + (dt * ticks) / DEFAULT_DT, 0);
  let best = frames <= MOST_TICKS_SPELT_OUT ? tried(moves, true) : undefined;
  const inFrames = best !== undefined;
  best ??= tried(moves, false);
  for (let at = moves.length - 2; best && at >= 0 && moves.length <= MOST_STEPS_TRIED_WITHOUT; at--) {
    const shorter = tried(moves.toSpliced(at, 1), inFrames);
    if (shorter) [best, moves] = [shorter, moves.toSpliced(at, 1)];
  }
  const ticksBefore = stepsOf(moves.slice(0, -1), inFrames).reduce((sum, { ticks = 1 }) => sum + ticks, 0);
  return best && { ...best, lastMove: moves.length > 0 ? ticksBefore + 1 : 0 };
}

/** The first move is the spawn. Gives nothing unless playing the scenario shows what it should. */
export function scenarioOf(model: Model, moves: readonly Move[], shows: Shows): Scenario | undefined {
  return shortest(model, moves, ({ trace }) => shows(trace))?.expecting;
}

/** The tick of the entry with which a trace comes to show something. */
function firstShowing(trace: readonly TraceEntry[], shows: Shows): number {
  let [low, high] = [0, trace.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (shows(trace.slice(0, middle + 1))) high = middle;
    else low = middle + 1;
  }
  return trace[high]?.tick ?? 0;
}

/**
 * As `scenarioOf`, with the tick to stop at. The last move gives the inputs that matter, so what it brings about is
 * preferred to the like on the way there. Something that `lasts`, such as being passed over, is never shown before it.
 */
export function demonstrationOf(
  model: Model,
  moves: readonly Move[],
  shows: Shows,
  lasts = false,
): Demonstration | undefined {
  const found = shortest(model, moves, ({ trace }) => shows(trace));
  if (!found) return undefined;
  const { trace, expecting: scenario, lastMove } = found;
  const ending = trace.filter(({ tick }) => tick >= lastMove);
  const tick = firstShowing(shows(ending) ? ending : trace, shows);
  return { scenario, shows, tick: lasts ? Math.max(tick, lastMove) : tick };
}

/** A scenario that breaks the invariant, at the usual frame rate unless that would take too many ticks. */
export function demonstrateBreach(model: Model, moves: readonly Move[], name: string): Demonstration | undefined {
  const breachIn = ({ breaches }: Rehearsal): Breach | undefined => breaches.find((each) => each.name === name);
  const found = shortest(model, moves, (played, isCoarse) => !isCoarse && breachIn(played) !== undefined);
  if (!found) return undefined;
  const { tick } = breachIn(found)!;
  // An invariant leaves nothing in a trace.
  return { scenario: found.expecting, tick, shows: () => false };
}
