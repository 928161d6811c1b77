// Why a selection turned a state away, or a move that the interpreter found by itself was stopped.

import type { PlanNode } from "../../compiler/plan/plan.ts";
import { printValue } from "../../runtime/operators.ts";
import type { TraceEntry } from "../../runtime/trace.ts";
import { checkBefore, readCheck, readClaimKey } from "./check.ts";
import { named, type Reason, reason } from "./reason.ts";
import { aboutScore, scoreBefore } from "./scores.ts";
import { before, isAbout, type Mark, type MarkOf } from "./trace-index.ts";

/** Whether an entry ends the one selection that the entries after it belong to. */
function endsSelection(entry: TraceEntry): boolean {
  if (entry.type === "refusal") return entry.transition !== undefined;
  return ["transition", "enter", "exit", "stay", "event"].includes(entry.type);
}

/** Why a selection that came before `mark` turned a state away, if it did. */
export function turnedAway(mark: Mark, state: PlanNode, stops = endsSelection): Reason | undefined {
  const refusal = before(mark, "refusal", isAbout(named(state)), stops);
  if (refusal) return whyStateRefused(refusal);
  // The guard of an active state is tested again with no refusal to follow it.
  const guard = before(mark, "condition", (entry) => entry.node === state.id && entry.key === "canEnter", stops);
  if (guard && !guard.entry.result)
    return reason("canEnterLapsed", { state: named(state) }, { mark: guard, check: readCheck(guard) });
  const score = scoreBefore(mark, state, stops);
  return score && !(score.entry.score > 0) ? aboutScore("scoreZero", score) : undefined;
}

export function childrenTurnedAway(mark: Mark, parent: PlanNode | undefined): Reason[] {
  return parent?.children.flatMap((child) => turnedAway(mark, child) ?? []) ?? [];
}

function whyNoPlace(refusal: MarkOf<"refusal">): Reason {
  const state = { node: refusal.entry.node };
  const mark = before(refusal, "claim", isAbout(state))!;
  const { name: claim, key, limit = 0, holders } = mark.entry;
  const check = readClaimKey(mark);
  if (!holders) return reason("claimNoKey", { state, claim }, { mark, check });
  const { count, names = [] } = holders;
  const who = { members: names.join(", "), more: count - names.length };
  const because = names.length > 0 ? [reason(who.more > 0 ? "claimHeldByMore" : "claimHeldBy", who, { mark })] : [];
  const values = { state, claim, count, limit };
  return key === undefined
    ? reason("claimFull", values, { mark, because })
    : reason("claimFullFor", { ...values, key: printValue(key) }, { mark, check, because });
}

export function whyStateRefused(mark: MarkOf<"refusal">): Reason {
  const { node, reason: code, by, left = 0, length = 0 } = mark.entry;
  const state = { node };
  if (code === "cooldown" && mark.entry.left === undefined) return reason("coolsOnExit", { state }, { mark });
  if (code === "cooldown") return reason(code, { state, left, length }, { mark });
  if (code === "canEnter") return reason(code, { state }, { mark, check: checkBefore(mark, state, code) });
  if (code === "claim") return whyNoPlace(mark);
  if (code === "held") return reason("moveHeld", { state, by: by! }, { mark, check: checkBefore(mark, by!, "when") });
  if (code === "canExit") {
    const evidence = { mark, check: checkBefore(mark, by!, code) };
    return by!.node === node
      ? reason("restartLocked", { state }, evidence)
      : reason("moveLocked", { state, by: by! }, evidence);
  }
  const because = childrenTurnedAway(mark, mark.sources.plan.byId.get(node));
  if (because.length !== 1) return reason("noChild", { state }, { mark, because });
  return reason("childRefused", { state, child: because[0]!.values.state! }, { mark, because });
}
