// Scenarios made by exploring: a few that cover a graph, or one that gets to a state.

import type { Scenario } from "../../compiler/graph/types.ts";
import type { PlanNode, PlanTransition } from "../../compiler/plan/plan.ts";
import type { TraceEntry } from "../../runtime/trace.ts";
import { Model, type Subject } from "../model/model.ts";
import { Reach } from "../model/reach.ts";
import { Explorer, FULL_WORK, type SearchState } from "./explore.ts";
import { movesTo, scenarioOf } from "./scenario.ts";

type Target = PlanNode | PlanTransition;

export interface Covering {
  /** Each is named by the id of the last node that it is for. */
  scenarios: Scenario[];
  covered: number;
  /** The nodes and transitions that might be reachable. */
  total: number;
}

export function isShown(target: Target, trace: readonly TraceEntry[]): boolean {
  return trace.some((entry) =>
    "source" in target
      ? entry.type === "transition" && entry.node === target.source.id && entry.transition === target.index
      : (entry.type === "enter" || entry.type === "tree") && entry.node === target.id,
  );
}

export function* coveringScenarios(subject: Subject, work = FULL_WORK): Generator<number, Covering> {
  const model = new Model(subject);
  const reach = new Reach(model);
  const targets: Target[] = [
    ...[...reach.nodes].filter((node) => model.plan.byId.get(node.id) === node),
    ...reach.transitions,
  ];
  const explorer = new Explorer(model, work);
  const missing = new Set(targets);
  yield* explorer.run(
    () => explorer.reached.size >= targets.length && targets.every((target) => explorer.reached.has(target)),
  );

  const along = (moment: SearchState | undefined): Target[] => {
    const found = new Set<Target>();
    for (let at = moment; at; at = at.before)
      for (const goal of at.goals) if (missing.has(goal as Target)) found.add(goal as Target);
    return [...found];
  };
  const ends = [...new Set(targets.flatMap((target) => explorer.reached.get(target) ?? []))];
  const longestFirst = ends.map((moment) => ({ moment, gain: along(moment).length })).sort((a, b) => b.gain - a.gain);
  const scenarios: Scenario[] = [];
  for (const { moment } of longestFirst) {
    const gained = along(moment);
    const scenario =
      gained.length > 0 &&
      scenarioOf(model, movesTo(moment), (trace) => gained.every((target) => isShown(target, trace)));
    if (!scenario) continue;
    for (const target of gained) missing.delete(target);
    const last = (moment.goals.findLast((goal) => gained.includes(goal as Target)) as Target | undefined) ?? gained[0]!;
    scenarios.push({
      name: "source" in last ? [last.source.id, ...last.targets.map(({ id }) => id)].join(" → ") : last.id,
      ...scenario,
    });
    yield 1;
  }
  return { scenarios, covered: targets.length - missing.size, total: targets.length };
}

/** Searches for a scenario that reaches a goal. The search is bounded, so it can miss one that exists. */
export function* scenarioReaching(
  subject: Subject,
  id: string,
  work = FULL_WORK,
): Generator<number, Scenario | undefined> {
  const node = subject.plan.byId.get(id);
  if (!node) return undefined;
  const model = new Model(subject);
  const explorer = new Explorer(model, work);
  yield* explorer.run(() => explorer.reached.has(node));
  const moment = explorer.reached.get(node);
  return moment && scenarioOf(model, movesTo(moment), (trace) => isShown(node, trace));
}
