// Why a tree node ran, was cut short or was not reached in a tick.
import type { PlanTree } from "../../runtime/plan/plan.ts";
import type { MarkOf } from "./casebook.ts";
import { whyLeft } from "./entries.ts";
import { type Inquiry, ifNow, named, type Reason, reason } from "./reason.ts";
import { lostBySelect } from "./scores.ts";
import { type Ticked, tickedChildren, whyTicked, whyTreeDid } from "./tree-results.ts";

/** The tick of a node in the tick in question, even if it was aborted afterwards. */
function tickedNow(inquiry: Inquiry, node: PlanTree): Ticked | undefined {
  const isTick = (entry: MarkOf<"tree">["entry"]): boolean => entry.node === node.id && entry.status !== "aborted";
  const mark = ifNow(inquiry, inquiry.casebook.find("tree", isTick));
  return mark && { node, mark };
}

function whyAborted(inquiry: Inquiry, mark: MarkOf<"tree">, node: PlanTree): Reason {
  const values = { state: named(node), owner: named(node.state) };
  // An abort is traced before the result of the node that caused it.
  for (let inner = node; inner.parent; inner = inner.parent) {
    const above = tickedNow(inquiry, inner.parent);
    if (!above || above.mark.at < mark.at) continue;
    const rival = tickedChildren(above.mark, above.node).findLast((child) => child.node.index < inner.index);
    if (above.node.reactive && rival)
      return reason("abortedByEarlier", { ...values, other: named(rival.node) }, { mark, because: [whyTicked(rival)] });
    return reason("abortedFromAbove", { ...values, parent: named(above.node) }, { mark, because: [whyTicked(above)] });
  }
  const exit = ifNow(inquiry, inquiry.casebook.last("exit", node.state.id));
  if (exit && exit.at > mark.at) return reason("abortedByExit", values, { mark, because: [whyLeft(exit)] });
  return reason("abortedByFinish", values, { mark });
}

/** Why a parent that was ticked did not tick this child. */
function whyPassedOver(inquiry: Inquiry, parent: Ticked, node: PlanTree): Reason {
  const { mark } = parent;
  const { kind, select } = parent.node;
  const last = tickedChildren(mark, parent.node).at(-1);
  const values = { state: named(node), parent: named(parent.node) };
  const own = inquiry.casebook.last("tree", node.id);
  const earlier = own && own.entry.status !== "aborted" ? whyTreeDid(own, node) : undefined;
  const hadItsTurn = reason("hadItsTurn", values, { mark, because: [earlier] });
  if (!last || (kind === "parallel" && mark.entry.status !== "running"))
    return reason("notReached", values, { mark, because: [whyTicked(parent)] });
  if (kind === "parallel") return hadItsTurn;
  const evidence = { mark, because: [whyTicked(last)] };
  const against = { ...values, other: named(last.node) };
  if (select !== "first") {
    const scored = inquiry.casebook.last("score", node.id);
    if (scored && own && isAfter(own, scored)) return hadItsTurn;
    if (scored) return lostBySelect({ ...scored, at: lastScoreFrom(scored) + 1 }, node, last.node);
  } else if (last.node.index > node.index) return hadItsTurn;
  const { status } = last.mark.entry;
  const code = status === "running" ? "earlierRunning" : status === "success" ? "earlierSucceeded" : "earlierFailed";
  return reason(code, against, evidence);
}

function isAfter(a: MarkOf<"tree">, b: MarkOf<"score">): boolean {
  return a.entries === b.entries ? a.at > b.at : a.entry.tick > b.entry.tick;
}

/** A selector scores all its children before it ticks any. */
function lastScoreFrom({ entries, at }: MarkOf<"score">): number {
  const ticked = entries.findIndex((entry, index) => index > at && entry.type === "tree");
  return (ticked < 0 ? entries.length : ticked) - 1;
}

function whyNotTicked(inquiry: Inquiry, node: PlanTree): Reason {
  const values = { state: named(node), owner: named(node.state) };
  for (let inner = node; inner.parent; inner = inner.parent) {
    const above = tickedNow(inquiry, inner.parent);
    if (!above) continue;
    const cause = whyPassedOver(inquiry, above, inner);
    if (inner === node) return cause;
    return reason("notReached", { ...values, parent: named(inner) }, { mark: above.mark, because: [cause] });
  }
  if (!inquiry.isActive(node.state.id))
    return reason("treeInactive", values, { because: [inquiry.absence(node.state)] });
  return reason(inquiry.finished(node.state.id) ? "treeFinished" : "notChecked", { ...values, subject: values.state });
}

export function whyTreeNode(inquiry: Inquiry, node: PlanTree): Reason {
  const mark = ifNow(inquiry, inquiry.casebook.last("tree", node.id));
  if (!mark) return whyNotTicked(inquiry, node);
  return mark.entry.status === "aborted" ? whyAborted(inquiry, mark, node) : whyTreeDid(mark, node);
}
