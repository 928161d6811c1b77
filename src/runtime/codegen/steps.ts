// A step: the transitions of the active states, in rank order.
import { isCompletion } from "../engine/change.ts";
import { NONE, outcomeOf } from "../engine/model.ts";
import type { StepKind } from "../engine/step.ts";
import { isBelow, type PlanTransition } from "../plan/plan.ts";
import { RESULT } from "../plan/slots.ts";
import { startClock } from "./hooks.ts";
import { change, hasArrived, obstacles, testWhen } from "./moves.ts";
import { selectTargets } from "./selection.ts";
import { hasPassed, isActive, join, literal, type Source, slot, transitionRef, when } from "./source.ts";

export function matchesEvent(patterns: readonly string[]): string {
  const matches = (pattern: string): string =>
    pattern === "*"
      ? "true"
      : `(r=run.event.name)===${literal(pattern)}||r.length>${pattern.length}&&r.startsWith(${literal(`${pattern}.`)})`;
  return join(patterns, matches, "||");
}

/** Rules 4 to 6. */
function mayTake(source: Source, transition: PlanTransition): string {
  const { domain, index } = transition;
  // A parallel root may be active alone.
  const inRegion = domain && isBelow(transition.source, domain) ? `if(!(${isActive(domain)}))return false;` : "";
  return source.call(
    `may${index}`,
    transition.source,
    () => (domain ? obstacles(source, domain, transition) + inRegion : "") + selectTargets(source, transition),
  );
}

function take(source: Source, transition: PlanTransition): string {
  return source.call(`take${transition.index}`, transition.source, () => change(source, transition.domain, transition));
}

/** Rules 2 and 3, round the code for a transition that is ready. */
function whenReady(source: Source, transition: PlanTransition, ready: string): string {
  const { after, every, for: lasting, trigger } = transition;
  const stop = lasting ? `${slot(lasting.slot)}=NaN;` : "";
  let code = ready;
  if (lasting)
    code =
      when(`Number.isNaN(${slot(lasting.slot)})`, startClock(source, lasting, transition.source)) +
      when(hasPassed(lasting.slot), code);
  if (isCompletion(trigger)) code = when(`testCompletion(run,${transitionRef(transition)})`, code);
  else code = testWhen(source, transition, (test) => `if(${test}){${code}}${stop && `else ${stop}`}`);
  if (every) code = when(hasPassed(every.slot), startClock(source, every, transition.source) + code);
  if (after) code = when(hasPassed(after.slot), code);
  return transition.arrives ? `if(${hasArrived(transition)}){${stop}}else{${code}}` : code;
}

function candidate(source: Source, transition: PlanTransition, together: boolean): string {
  const { trigger } = transition;
  const ref = transitionRef(transition);
  const taken = together ? `taken[count++]=${ref}` : `return ${take(source, transition)}`;
  let code = whenReady(source, transition, when(mayTake(source, transition), taken));
  if (together) code = when(`count===0||!outranking(run,${ref},taken,count)`, code);
  const result = slot(transition.source.lane + RESULT);
  if (isCompletion(trigger))
    return when(trigger === "done" ? `${result}!==${NONE}` : `${result}===${outcomeOf(trigger)}`, code);
  return trigger === "event" ? when(matchesEvent(transition.events), code) : code;
}

/** The body of a function that returns whether it took anything. */
export function step(source: Source, kind: StepKind): string {
  const { root, states } = source.plan;
  const all = states.flatMap((state) => state[kind]).sort((a, b) => a.rank - b.rank);
  // Without regions, the first that is taken outranks all the rest.
  const together = states.some((state) => state.parallel);
  const candidates = join([...new Set(all.map(({ priority }) => priority))], (priority) =>
    source.walk(root, {
      name: kind,
      childrenFirst: true,
      visit: (state) =>
        join(state[kind], (each) => (each.priority === priority ? candidate(source, each, together) : "")),
    }),
  );
  if (!together) return `${candidates}return false`;
  const one = source.define(
    `${kind}Taken`,
    () => `switch(taken[0].rank){${join(all, (each) => `case ${each.rank}:return ${take(source, each)};`)}}`,
  );
  return `count=0;${candidates}return count>0&&(count>1?apply(run,taken.slice(0,count)):${one}(a,n,b))`;
}
