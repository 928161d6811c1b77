// Puts into words what the interpreter noted when it took or refused a transition.

import type { PlanTransition } from "../../compiler/plan/plan.ts";
import type { NodeOrTransition } from "../../runtime/trace.ts";
import { checkBefore } from "./check.ts";
import { howItHadFinished } from "./finishes.ts";
import { named, type Reason, reason } from "./reason.ts";
import { childrenTurnedAway } from "./refusals.ts";
import { before, isAbout, type Mark, type MarkOf, type Sources } from "./trace-index.ts";

export function findTransition({ plan }: Sources, { node, transition }: NodeOrTransition): PlanTransition | undefined {
  const state = plan.byId.get(node);
  return state?.kind === "state" ? state.transitions.find(({ index }) => index === transition) : undefined;
}

export function sourceOf({ source, index }: PlanTransition): NodeOrTransition {
  return { node: source.id, transition: index };
}

export function whyTaken(mark: MarkOf<"transition">): Reason {
  const { node, transition: index, event } = mark.entry;
  const transition = { node, transition: index };
  const planned = findTransition(mark.sources, transition);
  const values = { transition, source: { node } };
  const evidence = { mark, check: planned?.when && checkBefore(mark, transition, "when") };
  if (planned?.delay) return reason("takenDelayed", { ...values, event: event ?? "" }, { mark });
  if (planned?.trigger === "event") return reason("takenOnEvent", { ...values, event: event ?? "" }, evidence);
  if (planned && planned.trigger !== "tick" && planned.trigger !== "immediate")
    return reason("takenOnFinish", values, { ...evidence, because: [howItHadFinished(mark, node)] });
  if (evidence.check) return reason(planned?.for ? "takenFor" : "taken", values, evidence);
  return reason(planned?.after ? "takenAfter" : "takenAlways", values, evidence);
}

/** The taking of a transition earlier in the same tick. */
export function takenBefore(mark: Mark, transition: NodeOrTransition): Reason | undefined {
  const taken = before(mark, "transition", isAbout(transition));
  return taken && whyTaken(taken);
}

/** Arming a transition uses up the event, but is no taking of it. */
function whyItWon(mark: Mark, winner: NodeOrTransition): Reason | undefined {
  const isDelayed = findTransition(mark.sources, winner)?.delay !== undefined;
  return takenBefore(mark, winner) ?? (isDelayed ? reason("armedFirst", { transition: winner }, { mark }) : undefined);
}

export function whyTransitionRefused(mark: MarkOf<"refusal">): Reason {
  const { node, transition: index, reason: code, by, left = 0, length = 0 } = mark.entry;
  const transition = { node, transition: index };
  const values = { transition, source: { node }, ...(by && { by }) };
  switch (code) {
    case "delay":
      return reason("armed", { ...values, event: mark.entry.event!, left, length }, { mark });
    case "outranked":
      return reason(code, values, { mark, because: [whyItWon(mark, by!)] });
    case "when":
      return reason(code, values, { mark, check: checkBefore(mark, transition, code) });
    case "for":
      return reason(code, { ...values, left, length }, { mark, check: checkBefore(mark, transition, "when") });
    case "after":
    case "every":
      return reason(code, { ...values, left, length }, { mark });
    case "held":
      return reason(code, values, { mark, check: checkBefore(mark, by!, "when") });
    case "canExit":
      return reason(code, values, { mark, check: checkBefore(mark, by!, code) });
    case "arrived":
      return reason(code, values, { mark });
    default: {
      const planned = findTransition(mark.sources, transition);
      const because = childrenTurnedAway(mark, planned?.domain);
      // Below a root that is active alone, a region may not be there to enter anything in.
      if (because.length === 0) because.push(reason("rootAlone", { parent: named(mark.sources.plan.root) }, { mark }));
      return reason("cannotEnter", values, { mark, because });
    }
  }
}
