// Rules 4 and 5: what stops the states below a domain from exiting.
import { BOOLEAN } from "../graph/value-types.ts";
import type { Value } from "../ir/ir.ts";
import { and, FALSE, isBetween, not, type Operand, op, or } from "../ir/values.ts";
import { contains, type PlanState, type PlanTransition } from "../plan/plan.ts";
import { isActive, Walk } from "./active.ts";
import { hasPassed } from "./clocks.ts";
import { testGuard, testWhen } from "./hooks.ts";
import { type Lowering, REFUSED_BY, REFUSED_TRANSITION } from "./lowering.ts";

/** With more holders than this, all the transitions of a domain share one procedure. */
const MOST_WRITTEN_OUT = 8;

/** `leaf` is the only active leaf, if that is known. */
export function hasArrived(code: Lowering, { arrives, targets }: PlanTransition, leaf?: PlanState): Value {
  return arrives ? and(...targets.map((target) => (leaf ? contains(target, leaf) : isActive(code, target)))) : FALSE;
}

/** Whether the two are never active together. */
function excludes(a: PlanState, b: PlanState): boolean {
  let above = a;
  while (!contains(above, b)) above = above.parent!;
  return above !== a && above !== b && !above.parallel;
}

/** For each domain, the transitions that could hold a state below it, in rank order. */
function holdersByDomain({ plan }: Lowering): Map<PlanState, Set<PlanTransition>> {
  const found = new Map<PlanState, Set<PlanTransition>>();
  for (const holder of plan.states.flatMap(({ holders }) => holders).sort((a, b) => a.rank - b.rank)) {
    for (const target of holder.targets) {
      for (let above = target.parent; above && contains(holder.source, above); above = above.parent)
        found.set(above, (found.get(above) ?? new Set<PlanTransition>()).add(holder));
    }
  }
  return found;
}

function refuseIf(code: Lowering, test: Operand, by: PlanState, transition = -1): void {
  code.if(test, () => {
    if (code.isWhole) {
      code.set(REFUSED_BY, by.index);
      code.set(REFUSED_TRANSITION, transition);
    }
    code.return(true);
  });
}

/** Without a transition to hold it against, all the holders outrank the move. */
export function isHeld(code: Lowering, domain: PlanState, against?: PlanTransition): Value {
  const holders = code.once("holders", () => holdersByDomain(code)).get(domain);
  if (!holders) return FALSE;
  const args = { rank: against?.rank ?? 2 ** 30, source: against?.source.index ?? -1 };
  const isShared = holders.size > MOST_WRITTEN_OUT;
  const body = (rank: Operand = args.rank, source: Operand = args.source): Operand => {
    for (const holder of holders) {
      const { targets, after } = holder;
      if (against && !isShared && targets.some((target) => excludes(target, against.source))) continue;
      const isExempt = or(
        op(rank, "<=", holder.rank),
        ...targets.map(({ index, last }) => isBetween(source, index, last)),
      );
      const isDue = !after || hasPassed(code, code.memory.clock(after.slot));
      code.if(and(not(isExempt), hasArrived(code, holder), isDue), () =>
        refuseIf(code, testWhen(code, holder), holder.source, holder.index),
      );
    }
    return false;
  };
  const signature = isShared ? { args } : { key: `${args.rank}` };
  return code.run("is held below", domain, { ...signature, returns: BOOLEAN }, body);
}

export function isLocked(code: Lowering, domain: PlanState): Value {
  const make = (): Walk => {
    const states = code.plan.states.filter((state) => state.canExit || code.mayBeBound(state));
    return new Walk(code, { purpose: "is locked", states, order: "back", mayEnd: true }, (state) =>
      refuseIf(code, not(testGuard(code, state, "canExit")), state),
    );
  };
  return code.once("locks", make).below(domain);
}
