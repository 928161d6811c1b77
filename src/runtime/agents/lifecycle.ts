// Starts an agent as it was spawned, the first time and after a reset.

import { toValue } from "../../compiler/graph/value-types.ts";
import { ENDED, STOPPED } from "../../compiler/plan/mode.ts";
import { RANDOM, SEED } from "../../compiler/plan/slots.ts";
import { record } from "../interpreter/calls.ts";
import { end } from "../interpreter/change.ts";
import type { ExecutionContext } from "../interpreter/execution-context.ts";
import { setWord, word, write } from "../interpreter/memory.ts";
import { type AgentState, hasEnded } from "../interpreter/model.ts";
import { wipe } from "../interpreter/pages.ts";
import { start } from "../interpreter/start.ts";

const NOBODY: readonly never[] = [];

function giveValues(agent: AgentState, values: Record<string, unknown>, withShared: boolean): void {
  for (const [name, given] of Object.entries(values)) {
    // The graph may have been swapped since they were checked.
    const variable = agent.plan.blackboard.get(name);
    const value = variable && toValue(variable.type, given);
    if (value !== undefined && (withShared || variable!.shared < 0)) write(agent, variable!, value);
  }
}

export function begin(exec: ExecutionContext, isFirstTime: boolean): void {
  const { agent, plan } = exec;
  const id = agent.extras?.start;
  agent.extras?.membership?.squad.members.add(agent);
  setWord(exec, RANDOM, word(exec, SEED));
  if (agent.given) giveValues(agent, agent.given, isFirstTime);
  const first = id === undefined ? undefined : plan.byId.get(id);
  start(exec, first?.kind === "state" ? first : undefined);
}

export function restart(exec: ExecutionContext): void {
  const { agent } = exec;
  record(agent, { kind: "reset" });
  if (!hasEnded(agent)) end(exec, STOPPED);
  agent.mode &= ~ENDED;
  agent.extras?.instances?.clear();
  agent.extras?.conditions?.clear();
  wipe(agent);
  begin(exec, false);
}

export function greet(agent: AgentState): void {
  for (const greeter of agent.extras?.membership?.squad.greeters ?? NOBODY) greeter(agent);
}
