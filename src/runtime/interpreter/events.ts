// Events, and the settling that follows everything an agent does.

import { LIMITS } from "../../compiler/graph/limits.ts";
import { HAS_EVENTS, HAS_RAISED } from "../../compiler/plan/mode.ts";
import { matchesEvent } from "../../compiler/plan/plan.ts";
import { HEARD } from "../../compiler/plan/slots.ts";
import { TOLERANCE } from "../../compiler/plan/time.ts";
import { activeStates, isActive } from "./active.ts";
import type { ExecutionContext } from "./execution-context.ts";
import { measure, perform } from "./hooks.ts";
import { setWord } from "./memory.ts";
import { type AgentEvent, newEvent } from "./model.ts";
import { step } from "./step.ts";

/** How many of an endless settle's last steps are watched, to name the states in its loop. */
const WATCHED_STEPS = 100;

/** Whether any listener or wait heard it. */
function tellListeners(exec: ExecutionContext, { name }: AgentEvent): boolean {
  const { compiled } = exec;
  if (compiled && !exec.looping) return compiled.listen();
  let heard = false;
  for (const state of activeStates(exec)) {
    for (const listener of state.listeners) {
      if (!matchesEvent(listener.events, name)) continue;
      heard = true;
      exec.looping?.add(state.id);
      perform(exec, listener.do, state, "do", "listen", listener.index);
    }
    for (const wait of state.eventWaits) {
      if (!isActive(exec, wait) || !matchesEvent(wait.events, name)) continue;
      heard = true;
      setWord(exec, wait.runningSlot, HEARD);
    }
  }
  return heard;
}

/** The listeners and a step for one event. Returns the event as it is to be offered again, if it is buffered. */
function deliver(
  exec: ExecutionContext,
  event: AgentEvent,
  raised: boolean,
  mayBuffer: boolean,
): AgentEvent | undefined {
  const { name } = event;
  exec.event = event;
  const heard = event.until === undefined && tellListeners(exec, event);
  const taken = step(exec, "onEvent");
  exec.event = undefined;
  const buffer = taken || !mayBuffer ? undefined : exec.plan.events.get(name)?.buffer;
  const until = buffer && (event.until ?? exec.time + measure(exec, buffer, exec.plan.root, "buffer"));
  if (exec.traced) {
    exec.emit({
      type: "event",
      name,
      outcome: buffer ? "buffered" : taken || heard ? "handled" : "dropped",
      raised,
      heard,
    });
  }
  return buffer && (until === event.until ? event : newEvent(name, event.payload, until));
}

function stepImmediate(exec: ExecutionContext): boolean {
  return exec.plan.hasImmediate && step(exec, "immediate");
}

function deliverRaised(exec: ExecutionContext): boolean {
  if (!(exec.mode & HAS_RAISED)) return false;
  const event = exec.agent.extras!.raised.shift();
  if (event) deliver(exec, event, true, false);
  else exec.mode &= ~HAS_RAISED;
  return event !== undefined;
}

function giveUp(exec: ExecutionContext, limit: number): void {
  const ids = [...(exec.looping ?? [])];
  exec.hasGivenUp = true;
  // A call that the tick queued may meet the same loop.
  if (exec.errors?.some((error) => error.problem.code === "endless-loop")) return;
  exec.at(exec.plan.byId.get(ids[0]!) ?? exec.plan.root, "");
  exec.report("endless-loop", {
    limit,
    names: (ids.length > 0 ? ids : [exec.node.id]).map((id) => `"${id}"`).join(", "),
  });
}

export function settle(exec: ExecutionContext): void {
  const took = stepImmediate(exec);
  if (took || exec.mode & HAS_RAISED) settleOn(exec, took);
}

/** The rest of a settle, after a first step that `took` something or did not. */
export function settleOn(exec: ExecutionContext, took: boolean): void {
  if (exec.settling !== exec.row) {
    exec.settling = exec.row;
    exec.steps = 0;
    exec.hasGivenUp = false;
  }
  const most = Math.min(LIMITS.settleSteps, LIMITS.freeSteps + Math.max(0, LIMITS.tickSteps - exec.steps));
  let steps = 0;
  while (!exec.hasGivenUp && (took || deliverRaised(exec))) {
    if (++steps > most) giveUp(exec, most < LIMITS.settleSteps ? LIMITS.tickSteps : most);
    else {
      if (steps >= most - WATCHED_STEPS) exec.looping ??= new Set();
      took = stepImmediate(exec);
    }
  }
  if (exec.hasGivenUp && exec.agent.extras) exec.agent.extras.raised = [];
  exec.steps += Math.max(0, steps - LIMITS.freeSteps);
  exec.looping = undefined;
}

/** Offers what `takeWaiting` found when the tick began. */
export function deliverWaiting(exec: ExecutionContext, waiting: number): void {
  if (waiting > 0) deliverListed(exec, waiting);
  else {
    deliver(exec, exec.program.plainEvents.events[-waiting - 1]!, false, false);
    settle(exec);
  }
}

/** Those that are buffered keep their place. */
function deliverListed(exec: ExecutionContext, count: number): void {
  const { agent } = exec;
  const { events } = agent.extras!;
  let kept = 0;
  for (let at = 0; at < count; at++) {
    const event = events[at]!;
    exec.delivered = at + 1 - kept;
    if (event.until === undefined || exec.time <= event.until + TOLERANCE) {
      const buffered = deliver(exec, event, false, true);
      if (buffered) events[kept++] = buffered;
      if (!(exec.hasGivenUp && exec.settling === exec.row)) settle(exec);
    } else if (exec.traced)
      exec.emit({ type: "event", name: event.name, outcome: "dropped", raised: false, heard: false });
  }
  exec.delivered = 0;
  for (let at = count; at < events.length; at++) events[kept++] = events[at]!;
  // Setting the length is several times slower.
  while (events.length > kept) events.pop();
  if (kept < LIMITS.waitingEvents) agent.extras!.overflowed = undefined;
  if (kept === 0) exec.mode &= ~HAS_EVENTS;
}
