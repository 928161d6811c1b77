// Turns a run into a short scenario that passes.

import type { AgentStatus, Literal, Scenario, ScenarioStep, VariantChoice } from "../../compiler/graph/types.ts";
import type { Compiled } from "../../compiler/plan/compile.ts";
import type { Plan } from "../../compiler/plan/plan.ts";
import type { RecordedInput } from "../../runtime/recording/inputs.ts";
import { calledName } from "../names/code.ts";
import { answerKeys, spellCall } from "./calls.ts";
import { type Cue, cuesOf, isLiteral, type Turn } from "./cues.ts";
import { type Divergence, firstDivergence } from "./difference.ts";
import { withObjectNames } from "./object-names.ts";
import { Playback } from "./play.ts";
import { DEFAULT_DT, DEFAULT_SEED } from "./read.ts";

export interface Run {
  spawn: { seed: number; blackboard?: Record<string, unknown> };
  variant?: VariantChoice | undefined;
  standing: readonly RecordedInput[];
  turns: readonly Turn[];
  /** The last tick to keep, and the leaves that the run had then. */
  end: { tick: number; leaves: readonly string[] };
}

/** With more changes than this, only the first after each input is expected. */
const MOST_CHANGES_EXPECTED = 12;
/** How many ticks may be played in all while looking for inputs to leave out. */
const SHORTENING_TICKS = 400_000;
/** A longer number is a sum of fractions, which would tell a reader nothing. */
const LONGEST_NUMBER = 7;

interface Outcome {
  /** The leaves at the start, and at the end of each tick that changed them. */
  leaves: Map<number, string[]>;
  /** The variables that the graph itself changed. */
  blackboard: Record<string, Literal>;
  status: AgentStatus;
}

function addCue(step: ScenarioStep, cue: Cue): void {
  if (cue.kind === "send") step.send = [...(step.send ?? []), cue.event];
  else if (cue.kind === "stop") step.stop = true;
  else if (cue.kind === "others") step.others = { ...step.others, [cue.name]: cue.value };
  else if (cue.kind !== "dt") step[cue.kind] = { ...step[cue.kind], [cue.name]: cue.value };
}

/** A step starts at each cue, and ends at each tick of `ends`. */
function assemble({ spawn, variant, end }: Run, cues: readonly Cue[], ends: Iterable<number> = []): Scenario {
  const firstDt = cues.find((cue) => cue.kind === "dt")?.dt ?? DEFAULT_DT;
  const starts = [...new Set([0, 1, ...cues.map(({ tick }) => tick), ...[...ends].map((tick) => tick + 1)])]
    .filter((tick) => tick <= Math.max(1, end.tick))
    .sort((a, b) => a - b);
  let dt = firstDt;
  let next = 0;
  const [opening, ...steps] = starts.map((start, at) => {
    const step: ScenarioStep = {};
    for (; cues[next]?.tick === start; next++) {
      const cue = cues[next]!;
      if (cue.kind === "dt") dt = cue.dt;
      addCue(step, cue);
    }
    const ticks = (starts[at + 1] ?? end.tick + 1) - start;
    const { host, ...rest } = step;
    return {
      ...rest,
      ...answerKeys(Object.entries(host ?? {})),
      ...(ticks !== 1 && { ticks }),
      ...(dt !== firstDt && { dt }),
    };
  });
  const given = Object.entries(spawn.blackboard ?? {}).filter(([, value]) => isLiteral(value));
  return {
    ...(firstDt !== DEFAULT_DT && { dt: firstDt }),
    ...(spawn.seed !== DEFAULT_SEED && { seed: spawn.seed }),
    ...(variant !== undefined && { variant }),
    ...(given.length > 0 && { blackboard: Object.fromEntries(given) as Record<string, Literal> }),
    ...(opening?.host && { host: opening.host }),
    ...(opening?.objects && { objects: opening.objects }),
    ...(opening?.others && { others: opening.others }),
    steps,
  };
}

function rehearse(compiled: Compiled, scenario: Scenario): Outcome {
  const playback = new Playback(compiled, scenario);
  const { agent } = playback;
  const leaves = new Map([[0, agent.leaves]]);
  const given = new Map(Object.entries(agent.blackboard));
  agent.onChange(() => leaves.set(agent.ticks, agent.leaves));
  for (const [at, step] of scenario.steps.entries()) {
    playback.play(at);
    for (const [name, value] of Object.entries(step.set ?? {})) given.set(name, value);
  }
  const changed = Object.entries(agent.blackboard).filter(([name, value]) => {
    const isShort = [value].flat().every((part) => typeof part !== "number" || `${part}`.length <= LONGEST_NUMBER);
    return isLiteral(value) && isShort && JSON.stringify(value) !== JSON.stringify(given.get(name));
  });
  return { leaves, blackboard: Object.fromEntries(changed), status: agent.status };
}

/** Leaves out spare cues, in ever smaller batches, while the run stays the same. */
function shortened(all: Cue[], trials: number, isSame: (cues: Cue[]) => boolean): Cue[] {
  let cues = all;
  let left = trials;
  const leaveOut = (batch: Cue[]): boolean => {
    const gone = new Set(batch);
    const rest = cues.filter((cue) => !gone.has(cue));
    const fits = isSame(rest);
    if (fits) cues = rest;
    return fits;
  };
  const spare = all.filter((cue) => cue.spare);
  const batches = [spare.filter((cue) => cue.kind === "host" && cue.handsBack), spare];
  for (const batch of batches) {
    if (batch.length === 0 || left-- <= 0 || leaveOut(batch) || batch.length === 1 || batch === batches[0]) continue;
    batches.push(batch.slice(0, batch.length >> 1), batch.slice(batch.length >> 1));
  }
  return cues;
}

/** An edit may have taken away what an input was for. */
function fits({ blackboard, claims, hosts, objectFields }: Plan, cue: Cue): boolean {
  if (cue.kind === "others") return claims.some(({ name }) => name === cue.name);
  if (cue.kind === "set") return blackboard.get(cue.name)?.isConst === false;
  return cue.kind !== "host" || [...hosts, ...objectFields].some(({ name }) => name === calledName(cue.name));
}

function inScenarioTerms({ plan }: Compiled, run: Run): Run {
  return plan ? withObjectNames(plan, run) : run;
}

function cuesFor({ plan }: Compiled, { standing, turns, end }: Run): Cue[] {
  const kept = turns.filter(({ tick }) => tick <= end.tick);
  return cuesOf(standing, kept).filter((cue) => !plan || fits(plan, cue));
}

/** The first tick of a run's inputs at which a scenario could pass on one graph and fail on the other. */
export function tickOfDifference(mended: Compiled, unmended: Compiled, inputs: Omit<Run, "end">): number | undefined {
  const run = inScenarioTerms(mended, { ...inputs, end: { tick: inputs.turns.at(-1)?.tick ?? 0, leaves: [] } });
  return firstDivergence(mended, unmended, assemble(run, cuesFor(mended, run)))?.tick;
}

/** Whether a scenario of the run's inputs ends in the states that the run did. */
export function endsAlike(compiled: Compiled, recorded: Run): boolean {
  const run = inScenarioTerms(compiled, recorded);
  const { leaves } = rehearse(compiled, assemble(run, cuesFor(compiled, run)));
  return JSON.stringify([...leaves.values()].at(-1)) === JSON.stringify(run.end.leaves);
}

/** Has each step expect its leaves, and the one that ends at a divergence also what differs there. */
function addExpectations(compiled: Compiled, scenario: Scenario, divergence: Divergence | undefined): void {
  const playback = new Playback(compiled, scenario);
  const { agent } = playback;
  let tick = 0;
  for (const [at, step] of scenario.steps.entries()) {
    const { ticks, dt } = playback.steps[at]!;
    playback.prepare(at);
    for (const end = tick + ticks; tick < end; tick++) if (playback.errors.length === 0) agent.tick(dt);
    const { log, calls } = playback.observe();
    const { key, name } = (divergence?.tick === tick && divergence) || {};
    step.expect = {
      leaves: agent.leaves,
      ...(key === "blackboard" && { blackboard: { [name!]: structuredClone(agent.blackboard[name!]) } }),
      ...(key === "calls" && { calls: calls.map(spellCall) }),
      ...(key === "log" && { log: [...log] }),
      ...(key === "status" && { status: agent.status }),
    };
  }
}

/**
 * The scenario expects what the graph does now, given the run's inputs. It is `faithful` if that ends as the run did.
 * Where the `unmended` graph does otherwise with those inputs, the scenario fails on it.
 * Throws a `GraphError` if the graph has errors, or the inputs no longer fit it.
 */
export function scenarioFromRun(
  compiled: Compiled,
  recorded: Run,
  unmended?: Compiled,
): { scenario: Scenario; faithful: boolean } {
  const run = inScenarioTerms(compiled, recorded);
  const play = (cues: Cue[]): Outcome => rehearse(compiled, assemble(run, cues));
  const describe = ({ leaves, ...rest }: Outcome): string => JSON.stringify([...leaves, rest]);
  const all = cuesFor(compiled, run);
  const outcome = play(all);
  const wanted = describe(outcome);
  const trials = Math.min(2000, SHORTENING_TICKS / Math.max(1, run.end.tick));
  const diverges = (cues: Cue[]): Divergence | undefined =>
    unmended && firstDivergence(compiled, unmended, assemble(run, cues));
  const divergence = diverges(all);
  // An input that the mended graph rightly ignores is the very one that the test needs.
  const cues = shortened(
    all,
    divergence ? trials / 2 : trials,
    (fewer) =>
      describe(play(fewer)) === wanted &&
      (!divergence || JSON.stringify(diverges(fewer)) === JSON.stringify(divergence)),
  );

  const changes = [...outcome.leaves.keys()].filter((tick) => tick > 0);
  const expected = changes.filter(
    (tick, at) =>
      changes.length <= MOST_CHANGES_EXPECTED ||
      cues.some((cue) => cue.tick <= tick && cue.tick > (changes[at - 1] ?? 0)),
  );
  const scenario = assemble(run, cues, divergence ? [...expected, divergence.tick] : expected);
  if (divergence?.tick === 0 && run.end.tick > 0) scenario.steps.unshift({ ticks: 0 });
  // Played again, since a `stop` changes the leaves between ticks.
  addExpectations(compiled, scenario, divergence);
  const { blackboard, status } = outcome;
  const last = scenario.steps.at(-1)!.expect!;
  Object.assign(
    last,
    Object.keys(blackboard).length > 0 && { blackboard: { ...blackboard, ...last.blackboard } },
    status !== "running" && { status },
  );
  return { scenario, faithful: JSON.stringify(last.leaves) === JSON.stringify(run.end.leaves) };
}
