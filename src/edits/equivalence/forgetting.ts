// A group that runs in order finishes with its last member, and a state that has finished remembers nothing.
// Without the group, history would come back to that member.
import { contains, isBelow, type PlanState } from "../../compiler/plan/plan.ts";
import { type Arrow, ancestorsOf, type Chart, keysOf, statesFrom } from "./chart.ts";
import { type Choices, effective } from "./choices.ts";
import { ownResults } from "./code.ts";

/** Whether a state's `canExit` can be false after `finished` has finished. */
function mayRefuseExit(state: PlanState, finished: PlanState): boolean {
  const { canExit, finishWhen, ...rest } = keysOf(state);
  const isTimeUp = state === finished && canExit === finishWhen && /^stateTime *>=? *[\d.]+$/.test(canExit ?? "");
  return canExit !== undefined && !(isTimeUp && state.children.length === 0 && ownResults(rest).length === 0);
}

/** Whether the group is always dealt with in the check in which this member finishes it. */
function isReplacedAtOnce(choices: Choices, member: PlanState): boolean {
  const { chart } = choices;
  const group = member.parent!;
  const staysInParent = (state?: PlanState): boolean => !state || state.parent === group.parent;
  return (
    [group, member].every((each) => chart.holdsOn(each).length === 0) &&
    !statesFrom(member).some((state) => mayRefuseExit(state, member)) &&
    chart.unansweredResults(member).every((result) => {
      const attempts = effective(choices.moveOn(member, result));
      return (
        attempts.at(-1)?.isLast &&
        attempts.every(({ state }) => staysInParent(state)) &&
        choices.guardedAncestors(member, result).length === 0
      );
    })
  );
}

/** Whether, after one of these transitions has left `keeper`, the next entry to it can be one that resumes. */
function leadsBackByHistory(chart: Chart, keeper: PlanState, leaving: readonly Arrow[]): boolean {
  const taken = new Set(leaving);
  for (const { targets } of taken) {
    for (const target of targets.filter((each) => !isBelow(keeper, each))) {
      const active = [...ancestorsOf(target), ...statesFrom(target)];
      if (active.some((state) => state === keeper || state.reactive || chart.movesOn(state))) return true;
      for (const arrow of active.flatMap((state) => chart.arrowsFrom(state))) taken.add(arrow);
    }
  }
  return false;
}

/** Whether history can come back to a group that was left after `member` had finished it. */
export function mayResumeFinished(choices: Choices, member: PlanState): boolean {
  const { chart } = choices;
  const group = member.parent!;
  if (group.history) return true;
  const ancestors = ancestorsOf(group);
  const keepers = ancestors.filter((state) =>
    [state.history, ...chart.arrowsTo(state).map(({ written }) => written.history)].includes("deep"),
  );
  if (keepers.length === 0) return false;
  if (!isReplacedAtOnce(choices, member)) return true;
  if (ancestors.some((state) => state.parallel || state.reactive || chart.movesOn(state))) return true;

  // Only a transition of that same check can get in first. An event needs an earlier one to raise it.
  const possible = chart.arrows.filter(({ source }) => contains(source, member) || contains(member, source));
  const isChecked = ({ trigger, written }: Arrow): boolean => trigger !== "event" || written.delay !== undefined;
  const canRaise = possible.some((arrow) => isChecked(arrow) && arrow.domain && contains(member, arrow.domain));
  const first = possible.filter((arrow) => canRaise || isChecked(arrow));
  return keepers.some((keeper) =>
    leadsBackByHistory(
      chart,
      keeper,
      first.filter(({ domain }) => domain && isBelow(domain, keeper)),
    ),
  );
}
