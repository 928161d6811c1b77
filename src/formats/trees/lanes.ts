// Both libraries tick a reactive node's earlier task first, and interrupt the running child only if the task lasts.
// A graph's reactive node interrupts it as the task starts. So where that matters, the children run side by side
// instead, each in a lane that is open only while all before it have passed in this tick.
import type { Result } from "../../compiler/graph/types.ts";
import { condition, type Draft, opposite, race, run, selector, sequence } from "./draft.ts";
import type { Forest } from "./forest.ts";

/** Whether the node cannot give this result without starting a task. */
function needsTask(forest: Forest, node: Draft, result: Result): boolean {
  const below = forest.below(node);
  const needs = (child: Draft | undefined, wanted: Result): boolean => !!child && needsTask(forest, child, wanted);
  if (node.kind === "action") return node.task !== undefined;
  if (node.kind === "invert") return needs(below[0], opposite(result));
  if (node.kind === "guard" && result === "failure") return false;
  if (node.kind === "link" || node.kind === "guard") return needs(below[0], result);
  const needsAll = node.kind === (result === "success" ? "sequence" : "selector");
  if (needsAll) return below.some((child) => needs(child, result));
  return forest.opensWithTask(node);
}

/** The children, divided after each one whose task is started in every tick in which a later one runs. */
function groupsOf(forest: Forest, children: readonly Draft[], passes: Result): Draft[][] {
  const lastLasting = children.findLastIndex((child) => forest.lasts(child));
  const groups: Draft[][] = [[]];
  for (const [at, child] of children.entries()) {
    groups.at(-1)!.push(child);
    if (at < lastLasting && needsTask(forest, child, passes)) groups.push([]);
  }
  return groups;
}

/** What a reactive node has to become, if anything, and the reactive nodes that are left in that. */
export function inLanes(forest: Forest, { kind, children = [] }: Draft): { draft: Draft; parts: Draft[] } | undefined {
  const isSequence = kind === "sequence";
  const groups = groupsOf(forest, children, isSequence ? "success" : "failure");
  if (groups.length < 2) return undefined;
  const turn = forest.variables.claim("turn");
  const parts = groups.map(
    (group): Draft => (group.length > 1 ? { kind, reactive: true, children: group } : group[0]!),
  );
  // A lane succeeds, and so ends the race, when its child decides the result.
  const lanes = parts.map((part, at): Draft => {
    const start = at === 0 ? [run(`${turn} = 0`)] : [];
    const isLast = at === parts.length - 1;
    const round: Draft = isSequence
      ? { kind: isLast ? "succeed" : "invert", child: sequence(...start, part, run(`${turn}++`)) }
      : sequence(...start, selector(part, run(`${turn}++`, isLast ? "" : "fail()")));
    return {
      kind: "repeat",
      label: `lane ${at + 1}`,
      until: "success",
      child: at === 0 ? round : { kind: "guard", when: `${turn} == ${at}`, child: round },
    };
  });
  const verdict = condition(`${turn} ${isSequence ? "==" : "<"} ${parts.length}`);
  return { draft: { ...sequence(race(lanes), verdict), context: { [turn]: 0 } }, parts };
}
