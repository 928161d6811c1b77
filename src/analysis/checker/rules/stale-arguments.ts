// Finds a task that goes on with the value that an argument had at its start, while other code changes that value.

import { groupBy } from "../../../common/lists.ts";
import type { Variable } from "../../../compiler/language/code.ts";
import { partsOf } from "../../../compiler/language/walk.ts";
import { contains, isBelow, type PlanState, type PlanTree, stateOf } from "../../../compiler/plan/plan.ts";
import { MOST_RIVALS } from "../../model/choices.ts";
import { isLasting } from "../../model/fresh-starts.ts";
import { type Assignment, ancestry, canCoexist } from "../../model/model.ts";
import { type Draft, type Facts, nameOf } from "../finding.ts";
import { fixOn } from "../fixes.ts";

/** In each state on a task's path, and off it. Going through them all for each task would take quadratic time. */
const MOST_WRITERS = 4 * MOST_RIVALS;

/** Whether a node of the task's own tree can be ticked while the task runs. */
function isTickedBeside(writer: PlanTree, hook: unknown, task: PlanTree): boolean {
  if (writer === task) return hook === "update";
  let common = task;
  while (!contains(common, writer)) common = common.parent!;
  if (common.kind === "parallel") return true;
  // Lasting work would abort the task first, as would the success of a selector's earlier child.
  return common.kind === "sequence" && common.reactive && writer.index < task.index && !isLasting(writer);
}

/** Whether a state can be entered or left while `home` stays active. */
function comesAndGoes(state: PlanState, home: PlanState): boolean {
  return ancestry(state).some(
    (each) => !contains(each, home) && !each.parent!.parallel && each.parent!.children.length > 1,
  );
}

function runsMeanwhile({ reach }: Facts, { node, path: [hook, index] }: Assignment, task: PlanTree): boolean {
  const home = task.state;
  if (!reach.nodes.has(node) || !canCoexist(stateOf(node), home)) return false;
  if (node.kind !== "state") return node.state !== home || isTickedBeside(node, hook, task);
  if (hook === "enter" || hook === "exit" || hook === "claim") return comesAndGoes(node, home);
  if (hook !== "transitions") return hook !== "init";
  const transition = node.transitions.find((each) => each.index === index)!;
  return reach.transitions.has(transition) && !(transition.domain && isBelow(transition.domain, home));
}

export function staleArgumentFindings(facts: Facts): Draft[] {
  const { model, reach } = facts;
  const byState = new Map<Variable, Map<PlanState, Assignment[]>>();
  function writerOf(variable: Variable, task: PlanTree): Assignment | undefined {
    const all = model.assignments.get(variable) ?? [];
    if (!byState.has(variable))
      byState.set(
        variable,
        groupBy(all, ({ node }) => stateOf(node)),
      );
    const near = ancestry(task.state).flatMap(
      (state) => byState.get(variable)!.get(state)?.slice(0, MOST_WRITERS) ?? [],
    );
    return [...near, ...all.slice(0, MOST_WRITERS)].find((each) => runsMeanwhile(facts, each, task));
  }

  return [...reach.nodes].flatMap((node): Draft[] => {
    if (node.kind !== "action" || !node.task || node.written.follow !== undefined) return [];
    const parts = node.task.args.flatMap((argument) => [...partsOf(argument)]);
    // Followed, a draw would start the task again in every tick.
    if (parts.some(({ op }) => op === "random")) return [];
    for (const part of parts) {
      const writer = part.op === "variable" && writerOf(part.variable, node);
      if (!writer) continue;
      // The action that stands for a state's task is written on the state.
      const at = node.id === node.state.id ? node.state : node;
      const values = { task: `${node.task.host.name}()`, name: `"${part.variable.name}"`, writer: nameOf(writer.node) };
      return [{ key: "stale-argument", at, path: ["task"], values, fixes: fixOn(at, "follow", { follow: true }) }];
    }
    return [];
  });
}
