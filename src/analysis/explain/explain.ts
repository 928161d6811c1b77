// Answers "why?" and "why not?" from what the interpreter traced. It knows none of the rules that led there.

import { isBelow, type PlanNode, type PlanState, type PlanTransition } from "../../compiler/plan/plan.ts";
import { printValue } from "../../runtime/operators.ts";
import type { NodeOrTransition } from "../../runtime/trace.ts";
import { whyAbsent } from "./absence.ts";
import { findTransition } from "./attempts.ts";
import { whyEntered, whyLeft } from "./entries.ts";
import { whyLeftOut } from "./left-out.ts";
import { type Inquiry, type Moment, named, type Reason, reason } from "./reason.ts";
import { findRoutes, type Route } from "./routes.ts";
import { blockedMove, stillBest, unfinishedWork, whyFinishedStays } from "./staying.ts";
import { lastAttempt, whyTransition } from "./transitions.ts";
import { lastTreeOutcome, whyTreeNode } from "./trees.ts";

export interface Explanation {
  /** Why it is active, was taken or ran in this tick; or why not. */
  answer: Reason;
  /** The claim that a state or a tree node holds. */
  holding?: Reason;
  /** For an active state: what became of each of its ways out. */
  staying: Reason[];
  /** What last happened to it, if that was in an earlier tick. */
  earlier?: Reason;
}

function openInquiry(moment: Moment, subject: PlanNode): Inquiry {
  const followed = new Set<PlanNode>([subject]);
  let routes: Map<PlanState, Route> | undefined;
  const inquiry: Inquiry = {
    ...moment,
    routes() {
      routes ??= findRoutes(moment);
      return routes;
    },
    absence(state) {
      if (followed.has(state) || state.kind !== "state") return undefined;
      followed.add(state);
      return whyAbsent(inquiry, state);
    },
  };
  return inquiry;
}

/** The transitions of a state and its ancestors that would take the agent out of that state. */
function waysOut(state: PlanState, from: PlanState | undefined): PlanTransition[] {
  if (!from) return [];
  const leaving = from.transitions.filter(
    ({ domain, targets }) => domain && isBelow(domain, state) && (from === state || !targets.includes(state)),
  );
  return [...leaving, ...waysOut(state, from.parent)];
}

function whyStaying(inquiry: Inquiry, state: PlanState): Reason[] {
  const ways = waysOut(state, state).map((transition) => whyTransition(inquiry, transition));
  if (inquiry.finished(state.id)) return [whyFinishedStays(inquiry, state), ...ways];
  const kept = state.parent?.reactive && (blockedMove(inquiry, state) ?? stillBest(inquiry, state));
  // A transition that waits for the finish tells of the work already.
  const work = ways.some(({ code }) => code === "awaitsFinish") ? [] : unfinishedWork(inquiry, state);
  return [...(kept ? [kept] : []), ...ways, ...work];
}

function lastOutcome(moment: Moment, node: PlanNode): Reason | undefined {
  if (node.kind === "state") {
    const exit = moment.traceIndex.last("exit", node.id);
    return exit && whyLeft(exit);
  }
  return lastTreeOutcome(moment, node);
}

function heldClaim(moment: Moment, node: PlanNode): Reason | undefined {
  const held = moment.claimOf(node.id);
  if (!held) return undefined;
  const values = { state: named(node), claim: held.name };
  return held.key === undefined
    ? reason("holdsClaim", values)
    : reason("holdsClaimFor", { ...values, key: printValue(held.key) });
}

function tells(answer: Reason, other: Reason): boolean {
  const isIt =
    answer.code === other.code &&
    JSON.stringify([answer.at, answer.values]) === JSON.stringify([other.at, other.values]);
  return isIt || answer.because.some((cause) => tells(cause, other));
}

export function explain(moment: Moment, subject: NodeOrTransition): Explanation {
  const node = moment.sources.plan.byId.get(subject.node);
  const transition = findTransition(moment.sources, subject);
  if (!node || (subject.transition !== undefined && !transition))
    return { answer: whyLeftOut(moment.sources, subject), staying: [] };
  const inquiry = openInquiry(moment, transition ? moment.sources.plan.root : node);
  const holding = transition ? undefined : heldClaim(moment, node);
  if (!transition && node.kind === "state" && moment.isActive(node.id)) {
    const entered = moment.traceIndex.last("enter", node.id);
    const answer = entered ? whyEntered(entered) : reason("activeAlready", { state: named(node) });
    return { answer, holding, staying: whyStaying(inquiry, node) };
  }
  const last = transition ? lastAttempt(inquiry, transition) : lastOutcome(moment, node);
  if (moment.status !== "running") return { answer: reason("ended", {}), staying: [], earlier: last };
  const answer = transition
    ? whyTransition(inquiry, transition)
    : node.kind === "state"
      ? whyAbsent(inquiry, node)
      : whyTreeNode(inquiry, node);
  const isTold = last?.at?.tick === moment.tick || answer.code === "hadItsTurn" || (last && tells(answer, last));
  return { answer, holding, staying: [], earlier: isTold ? undefined : last };
}
