import { isError } from "../../common/errors.ts";
import { GraphError, type Place, type Problem } from "../../compiler/graph/problem.ts";
import type { Graph, Scenario } from "../../compiler/graph/types.ts";
import type { Compiled } from "../../compiler/plan/compile.ts";
import type { Links } from "../../compiler/plan/files.ts";
import { ready } from "../../runtime/agents/loaded.ts";
import type { Agent, LoadOptions } from "../../runtime/api.ts";
import type { TraceListener } from "../../runtime/trace.ts";
import type { Coverage } from "../coverage/coverage.ts";
import { type Breach, InvariantWatch } from "../invariants/watch.ts";
import { Answers, type Call } from "./calls.ts";
import { compare, type Observed } from "./compare.ts";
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
  /** Each time that an invariant became broken in `play`. */
  readonly breaches: Breach[] = [];
  private readonly log: string[] = [];
  private readonly calls: Call[] = [];
  private readonly watch: InvariantWatch | undefined;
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
    const results = new Map(plan.hosts.map(({ name, returns }) => [name, returns ?? "nothing"]));
    // A task is asked in every tick, and has one context from its start to its end.
    const started = new WeakSet<object>();
    const options: LoadOptions = {
      previews: true,
      answer: (name, args, ctx) => {
        const isStart = results.get(name) === "task" && !started.has(ctx);
        if (isStart) started.add(ctx);
        if (isStart || results.get(name) === "nothing") this.calls.push({ name, args });
        return this.answers.get(name, args);
      },
      onLog: (text) => this.log.push(text),
      onError: (error) => this.errors.push(error.problem),
    };
    this.agent = ready({ plan, warnings: problems, code: () => undefined }, options).spawn({ seed, blackboard, trace });
    this.watch = plan.invariants && new InvariantWatch({ isSimulated: true });
    this.watch?.follow(this.agent);
  }

  /** The agent as it is, with what it has logged and called since this was last asked. */
  observe(): Observed {
    const { agent } = this;
    const { leaves, blackboard, status } = agent;
    const isActive = (id: string): boolean => agent.isActive(id);
    return { leaves, blackboard, status, isActive, log: this.log.splice(0), calls: this.calls.splice(0) };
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

  /** Plays the step at that index. With `isStrict`, a broken invariant cuts it short as an error does. */
  play(index: number, isStrict = false): Mismatch[] {
    const { agent, watch, breaches } = this;
    const { ticks, dt, expected } = this.steps[index]!;
    const isCut = (): boolean => this.errors.length > 0 || (isStrict && breaches.length > 0);
    this.prepare(index);
    for (let tick = 0; tick < ticks && !isCut(); tick++) {
      agent.tick(dt);
      if (watch && this.errors.length === 0) breaches.push(...watch.test(agent));
    }
    // A step that was cut short would differ for that reason alone.
    return isCut() ? [] : compare(expected, this.observe());
  }
}

function playSteps(start: () => Compiled, scenario: Scenario, index: number, options: PlayOptions): Verdict {
  let compiled: Compiled | undefined;
  let playback: Playback | undefined;
  let step: number | undefined;
  const failed = (problems: readonly Problem[], mismatches: Mismatch[] = []): Verdict => {
    const { agent, breaches = [] } = playback ?? {};
    return {
      passed: false,
      step,
      tick: agent?.ticks ?? 0,
      mismatches,
      problems,
      ...(breaches.length > 0 && { breaches }),
    };
  };

  try {
    compiled = start();
    playback = new Playback(compiled, scenario, options, { path: ["scenarios", index] });
    if (playback.errors.length > 0) return failed(playback.errors);
    for (step = 0; step < playback.steps.length; step++) {
      const mismatches = playback.play(step, true);
      if (playback.breaches.length > 0) return failed([]);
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
