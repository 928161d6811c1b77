// Events, and the settling that follows everything an agent does.
import { LIMITS } from "../graph/limits.ts";
import { BOOLEAN, NUMBER } from "../graph/value-types.ts";
import { EVENT, INT, type Value } from "../ir/ir.ts";
import { and, apply, is, none, not, type Operand, op, or } from "../ir/values.ts";
import { HAS_RAISED } from "../plan/mode.ts";
import type { PlanState } from "../plan/plan.ts";
import { HEARD } from "../plan/slots.ts";
import { Walk } from "./active.ts";
import { measure, perform } from "./hooks.ts";
import { CURRENT_EVENT, type Lowering } from "./lowering.ts";
import { step } from "./step.ts";
import { currentCode, eventCodes, matchesEvent } from "./transitions.ts";

function tellListeners(code: Lowering): void {
  const hear = (state: PlanState): void => {
    for (const { events, do: statements, index } of state.listeners) {
      code.if(matchesEvent(code, events), () => {
        code.if(and(code.mayRaise, is("isWatchingLoop")), () => code.library("noteLooping", [state.index]));
        perform(code, statements, { node: state, hook: "do", list: "listen", item: index });
      });
    }
    for (const wait of state.eventWaits) {
      const running = code.memory.running(wait);
      code.if(and(op(running, "!=", 0), matchesEvent(code, wait.events)), () => code.set(running, HEARD));
    }
  };
  const states = code.plan.states.filter(({ listeners, eventWaits }) => listeners.length + eventWaits.length > 0);
  new Walk(code, { purpose: "listen", states, order: "down" }, hear).from();
}

function bufferedEvents({ plan }: Lowering): string[] {
  return Array.from(plan.events.keys()).filter((name) => plan.events.get(name)!.buffer);
}

/** The listeners and a step for one event. Gives whether a transition took it. */
function deliver(code: Lowering, given: Operand): Value {
  return code.call({ name: "deliver", returns: BOOLEAN, args: { event: given } }, (event) => {
    code.set(CURRENT_EVENT, event);
    code.set(currentCode(code), apply("eventCode", INT, [event]));
    code.if(not(is("isBuffered", event)), () => tellListeners(code));
    const taken = code.keep("taken", step(code, "onEvent"));
    code.set(CURRENT_EVENT, none(EVENT));
    return taken;
  });
}

function settleOn(code: Lowering, tookFirst: Value): void {
  const took = code.mutable("took", BOOLEAN, tookFirst);
  const [goesOn, steps] = [code.mutable("goes on", BOOLEAN, true), code.mutable("steps", INT)];
  const most = code.library("beginSettle", [], { returns: INT });
  const stepOn = (): void => {
    code.if(op(steps, ">=", op(most, "-", LIMITS.watchedSteps)), () => code.library("watchLoop"));
    code.set(took, step(code, "immediate"));
  };
  code.while(and(goesOn, not(is("hasGivenUp"))), () => {
    code.if(not(took), () => {
      code.set(goesOn, false);
      code.if(and(code.mayRaise, code.hasMode(HAS_RAISED)), () => {
        const event = code.library("nextRaised", [], { returns: EVENT });
        code.set(goesOn, not(is("isNone", event)));
        code.if(goesOn, () => deliver(code, event));
      });
    });
    code.if(goesOn, () => {
      code.add(steps, 1);
      code.if(op(steps, ">", most), () => code.library("giveUp", [most]), stepOn);
    });
  });
  code.library("endSettle", [steps]);
}

export function settle(code: Lowering): void {
  code.call({ name: "settle" }, () => {
    const took = code.keep("took", step(code, "immediate"));
    const isCold = !code.plan.hasImmediate && !code.plan.raises;
    code.if(or(took, and(code.mayRaise, code.hasMode(HAS_RAISED))), () =>
      code.call({ name: "settle on", args: { took }, isCold }, (given) => settleOn(code, given)),
    );
  });
}

/** An event that no transition took keeps its place, if it is one that is buffered. */
function buffer(code: Lowering, event: Operand): void {
  const { plan, memory } = code;
  const codes = eventCodes(code);
  code.switch(
    currentCode(code),
    bufferedEvents(code),
    (name) => codes.get(name)!,
    (name) => {
      const until = code.mutable("until", NUMBER);
      code.if(not(is("isBuffered", event)), () => {
        const seconds = measure(code, plan.events.get(name)!.buffer!, { node: plan.root, hook: "buffer" }, name);
        code.set(until, op(memory.time, "+", seconds));
      });
      code.library("keepWaiting", [until]);
    },
  );
}

/** Offers the events that were waiting when the tick began. */
export function deliverWaiting(code: Lowering): void {
  code.call({ name: "deliver waiting", isCold: eventCodes(code).size === 0 }, () => {
    const next = (): Value => code.library("nextWaiting", [], { returns: EVENT });
    const event = code.mutable("event", EVENT, next());
    code.while(not(is("isNone", event)), () => {
      code.if(not(deliver(code, event)), () => buffer(code, event));
      code.if(not(is("hasGivenUp")), () => settle(code));
      code.set(event, next());
    });
  });
}
