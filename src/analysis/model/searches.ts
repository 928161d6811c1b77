// Where the search that follows a finish leads, and what must hold for it to go that way.

import type { Result } from "../../compiler/graph/types.ts";
import { contains, type PlanState, type PlanTransition, searchTop } from "../../compiler/plan/plan.ts";
import { and, type Formula, not } from "../logic/formula.ts";
import { type Choices, MOST_RIVALS } from "./choices.ts";
import { ancestry, type Model } from "./model.ts";
import { awaits } from "./reach.ts";

/** Going through longer lists for each of their states would take quadratic time. Giving up errs towards silence. */
const MOST_PASSED_OVER = 4 * MOST_RIVALS;

export interface Landing {
  /** The finished state again, or one that comes before it. */
  state: PlanState;
  /** Everything below this exits. */
  domain: PlanState;
  when: Formula;
}

export class Searches {
  private readonly model: Model;
  private readonly choices: Choices;
  private readonly fallbacks = new Map<PlanState, PlanState | undefined>();

  constructor(model: Model, choices: Choices) {
    this.model = model;
    this.choices = choices;
  }

  /** The first child that can always be entered. */
  fallbackOf(parent: PlanState): PlanState | undefined {
    if (!this.fallbacks.has(parent))
      this.fallbacks.set(
        parent,
        parent.children.find((child) => this.choices.surely(child) === true),
      );
    return this.fallbacks.get(parent);
  }

  /** No transition of the state, or of one above it, is taken as it finishes, other than `spared`. */
  isLeftAlone(state: PlanState, result: Result, spared?: PlanTransition): Formula {
    const isDue = (each: PlanTransition): boolean =>
      each.trigger === "tick" || each.trigger === "immediate"
        ? !(each.after || each.every || each.for)
        : each.source === state && awaits(each, result);
    const rivals = ancestry(state).flatMap(({ checked, immediate }) =>
      [checked, immediate].flatMap((list) => list.slice(0, MOST_PASSED_OVER)),
    );
    return and(
      ...rivals.filter((each) => each !== spared && isDue(each)).map(({ when }) => not(this.model.formula(when))),
    );
  }

  private refuses(state: PlanState): Formula {
    return not(and(this.choices.isPickable(state), this.choices.surely(state)));
  }

  /** What must hold for `first`, and its later siblings as far as `end`, to give `refusal`. */
  private passesOver(
    first: PlanState | undefined,
    { end, most = MOST_PASSED_OVER }: { end?: PlanState; most?: number },
    refusal = (state: PlanState): Formula => this.refuses(state),
  ): Formula {
    const refusals: Formula[] = [];
    for (let state = first; state && state !== end; state = this.nextSibling(state)) {
      if (refusals.push(refusal(state)) > most || refusals.at(-1) === false) return false;
    }
    return and(...refusals);
  }

  private nextSibling({ last, parent }: PlanState): PlanState | undefined {
    const next = this.model.plan.nodes[last + 1];
    return next?.kind === "state" && next.parent === parent ? next : undefined;
  }

  /** Among scores a finished state competes again, so it can follow itself without a selection from the top. */
  winsAgain(finished: PlanState): Landing | undefined {
    const parent = finished.parent!;
    if (parent.select === "first" || parent.next !== "search" || parent.initial.length > 0) return undefined;
    const loses = (rival: PlanState): Formula =>
      rival === finished ||
      (parent.select === "utility"
        ? not(and(this.choices.surely(rival), this.choices.outscores(rival, finished)))
        : this.refuses(rival));
    const when = and(this.choices.isPickable(finished), this.passesOver(parent.children[0], {}, loses));
    return { state: finished, domain: parent, when };
  }

  /** The search finds no sibling, at any level, although the states above still admit the agent. */
  private runsOut(finished: PlanState, top: PlanState): Formula {
    const parent = finished.parent!;
    const competes = parent.select !== "first" && parent.next === "search";
    const most = this.fallbackOf(parent) === finished ? Infinity : MOST_PASSED_OVER;
    return and(
      this.passesOver(parent.children[0], { most }, (each) => (each === finished && !competes) || this.refuses(each)),
      ...ancestry(parent, top).map((above) =>
        and(this.model.formula(above.canEnter), this.passesOver(this.nextSibling(above), {})),
      ),
    );
  }

  /** Where the new selection from the top ends, if that is certain once `when` holds. */
  fromTheTop(finished: PlanState): Landing | undefined {
    const domain = searchTop(finished.parent!);
    let when = this.runsOut(finished, domain);
    for (const branch of ancestry(finished, domain).reverse()) {
      if (when === false) return undefined;
      const level = branch.parent!;
      const [initial] = level.initial;
      const resumes = level !== domain && level.history !== undefined;
      if (resumes || level.children.length === 1 || (initial && contains(initial, finished))) continue;
      if (!initial && level.select !== "first") return undefined;
      const first = initial ?? this.fallbackOf(level);
      if (initial && this.choices.surelyArrives({ domain: level, targets: [initial] }) !== true) return undefined;
      const isAhead = first !== undefined && (first === initial || first.index < branch.index);
      if (!initial) when = and(when, this.passesOver(level.children[0], { end: isAhead ? first : branch }));
      if (isAhead) return { state: first, domain, when };
    }
    return { state: finished, domain, when };
  }
}
