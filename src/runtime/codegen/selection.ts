// Selection. Each function says whether it found a way down to the leaves, and leaves that in `chosen`.
import type { PlanState, PlanTransition } from "../plan/plan.ts";
import { using } from "./hooks.ts";
import { hasPassed, join, literal, nodeRef, type Source, transitionRef, when } from "./source.ts";

/** Returns false from the function that it is in, unless the state's own guards let it be entered. */
function admit(source: Source, state: PlanState): string {
  const { cooldown, canEnter, lane, index } = state;
  const guard = canEnter ? using(source, canEnter, [state, "canEnter"], (code) => `if(!${code})return false;`) : "";
  return `${cooldown ? `if(!(${hasPassed(cooldown.slot)}))return false;` : ""}${guard}chosen[${lane}]=${index + 1};`;
}

/** The interpreter takes over for an `initial` that is not a child. */
function hasPlainInitial(state: PlanState): boolean {
  return state.initial.every((initial) => initial.parent === state && !state.parallel);
}

/** Offers `states` in the order that their parent's `select` gives. `accept` returns from the function, or goes on. */
export function offer(
  source: Source,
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
export function selectAmong(source: Source, parent: PlanState, excluded = "-1"): string {
  const body = (): string => {
    if (!hasPlainInitial(parent)) return `return interpret(run,s=>s.amongChildren(${nodeRef(parent)},nodes[excluded]))`;
    const [initial] = parent.initial;
    const accept = (child: PlanState): string => `if(${select(source, child)})return true;`;
    const others = parent.children.filter((child) => child !== initial);
    return `${initial ? when(`excluded!==${initial.index}`, accept(initial)) : ""}${offer(source, parent, others, accept, true)}return false`;
  };
  return `${source.name("among", parent, body, "a,n,b,excluded")}(a,n,b,${excluded})`;
}

/** Code that returns whether something below a state that is being entered can be. */
function selectBelow(source: Source, state: PlanState, history: PlanTransition["history"]): string {
  const { children, parallel } = state;
  if (children.length === 0) return "return true";
  if (history === "deep" || (parallel && !hasPlainInitial(state))) {
    return `return interpret(run,s=>s.below(${nodeRef(state)},undefined,undefined,${literal(history ?? "none")}))`;
  }
  if (parallel) return `return ${join(children, (region) => select(source, region), "&&")}`;
  if (history !== "shallow") return `return ${selectAmong(source, state)}`;
  return `r=rememberedChild(run,${nodeRef(state)})?.index??-1;return select(a,n,b,r)||${selectAmong(source, state, "r")}`;
}

export function select(source: Source, state: PlanState): string {
  return source.call("select", state, () => admit(source, state) + selectBelow(source, state, state.history));
}

/** Code that returns whether a transition's targets can be entered. */
export function selectTargets(source: Source, transition: PlanTransition): string {
  const { domain, targets, history } = transition;
  const [target] = targets;
  if (!target) return "return true";
  if (target === domain) return selectBelow(source, target, undefined);
  const way: PlanState[] = [];
  for (let state = target; state !== domain; state = state.parent!) way.unshift(state);
  if (way.some((state) => state.parent!.parallel)) {
    return `return interpret(run,s=>s.below(${nodeRef(domain!)},${transitionRef(transition)}))`;
  }
  return join(way, (state) => admit(source, state)) + selectBelow(source, target, history ?? target.history);
}
