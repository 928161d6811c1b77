// Finds the transitions that higher-ranked ones always beat.

import {
  contains,
  isBelow,
  matchesEvent,
  type PlanState,
  type PlanTransition,
  possibleHolders,
} from "../../compiler/plan/plan.ts";
import { and, atLeast, below, type Formula, not, unknownsOf } from "../logic/formula.ts";
import { mayHold } from "../logic/solve.ts";
import { type Choices, MOST_RIVALS } from "./choices.ts";
import { ancestry, canCoexist, type Model } from "./model.ts";

export class Shadows {
  private readonly model: Model;
  private readonly choices: Choices;
  private readonly guarded: PlanState[];
  private readonly winning = new Map<PlanTransition, Formula>();

  constructor(model: Model, choices: Choices) {
    this.model = model;
    this.choices = choices;
    this.guarded = model.plan.states.filter((state) => state.canExit);
  }

  /** A transition's `after` as a condition; `otherwise` if the length varies. */
  private waited({ source, after }: PlanTransition, otherwise: boolean): Formula {
    const seconds = after ? this.model.fixed(after.seconds) : 0;
    return typeof seconds !== "number"
      ? otherwise
      : seconds <= 0 || atLeast(this.model.clockOf(source, "time"), seconds);
  }

  /** What must hold for it to be taken. */
  needs(transition: PlanTransition): Formula {
    const guards = this.choices.guardsOnTheWay(transition);
    // After a delay, the guards are tested at another moment than the condition.
    const later = transition.delay ? mayHold(guards) : guards;
    return and(this.model.formula(transition.when), this.waited(transition, true), later);
  }

  /** What is enough for it to be taken, if nothing stops the exit. */
  private suffices(rival: PlanTransition): Formula {
    if (!this.winning.has(rival)) {
      this.winning.set(
        rival,
        and(this.model.formula(rival.when), this.waited(rival, false), this.choices.surelyArrives(rival)),
      );
    }
    return this.winning.get(rival)!;
  }

  private isTriedWith(rival: PlanTransition, { trigger, source }: PlanTransition, event: string | undefined): boolean {
    if (event !== undefined) return rival.trigger === "event" && matchesEvent(rival.events, event);
    if (rival.trigger === "immediate") return trigger === "immediate" || !this.model.plan.checkFirst;
    if (rival.trigger === "event" || trigger === "immediate") return false;
    return (
      rival.trigger === "tick" ||
      (trigger !== "tick" && rival.source === source && [trigger, "done"].includes(rival.trigger))
    );
  }

  private keepsUp(rival: PlanTransition, loser: PlanTransition): boolean {
    const { model } = this;
    if (rival.every) return false;
    if (!rival.for || model.fixed(rival.for.seconds) === 0) return true;
    const isAlike =
      rival.source === loser.source && !rival.arrives && !rival.after && !loser.every && rival.domain === loser.domain;
    const isSooner = (model.fixed(rival.for.seconds) as number) <= (model.fixed(loser.for?.seconds) as number);
    return isAlike && isSooner && !mayHold(model.formula(loser.when), not(model.formula(rival.when)));
  }

  /** Whether whatever else could stop the rival, while `at` is active, would stop the loser as well. */
  private isNoWeaker(rival: PlanTransition, loser: PlanTransition, at: PlanState): boolean {
    const { domain, targets } = rival;
    if (!domain) return true;
    const holdsLoser = (holder: PlanTransition): boolean =>
      loser.domain !== undefined && possibleHolders(loser.domain, loser).includes(holder);
    const mayHaveArrived = (each: PlanTransition): boolean => each.targets.every((target) => canCoexist(target, at));
    const arrivesToo = loser.arrives && loser.targets.every((target) => targets.some((each) => contains(target, each)));
    if (rival.arrives && mayHaveArrived(rival) && !arrivesToo && !holdsLoser(rival)) return false;
    if (possibleHolders(domain, rival).some((holder) => mayHaveArrived(holder) && !holdsLoser(holder))) return false;
    const stopsOnlyRival = (state: PlanState): boolean =>
      isBelow(domain, state) &&
      canCoexist(state, at) &&
      (loser.force || !loser.domain || !isBelow(loser.domain, state));
    if (!rival.force && this.guarded.some(stopsOnlyRival)) return false;
    if (loser.domain && contains(loser.domain, domain)) return true;
    // A transition in another region could outrank the rival, and leave the loser free.
    const fork = ancestry(at).findLast((state) => state.parallel);
    const nodes = fork ? this.model.plan.nodes.slice(fork.index + 1, fork.last + 1) : [];
    return !nodes.some(
      (node) =>
        node.kind === "state" &&
        !contains(node, at) &&
        canCoexist(node, at) &&
        node.transitions.some((other) => other.rank < rival.rank),
    );
  }

  /** The rivals that leave it no chance while `at` is active; none if it has one. */
  private rivalsAt(loser: PlanTransition, at: PlanState, event: string | undefined): PlanTransition[] {
    const needs = this.needs(loser);
    const rivals: PlanTransition[] = [];
    for (const state of ancestry(at)) {
      for (const rival of state.transitions) {
        if (rival.rank >= loser.rank || rivals.length >= 4 * MOST_RIVALS || !this.isTriedWith(rival, loser, event))
          continue;
        if (this.keepsUp(rival, loser) && this.suffices(rival) !== false) rivals.push(rival);
      }
    }
    const beat = (some: readonly PlanTransition[]): boolean =>
      some.length > 0 &&
      !mayHold(needs, ...some.map((rival) => and(not(this.suffices(rival)), this.clockOrder(rival, loser))));
    const able = beat(rivals) ? rivals.filter((rival) => this.isNoWeaker(rival, loser, at)) : [];
    if (beat(able)) {
      const alone = able.find((rival) => beat([rival]));
      return alone
        ? [alone]
        : able.reduce(
            (kept, rival) =>
              beat(kept.filter((each) => each !== rival)) ? kept.filter((each) => each !== rival) : kept,
            able,
          );
    }
    // Each child may have a rival of its own.
    if (at.parallel || (!at.parent && at.children.every((child) => this.choices.surely(child) !== true))) return [];
    const below: PlanTransition[] = [];
    for (const child of at.children) {
      if (loser.arrives && loser.targets.every((target) => contains(target, child))) continue;
      const found = this.rivalsAt(loser, child, event);
      if (found.length === 0) return [];
      below.push(...found);
    }
    return below;
  }

  /** A state has been active for at least as long as any inside it. */
  private clockOrder(rival: PlanTransition, loser: PlanTransition): Formula {
    if (!isBelow(rival.source, loser.source)) return true;
    const outer = this.model.clockOf(rival.source, "time");
    if (!unknownsOf(this.suffices(rival)).includes(outer)) return true;
    return below(
      {
        parts: new Map([
          [this.model.clockOf(loser.source, "time"), 1],
          [outer, -1],
        ]),
        constant: 0,
      },
      false,
    );
  }

  /**
   * An immediate transition with a condition is not enough to keep an event from its source:
   * the game can make the condition true and send the event between the same two ticks.
   */
  private leavesAtOnce(rival: PlanTransition): boolean {
    const { trigger, domain, source, arrives, force } = rival;
    if (trigger !== "immediate" || !domain || !isBelow(domain, source) || arrives || rival.every || rival.for)
      return false;
    const mayRefuse = (state: PlanState): boolean => isBelow(domain, state) && canCoexist(state, source);
    const mayBeStopped = possibleHolders(domain, rival).length > 0 || (!force && this.guarded.some(mayRefuse));
    return !mayBeStopped && this.suffices(rival) === true;
  }

  private rivalsForEvent(loser: PlanTransition, event: string): PlanTransition[] {
    for (const { transitions } of ancestry(loser.source)) {
      const leaving = transitions.find((rival) => this.leavesAtOnce(rival));
      if (leaving) return [leaving];
    }
    return this.rivalsAt(loser, loser.source, event);
  }

  /** The transitions that between them always beat it; none if it can win. */
  rivalsOf(whole: PlanTransition): PlanTransition[] {
    // What would stop its move does not stop it from being armed.
    const loser = whole.delay?.arming ?? whole;
    const rivals =
      loser.trigger === "event"
        ? loser.events.map((event) => this.rivalsForEvent(loser, event))
        : [this.rivalsAt(loser, loser.source, undefined)];
    return rivals.every((some) => some.length > 0) && mayHold(this.needs(whole)) ? [...new Set(rivals.flat())] : [];
  }
}
