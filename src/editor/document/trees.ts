import type { Graph, TreeNode } from "../../runtime/graph/types.ts";
import { t } from "../text/text.ts";

/** A graph that is just a repeating tree. */
export function blankTree(): Graph {
  const action: TreeNode = { id: t("canvas.kind.wait"), kind: "wait", seconds: 1 };
  const choice: TreeNode = { id: t("canvas.kind.selector"), kind: "selector", children: [action] };
  return { statewood: 1, root: { id: "Root", tree: { id: t("canvas.kind.repeat"), kind: "repeat", child: choice } } };
}
