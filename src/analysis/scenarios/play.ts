import { isError } from "../../common/errors.ts";
import { GraphError, type Place, type Problem } from "../../compiler/graph/problem.ts";
import type { Graph, Scenario } from "../../compiler/graph/types.ts";
import type { Compiled } from "../../compiler/plan/compile.ts";
import type { Links } from "../../compiler/plan/files.ts";
import { ready } from "../../runtime/agents/loaded.ts";
import type { Agent, LoadOptions } from "../../runtime/api.ts";
import type { TraceListener } from "../../runtime/trace.ts";
import type { Coverage } from "../coverage/coverage.ts";
import { Answers } from "./calls.ts";
import { compare } from "./compare.ts";
import { scenarioCompiler } from "./problems.ts";
import { readScenario, type ScriptStep } from "./read.ts";
import { type Mismatch, stepOf, type Verdict } from "./verdict.ts";

export { DEFAULT_DT, DEFAULT_SEED } from "./read.ts";

export interface PlayOptions {
  links?: Links;
  /** Sees the whole run, from the spawn on. */
  trace?: TraceListener;
  /** Counts what the run reaches, in place of `trace`. */
  coverage?: Coverage;
}

/** One scenario's agent, and what has been seen of it since the last step. */
export class Playback {
  readonly agent: Agent;
  readonly errors: Problem[] = [];
  readonly steps: readonly ScriptStep[];
  /** The lines that have been logged since the last step ended. */
  readonly log: string[] = [];
  private readonly answers = new Answers();

  /** Throws a `GraphError` if the graph has errors, or the scenario does not fit it. */
  constructor(
    { plan, problems }: Compiled,
    scenario: Scenario,
    { coverage, trace = coverage?.take }: PlayOptions = {},
    place?: Place,
  ) {
    if (!plan) throw new GraphError(problems);
    const { seed, blackboard, answers, steps } = readScenario(plan, scenario, place);
    this.steps = steps;
    this.answers.add(answers);
    const options: LoadOptions = {
      previews: true,
      answer: (name, args) => this.answers.get(name, args),
      onLog: (text) => this.log.push(text),
      onError: (error) => this.errors.push(error.problem),
    };
    this.agent = ready({ plan, warnings: problems, code: () => undefined }, options).spawn({ seed, blackboard, trace });
  }

  /** Gives the agent what comes before the ticks of the step at that index. */
  prepare(index: number): void {
    const { agent } = this;
    const { answers, set, send, stop } = this.steps[index]!;
    this.answers.add(answers);
    for (const [name, value] of set) agent.blackboard[name] = value;
    for (const { name, payload } of send) agent.send(name, payload && Object.fromEntries(payload));
    if (stop) agent.stop();
  }

  /** Plays the step at that index. */
  play(index: number): Mismatch[] {
    const { agent } = this;
    const { ticks, dt, expected } = this.steps[index]!;
    this.prepare(index);
    for (let tick = 0; tick < ticks && this.errors.length === 0; tick++) agent.tick(dt);
    // A step that was cut short would differ for that reason alone.
    if (this.errors.length > 0) return [];
    const { leaves, blackboard, status } = agent;
    return compare(expected, { leaves, blackboard, status, log: this.log.splice(0) });
  }
}

function playSteps(start: () => Compiled, scenario: Scenario, index: number, options: PlayOptions): Verdict {
  let compiled: Compiled | undefined;
  let playback: Playback | undefined;
  let step: number | undefined;
  const failed = (problems: readonly Problem[], mismatches: Mismatch[] = []): Verdict => {
    return { passed: false, step, tick: playback?.agent.ticks ?? 0, mismatches, problems };
  };

  try {
    compiled = start();
    playback = new Playback(compiled, scenario, options, { path: ["scenarios", index] });
    if (playback.errors.length > 0) return failed(playback.errors);
    for (step = 0; step < playback.steps.length; step++) {
      const mismatches = playback.play(step);
      // The mismatch names an unknown leaf already, so its problem is worth adding only for the suggestion.
      const misspelt = playback.steps[step]!.unknownLeaves.filter(({ values }) => values.nearest !== undefined);
      if (mismatches.length + playback.errors.length > 0) return failed([...playback.errors, ...misspelt], mismatches);
    }
    return { passed: true };
  } catch (error) {
    if (!(error instanceof GraphError)) throw error;
    const errors = error.problems.filter(isError);
    if (compiled?.plan) step ??= stepOf(errors[0]!);
    return failed(errors);
  } finally {
    options.coverage?.endRun(playback?.agent.time ?? 0);
  }
}

/** As `playScenario`, for many scenarios of one graph: each variant is compiled only once. */
export function scenarioPlayer(graph: Graph, options: PlayOptions = {}): (index: number) => Verdict {
  const compiled = scenarioCompiler(graph, options.links);
  return (index) => {
    const scenario = graph.scenarios?.[index];
    if (!scenario) throw new RangeError(`The graph has no scenario at index ${index}.`);
    return playSteps(() => compiled(index), scenario, index, options);
  };
}

/**
 * Plays `graph.scenarios[index]`, up to the first step that fails. Whatever is wrong with the graph or the scenario
 * is part of the verdict, and is not thrown.
 */
export function playScenario(graph: Graph, index: number, options?: PlayOptions): Verdict {
  return scenarioPlayer(graph, options)(index);
}
