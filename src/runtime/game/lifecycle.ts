// Starts an agent as it was spawned, the first time and after a reset.
import type { SpawnOptions } from "../api.ts";
import { end } from "../engine/change.ts";
import { wipe, write } from "../engine/memory.ts";
import { type Body, ENDED, hasEnded, type Origin, STOPPED } from "../engine/model.ts";
import { type Run, record } from "../engine/run.ts";
import { start } from "../engine/start.ts";
import { toValue } from "../graph/values.ts";
import type { Plan } from "../plan/plan.ts";
import { RANDOM, SEED } from "../plan/slots.ts";
import { at, checkBlackboard, findState, refuseType } from "./arguments.ts";

/** Checks how an agent is to be spawned. Most have nothing to remember. */
export function originOf(plan: Plan, { seed, blackboard, start: first }: SpawnOptions): Origin | undefined {
  if (seed !== undefined && !Number.isFinite(seed)) refuseType(at("seed"), "a number", seed);
  if (first !== undefined) findState(plan, first);
  if (blackboard === undefined && first === undefined) return undefined;
  return { blackboard: blackboard === undefined ? undefined : checkBlackboard(plan, blackboard), start: first };
}

function giveValues(agent: Body, values: Record<string, unknown>, withShared: boolean): void {
  for (const [name, given] of Object.entries(values)) {
    // The graph may have been swapped since they were checked.
    const variable = agent.home.program.plan.blackboard.get(name);
    const value = variable && toValue(variable.type, given);
    if (value !== undefined && (withShared || variable!.shared < 0)) write(agent, variable!, value);
  }
}

export function begin(run: Run, seed: number, isFirstTime = true): void {
  const { agent, numbers, base, plan } = run;
  numbers[base + SEED] = seed | 0;
  numbers[base + RANDOM] = seed | 0;
  const { blackboard, start: id } = agent.origin ?? {};
  if (blackboard) giveValues(agent, blackboard, isFirstTime);
  const first = id === undefined ? undefined : plan.byId.get(id);
  start(run, first?.kind === "state" ? first : undefined);
}

export function restart(run: Run): void {
  const { agent } = run;
  const seed = run.numbers[run.base + SEED]!;
  record(agent, { kind: "reset" });
  if (!hasEnded(agent)) end(run, STOPPED);
  agent.mode &= ~ENDED;
  agent.extras?.instances?.clear();
  agent.extras?.conditions?.clear();
  wipe(agent);
  begin(run, seed, false);
}
