// What each kind of tree node is. Code that needs one of these facts reads it here, and never lists kinds.
import type { TreeKind, TreeNode } from "./types.ts";

/** The keys that only some kinds have. */
export type TreeKindKey = Exclude<keyof TreeNode, CommonKey>;
type CommonKey =
  "id" | "kind" | "label" | "note" | "disabled" | "formerly" | "silence" | "context" | "score" | "child" | "children";

export interface TreeKindInfo {
  holds: "children" | "child" | "nothing";
  /** Beyond those of every node, and the one named by `holds`. */
  keys: readonly TreeKindKey[];
  required: readonly TreeKindKey[];
  /** What is in its `dataSlot`. A timer and numbers last while it runs; a cooldown outlasts that. */
  memory?: "timer" | "numbers" | "cooldown";
  /** It can be running when no child or work of its own is. */
  lasts?: true;
  /** It spends time by itself, as a task does, so what it displaces is aborted before it starts. */
  waits?: true;
  /** It can end while a child is running, which it then aborts. */
  interrupts?: true;
  /** It can fail without starting its child. */
  refuses?: true;
}

type Traits = Omit<TreeKindInfo, "holds" | "keys" | "required">;

function kind<Key extends TreeKindKey>(
  holds: TreeKindInfo["holds"],
  required: Key[],
  optional: Key[],
  traits?: Traits,
): Omit<TreeKindInfo, "keys"> & { keys: NoInfer<Key>[] } {
  return { holds, keys: [...required, ...optional], required, ...traits };
}

const KINDS = {
  sequence: kind("children", [], ["reactive"]),
  selector: kind("children", [], ["reactive", "select"]),
  parallel: kind("children", [], ["need"], { memory: "numbers", interrupts: true }),
  invert: kind("child", [], []),
  succeed: kind("child", [], []),
  fail: kind("child", [], []),
  repeat: kind("child", [], ["count", "until"], { memory: "numbers", lasts: true }),
  each: kind("child", ["each", "in"], [], { memory: "numbers" }),
  guard: kind("child", ["when"], [], { interrupts: true, refuses: true }),
  timeout: kind("child", ["seconds"], [], { memory: "timer", interrupts: true }),
  cooldown: kind("child", ["seconds"], [], { memory: "cooldown", refuses: true }),
  claim: kind("child", ["claim"], [], { refuses: true }),
  condition: kind("nothing", ["when"], []),
  action: kind("nothing", [], ["enter", "update", "exit", "task", "follow", "finishWhen"]),
  wait: kind("nothing", [], ["event", "seconds"], { memory: "timer", lasts: true, waits: true }),
  link: kind("nothing", ["link"], ["args", "outputs", "links"]),
} satisfies Record<TreeKind, TreeKindInfo>;

export const TREE_KINDS: Readonly<Record<TreeKind, TreeKindInfo>> = KINDS;

/** The kinds that have a key. */
export type KindWith<Key extends TreeKindKey> = {
  [Kind in TreeKind]: Key extends (typeof KINDS)[Kind]["keys"][number] ? Kind : never;
}[TreeKind];
