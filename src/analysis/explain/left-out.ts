// Why something that is drawn is missing from the plan that ran.

import { walkNodes } from "../../compiler/graph/nodes.ts";
import type { State } from "../../compiler/graph/types.ts";
import { listOf } from "../../compiler/graph/values.ts";
import { contains, isDisabled, type PlanState } from "../../compiler/plan/plan.ts";
import type { NodeOrTransition } from "../../runtime/trace.ts";
import { layerDisabling } from "../editing/variants.ts";
import { type Reason, reason } from "./reason.ts";
import type { Sources } from "./trace-index.ts";

/** The id of the outermost node that is left out, of a node and those around it. */
function outermostDisabled(sources: Sources, id: string): string {
  const { plan, graphAt } = sources;
  const cut = id.lastIndexOf("/");
  const link = cut < 0 ? undefined : plan.byId.get(id.slice(0, cut));
  if (cut >= 0 && !link) return outermostDisabled(sources, id.slice(0, cut));
  const prefix = id.slice(0, cut + 1);
  const graph = graphAt((link ? link.children[0] : plan.root)?.place.file);
  const visits = graph ? [...walkNodes(graph.root)] : [];
  const parents = new Map(visits.map(({ node, parent }) => [prefix + node.id, parent && prefix + parent.id]));
  let outermost = id;
  for (let at = parents.get(id); at !== undefined && plan.disabled.has(at); at = parents.get(at)) outermost = at;
  return outermost;
}

function whyDisabled(sources: Sources, subject: NodeOrTransition): Reason {
  const node = outermostDisabled(sources, subject.node);
  if (node !== subject.node || subject.transition !== undefined)
    return reason("insideDisabled", { subject, parent: { node } }, { because: [whyDisabled(sources, { node })] });
  const file = sources.graphAt(undefined);
  const variant = file && layerDisabling(file, sources.plan.variants, node)?.name;
  return variant === undefined ? reason("disabled", { subject }) : reason("disabledByVariant", { subject, variant });
}

export function whyLeftOut(sources: Sources, subject: NodeOrTransition): Reason {
  const { byId, disabled } = sources.plan;
  if (isDisabled(disabled, subject.node)) return whyDisabled(sources, subject);
  const written = (byId.get(subject.node)?.written as State | undefined)?.transitions?.[subject.transition ?? -1];
  if (!written || written.disabled) return reason(written ? "disabled" : "tooNew", { subject });
  const prefix = subject.node.slice(0, subject.node.lastIndexOf("/") + 1);
  const targets = listOf(written.to).filter((id) => isDisabled(disabled, prefix + id));
  return reason(
    "targetDisabled",
    { subject },
    { because: targets.map((id) => whyDisabled(sources, { node: prefix + id })) },
  );
}

/** The transitions that are drawn into a state, and that the plan lacks. */
export function leftOutWaysInto({ plan, graphAt }: Sources, state: PlanState): NodeOrTransition[] {
  const prefix = state.id.slice(0, state.id.lastIndexOf("/") + 1);
  const graph = graphAt(state.place.file);
  const isInside = (id: string): boolean => {
    const node = plan.byId.get(prefix + id);
    return !!node && contains(state, node as PlanState);
  };
  return [...(graph ? walkNodes(graph.root) : [])].flatMap(({ node: { id, ...keys } }) => {
    const planned = (plan.byId.get(prefix + id) as PlanState | undefined)?.transitions;
    return ((keys as State).transitions ?? []).flatMap(({ to }, transition) =>
      !isInside(id) && listOf(to).some(isInside) && !planned?.some(({ index }) => index === transition)
        ? { node: prefix + id, transition }
        : [],
    );
  });
}
