// Why a state is not active: what became of each way into it.
import { contains, type Plan, type PlanState, type PlanTransition } from "../../runtime/plan/plan.ts";
import { lostTo, whyLeft } from "./entries.ts";
import { type Inquiry, ifNow, named, type Reason, type ReasonCode, reason, type Tone, toneOf } from "./reason.ts";
import { sourceOf, turnedAway, whyStateRefused } from "./refusals.ts";
import { lostBySelect } from "./scores.ts";
import { blockedMove, unfinishedWork, whyFinishedStays } from "./staying.ts";
import { whyTransition } from "./transitions.ts";

/** What came nearest to happening is told first. */
const NEARNESS: readonly Tone[] = ["blocked", "waiting", "no", "yes", "idle"];

/** Reasons that only point at another state that is not active either. */
const ELSEWHERE: ReadonlySet<ReasonCode> = new Set([
  "notTaken",
  "noneTaken",
  "notTakenSince",
  "noneTakenSince",
  "sourceInactive",
  "parentInactive",
]);

/** Whether it comes down to something that could bring the agent in from where it is now. */
function leadsSomewhere({ code, because }: Reason): boolean {
  return ELSEWHERE.has(code) ? because.some(leadsSomewhere) : !code.startsWith("left");
}

/** The transitions that aim at a state, or from outside it at something inside. */
function transitionsInto({ states }: Plan, state: PlanState): PlanTransition[] {
  return states
    .filter((source) => !contains(state, source))
    .flatMap(({ transitions }) => transitions.filter(({ targets }) => targets.some((each) => contains(state, each))));
}

/** Why an active parent has not chosen this child by itself. */
function whyNotChosen(inquiry: Inquiry, state: PlanState, current: PlanState): Reason {
  const { casebook } = inquiry;
  const parent = state.parent!;
  const values = { state: named(state), other: named(current), parent: named(parent) };
  const entered = casebook.last("enter", current.id);
  const choice = entered && lostTo(entered, state, current);
  if (choice && ifNow(inquiry, entered)) return choice;
  const stay = ifNow(inquiry, casebook.last("stay", current.id));
  const refused = stay && turnedAway(stay, state);
  if (refused) return refused;
  if (stay?.entry.reason === "stillBest") return lostBySelect(stay, state, current);
  const blocked = parent.reactive && blockedMove(inquiry, current);
  if (blocked) return blocked;
  if (parent.next === "stay") return reason("onlyTransitions", values, { because: [choice] });
  if (inquiry.finished(current.id)) return whyFinishedStays(inquiry, current);
  return reason("notFinished", values, { because: [...unfinishedWork(inquiry, current), choice] });
}

/** Whether its parent's choosing is a way in that the graph's author is likely to mean. */
function isChosenByParent(inquiry: Inquiry, state: PlanState, current: PlanState): boolean {
  const { reactive, next, select } = state.parent!;
  const ends = current.tree ?? current.finishWhen ?? inquiry.finished(current.id);
  return reactive || (next !== "stay" && (select !== "first" || next !== "search" || ends !== undefined));
}

export function whyAbsent(inquiry: Inquiry, state: PlanState): Reason {
  const { casebook, sources, isActive } = inquiry;
  const values = { state: named(state) };
  const exit = casebook.last("exit", state.id);
  if (exit && ifNow(inquiry, exit)) return whyLeft(exit);
  const refusal = ifNow(inquiry, casebook.last("refusal", state.id));
  if (refusal) return whyStateRefused(refusal);

  const { parent } = state;
  const into = transitionsInto(sources.plan, state);
  const live = into.filter(({ source }) => isActive(source.id));
  const current = parent?.children.find(({ id }) => isActive(id));
  const ways = live.map((transition) => whyTransition(inquiry, transition));
  ways.sort((a, b) => NEARNESS.indexOf(toneOf(a)) - NEARNESS.indexOf(toneOf(b)));
  const byTransition = (because: Reason[], all: PlanTransition[]): Reason =>
    because.length === 1 && all.length === 1
      ? reason(exit ? "notTakenSince" : "notTaken", { ...values, transition: sourceOf(all[0]!) }, { because })
      : reason(exit ? "noneTakenSince" : "noneTaken", values, { because });

  if (!parent || !isActive(parent.id)) {
    if (live.length > 0) return byTransition(ways, live);
    let outermost = parent ?? state;
    while (outermost.parent && !isActive(outermost.parent.id)) outermost = outermost.parent;
    return reason("parentInactive", { ...values, parent: named(outermost) }, { because: [inquiry.absence(outermost)] });
  }
  if (!current) {
    const score = ifNow(inquiry, casebook.last("score", state.id));
    const refused = score && turnedAway({ ...score, at: score.at + 1 }, state);
    return refused ?? reason("notChecked", { subject: values.state });
  }
  const byParent = into.length === 0 || isChosenByParent(inquiry, state, current);
  if (live.length > 0) return byTransition(byParent ? [...ways, whyNotChosen(inquiry, state, current)] : ways, live);
  if (!byParent) {
    const distant = into.map((transition) => whyTransition(inquiry, transition));
    return exit && !distant.some(leadsSomewhere) ? whyLeft(exit) : byTransition(distant, into);
  }
  const notChosen = whyNotChosen(inquiry, state, current);
  return notChosen.code === "onlyTransitions" && into.length === 0 ? { ...notChosen, code: "noWayIn" } : notChosen;
}
