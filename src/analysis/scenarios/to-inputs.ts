// A scenario as the inputs of a run, so that it can be opened on the timeline.
import type { Scenario } from "../../runtime/graph/types.ts";
import type { Plan } from "../../runtime/plan/plan.ts";
import type { RecordedInput, Standing } from "../../runtime/recording/inputs.ts";
import { readAnswers } from "./answers.ts";
import { readPayload, readVariables } from "./literals.ts";
import { DEFAULT_DT, DEFAULT_SEED } from "./play.ts";

export interface ScenarioRun {
  spawn: { seed: number; blackboard: Record<string, unknown> };
  variant: string | undefined;
  standing: Standing[];
  inputs: RecordedInput[];
}

/** Throws a `GraphError` if the scenario does not fit the graph. */
export function scenarioInputs(plan: Plan, scenario: Scenario): ScenarioRun {
  const place = { path: ["scenarios"] };
  const standing = (host: Scenario["host"]): Standing[] =>
    readAnswers(plan.hosts, host, place).map((answer) => ({ kind: "standing", ...answer }));
  const inputs = scenario.steps.flatMap(({ host, set, send = [], stop, ticks = 1, dt = scenario.dt ?? DEFAULT_DT }) => [
    ...standing(host),
    ...readVariables(plan, set, place).map(([name, value]) => ({ kind: "set", name, value })),
    ...send.map((event) =>
      typeof event === "string"
        ? { kind: "send", name: event }
        : { kind: "send", name: event.name, payload: Object.entries(readPayload(plan, event.payload, place)) },
    ),
    ...(stop ? [{ kind: "stop" }] : []),
    ...new Array(ticks).fill({ kind: "tick", dt }),
  ]);
  const blackboard = Object.fromEntries(readVariables(plan, scenario.blackboard, place));
  const spawn = { seed: scenario.seed ?? DEFAULT_SEED, blackboard };
  return { spawn, variant: scenario.variant, standing: standing(scenario.host), inputs };
}
