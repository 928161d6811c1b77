// Exits and enters states, once it has been decided which.

import { HAS_EVENTS, HAS_LISTENERS } from "../../compiler/plan/mode.ts";
import { NONE, outcomeOf } from "../../compiler/plan/outcome.ts";
import { isBelow, isCompletion, type PlanState, type PlanTransition } from "../../compiler/plan/plan.ts";
import { enteredAtSlot, STATE_TICKS, stateTag } from "../../compiler/plan/slots.ts";
import type { Cause, Via } from "../trace.ts";
import { activeStates, finishedAs, finishState, setPreviousState } from "./active.ts";
import { giveClaimBack, reserve, takeClaim } from "./claims.ts";
import { coolsOnExit, stopClock } from "./clocks.ts";
import { arm, disarm } from "./delays.ts";
import type { ExecutionContext } from "./execution-context.ts";
import { callBound, callGame, cleanUp, mayHaveCallbacks } from "./game-calls.ts";
import { perform, startClock } from "./hooks.ts";
import { waitingEvents } from "./inbox.ts";
import { setWord } from "./memory.ts";
import type { AgentEvent } from "./model.ts";
import type { Selection } from "./select.ts";
import { leaveSquad } from "./squad.ts";
import { abort } from "./tree.ts";

/** Everything below `domain` exits, and what was `chosen` is entered. */
export interface Move {
  domain: PlanState | undefined;
  chosen: Selection["chosen"];
  cause: Cause;
  transition?: PlanTransition;
  /** The event that armed the transition, if it has waited for its `delay`. */
  armedBy?: AgentEvent;
}

/** Makes a state active, with nothing left in its slots from the states that share them. */
export function occupy(exec: ExecutionContext, state: PlanState, previous: string): void {
  setWord(exec, state.lane, stateTag(state));
  setWord(exec, state.lane + STATE_TICKS, 0);
  exec.numbers[exec.base + enteredAtSlot(state)] = exec.time;
  for (const node of state.treeNodes) setWord(exec, node.runningSlot, 0);
  for (const transition of state.transitions) if (transition.for) stopClock(exec, transition.for.slot);
  for (const delay of state.delays) disarm(exec, delay);
  setPreviousState(exec, state, previous);
  if (state.parent && state.parent.historySlot >= 0) setWord(exec, state.parent.historySlot, stateTag(state));
}

export function enterState(
  exec: ExecutionContext,
  state: PlanState,
  cause: Cause,
  via?: Via,
  from = "",
  key?: unknown,
): void {
  occupy(exec, state, from);
  if (exec.traced) exec.emit({ type: "enter", node: state.id, cause, via });
  if (state.claim) takeClaim(exec, state, key);
  exec.fromState = from;
  perform(exec, state.enter, state, "enter");
  exec.fromState = "";
  if (exec.program.bound) callBound(exec, state, "enter", from);
  if (state.cooldown && state.cooldownFrom === "enter") startClock(exec, state.cooldown, state);
  for (const clock of state.entryClocks) startClock(exec, clock, state);
  if (state.final && state.parent) finishState(exec, state.parent, outcomeOf(state.final), state);
}

export function exitState(exec: ExecutionContext, state: PlanState, cause: Cause, to = ""): void {
  const outcome = finishedAs(exec, state);
  if (state.tree) abort(exec, state.tree);
  if (exec.traced) exec.emit({ type: "exit", node: state.id, cause });
  exec.toState = to;
  perform(exec, state.exit, state, "exit");
  exec.toState = "";
  if (exec.program.bound) callBound(exec, state, "exit", to);
  if (mayHaveCallbacks(exec)) cleanUp(exec, state);
  if (state.claim) giveClaimBack(exec, state);
  if (state.cooldown && coolsOnExit(state, outcome)) startClock(exec, state.cooldown, state);
  if (outcome !== NONE && state.historySlot >= 0) setWord(exec, state.historySlot, 0);
  // The states that share these slots expect them to be empty.
  for (const delay of state.delays) disarm(exec, delay);
  setPreviousState(exec, state, undefined);
  setWord(exec, state.lane, 0);
  exec.standing[state.lane] = 0;
}

/** The active states below a domain, in the order that they would exit. */
export function exitOrder(exec: ExecutionContext, domain: PlanState): PlanState[] {
  return activeStates(exec)
    .filter((state) => isBelow(domain, state))
    .reverse();
}

function firstLeaf(states: readonly PlanState[]): string {
  return states.find((state, at) => states[at + 1]?.parent !== state)?.id ?? "";
}

/** Game code that runs between the test of a claim and the entry may tick or spawn another member, who must find no place. */
export function reservePlaces(exec: ExecutionContext, chosen: Move["chosen"], isReserved: boolean): void {
  for (const { state, key } of chosen) if (key !== undefined) reserve(exec, state.claim!, key, isReserved);
}

/** Carries out moves together: all the exits, each `do`, then all the entries. */
export function applyMoves(exec: ExecutionContext, moves: readonly Move[]): void {
  const moveAbove = (state: PlanState): Move | undefined =>
    moves.find(({ domain }) => domain && isBelow(domain, state));
  const exiting = activeStates(exec).filter(moveAbove);
  const chosen =
    moves.length === 1
      ? moves[0]!.chosen
      : moves.flatMap((move) => move.chosen).sort((a, b) => a.state.index - b.state.index);
  const entering = chosen.map(({ state }) => state);
  const from = firstLeaf(exiting);
  const to = firstLeaf(entering);

  // A listener that is added in the middle of a change hears only of later ones.
  const isHeard = (exec.mode & HAS_LISTENERS) !== 0;
  const hasClaims = exec.plan.claims.length > 0;
  if (hasClaims) reservePlaces(exec, chosen, true);
  for (const state of exiting.reverse()) exitState(exec, state, moveAbove(state)!.cause, to);
  for (const { transition, armedBy } of moves) {
    if (!transition) continue;
    const { source, trigger, index, delay } = transition;
    exec.looping?.add(source.id);
    if (isCompletion(trigger) && !exiting.includes(source)) setWord(exec, source.lane, stateTag(source));
    if (armedBy) {
      disarm(exec, delay!);
      exec.event = armedBy;
    } else if (delay && !exiting.includes(source)) arm(exec, delay);
    perform(exec, transition.do, source, "do", "transitions", index);
    if (armedBy) exec.event = undefined;
  }
  for (const { state, via, key } of chosen) enterState(exec, state, moveAbove(state)!.cause, via, from, key);
  if (hasClaims) reservePlaces(exec, chosen, false);
  if (isHeard) announce(exec, exiting, entering);
}

export function announce(exec: ExecutionContext, exited: readonly PlanState[], entered: readonly PlanState[]): void {
  const { agent } = exec;
  const listeners = agent.extras?.changeListeners?.list;
  if (!listeners || exited.length + entered.length === 0) return;
  const change = { exited: exited.map((state) => state.id), entered: entered.map((state) => state.id) };
  for (const listener of listeners) callGame(exec, () => listener(change, agent), exec.plan.root, "onChange");
}

/** What is left to do once every state has exited. */
export function closeAgent({ agent }: ExecutionContext, tellListeners: () => void): void {
  if (agent.mode & HAS_EVENTS) waitingEvents(agent);
  if (agent.extras) Object.assign(agent.extras, { events: [], raised: [], overflowed: undefined });
  tellListeners();
  leaveSquad(agent);
}

/** Exits every state, the root last. `ending` is the agent's mode from then on. */
export function end(exec: ExecutionContext, ending: number): void {
  const { agent } = exec;
  const exiting = activeStates(agent).reverse();
  const isHeard = (agent.mode & HAS_LISTENERS) !== 0;
  for (const state of exiting) exitState(exec, state, { kind: "end" });
  agent.mode |= ending;
  closeAgent(exec, () => isHeard && announce(exec, exiting, []));
}
