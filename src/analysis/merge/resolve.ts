import { moveNode, removeNode, renameNode, replaceNode } from "../../runtime/graph/edit.ts";
import { findNode, findParent } from "../../runtime/graph/nodes.ts";
import type { Path } from "../../runtime/graph/problem.ts";
import { mapEntries } from "../../runtime/graph/references.ts";
import { refuse } from "../../runtime/graph/report.ts";
import type { Graph, GraphNode } from "../../runtime/graph/types.ts";
import { isRecord } from "../../runtime/graph/values.ts";
import { tableOf } from "../diff/renamed-declarations.ts";
import { respell } from "../diff/respell.ts";
import { dig, isGraph, isItemList, itemName, type Keys, same, spelledOut } from "../diff/values.ts";
import { CONFLICTS, type Conflict, conflictsIn, type PlacedConflict, type Side } from "./conflict.ts";

type Holder = PlacedConflict["holder"];

/** A copy with the value at `path` changed. `undefined` removes it, and a list that this leaves empty. */
function update(holder: unknown, path: Path, change: (value: unknown) => unknown, trail: string[] = []): unknown {
  const [key, ...rest] = path;
  if (key === undefined) return change(holder);
  if (typeof key === "number") {
    const items = mapEntries(holder as unknown[], (item, at) =>
      Number(at) === key ? update(item, rest, change) : item,
    );
    return items.length > 0 ? items : undefined;
  }
  const table = spelledOut(holder, trail);
  const value = update(dig(table, key), rest, change, [...trail, key]);
  return mapEntries({ ...(isRecord(table) && table), [key]: value }, (each) => each);
}

function changeAt(graph: Graph, { node, path }: Holder, keys: Path, change: (value: unknown) => unknown): Graph {
  if (node === undefined) return update(graph, [...path, ...keys], change) as Graph;
  return replaceNode(graph, node, update(findNode(graph, node), [...path, ...keys], change) as GraphNode);
}

/** What has been added or reworded since the merge keeps its position. */
function inOrder(list: unknown, names: readonly string[], nameOf: (item: Keys) => unknown): unknown {
  if (!list || !isItemList(list)) return list;
  const rank = (item: Keys): number => names.indexOf(nameOf(item) as string);
  const sorted = list.filter((item) => rank(item) >= 0).sort((a, b) => rank(a) - rank(b));
  return list.map((item) => (rank(item) >= 0 ? sorted.shift() : item));
}

function remove(graph: Graph, id: string, keeps: readonly string[]): Graph {
  const parent = findParent(graph, id)?.id ?? refuse("needs-root", { node: id, path: [] });
  const staying = keeps.filter((each) => findNode(graph, each));
  return removeNode(
    staying.reduce((rest, each) => moveNode(rest, each, parent), graph),
    id,
  );
}

function take(graph: Graph, conflict: Conflict, holder: Holder, side: Side): Graph {
  const { node } = holder;
  switch (conflict.kind) {
    case "value": {
      // The nodes in a slot may have been edited since, and the conflict's copy of ours would undo that.
      const isSlot = holder.path.length === 0 && ["root", "tree", "child"].includes(conflict.path[0]!);
      return isSlot && side === "ours" ? graph : changeAt(graph, holder, conflict.path, () => conflict[side]);
    }
    case "order": {
      const nameOf = conflict.path[0] === "children" ? ({ id }: Keys): unknown => id : itemName;
      return changeAt(graph, holder, conflict.path, (list) => inOrder(list, conflict[side], nameOf));
    }
    case "removed":
      if (side !== conflict.by) return graph;
      return holder.path.length > 0
        ? changeAt(graph, holder, [], () => undefined)
        : remove(graph, node ?? "", conflict.keeps ?? []);
    case "parent":
      return findParent(graph, node ?? "")?.id === conflict[side] ? graph : moveNode(graph, node ?? "", conflict[side]);
    case "name": {
      const { table, name: from, [side]: to } = conflict;
      if (!table) return renameNode(graph, node ?? "", to);
      if (to !== from && Object.hasOwn(tableOf(graph, table), to))
        refuse("duplicate-id", { path: [table] }, { name: to });
      return respell(graph, { table, from, to });
    }
    case "error":
      return graph;
  }
}

function resolveIn(graph: Graph, { conflict, holder }: PlacedConflict, side: Side): Graph {
  const settled = changeAt(graph, holder, [CONFLICTS], (held) => {
    const all = [held ?? []].flat();
    const rest = all.filter((each) => !same(each, conflict));
    // Its holder is the second of two nodes with one id, and the first was found.
    if (rest.length === all.length) refuse("duplicate-id", holder, { name: holder.node ?? "" });
    return rest.length > 0 ? rest : undefined;
  });
  return take(settled, conflict, holder, side);
}

/**
 * The graph with one of its conflicts settled for a side. An `error` has no sides, and is only struck off.
 * Throws a `GraphError` if that side no longer fits, as when its name has been taken.
 */
export function resolveConflict(graph: Graph, placed: PlacedConflict, side: Side, file?: string): Graph {
  if (placed.holder.file === file) return resolveIn(graph, placed, side);
  const graphs = mapEntries(graph.graphs, (each, path) =>
    isGraph(each) ? resolveConflict(each as Graph, placed, side, path) : each,
  );
  return graphs === graph.graphs ? graph : { ...graph, graphs };
}

/** Settles for one side every conflict that has sides. Each choice can move the others, so they are found afresh. */
export function resolveAll(graph: Graph, side: Side): Graph {
  const next = (from: Graph): PlacedConflict | undefined =>
    conflictsIn(from).find(({ conflict }) => conflict.kind !== "error");
  let resolved = graph;
  for (let placed = next(resolved); placed; placed = next(resolved)) resolved = resolveConflict(resolved, placed, side);
  return resolved;
}
