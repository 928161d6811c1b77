// Where a transition or an `initial` points, and what a transition has to leave to get there.
import type { Place } from "../graph/problem.ts";
import { listOf } from "../graph/values.ts";
import type { NodeCode } from "./compiler.ts";
import { contains, isBelow, type PlanState } from "./plan.ts";

function commonAncestor(a: PlanState, b: PlanState): PlanState {
  return contains(a, b) ? a : commonAncestor(a.parent!, b);
}

/** The named states of the node's own file that are present, in document order. */
export function findTargets(code: NodeCode, ids: string | string[] | undefined, place: Place): PlanState[] {
  const { instance, compiler } = code;
  const { outline, report } = compiler;
  const isOwnState = (id: string): boolean =>
    !id.includes("/") && outline.byId.get(instance.prefix + id)?.kind === "state";
  const targets: PlanState[] = [];
  for (const name of listOf(ids)) {
    if (isOwnState(name)) targets.push(outline.byId.get(instance.prefix + name) as PlanState);
    else if (!outline.disabled.has(instance.prefix + name)) {
      report.add("unknown-state", place, { name }, () =>
        outline.nodes.map((node) => node.written.id).filter(isOwnState),
      );
    }
  }
  targets.sort((a, b) => a.index - b.index);
  for (const [position, second] of targets.slice(1).entries()) {
    const first = targets[position]!;
    if (contains(first, second) || !commonAncestor(first, second).parallel) {
      report.add("same-region", place, { first: first.written.id, second: second.written.id });
    }
  }
  return targets;
}

export function allBelow(state: PlanState, targets: readonly PlanState[]): boolean {
  return targets.every((target) => isBelow(state, target));
}

/** The state below which a transition exits everything. */
export function findDomain(source: PlanState, targets: readonly PlanState[], reenter: boolean): PlanState {
  let inner: PlanState | undefined = reenter || !allBelow(source, targets) ? undefined : source;
  while (inner?.parallel) inner = inner.children.find((child) => allBelow(child, targets));
  if (inner) return inner;
  let outer = source;
  while (!outer.isRoot) {
    outer = outer.parent!;
    if (!outer.parallel && allBelow(outer, targets)) break;
  }
  return outer;
}
