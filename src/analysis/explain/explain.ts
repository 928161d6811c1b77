// Answers "why?" and "why not?" from what the engine traced. It knows none of the rules that led there.
import type { Source } from "../../runtime/engine/trace.ts";
import type { State } from "../../runtime/graph/types.ts";
import { isBelow, type PlanNode, type PlanState, type PlanTransition } from "../../runtime/plan/plan.ts";
import { whyAbsent } from "./absence.ts";
import { whyEntered, whyLeft } from "./entries.ts";
import { type Inquiry, type Moment, named, type Reason, reason } from "./reason.ts";
import { findTransition } from "./refusals.ts";
import { blockedMove, unfinishedWork, whyFinishedStays } from "./staying.ts";
import { lastAttempt, whyTransition } from "./transitions.ts";
import { whyTreeDid } from "./tree-results.ts";
import { whyTreeNode } from "./trees.ts";

export interface Explanation {
  /** Why it is active, was taken or ran in this tick; or why not. */
  answer: Reason;
  /** For an active state: what became of each of its ways out. */
  staying: Reason[];
  /** What last happened to it, if that was in an earlier tick. */
  earlier?: Reason;
}

/** In a graph where every state leads to every other, an answer could otherwise tell of them all. */
const MOST_STATES_FOLLOWED = 8;

function openInquiry(moment: Moment, subject: PlanNode): Inquiry {
  const followed = new Set<PlanNode>([subject]);
  const inquiry: Inquiry = {
    ...moment,
    absence(state) {
      if (followed.has(state) || followed.size > MOST_STATES_FOLLOWED || state.kind !== "state") return undefined;
      followed.add(state);
      return whyAbsent(inquiry, state);
    },
  };
  return inquiry;
}

/** Its own transitions, and those of the states round it, that would take the agent out of it. */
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
  const blocked = state.parent?.reactive && blockedMove(inquiry, state);
  // A transition that waits for the finish tells of the work already.
  const work = ways.some(({ code }) => code === "awaitsFinish") ? [] : unfinishedWork(inquiry, state);
  return [...(blocked ? [blocked] : []), ...ways, ...work];
}

function lastOutcome({ casebook }: Moment, node: PlanNode): Reason | undefined {
  if (node.kind === "state") {
    const exit = casebook.last("exit", node.id);
    return exit && whyLeft(exit);
  }
  const mark = casebook.last("tree", node.id);
  return mark && mark.entry.status !== "aborted" ? whyTreeDid(mark, node) : undefined;
}

/** Why a node or a transition of the graph is missing from its plan. */
function whyLeftOut(subject: Source, node: PlanNode | undefined): Reason {
  const written = (node?.written as State | undefined)?.transitions?.[subject.transition ?? -1];
  return reason(written && !written.disabled ? "targetDisabled" : "disabled", { subject });
}

function tells(answer: Reason, other: Reason): boolean {
  const isIt =
    answer.code === other.code &&
    JSON.stringify([answer.at, answer.values]) === JSON.stringify([other.at, other.values]);
  return isIt || answer.because.some((cause) => tells(cause, other));
}

export function explain(moment: Moment, subject: Source): Explanation {
  const node = moment.sources.plan.byId.get(subject.node);
  const transition = findTransition(moment.sources, subject);
  if (!node || (subject.transition !== undefined && !transition))
    return { answer: whyLeftOut(subject, node), staying: [] };
  const inquiry = openInquiry(moment, transition ? moment.sources.plan.root : node);
  if (!transition && node.kind === "state" && moment.isActive(node.id)) {
    const entered = moment.casebook.last("enter", node.id);
    const answer = entered ? whyEntered(entered) : reason("activeAlready", { state: named(node) });
    return { answer, staying: whyStaying(inquiry, node) };
  }
  const last = transition ? lastAttempt(inquiry, transition) : lastOutcome(moment, node);
  if (moment.status !== "running") return { answer: reason("ended", {}), staying: [], earlier: last };
  const answer = transition
    ? whyTransition(inquiry, transition)
    : node.kind === "state"
      ? whyAbsent(inquiry, node)
      : whyTreeNode(inquiry, node);
  const isTold = last?.at?.tick === moment.tick || answer.code === "hadItsTurn" || (last && tells(answer, last));
  return { answer, staying: [], earlier: isTold ? undefined : last };
}
