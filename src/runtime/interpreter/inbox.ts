// The events that wait for an agent's next tick. Mostly there is one, with no payload, and its number is kept in the
// agent's mode: that makes no garbage, and touches no memory that the tick would not. Otherwise they are in a list.

import { LIMITS } from "../../compiler/graph/limits.ts";
import { ENDED, EVENT_SHIFT, HAS_EVENTS, PASSED_OVER, PAUSED, WATCHED } from "../../compiler/plan/mode.ts";
import { eventPatternsOf } from "../../compiler/plan/plan.ts";
import { TOLERANCE } from "../../compiler/plan/time.ts";
import type { Agent } from "../api.ts";
import { executionOf, operate, record } from "./calls.ts";
import type { ExecutionContext } from "./execution-context.ts";
import type { Payload } from "./input.ts";
import { type AgentEvent, type AgentState, extrasOf, hasEnded, newEvent, type Program } from "./model.ts";

const WITHOUT_EVENT = (1 << EVENT_SHIFT) - 1;
/** A game that makes up names as it goes must not have them all remembered. */
const MOST_PLAIN_EVENTS = 1000;
const ASLEEP = PAUSED | PASSED_OVER;
/**
 * An agent that is about to tick takes even an event that its graph cannot handle, since a trace shows it and a swap may
 * come first. With this many waiting it is no longer about to tick.
 */
const SHORT_INBOX = 256;

/** 0 for an event that needs an object of its own. */
function numberFor({ plainEvents, plan }: Program, name: string): number {
  const { numbers, events } = plainEvents;
  if (typeof name !== "string" || name === "" || numbers.size >= MOST_PLAIN_EVENTS) return 0;
  const number = plan.events.get(name)?.buffer ? 0 : events.push(newEvent(name));
  numbers.set(name, number);
  return number;
}

/** Whether an event with no payload could be kept in the mode. If not, it has yet to be checked and posted. */
export function postPlain(agent: AgentState, name: string): boolean {
  const { mode } = agent;
  if (mode & (ENDED | ASLEEP | WATCHED | HAS_EVENTS)) return false;
  const { program } = agent.groupState;
  const number = program.plainEvents.numbers.get(name) ?? numberFor(program, name);
  if (number > 0) agent.mode = mode | HAS_EVENTS | (number << EVENT_SHIFT);
  return number > 0;
}

/** All of them, as the list. */
export function waitingEvents(agent: AgentState): AgentEvent[] {
  const { events } = extrasOf(agent);
  const number = agent.mode >> EVENT_SHIFT;
  if (number > 0) events.push(agent.groupState.program.plainEvents.events[number - 1]!);
  agent.mode &= WITHOUT_EVENT;
  return events;
}

/** Whether a listener, a transition or a wait, in any state, matches the event. */
export function canHandle(program: Program, name: string): boolean {
  program.eventPatterns ??= new Set(program.plan.states.flatMap(eventPatternsOf));
  const patterns = program.eventPatterns;
  for (let dot = name.indexOf("."); dot >= 0; dot = name.indexOf(".", dot + 1)) {
    if (patterns.has(name.slice(0, dot))) return true;
  }
  return patterns.has(name) || patterns.has("*");
}

/** Once for each name, or a game that sends one in each frame would get an error in each. */
function reportOverflow(agent: AgentState, name: string): void {
  const extras = extrasOf(agent);
  extras.overflowed ??= new Set();
  if (extras.overflowed.has(name)) return;
  if (extras.overflowed.size < MOST_PLAIN_EVENTS) extras.overflowed.add(name);
  const values = { name, limit: LIMITS.waitingEvents };
  const report = (exec: ExecutionContext): void => {
    exec.at(exec.plan.root, "");
    exec.report("too-many-events", values);
  };
  operate(agent, report, undefined);
}

export function post(agent: AgentState, event: AgentEvent): void {
  if (hasEnded(agent)) return;
  const { name, payload } = event;
  const events = waitingEvents(agent);
  // A tick under way leaves the events that it delivers in the list until it has been through them all.
  const exec = events.length < SHORT_INBOX ? undefined : executionOf(agent);
  const waiting = events.length - (exec ? exec.offered - exec.kept : 0);
  if ((agent.mode & ASLEEP || waiting >= SHORT_INBOX) && !canHandle(agent.groupState.program, name)) return;
  if (waiting >= LIMITS.waitingEvents) reportOverflow(agent, name);
  else {
    if (agent.mode & WATCHED) record(agent, { kind: "send", name, payload });
    events.push(event);
    agent.mode |= HAS_EVENTS;
  }
}

/** For a payload that was not written for this very graph, whose other fields are no slips of a programmer's. */
export function knownFields(agent: Agent, payload: Payload | undefined): Record<string, unknown> | undefined {
  const { fields } = (agent as AgentState).plan;
  return payload && Object.fromEntries(payload.filter(([name]) => fields.has(name)));
}

/** The call that a delayed event stands for. It is checked again, since a swap meanwhile may have changed the fields. */
export function sender(agent: AgentState, { name, payload }: AgentEvent): () => void {
  return () => agent.send(name, knownFields(agent, payload));
}

/** Counts them as a tick begins. One that is in the mode is taken out. */
export function takeWaiting(exec: ExecutionContext): void {
  const { mode } = exec;
  const number = mode >> EVENT_SHIFT;
  const listed = number > 0 ? 0 : exec.agent.extras!.events.length;
  if (listed === 0) exec.mode = mode & WITHOUT_EVENT & ~HAS_EVENTS;
  exec.waiting = listed - number;
}

/** The next of those that `takeWaiting` counted, and that has not run out. */
export function nextWaiting(exec: ExecutionContext): AgentEvent | undefined {
  const { waiting } = exec;
  if (waiting > 0) return nextListed(exec);
  exec.waiting = 0;
  return waiting < 0 ? exec.program.plainEvents.events[-waiting - 1] : undefined;
}

function nextListed(exec: ExecutionContext): AgentEvent | undefined {
  const extras = exec.agent.extras!;
  const { events } = extras;
  while (exec.offered < exec.waiting) {
    const event = events[exec.offered++]!;
    if (event.until === undefined || exec.time <= event.until + TOLERANCE) return event;
    if (exec.traced) exec.emit({ type: "event", name: event.name, outcome: "dropped", raised: false, heard: false });
  }
  let { kept } = exec;
  for (let at = exec.waiting; at < events.length; at++) events[kept++] = events[at]!;
  // Setting the length is several times slower.
  while (events.length > kept) events.pop();
  if (kept < LIMITS.waitingEvents) extras.overflowed = undefined;
  if (kept === 0) exec.mode &= ~HAS_EVENTS;
  exec.waiting = exec.offered = exec.kept = 0;
  return undefined;
}

/** The latest of those keeps its place. One that is buffered already keeps its time too. */
export function keepWaiting(exec: ExecutionContext, until: number): void {
  const { events } = exec.agent.extras!;
  const event = events[exec.offered - 1]!;
  events[exec.kept++] = event.until === undefined ? newEvent(event.name, event.payload, until) : event;
}
