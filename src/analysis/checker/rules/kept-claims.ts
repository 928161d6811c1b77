// Finds a claim that its holder never gives back, so that the rest of the squad never gets a turn.

import { groupBy } from "../../../common/lists.ts";
import { TREE_KINDS } from "../../../compiler/graph/tree-kinds.ts";
import type { PlanState, PlanTree } from "../../../compiler/plan/plan.ts";
import { mayHold } from "../../logic/solve.ts";
import { ancestry, canCoexist } from "../../model/model.ts";
import { awaits, RESULTS } from "../../model/reach.ts";
import { finishesWith } from "../../model/trees.ts";
import { type Draft, type Facts, nameOf } from "../finding.ts";

/** Whether the node can end, or be aborted, while its state stays active. */
function mayStop({ reach, model }: Facts, node: PlanTree): boolean {
  const { success, failure } = reach.trees.endings(node.children[0]);
  if (mayHold(success) || mayHold(failure)) return true;
  for (let above = node.parent; above; above = above.parent) {
    if (above.reactive || TREE_KINDS[above.kind].interrupts) return true;
  }
  // A state that has finished aborts its tree. Its tree's own result does not count, as this node holds that up.
  const { state } = node;
  return (
    state.finishWhen !== undefined ||
    state.children.length > 0 ||
    RESULTS.some((result) => finishesWith(model, state, result))
  );
}

export function keptClaimFindings(facts: Facts): Draft[] {
  const { reach } = facts;
  const holders = [...reach.nodes].filter(({ claim }) => claim);
  if (holders.length === 0) return [];
  const byDomain = groupBy([...reach.transitions], ({ domain }) => domain);
  // A search that starts inside a state may end outside it.
  const movingInside = new Set([...reach.movesOn].flatMap((state) => ancestry(state)));
  /** A state that `isHeldUp` by its tree never finishes, which is how a root ends and how a state moves on. */
  const mayLeave = (state: PlanState, isHeldUp = false): boolean =>
    ancestry(state).some((each) => {
      const { parent } = each;
      const mayFinish = !(isHeldUp && each === state);
      if (!parent) return mayFinish && reach.canFinish(each);
      return (
        (mayFinish && (each === state ? movingInside : reach.movesOn).has(each)) ||
        (parent.reactive && parent.children.length > 1) ||
        byDomain
          .get(parent)
          ?.some(
            (arrow) =>
              canCoexist(arrow.source, state) &&
              (mayFinish || arrow.source !== state || !RESULTS.some((result) => awaits(arrow, result))),
          )
      );
    });
  return holders
    .filter((node) => (node.kind === "state" ? !mayLeave(node) : !mayStop(facts, node) && !mayLeave(node.state, true)))
    .map((at) => ({
      key: "kept-claim",
      at,
      path: ["claim"],
      values: { name: nameOf(at), claim: `"${at.claim!.name}"` },
    }));
}
