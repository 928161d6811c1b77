// What gave a state its result.

import { readCheck } from "./check.ts";
import { type Reason, reason } from "./reason.ts";
import { before, isAbout, type Mark, type MarkOf } from "./trace-index.ts";
import { whyTreeDid } from "./tree-results.ts";

export function howItFinished(finish: MarkOf<"finish">): Reason {
  const { node, child } = finish.entry;
  const { byId } = finish.sources.plan;
  const state = { node };
  const planned = byId.get(node);
  if (child !== undefined && planned?.kind === "state") {
    const values = { state, child: { node: child } };
    const inner = planned.children.find(({ id }) => id === child);
    if (inner?.final) return reason("reachedFinal", values, { mark: finish });
    const because = (planned.parallel ? planned.children : [inner!]).map(({ id }) => howItHadFinished(finish, id));
    return reason(planned.parallel ? "regionsFinished" : "childFinished", values, { mark: finish, because });
  }
  const at = finish.at - 1;
  const entry = finish.entries[at];
  if (entry?.type === "condition" && entry.key === "finishWhen" && entry.node === node && entry.result)
    return reason("doneWhenTrue", { state }, { mark: finish, check: readCheck({ ...finish, entry, at }) });
  const tree = planned?.kind === "state" ? planned.tree : undefined;
  if (entry?.type === "tree" && entry.node === tree?.id && entry.status === finish.entry.result)
    return whyTreeDid({ ...finish, entry, at }, tree);
  return reason(finish.entry.result === "success" ? "finishCalled" : "failCalled", { state }, { mark: finish });
}

/** The finish of a state that came last before a mark, in its tick or an earlier one. */
export function finishBefore(mark: Mark, node: string): MarkOf<"finish"> | undefined {
  const earlier = mark.finishes.get(node);
  return before(mark, "finish", isAbout({ node })) ?? (earlier && { ...earlier, finishes: mark.finishes });
}

export function howItHadFinished(mark: Mark, node: string): Reason | undefined {
  const finish = finishBefore(mark, node);
  return finish && howItFinished(finish);
}
