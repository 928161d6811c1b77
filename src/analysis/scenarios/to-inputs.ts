// A scenario as the inputs of a run, so that it can be opened on the timeline.
import type { Scenario, VariantChoice } from "../../compiler/graph/types.ts";
import type { Plan } from "../../compiler/plan/plan.ts";
import type { RecordedInput, StandingAnswer } from "../../runtime/recording/inputs.ts";
import type { Answer } from "./calls.ts";
import { readScenario } from "./read.ts";

export interface ScenarioRun {
  spawn: { seed: number; blackboard: Record<string, unknown> };
  variant: VariantChoice | undefined;
  standing: StandingAnswer[];
  inputs: RecordedInput[];
}

const standing = (answer: Answer): StandingAnswer => ({ kind: "standing", ...answer });

/** Throws a `GraphError` if the scenario does not fit the graph. */
export function scenarioInputs(plan: Plan, scenario: Scenario): ScenarioRun {
  const { seed, blackboard, answers, steps } = readScenario(plan, scenario);
  const inputs = steps.flatMap((step) => [
    ...step.answers.map(standing),
    ...step.set.map(([name, value]) => ({ kind: "set", name, value })),
    ...step.send.map((event) => ({ kind: "send", ...event })),
    ...(step.stop ? [{ kind: "stop" }] : []),
    ...new Array(step.ticks).fill({ kind: "tick", dt: step.dt }),
  ]);
  return { spawn: { seed, blackboard }, variant: scenario.variant, standing: answers.map(standing), inputs };
}
