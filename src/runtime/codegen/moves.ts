// What stops a move, and the exits and entries that it is made of.
import { isCompletion } from "../engine/change.ts";
import { HAS_LISTENERS, HAS_OWNED, NONE, outcomeOf } from "../engine/model.ts";
import { possibleHolders } from "../engine/step.ts";
import { isBelow, type PlanState, type PlanTransition } from "../plan/plan.ts";
import { ENTERED_AT, RESULT, STATE_TICKS } from "../plan/slots.ts";
import { perform, startClock, using } from "./hooks.ts";
import { hasPassed, isActive, join, nodeRef, type Source, slot, TIME, transitionRef, when } from "./source.ts";

export const hasArrived = ({ targets }: PlanTransition): string => join(targets, isActive, "&&");

export function testWhen(source: Source, transition: PlanTransition, use: (code: string) => string): string {
  return using(source, transition.when, [transition.source, "when", "transitions", transition.index], use);
}

/** The call of a function that goes through a state's descendants, in the order of exits or else of entries. */
function forDescendants(
  source: Source,
  name: string,
  state: PlanState,
  own: (child: PlanState) => string,
  entering = false,
): string {
  const visit = (child: PlanState): string => {
    const below =
      child.children.length > 0 ? `if(${forDescendants(source, name, child, own, entering)})return true;` : "";
    return entering ? own(child) + below : below + own(child);
  };
  return source.call(`${name}Below`, state, () =>
    source.dispatch(state, name, state.children.map(visit), entering, !entering),
  );
}

/** Returns false from the function that it is in, if a hold or a `canExit` keeps what is below `domain` active. */
export function obstacles(source: Source, domain: PlanState, transition?: PlanTransition): string {
  const holds = join(possibleHolders(domain, transition), (holder) =>
    when(
      hasArrived(holder) + (holder.after ? `&&${hasPassed(holder.after.slot)}` : ""),
      testWhen(source, holder, (code) => `if(${code})return false;`),
    ),
  );
  if (transition?.force || !source.lockable.has(domain)) return holds;
  const locks = (state: PlanState): string =>
    state.canExit ? using(source, state.canExit, [state, "canExit"], (code) => `if(!${code})return true;`) : "";
  return `${holds}if(${forDescendants(source, "isLocked", domain, locks)})return false;`;
}

function exit(source: Source, state: PlanState): string {
  const { tree, lane, historySlot } = state;
  const finished = source.local();
  return [
    historySlot >= 0 && `${finished}=${slot(lane + RESULT)};`,
    tree && `abort(run,${nodeRef(tree)});`,
    perform(source, state.exit, [state, "exit"]),
    `if(a.mode&${HAS_OWNED})cleanUp(run,${nodeRef(state)});`,
    historySlot >= 0 && `if(${finished}!==${NONE})${slot(historySlot)}=0;`,
    `${slot(lane)}=0;run.standing[${lane}]=0;`,
  ]
    .filter(Boolean)
    .join("");
}

function enter(source: Source, state: PlanState): string {
  const { lane, index, cooldown, final } = state;
  const parent = state.parent!;
  return [
    `${slot(lane)}=${index + 1};${slot(lane + ENTERED_AT)}=${TIME};${slot(lane + STATE_TICKS)}=0;${slot(lane + RESULT)}=${NONE};`,
    join(state.treeNodes, (node) => `${slot(node.runningSlot)}=0;`),
    join(state.transitions, (transition) => (transition.for ? `${slot(transition.for.slot)}=NaN;` : "")),
    parent.historySlot >= 0 && `${slot(parent.historySlot)}=${index + 1};`,
    perform(source, state.enter, [state, "enter"]),
    join([...(cooldown ? [cooldown] : []), ...state.entryClocks], (clock) => startClock(source, clock, state)),
    final && `finishState(run,${nodeRef(parent)},${outcomeOf(final)});`,
  ]
    .filter(Boolean)
    .join("");
}

/** Exits what is below `domain`, enters what was chosen there, and returns true. */
export function change(source: Source, domain: PlanState | undefined, transition?: PlanTransition): string {
  let between = "";
  if (transition) {
    const { source: from, trigger, index } = transition;
    if (isCompletion(trigger) && !isBelow(domain!, from)) between = `${slot(from.lane + RESULT)}=${NONE};`;
    between += perform(source, transition.do, [from, "do", "transitions", index]);
  }
  if (!domain) return `${between}return true`;
  const interpreted = `return apply(run,[${transition ? transitionRef(transition) : `{domain:${nodeRef(domain)}}`}]);`;
  if (source.plan.readsChange) return interpreted;
  const exits = forDescendants(source, "exit", domain, (state) => exit(source, state));
  const entries = forDescendants(source, "enter", domain, (state) => enter(source, state), true);
  return `if(a.mode&${HAS_LISTENERS})${interpreted}${exits};${between}${entries};return true`;
}

/** The call that moves to what was chosen below a domain, unless something stops it. */
export function move(source: Source, domain: PlanState): string {
  return source.call("move", domain, () => obstacles(source, domain) + change(source, domain));
}
