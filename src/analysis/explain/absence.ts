// Why a state is not active: what became of each way into it.
import { contains, type Plan, type PlanState, type PlanTransition } from "../../compiler/plan/plan.ts";
import { sourceOf } from "./attempts.ts";
import { lostTo, whyLeft } from "./entries.ts";
import { leftOutWaysInto, whyLeftOut } from "./left-out.ts";
import { type Inquiry, ifNow, named, type Reason, reason, type Tone, toneOf } from "./reason.ts";
import { turnedAway, whyStateRefused } from "./refusals.ts";
import { isUnreachable, movesOnByItself, outermostInactive } from "./routes.ts";
import { lostBySelect } from "./scores.ts";
import { blockedMove, unfinishedWork, whyFinishedStays } from "./staying.ts";
import { whyTransition } from "./transitions.ts";

/** What came nearest to happening is told first. */
const NEARNESS: readonly Tone[] = ["blocked", "waiting", "no", "yes", "idle"];

/** A state further away than this is explained by the first step towards it. */
const MOST_STEPS_TOLD = 1;

/** The transitions that aim at a state, or from outside it at something inside. */
function transitionsInto({ states }: Plan, state: PlanState): PlanTransition[] {
  return states
    .filter((source) => !contains(state, source))
    .flatMap(({ transitions }) => transitions.filter(({ targets }) => targets.some((each) => contains(state, each))));
}

/** Why an active parent has not chosen this child by itself. */
function whyNotChosen(inquiry: Inquiry, state: PlanState, current: PlanState): Reason {
  const { traceIndex } = inquiry;
  const parent = state.parent!;
  const values = { state: named(state), other: named(current), parent: named(parent) };
  const entered = traceIndex.last("enter", current.id);
  const choice = entered && lostTo(entered, state, current);
  if (choice && ifNow(inquiry, entered)) return choice;
  const stay = ifNow(inquiry, traceIndex.last("stay", current.id));
  const refused = stay && turnedAway(stay, state);
  if (refused) return refused;
  if (stay?.entry.reason === "stillBest") return lostBySelect(stay, state, current);
  const blocked = parent.reactive && blockedMove(inquiry, current);
  if (blocked) return blocked;
  if (parent.next === "stay") return reason("onlyTransitions", values, { because: [choice] });
  if (inquiry.finished(current.id)) return whyFinishedStays(inquiry, current);
  return reason("notFinished", values, { because: [...unfinishedWork(inquiry, current), choice] });
}

export function whyAbsent(inquiry: Inquiry, state: PlanState): Reason {
  const { traceIndex, sources, isActive } = inquiry;
  const values = { state: named(state) };
  const exit = traceIndex.last("exit", state.id);
  if (exit && ifNow(inquiry, exit)) return whyLeft(exit);
  const refusal = ifNow(inquiry, traceIndex.last("refusal", state.id));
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

  // The game may have sent the agent where the graph never would.
  const isCutOff = !exit && live.length === 0 && isUnreachable(sources, state);
  if (isCutOff && !(parent && isUnreachable(sources, parent))) {
    const drawn = leftOutWaysInto(sources, state);
    const switchedOff = drawn.map((each) => whyLeftOut(sources, each));
    const evidence = { because: [...switchedOff, current && whyNotChosen(inquiry, state, current)] };
    const transition = into[0] ? sourceOf(into[0]) : drawn[0];
    if (transition) return reason("unreachableBy", { ...values, transition }, evidence);
    return reason("unreachable", { ...values, parent: named(parent!) }, evidence);
  }
  if (!parent || !isActive(parent.id)) {
    if (live.length > 0) return byTransition(ways, live);
    const outermost = outermostInactive(inquiry, state);
    return reason("parentInactive", { ...values, parent: named(outermost) }, { because: [inquiry.absence(outermost)] });
  }
  if (!current) {
    const score = ifNow(inquiry, traceIndex.last("score", state.id));
    const refused = score && turnedAway({ ...score, at: score.at + 1 }, state);
    return refused ?? reason("rootAlone", { parent: named(parent) });
  }
  const byParent = into.length === 0 || movesOnByItself(inquiry, current);
  if (live.length > 0) return byTransition(byParent ? [...ways, whyNotChosen(inquiry, state, current)] : ways, live);
  if (!byParent) {
    const routes = inquiry.routes();
    const route = routes.get(state);
    if (!route)
      return exit
        ? whyLeft(exit)
        : reason("noWayFromHere", values, { because: [whyNotChosen(inquiry, state, current)] });
    if (route.distance > MOST_STEPS_TOLD)
      return reason("farAway", { ...values, other: named(route.first) }, { because: [inquiry.absence(route.first)] });
    const nearer = into.filter(
      ({ source }) => routes.get(outermostInactive(inquiry, source))?.distance === route.distance - 1,
    );
    return byTransition(
      nearer.map((transition) => whyTransition(inquiry, transition)),
      into,
    );
  }
  const notChosen = whyNotChosen(inquiry, state, current);
  if (notChosen.code !== "onlyTransitions" || into.length > 0) return notChosen;
  const switchedOff = leftOutWaysInto(sources, state).map((each) => whyLeftOut(sources, each));
  if (switchedOff.length === 0) return { ...notChosen, code: "noWayIn" };
  return { ...notChosen, because: [...switchedOff, ...notChosen.because] };
}
