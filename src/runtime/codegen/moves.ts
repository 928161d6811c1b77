// What stops a move, and the exits and entries that it is made of.

import { HAS_LISTENERS, HAS_OWNED } from "../../compiler/plan/mode.ts";
import { NONE, outcomeOf } from "../../compiler/plan/outcome.ts";
import {
  isBelow,
  isCompletion,
  type PlanState,
  type PlanTransition,
  possibleHolders,
} from "../../compiler/plan/plan.ts";
import { enteredAtSlot, STATE_TICKS, stateTag } from "../../compiler/plan/slots.ts";
import { DOING, ENTERING, EXITING } from "../interpreter/handover.ts";
import { finish, perform, startClock, using } from "./hooks.ts";
import { certainEntries, choose, wayDown } from "./selection.ts";
import { type CodeWriter, END } from "./source.ts";
import {
  hasPassed,
  isActive,
  join,
  lines,
  MODE,
  nodeRef,
  resultOf,
  slot,
  TIME,
  transitionRef,
  when,
  word,
} from "./text.ts";

export const hasArrived = ({ targets }: PlanTransition): string => join(targets, isActive, "&&");

export function testWhen(source: CodeWriter, transition: PlanTransition, use: (code: string) => string): string {
  return using(source, transition.when, [transition.source, "when", "transitions", transition.index], use);
}

/** Code that goes through a state's descendants, in the order of exits or else of entries. `own` may END it. */
function forDescendants(
  source: CodeWriter,
  name: string,
  state: PlanState,
  own: (child: PlanState) => string,
  entering = false,
  ended = END,
): string {
  if (state.children.length === 0) return "";
  const visit = (child: PlanState): string => {
    const below = forDescendants(source, name, child, own, entering);
    return entering ? own(child) + below : below + own(child);
  };
  const call = source.call(`${name}Below`, state, () =>
    source.dispatch(state, state.children.map(visit), entering, !entering),
  );
  return ended ? `if(${call})${ended}` : `${call};`;
}

/** Returns false from the function that it is in, if a hold or a `canExit` keeps what is below `domain` active. */
export function obstacles(source: CodeWriter, domain: PlanState, transition?: PlanTransition): string {
  const holds = join(possibleHolders(domain, transition), (holder) =>
    when(
      hasArrived(holder) + (holder.after ? `&&${hasPassed(holder.after.slot)}` : ""),
      testWhen(source, holder, (code) => `if(${code})return false;`),
    ),
  );
  if (transition?.force || !source.lockable.has(domain)) return holds;
  const locks = (state: PlanState): string =>
    state.canExit ? using(source, state.canExit, [state, "canExit"], (code) => `if(!${code})${END}`) : "";
  return holds + forDescendants(source, "isLocked", domain, locks, false, "return false;");
}

/** Code that is used in several places is written out in each only while it is short. */
function shared(source: CodeWriter, purpose: string, state: PlanState, isShort: boolean, code: () => string): string {
  return isShort ? code() : `${source.call(purpose, state, code)};`;
}

function exit(source: CodeWriter, state: PlanState): string {
  const { tree, lane, historySlot } = state;
  const { hosts } = source.plan;
  const finished = source.local();
  return shared(source, "exit", state, state.exit.length === 0, () =>
    lines(
      historySlot >= 0 && `${finished}=${resultOf(state)};`,
      tree && `abort(run,${nodeRef(tree)});`,
      perform(source, state.exit, [state, "exit"]),
      hosts.length > 0 && `if(${MODE}&${HAS_OWNED})cleanUp(run,${nodeRef(state)});`,
      historySlot >= 0 && `if(${finished}!==${NONE})${word(historySlot)}=0;`,
      `${word(lane)}=standing[${lane}]=0;`,
    ),
  );
}

function enter(source: CodeWriter, state: PlanState): string {
  const { lane, cooldown, final, entryClocks, treeNodes } = state;
  const parent = state.parent!;
  const clocks = cooldown ? [cooldown, ...entryClocks] : entryClocks;
  const isShort = state.enter.length + treeNodes.length + clocks.length === 0;
  return shared(source, "enter", state, isShort, () =>
    lines(
      `${word(lane)}=${stateTag(state)};${word(lane + STATE_TICKS)}=0;${slot(enteredAtSlot(state))}=${TIME};`,
      join(treeNodes, (node) => `${word(node.runningSlot)}=0;`),
      join(state.transitions, (transition) => (transition.for ? `${slot(transition.for.slot)}=NaN;` : "")),
      parent.historySlot >= 0 && `${word(parent.historySlot)}=${stateTag(state)};`,
      perform(source, state.enter, [state, "enter"]),
      join(clocks, (clock) => startClock(source, clock, state)),
      final && finish(parent, outcomeOf(final)),
    ),
  );
}

/** Between a transition's source and its domain, it is known which states are active. */
function exits(source: CodeWriter, domain: PlanState, from: PlanState): string {
  const known = (isBelow(domain, from) && wayDown(domain, from)) || [];
  const own = (state: PlanState): string => exit(source, state);
  return forDescendants(source, "exit", known.at(-1) ?? domain, own, false, "") + join(known.reverse(), own);
}

/** Exits what is below `domain`, and enters what was chosen there. `inPhases` does the one that `phase` asks for. */
export function change(
  source: CodeWriter,
  domain: PlanState | undefined,
  transition?: PlanTransition,
  inPhases = false,
): string {
  const phase = (bit: number, code: string): string => (inPhases ? when(`phase&${bit}`, code) : code);
  let between = "";
  if (transition) {
    const { source: from, trigger, index } = transition;
    if (isCompletion(trigger) && !isBelow(domain!, from)) between = `${word(from.lane)}=${stateTag(from)};`;
    between = phase(DOING, between + perform(source, transition.do, [from, "do", "transitions", index]));
  }
  if (!domain) return between;
  const certain = transition && certainEntries(transition);
  const moved = transition ? transitionRef(transition) : `{domain:${nodeRef(domain)}}`;
  const interpreted = `${join(certain ?? [], choose)}apply(run,[${moved}]);`;
  if (source.plan.readsChange) return interpreted;
  const own = (state: PlanState): string => enter(source, state);
  const entries = certain ? join(certain, own) : forDescendants(source, "enter", domain, own, true, "");
  const moves =
    phase(EXITING, exits(source, domain, transition?.source ?? domain)) + between + phase(ENTERING, entries);
  return inPhases ? moves : `if(${MODE}&${HAS_LISTENERS}){${interpreted}}else{${moves}}`;
}

/** The call that moves to what was chosen below a domain, unless something stops it. */
export function move(source: CodeWriter, domain: PlanState): string {
  return source.call("move", domain, () => obstacles(source, domain) + change(source, domain) + END);
}
