// Whether a graph runs the same with and without one parent, the group, which does no work of its own.
// Grouping and ungrouping are each other's inverse, so both ask here.
import { contains, type PlanState } from "../../compiler/plan/plan.ts";
import { alwaysEnters, alwaysSelects, awaitsResult, type Chart, keysOf, statesFrom } from "./chart.ts";
import { type Attempt, anyCondition, Choices, firstDifference, laterSiblings } from "./choices.ts";
import { ownRead } from "./code.ts";
import { mayResumeFinished } from "./forgetting.ts";
import type { Refusal, RefusalReason } from "./refusal.ts";

export function refusalAt(reason: RefusalReason, state: PlanState, other?: PlanState): Refusal {
  return { reason, node: state.written.id, other: other?.written.id };
}

/** Says what follows a finished state today, and what would, if each is one state. */
export function movesOnDifferently(finished: PlanState, today?: Attempt, afterwards?: Attempt): Refusal {
  if (!today?.state || !afterwards?.state || today.state.id === afterwards.state.id) return refusalAt("next", finished);
  return { ...refusalAt("nextState", finished, today.state), instead: afterwards.state.written.id };
}

class Comparison {
  private readonly nested: Choices;
  private readonly flat: Choices;
  private readonly chart: Chart;
  private readonly group: PlanState;
  private readonly members: PlanState[];
  private readonly parent: PlanState;
  private readonly flatParent: PlanState;
  private readonly isGrouping: boolean;

  constructor(nested: Chart, flat: Chart, group: PlanState, isGrouping: boolean) {
    this.nested = new Choices(nested, group);
    this.flat = new Choices(flat);
    this.chart = nested;
    this.group = group;
    this.members = group.children;
    this.parent = group.parent!;
    this.flatParent = flat.state(this.parent.id)!;
    this.isGrouping = isGrouping;
  }

  refusal(): Refusal | undefined {
    const { group, members, parent } = this;
    if (members.length === 0) return refusalAt("disabled", group);
    const final = members.find((member) => member.final);
    if (final) return refusalAt("final", final, parent);
    if (group.parallel !== parent.parallel) return refusalAt("together", group.parallel ? group : parent);
    const common = this.spawnOrder() ?? this.condition();
    if (parent.parallel) return common ?? this.regions();
    return common ?? this.starting() ?? this.movingOn() ?? this.finishing() ?? this.reacting();
  }

  private twin(state: PlanState): PlanState {
    return this.flat.chart.state(state.id)!;
  }

  /** The first state that has another place in the document order, of those that `counts`. */
  private displaced(counts: (state: PlanState) => boolean): PlanState | undefined {
    const order = (choices: Choices, parent: PlanState) => choices.childrenOf(parent).filter(counts);
    const flat = order(this.flat, this.flatParent);
    return order(this.nested, this.parent).find(({ id }, at) => flat[at]!.id !== id);
  }

  private spawnOrder(): Refusal | undefined {
    const moved = this.displaced((top) => statesFrom(top).some((state) => keysOf(state).init !== undefined));
    return moved && refusalAt("order", moved);
  }

  /** The group may have a condition only if that repeats those of its members. */
  private condition(): Refusal | undefined {
    const { chart, group, members } = this;
    const { canEnter } = keysOf(group);
    const { graph } = chart.instanceOf(group).file;
    const meansTheSame = members.every((member) => !ownRead(graph, member.written, [keysOf(member).canEnter]));
    const repeats = canEnter === anyCondition(members.map(keysOf)) && meansTheSame && chart.isPure(group, canEnter);
    if (canEnter === undefined || (repeats && !group.parallel)) return undefined;
    return this.isGrouping ? refusalAt("react", this.parent) : { ...refusalAt("ownWork", group), name: "canEnter" };
  }

  private regions(): Refusal | undefined {
    const { chart, group, members, parent } = this;
    const moved = this.displaced(() => true);
    if (moved) return refusalAt("order", moved);
    const resumes = [parent.history, ...chart.historyOverrides(parent)].includes("deep");
    if (group.history === "deep" && parent.history !== "deep") return refusalAt("resume", group);
    if (parent.initial.some((target) => contains(group, target))) return refusalAt("start", parent);
    if (chart.resultsOf(group).length === 0) return undefined;
    // A finished group stays finished, and forgets where it was, while a region of it can start again.
    const restarting = members.find((member) => chart.arrowsFrom(member).some(({ trigger }) => awaitsResult(trigger)));
    if (restarting) return refusalAt("finishes", restarting);
    return resumes || group.history === "deep" ? refusalAt("resume", parent) : undefined;
  }

  private starting(): Refusal | undefined {
    const { chart, nested, flat, group, parent, flatParent } = this;
    const differs = (last?: PlanState, history?: "shallow" | "deep" | "none"): boolean =>
      firstDifference(
        nested.resume(parent, history ?? parent.history, last),
        flat.resume(flatParent, history ?? flatParent.history, last && this.twin(last)),
      ) !== undefined;
    if (differs())
      return refusalAt(
        [parent.select, group.select, flatParent.select].includes("random") ? "random" : "start",
        parent,
      );
    const overrides = chart.historyOverrides(parent);
    if (overrides.length === 0 && !group.history && !parent.history) return undefined;
    // A parent that has finished forgets where it was, and the group would not.
    const isKept =
      !(group.history && chart.resultsOf(parent).length > 0) &&
      [undefined, ...overrides].every((history) => !nested.childrenOf(parent).some((last) => differs(last, history)));
    return isKept ? undefined : refusalAt("resume", parent);
  }

  private movingOn(): Refusal | undefined {
    const { chart, nested, flat, group, parent } = this;
    const instance = chart.instanceOf(parent);
    for (const state of statesFrom(parent).slice(1)) {
      if (state === group || state.parent!.parallel || chart.instanceOf(state) !== instance) continue;
      const twin = this.twin(state);
      for (const result of chart.unansweredResults(state)) {
        const guarded = nested.guardedAncestors(state, result);
        const ids = (states: PlanState[]): string => JSON.stringify(states.map(({ id }) => id));
        const isSameGuards = ids(guarded.filter((each) => each !== group)) === ids(flat.guardedAncestors(twin, result));
        for (const barred of [undefined, ...guarded]) {
          // Where the group's condition is false, so is that of each member.
          const member = this.members.find((each) => each !== state && contains(each, state));
          const flatBarred = barred === group ? member : barred;
          const shut = new Set(barred === group ? this.members.map(({ id }) => id) : []);
          const open = (attempts: Iterable<Attempt>) => [...attempts].filter((each) => !shut.has(each.state?.id ?? ""));
          const lists = [
            nested.moveOn(state, result, barred),
            flat.moveOn(twin, result, flatBarred && this.twin(flatBarred)),
          ];
          const [inGroup, without] = shut.size > 0 ? lists.map(open) : lists;
          const difference = this.isGrouping
            ? firstDifference(without!, inGroup!)
            : firstDifference(inGroup!, without!);
          if (difference || !isSameGuards) return movesOnDifferently(state, ...(difference ?? []));
        }
      }
    }
    return undefined;
  }

  /** A group that runs in order finishes for good, where its member would only wait to be replaced. */
  private finishing(): Refusal | undefined {
    const { chart, nested, group, members } = this;
    const ending = members.filter((member) =>
      chart.unansweredResults(member).some((result) => nested.endsSequence(member, result)),
    );
    const carriesOn = (member: PlanState): boolean =>
      (group.reactive && members.length > 1) ||
      chart.arrowsFrom(member).some(({ trigger, written }) => awaitsResult(trigger) && written.when !== undefined) ||
      chart.arrows.some(({ domain, source }) => domain === group && (source === group || contains(member, source)));
    const lasting = ending.find(carriesOn);
    if (lasting) return refusalAt("finishes", lasting);
    return ending.some((member) => mayResumeFinished(nested, member)) ? refusalAt("resume", this.parent) : undefined;
  }

  private reacting(): Refusal | undefined {
    const { parent, flatParent, group, members } = this;
    if (!parent.reactive && !flatParent.reactive && !group.reactive) return undefined;
    const isAlone = parent.children.length === 1;
    const hasNoSay = members.length === 1 && this.chart.entersPurely(members[0]!) && group.select === "first";
    const agree = flatParent.reactive
      ? (group.reactive || hasNoSay) && (parent.reactive || isAlone)
      : hasNoSay && !parent.reactive;
    const isKept = agree && (!flatParent.reactive || this.reactsInTwoStages());
    return isKept ? undefined : refusalAt("react", group.reactive && !flatParent.reactive ? group : parent);
  }

  /** Whether the parent reacting, and then the group, does what the parent did alone. */
  private reactsInTwoStages(): boolean {
    const { chart, nested, flat, group, members, parent, flatParent } = this;
    const keys = (attempts: Iterable<Attempt>): string => JSON.stringify([...attempts].map(({ key }) => key));
    if (keys(nested.offer(parent, parent.children)) !== keys(flat.offer(flatParent, flatParent.children))) return false;
    // Reacting pays no heed to `initial`, but entering the group does.
    if (group.initial.length > 0 && members.length > 1) return false;
    if (!parent.reactive) return true;
    const isScored = parent.select !== "first";
    const hasCondition = keysOf(group).canEnter !== undefined;

    // When the active member's condition fails, the states after the group have to get their turn.
    const mayRunOut =
      members.some((each) => keysOf(each).canEnter !== undefined) && !members.some((each) => alwaysEnters(each));
    const givesWay =
      hasCondition &&
      (members.length === 1 ||
        members.every((each) => (keysOf(each).cooldown ?? keysOf(each).claim) === undefined && alwaysSelects(each)));
    if (mayRunOut && (isScored || laterSiblings(group).length > 0) && !givesWay) return false;

    // A member that was just entered is left alone for that check, but the group round it is not.
    const hasRivals = isScored || hasCondition || parent.children[0] !== group;
    if (hasRivals && chart.arrows.some(({ domain }) => domain === group)) return false;

    // When the parent's move is blocked, the group tries too, and so works its conditions out once more.
    const holds = [group, ...members].flatMap((each) => chart.holdsOn(each));
    const locked = statesFrom(group).filter((each) => keysOf(each).canExit !== undefined);
    return (
      !hasRivals ||
      holds.length + locked.length === 0 ||
      (members.every((each) => chart.entersPurely(each)) &&
        holds.every(({ source, written }) => chart.isPure(source, written.when)) &&
        locked.every((each) => chart.isPure(each, keysOf(each).canExit)))
    );
  }
}

/** `id` is the group's in the run. `isGrouping` says which of the two graphs is today's, for the wording. */
export function nestingRefusal(nested: Chart, flat: Chart, id: string, isGrouping: boolean): Refusal | undefined {
  const group = nested.state(id);
  return group && new Comparison(nested, flat, group, isGrouping).refusal();
}
