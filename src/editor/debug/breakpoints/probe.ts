// Tests a breakpoint's condition on a copy of the agent, so that asking changes nothing in the run.

import { agentAt } from "../../../analysis/replay/player.ts";
import { loadEdition } from "../../../analysis/replay/recorded-game.ts";
import { GraphError } from "../../../compiler/graph/problem.ts";
import type { Agent } from "../../../runtime/api.ts";
import { planOf, testCondition } from "../../../runtime/inspect.ts";
import type { StandingAnswer } from "../../../runtime/recording/inputs.ts";
import { snapshotText } from "../../../runtime/recording/keyframe.ts";
import type { Edition } from "../../../runtime/recording/recording.ts";
import { withProbe } from "./breakpoint.ts";

const probes = new WeakMap<Edition, Map<string, Edition | undefined>>();

function probeFor(edition: Edition, condition: string): Edition | undefined {
  const known = probes.get(edition) ?? new Map<string, Edition | undefined>();
  probes.set(edition, known);
  if (!known.has(condition)) {
    const probe = { ...edition, graph: withProbe(edition.graph, condition) };
    try {
      loadEdition(probe);
      known.set(condition, probe);
    } catch (error) {
      if (!(error instanceof GraphError)) throw error;
      known.set(condition, undefined);
    }
  }
  return known.get(condition);
}

/** A condition that has errors never holds. Its field shows them. */
export function holds(condition: string, agent: Agent, edition: Edition, standing: readonly StandingAnswer[]): boolean {
  const probe = probeFor(edition, condition);
  if (!probe) return false;
  const copy = agentAt(probe, { agent: snapshotText(agent), standing });
  const { canExit } = planOf(copy).root;
  return canExit !== undefined && testCondition(copy, canExit);
}
