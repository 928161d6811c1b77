// The states that the interpreter would try, in order, when it selects, resumes or moves on. Two graphs whose lists are
// equal make the same choice, whatever their conditions say. This follows `select.ts` and `moving-on.ts` of the runtime.

import type { Amount, Result, Transition } from "../../compiler/graph/types.ts";
import { isBelow, type PlanState, searchTop } from "../../compiler/plan/plan.ts";
import { alwaysEnters, ancestorsOf, type Chart, childTowards, hasFixedScore, keysOf, statesFrom } from "./chart.ts";

export interface Attempt {
  /** Equal for two attempts that do the same. */
  key: string;
  /** The one state that it tries, if it is that simple. */
  state?: PlanState;
  /** Nothing after it is ever tried. */
  isLast?: boolean;
  /** Having failed, it would fail again, and leave no mark on the run. */
  isPure?: boolean;
}

type Attempts = Iterable<Attempt>;
type History = Transition["history"];

/** The score that lets a group compete as its best member would. `max` alone would be spoilt by one that is NaN. */
export function bestScore(members: readonly { score?: Amount }[]): Amount {
  const scores = members.map(({ score = 1 }) => score);
  if (scores.every((score) => typeof score === "number")) return Math.max(...scores);
  const counted = (score: Amount): string => {
    const operand = /^[\w.]+$/.test(`${score}`) ? score : `(${score})`;
    return typeof score === "number" ? `${score}` : `${operand} > 0 ? ${operand} : 0`;
  };
  return `max(${scores.map(counted).join(", ")})`;
}

/** The condition that lets a group be entered when a member can; nothing if a member has no condition. */
export function anyCondition(members: readonly { canEnter?: string }[]): string | undefined {
  const conditions = members.map(({ canEnter }) => canEnter);
  if (conditions.includes(undefined)) return undefined;
  return conditions
    .map((each) => (conditions.length > 1 && /[?\n]|\/\//.test(each!) ? `(${each})` : each))
    .join(" or ");
}

/** Without the attempts that are never reached, or that are known to fail. */
export function effective(attempts: Attempts): Attempt[] {
  const kept: Attempt[] = [];
  const failed = new Set<string>();
  for (const attempt of attempts) {
    if (failed.has(attempt.key)) continue;
    kept.push(attempt);
    if (attempt.isLast) break;
    if (attempt.isPure) failed.add(attempt.key);
  }
  return kept;
}

/** The first pair of attempts that differ; nothing if the two lists make the same choice. */
export function firstDifference(a: Attempts, b: Attempts): [Attempt | undefined, Attempt | undefined] | undefined {
  const [left, right] = [effective(a), effective(b)];
  for (let at = 0; at < Math.max(left.length, right.length); at++) {
    if (left[at]?.key !== right[at]?.key) return [left[at], right[at]];
  }
  return undefined;
}

export class Choices {
  readonly chart: Chart;
  /** A parent that the other graph lacks. An attempt on it is listed as the attempts on its members. */
  readonly group: PlanState | undefined;

  constructor(chart: Chart, group?: PlanState) {
    this.chart = chart;
    this.group = group;
  }

  /** A state's children, with the group's members in its place. */
  childrenOf({ children }: PlanState): PlanState[] {
    return children.flatMap((child) => (child === this.group ? child.children : child));
  }

  *enter(state: PlanState, targets: readonly PlanState[] = []): Attempts {
    if (state === this.group) {
      const member = childTowards(state, targets);
      if (!member && state.history) yield { key: "resume the group" };
      yield* member ? this.enter(member, targets) : this.among(state);
      return;
    }
    const way = targets.filter((target) => isBelow(state, target));
    const key = JSON.stringify([state.id, ...way.map(({ id }) => id).sort()]);
    yield { key, state, isLast: alwaysEnters(state, way), isPure: this.chart.entersPurely(state) };
  }

  private *enterEach(states: readonly PlanState[]): Attempts {
    for (const state of states) yield* this.enter(state);
  }

  /** Whether drawing the group, and then one of its members, comes to the same as drawing among them all. */
  private scoresAsMembers(group: PlanState): boolean {
    const { children, select, initial, history, parent, written } = group;
    if (initial.length > 0 || history) return false;
    if (children.length === 1 && select === "first") return true;
    const isPlain = (member: PlanState): boolean =>
      alwaysEnters(member) && this.chart.isPure(member, member.written.score);
    const isBest = (written.score ?? 1) === bestScore(children.map(keysOf));
    return select === "utility" && parent!.select === "utility" && isBest && children.every(isPlain);
  }

  /** Some children of a state, in the order that its `select` gives. */
  *offer({ select }: PlanState, states: readonly PlanState[]): Attempts {
    const isForegone = select === "utility" && states.length === 1 && hasFixedScore(states[0]!);
    if (select === "first" || states.length === 0 || isForegone) return yield* this.enterEach(states);
    const drawn = states.flatMap((each) => (each === this.group && this.scoresAsMembers(each) ? each.children : each));
    const isLast = drawn.some((each) => hasFixedScore(each) && alwaysEnters(each));
    yield { key: `${select} ${JSON.stringify(drawn.map(({ id }) => id))}`, isLast };
  }

  *among(state: PlanState, excluded?: PlanState): Attempts {
    const initial = childTowards(state, state.initial);
    if (initial && initial !== excluded) yield* this.enter(initial, state.initial);
    yield* this.offer(
      state,
      state.children.filter((child) => child !== initial && child !== excluded),
    );
  }

  /** Selection below a parent that was last in `last`, which is one of `childrenOf(parent)`. */
  *resume(parent: PlanState, history: History, last: PlanState | undefined): Attempts {
    const { group } = this;
    const resumes = last !== undefined && history !== undefined && history !== "none";
    const child = last && childTowards(parent, [last]);
    const inGroup = (mode: History): Attempts => this.resume(group!, mode, child === group ? last : undefined);
    if (resumes && child === group) yield* inGroup(history === "deep" ? history : group!.history);
    else if (resumes)
      for (const each of this.enter(last)) yield history === "deep" ? { ...each, key: `deep ${each.key}` } : each;
    // What the group remembers is known here, unless the parent has been in another state since.
    const isKnown = last === undefined || child === group;
    for (const each of this.among(parent, resumes ? child : undefined)) {
      if (each.key !== "resume the group" || !isKnown) yield each;
      else if (last) yield* inGroup(group!.history);
    }
  }

  /** Whether a reactive parent always leaves a state whose `canEnter` is false, before anything can move on. */
  private isLeftInTime(state: PlanState): boolean {
    const { chart, group } = this;
    const parent = state.parent!;
    const rivals = this.childrenOf(parent === group ? parent.parent! : parent);
    return (
      parent.reactive &&
      ancestorsOf(state).every(({ parallel }) => !parallel) &&
      parent.select === "first" &&
      rivals.some((rival) => alwaysEnters(rival)) &&
      chart.isPure(state, keysOf(state).canEnter) &&
      chart.holdsOn(state).length === 0 &&
      statesFrom(state).every((each) => keysOf(each).canExit === undefined)
    );
  }

  /** Whether a state's result is its parent's too, as soon as it has one. */
  endsSequence(state: PlanState, result: Result): boolean {
    const { next, children } = state.parent!;
    return next === "sequence" && (result === "failure" || state === children.at(-1));
  }

  /** The ancestors whose `canEnter` is tested when a state moves on. A search starts from the outermost that is false. */
  guardedAncestors(state: PlanState, result: Result, top = searchTop(state.parent!)): PlanState[] {
    if (state.parent === this.group && this.endsSequence(state, result))
      return this.guardedAncestors(state.parent!, result);
    if (state.parent!.next === "stay" || state.parent!.next === "sequence") return [];
    return ancestorsOf(state).filter(
      (each) => isBelow(top, each) && keysOf(each).canEnter !== undefined && !this.isLeftInTime(each),
    );
  }

  /** What follows when a state has finished, and no transition waits for it. */
  *moveOn(state: PlanState, result: Result, barred?: PlanState, top = searchTop(state.parent!)): Attempts {
    const parent = state.parent!;
    if (parent.next === "stay") return;
    if (parent.next !== "sequence") return yield* this.search(barred ?? state, top);
    if (!this.endsSequence(state, result)) {
      yield* this.enterEach(laterSiblings(state));
      yield { key: `end ${parent.id} a tick later`, isLast: true };
    } else if (parent === this.group) yield* this.moveOn(parent, result, barred);
    else yield { key: `end ${parent.id} with ${result}`, isLast: true };
  }

  private *search(from: PlanState, top: PlanState): Attempts {
    const parent = from.parent!;
    const { children, next, select } = parent;
    if (next === "cycle") yield* this.enterEach([...laterSiblings(from), ...children.slice(0, children.indexOf(from))]);
    else yield* this.among(parent, select === "first" ? from : undefined);
    for (let above = parent; above !== top; above = above.parent!) yield* this.enterEach(laterSiblings(above));
    yield* this.among(top);
  }
}

export function laterSiblings(state: PlanState): PlanState[] {
  return state.parent!.children.filter(({ index }) => index > state.index);
}
