// Why a state was entered or left, and how it came to be chosen over its siblings.

import type { PlanNode, PlanState } from "../../compiler/plan/plan.ts";
import type { Cause, Via } from "../../runtime/trace.ts";
import { takenBefore } from "./attempts.ts";
import { checkBefore } from "./check.ts";
import { finishBefore, howItFinished, howItHadFinished } from "./finishes.ts";
import { named, type Reason, type ReasonCode, reason } from "./reason.ts";
import { turnedAway } from "./refusals.ts";
import { lostBySelect, outscored, scoreBefore, scoreDetail } from "./scores.ts";
import { after, before, isAbout, type Mark, type MarkOf } from "./trace-index.ts";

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
  const because = via === "target" || via === "next" ? [whatSetOff(entered, [])] : [];
  return reason(WON[via] ?? "nextWon", values, { mark: entered, because });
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
      return reason("enteredBy", { state, transition }, { mark, because: [takenBefore(mark, transition), ...chosen] });
    }
    case "react":
      return reason("interrupted", { state, other }, evidence);
    case "sequence":
    case "search":
    case "cycle": {
      const finish = finishBefore(mark, other.node);
      const because = [finish && howItFinished(finish), ...chosen];
      if (other.node === node) return reason("restarted", { state }, { mark, because });
      const code = finish?.entry.result === "failure" ? "followedFailure" : "followedSuccess";
      return reason(code, { state, other }, { mark, because });
    }
    case "goTo":
      return reason("sentByGame", { state }, evidence);
    case "swap":
      return reason("enteredByEdit", { state }, evidence);
    default: {
      const { root } = mark.sources.plan;
      const isAtSpawn = node === root.id || before(mark, "enter", isAbout(named(root)));
      return reason(isAtSpawn ? "spawned" : "startedLate", { state }, evidence);
    }
  }
}

/** What became of the siblings in the choice that entered a state. */
function passedOver(mark: MarkOf<"enter">, state: PlanState): Reason[] {
  const { via } = mark.entry;
  if (via === "target" || via === "region") return [];
  const stops = earlierChoice(mark, state);
  const siblings = state.parent!.children.filter((sibling) => sibling !== state);
  const refused = siblings.map((sibling) => turnedAway(mark, sibling, stops));
  const won = via === "utility" || via === "random" ? scoreBefore(mark, state) : undefined;
  const beaten = siblings.map((sibling, at) => (refused[at] ? undefined : scoreBefore(mark, sibling, stops)));
  return [
    ...scoreDetail(won),
    ...(won ? outscored(state.parent!, beaten, won) : []),
    ...refused.filter((each) => each !== undefined),
  ];
}

/** The rule by which a state was chosen among its siblings, unless it was the target, or next in turn. */
function howChosen(mark: MarkOf<"enter">, state: PlanState): Reason | undefined {
  const { via, cause } = mark.entry;
  const code = via && CHOSEN[via];
  if (!code) return undefined;
  const parent = state.parent!;
  const values = { state: named(state), parent: named(parent), score: scoreBefore(mark, state)?.entry.score ?? 1 };
  const evidence = { mark, check: checkBefore(mark, values.state, "canEnter"), because: passedOver(mark, state) };
  const finished = cause.kind === "search" ? mark.sources.plan.byId.get(cause.node!) : undefined;
  // The state that has just finished does not compete, though it comes first.
  if (via === "first" && finished?.parent === parent && finished.index < state.index && !entryOfParent(mark, state))
    return reason("viaNext", { ...values, other: named(finished) }, evidence);
  return reason(code, values, evidence);
}

/** The entries of one change share their cause. */
function isOfChange(cause: Cause): (entry: { cause: Cause }) => boolean {
  return (entry) => JSON.stringify(entry.cause) === JSON.stringify(cause);
}

/** The entry of a state's parent, if one change entered them both. */
function entryOfParent(mark: MarkOf<"enter">, state: PlanState): MarkOf<"enter"> | undefined {
  const entered = before(mark, "enter", isAbout(named(state.parent!)), earlierChoice(mark, state));
  return entered && isOfChange(mark.entry.cause)(entered.entry) ? entered : undefined;
}

export function whyEntered(mark: MarkOf<"enter">): Reason {
  const state = mark.sources.plan.byId.get(mark.entry.node);
  if (state?.kind !== "state" || !state.parent || !mark.entry.via) return whatSetOff(mark, []);
  const chosen = howChosen(mark, state);
  if (!chosen)
    return { ...whatSetOff(mark, passedOver(mark, state)), check: checkBefore(mark, named(state), "canEnter") };
  const withParent = entryOfParent(mark, state);
  return withParent ? { ...chosen, because: [...chosen.because, whyEntered(withParent)] } : whatSetOff(mark, [chosen]);
}

/** The first state that an interruption enters is the rival. */
function whyInterrupted(mark: MarkOf<"exit">): Reason {
  const { node, cause } = mark.entry;
  const entered = after(mark, "enter", isOfChange(cause))!;
  const rival = mark.sources.plan.byId.get(entered.entry.node) as PlanState;
  const values = { state: { node }, other: named(rival) };
  const evidence = { mark, because: [howChosen(entered, rival)] };
  if (cause.node === node) return reason("leftInterrupted", values, evidence);
  return reason("leftWithInterrupted", { ...values, parent: { node: cause.node! } }, evidence);
}

export function whyLeft(mark: MarkOf<"exit">): Reason {
  const { node, cause } = mark.entry;
  const state = { node };
  const other = { node: cause.node ?? node };
  switch (cause.kind) {
    case "transition": {
      const transition = { ...other, transition: cause.transition };
      return reason("leftBy", { state, transition }, { mark, because: [takenBefore(mark, transition)] });
    }
    case "react":
      return whyInterrupted(mark);
    case "sequence":
    case "search":
    case "cycle": {
      const evidence = { mark, because: [howItHadFinished(mark, other.node)] };
      return other.node === node
        ? reason("leftOnFinish", { state }, evidence)
        : reason("leftFinished", { state, other }, evidence);
    }
    case "swap":
      return reason("leftByEdit", { state }, { mark });
    case "end":
      return reason("leftAtEnd", { state }, { mark });
    case "goTo":
    case "spawn":
      return reason("leftByGame", { state }, { mark });
  }
}
