import { freshId, moveNode, removeNode, renameNode, replaceNode } from "../../compiler/editing/edit.ts";
import { mapEntries } from "../../compiler/graph/mapping.ts";
import { findNode, findParent, nodeIds } from "../../compiler/graph/nodes.ts";
import type { Path } from "../../compiler/graph/problem.ts";
import { refuse } from "../../compiler/graph/report.ts";
import type { Graph, GraphNode } from "../../compiler/graph/types.ts";
import { isRecord } from "../../compiler/graph/values.ts";
import { tableOf } from "../diff/renamed-declarations.ts";
import { withNodeNames } from "../diff/renamed-nodes.ts";
import { respell } from "../diff/respell.ts";
import { dig, isGraph, isItemList, itemName, type Keys, same, spelledOut } from "../diff/values.ts";
import { setAt, setIn } from "../editing/address.ts";
import {
  type Choice,
  CONFLICTS,
  type Conflict,
  conflictsIn,
  hasSides,
  otherSide,
  type PlacedConflict,
  type Side,
} from "./conflict.ts";

type Holder = PlacedConflict["holder"];
type Added = Extract<Conflict, { kind: "added" }>;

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

/** Removes one of two nodes that were added under one id. What led to it leads to the other, which gets that id. */
function keepOneNode(graph: Graph, kept: string, dropped: string, { ours, keeps = [] }: Added): Graph {
  const doomed = findNode(graph, dropped);
  if (!doomed || !findNode(graph, kept)) return graph;
  const inside = nodeIds(doomed);
  const spare = freshId(graph, dropped);
  const unnamed = setAt(setIn(graph, ["layout", dropped], undefined), { node: dropped, path: ["id"] }, spare);
  const redirected = withNodeNames(unnamed, new Map([[dropped, kept]]));
  const rest = remove(
    redirected,
    spare,
    [...keeps, kept].filter((id) => inside.has(id)),
  );
  return renameNode(rest, kept, ours);
}

/** The same for two items of a list, of which the one at `at` is theirs. */
function keepOneItem(list: Keys[], at: number, { ours }: Added, side: Side): Keys[] {
  if (side === "ours") return list.toSpliced(at, 1);
  return list.flatMap((item, index) =>
    index === at ? [{ ...item, id: ours }] : dig(item, "id") === ours ? [] : [item],
  );
}

function take(graph: Graph, conflict: Choice, holder: Holder, side: Side): Graph {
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
      return conflict.path || holder.path.length > 0
        ? changeAt(graph, holder, conflict.path ?? [], () => undefined)
        : remove(graph, node ?? "", conflict.keeps ?? []);
    case "added": {
      const at = holder.path.at(-1);
      if (typeof at === "number") {
        const list = { ...holder, path: holder.path.slice(0, -1) };
        return changeAt(graph, list, [], (items) => keepOneItem(items as Keys[], at, conflict, side));
      }
      const ids = { ours: conflict.ours, theirs: node ?? "" };
      return ids.ours === ids.theirs ? graph : keepOneNode(graph, ids[side], ids[otherSide(side)], conflict);
    }
    case "parent":
      return findParent(graph, node ?? "")?.id === conflict[side] ? graph : moveNode(graph, node ?? "", conflict[side]);
    case "name": {
      const { table, name: from, [side]: to } = conflict;
      if (!table) return renameNode(graph, node ?? "", to);
      if (to !== from && Object.hasOwn(tableOf(graph, table), to))
        refuse("duplicate-id", { path: [table] }, { name: to });
      return respell(graph, { table, from, to });
    }
  }
}

function resolveIn(graph: Graph, { conflict, holder }: PlacedConflict, side: Side | undefined): Graph {
  const settled = changeAt(graph, holder, [CONFLICTS], (held) => {
    const all = [held ?? []].flat();
    const rest = all.filter((each) => !same(each, conflict));
    // Its holder is the second of two nodes with one id, and the first was found.
    if (rest.length === all.length) refuse("duplicate-id", holder, { name: holder.node ?? "" });
    return rest.length > 0 ? rest : undefined;
  });
  return side && hasSides(conflict) ? take(settled, conflict, holder, side) : settled;
}

/**
 * The graph with one of its conflicts settled for a side. Without one, the conflict is only struck off.
 * Throws a `GraphError` if that side no longer fits, as when its name has been taken.
 */
export function resolveConflict(graph: Graph, placed: PlacedConflict, side?: Side, file?: string): Graph {
  if (placed.holder.file === file) return resolveIn(graph, placed, side);
  const graphs = mapEntries(graph.graphs, (each, path) =>
    isGraph(each) ? resolveConflict(each as Graph, placed, side, path) : each,
  );
  return graphs === graph.graphs ? graph : { ...graph, graphs };
}

/** Settles for one side every conflict that has sides. Each choice can move the others, so they are found afresh. */
export function resolveAll(graph: Graph, side: Side): Graph {
  const next = (from: Graph): PlacedConflict | undefined =>
    conflictsIn(from).find(({ conflict }) => hasSides(conflict));
  let resolved = graph;
  for (let placed = next(resolved); placed; placed = next(resolved)) resolved = resolveConflict(resolved, placed, side);
  return resolved;
}
