// A step: the transitions of the active states, in rank order.

import { NONE, outcomeOf } from "../../compiler/plan/outcome.ts";
import { isBelow, isCompletion, type PlanTransition } from "../../compiler/plan/plan.ts";
import type { StepKind } from "../interpreter/step.ts";
import { startClock } from "./hooks.ts";
import { change, hasArrived, obstacles, testWhen } from "./moves.ts";
import { certainEntries, choose, selectTargets } from "./selection.ts";
import { type CodeWriter, END } from "./source.ts";
import { hasPassed, isActive, join, literal, resultOf, slot, transitionRef, when } from "./text.ts";

export function matchesEvent(patterns: readonly string[]): string {
  const matches = (pattern: string): string =>
    pattern === "*"
      ? "true"
      : `(r=run.event).name===${literal(pattern)}||r.isDotted&&r.name.startsWith(${literal(`${pattern}.`)})`;
  return join(patterns, matches, "||");
}

/** Rules 4 to 6, round the code for a transition that is taken. */
function whenFree(source: CodeWriter, transition: PlanTransition, taken: string): string {
  const { domain, index } = transition;
  if (!domain) return taken;
  // A parallel root may be active alone.
  const inRegion = isBelow(transition.source, domain) ? `if(!(${isActive(domain)}))return false;` : "";
  const tests = obstacles(source, domain, transition) + inRegion + selectTargets(source, transition);
  return tests === END
    ? taken
    : when(
        source.call(`may${index}`, transition.source, () => tests),
        taken,
      );
}

/** Rules 2 and 3, round the code for a transition that is ready. */
function whenReady(source: CodeWriter, transition: PlanTransition, ready: string): string {
  const { after, every, for: lasting, trigger } = transition;
  const stop = lasting ? `${slot(lasting.slot)}=NaN;` : "";
  let code = ready;
  if (lasting)
    code =
      when(`Number.isNaN(${slot(lasting.slot)})`, startClock(source, lasting, transition.source)) +
      when(hasPassed(lasting.slot), code);
  if (transition.when && isCompletion(trigger)) code = when(`testCompletion(run,${transitionRef(transition)})`, code);
  else if (transition.when)
    code = testWhen(source, transition, (test) => `if(${test}){${code}}${stop && `else ${stop}`}`);
  if (every) code = when(hasPassed(every.slot), startClock(source, every, transition.source) + code);
  if (after) code = when(hasPassed(after.slot), code);
  return transition.arrives ? `if(${hasArrived(transition)}){${stop}}else{${code}}` : code;
}

function candidate(source: CodeWriter, transition: PlanTransition, together: boolean): string {
  const { trigger, domain } = transition;
  const ref = transitionRef(transition);
  const taken = together
    ? `${join(certainEntries(transition) ?? [], choose)}taken[count++]=${ref}`
    : change(source, domain, transition) + END;
  const unlessOutranked = (code: string): string =>
    together ? when(`count===0||!outranking(run,${ref},taken,count)`, code) : code;
  const free = whenFree(source, transition, taken);
  const { effects } = source;
  const ready = whenReady(source, transition, unlessOutranked(free));
  // Few are ready, so that is asked first wherever asking leaves no mark.
  const leavesMark = effects !== source.effects || transition.every || transition.for || isCompletion(trigger);
  const code = together && leavesMark ? unlessOutranked(whenReady(source, transition, free)) : ready;
  const result = resultOf(transition.source);
  if (isCompletion(trigger))
    return when(trigger === "done" ? `${result}!==${NONE}` : `${result}===${outcomeOf(trigger)}`, code);
  return trigger === "event" ? when(matchesEvent(transition.events), code) : code;
}

/** Code that ENDs if it took anything. */
export function step(source: CodeWriter, kind: StepKind): string {
  const { root, states } = source.plan;
  const all = states.flatMap((state) => state[kind]).sort((a, b) => a.rank - b.rank);
  // Without regions, the first that is taken outranks all the rest.
  const together = all.length > 0 && states.some((state) => state.parallel);
  const candidates = join([...new Set(all.map(({ priority }) => priority))], (priority) =>
    source.walk(
      root,
      (state) => join(state[kind], (each) => (each.priority === priority ? candidate(source, each, together) : "")),
      true,
    ),
  );
  if (!together) return candidates;
  const take = (each: PlanTransition): string =>
    source.name(`take${each.index}`, each.source, () => change(source, each.domain, each, true), "phase");
  const byRank = source.define(
    `${kind}Take`,
    () => `switch(rank){${join(all, (each) => `case ${each.rank}:return ${take(each)}(phase);`)}}`,
    "rank,phase",
  );
  return `count=0;${candidates}if(count>0){takeAll(run,taken,count,${byRank});${END}}`;
}
