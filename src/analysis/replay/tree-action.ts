import { TREE_KINDS } from "../../compiler/graph/tree-kinds.ts";
import type { PlanState, PlanTree } from "../../compiler/plan/plan.ts";

/** A state's own task runs as a tree too, under the state's id. */
export function hasDrawnTree({ id, tree }: PlanState): boolean {
  return tree !== undefined && tree.id !== id;
}

/**
 * What a state's tree is doing: its running leaves or, with none, the last action that ended in the tick,
 * since one that takes no time is never seen running.
 */
export function treeActions(
  state: PlanState,
  isRunning: (node: PlanTree) => boolean,
  ended: ReadonlySet<string>,
): PlanTree[] {
  if (!hasDrawnTree(state)) return [];
  const { treeNodes } = state;
  const running = treeNodes.filter((node) => node.children.length === 0 && isRunning(node));
  if (running.length > 0) return running;
  return treeNodes.filter(({ kind, id }) => (kind === "action" || TREE_KINDS[kind].waits) && ended.has(id)).slice(-1);
}
