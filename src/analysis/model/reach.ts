// All that might ever happen in a graph. It errs only towards too much, so what it leaves out is impossible.
import type { Result } from "../../compiler/graph/types.ts";
import { contains, isBelow, type PlanNode, type PlanState, type PlanTransition } from "../../compiler/plan/plan.ts";
import { not, unknownsOf } from "../logic/formula.ts";
import { mayHold, solve } from "../logic/solve.ts";
import { Choices, MOST_RIVALS } from "./choices.ts";
import { ancestry, canCoexist, exactly, type Model } from "./model.ts";
import { Shadows } from "./shadows.ts";
import { finishesWith, Trees } from "./trees.ts";

export const RESULTS: readonly Result[] = ["success", "failure"];

export function awaits({ trigger }: PlanTransition, result: Result): boolean {
  return trigger === "done" || trigger === result;
}

export class Reach {
  readonly choices: Choices;
  readonly trees: Trees;
  readonly nodes = new Set<PlanNode>();
  readonly transitions = new Set<PlanTransition>();
  /** Each transition that can never win, with those that beat it. */
  readonly shadowed = new Map<PlanTransition, PlanTransition[]>();
  readonly locked = new Set<PlanState>();
  readonly finishes: Record<Result, Set<PlanState>> = { success: new Set(), failure: new Set() };
  /** The states from which the agent may move on without a transition. */
  readonly movesOn = new Set<PlanState>();
  private readonly model: Model;
  private readonly shadows: Shadows;
  private readonly opened = new Set<PlanState>();
  private readonly exhausted = new Set<PlanState>();
  private readonly scored = new Set<PlanState>();
  private readonly searched = new Set<PlanState>();
  private readonly work: (() => void)[] = [];

  constructor(model: Model) {
    this.model = model;
    this.choices = new Choices(model);
    this.trees = new Trees(model, this.choices);
    this.shadows = new Shadows(model, this.choices);
    for (const state of model.plan.states)
      if (state.canExit && state.parent && this.isLocked(state)) this.locked.add(state);
    this.open(model.plan.root);
    for (let job = this.work.pop(); job; job = this.work.pop()) job();
  }

  canFinish(state: PlanState): boolean {
    return RESULTS.some((result) => this.finishes[result].has(state));
  }

  /** A context variable that `enter` resets can be changed only by what runs while the state is active. */
  private isLocked(state: PlanState): boolean {
    const { model } = this;
    const formula = model.formula(state.canExit);
    const limits = new Map(
      unknownsOf(formula).flatMap((unknown) => {
        const writes = (unknown.variable?.node !== undefined && model.assignments.get(unknown.variable)) || [];
        const reset = writes.find(({ statement }) => state.enter.includes(statement));
        const value = reset && model.effectOf(reset).value;
        const meanwhile = writes.filter(({ node, path }) =>
          node === state
            ? path[0] !== "exit" && path[0] !== "init"
            : canCoexist(node.kind === "state" ? node : node.state, state),
        );
        return value === undefined ? [] : [[unknown, model.limitsAfter(exactly(value), meanwhile, false)] as const];
      }),
    );
    return solve([formula], (unknown) => limits.get(unknown) ?? unknown) === false;
  }

  private mark(state: PlanState): void {
    if (this.nodes.has(state)) return;
    this.nodes.add(state);
    this.work.push(() => this.run(state));
  }

  private run(state: PlanState): void {
    const { model, trees } = this;
    const { parent, tree, finishWhen, final } = state;
    // History may bring the agent back, and then selects below it afresh.
    if (parent && parent.historySlot >= 0) this.open(state);
    if (state.reactive) this.bySelect(state, state.children);
    if (tree) trees.reach(tree, this.nodes);
    for (const result of RESULTS) {
      if (finishesWith(model, state, result) || (tree && mayHold(trees.endings(tree)[result])))
        this.finish(state, result);
    }
    if (finishWhen && mayHold(model.formula(finishWhen))) this.finish(state, "success");
    if (final && parent) this.finish(parent, final);
    for (const transition of state.transitions) {
      const rivals = this.shadows.rivalsOf(transition);
      if (rivals.length > 0) this.shadowed.set(transition, rivals);
    }
    this.offer(state.transitions.filter((each) => !RESULTS.some((result) => awaits(each, result))));
  }

  private offer(transitions: readonly PlanTransition[]): void {
    for (const transition of transitions) {
      const { source, domain, targets, force } = transition;
      if (this.transitions.has(transition) || this.shadowed.has(transition) || !mayHold(this.shadows.needs(transition)))
        continue;
      if (domain && !force && isBelow(domain, source) && this.isShutIn(source, domain)) continue;
      this.transitions.add(transition);
      if (domain) this.follow(domain, targets);
    }
  }

  private isShutIn(state: PlanState, domain: PlanState): boolean {
    return this.locked.size > 0 && ancestry(state, domain).some((each) => this.locked.has(each));
  }

  /** Selection below `state` with targets. */
  private follow(state: PlanState, targets: readonly PlanState[]): void {
    const below = targets.filter((target) => isBelow(state, target));
    if (below.length === 0) {
      this.open(state);
      return;
    }
    this.mark(state);
    const towards = below.map((target) => ancestry(target, state).at(-1)!);
    for (const child of state.parallel ? state.children : towards) {
      if (towards.includes(child)) this.follow(child, below);
      else this.region(child);
    }
  }

  private region(region: PlanState): void {
    const initial = region.parent!.initial.filter((target) => contains(region, target));
    if (initial.length > 0) this.follow(region, initial);
    if (!this.surelyFollows(region.parent!, initial) || region.historySlot >= 0) this.open(region);
  }

  private surelyFollows(domain: PlanState, targets: PlanState[]): boolean {
    return targets.length > 0 && this.choices.surelyArrives({ domain, targets }) === true;
  }

  /** Selection below a state without targets. */
  private open(state: PlanState): void {
    if (this.opened.has(state)) return;
    this.opened.add(state);
    this.mark(state);
    this.work.push(() => {
      if (state.parallel) for (const region of state.children) this.region(region);
      else this.among(state);
    });
  }

  /** Rules 3 and 4 of selection. Says whether they may find nothing. */
  private among(parent: PlanState, excluded?: PlanState): boolean {
    const { initial, children } = parent;
    // Going through a long list again for each child that finishes would take long, and add little.
    if (children.length > MOST_RIVALS && this.exhausted.has(parent)) return true;
    if (children.every((child) => this.opened.has(child))) this.exhausted.add(parent);
    if (initial.length > 0 && !(excluded && contains(excluded, initial[0]!))) {
      if (this.choices.guardsOnTheWay({ domain: parent, targets: initial }) !== false) this.follow(parent, initial);
      if (this.surelyFollows(parent, initial)) return false;
    }
    const first = initial[0] && ancestry(initial[0], parent).at(-1);
    return this.bySelect(
      parent,
      children.filter((child) => child !== excluded && child !== first),
    );
  }

  private bySelect(parent: PlanState, children: readonly PlanState[]): boolean {
    if (parent.select === "first") return this.inOrder(children);
    if (!this.scored.has(parent)) for (const child of this.choices.byScore(parent)) this.open(child);
    this.scored.add(parent);
    return true;
  }

  private inOrder(states: readonly PlanState[]): boolean {
    return this.choices.inOrder(
      states,
      (state) => this.open(state),
      (state) => this.opened.has(state),
    );
  }

  private finish(state: PlanState, result: Result): void {
    if (this.finishes[result].has(state)) return;
    this.finishes[result].add(state);
    this.work.push(() => {
      const completions = state.transitions.filter((each) => awaits(each, result));
      this.offer(completions);
      const { parent } = state;
      const waitsNever = mayHold(...completions.map(({ when }) => not(this.model.formula(when))));
      if (parent && waitsNever) this.passOn(state, parent, result);
    });
  }

  private passOn(state: PlanState, parent: PlanState, result: Result): void {
    if (parent.parallel) {
      if (!parent.children.every((region) => this.canFinish(region))) return;
      for (const each of RESULTS)
        if (parent.children.some((region) => this.finishes[each].has(region))) this.finish(parent, each);
    } else if (parent.isLink || (parent.next === "sequence" && result === "failure")) this.finish(parent, result);
    else if (parent.next !== "stay") {
      this.movesOn.add(state);
      if (parent.next !== "sequence") this.search(state);
      else if (
        this.locked.has(state)
          ? this.choices.inOrder(
              laterSiblings(state),
              () => {},
              () => true,
            )
          : this.inOrder(laterSiblings(state))
      )
        this.finish(parent, "success");
    }
  }

  private search(finished: PlanState): void {
    if (this.locked.has(finished)) return;
    const top = ancestry(finished.parent!).find(
      ({ isRoot, parent }) => isRoot || parent!.parallel || parent!.next === "stay" || parent!.next === "sequence",
    )!;
    for (const from of ancestry(finished, top)) {
      if (this.searched.has(from) || (from !== finished && !mayHold(not(this.model.formula(from.canEnter))))) continue;
      this.searched.add(from);
      const parent = from.parent!;
      const { children, next, select } = parent;
      let goesOn =
        next === "cycle"
          ? this.inOrder([...laterSiblings(from), ...children.slice(0, children.indexOf(from))])
          : this.among(parent, select === "first" ? from : undefined);
      for (const above of ancestry(parent, top)) goesOn &&= this.inOrder(laterSiblings(above));
      if (goesOn) this.among(top);
    }
  }
}

function laterSiblings(state: PlanState): PlanState[] {
  const { children } = state.parent!;
  return children.slice(children.indexOf(state) + 1);
}
