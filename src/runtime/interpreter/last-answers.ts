// What an agent was told lately, kept for the tool that tests its invariants. An agent of a game keeps nothing.
import type { ExecutionContext } from "./execution-context.ts";
import { ticksOf } from "./memory.ts";
import type { AgentState } from "./model.ts";

/** What a host function, a field, `self` or the others of a squad gave, whether the game or a preview answered. */
export interface GivenAnswer {
  tick: number;
  name: string;
  args: readonly unknown[];
  value: unknown;
}

const given = new WeakMap<AgentState, GivenAnswer[]>();

/** Returns the value. What no tool has taken by the tick after next is forgotten. */
export function noteAnswer<Value>(exec: ExecutionContext, name: string, args: readonly unknown[], value: Value): Value {
  if (exec.plan.invariants === undefined || !exec.program.previews || exec.isAside) return value;
  const tick = ticksOf(exec);
  const isRecent = (answer: GivenAnswer): boolean => Math.abs(tick - answer.tick) <= 1;
  const known = given.get(exec.agent) ?? [];
  const answers = known.length === 0 || isRecent(known[0]!) ? known : known.filter(isRecent);
  answers.push({ tick, name, args, value });
  given.set(exec.agent, answers);
  return value;
}

export function takeAnswers(agent: AgentState): readonly GivenAnswer[] {
  const answers = given.get(agent) ?? [];
  given.delete(agent);
  return answers;
}
