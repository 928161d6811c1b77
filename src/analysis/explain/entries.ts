// Why a state was entered or left, and how it came to be chosen over its siblings.

import type { Via } from "../../runtime/engine/trace.ts";
import type { PlanNode } from "../../runtime/plan/plan.ts";
import { before, isAbout, type Mark, type MarkOf } from "./casebook.ts";
import { checkBefore } from "./check.ts";
import { named, type Reason, type ReasonCode, reason } from "./reason.ts";
import { takenBefore, turnedAway } from "./refusals.ts";
import { lostBySelect, scoreBefore } from "./scores.ts";
import { whyTreeDid } from "./tree-results.ts";

const CHOSEN: Partial<Record<Via, ReasonCode>> = {
  first: "viaFirst",
  initial: "viaInitial",
  history: "viaHistory",
  region: "viaRegion",
  utility: "viaScore",
  random: "viaDraw",
};

const WON: Partial<Record<Via, ReasonCode>> = {
  history: "historyWon",
  initial: "initialWon",
  target: "targetWon",
};

/** An earlier entry of a sibling marks off an earlier selection. */
function earlierChoice({ sources }: Mark, state: PlanNode): (entry: Mark["entry"]) => boolean {
  return (entry) => entry.type === "enter" && sources.plan.byId.get(entry.node)?.parent === state.parent;
}

/** Why the choice that entered a sibling did not enter `state`. */
export function lostTo(entered: MarkOf<"enter">, state: PlanNode, winner: PlanNode): Reason {
  const { via = "target" } = entered.entry;
  const refused = turnedAway(entered, state, earlierChoice(entered, state));
  if (refused) return refused;
  if (via === state.parent!.select) return lostBySelect(entered, state, winner);
  const values = { state: named(state), other: named(winner), parent: named(state.parent!) };
  return reason(WON[via] ?? "nextWon", values, { mark: entered });
}

/** What ended a state earlier in the tick: its tree or task, or its `finishWhen`. */
function howItFinished(finish: MarkOf<"finish">): Reason | undefined {
  const state = { node: finish.entry.node };
  const previous = finish.entries[finish.at - 1];
  if (previous?.type === "condition" && previous.key === "finishWhen" && previous.node === state.node)
    return reason("doneWhenTrue", { state }, { mark: finish, check: checkBefore(finish, state, "finishWhen") });
  const planned = finish.sources.plan.byId.get(state.node);
  const tree = planned?.kind === "state" ? planned.tree : undefined;
  if (!tree || previous?.type !== "tree" || previous.node !== tree.id) return undefined;
  return whyTreeDid({ ...finish, entry: previous, at: finish.at - 1 }, tree);
}

/** What set off the change that an entry belongs to. */
function whatSetOff(mark: MarkOf<"enter">, chosen: Reason[]): Reason {
  const { node, cause } = mark.entry;
  const state = { node };
  const other = { node: cause.node ?? "" };
  const evidence = { mark, because: chosen };
  switch (cause.kind) {
    case "transition": {
      const transition = { ...other, transition: cause.transition };
      const taken = takenBefore(mark, transition);
      const finish = taken?.code === "takenOnFinish" ? before(mark, "finish", isAbout(other)) : undefined;
      const how = finish && howItFinished(finish);
      if (how) taken!.because.push(how);
      return reason("enteredBy", { state, transition }, { mark, because: [taken, ...chosen] });
    }
    case "react":
      return reason("interrupted", { state, other }, evidence);
    case "sequence":
    case "search":
    case "cycle": {
      const finish = before(mark, "finish", isAbout(other));
      const code = finish?.entry.result === "failure" ? "followedFailure" : "followedSuccess";
      return reason(code, { state, other }, { mark, because: [finish && howItFinished(finish), ...chosen] });
    }
    default:
      return reason(
        cause.kind === "goTo" ? "sentByGame" : cause.kind === "swap" ? "enteredByEdit" : "spawned",
        { state },
        evidence,
      );
  }
}

export function whyEntered(mark: MarkOf<"enter">): Reason {
  const { node, via, cause } = mark.entry;
  const state = mark.sources.plan.byId.get(node);
  const parent = state?.parent;
  if (state?.kind !== "state" || !parent || !via) return whatSetOff(mark, []);
  const check = state.canEnter && checkBefore(mark, { node }, "canEnter");
  const stops = earlierChoice(mark, state);
  const passedOver =
    via === "target" || via === "region"
      ? []
      : parent.children.flatMap((sibling) => (sibling !== state && turnedAway(mark, sibling, stops)) || []);
  const code = CHOSEN[via];
  if (!code) return { ...whatSetOff(mark, passedOver), check };
  const values = { state: { node }, parent: named(parent), score: scoreBefore(mark, { node }) ?? 1 };
  const finished = cause.kind === "search" ? mark.sources.plan.byId.get(cause.node!) : undefined;
  // The state that has just finished does not compete, though it comes first.
  if (via === "first" && finished?.parent === parent && finished.index < state.index)
    return whatSetOff(mark, [
      reason("viaNext", { ...values, other: named(finished) }, { mark, check, because: passedOver }),
    ]);
  // The entries of one change share their cause.
  const withParent = before(mark, "enter", isAbout(named(parent)), stops);
  if (withParent && JSON.stringify(withParent.entry.cause) === JSON.stringify(cause))
    return reason(code, values, { mark, check, because: [...passedOver, whyEntered(withParent)] });
  return whatSetOff(mark, [reason(code, values, { mark, check, because: passedOver })]);
}

export function whyLeft(mark: MarkOf<"exit">): Reason {
  const { node, cause } = mark.entry;
  const values = { state: { node }, other: { node: cause.node ?? node } };
  if (cause.kind === "transition") {
    const transition = { ...values.other, transition: cause.transition };
    return reason("leftBy", { ...values, transition }, { mark, because: [takenBefore(mark, transition)] });
  }
  if (cause.node === undefined) return reason("leftOtherwise", values, { mark });
  if (cause.kind === "react") return reason("leftInterrupted", values, { mark });
  const finish = before(mark, "finish", isAbout(values.other));
  return reason("leftFinished", values, { mark, because: [finish && howItFinished(finish)] });
}
