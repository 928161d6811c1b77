// Which nodes of a tree can run, and how each can end.
import type { Result } from "../../compiler/graph/types.ts";
import type { PlanNode, PlanTree } from "../../compiler/plan/plan.ts";
import { and, type Formula, not, or } from "../logic/formula.ts";
import { mayHold } from "../logic/solve.ts";
import { type Choices, MOST_RIVALS } from "./choices.ts";
import type { Model } from "./model.ts";

/** What must hold at the moment that a node ends with each result. */
export interface Endings extends Record<Result, Formula> {
  /** It may take more than one tick. */
  lasts: boolean;
  /** It runs statements, after which what was known may no longer hold. */
  acts: boolean;
}

const DISABLED: Endings = { success: false, failure: true, lasts: false, acts: false };

export function finishesWith(model: Model, node: PlanNode, result: Result): boolean {
  return model.code[node.index]!.statements.some(
    ({ statement }) => statement.op === "finish" && statement.result === result,
  );
}

export class Trees {
  private readonly model: Model;
  private readonly choices: Choices;
  private readonly known = new Map<PlanTree, Endings>();

  constructor(model: Model, choices: Choices) {
    this.model = model;
    this.choices = choices;
  }

  endings(node: PlanTree | undefined): Endings {
    if (!node) return DISABLED;
    if (!this.known.has(node)) this.known.set(node, this.workOut(node));
    return this.known.get(node)!;
  }

  private workOut(node: PlanTree): Endings {
    const { model } = this;
    const all = node.children.map((each) => this.endings(each));
    const child = all[0] ?? DISABLED;
    const lasts = all.some((each) => each.lasts);
    const acts = all.some((each) => each.acts);
    const ends = (success: Formula, failure: Formula, takesTime = lasts): Endings => ({
      success,
      failure,
      lasts: takesTime,
      acts,
    });
    const may = (result: Result) => (each: Endings) => mayHold(each[result]);
    const when = model.formula(node.when);
    switch (node.kind) {
      case "condition":
        return ends(when, not(when));
      case "guard":
        return ends(
          mayHold(when) && (acts ? child.success : and(when, child.success)),
          or(this.cleansUp(node) ? mayHold(not(when)) : not(when), child.failure),
        );
      case "action": {
        const isTask = node.task !== undefined;
        const succeeds = finishesWith(model, node, "success") || mayHold(model.formula(node.finishWhen));
        const alwaysFails = [...node.enter, ...node.update].some(
          (each) => each.op === "finish" && each.result === "failure",
        );
        return {
          success: finishesWith(model, node, "success") || (succeeds && !alwaysFails),
          failure: isTask || finishesWith(model, node, "failure"),
          lasts: isTask || node.finishWhen !== undefined,
          acts: isTask || model.code[node.index]!.statements.length > 0,
        };
      }
      case "wait":
        return ends(true, node.events.length > 0 && node.amount !== undefined, true);
      case "invert":
        return ends(child.failure, child.success);
      case "succeed":
        return ends(or(child.success, child.failure), false);
      case "fail":
        return ends(false, or(child.success, child.failure));
      case "timeout":
      case "cooldown":
        return ends(child.success, true);
      case "claim":
        return { ...ends(child.success, true), acts: acts || node.claim!.as !== undefined };
      case "repeat": {
        const counted = node.amount !== undefined && or(child.success, child.failure);
        if (!node.until) return ends(counted, false, true);
        const last = (result: Result): Formula => (node.until === result || node.amount !== undefined) && child[result];
        return ends(last("success"), last("failure"), true);
      }
      case "each":
        // The list may be empty, and what holds for the first item need not for a later one.
        return ends(true, mayHold(child.failure));
      case "link":
        return child;
      case "parallel":
        return ends(all.length === 0 || all[node.amount ? "some" : "every"](may("success")), all.some(may("failure")));
      case "sequence":
      case "selector": {
        if (node.select !== "first") return ends(all.some(may("success")), true);
        const [goesOn, stops] =
          node.kind === "sequence" ? (["success", "failure"] as const) : (["failure", "success"] as const);
        const stopped: Formula[] = [];
        const passed = this.walk(node, true, (each, before) => stopped.push(after(before, this.endings(each), stops)));
        // Aborting a running child runs its `exit`.
        const early = node.reactive && this.cleansUp(node) ? mayHold(or(...stopped)) : or(...stopped);
        return goesOn === "success" ? ends(passed, early) : ends(early, passed);
      }
    }
  }

  private cleansUp({ index, last }: PlanTree): boolean {
    return this.model.plan.nodes.slice(index, last + 1).some((node) => node.exit.length > 0);
  }

  /** Visits the children that a sequence or selector can get to, and returns what holds if it gets past them all. */
  private walk(node: PlanTree, start: Formula, visit: (child: PlanTree, before: Formula) => void): Formula {
    let before = start;
    for (const [position, child] of node.children.entries()) {
      if (!mayHold(before)) return false;
      visit(child, before);
      before = after(
        position % MOST_RIVALS === MOST_RIVALS - 1 || before,
        this.endings(child),
        node.kind === "sequence" ? "success" : "failure",
      );
    }
    return before;
  }

  /** Adds the nodes that can start, given what holds when `node` does. */
  reach(node: PlanTree, reached: Set<PlanNode>, before: Formula = true): void {
    reached.add(node);
    const { kind, children, select } = node;
    const visit = (child: PlanTree, holding: Formula): void => {
      if (mayHold(holding)) this.reach(child, reached, holding);
    };
    if (select !== "first") {
      const rivals =
        select === "utility"
          ? children.slice(0, MOST_RIVALS).filter((each) => !mayHold(this.endings(each).failure))
          : [];
      for (const child of children) {
        const beaten = rivals
          .filter((rival) => rival !== child)
          .map((rival) => not(this.choices.outscores(rival, child)));
        visit(child, mayHold(this.choices.isPickable(child), ...beaten));
      }
    } else if (kind === "sequence" || kind === "selector")
      this.walk(node, node.reactive && this.endings(node).lasts ? true : before, visit);
    else {
      const kept = kind === "repeat" || kind === "each" || kind === "parallel" || node.claim?.as ? true : before;
      for (const child of children) visit(child, and(kept, this.model.formula(node.when)));
    }
  }
}

function after(before: Formula, endings: Endings, result: Result): Formula {
  return endings.lasts || endings.acts ? endings[result] : and(before, endings[result]);
}
