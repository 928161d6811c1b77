// One transition: whether it is a candidate, whether the rules let it be taken, and its own part in taking it.
import { BOOLEAN } from "../graph/value-types.ts";
import { EVENT, INT, type Scratch, type Value } from "../ir/ir.ts";
import { and, choose, is, isBetween, none, not, type Operand, op, or, TRUE } from "../ir/values.ts";
import { eventCodesOf } from "../plan/event-codes.ts";
import { NONE, outcomeOf } from "../plan/outcome.ts";
import { contains, isBelow, isCompletion, type PlanState, type PlanTransition } from "../plan/plan.ts";
import { stateTag } from "../plan/slots.ts";
import { finishedAs, isActive } from "./active.ts";
import { disarm, type Move, standing } from "./change.ts";
import { hasPassed, stopClock } from "./clocks.ts";
import { perform, startClock, testWhen } from "./hooks.ts";
import { CURRENT_EVENT, type Lowering } from "./lowering.ts";
import { laneNumber } from "./memory.ts";
import { hasArrived, isHeld, isLocked } from "./obstacles.ts";
import { selectRoute } from "./routes.ts";

/** The code of the event that is being delivered. */
export function currentCode(code: Lowering): Scratch {
  return code.scratch("event code", INT);
}

export function eventCodes(code: Lowering): ReadonlyMap<string, number> {
  return code.once("event codes", () => eventCodesOf(code.plan));
}

/** `"hit"` also matches `"hit.fire"`, and `"*"` matches all. */
export function matchesEvent(code: Lowering, patterns: readonly string[]): Value {
  const codes = eventCodes(code);
  const names = code.once("event names", () => Array.from(codes.keys()));
  const matches = (pattern: string): Operand => {
    const own = codes.get(pattern)!;
    let last = own;
    while (names[last / 2]?.startsWith(`${pattern}.`)) last += 2;
    return pattern === "*" || isBetween(currentCode(code), own, last + 1);
  };
  return or(...patterns.map(matches));
}

/** Whether it is a completion transition for the result that its source has. */
export function completes(code: Lowering, { source, trigger }: PlanTransition): Value {
  const outcome = finishedAs(code, source.lane);
  return trigger === "done" ? op(outcome, "!=", NONE) : op(outcome, "==", outcomeOf(trigger));
}

export function completionsOf({ checked }: PlanState): PlanTransition[] {
  return checked.filter(({ trigger }) => isCompletion(trigger));
}

/** What this check has found a completion's `when` to be: 0 for not yet known, 1 for true and 2 for false. */
export function completionNote(code: Lowering, { source, index }: PlanTransition): Scratch {
  return code.scratch(`state ${laneNumber(source.lane)} completion ${index}`, INT);
}

/** A completion's `when` is worked out at most once in a check, so that `chance(0.3)` means 30%. */
export function testCompletion(code: Lowering, transition: PlanTransition): Value {
  if (!transition.when) return TRUE;
  const note = completionNote(code, transition);
  code.if(op(note, "==", 0), () => code.set(note, choose(testWhen(code, transition), 1, 2)));
  return op(note, "==", 1);
}

export function isCandidate(code: Lowering, transition: PlanTransition): Value {
  const { trigger, source, delay } = transition;
  if (transition === delay?.due) return hasPassed(code, code.memory.clock(delay.clock.slot));
  if (trigger === "event") return matchesEvent(code, transition.events);
  return isCompletion(trigger) ? and(standing(code, source.lane, "had finished"), completes(code, transition)) : TRUE;
}

/** Tells apart the procedures of a state's transitions. One with a `delay` acts as two. */
export function labelOf(transition: PlanTransition): string {
  return `transition ${transition.index + 1}${transition === transition.delay?.due ? " once due" : ""}`;
}

/** Rules 2 and 3. */
function requireReady(code: Lowering, transition: PlanTransition, leaf?: PlanState): void {
  const { memory } = code;
  const { source, after, every, for: lasting } = transition;
  const lastingClock = lasting && memory.clock(lasting.slot);
  const refuse = (): void => {
    if (lastingClock) stopClock(code, lastingClock);
    code.return(false);
  };
  code.if(hasArrived(code, transition, leaf), refuse);
  if (after) code.returnIf(not(hasPassed(code, memory.clock(after.slot))), false);
  if (every) {
    code.returnIf(not(hasPassed(code, memory.clock(every.slot))), false);
    startClock(code, every, source);
  }
  code.if(not((isCompletion(transition.trigger) ? testCompletion : testWhen)(code, transition)), refuse);
  if (!lastingClock) return;
  code.if(is("isNaN", lastingClock.due), () => startClock(code, lasting, source));
  code.returnIf(not(hasPassed(code, lastingClock)), false);
}

export function moveOf(transition: PlanTransition): Move | undefined {
  const { domain, targets, history, source } = transition;
  return domain && { state: domain, way: { targets, history }, source };
}

/** The event that armed a transition, which its source forgets as it exits. */
function armingEvent(code: Lowering, { source, index }: PlanTransition): Scratch {
  return code.scratch(`state ${laneNumber(source.lane)} armed by ${index}`, EVENT);
}

/** Rules 2 to 6. Each `leaf` has a test of its own, which can be written out in place. */
export function mayTake(code: Lowering, transition: PlanTransition, leaf?: PlanState): Value {
  const { source, domain, force, delay } = transition;
  const key = leaf && `at ${leaf.index}`;
  return code.run(`% may take ${labelOf(transition)}`, source, { returns: BOOLEAN, key }, () => {
    requireReady(code, transition, leaf);
    if (domain) {
      // A parallel root that is active alone has no active region for its transitions to work in.
      if (!source.parent && !contains(domain, source)) code.returnIf(not(isActive(code, domain)), false);
      code.returnIf(isHeld(code, domain, transition), false);
      if (!force) code.returnIf(isLocked(code, domain), false);
      code.returnIf(not(selectRoute(code, moveOf(transition)!)), false);
    }
    if (transition === delay?.due) code.set(armingEvent(code, transition), code.memory.armedBy(delay));
    return true;
  });
}

/** What comes between the exits and the entries. With `isAlone`, no other move can have exited its source. */
export function act(code: Lowering, transition: PlanTransition, isAlone: boolean): void {
  const { memory } = code;
  const { source, domain, trigger, index, delay } = transition;
  const remains = !(domain && isBelow(domain, source)) && (isAlone || isActive(code, source));
  const mayLoop = trigger === "immediate" || (trigger === "event" && code.mayRaise);
  code.if(and(mayLoop, is("isWatchingLoop")), () => code.library("noteLooping", [source.index]));
  if (isCompletion(trigger)) code.if(remains, () => code.set(memory.lane(source.lane), stateTag(source)));
  const isDue = transition === delay?.due;
  if (isDue) {
    disarm(code, delay);
    code.set(CURRENT_EVENT, armingEvent(code, transition));
    code.set(armingEvent(code, transition), none(EVENT));
  } else if (delay) {
    // One that is armed already keeps its event and its clock.
    code.if(and(remains, is("isNone", memory.armedBy(delay))), () => {
      code.set(memory.armedBy(delay), CURRENT_EVENT);
      startClock(code, delay.clock, source);
    });
  }
  perform(code, transition.do, { node: source, hook: "do", list: "transitions", item: index });
  if (isDue) code.set(CURRENT_EVENT, none(EVENT));
}
