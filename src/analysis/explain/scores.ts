// Why one child was chosen over another, down to the values in their scores.
import type { PlanNode } from "../../compiler/plan/plan.ts";
import { checkBefore, readScore } from "./check.ts";
import { named, type Reason, type ReasonCode, reason } from "./reason.ts";
import { before, isAbout, type Mark, type MarkOf } from "./trace-index.ts";

export type Score = MarkOf<"score">;

export function scoreBefore(mark: Mark, node: PlanNode, stops?: (entry: Mark["entry"]) => boolean): Score | undefined {
  return before(mark, "score", isAbout(named(node)), stops);
}

/** A sentence about a score, with the values that went into it. */
export function aboutScore(code: ReasonCode, mark: Score, values: Reason["values"] = {}, because?: Reason[]): Reason {
  const { node, score } = mark.entry;
  return reason(code, { ...values, state: { node }, score }, { mark, check: readScore(mark), because });
}

/** What went into a score, unless it is a plain number. */
export function scoreDetail(mark: Score | undefined): Reason[] {
  const detail = mark && aboutScore("scored", mark);
  return detail?.check ? [detail] : [];
}

export function lostOnScore(parent: PlanNode, own: Score, winner: Score, because?: Reason[]): Reason {
  const [score, best] = [own.entry.score, winner.entry.score];
  if (!(score > 0)) return aboutScore("scoreZero", own);
  const code = parent.select !== "utility" ? "drawLost" : score === best ? "scoreTied" : "scoreLost";
  return aboutScore(code, own, { other: { node: winner.entry.node }, best }, because);
}

/** How each of the losers lost, the nearest first. */
export function outscored(parent: PlanNode, losers: readonly (Score | undefined)[], winner: Score): Reason[] {
  return losers
    .filter((each) => each !== undefined)
    .sort((a, b) => (b.entry.score || 0) - (a.entry.score || 0))
    .map((each) => lostOnScore(parent, each, winner));
}

/** Why `state` lost to `winner` by its parent's `select`, in the choice that came before `mark`. */
export function lostBySelect(mark: Mark, state: PlanNode, winner: PlanNode): Reason {
  const parent = state.parent!;
  const [own, best] = [scoreBefore(mark, state), scoreBefore(mark, winner)];
  if (parent.select !== "first" && own && best) return lostOnScore(parent, own, best, scoreDetail(best));
  const values = { state: named(state), other: named(winner) };
  const check = checkBefore(mark, values.other, "canEnter");
  return reason(winner.index < state.index ? "earlierWon" : "nextWon", values, { mark, check });
}
