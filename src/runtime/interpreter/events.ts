// Events, and the settling that follows everything an agent does.
import { LIMITS } from "../../compiler/graph/limits.ts";
import { activeStates } from "./active.ts";
import { TOLERANCE } from "./clocks.ts";
import { measure, perform } from "./hooks.ts";
import { HAS_EVENTS, HAS_RAISED } from "./mode.ts";
import { type AgentEvent, newEvent } from "./model.ts";
import type { Run } from "./run.ts";
import { matchesEvent, step } from "./step.ts";

/** How many of an endless settle's last steps are watched, to name the states in its loop. */
const WATCHED_STEPS = 100;

/** Whether any listener heard it. */
function tellListeners(run: Run, { name }: AgentEvent): boolean {
  const { compiled } = run;
  if (compiled && !run.looping) return compiled.listen();
  let heard = false;
  for (const state of activeStates(run)) {
    for (const listener of state.listeners) {
      if (!matchesEvent(listener.events, name)) continue;
      heard = true;
      run.looping?.add(state.id);
      perform(run, listener.do, state, "do", "listen", listener.index);
    }
  }
  return heard;
}

/** The listeners and a step for one event. Returns the event as it is to be offered again, if it is buffered. */
function deliver(run: Run, event: AgentEvent, raised: boolean, mayBuffer: boolean): AgentEvent | undefined {
  const { name } = event;
  run.event = event;
  const heard = event.until === undefined && tellListeners(run, event);
  const taken = step(run, "onEvent");
  run.event = undefined;
  const buffer = taken || !mayBuffer ? undefined : run.plan.events.get(name)?.buffer;
  const until = buffer && (event.until ?? run.time + measure(run, buffer, run.plan.root, "buffer"));
  if (run.traced) {
    run.emit({
      type: "event",
      name,
      outcome: buffer ? "buffered" : taken || heard ? "handled" : "dropped",
      raised,
      heard,
    });
  }
  return buffer && (until === event.until ? event : newEvent(name, event.payload, until));
}

function stepImmediate(run: Run): boolean {
  return run.plan.hasImmediate && step(run, "immediate");
}

function deliverRaised(run: Run): boolean {
  if (!(run.mode & HAS_RAISED)) return false;
  const event = run.agent.extras!.raised.shift();
  if (event) deliver(run, event, true, false);
  else run.mode &= ~HAS_RAISED;
  return event !== undefined;
}

function giveUp(run: Run, limit: number): void {
  const ids = [...(run.looping ?? [])];
  run.hasGivenUp = true;
  // A call that the tick queued may meet the same loop.
  if (run.errors?.some((error) => error.problem.code === "endless-loop")) return;
  run.at(run.plan.byId.get(ids[0]!) ?? run.plan.root, "");
  run.report("endless-loop", {
    limit,
    names: (ids.length > 0 ? ids : [run.node.id]).map((id) => `"${id}"`).join(", "),
  });
}

export function settle(run: Run): void {
  const took = stepImmediate(run);
  if (took || run.mode & HAS_RAISED) settleOn(run, took);
}

/** The rest of a settle, after a first step that `took` something or did not. */
export function settleOn(run: Run, took: boolean): void {
  if (run.settling !== run.row) {
    run.settling = run.row;
    run.steps = 0;
    run.hasGivenUp = false;
  }
  const most = Math.min(LIMITS.settleSteps, LIMITS.freeSteps + Math.max(0, LIMITS.tickSteps - run.steps));
  let steps = 0;
  while (!run.hasGivenUp && (took || deliverRaised(run))) {
    if (++steps > most) giveUp(run, most < LIMITS.settleSteps ? LIMITS.tickSteps : most);
    else {
      if (steps >= most - WATCHED_STEPS) run.looping ??= new Set();
      took = stepImmediate(run);
    }
  }
  if (run.hasGivenUp && run.agent.extras) run.agent.extras.raised = [];
  run.steps += Math.max(0, steps - LIMITS.freeSteps);
  run.looping = undefined;
}

/** Offers what `takeWaiting` found when the tick began. */
export function deliverWaiting(run: Run, waiting: number): void {
  if (waiting > 0) deliverListed(run, waiting);
  else {
    deliver(run, run.program.plainEvents.events[-waiting - 1]!, false, false);
    settle(run);
  }
}

/** Those that are buffered keep their place. */
function deliverListed(run: Run, count: number): void {
  const { agent } = run;
  const { events } = agent.extras!;
  let kept = 0;
  for (let at = 0; at < count; at++) {
    const event = events[at]!;
    run.delivered = at + 1 - kept;
    if (event.until === undefined || run.time <= event.until + TOLERANCE) {
      const buffered = deliver(run, event, false, true);
      if (buffered) events[kept++] = buffered;
      if (!(run.hasGivenUp && run.settling === run.row)) settle(run);
    } else if (run.traced)
      run.emit({ type: "event", name: event.name, outcome: "dropped", raised: false, heard: false });
  }
  run.delivered = 0;
  for (let at = count; at < events.length; at++) events[kept++] = events[at]!;
  // Setting the length is several times slower.
  while (events.length > kept) events.pop();
  if (kept < LIMITS.waitingEvents) agent.extras!.overflowed = undefined;
  if (kept === 0) run.mode &= ~HAS_EVENTS;
}
