// One step: decides which transitions to take, by the six rules in order, and takes them.
import { contains, isBelow, type PlanState, type PlanTransition } from "../../compiler/plan/plan.ts";
import { FIRST_LANE, LANE_SIZE } from "../../compiler/plan/slots.ts";
import { activeChild, finishedAs, isActive, occupant } from "./active.ts";
import { applyMoves, exitOrder, isCompletion, type Move } from "./change.ts";
import { hasPassed, isStopped, stopClock, timeLeft } from "./clocks.ts";
import { startClock, testGuard, testWhen } from "./hooks.ts";
import { NONE, outcomeOf } from "./model.ts";
import type { Run } from "./run.ts";
import { Selection } from "./select.ts";
import type { Cause, RefusalReason, Source } from "./trace.ts";

export type StepKind = "checked" | "immediate" | "onEvent";

export interface Obstacle {
  reason: RefusalReason;
  by: Source;
}

/** `"hit"` also matches `"hit.fire"`, and `"*"` matches all. */
export function matchesEvent(patterns: readonly string[], name: string): boolean {
  return patterns.some(
    (pattern) => pattern === name || pattern === "*" || (name.startsWith(pattern) && name[pattern.length] === "."),
  );
}

/** Whether it is a completion transition for the result that its source has. */
export function completes(run: Run, { source, trigger }: PlanTransition): boolean {
  const outcome = finishedAs(run, source);
  return outcome !== NONE && (trigger === "done" || outcome === outcomeOf(trigger));
}

/** A completion's `when` is worked out at most once in a check, so that `chance(0.3)` means 30%. */
export function testCompletion(run: Run, transition: PlanTransition): boolean {
  if (!transition.when) return true;
  run.completions ??= new Map();
  const result = run.completions.get(transition) ?? testWhen(run, transition);
  run.completions.set(transition, result);
  return result;
}

function isCandidate(run: Run, transition: PlanTransition): boolean {
  const { trigger } = transition;
  if (trigger === "tick" || trigger === "immediate") return true;
  return trigger === "event" ? matchesEvent(transition.events, run.event!.name) : completes(run, transition);
}

/** Puts them in `run.candidates` in rank order, and returns how many there are. */
function findCandidates(run: Run, kind: StepKind): number {
  const found = run.candidates;
  let count = 0;
  // Backwards, since that is nearly the order of rank.
  for (let lane = run.plan.lanesEnd - LANE_SIZE; lane >= FIRST_LANE; lane -= LANE_SIZE) {
    const state = occupant(run, lane);
    if (!state) continue;
    const own = kind === "checked" ? state.checked : kind === "onEvent" ? state.onEvent : state.immediate;
    for (let index = 0; index < own.length; index++) {
      const transition = own[index]!;
      if (!isCandidate(run, transition)) continue;
      let at = count++;
      for (; at > 0 && found[at - 1]!.rank > transition.rank; at--) found[at] = found[at - 1]!;
      found[at] = transition;
    }
  }
  return count;
}

function sourceOf({ source, index }: PlanTransition): Source {
  return { node: source.id, transition: index };
}

function refuse(run: Run, transition: PlanTransition, reason: RefusalReason, by?: Source): false {
  if (!run.traced) return false;
  const clock = reason === "after" || reason === "every" || reason === "for" ? transition[reason] : undefined;
  run.emit({
    type: "refusal",
    ...sourceOf(transition),
    reason,
    ...(by && { by }),
    ...(clock && timeLeft(run, clock.slot)),
  });
  return false;
}

function overlap(a: PlanState, b: PlanState): boolean {
  return a.index <= b.last && b.index <= a.last;
}

/** Rule 1: which of the first `count` transitions taken leaves this one nothing to do. */
export function outranking(
  run: Run,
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
  for (let lane = source.lane; lane < run.plan.lanesEnd; lane += LANE_SIZE) {
    const leaf = occupant(run, lane);
    if (!leaf || !contains(source, leaf) || activeChild(run, leaf)) continue;
    let at = 0;
    while (at < count && !contains(taken[at]!.source, leaf)) at++;
    if (at === count) return undefined;
    covering ??= taken[at];
  }
  return covering;
}

function hasArrived(run: Run, { arrives, targets }: PlanTransition): boolean {
  return arrives && targets.every((target) => isActive(run, target));
}

/** Rules 2 and 3. */
function isReady(run: Run, transition: PlanTransition): boolean {
  const { source, after, every, for: lasting } = transition;
  if (hasArrived(run, transition)) {
    if (lasting) stopClock(run, lasting.slot);
    return refuse(run, transition, "arrived");
  }
  if (after && !hasPassed(run, after.slot)) return refuse(run, transition, "after");
  if (every) {
    if (!hasPassed(run, every.slot)) return refuse(run, transition, "every");
    startClock(run, every, source);
  }
  if (!(isCompletion(transition.trigger) ? testCompletion(run, transition) : testWhen(run, transition))) {
    if (lasting) stopClock(run, lasting.slot);
    return refuse(run, transition, "when");
  }
  if (!lasting) return true;
  if (isStopped(run, lasting.slot)) startClock(run, lasting, source);
  return hasPassed(run, lasting.slot) || refuse(run, transition, "for");
}

/** The transitions that could hold a state against this move, in rank order. Without a transition, all outrank it. */
export function possibleHolders(domain: PlanState, against: PlanTransition | undefined): PlanTransition[] {
  const holders: PlanTransition[] = [];
  for (let state: PlanState | undefined = domain; state; state = state.parent) {
    for (const holder of state.holders) {
      const { targets, rank } = holder;
      const isExempt = against && (against.rank <= rank || targets.some((held) => contains(held, against.source)));
      if (!isExempt && targets.some((held) => isBelow(domain, held))) holders.push(holder);
    }
  }
  return holders.sort((a, b) => a.rank - b.rank);
}

/** Rules 4 and 5: what stops the states below `domain` from exiting. */
export function obstacleToExit(run: Run, domain: PlanState, transition?: PlanTransition): Obstacle | undefined {
  const holder = possibleHolders(domain, transition).find(
    (each) => hasArrived(run, each) && (!each.after || hasPassed(run, each.after.slot)) && testWhen(run, each),
  );
  if (holder) return { reason: "held", by: sourceOf(holder) };
  const locked = transition?.force
    ? undefined
    : exitOrder(run, domain).find((state) => !testGuard(run, state, "canExit"));
  return locked && { reason: "canExit", by: { node: locked.id } };
}

/** Rules 4 to 6. */
function moveFor(run: Run, transition: PlanTransition): Move | false {
  const { domain, targets } = transition;
  const selection = new Selection(run);
  if (domain) {
    const obstacle = obstacleToExit(run, domain, transition);
    if (obstacle) return refuse(run, transition, obstacle.reason, obstacle.by);
    // A parallel root that is active alone has no active region for its transitions to work in.
    if (!isActive(run, domain) || !selection.below(domain, transition)) {
      return refuse(run, transition, "cannotEnter", { node: (selection.obstacle?.state ?? domain).id });
    }
  }
  const source = sourceOf(transition);
  const event = run.event && { event: run.event.name };
  const cause: Cause = { kind: "transition", ...source, ...event };
  if (run.traced) {
    run.emit({
      type: "transition",
      node: source.node,
      transition: transition.index,
      targets: targets.map(({ id }) => id),
      ...event,
    });
  }
  return { domain, chosen: selection.chosen, cause, transition };
}

/** Whether it took anything. */
export function step(run: Run, kind: StepKind): boolean {
  const { compiled } = run;
  // Only the interpreter notes which states an endless loop goes through.
  if (compiled && !run.looping) return kind === "onEvent" ? compiled.onEvent() : compiled.immediate();
  let moves: Move[] | undefined;
  let taken: PlanTransition[] | undefined;
  for (let at = 0, count = findCandidates(run, kind); at < count; at++) {
    const transition = run.candidates[at]!;
    const winner = taken && outranking(run, transition, taken, taken.length);
    if (winner) refuse(run, transition, "outranked", sourceOf(winner));
    const move = !winner && isReady(run, transition) && moveFor(run, transition);
    if (!move) continue;
    moves = [...(moves ?? []), move];
    taken = [...(taken ?? []), transition];
  }
  if (moves) applyMoves(run, moves);
  return moves !== undefined;
}
