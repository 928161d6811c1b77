// Why an active state has not finished, or has finished and is still there.
import { contains, type PlanState } from "../../compiler/plan/plan.ts";
import { whyTransitionRefused } from "./attempts.ts";
import { readCheck } from "./check.ts";
import { type Inquiry, ifNow, named, type Reason, reason } from "./reason.ts";
import { childrenTurnedAway, turnedAway, whyStateRefused } from "./refusals.ts";
import { aboutScore, outscored, scoreBefore } from "./scores.ts";
import type { MarkOf } from "./trace-index.ts";
import { whyTreeNode } from "./trees.ts";

/** What an unfinished state is still busy with. */
export function unfinishedWork(inquiry: Inquiry, state: PlanState): Reason[] {
  const done = ifNow(inquiry, inquiry.traceIndex.last("condition", state.id, "finishWhen"));
  const work = state.tree && ifNow(inquiry, inquiry.traceIndex.last("tree", state.tree.id));
  return [
    ...(work?.entry.status === "running" ? [whyTreeNode(inquiry, state.tree!)] : []),
    ...(done && !done.entry.result
      ? [reason("doneWhenFalse", { state: named(state) }, { mark: done, check: readCheck(done) })]
      : []),
  ];
}

/** What would give a state its result, for something that waits for that. */
export function awaitedWork(inquiry: Inquiry, state: PlanState): Reason[] {
  const values = { state: named(state) };
  const own = unfinishedWork(inquiry, state);
  const endsFromInside = state.parallel || state.isLink || state.next === "sequence";
  const inside = state.children
    .filter(({ id }) => endsFromInside && inquiry.isActive(id))
    .flatMap((child) => (inquiry.finished(child.id) ? whyFinishedStays(inquiry, child) : awaitedWork(inquiry, child)));
  const finals = state.children.flatMap((child) =>
    child.final ? reason("awaitsFinal", { ...values, child: named(child) }) : [],
  );
  const all = [...own, ...inside, ...finals];
  if (all.length > 0) return all;
  return [
    state.tree || state.finishWhen ? reason("notChecked", { subject: values.state }) : reason("awaitsCall", values),
  ];
}

/** The scores on which a reactive parent has just kept a state. */
export function stillBest(inquiry: Inquiry, state: PlanState): Reason | undefined {
  const stay = ifNow(inquiry, inquiry.traceIndex.last("stay", state.id));
  const { parent } = state;
  const won = stay?.entry.reason === "stillBest" && parent?.select === "utility" && scoreBefore(stay, state);
  if (!won) return undefined;
  const rivals = parent.children.flatMap((child) =>
    child === state ? [] : (turnedAway(stay, child) ?? outscored(parent, [scoreBefore(stay, child)], won)),
  );
  return aboutScore("stillBest", won, { parent: named(parent) }, rivals);
}

/** The move away from a state that the interpreter found by itself in this tick, and was not allowed to make. */
export function blockedMove(inquiry: Inquiry, state: PlanState): Reason | undefined {
  const isMove = ({ node, transition, reason: code }: MarkOf<"refusal">["entry"]): boolean => {
    const domain = inquiry.sources.plan.byId.get(node)?.parent;
    return transition === undefined && (code === "held" || code === "canExit") && !!domain && contains(domain, state);
  };
  const mark = ifNow(inquiry, inquiry.traceIndex.find("refusal", isMove));
  return mark && whyStateRefused(mark);
}

export function whyFinishedStays(inquiry: Inquiry, state: PlanState): Reason {
  const { parent } = state;
  const values = { state: named(state), parent: named(parent ?? state) };
  const mark = ifNow(inquiry, inquiry.traceIndex.last("stay", state.id));
  if (mark?.entry.reason === "waiting") {
    const { transition } = mark.entry;
    const refusal = ifNow(inquiry, inquiry.traceIndex.last("refusal", state.id, transition));
    const because = [refusal && whyTransitionRefused(refusal)];
    return reason("waitsForTransition", { ...values, transition: { node: state.id, transition } }, { mark, because });
  }
  if (parent && inquiry.finished(parent.id) && (parent.parallel || parent.isLink || parent.next === "sequence"))
    return reason("endedParent", values, { because: [whyFinishedStays(inquiry, parent)] });
  if (parent?.parallel) return reason("waitsForRegions", values);
  if (mark?.entry.reason === "stay") return reason("staysFinished", values, { mark });
  if (mark?.entry.reason === "nothingFound")
    return reason("nothingFound", values, { mark, because: childrenTurnedAway(mark, parent) });
  return blockedMove(inquiry, state) ?? reason("movesOnNext", values);
}
