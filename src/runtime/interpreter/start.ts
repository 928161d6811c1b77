// Starting an agent, and moving it at the game's request.

import type { PlanState } from "../../compiler/plan/plan.ts";
import type { GoToResult } from "../api.ts";
import type { Cause, NodeOrTransition } from "../trace.ts";
import { isActive } from "./active.ts";
import { applyMoves, enterState } from "./change.ts";
import { selectBelowRoot } from "./check.ts";
import { settle } from "./events.ts";
import type { ExecutionContext } from "./execution-context.ts";
import { perform } from "./hooks.ts";
import { hasEnded } from "./model.ts";
import { Selection, selectByForce } from "./select.ts";
import { obstacleToExit } from "./step.ts";

type Refused = Extract<GoToResult, { moved: false }>;

const EXPLANATIONS: Partial<Record<Refused["reason"], string>> = {
  ended: "the agent has ended",
  queued: "the agent is in a tick, so the move is tried when that has ended",
  held: 'a transition of "{}" holds the agent where it is',
  canExit: 'the canExit of "{}" is false',
  canEnter: 'the canEnter of "{}" is false',
  cooldown: '"{}" is cooling down',
  claim: 'the claim of "{}" has no free place, or its key is null',
  noChild: 'no child of "{}" can be entered',
};

export function refusedMove(target: string, reason: Refused["reason"], by?: NodeOrTransition): Refused {
  const explanation = EXPLANATIONS[reason]!.replace("{}", () => by!.node);
  return { moved: false, reason, ...(by && { by }), message: `Did not go to "${target}": ${explanation}.` };
}

export function goTo(
  exec: ExecutionContext,
  target: PlanState,
  force: boolean,
  kind: Cause["kind"] = "goTo",
): GoToResult {
  if (hasEnded(exec.agent)) return refusedMove(target.id, "ended");
  let domain = target.parent ?? target;
  while (domain.parent && (domain.parallel || !isActive(exec, domain))) domain = domain.parent;
  const targets = [target];
  const select = (selection: Selection): boolean => selection.below(domain, { targets });

  const obstacle = force ? undefined : obstacleToExit(exec, domain);
  if (obstacle) return refusedMove(target.id, obstacle.reason, obstacle.by);
  const selection = force ? selectByForce(exec, targets, select) : new Selection(exec);
  if (!force && !select(selection)) {
    const { reason, state } = selection.obstacle ?? { reason: "noChild", state: domain };
    return refusedMove(target.id, reason, { node: state.id });
  }
  applyMoves(exec, [{ domain, chosen: selection.chosen, cause: { kind } }]);
  settle(exec);
  return { moved: true };
}

export function start(exec: ExecutionContext, first: PlanState | undefined): void {
  const { root, initialised } = exec.plan;
  for (const state of initialised) perform(exec, state.init, state, "init");
  enterState(exec, root, { kind: "spawn" });
  if (first) goTo(exec, first, true, "spawn");
  else selectBelowRoot(exec);
}
