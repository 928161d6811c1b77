// Starting an agent, and moving it at the game's request.

import type { PlanState } from "../../compiler/plan/plan.ts";
import type { GoToResult } from "../api.ts";
import { isActive } from "./active.ts";
import { applyMoves, enterState } from "./change.ts";
import { selectBelowRoot } from "./check.ts";
import { settle } from "./events.ts";
import { perform } from "./hooks.ts";
import { hasEnded } from "./model.ts";
import type { Run } from "./run.ts";
import { Selection, selectByForce } from "./select.ts";
import { obstacleToExit } from "./step.ts";
import type { Cause, Source } from "./trace.ts";

type Refused = Extract<GoToResult, { moved: false }>;

const EXPLANATIONS: Partial<Record<Refused["reason"], string>> = {
  ended: "the agent has ended",
  queued: "the agent is in a tick, so the move is tried when that has ended",
  held: 'a transition of "{}" holds the agent where it is',
  canExit: 'the canExit of "{}" is false',
  canEnter: 'the canEnter of "{}" is false',
  cooldown: '"{}" is cooling down',
  noChild: 'no child of "{}" can be entered',
};

export function refusedMove(target: string, reason: Refused["reason"], by?: Source): Refused {
  const explanation = EXPLANATIONS[reason]!.replace("{}", () => by!.node);
  return { moved: false, reason, ...(by && { by }), message: `Did not go to "${target}": ${explanation}.` };
}

export function goTo(run: Run, target: PlanState, force: boolean, kind: Cause["kind"] = "goTo"): GoToResult {
  if (hasEnded(run.agent)) return refusedMove(target.id, "ended");
  let domain = target.parent ?? target;
  while (domain.parent && (domain.parallel || !isActive(run, domain))) domain = domain.parent;
  const targets = [target];
  const select = (selection: Selection): boolean => selection.below(domain, { targets });

  const obstacle = force ? undefined : obstacleToExit(run, domain);
  if (obstacle) return refusedMove(target.id, obstacle.reason, obstacle.by);
  const selection = force ? selectByForce(run, targets, select) : new Selection(run);
  if (!force && !select(selection)) {
    const { reason, state } = selection.obstacle ?? { reason: "noChild", state: domain };
    return refusedMove(target.id, reason, { node: state.id });
  }
  applyMoves(run, [{ domain, chosen: selection.chosen, cause: { kind } }]);
  settle(run);
  return { moved: true };
}

export function start(run: Run, first: PlanState | undefined): void {
  const { root, initialised } = run.plan;
  for (const state of initialised) perform(run, state.init, state, "init");
  enterState(run, root, { kind: "spawn" });
  if (first) goTo(run, first, true, "spawn");
  else selectBelowRoot(run);
}
