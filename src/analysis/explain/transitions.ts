// Why a transition was taken in a tick, or was not.

import type { State } from "../../compiler/graph/types.ts";
import { matchesEvent, type PlanTransition } from "../../compiler/plan/plan.ts";
import { sourceOf, whyTaken, whyTransitionRefused } from "./attempts.ts";
import { readCheck } from "./check.ts";
import { howItFinished } from "./finishes.ts";
import { type Inquiry, named, type Reason, reason } from "./reason.ts";
import { awaitedWork } from "./staying.ts";
import { isLater, type MarkOf } from "./trace-index.ts";

/** After an edit, what the trace says of a position in a state's list may be about another transition. */
function lastAbout<Type extends "transition" | "refusal">(
  { traceIndex }: Inquiry,
  type: Type,
  { source, index }: PlanTransition,
): MarkOf<Type> | undefined {
  const mark = traceIndex.last(type, source.id, index);
  const [then, now] = [mark?.sources.plan.byId.get(source.id), source].map((state) =>
    JSON.stringify((state?.written as State | undefined)?.transitions?.[index]),
  );
  return then === now ? mark : undefined;
}

/** What came of it the last time that the interpreter considered it. Being taken counts for the whole of its tick. */
export function lastAttempt(inquiry: Inquiry, transition: PlanTransition): Reason | undefined {
  const taken = lastAbout(inquiry, "transition", transition);
  const refused = lastAbout(inquiry, "refusal", transition);
  if (taken && taken.entry.tick >= (refused?.entry.tick ?? 0)) return whyTaken(taken);
  const exit = refused?.entry.reason === "delay" && inquiry.traceIndex.last("exit", transition.source.id);
  if (exit && isLater(exit, refused))
    return reason("disarmed", { transition: sourceOf(transition), source: named(transition.source) }, { mark: exit });
  return refused && whyTransitionRefused(refused);
}

/** The latest of its events, if that came while nothing considered the transition. */
function missedEvent(inquiry: Inquiry, transition: PlanTransition, last: Reason | undefined): Reason | undefined {
  const mark = inquiry.traceIndex
    .events()
    .filter(({ entry }) => matchesEvent(transition.events, entry.name))
    .sort((a, b) => b.entry.tick - a.entry.tick)[0];
  // The entry that ends a buffered event comes a tick after its last offer.
  if (!mark || mark.entry.tick <= (last?.at?.tick ?? -2) + 1) return undefined;
  return reason("eventMissed", { event: mark.entry.name, source: named(transition.source) }, { mark });
}

export function whyTransition(inquiry: Inquiry, transition: PlanTransition): Reason {
  const { source, trigger, events } = transition;
  const last = lastAttempt(inquiry, transition);
  if (last?.at?.tick === inquiry.tick) {
    const check = last.code === "every" && inquiry.traceIndex.last("condition", source.id, transition.index);
    return check && !check.entry.result
      ? { ...last, because: [reason("when", last.values, { mark: check, check: readCheck(check) })] }
      : last;
  }
  const values = { transition: sourceOf(transition), source: named(source) };
  if (!inquiry.isActive(source.id)) return reason("sourceInactive", values, { because: [inquiry.absence(source)] });
  if (trigger === "event")
    return reason(
      "awaitsEvent",
      { ...values, event: events.join(", ") },
      { because: [last?.code === "disarmed" ? last : undefined, missedEvent(inquiry, transition, last)] },
    );
  if (trigger !== "tick" && trigger !== "immediate") {
    const result = inquiry.finished(source.id);
    if (!result) return reason("awaitsFinish", values, { because: awaitedWork(inquiry, source) });
    const finish = inquiry.traceIndex.last("finish", source.id);
    if (trigger !== "done" && trigger !== result)
      return reason("otherResult", values, { because: [finish && howItFinished(finish)] });
  }
  return reason("notChecked", { subject: values.transition });
}
