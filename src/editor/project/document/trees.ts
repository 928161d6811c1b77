import { FORMAT_VERSION } from "../../../compiler/graph/limits.ts";
import type { Graph, TreeNode } from "../../../compiler/graph/types.ts";
import { t } from "../../text/text.ts";

/** A graph that is just a repeating tree. */
export function blankTree(): Graph {
  const action: TreeNode = { id: t("canvas.kind.wait"), kind: "wait", seconds: 1 };
  const choice: TreeNode = { id: t("canvas.kind.selector"), kind: "selector", children: [action] };
  return {
    statewood: FORMAT_VERSION,
    root: { id: t("file.root"), tree: { id: t("canvas.kind.repeat"), kind: "repeat", child: choice } },
  };
}
