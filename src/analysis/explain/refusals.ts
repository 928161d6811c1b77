// Puts into words what the engine noted when it took or refused a transition, or turned a state away.
import type { Source, TraceEntry } from "../../runtime/engine/trace.ts";
import type { PlanNode, PlanTransition } from "../../runtime/plan/plan.ts";
import { before, isAbout, type Mark, type MarkOf, type Sources } from "./casebook.ts";
import { checkBefore } from "./check.ts";
import { named, type Reason, reason } from "./reason.ts";

export function findTransition({ plan }: Sources, { node, transition }: Source): PlanTransition | undefined {
  const state = plan.byId.get(node);
  return state?.kind === "state" ? state.transitions.find(({ index }) => index === transition) : undefined;
}

export function sourceOf({ source, index }: PlanTransition): Source {
  return { node: source.id, transition: index };
}

export function whyTaken(mark: MarkOf<"transition">): Reason {
  const { node, transition: index, event } = mark.entry;
  const transition = { node, transition: index };
  const planned = findTransition(mark.sources, transition);
  const values = { transition, source: { node } };
  const evidence = { mark, check: planned?.when && checkBefore(mark, transition, "when") };
  if (planned?.trigger === "event") return reason("takenOnEvent", { ...values, event: event ?? "" }, evidence);
  if (planned && planned.trigger !== "tick" && planned.trigger !== "immediate")
    return reason("takenOnFinish", values, evidence);
  if (evidence.check) return reason(planned?.for ? "takenFor" : "taken", values, evidence);
  return reason(planned?.after ? "takenAfter" : "takenAlways", values, evidence);
}

/** The taking of a transition earlier in the same tick. */
export function takenBefore(mark: Mark, transition: Source): Reason | undefined {
  const taken = before(mark, "transition", isAbout(transition));
  return taken && whyTaken(taken);
}

/** Whether an entry ends the one selection that the entries after it belong to. */
function endsSelection(entry: TraceEntry): boolean {
  if (entry.type === "refusal") return entry.transition !== undefined;
  return ["transition", "enter", "exit", "stay", "event"].includes(entry.type);
}

/** Why a selection that came before `mark` turned a state away, if it did. */
export function turnedAway(mark: Mark, state: PlanNode, stops = endsSelection): Reason | undefined {
  const refusal = before(mark, "refusal", isAbout(named(state)), stops);
  if (refusal) return whyStateRefused(refusal);
  const score = before(mark, "score", isAbout(named(state)), stops);
  if (!score || score.entry.score > 0) return undefined;
  return reason("scoreZero", { state: named(state), score: score.entry.score }, { mark: score });
}

export function childrenTurnedAway(mark: Mark, parent: PlanNode | undefined): Reason[] {
  return parent?.children.flatMap((child) => turnedAway(mark, child) ?? []) ?? [];
}

export function whyStateRefused(mark: MarkOf<"refusal">): Reason {
  const { node, reason: code, by, left = 0, length = 0 } = mark.entry;
  const state = { node };
  if (code === "cooldown") return reason(code, { state, left, length }, { mark });
  if (code === "canEnter") return reason(code, { state }, { mark, check: checkBefore(mark, state, code) });
  if (code === "held") return reason("moveHeld", { state, by: by! }, { mark, check: checkBefore(mark, by!, "when") });
  if (code === "canExit")
    return reason("moveLocked", { state, by: by! }, { mark, check: checkBefore(mark, by!, code) });
  const because = childrenTurnedAway(mark, mark.sources.plan.byId.get(node));
  if (because.length !== 1) return reason("noChild", { state }, { mark, because });
  return reason("childRefused", { state, child: because[0]!.values.state! }, { mark, because });
}

export function whyTransitionRefused(mark: MarkOf<"refusal">): Reason {
  const { node, transition: index, reason: code, by, left = 0, length = 0 } = mark.entry;
  const transition = { node, transition: index };
  const values = { transition, source: { node }, ...(by && { by }) };
  switch (code) {
    case "outranked":
      return reason(code, values, { mark, because: [takenBefore(mark, by!)] });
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
      const [target] = planned?.targets ?? [];
      if (because.length === 0 && target) because.push(reason("parentInactive", { state: named(target), parent: by! }));
      return reason("cannotEnter", values, { mark, because });
    }
  }
}
