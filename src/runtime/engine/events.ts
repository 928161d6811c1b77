// Events, and the settling that follows everything an agent does.
import { LIMITS } from "../graph/limits.ts";
import { activeStates } from "./active.ts";
import { TOLERANCE } from "./clocks.ts";
import { measure, perform } from "./hooks.ts";
import type { AgentEvent } from "./model.ts";
import type { Run } from "./run.ts";
import { matchesEvent, step } from "./step.ts";

/** How many of an endless settle's last steps are watched, to name the states in its loop. */
const WATCHED_STEPS = 100;

/** Whether any listener heard it. */
function tellListeners(run: Run, { name }: AgentEvent): boolean {
  let heard = false;
  for (const state of activeStates(run.agent)) {
    for (const listener of state.listeners) {
      if (!matchesEvent(listener.events, name)) continue;
      heard = true;
      run.looping?.add(state.id);
      perform(run, listener.do, state, "do", "listen", listener.index);
    }
  }
  return heard;
}

/** The listeners and a step for one event. Returns whether it is to be offered again. */
function deliver(run: Run, event: AgentEvent, raised: boolean): boolean {
  const { name } = event;
  run.event = event;
  const heard = event.until === undefined && tellListeners(run, event);
  const taken = step(run, "onEvent");
  run.event = undefined;
  const buffer = taken || raised ? undefined : run.plan.events.get(name)?.buffer;
  if (buffer) event.until ??= run.time + measure(run, buffer, run.plan.root, "buffer");
  if (run.traced) {
    run.emit({
      type: "event",
      name,
      outcome: buffer ? "buffered" : taken || heard ? "handled" : "dropped",
      raised,
      heard,
    });
  }
  return buffer !== undefined;
}

function settleOnce(run: Run): boolean {
  if (run.plan.hasImmediate && step(run, "immediate")) return true;
  const event = run.agent.extras?.raised.shift();
  if (event) deliver(run, event, true);
  return event !== undefined;
}

function reportLoop(run: Run): void {
  const ids = [...run.looping!];
  if (run.agent.extras) run.agent.extras.raised = [];
  // Every later settle of the same tick meets the same loop.
  if (run.errors?.some((error) => error.problem.code === "endless-loop")) return;
  run.at(run.plan.byId.get(ids[0]!) ?? run.plan.root, "");
  run.report("endless-loop", { limit: LIMITS.settleSteps, names: ids.map((id) => `"${id}"`).join(", ") });
}

export function settle(run: Run): void {
  for (let steps = 1; settleOnce(run); steps++) {
    if (steps === LIMITS.settleSteps - WATCHED_STEPS) run.looping = new Set();
    if (steps <= LIMITS.settleSteps) continue;
    reportLoop(run);
    break;
  }
  run.looping = undefined;
}

/** Offers the events that were waiting when the tick began. Those that are buffered go back, ahead of newer ones. */
export function deliverWaiting(run: Run, waiting: readonly AgentEvent[]): void {
  const kept: AgentEvent[] = [];
  for (const event of waiting) {
    if (event.until !== undefined && !(run.time <= event.until + TOLERANCE)) {
      if (run.traced) run.emit({ type: "event", name: event.name, outcome: "dropped", raised: false, heard: false });
      continue;
    }
    if (deliver(run, event, false)) kept.push(event);
    settle(run);
  }
  const extras = run.agent.extras!;
  if (kept.length > 0) extras.events = kept.concat(extras.events);
}
