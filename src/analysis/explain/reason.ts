// A reason is data. The editor's catalogue has a sentence for each code, in each language.

import type { AgentStatus, Result } from "../../compiler/graph/types.ts";
import type { PlanNode, PlanState } from "../../compiler/plan/plan.ts";
import type { HeldClaim } from "../../runtime/inspect.ts";
import type { NodeOrTransition } from "../../runtime/trace.ts";
import type { Check } from "./check.ts";
import type { Route } from "./routes.ts";
import type { Mark, MarkOf, Sources, TraceIndex } from "./trace-index.ts";

/** The codes by what they say of their subject: it happened, it did not, not yet, it was stopped, or it was not asked. */
export const CODES = {
  yes: [
    ...["holdsClaim", "holdsClaimFor"],
    ...["taken", "takenAlways", "takenOnEvent", "takenOnFinish", "takenAfter", "takenFor", "takenDelayed"],
    ...["spawned", "enteredBy", "interrupted", "followedSuccess", "followedFailure", "sentByGame", "enteredByEdit"],
    ...["viaFirst", "viaNext", "viaInitial", "viaHistory", "viaRegion", "viaScore", "viaDraw", "activeAlready"],
    ...[
      "conditionTrue",
      "succeeded",
      "taskSucceeded",
      "childSucceeded",
      "allSucceeded",
      "everyItemSucceeded",
      "noItems",
      "enoughSucceeded",
    ],
    ...[
      "turnedToSuccess",
      "waitOver",
      "waitHeard",
      "doneWhenTrue",
      "restarted",
      "startedLate",
      "pickedByScore",
      "stillBest",
      "scored",
    ],
    ...["reachedFinal", "regionsFinished", "childFinished", "finishCalled"],
  ],
  no: [
    ...[
      "when",
      "canEnter",
      "noChild",
      "childRefused",
      "cannotEnter",
      "scoreZero",
      "scoreLost",
      "scoreTied",
      "drawLost",
    ],
    ...["earlierWon", "historyWon", "initialWon", "targetWon", "nextWon", "notTaken", "noneTaken", "nothingFound"],
    ...["conditionFalse", "guardFalse", "failed", "threw", "taskFailed", "childFailed", "allFailed", "tooManyFailed"],
    ...["turnedToFailure", "timedOut", "childDisabled", "otherResult", "notTakenSince", "noneTakenSince"],
    ...["claimNoKey", "canEnterLapsed", "failCalled", "farAway", "rootAlone", "waitGaveUp"],
  ],
  waiting: [
    ...["after", "every", "for", "cooldown", "awaitsFinish", "waitsForTransition", "waitsForRegions", "doneWhenFalse"],
    ...["running", "taskRunning", "childRunning", "waitRunning", "repeats", "earlierRunning"],
    ...["awaitsFinal", "awaitsCall", "coolsOnExit", "armed", "armedFirst", "waitListens", "waitListensFor"],
  ],
  blocked: [
    ...["claimFull", "claimFullFor", "claimHeldBy", "claimHeldByMore"],
    ...["outranked", "held", "canExit", "moveHeld", "moveLocked", "restartLocked", "disarmed"],
    ...["abortedByExit", "abortedByFinish", "abortedByEarlier", "abortedFromAbove", "abortedByEdit"],
  ],
  idle: [
    ...["disabled", "targetDisabled", "ended", "arrived", "sourceInactive", "awaitsEvent", "eventMissed", "notChecked"],
    ...["parentInactive", "notFinished", "onlyTransitions", "noWayIn", "staysFinished", "endedParent", "movesOnNext"],
    ...["leftBy", "leftInterrupted", "leftWithInterrupted", "leftFinished", "leftOnFinish"],
    ...["leftByGame", "leftByEdit", "leftAtEnd", "unreachable", "unreachableBy", "noWayFromHere"],
    ...["insideDisabled", "disabledByVariant", "tooNew", "underSkipped"],
    ...["treeInactive", "treeFinished", "earlierFailed", "earlierSucceeded", "hadItsTurn", "notReached"],
  ],
} as const;

export type Tone = keyof typeof CODES;
export type ReasonCode = (typeof CODES)[Tone][number];

const TONES = new Map(Object.entries(CODES).flatMap(([tone, codes]) => codes.map((code) => [code, tone as Tone])));

export function toneOf({ code }: Reason): Tone {
  return TONES.get(code)!;
}

/** What a sentence mentions: a node or a transition, which the reader can go to, a name, or a number. */
export type Mention = NodeOrTransition | string | number;

export interface Reason {
  code: ReasonCode;
  values: Record<string, Mention>;
  /** When the interpreter decided it. Absent for what is simply so at the moment. */
  at?: { tick: number; time: number };
  check?: Check;
  /** What led to it, each followed down to its own cause. */
  because: Reason[];
}

interface Evidence {
  mark?: Mark;
  check?: Check;
  because?: (Reason | undefined)[];
}

export function reason(
  code: ReasonCode,
  values: Reason["values"],
  { mark, check, because = [] }: Evidence = {},
): Reason {
  const at = mark && { tick: mark.entry.tick, time: mark.entry.time };
  return { code, values, at, check, because: because.filter((each) => each !== undefined) };
}

export function named({ id }: Pick<PlanNode, "id">): NodeOrTransition {
  return { node: id };
}

/** An agent at the end of a tick, and its trace up to there. */
export interface Moment {
  sources: Sources;
  traceIndex: TraceIndex;
  tick: number;
  status: AgentStatus;
  /** Of states only. */
  isActive(id: string): boolean;
  finished(id: string): Result | undefined;
  claimOf(id: string): HeldClaim | undefined;
}

/** One question that is being followed down. */
export interface Inquiry extends Moment {
  /** Why a state is not active; nothing if this answer has told that already. */
  absence(state: PlanNode): Reason | undefined;
  routes(): ReadonlyMap<PlanState, Route>;
}

/** The mark, if it is from the tick in question. */
export function ifNow<Type extends Mark["entry"]["type"]>(
  { tick }: Moment,
  mark: MarkOf<Type> | undefined,
): MarkOf<Type> | undefined {
  return mark?.entry.tick === tick ? mark : undefined;
}
