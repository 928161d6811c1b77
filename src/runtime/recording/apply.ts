// Does to an agent what an input says was done to it.

import { GraphError } from "../../compiler/graph/problem.ts";
import { toValue } from "../../compiler/graph/value-types.ts";
import { sameValue } from "../../compiler/graph/values.ts";
import { outcomeOf } from "../../compiler/plan/outcome.ts";
import { findState } from "../agents/arguments.ts";
import { setVariable } from "../agents/variables.ts";
import type { Agent } from "../api.ts";
import { finishState } from "../interpreter/active.ts";
import { executionOf } from "../interpreter/calls.ts";
import { knownFields } from "../interpreter/inbox.ts";
import { read } from "../interpreter/memory.ts";
import type { AgentState } from "../interpreter/model.ts";
import { forgetObject } from "./destroyed.ts";
import type { RecordedInput } from "./inputs.ts";

/** Makes a call that the runtime refuses if an edit has made its arguments wrong. */
export function ifItFits(call: () => void): void {
  try {
    call();
  } catch (error) {
    if (!(error instanceof GraphError)) throw error;
  }
}

export function setIfDeclared(agent: Agent, name: string, value: unknown, holder?: string): void {
  ifItFits(() => {
    const variables = holder === undefined ? agent.blackboard : agent.context(holder);
    if (Object.hasOwn(variables, name)) Reflect.set(variables, name, value);
  });
}

function share(agent: AgentState, { name, value: given, member }: Extract<RecordedInput, { kind: "shared" }>): void {
  const variable = agent.plan.blackboard.get(name);
  const value = variable && toValue(variable.type, given);
  // An edit may have made it the agent's own constant.
  if (value === undefined || (variable!.isConst && variable!.shared < 0)) return;
  if (!sameValue(value, read(agent, variable!))) setVariable(agent, variable!, value, member);
}

function perform(agent: AgentState, input: RecordedInput): unknown {
  switch (input.kind) {
    case "tick":
    case "frame":
      return agent[input.kind](input.dt);
    case "set":
      return setIfDeclared(agent, input.name, input.value, input.holder);
    case "shared":
      return share(agent, input);
    case "send":
      return agent.send(input.name, knownFields(agent, input.payload));
    case "raise":
      return agent.hostContext().raise(input.name, knownFields(agent, input.payload));
    case "goTo":
      return agent.goTo(input.id, input);
    case "finish": {
      const run = executionOf(agent);
      if (!run) return agent.finish(input.id, input.result);
      return finishState(run, findState(run.plan, input.id), outcomeOf(input.result));
    }
    case "end":
      return agent.hostContext()[input.result === "success" ? "finish" : "fail"]();
    case "random":
      return agent.hostContext().random();
    case "destroyed":
      return input.object === null || forgetObject(agent, input.object);
    case "stop":
      return agent.stop();
    case "reset":
      for (const { name, shared } of agent.plan.flags) {
        const cell = agent.cells[shared];
        if (cell && input.seen?.includes(name)) cell.cleared = Math.abs(cell.value as number);
      }
      return agent.reset();
    default:
      return undefined;
  }
}

/** An input that names what the graph no longer has is passed over. */
export function apply(agent: Agent, input: RecordedInput): void {
  ifItFits(() => perform(agent as AgentState, input));
}
