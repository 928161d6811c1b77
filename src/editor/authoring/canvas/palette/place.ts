// Where an entry of the palette goes.
import { type Address, setAt, valueAt } from "../../../../analysis/editing/address.ts";
import { freshId } from "../../../../compiler/editing/edit.ts";
import { childNodes, findNode, isTreeNode } from "../../../../compiler/graph/nodes.ts";
import type { Graph, GraphNode, State, TreeNode } from "../../../../compiler/graph/types.ts";
import type { TransitionRef } from "../../../../edits/transitions.ts";
import { addTreeNode } from "../../../../edits/trees.ts";
import { fitted, LEVEL } from "../../../sentences/levels.ts";
import { t } from "../../../text/text.ts";
import { type Entry, KEYS } from "./entries.ts";

/** What an entry is dropped on, or what is selected when it is picked. */
export interface Target {
  node?: string;
  transition?: TransitionRef;
}

/** The key of a node that can take an entry without losing anything. */
function freeKey(node: GraphNode, { sort }: Entry): string | undefined {
  const { kind, task, link, tree } = node as Partial<State & TreeNode>;
  if (sort === "library") return !kind && link === undefined && childNodes(node).length === 0 ? "link" : undefined;
  if (kind && sort === "condition") return kind === "condition" || kind === "guard" ? "when" : undefined;
  if (sort === "task" && (task !== undefined || tree)) return undefined;
  return !kind || kind === "action" ? KEYS[sort] : undefined;
}

/** Nothing if the entry has to become a node of its own. */
export function addressFor(graph: Graph, entry: Entry, { node, transition }: Target): Address | undefined {
  if (transition) {
    const key = entry.sort === "condition" ? "when" : entry.sort === "action" ? "do" : undefined;
    return key && { node: transition.node, path: ["transitions", transition.index, key] };
  }
  const found = node === undefined ? undefined : findNode(graph, node);
  const key = found && freeKey(found, entry);
  return key ? { node, path: [key] } : undefined;
}

/** Adds an entry to the code that is at an address. */
export function addAt(graph: Graph, { sort, value, declare }: Entry, at: Address): Graph {
  const old = String(valueAt(graph, at) ?? "").trim();
  const isBlank = old === "" || (sort === "condition" && old === "true");
  const both = sort === "condition" ? `${fitted(old, LEVEL.and)} and ${value}` : `${old}\n${value}`;
  return declare(setAt(graph, at, isBlank ? value : both));
}

/** Whether an entry that the target cannot take becomes a node of its tree. */
export function growsTree(graph: Graph, { node }: Target): boolean {
  const found = node === undefined ? undefined : findNode(graph, node);
  return !!found && (isTreeNode(found) || found.tree !== undefined);
}

const TREE_KINDS = { task: "action", action: "action", condition: "condition", library: "link" } as const;

/** Adds a tree node for an entry, beside or under another. Returns the place of its code too. */
export function addLeaf(graph: Graph, entry: Entry, beside: string): [Graph, Address] {
  const node: TreeNode = { id: freshId(graph, entry.title), kind: TREE_KINDS[entry.sort] };
  const at = { node: node.id, path: [freeKey(node, entry) ?? "link"] };
  return [addAt(addTreeNode(graph, beside, node, t("canvas.kind.sequence")), entry, at), at];
}
