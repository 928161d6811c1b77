// Selection. Each function says whether it found a way down to the leaves, and leaves that in `chosen`.

import type { PlanState, PlanTransition } from "../../compiler/plan/plan.ts";
import { RESULT_BITS, stateTag } from "../../compiler/plan/slots.ts";
import { using } from "./hooks.ts";
import { type CodeWriter, END } from "./source.ts";
import { hasPassed, isActive, join, literal, nodeRef, transitionRef, when, word } from "./text.ts";

export const choose = (state: PlanState): string => `chosen[${state.lane}]=${stateTag(state)};`;

/** Returns false from the function that it is in, unless the state's own guards let it be entered. */
function guards(source: CodeWriter, state: PlanState): string {
  const { cooldown, canEnter } = state;
  return (
    (cooldown ? `if(!(${hasPassed(cooldown.slot)}))return false;` : "") +
    (canEnter ? using(source, canEnter, [state, "canEnter"], (code) => `if(!${code})return false;`) : "")
  );
}

/** The states from just below `top` down to `state`, unless the way leads through a region. */
export function wayDown(top: PlanState, state: PlanState): PlanState[] | undefined {
  const way: PlanState[] = [];
  for (let each = state; each !== top; each = each.parent!) way.unshift(each);
  return way.some((each) => each.parent!.parallel) ? undefined : way;
}

/** What a transition enters, if that is the same every time that it is taken. */
export function certainEntries({ domain, targets, history }: PlanTransition): PlanState[] | undefined {
  const way = domain && targets[0] !== domain && wayDown(domain, targets[0]!);
  if (!way || history) return undefined;
  for (let state = targets[0]!; state.children.length > 0; way.push(state)) {
    const { initial, select, children } = state;
    const child = initial[0] ?? (select === "first" ? children[0] : undefined);
    if (!child || child.parent !== state || state.parallel || state.history || child.canEnter || child.cooldown)
      return undefined;
    state = child;
  }
  return way;
}

/** The interpreter takes over for an `initial` that is not a child. */
function hasPlainInitial(state: PlanState): boolean {
  return state.initial.every((initial) => initial.parent === state && !state.parallel);
}

/** Offers `states` in the order that their parent's `select` gives. `accept` returns from the function, or goes on. */
export function offer(
  source: CodeWriter,
  parent: PlanState,
  states: readonly PlanState[],
  accept: (state: PlanState) => string,
  skips = false,
): string {
  const unlessExcluded = ({ index }: PlanState, code: string): string =>
    skips ? when(`excluded!==${index}`, code) : code;
  if (parent.select === "first") return join(states, (state) => unlessExcluded(state, accept(state)));
  const scores = source.constant(`scores_${source.local()}`, `new Float64Array(${states.length})`);
  const score = join(
    states,
    (state, at) =>
      `${scores}[${at}]=0;${unlessExcluded(
        state,
        using(source, state.score, [state, "score"], (code) => `${scores}[${at}]=${code};`),
      )}`,
  );
  const cases = join(states, (state, at) => `case ${at}:${accept(state)}break;`);
  return `${score}for(;(r=pick(run,${literal(parent.select)},${scores}))>=0;${scores}[r]=0){switch(r){${cases}}}`;
}

/** By `initial`, then by `select`. `excluded` is the code of a child's index, or of -1. */
export function selectAmong(source: CodeWriter, parent: PlanState, excluded = "-1"): string {
  const body = (): string => {
    if (!hasPlainInitial(parent)) return `return interpret(run,s=>s.amongChildren(${nodeRef(parent)},nodes[excluded]))`;
    const [initial] = parent.initial;
    const accept = (child: PlanState): string => `if(${select(source, child)})return true;`;
    const others = parent.children.filter((child) => child !== initial);
    return `${initial ? when(`excluded!==${initial.index}`, accept(initial)) : ""}${offer(source, parent, others, accept, true)}return false`;
  };
  return `${source.name("among", parent, body, "excluded")}(${excluded})`;
}

/** Code that returns whether something below a state that is being entered can be. */
function selectBelow(source: CodeWriter, state: PlanState, history: PlanTransition["history"]): string {
  const { children, parallel } = state;
  if (children.length === 0) return "return true";
  if (history === "deep" || (parallel && !hasPlainInitial(state))) {
    return `return interpret(run,s=>s.below(${nodeRef(state)},undefined,undefined,${literal(history ?? "none")}))`;
  }
  if (parallel) return `return ${join(children, (region) => select(source, region), "&&")}`;
  if (history !== "shallow") return `return ${selectAmong(source, state)}`;
  const resumes = children.map((child) => `if(${select(source, child)})${END}`);
  // A state that is being entered again forgets its child if it has finished.
  const last = source.local();
  const forgets = `${word(state.lane)}>${stateTag(state)}&&${isActive(state)}`;
  // Not the local, since a long choice is split among functions.
  const held = `chosen[${children[0]!.lane}]`;
  const recall = `${last}=${held}=${forgets}?0:${word(state.historySlot)};`;
  const resumed = source.choose(`${held}>>${RESULT_BITS}`, children, resumes);
  return `${recall}${resumed}return ${selectAmong(source, state, `(${last}>>${RESULT_BITS})-1`)}`;
}

/** The call that selects a state whose own guards have been passed. */
export function selectInside(source: CodeWriter, state: PlanState): string {
  return source.call("inside", state, () => choose(state) + selectBelow(source, state, state.history));
}

export function select(source: CodeWriter, state: PlanState): string {
  return source.call(
    "select",
    state,
    () => guards(source, state) + choose(state) + selectBelow(source, state, state.history),
  );
}

/** Code that returns whether a transition's targets can be entered. */
export function selectTargets(source: CodeWriter, transition: PlanTransition): string {
  const { domain, targets, history } = transition;
  const [target] = targets;
  if (target === domain) return selectBelow(source, domain!, undefined);
  const way = wayDown(domain!, target!);
  if (!way) return `return interpret(run,s=>s.below(${nodeRef(domain!)},${transitionRef(transition)}))`;
  const admitted = join(way, (state) => guards(source, state));
  if (certainEntries(transition)) return admitted + END;
  return admitted + join(way, choose) + selectBelow(source, target!, history ?? target!.history);
}
