// The blackboard and contexts as the game sees them: plain-looking objects over an agent's slots.

import { refuse } from "../../compiler/graph/report.ts";
import type { Expression, Variable } from "../../compiler/language/code.ts";
import { contextNames, findContext, type Plan } from "../../compiler/plan/plan.ts";
import type { Variables } from "../api.ts";
import { beginExecution, endExecution, executionOf, record } from "../interpreter/calls.ts";
import { evaluate } from "../interpreter/evaluate.ts";
import { read, write } from "../interpreter/memory.ts";
import type { AgentState } from "../interpreter/model.ts";
import { at, checkValue, findNode, findVariable } from "./arguments.ts";

function assign(agent: AgentState, variable: Variable, given: unknown): void {
  const { name, node: holder } = variable;
  if (variable.isConst) refuse("assigns-const", at("blackboard"), { name });
  setVariable(agent, variable, checkValue(variable.type, given, holder ?? "blackboard", name));
}

/** Writes a value that has been checked. `member` names the other member of the squad whose write this repeats. */
export function setVariable(agent: AgentState, variable: Variable, value: unknown, member?: string): void {
  const { name, node: holder } = variable;
  // What a host function writes is the agent's own doing.
  write((variable.shared >= 0 && executionOf(agent)) || agent, variable, value);
  if (agent.extras?.recorders) record(agent, { kind: "set", name, holder, value });
  traceWrite(agent, variable, value, member);
}

/** Tells those who trace an agent of a write that none of its statements made. */
export function traceWrite(agent: AgentState, { name, node: holder }: Variable, value: unknown, member?: string): void {
  const { extras } = agent;
  if (!extras?.tracers) return;
  const moment = { tick: agent.ticks, time: agent.time };
  for (const listener of extras.tracers.list)
    listener({
      type: "write",
      name,
      holder,
      value,
      ...(member ? { member } : { by: executionOf(agent)?.spot }),
      ...moment,
    });
}

/** The key of the method that Node's `console.log` asks what to print. */
export const INSPECT: unique symbol = Symbol.for("nodejs.util.inspect.custom");
const PRINTS_VALUES = {
  value(this: Variables): Variables {
    return { ...this };
  },
};

/** Closed to new keys, so that a misspelt name throws instead of doing nothing. */
function view(accessors: PropertyDescriptorMap, holder: object = {}): Variables {
  return Object.preventExtensions(Object.defineProperties(holder, { ...accessors, [INSPECT]: PRINTS_VALUES }));
}

function blackboardViewer(plan: Plan): (agent: AgentState) => Variables {
  // Each plan has its own, or a JIT compiler would take the views of two plans for one shape that keeps changing.
  const AGENT = Symbol();
  type View = { [AGENT]: AgentState };
  const accessors = Object.fromEntries(
    Array.from(plan.blackboard, ([name, variable]) => {
      // A game may hold on to the object while the graph is swapped.
      const current = (agent: AgentState): Variable =>
        agent.plan === plan ? variable : findVariable(agent.plan, name);
      const accessor = {
        enumerable: true,
        get(this: View): unknown {
          return read(this[AGENT], current(this[AGENT]));
        },
        set(this: View, value: unknown): void {
          assign(this[AGENT], current(this[AGENT]), value);
        },
      };
      return [name, accessor];
    }),
  );
  return (agent) => view(accessors, Object.defineProperty({}, AGENT, { value: agent }));
}

export function blackboardView(agent: AgentState): Variables {
  const { program } = agent.groupState;
  program.viewBlackboard ??= blackboardViewer(program.plan);
  return program.viewBlackboard(agent);
}

/** A link's parameter is worked out each time that it is read. */
function readEntry(agent: AgentState, entry: Expression): unknown {
  if (entry.op === "variable") return read(agent, entry.variable);
  const busy = executionOf(agent);
  if (busy) return evaluate(busy, { ...entry, start: undefined, watched: undefined });
  const exec = beginExecution();
  exec.attach(agent);
  try {
    return evaluate(exec, entry);
  } finally {
    endExecution(exec);
  }
}

export function contextView(agent: AgentState, id: string): Variables {
  const chain = (): ReturnType<typeof findNode>["context"] => findNode(agent.plan, id).context;
  const accessors = contextNames(chain()).map((name): [string, PropertyDescriptor] => {
    const entry = (): Expression => findContext(chain(), name) ?? refuse("unknown-variable", at(id), { name });
    const set = (value: unknown): void => {
      const found = entry();
      if (found.op !== "variable" || found.variable.isItem) refuse("not-assignable", at(id), { name });
      assign(agent, found.variable, value);
    };
    return [name, { enumerable: true, get: () => readEntry(agent, entry()), set }];
  });
  return view(Object.fromEntries(accessors));
}
