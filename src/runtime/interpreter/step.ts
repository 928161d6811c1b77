// One step: decides which transitions to take, by the six rules in order, and takes them.

import { NONE, outcomeOf } from "../../compiler/plan/outcome.ts";
import {
  contains,
  isCompletion,
  matchesEvent,
  type PlanState,
  type PlanTransition,
  possibleHolders,
} from "../../compiler/plan/plan.ts";
import { FIRST_LANE, LANE_SIZE } from "../../compiler/plan/slots.ts";
import type { Cause, NodeOrTransition, RefusalReason } from "../trace.ts";
import { activeChild, finishedAs, isActive, stateInLane } from "./active.ts";
import { applyMoves, exitOrder, type Move } from "./change.ts";
import { hasPassed, isStopped, stopClock, timeLeft } from "./clocks.ts";
import { armingEvent, isDelayOver } from "./delays.ts";
import type { ExecutionContext } from "./execution-context.ts";
import { startClock, testGuard, testWhen } from "./hooks.ts";
import { Selection } from "./select.ts";

export type StepKind = "checked" | "immediate" | "onEvent";

export interface Obstacle {
  reason: RefusalReason;
  by: NodeOrTransition;
}

/** Whether it is a completion transition for the result that its source has. */
export function completes(exec: ExecutionContext, { source, trigger }: PlanTransition): boolean {
  const outcome = finishedAs(exec, source);
  return outcome !== NONE && (trigger === "done" || outcome === outcomeOf(trigger));
}

/** A completion's `when` is worked out at most once in a check, so that `chance(0.3)` means 30%. */
export function testCompletion(exec: ExecutionContext, transition: PlanTransition): boolean {
  if (!transition.when) return true;
  exec.completions ??= new Map();
  const result = exec.completions.get(transition) ?? testWhen(exec, transition);
  exec.completions.set(transition, result);
  return result;
}

function isCandidate(exec: ExecutionContext, transition: PlanTransition): boolean {
  const { trigger } = transition;
  if (trigger === "tick" || trigger === "immediate") return true;
  return trigger === "event" ? matchesEvent(transition.events, exec.event!.name) : completes(exec, transition);
}

/** Adds one to the `count` that are in rank order. */
function insertByRank(found: PlanTransition[], count: number, transition: PlanTransition): void {
  let at = count;
  for (; at > 0 && found[at - 1]!.rank > transition.rank; at--) found[at] = found[at - 1]!;
  found[at] = transition;
}

/** Puts them in `run.candidates` in rank order, and returns how many there are. */
function findCandidates(exec: ExecutionContext, kind: StepKind): number {
  const found = exec.candidates;
  let count = 0;
  // Backwards, since that is nearly the order of rank.
  for (let lane = exec.plan.lanesEnd - LANE_SIZE; lane >= FIRST_LANE; lane -= LANE_SIZE) {
    const state = stateInLane(exec, lane);
    if (!state) continue;
    const own = kind === "checked" ? state.checked : kind === "onEvent" ? state.onEvent : state.immediate;
    for (let index = 0; index < own.length; index++) {
      const transition = own[index]!;
      if (isCandidate(exec, transition)) insertByRank(found, count++, transition.delay?.arming ?? transition);
    }
    for (let index = 0; kind === "checked" && index < state.delays.length; index++) {
      const delay = state.delays[index]!;
      if (isDelayOver(exec, delay)) insertByRank(found, count++, delay.due);
    }
  }
  return count;
}

function sourceOf({ source, index }: PlanTransition): NodeOrTransition {
  return { node: source.id, transition: index };
}

function refuse(
  exec: ExecutionContext,
  transition: PlanTransition,
  reason: RefusalReason,
  by?: NodeOrTransition,
): false {
  if (!exec.traced) return false;
  const clock = reason === "after" || reason === "every" || reason === "for" ? transition[reason] : undefined;
  exec.emit({
    type: "refusal",
    ...sourceOf(transition),
    reason,
    ...(by && { by }),
    ...(clock && timeLeft(exec, clock.slot)),
  });
  return false;
}

function overlap(a: PlanState, b: PlanState): boolean {
  return a.index <= b.last && b.index <= a.last;
}

/** Rule 1: which of the first `count` transitions taken leaves this one nothing to do. */
function outranking(
  exec: ExecutionContext,
  { source, domain }: PlanTransition,
  taken: readonly PlanTransition[],
  count: number,
): PlanTransition | undefined {
  let isNear = false;
  for (let at = 0; at < count; at++) {
    const other = taken[at]!;
    if (domain && other.domain && overlap(domain, other.domain)) return other;
    isNear ||= overlap(source, other.source);
  }
  if (!isNear) return undefined;
  let covering: PlanTransition | undefined;
  for (let lane = source.lane; lane < exec.plan.lanesEnd; lane += LANE_SIZE) {
    const leaf = stateInLane(exec, lane);
    if (!leaf || !contains(source, leaf) || activeChild(exec, leaf)) continue;
    let at = 0;
    while (at < count && !contains(taken[at]!.source, leaf)) at++;
    if (at === count) return undefined;
    covering ??= taken[at];
  }
  return covering;
}

function hasArrived(exec: ExecutionContext, { arrives, targets }: PlanTransition): boolean {
  return arrives && targets.every((target) => isActive(exec, target));
}

/** Rules 2 and 3. */
function isReady(exec: ExecutionContext, transition: PlanTransition): boolean {
  const { source, after, every, for: lasting } = transition;
  if (hasArrived(exec, transition)) {
    if (lasting) stopClock(exec, lasting.slot);
    return refuse(exec, transition, "arrived");
  }
  if (after && !hasPassed(exec, after.slot)) return refuse(exec, transition, "after");
  if (every) {
    if (!hasPassed(exec, every.slot)) return refuse(exec, transition, "every");
    startClock(exec, every, source);
  }
  if (!(isCompletion(transition.trigger) ? testCompletion(exec, transition) : testWhen(exec, transition))) {
    if (lasting) stopClock(exec, lasting.slot);
    return refuse(exec, transition, "when");
  }
  if (!lasting) return true;
  if (isStopped(exec, lasting.slot)) startClock(exec, lasting, source);
  return hasPassed(exec, lasting.slot) || refuse(exec, transition, "for");
}

/** Rules 4 and 5: what stops the states below `domain` from exiting. */
export function obstacleToExit(
  exec: ExecutionContext,
  domain: PlanState,
  transition?: PlanTransition,
): Obstacle | undefined {
  const holder = possibleHolders(domain, transition).find(
    (each) => hasArrived(exec, each) && (!each.after || hasPassed(exec, each.after.slot)) && testWhen(exec, each),
  );
  if (holder) return { reason: "held", by: sourceOf(holder) };
  const locked = transition?.force
    ? undefined
    : exitOrder(exec, domain).find((state) => !testGuard(exec, state, "canExit"));
  return locked && { reason: "canExit", by: { node: locked.id } };
}

/** Rules 4 to 6. */
function moveFor(exec: ExecutionContext, transition: PlanTransition): Move | false {
  const { domain, targets, delay } = transition;
  const selection = new Selection(exec);
  if (domain) {
    const obstacle = obstacleToExit(exec, domain, transition);
    if (obstacle) return refuse(exec, transition, obstacle.reason, obstacle.by);
    // A parallel root that is active alone has no active region for its transitions to work in.
    if (!isActive(exec, domain) || !selection.below(domain, transition)) {
      return refuse(exec, transition, "cannotEnter", { node: (selection.obstacle?.state ?? domain).id });
    }
  }
  const source = sourceOf(transition);
  const armedBy = transition === delay?.due ? armingEvent(exec, delay) : undefined;
  const taking = armedBy ?? exec.event;
  const event = taking && { event: taking.name };
  const cause: Cause = { kind: "transition", ...source, ...event };
  if (exec.traced && transition !== delay?.arming) {
    exec.emit({
      type: "transition",
      node: source.node,
      transition: transition.index,
      targets: targets.map(({ id }) => id),
      ...event,
    });
  }
  return { domain, chosen: selection.chosen, cause, transition, armedBy };
}

/** Whether it took anything. */
export function step(exec: ExecutionContext, kind: StepKind): boolean {
  let moves: Move[] | undefined;
  let taken: PlanTransition[] | undefined;
  for (let at = 0, count = findCandidates(exec, kind); at < count; at++) {
    const transition = exec.candidates[at]!;
    const winner = taken && outranking(exec, transition, taken, taken.length);
    if (winner) refuse(exec, transition, "outranked", sourceOf(winner));
    const move = !winner && isReady(exec, transition) && moveFor(exec, transition);
    if (!move) continue;
    moves = [...(moves ?? []), move];
    taken = [...(taken ?? []), transition];
  }
  if (moves) applyMoves(exec, moves);
  return moves !== undefined;
}
