// Starts an agent as it was spawned, the first time and after a reset.
import type { SpawnOptions } from "../api.ts";
import { end } from "../engine/change.ts";
import { wipe, write } from "../engine/memory.ts";
import { type Body, ENDED, hasEnded, originOf, type Program, STOPPED } from "../engine/model.ts";
import { type Run, record } from "../engine/run.ts";
import { start } from "../engine/start.ts";
import { toValue } from "../graph/values.ts";
import { RANDOM } from "../plan/slots.ts";
import { at, checkBlackboard, findState, refuseType } from "./arguments.ts";

/** Checks how an agent is to be spawned. */
export function checkOrigin(program: Program, { seed, blackboard, start: first }: SpawnOptions): Body["origin"] {
  const { plan } = program;
  if (seed !== undefined && !Number.isFinite(seed)) refuseType(at("seed"), "a number", seed);
  if (first !== undefined) findState(plan, first);
  const values = blackboard === undefined ? undefined : checkBlackboard(plan, blackboard);
  const whole = (seed ?? ++program.spawned) | 0;
  return values || first !== undefined ? { seed: whole, blackboard: values, start: first } : whole;
}

function giveValues(agent: Body, values: Record<string, unknown>, withShared: boolean): void {
  for (const [name, given] of Object.entries(values)) {
    // The graph may have been swapped since they were checked.
    const variable = agent.home.program.plan.blackboard.get(name);
    const value = variable && toValue(variable.type, given);
    if (value !== undefined && (withShared || variable!.shared < 0)) write(agent, variable!, value);
  }
}

export function begin(run: Run, isFirstTime: boolean): void {
  const { agent, numbers, base, plan } = run;
  const { seed, blackboard, start: id } = originOf(agent);
  numbers[base + RANDOM] = seed;
  if (blackboard) giveValues(agent, blackboard, isFirstTime);
  const first = id === undefined ? undefined : plan.byId.get(id);
  start(run, first?.kind === "state" ? first : undefined);
}

export function restart(run: Run): void {
  const { agent } = run;
  record(agent, { kind: "reset" });
  if (!hasEnded(agent)) end(run, STOPPED);
  agent.mode &= ~ENDED;
  agent.extras?.instances?.clear();
  agent.extras?.conditions?.clear();
  wipe(agent);
  begin(run, false);
}
