import type { Graph } from "../../compiler/graph/types.ts";
import { own } from "../../compiler/graph/values.ts";
import type { Agent } from "../../runtime/api.ts";
import { claimsHeldBy, programOf, resultOfState } from "../../runtime/inspect.ts";
import type { Moment } from "./reason.ts";
import type { Sources, TraceIndex } from "./trace-index.ts";

/** The agent as it stands, with the trace index that its trace has gone into. */
export function momentOf(agent: Agent, traceIndex: TraceIndex, tick: number = agent.ticks): Moment {
  const sources = sourcesOf(agent);
  return {
    sources,
    traceIndex,
    tick,
    status: agent.status,
    isActive: (id) => agent.isActive(id),
    claimOf: (id) => claimsHeldBy(agent).find(({ node }) => node === id),
    finished(id) {
      const state = sources.plan.byId.get(id);
      return state?.kind === "state" && agent.isActive(id) ? resultOfState(agent, state) : undefined;
    },
  };
}

/** An agent's plan and graph files. Its graph must have come through `load`. */
export function sourcesOf(agent: Agent): Sources {
  const { plan, source, bound } = programOf(agent);
  const linked = source?.options.links as Record<string, Graph> | undefined;
  return {
    plan,
    isBound: Boolean(bound?.size),
    graphAt: (file) => (file === undefined ? source?.graph : own(linked, file)),
  };
}
