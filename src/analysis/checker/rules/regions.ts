// Finds the transitions that stay inside a parallel state, and yet restart regions that they do not lead to.

import type { State } from "../../../compiler/graph/types.ts";
import { quote } from "../../../compiler/language/tokens.ts";
import { partsOf } from "../../../compiler/language/walk.ts";
import { contains, type PlanState, type PlanTransition } from "../../../compiler/plan/plan.ts";
import { allBelow } from "../../../compiler/plan/targets.ts";
import { isShown } from "../../explorer/cover.ts";
import { demonstrationOf, movesTo, rehearse } from "../../explorer/scenario.ts";
import { MOST_RIVALS } from "../../model/choices.ts";
import { ancestry, type Model } from "../../model/model.ts";
import type { Facts } from "../finding.ts";
import { atTransition, type Draft, nameOf } from "../finding.ts";
import { type Fix, fixOn } from "../fixes.ts";

/** History brings it back to where it was, and nothing runs on the way. */
function resumesUnharmed({ plan }: Model, region: PlanState): boolean {
  const inside = plan.nodes.slice(region.index, region.last + 1);
  const resumes =
    region.history === "deep" || (region.history && region.children.every(({ children }) => children.length === 0));
  const isQuiet = (node: (typeof inside)[number]): boolean =>
    node.kind === "state" && node.enter.length + node.exit.length + node.entryClocks.length === 0;
  return Boolean(resumes) && inside.every(isQuiet);
}

/** The same arrow, drawn from the region of its target. Its code must mean the same there. */
function moveToRegion(model: Model, transition: PlanTransition, parallel: PlanState): Fix[] {
  const { source, targets, index, trigger } = transition;
  const region = ancestry(targets[0]!, parallel).at(-1)!;
  const written = (source.written as State).transitions![index]!;
  const isOwn = ({ path }: { path: readonly unknown[] }): boolean => path[0] === "transitions" && path[1] === index;
  const { expressions, statements } = model.code[source.index]!;
  const isLocal =
    expressions
      .filter(isOwn)
      .flatMap(({ expression }) => [...partsOf(expression)])
      .some((part) => part.op === "stateTime" || part.op === "stateTicks" || part.op === "previousState") ||
    statements.filter(isOwn).some(({ statement }) => statement.op === "finish");
  const isMovable =
    trigger === "event" && !transition.after && !transition.delay && written.id === undefined && !written.reenter;
  if (!isMovable || isLocal || source.context !== region.context) return [];
  if (region.parallel || contains(region, source) || !allBelow(region, targets)) return [];
  const here = `active(${quote(source.written.id)})`;
  const when = written.when === undefined ? here : `${here} && (${written.when})`;
  return fixOn(transition, "region", { when }, { moveTo: region.id, values: { name: nameOf(region) } });
}

export function regionFindings({ model, reach, explorer }: Facts): Draft[] {
  const harmed = new Map<PlanState, PlanState[]>();
  const regionsOf = (parallel: PlanState): PlanState[] => {
    if (!harmed.has(parallel))
      harmed.set(
        parallel,
        parallel.children.filter((region) => !resumesUnharmed(model, region)),
      );
    return harmed.get(parallel)!;
  };
  const found = new Map<PlanState, number>();
  return [...reach.transitions].flatMap((transition): Draft[] => {
    const { source, targets, domain, index } = transition;
    if (!domain) return [];
    // `reenter` asks for a restart, of the parallel state if it is written there or leads out of its region.
    const { reenter } = (source.written as State).transitions![index]!;
    for (const parallel of ancestry(source, domain.parent)) {
      if (!parallel.parallel || !allBelow(parallel, targets)) continue;
      const home = ancestry(source, parallel).at(-1);
      if (reenter && !(home && targets.every((target) => contains(home, target)))) return [];
      const region = regionsOf(parallel).find((each) => !targets.some((target) => contains(each, target)));
      if (!region) continue;
      const isAcross = home !== undefined && !targets.some((target) => contains(home, target));
      const moment = explorer.reached.get(transition);
      found.set(source, (found.get(source) ?? 0) + 1);
      return [
        {
          ...atTransition(transition),
          key: isAcross ? "restarts-regions" : "restarts-regions.own",
          involves: [parallel],
          values: { name: nameOf(parallel), region: nameOf(region) },
          // Working out a fix reads all the state's code, so a state with very many such arrows gets only some.
          fixes: isAcross && found.get(source)! <= MOST_RIVALS ? moveToRegion(model, transition, parallel) : [],
          demonstrate: () => moment && demonstrationOf(model, movesTo(moment), (trace) => isShown(transition, trace)),
          fixCheck: (fixed, shown) => {
            const trace = (shown && rehearse(fixed.plan, shown.scenario)?.trace) ?? [];
            return !trace.some(
              (entry) => entry.type === "exit" && entry.node === region.id && entry.tick === shown!.tick,
            );
          },
        },
      ];
    }
    return [];
  });
}
