import { FORMAT_VERSION } from "../../../compiler/graph/limits.ts";
import { TREE_KINDS } from "../../../compiler/graph/tree-kinds.ts";
import type { Graph, TreeKind, TreeNode } from "../../../compiler/graph/types.ts";
import { t } from "../../text/text.ts";

const STARTING_VALUES: Partial<TreeNode> = { when: "true", seconds: 1, link: "" };

/** The keys that a kind of node cannot do without: as `node` has them, or else with a value to start from. */
export function requiredKeys(kind: TreeKind, node?: TreeNode): Partial<TreeNode> {
  return Object.fromEntries(TREE_KINDS[kind].required.map((key) => [key, node?.[key] ?? STARTING_VALUES[key]]));
}

/** A graph that is just a repeating tree. */
export function blankTree(): Graph {
  const action: TreeNode = { id: t("canvas.kind.wait"), kind: "wait", seconds: 1 };
  const choice: TreeNode = { id: t("canvas.kind.selector"), kind: "selector", children: [action] };
  return {
    statewood: FORMAT_VERSION,
    root: { id: t("file.root"), tree: { id: t("canvas.kind.repeat"), kind: "repeat", child: choice } },
  };
}
