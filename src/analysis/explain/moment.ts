import type { Agent } from "../../runtime/api.ts";
import { resultOfState } from "../../runtime/inspect.ts";
import type { Casebook } from "./casebook.ts";
import type { Moment } from "./reason.ts";
import { sourcesOf } from "./sources.ts";

/** The agent as it stands, with the casebook that its trace has gone into. */
export function momentOf(agent: Agent, casebook: Casebook, tick: number = agent.ticks): Moment {
  const sources = sourcesOf(agent);
  return {
    sources,
    casebook,
    tick,
    status: agent.status,
    isActive: (id) => agent.isActive(id),
    finished(id) {
      const state = sources.plan.byId.get(id);
      return state?.kind === "state" && agent.isActive(id) ? resultOfState(agent, state) : undefined;
    },
  };
}
