// Tests the invariants of the scene's other characters. The recording has only the one that is being debugged.
import { InvariantWatch } from "../../../analysis/invariants/watch.ts";
import type { Arena } from "../../../arena/arena.ts";
import type { Agent } from "../../../runtime/api.ts";
import { planOf } from "../../../runtime/inspect.ts";

const watches = new WeakMap<Agent, InvariantWatch>();

function newlyBroken(agent: Agent): string[] {
  const known = watches.get(agent);
  const watch = known ?? new InvariantWatch({ isSimulated: false });
  watches.set(agent, watch);
  const names = watch.test(agent).map(({ name }) => name);
  // A run that carries on has new agents. What they had broken already must not stop it again.
  return known || agent.ticks <= 1 ? names : [];
}

/** To be asked after each tick. The first character but `subject` that broke an invariant in it. */
export function breachInCrowd(arena: Arena, subject: string | undefined): { who: string; name: string } | undefined {
  const others = [...arena.actors].filter(([who, { agent }]) => who !== subject && planOf(agent).invariants);
  return others.flatMap(([who, { agent }]) => newlyBroken(agent).map((name) => ({ who, name })))[0];
}
