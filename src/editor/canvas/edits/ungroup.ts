import { lineage, setKeys } from "../../../analysis/editing/address.ts";
import { patch, unlessEmpty } from "../../../analysis/editing/records.ts";
import { nodeIds } from "../../../runtime/graph/nodes.ts";
import { renameInGraph } from "../../../runtime/graph/references.ts";
import type { Graph, State, Transition } from "../../../runtime/graph/types.ts";
import { listOf } from "../../../runtime/graph/values.ts";
import { changeNode } from "../../project/document/nodes.ts";
import { changeLayout, savedPosition } from "../geometry/layout.ts";
import { notesIn, withNote } from "../geometry/notes.ts";
import { shift } from "../geometry/rect.ts";

/** What ungrouping hands on, or has no more use for. */
const PASSED_ON = ["id", "label", "children", "transitions", "context", "initial", "disabled"];

/** The keys of a parent that go when it does. */
export function lostByUngrouping(state: State): string[] {
  return Object.keys(state).filter((key) => !PASSED_ON.includes(key));
}

function inheriting(child: State, { transitions = [], disabled }: State): State {
  const own = child.transitions ?? [];
  const copies = transitions.map(
    (each): Transition => (own.some(({ id }) => id === each.id) ? patch(each, { id: undefined }) : each),
  );
  return patch(child, { transitions: unlessEmpty([...own, ...copies]), disabled: child.disabled || disabled });
}

/**
 * Puts a parent's children in its place. Each takes a copy of the parent's transitions,
 * and whatever led to the parent leads to the child that it started in.
 */
export function ungroup(graph: Graph, id: string): Graph {
  const [group, outer] = lineage(graph, id) as State[];
  if (!group?.children?.length || !outer) return graph;
  const [initial] = listOf(group.initial);
  const start = initial !== undefined && nodeIds(group).has(initial) ? initial : group.children[0]!.id;
  const children = outer.children!.flatMap((child) =>
    child === group ? group.children!.map((member) => inheriting(member, group)) : child,
  );
  const wasDefault = outer.children![0] === group && !outer.parallel && start !== group.children[0]!.id;
  const flat = changeNode(graph, outer.id, { initial: outer.initial ?? (wasDefault ? start : undefined) });
  const origin = savedPosition(graph, id);
  const places = group.children.map((child) => {
    const at = savedPosition(graph, child.id);
    return [child.id, at && origin ? shift(at, origin) : { x: undefined, y: undefined }] as const;
  });
  const gone = Object.fromEntries(Object.keys(graph.layout?.[id] ?? {}).map((key) => [key, undefined]));
  const noted = notesIn(graph, id).reduce(
    (rest, note) => withNote(rest, { ...shift(note, origin ?? { x: 0, y: 0 }), owner: outer.id }),
    changeLayout(flat, [...places, [id, gone]]),
  );
  const context = group.context ? { ...outer.context, ...group.context } : outer.context;
  // Written without `changeNode`, which would delete the transitions to the parent before they are redirected.
  return renameInGraph(setKeys(noted, { node: outer.id, path: [] }, { children, context }), (each) =>
    each === id ? start : each,
  );
}
