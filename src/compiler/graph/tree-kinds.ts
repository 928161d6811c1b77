import type { TreeKind, TreeNode } from "./types.ts";

export interface TreeKindKeys {
  holds: "children" | "child" | "nothing";
  /** Beyond those of every node, and the one named by `holds`. */
  keys: readonly (keyof TreeNode)[];
  required: readonly (keyof TreeNode)[];
}

function kind(
  holds: TreeKindKeys["holds"],
  required: (keyof TreeNode)[],
  ...optional: (keyof TreeNode)[]
): TreeKindKeys {
  return { holds, keys: [...required, ...optional], required };
}

export const TREE_KINDS: Readonly<Record<TreeKind, TreeKindKeys>> = {
  sequence: kind("children", [], "reactive"),
  selector: kind("children", [], "reactive", "select"),
  parallel: kind("children", [], "need"),
  invert: kind("child", []),
  succeed: kind("child", []),
  fail: kind("child", []),
  repeat: kind("child", [], "count", "until"),
  guard: kind("child", ["when"]),
  timeout: kind("child", ["seconds"]),
  cooldown: kind("child", ["seconds"]),
  condition: kind("nothing", ["when"]),
  action: kind("nothing", [], "enter", "update", "exit", "task", "finishWhen"),
  wait: kind("nothing", ["seconds"]),
  link: kind("nothing", ["link"], "args"),
};
