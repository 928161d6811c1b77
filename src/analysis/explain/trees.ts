// Why a tree node ran, was cut short or was not reached in a tick.
import { contains, type PlanTree } from "../../compiler/plan/plan.ts";
import { whyLeft } from "./entries.ts";
import { howItFinished, howItHadFinished } from "./finishes.ts";
import { type Inquiry, ifNow, type Moment, named, type Reason, reason } from "./reason.ts";
import { aboutScore, lostOnScore, type Score, scoreDetail } from "./scores.ts";
import { after, isAbout, isLater, type MarkOf } from "./trace-index.ts";
import { type Ticked, tickedChildren, whyPicked, whyTicked, whyTreeDid } from "./tree-results.ts";

function whyAborted(mark: MarkOf<"tree">, node: PlanTree): Reason {
  const values = { state: named(node), owner: named(node.state) };
  // An abort is traced before the result of the node that caused it, and before the exit of its state.
  const exit = after(mark, "exit", isAbout(values.owner));
  for (let inner = node; inner.parent; inner = inner.parent) {
    const { parent } = inner;
    const result = after(mark, "tree", isAbout(named(parent)));
    if (!result || result.entry.status === "aborted" || (exit && exit.at < result.at)) continue;
    const rival = tickedChildren(result, parent).findLast((child) => child.node.index < inner.index);
    if (parent.reactive && rival)
      return reason("abortedByEarlier", { ...values, other: named(rival.node) }, { mark, because: [whyTicked(rival)] });
    const because = [whyTreeDid(result, parent)];
    return reason("abortedFromAbove", { ...values, parent: named(parent) }, { mark, because });
  }
  if (exit) return reason("abortedByExit", values, { mark, because: [whyLeft(exit)] });
  const finish = howItHadFinished(mark, node.state.id);
  return reason(finish ? "abortedByFinish" : "abortedByEdit", values, { mark, because: [finish] });
}

/** A tree node's latest tick, if that was in its parent's latest turn. */
function tickedInTurn({ traceIndex }: Moment, node: PlanTree): Ticked | undefined {
  const mark = traceIndex.lastTicked(node.id);
  return mark && (!node.parent || traceIndex.isInLastTurn(node.parent.id, mark)) ? { node, mark } : undefined;
}

/** How a node's latest turn stands, with the scores that picked it or its child, however long ago they were taken. */
function latestResult(moment: Moment, node: PlanTree): Reason {
  const { traceIndex } = moment;
  const mark = traceIndex.last("tree", node.id)!;
  if (mark.entry.status === "aborted") return whyAborted(mark, node);
  const scoreOf = (child: PlanTree): Score | undefined => traceIndex.last("score", child.id);
  const picked = (child: PlanTree): Reason[] => whyPicked(child, scoreOf, (each) => !!tickedInTurn(moment, each));
  const result = whyTreeDid(mark, node);
  const child = tickedChildren(mark, node).at(-1)?.node;
  const scoredEarlier = child && scoreOf(child)?.entries !== mark.entries ? picked(child) : [];
  return { ...result, because: [...result.because, ...scoredEarlier, ...picked(node)] };
}

/** Why a parent did not tick this child in a tick of its own. Nothing if the child has had its turn already. */
function whyPassedOver(moment: Moment, parent: Ticked, node: PlanTree): Reason | undefined {
  const { mark } = parent;
  const last = tickedChildren(mark, parent.node).at(-1);
  const values = { state: named(node), parent: named(parent.node) };
  // A reactive parent starts afresh in each tick, and a decorator that ticks no child has stopped it.
  const goesOn = last && (!parent.node.reactive || last.node.index > node.index);
  const isCutShort = moment.traceIndex.last("tree", node.id)?.entries === mark.entries;
  if ((goesOn || isCutShort) && tickedInTurn(moment, node)) return undefined;
  const score = parent.node.select === "first" ? undefined : moment.traceIndex.last("score", node.id);
  const best = score && last && moment.traceIndex.last("score", last.node.id);
  if (score) return best ? lostOnScore(parent.node, score, best, scoreDetail(best)) : aboutScore("scoreZero", score);
  if (!last || parent.node.kind === "parallel")
    return reason("notReached", values, { mark, because: [whyTicked(parent)] });
  // Its own turn is older than the trace that is at hand.
  if (parent.node.select === "first" && last.node.index > node.index) return reason("hadItsTurn", values, { mark });
  const { status } = last.mark.entry;
  const code = status === "running" ? "earlierRunning" : status === "success" ? "earlierSucceeded" : "earlierFailed";
  return reason(code, { ...values, other: named(last.node) }, { mark, because: [whyTicked(last)] });
}

/** What became of a node in the latest turn of one that is above it, or is itself. */
function inTurnOf(moment: Moment, above: Ticked, node: PlanTree): Reason {
  if (above.node === node) return latestResult(moment, node);
  const child = above.node.children.find((each) => contains(each, node))!;
  const ticked = tickedInTurn(moment, child);
  const passed = ticked?.mark.entries === above.mark.entries ? undefined : whyPassedOver(moment, above, child);
  if (!passed) return inTurnOf(moment, { node: child, mark: moment.traceIndex.lastTicked(child.id)! }, node);
  if (child === node) return passed;
  return reason("underSkipped", { state: named(node), parent: named(child) }, { mark: above.mark, because: [passed] });
}

/** What last came of a node that has been ticked or scored. */
export function lastTreeOutcome(moment: Moment, node: PlanTree): Reason | undefined {
  const { traceIndex } = moment;
  const [own, score] = [traceIndex.last("tree", node.id), traceIndex.last("score", node.id)];
  const parent = node.parent && traceIndex.lastTicked(node.parent.id);
  if (parent && score && !(own && isLater(own, score)))
    return inTurnOf(moment, { node: node.parent!, mark: parent }, node);
  return own && latestResult(moment, node);
}

export function whyTreeNode(inquiry: Inquiry, node: PlanTree): Reason {
  const { traceIndex } = inquiry;
  const values = { state: named(node), owner: named(node.state) };
  if (ifNow(inquiry, traceIndex.last("tree", node.id))) return latestResult(inquiry, node);
  for (let above = node.parent; above; above = above.parent) {
    const mark = ifNow(inquiry, traceIndex.lastTicked(above.id));
    if (!mark) continue;
    const outcome = inTurnOf(inquiry, { node: above, mark }, node);
    const own = traceIndex.last("tree", node.id);
    const hasRun = own && own.entry.tick === outcome.at?.tick;
    return hasRun ? reason("hadItsTurn", { ...values, parent: named(above) }, { mark, because: [outcome] }) : outcome;
  }
  if (!inquiry.isActive(node.state.id))
    return reason("treeInactive", values, { because: [inquiry.absence(node.state)] });
  if (!inquiry.finished(node.state.id)) return reason("notChecked", { subject: values.state });
  const finish = traceIndex.last("finish", node.state.id);
  return reason("treeFinished", values, { because: [finish && howItFinished(finish)] });
}
