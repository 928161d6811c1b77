// What a tree node that is started afresh can do within that tick, up to the first work that lasts.
import { TREE_KINDS } from "../../compiler/graph/tree-kinds.ts";
import type { PlanTree } from "../../compiler/plan/plan.ts";
import { and, type Formula, not } from "../logic/formula.ts";
import { mayHold } from "../logic/solve.ts";
import { MOST_RIVALS } from "./choices.ts";
import type { Model } from "./model.ts";
import type { Trees } from "./trees.ts";

// Outcomes are sets of these bits.
const SUCCEEDS = 1;
const FAILS = 2;
/** It starts lasting work, or is still running at the end of the tick. */
export const LASTS = 4;

/** What it displaces is aborted before it starts. */
export function isLasting({ kind, task, finishWhen }: PlanTree): boolean {
  return TREE_KINDS[kind].waits || task !== undefined || finishWhen !== undefined;
}

/** The outcome of a child after which a composite ticks the next one. */
export function goesOnAfter({ kind }: PlanTree): number {
  return kind === "sequence" ? SUCCEEDS : kind === "selector" ? FAILS : SUCCEEDS | FAILS;
}

/** A child's place among its siblings. */
interface Turn {
  position: number;
  /** Its siblings may let it start before any lasting work. */
  comesFirst: boolean;
  /** The outcomes of the parent, once it has gone on past this child. */
  rest: number;
}

export class FreshStarts {
  private readonly model: Model;
  private readonly trees: Trees;
  private readonly outcomes = new Map<PlanTree, number>();
  private readonly turns = new Map<PlanTree, Turn>();

  constructor(model: Model, trees: Trees) {
    this.model = model;
    this.trees = trees;
  }

  outcomesOf(node: PlanTree): number {
    if (!this.outcomes.has(node)) this.outcomes.set(node, this.workOut(node));
    return this.outcomes.get(node)!;
  }

  private workOut(node: PlanTree): number {
    const { kind, children, when } = node;
    if (isLasting(node)) return LASTS;
    if (children.length === 0) {
      const { success, failure } = this.trees.endings(node);
      return (mayHold(success) ? SUCCEEDS : 0) | (mayHold(failure) ? FAILS : 0);
    }
    const refuses = when ? mayHold(not(this.model.formula(when))) : TREE_KINDS[kind].refuses;
    const starters = node.select === "first" ? children.slice(0, 1) : children;
    return starters.reduce((all, child) => all | this.lifted(child, this.outcomesOf(child)), refuses ? FAILS : 0);
  }

  private turnOf(child: PlanTree): Turn {
    const parent = child.parent!;
    if (!this.turns.has(child)) {
      const goesOn = goesOnAfter(parent);
      let comesFirst = true;
      for (const [position, each] of parent.children.entries()) {
        this.turns.set(each, { position, comesFirst, rest: 0 });
        comesFirst &&= parent.select !== "first" || (this.outcomesOf(each) & goesOn) !== 0;
      }
      let rest = goesOn;
      for (const each of parent.children.toReversed()) {
        this.turns.get(each)!.rest = rest;
        rest = followedBy(this.outcomesOf(each), goesOn, rest);
      }
    }
    return this.turns.get(child)!;
  }

  comesFirst(child: PlanTree): boolean {
    return this.turnOf(child).comesFirst;
  }

  /** The outcomes of the parent, given those of this child. */
  lifted(child: PlanTree, outcomes: number): number {
    const parent = child.parent!;
    const ending = (result: number): number => (outcomes & LASTS) | (outcomes & ~LASTS ? result : 0);
    switch (parent.kind) {
      case "sequence":
      case "selector":
      case "parallel":
        return followedBy(outcomes, goesOnAfter(parent), this.turnOf(child).rest);
      case "invert":
        return (outcomes & LASTS) | (outcomes & SUCCEEDS ? FAILS : 0) | (outcomes & FAILS ? SUCCEEDS : 0);
      case "succeed":
        return ending(SUCCEEDS);
      case "fail":
        return ending(FAILS);
      case "repeat": {
        const ends = parent.until === undefined ? 0 : parent.until === "success" ? SUCCEEDS : FAILS;
        return followedBy(outcomes, (SUCCEEDS | FAILS) & ~ends, LASTS);
      }
      case "each":
        return outcomes | SUCCEEDS;
      case "guard":
      case "timeout":
      case "cooldown":
      case "claim":
      case "link":
      case "condition":
      case "action":
      case "wait":
        return outcomes;
    }
  }

  /** What the parent's guard and the nearest earlier siblings ask for, before the child starts. */
  needs(child: PlanTree): Formula {
    const parent = child.parent!;
    const { position } = this.turnOf(child);
    const isInOrder = parent.kind !== "parallel" && parent.select === "first";
    const earlier = isInOrder ? parent.children.slice(Math.max(0, position - MOST_RIVALS), position) : [];
    const result = parent.kind === "sequence" ? "success" : "failure";
    return and(this.model.formula(parent.when), ...earlier.map((each) => this.trees.endings(each)[result]));
  }

  /** The next sibling that the parent could get past, but cannot while `when` holds. */
  stopperAfter(child: PlanTree, when: Formula): PlanTree | undefined {
    const result = child.parent!.kind === "sequence" ? "success" : "failure";
    return this.nextFew(child).find((each) => {
      const goesOn = this.trees.endings(each)[result];
      return mayHold(goesOn) && !mayHold(when, goesOn);
    });
  }

  private nextFew(child: PlanTree): PlanTree[] {
    const { position } = this.turnOf(child);
    return child.parent!.children.slice(position + 1, position + 1 + MOST_RIVALS);
  }

  /** The lasting node that a sequence starts soon after this one, in the same tick. */
  workAfter(child: PlanTree): PlanTree | undefined {
    return child.parent?.kind === "sequence" ? this.nextFew(child).find(isLasting) : undefined;
  }
}

function followedBy(outcomes: number, goesOn: number, rest: number): number {
  return (outcomes & ~goesOn) | (outcomes & goesOn ? rest : 0);
}
