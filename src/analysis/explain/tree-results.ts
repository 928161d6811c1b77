// Why a tree node that was ticked or aborted came out as it did.

import type { PlanTree } from "../../compiler/plan/plan.ts";
import { checkBefore } from "./check.ts";
import { named, type Reason, reason } from "./reason.ts";
import { whyStateRefused } from "./refusals.ts";
import { aboutScore, outscored, type Score, scoreBefore } from "./scores.ts";
import { before, type Mark, type MarkOf } from "./trace-index.ts";

export interface Ticked {
  node: PlanTree;
  mark: MarkOf<"tree">;
}

/** The children that a node ticked on its way to `mark`, in the order that it ticked them. */
export function tickedChildren(mark: Mark, { id, children }: PlanTree): Ticked[] {
  const isEarlierTurn = (entry: Mark["entry"]): boolean => entry.type === "tree" && entry.node === id;
  return children
    .flatMap((node) => {
      const found = before(
        mark,
        "tree",
        (entry) => entry.node === node.id && entry.status !== "aborted",
        isEarlierTurn,
      );
      return found ? [{ node, mark: found }] : [];
    })
    .sort((a, b) => a.mark.at - b.mark.at);
}

export function whyTicked({ mark, node }: Ticked): Reason {
  return whyTreeDid(mark, node);
}

function whyActionDid(mark: MarkOf<"tree">, node: PlanTree): Reason {
  const { status } = mark.entry;
  const state = named(node);
  const error = status === "failure" ? before(mark, "error", (entry) => entry.node === node.id) : undefined;
  if (error) return reason("threw", { state, message: error.entry.message }, { mark });
  const task = before(mark, "task", (entry) => entry.node === node.id)?.entry;
  if (node.task && (status === "running" || task?.status === status)) {
    const code = status === "running" ? "taskRunning" : status === "success" ? "taskSucceeded" : "taskFailed";
    return reason(code, { state, task: node.task.host.name }, { mark });
  }
  const check = node.finishWhen && checkBefore(mark, state, "finishWhen");
  if (check) return reason(check.result ? "doneWhenTrue" : "doneWhenFalse", { state }, { mark, check });
  return reason(status === "running" ? "running" : status === "success" ? "succeeded" : "failed", { state }, { mark });
}

function whyWaitDid(mark: MarkOf<"tree">, node: PlanTree): Reason {
  const { status, left = 0, length = 0 } = mark.entry;
  const state = named(node);
  if (node.events.length === 0)
    return status === "running"
      ? reason("waitRunning", { state, left, length }, { mark })
      : reason("waitOver", { state }, { mark });
  const values = { state, event: node.events.join(", ") };
  if (status === "success") return reason("waitHeard", values, { mark });
  if (status === "failure") return reason("waitGaveUp", { ...values, length }, { mark });
  return node.amount
    ? reason("waitListensFor", { ...values, left, length }, { mark })
    : reason("waitListens", values, { mark });
}

/** A node that ticked no child: it has none to tick, or it did not let the tick through. */
function whyAlone(mark: MarkOf<"tree">, node: PlanTree): Reason {
  const { status } = mark.entry;
  const state = named(node);
  const check = node.when && checkBefore(mark, state, "when");
  switch (node.kind) {
    case "wait":
      return whyWaitDid(mark, node);
    case "condition":
      return reason(status === "success" ? "conditionTrue" : "conditionFalse", { state }, { mark, check });
    case "each": {
      const error = status === "failure" ? before(mark, "error", (entry) => entry.node === node.id) : undefined;
      if (error) return reason("threw", { state, message: error.entry.message }, { mark });
      if (status === "success") return reason("noItems", { state }, { mark });
      break;
    }
    default:
      // The reasons below are enough for these kinds.
      node.kind satisfies
        | "sequence"
        | "selector"
        | "parallel"
        | "invert"
        | "succeed"
        | "fail"
        | "repeat"
        | "guard"
        | "timeout"
        | "cooldown"
        | "claim"
        | "action"
        | "link";
  }
  if (check && !check.result) return reason("guardFalse", { state }, { mark, check });
  const refusal = before(mark, "refusal", (entry) => entry.node === node.id);
  if (refusal) return whyStateRefused(refusal);
  if (node.children.length === 0) return reason("childDisabled", { state }, { mark });
  if (node.kind === "timeout") return reason("timedOut", { state }, { mark });
  const because = node.children.flatMap((child) => {
    const score = scoreBefore(mark, child);
    return score ? aboutScore("scoreZero", score) : [];
  });
  return reason(status === "failure" ? "allFailed" : "running", { state }, { mark, because });
}

/** The score on which a selector picked a child, and those of the children that it has not tried. */
export function whyPicked(
  node: PlanTree,
  scoreOf: (child: PlanTree) => Score | undefined,
  wasTried: (child: PlanTree) => boolean,
): Reason[] {
  const { parent } = node;
  const won = parent && parent.select !== "first" && scoreOf(node);
  if (!won) return [];
  const losers = parent.children.filter((child) => child !== node && !wasTried(child)).map(scoreOf);
  const code = parent.select === "utility" ? "pickedByScore" : "viaDraw";
  return [aboutScore(code, won, { parent: named(parent) }), ...outscored(parent, losers, won)];
}

/** Why a tree node gave its status. The trace entry must not be an abort. */
export function whyTreeDid(mark: MarkOf<"tree">, node: PlanTree): Reason {
  if (node.kind === "action") return whyActionDid(mark, node);
  const { status } = mark.entry;
  const ticked = tickedChildren(mark, node);
  const last = ticked.at(-1);
  if (!last) return whyAlone(mark, node);
  const values = { state: named(node), child: named(last.node) };
  const alike = ticked.filter((child) => child.mark.entry.status === status);
  const rivals = whyPicked(
    last.node,
    (child) => scoreBefore(mark, child),
    (child) => ticked.some((each) => each.node === child),
  );
  const all = (): Parameters<typeof reason>[2] => ({ mark, because: [...alike.map(whyTicked), ...rivals] });
  if (status === "running") {
    if (alike.length > 0) return reason("childRunning", { ...values, child: named(alike[0]!.node) }, all());
    return reason(node.kind === "repeat" ? "repeats" : "running", values, { mark, because: [whyTicked(last)] });
  }
  const succeeded = status === "success";
  if (node.kind === "each" && succeeded) return reason("everyItemSucceeded", values, all());
  if (node.kind === "each" && last.mark.entry.status === "success") return whyAlone(mark, node);
  if (node.kind === "parallel") return reason(succeeded ? "enoughSucceeded" : "tooManyFailed", values, all());
  if (node.kind === (succeeded ? "sequence" : "selector"))
    return reason(succeeded ? "allSucceeded" : "allFailed", values, all());
  const evidence = { mark, because: [whyTicked(last), ...rivals] };
  if (last.mark.entry.status !== status)
    return reason(succeeded ? "turnedToSuccess" : "turnedToFailure", values, evidence);
  return reason(succeeded ? "childSucceeded" : "childFailed", values, evidence);
}
