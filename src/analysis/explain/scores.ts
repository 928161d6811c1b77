// Why one child was chosen over another.
import type { Source } from "../../runtime/engine/trace.ts";
import type { PlanNode } from "../../runtime/plan/plan.ts";
import { before, isAbout, type Mark } from "./casebook.ts";
import { named, type Reason, reason } from "./reason.ts";

export function scoreBefore(mark: Mark, node: Source): number | undefined {
  return before(mark, "score", isAbout(node))?.entry.score;
}

/** Why `state` lost to `winner` by its parent's `select`, in the choice that came before `mark`. */
export function lostBySelect(mark: Mark, state: PlanNode, winner: PlanNode): Reason {
  const values = { state: named(state), other: named(winner), parent: named(state.parent!) };
  const { select } = state.parent!;
  const [score, best] = [scoreBefore(mark, values.state), scoreBefore(mark, values.other)];
  if (select === "first" || score === undefined || best === undefined)
    return reason(winner.index < state.index ? "earlierWon" : "nextWon", values, { mark });
  if (!(score > 0)) return reason("scoreZero", { ...values, score }, { mark });
  const code = select !== "utility" ? "drawLost" : score === best ? "scoreTied" : "scoreLost";
  return reason(code, { ...values, score, best }, { mark });
}
