// A pattern provides for every result of the node inside it. The parts for a result that cannot come are taken out.
import type { Result } from "../../compiler/graph/types.ts";
import { type Draft, opposite } from "./draft.ts";
import type { Forest } from "./forest.ts";

function isOnlyPattern({ name, child, children = child ? [child] : [] }: Draft): boolean {
  return name === undefined && children.every(isOnlyPattern);
}

/** False only where it surely cannot. */
function canGive(forest: Forest, node: Draft, result: Result): boolean {
  const below = forest.below(node);
  const can = (wanted: Result) => (child: Draft) =>
    forest.remembered(child, wanted, () => canGive(forest, child, wanted));
  const isSuccess = result === "success";
  switch (node.kind) {
    case "action":
      if (node.task !== undefined) return true;
      return node.finishWhen !== "false" && isSuccess !== /(?:^|; )fail\(\)$/.test(node.enter ?? "");
    case "condition":
      return node.when !== String(!isSuccess);
    case "wait":
      return isSuccess;
    case "sequence":
    case "selector": {
      const passes = node.kind === "sequence" ? "success" : "failure";
      const stop = below.findIndex((child) => !can(passes)(child));
      return result === passes ? stop < 0 : below.slice(0, stop < 0 ? undefined : stop + 1).some(can(result));
    }
    case "invert":
      return below.some(can(opposite(result)));
    case "succeed":
    case "fail":
      return isSuccess === (node.kind === "succeed") && (below.some(can("success")) || below.some(can("failure")));
    case "repeat":
      return node.count !== undefined || (node.until === result && below.some(can(result)));
    case "parallel":
      return (node.need === undefined) === isSuccess
        ? below.every(can(result))
        : (node.need !== 1 && node.need !== undefined) || below.some(can(result));
    case "guard":
    case "timeout":
    case "cooldown":
      return !isSuccess || below.some(can(result));
    case "each":
      return isSuccess || below.some(can(result));
    default:
      return below.length === 0 || below.some(can(result));
  }
}

export function pruned(forest: Forest, node: Draft): Draft {
  if (node.child) return { ...node, child: pruned(forest, node.child) };
  if (!node.children) return node;
  const passes = node.kind === "sequence" ? "success" : node.kind === "selector" && !node.select && "failure";
  const stop = passes ? node.children.findIndex((child) => !child.disabled && !canGive(forest, child, passes)) : -1;
  const kept = node.children.filter((child, at) => stop < 0 || at <= stop || !isOnlyPattern(child));
  const children = kept.map((child) => pruned(forest, child));
  const isBare = passes && children.length === 1 && Object.keys(node).length === 2 && !children[0]!.disabled;
  return isBare ? children[0]! : { ...node, children };
}
