// Exits and enters states, once it has been decided which.

import { isBelow, type PlanState, type PlanTransition } from "../../compiler/plan/plan.ts";
import { badge, enteredAtSlot, STATE_TICKS } from "../../compiler/plan/slots.ts";
import { activeStates, finishedAs, finishState } from "./active.ts";
import { stopClock } from "./clocks.ts";
import { DelayedCalls } from "./delayed-calls.ts";
import { callBound, callGame, perform, startClock } from "./hooks.ts";
import { waitingEvents } from "./inbox.ts";
import { setWord } from "./memory.ts";
import { HAS_EVENTS, HAS_OWNED } from "./mode.ts";
import { type Body, extrasOf, NONE, type Owned, outcomeOf } from "./model.ts";
import type { Run } from "./run.ts";
import type { Selection } from "./select.ts";
import type { Cause, Via } from "./trace.ts";
import { abort } from "./tree.ts";

/** Everything below `domain` exits, and what was `chosen` is entered. */
export interface Move {
  domain: PlanState | undefined;
  chosen: Selection["chosen"];
  cause: Cause;
  transition?: PlanTransition;
}

/** Makes a state active, with nothing left in its slots from the states that share them. */
export function occupy(run: Run, state: PlanState): void {
  setWord(run, state.lane, badge(state));
  setWord(run, state.lane + STATE_TICKS, 0);
  run.numbers[run.base + enteredAtSlot(state)] = run.time;
  for (const node of state.treeNodes) setWord(run, node.runningSlot, 0);
  for (const transition of state.transitions) if (transition.for) stopClock(run, transition.for.slot);
  if (state.parent && state.parent.historySlot >= 0) setWord(run, state.parent.historySlot, badge(state));
}

export function enterState(run: Run, state: PlanState, cause: Cause, via?: Via, from = ""): void {
  occupy(run, state);
  if (run.traced) run.emit({ type: "enter", node: state.id, cause, via });
  run.fromState = from;
  perform(run, state.enter, state, "enter");
  run.fromState = "";
  if (run.program.bound) callBound(run, state, "enter", from);
  if (state.cooldown) startClock(run, state.cooldown, state);
  for (const clock of state.entryClocks) startClock(run, clock, state);
  if (state.final && state.parent) finishState(run, state.parent, outcomeOf(state.final), state);
}

export function exitState(run: Run, state: PlanState, cause: Cause, to = ""): void {
  const hadFinished = finishedAs(run, state) !== NONE;
  if (state.tree) abort(run, state.tree);
  if (run.traced) run.emit({ type: "exit", node: state.id, cause });
  run.toState = to;
  perform(run, state.exit, state, "exit");
  run.toState = "";
  if (run.program.bound) callBound(run, state, "exit", to);
  if (run.mode & HAS_OWNED) cleanUp(run, state);
  if (hadFinished && state.historySlot >= 0) setWord(run, state.historySlot, 0);
  setWord(run, state.lane, 0);
  run.standing[state.lane] = 0;
}

/** What game code has registered for a state, which has to be active. */
export function ownedBy(agent: Body, state: PlanState): Owned {
  const extras = extrasOf(agent);
  agent.mode |= HAS_OWNED;
  extras.owned ??= new Map();
  const owned = extras.owned.get(state) ?? { cleanUps: [], delayed: new DelayedCalls() };
  extras.owned.set(state, owned);
  return owned;
}

export function cleanUp(run: Run, state: PlanState): void {
  const owned = run.agent.extras!.owned!;
  const cleanUps = owned.get(state)?.cleanUps;
  while (cleanUps?.length) callGame(run, cleanUps.pop()!.call, state, "onExit");
  owned.delete(state);
  if (owned.size === 0) run.mode &= ~HAS_OWNED;
}

/** The active states below a domain, in the order that they would exit. */
export function exitOrder(run: Run, domain: PlanState): PlanState[] {
  return activeStates(run)
    .filter((state) => isBelow(domain, state))
    .reverse();
}

function firstLeaf(states: readonly PlanState[]): string {
  return states.find((state, at) => states[at + 1]?.parent !== state)?.id ?? "";
}

/** Carries out moves together: all the exits, each `do`, then all the entries. */
export function applyMoves(run: Run, moves: readonly Move[]): void {
  const moveAbove = (state: PlanState): Move | undefined =>
    moves.find(({ domain }) => domain && isBelow(domain, state));
  const exiting = activeStates(run).filter(moveAbove);
  const chosen =
    moves.length === 1
      ? moves[0]!.chosen
      : moves.flatMap((move) => move.chosen).sort((a, b) => a.state.index - b.state.index);
  const entering = chosen.map(({ state }) => state);
  const from = firstLeaf(exiting);
  const to = firstLeaf(entering);

  for (const state of exiting.reverse()) exitState(run, state, moveAbove(state)!.cause, to);
  for (const { transition } of moves) {
    if (!transition) continue;
    const { source, trigger, index } = transition;
    run.looping?.add(source.id);
    if (isCompletion(trigger) && !exiting.includes(source)) setWord(run, source.lane, badge(source));
    perform(run, transition.do, source, "do", "transitions", index);
  }
  for (const { state, via } of chosen) enterState(run, state, moveAbove(state)!.cause, via, from);
  announce(run, exiting, entering);
}

export function isCompletion(trigger: PlanTransition["trigger"]): boolean {
  return trigger === "done" || trigger === "success" || trigger === "failure";
}

export function announce(run: Run, exited: readonly PlanState[], entered: readonly PlanState[]): void {
  const { agent } = run;
  const listeners = agent.extras?.changeListeners?.list;
  if (!listeners || exited.length + entered.length === 0) return;
  const change = { exited: exited.map((state) => state.id), entered: entered.map((state) => state.id) };
  for (const listener of listeners) callGame(run, () => listener(change, agent), run.plan.root, "onChange");
}

/** Exits every state, the root last. `ending` is the agent's mode from then on. */
export function end(run: Run, ending: number): void {
  const { agent } = run;
  const exiting = activeStates(agent).reverse();
  for (const state of exiting) exitState(run, state, { kind: "end" });
  agent.mode |= ending;
  if (agent.mode & HAS_EVENTS) waitingEvents(agent);
  if (agent.extras) Object.assign(agent.extras, { events: [], raised: [], overflowed: undefined });
  announce(run, exiting, []);
}
