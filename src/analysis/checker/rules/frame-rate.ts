// Finds the chances that are drawn in every tick.

import { TREE_KINDS } from "../../../compiler/graph/tree-kinds.ts";
import { partsOf } from "../../../compiler/language/walk.ts";
import { contains, type PlanNode, type PlanTransition } from "../../../compiler/plan/plan.ts";
import { sourcesOf } from "../../logic/formula.ts";
import type { ExpressionSite } from "../../model/code.ts";
import type { Model } from "../../model/model.ts";
import type { Draft } from "../finding.ts";
import { fixOn } from "../fixes.ts";

/** Another transition leaves the state if the first draw fails, so there is no second. */
function hasFallback(model: Model, drawn: PlanTransition): boolean {
  const { source } = drawn;
  const wait = ({ after }: PlanTransition): number => (after ? (model.fixed(after.seconds) as number) : 0);
  return source.transitions.some(
    (each) =>
      (each.trigger === "tick" || each.trigger === "immediate") &&
      each.domain !== undefined &&
      !contains(source, each.domain) &&
      !each.for &&
      !each.every &&
      model.formula(each.when) === true &&
      wait(each) <= wait(drawn),
  );
}

function hasLastingWork({ plan }: Model, first: number, last: number): boolean {
  return plan.nodes
    .slice(first, last + 1)
    .some((node) => node.finishWhen || (node.kind !== "state" && (node.task || TREE_KINDS[node.kind].waits)));
}

/** A reactive composite starts the node afresh in each tick, while a later child runs. */
function isRestarted(model: Model, node: PlanNode): boolean {
  const { parent } = node;
  if (!parent || parent.kind === "state" || parent.kind === "cooldown") return false;
  if (parent.reactive && hasLastingWork(model, node.last + 1, parent.last)) return true;
  return parent.children[0] === node && isRestarted(model, parent);
}

function isPolled(model: Model, { node, path: [key], transition }: ExpressionSite): boolean {
  if (transition) return transition.trigger === "tick" && !transition.every && !hasFallback(model, transition);
  if (key === "finishWhen") return true;
  if (node.kind === "state")
    return key === "update" || key === "sense" || (key === "canEnter" && !!node.parent?.reactive);
  return key === "when" && (hasLastingWork(model, node.index, node.last) || isRestarted(model, node));
}

export function frameRate(model: Model, site: ExpressionSite): Draft[] {
  const { node, path, expression, transition } = site;
  const sources = [...sourcesOf(model.term(expression))];
  if (
    !sources.some(({ source }) => source === "random") ||
    sources.some(({ source, variable }) => source === "dt" || variable?.type.kind === "flag") ||
    [...partsOf(expression)].some((part) => part.op === "condition" && part.cache) ||
    !isPolled(model, site)
  )
    return [];
  return [
    {
      key: transition ? "frame-rate" : "frame-rate.elsewhere",
      at: node,
      path,
      values: {},
      isInfo: path[0] === "update" || path[0] === "sense",
      fixes: transition && fixOn(transition, "every", { every: 1 }),
    },
  ];
}
