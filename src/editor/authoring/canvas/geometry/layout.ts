// The file's `layout`, read without trusting it: people and merge tools write there too.

import { type Changes, patch, withEntry } from "../../../../analysis/editing/records.ts";
import type { Graph, NodeLayout, Transition } from "../../../../compiler/graph/types.ts";
import { isRecord, listOf, own } from "../../../../compiler/graph/values.ts";
import { type Point, type Size, snap } from "./rect.ts";

const FURTHEST = 1_000_000;

function coordinate(value: unknown): number | undefined {
  return typeof value === "number" && Math.abs(value) <= FURTHEST ? snap(value) : undefined;
}

export function pointIn(value: unknown): Point | undefined {
  if (!isRecord(value)) return undefined;
  const [x, y] = [coordinate(value.x), coordinate(value.y)];
  return x === undefined || y === undefined ? undefined : { x, y };
}

export function entryOf(graph: Graph, id: string): NodeLayout {
  const entry = isRecord(graph.layout) ? own(graph.layout, id) : undefined;
  return isRecord(entry) ? entry : {};
}

export const savedPosition = (graph: Graph, id: string): Point | undefined => pointIn(entryOf(graph, id));
export const savedAnyPosition = (graph: Graph, id: string): Point | undefined => pointIn(entryOf(graph, id).any);
export const isCollapsed = (graph: Graph, id: string): boolean => entryOf(graph, id).collapsed === true;

/** Whether the user has turned the tree of a state to run from left to right, or from the top down. */
export function savedSideways(graph: Graph, id: string): boolean | undefined {
  const { sideways } = entryOf(graph, id);
  return typeof sideways === "boolean" ? sideways : undefined;
}

/** The least size of a parent. */
export function savedSize(graph: Graph, id: string): Size {
  const { width, height } = entryOf(graph, id);
  return { width: coordinate(width) ?? 0, height: coordinate(height) ?? 0 };
}

function savedLabels(graph: Graph, id: string): Record<string, unknown> | undefined {
  const { labels } = entryOf(graph, id);
  return isRecord(labels) ? labels : undefined;
}

/** What a dragged label is saved under: its transition's id or, without one, its trigger and target. */
function labelKey({ id, event, on, to }: Transition): string {
  return id ?? `${listOf(event).join(",") || (on ?? "tick")}>${listOf(to).join(",")}`;
}

export function savedLabelPosition(graph: Graph, id: string, transition: Transition): Point | undefined {
  const labels = savedLabels(graph, id);
  return labels && pointIn(own(labels, labelKey(transition)));
}

export type LayoutChanges = Iterable<readonly [id: string, changes: Changes<NodeLayout> | Point]>;

/** Changes keys of several entries in one pass; `undefined` removes a key, and an empty entry goes. */
export function changeLayout(graph: Graph, changes: LayoutChanges): Graph {
  const entries = new Map(Object.entries(isRecord(graph.layout) ? graph.layout : {}));
  let changed = false;
  for (const [id, keys] of changes) {
    const old = entries.get(id);
    const before = isRecord(old) ? old : {};
    const after = patch(before, { ...keys });
    if (after === before) continue;
    changed = true;
    if (Object.keys(after).length > 0) entries.set(id, after);
    else entries.delete(id);
  }
  return changed ? patch(graph, { layout: entries.size > 0 ? Object.fromEntries(entries) : undefined }) : graph;
}

/** Saves where a label was dragged to, from the corner of its state; `undefined` frees it. */
export function placeLabel(graph: Graph, id: string, transition: Transition, at: Point | undefined): Graph {
  return changeLayout(graph, [[id, { labels: withEntry(savedLabels(graph, id), labelKey(transition), at) }]]);
}

/** None of these is the accent, green, red or amber, which have meanings of their own. */
export const COLOURS = ["grey", "brown", "pink", "purple", "sky", "teal"] as const;

/** A saved colour as CSS: one of the names, which follow the theme, or `#rrggbb`. Anything else is no colour. */
export function cssColour(saved: unknown): string | undefined {
  if (COLOURS.includes(saved as never)) return `var(--tint-${saved})`;
  return typeof saved === "string" && /^#([\da-f]{3}){1,2}$/i.test(saved) ? saved : undefined;
}
