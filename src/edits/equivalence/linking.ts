// Whether the inside of a state runs the same behind a link, where searches stop and a root stands in for the state.

import type { State } from "../../compiler/graph/types.ts";
import { contains, isBelow, type PlanState, searchTop } from "../../compiler/plan/plan.ts";
import { type Arrow, awaitsResult, type Chart, canBeActiveTogether, statesFrom } from "./chart.ts";
import { Choices, firstDifference } from "./choices.ts";
import { codeOf, ownResults, resultsIn } from "./code.ts";
import { movesOnDifferently, refusalAt } from "./nesting.ts";
import type { Refusal } from "./refusal.ts";

/** How a state is divided: what stays on the link, and what goes to the root of the new graph. */
export interface Division {
  stub: State;
  root: State;
  /** Whether the transition at this index of a state has had its priority raised by 1. */
  isRaised(node: string, index: number): boolean;
}

const goesInside = (state: PlanState, { source, targets }: Arrow): boolean =>
  source === state && targets.some((target) => isBelow(state, target));

function searchRefusal(chart: Chart, state: PlanState): Refusal | undefined {
  const choices = new Choices(chart);
  for (const inner of statesFrom(state).slice(1)) {
    if (!chart.movesOn(inner) || !isBelow(searchTop(inner.parent!), state)) continue;
    for (const result of chart.unansweredResults(inner)) {
      const guarded = choices.guardedAncestors(inner, result);
      if (guarded.some((each) => contains(each, state))) return refusalAt("next", inner);
      for (const barred of [undefined, ...guarded]) {
        const difference = firstDifference(
          choices.moveOn(inner, result, barred),
          choices.moveOn(inner, result, barred, state),
        );
        if (difference) return movesOnDifferently(inner, ...difference);
      }
    }
  }
  return undefined;
}

/** The link and the root each have a result of their own, where the state had one. */
function resultRefusal(chart: Chart, state: PlanState, { stub, root }: Division): Refusal | undefined {
  const completions = chart.arrowsFrom(state).filter(({ trigger }) => awaitsResult(trigger));
  const inner = completions.filter((arrow) => goesInside(state, arrow));
  if (inner.length > 0 && inner.length < completions.length) return refusalAt("finishes", state);
  // The link learns of its root's success only in the next check, and may be left before that.
  if (state.cooldownFrom === "success") return refusalAt("finishes", state);
  if (ownResults(stub).length === 0 && !stub.tree) return undefined;
  const endsEarly =
    state.next === "sequence" || state.children.some(({ final }) => final) || resultsIn(codeOf(root)).length > 0;
  if (inner.length > 0 || endsEarly) return refusalAt("finishes", state);
  return state.history ? refusalAt("resume", state) : undefined;
}

/** The transitions that move to the root come before those that stay, since inner states are asked first. */
function rankRefusal(chart: Chart, state: PlanState, { isRaised }: Division): Refusal | undefined {
  const instance = chart.instanceOf(state);
  const raise = (arrow: Arrow): number =>
    Number(chart.instanceOf(arrow.source) === instance && isRaised(arrow.source.written.id, arrow.index));
  const moves = (arrow: Arrow): number => Number(goesInside(state, arrow));
  const comesFirst = (a: Arrow, b: Arrow, isAfter: boolean): boolean =>
    ((b.written.priority ?? 0) - (a.written.priority ?? 0) + (isAfter ? raise(b) - raise(a) : 0) ||
      a.source.last - b.source.last ||
      b.source.index - a.source.index ||
      (isAfter ? moves(b) - moves(a) : 0) ||
      a.index - b.index) < 0;
  const stepsOf = ({ trigger, written }: Arrow): string[] =>
    written.delay !== undefined ? ["event", "tick"] : [awaitsResult(trigger) ? "tick" : trigger];
  const holdsOff = (a: Arrow, b: Arrow): boolean => a.holds && b.domain !== undefined && contains(a.source, b.domain);
  const compete = (a: Arrow, b: Arrow): boolean =>
    canBeActiveTogether(a.source, b.source) &&
    (stepsOf(a).some((step) => stepsOf(b).includes(step)) || holdsOff(a, b) || holdsOff(b, a));
  const changed = chart.arrows.filter((arrow) => raise(arrow) || moves(arrow));
  const isUpset = changed.some((a) =>
    chart.arrows.some((b) => comesFirst(a, b, false) !== comesFirst(a, b, true) && compete(a, b)),
  );
  return isUpset ? refusalAt("rank", state) : undefined;
}

/** The link's clocks all start before the root does anything, which shows if working out their lengths does. */
function clockRefusal(chart: Chart, state: PlanState, { stub, root }: Division): Refusal | undefined {
  const lengths = ({ transitions = [], timers = [], cooldown }: State): unknown[] =>
    [cooldown, ...[...transitions, ...timers].flatMap(({ after, every }) => [after, every])].filter(
      (each) => typeof each === "string",
    );
  const outer = lengths(stub);
  const isUpset =
    (root.enter !== undefined && outer.length > 0) ||
    !(chart.isPure(state, ...outer) || chart.isPure(state, ...lengths(root)));
  return isUpset ? refusalAt("clock", state) : undefined;
}

export function linkingRefusal(chart: Chart, id: string, division: Division): Refusal | undefined {
  const state = chart.state(id);
  if (!state) return undefined;
  if (state.children.length === 0) return refusalAt("disabled", state);
  const restarting = chart.arrows.find(
    (arrow) =>
      (isBelow(state, arrow.source) || goesInside(state, arrow)) && arrow.domain && !contains(state, arrow.domain),
  );
  if (restarting) return refusalAt("crossing", restarting.source, restarting.targets[0]);
  return (
    searchRefusal(chart, state) ??
    resultRefusal(chart, state, division) ??
    rankRefusal(chart, state, division) ??
    clockRefusal(chart, state, division)
  );
}
