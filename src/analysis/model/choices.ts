// When selection may, and when it must, accept a state.
import { contains, type PlanNode, type PlanState, type PlanTransition } from "../../compiler/plan/plan.ts";
import { and, type Formula, not, or, type Term } from "../logic/formula.ts";
import { mayHold } from "../logic/solve.ts";
import { known } from "../logic/terms.ts";
import { ancestry, type Model } from "./model.ts";

/** Reasoning about more rivals than this at once is slow, and leaving some out errs towards silence. */
export const MOST_RIVALS = 16;

type Route = Pick<PlanTransition, "domain" | "targets">;

export class Choices {
  private readonly model: Model;
  private readonly certain = new Map<PlanState, Formula>();
  private readonly possible = new Map<PlanState, boolean>();

  constructor(model: Model) {
    this.model = model;
  }

  private scoreOf({ score }: PlanNode): Term {
    return score ? this.model.term(score) : known(1);
  }

  /** The condition that a node's parent would pick it in time. */
  isPickable(node: PlanNode): Formula {
    return node.parent!.select === "first" || this.model.terms.compare(">", this.scoreOf(node), known(0));
  }

  /** A parent that selects by utility tries `rival` before `node`. */
  outscores(rival: PlanNode, node: PlanNode): Formula {
    return this.model.terms.compare(rival.index < node.index ? ">=" : ">", this.scoreOf(rival), this.scoreOf(node));
  }

  /** Whenever this holds, the state can be entered. */
  surely(state: PlanState): Formula {
    if (!this.certain.has(state)) this.certain.set(state, and(this.surelyAdmits(state), this.surelyBelow(state)));
    return this.certain.get(state)!;
  }

  private surelyAdmits({ cooldown, canEnter, claim }: PlanState): Formula {
    return !cooldown && !claim && this.model.formula(canEnter);
  }

  private surelyBelow({ children, parallel }: PlanState): Formula {
    if (parallel || children.length === 0) return and(...children.map((region) => this.surely(region)));
    return or(...children.slice(0, MOST_RIVALS).map((child) => and(this.isPickable(child), this.surely(child))));
  }

  /** Whenever this holds, selection through the transition's targets succeeds. */
  surelyArrives({ domain, targets }: Route): Formula {
    const through = (state: PlanState): Formula => {
      const onTheWay = state.children.filter((child) => targets.some((target) => contains(child, target)));
      if (onTheWay.length === 0) return this.surelyBelow(state);
      return and(
        ...(state.parallel ? state.children : onTheWay).map((each) => and(this.surelyAdmits(each), through(each))),
      );
    };
    return domain ? through(domain) : true;
  }

  /** False if no selection could ever accept it. */
  mayEnter(state: PlanState): boolean {
    if (!this.possible.has(state)) {
      const { children, parallel, canEnter } = state;
      const below = children.length === 0 || children[parallel ? "every" : "some"]((child) => this.mayEnter(child));
      this.possible.set(state, below && mayHold(this.model.formula(canEnter)));
    }
    return this.possible.get(state)!;
  }

  /** What the guards on the way to the targets ask for. */
  guardsOnTheWay({ domain, targets }: Route): Formula {
    const way = targets.flatMap((target) => (target === domain ? [] : ancestry(target, domain)));
    return and(...way.map((state) => this.mayEnter(state) && this.model.formula(state.canEnter)));
  }

  /** Offers the states in order, and says whether all of them may refuse. */
  inOrder(
    states: readonly PlanState[],
    accept: (state: PlanState) => void,
    isSettled: (state: PlanState) => boolean,
  ): boolean {
    const refusals: Formula[] = [];
    for (const state of states) {
      if (!isSettled(state) && this.mayEnter(state) && mayHold(this.model.formula(state.canEnter), ...refusals))
        accept(state);
      const refusal = not(this.surely(state));
      if (refusal === false) return false;
      if (refusal !== true && refusals.length < MOST_RIVALS) refusals.push(refusal);
    }
    return mayHold(...refusals);
  }

  /** The children that a parent which selects by score may end up with. */
  byScore({ children, select, initial }: PlanState): PlanState[] {
    // The child on the way to `initial` is left out of the scoring.
    const rivals = select === "utility" && initial.length === 0 ? children.slice(0, MOST_RIVALS) : [];
    return children.filter((child) => {
      const beaten = rivals
        .filter((rival) => rival !== child)
        .map((rival) => not(and(this.surely(rival), this.outscores(rival, child))));
      return this.mayEnter(child) && mayHold(this.model.formula(child.canEnter), this.isPickable(child), ...beaten);
    });
  }
}
