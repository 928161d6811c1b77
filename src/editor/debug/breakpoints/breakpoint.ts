// What a breakpoint is, and how it keeps to its subject while the graph is edited.

import { declarationsOf } from "../../../analysis/editing/graphs.ts";
import { declaredIn, knownEvents } from "../../../analysis/names/declared.ts";
import { rename } from "../../../analysis/names/rename.ts";
import { nodeIds } from "../../../compiler/graph/nodes.ts";
import type { Graph, Result, State, Transition } from "../../../compiler/graph/types.ts";
import { own } from "../../../compiler/graph/values.ts";
import type { NodeOrTransition } from "../../../runtime/trace.ts";
import { findRunNode } from "../../project/document/links.ts";

export interface Breakpoint {
  kind: "enter" | "exit" | "transition" | "tree" | "event" | "variable" | "condition";
  /** A node's id in the run, the name of an event or a variable, or a condition's text. */
  name: string;
  /** One of that node's transitions, by each of the things that can tell it from the others. */
  transition?: { id?: string; shape: string; index: number };
  /** For a tree node: only this result. */
  result?: Result;
  /** In the arena: for every character that runs the graph, and not only the one being debugged. */
  everyone?: boolean;
  off?: boolean;
}

export function isOnNode({ kind }: Breakpoint): boolean {
  return kind !== "event" && kind !== "variable" && kind !== "condition";
}

function transitionsOf(file: Graph, node: string): Transition[] {
  return (findRunNode(file, node)?.node as State | undefined)?.transitions ?? [];
}

function shapeOf({ on, event, to }: Transition): string {
  return JSON.stringify([on, event, to]);
}

export function onTransition(file: Graph, name: string, index: number): Breakpoint {
  const written = transitionsOf(file, name)[index]!;
  return { kind: "transition", name, transition: { id: written.id, shape: shapeOf(written), index } };
}

/** The node or transition that it is on, unless the graph has lost that. */
export function subjectOf(file: Graph, breakpoint: Breakpoint): NodeOrTransition | undefined {
  const { name: node, transition } = breakpoint;
  if (!isOnNode(breakpoint) || !findRunNode(file, node)) return undefined;
  if (!transition) return { node };
  const list = transitionsOf(file, node);
  const fits = (each: Transition | undefined): boolean =>
    each !== undefined &&
    (transition.id === undefined ? shapeOf(each) === transition.shape : each.id === transition.id);
  const index = fits(list[transition.index]) ? transition.index : list.findIndex(fits);
  return index < 0 ? undefined : { node, transition: index };
}

/** The name that took the place of `name`, if that is all that changed between two lists. */
function replacement(name: string, before: readonly string[], after: readonly string[]): string | undefined {
  const changed = before.length === after.length ? before.filter((each, at) => each !== after[at]) : [];
  const successor = after[before.indexOf(name)];
  return changed.length === 1 && changed[0] === name && !before.includes(successor!) ? successor : undefined;
}

function renamedNode(before: Graph, after: Graph, runId: string): string {
  if (findRunNode(after, runId)) return runId;
  const ids = runId.split("/");
  const trail = findRunNode(before, runId)?.trail;
  if (!trail) return runId;
  const idsAt = (file: Graph, depth: number): string[] => {
    const graph = depth === 0 ? file : own(file.graphs, trail[depth - 1]!.path);
    return graph ? [...nodeIds(graph.root)] : [];
  };
  return ids.map((id, depth) => replacement(id, idsAt(before, depth), idsAt(after, depth)) ?? id).join("/");
}

const NAMES = {
  variable: (file: Graph) => declaredIn(file, "blackboard").map(({ name }) => name),
  event: (file: Graph) => knownEvents(file).map(({ name }) => name),
  host: (file: Graph) => declaredIn(file, "host").map(({ name }) => name),
  condition: (file: Graph) => Object.keys(declarationsOf(file).graph.conditions ?? {}),
};

/** The root is never left, so its `canExit` is a place for a condition that sees what the root sees. */
export function withProbe(file: Graph, condition: string): Graph {
  return { ...file, root: { ...file.root, canExit: condition } };
}

function renamedIn(condition: string, before: Graph, after: Graph): string {
  for (const kind of ["variable", "host", "condition"] as const) {
    const [had, has] = [NAMES[kind](before), NAMES[kind](after)];
    const name = had.find((each) => !has.includes(each));
    const to = name && replacement(name, had, has);
    if (to) return rename(withProbe(before, condition), { kind, name }, to).root.canExit!;
  }
  return condition;
}

/** The breakpoint after an edit. One whose subject was deleted is kept as it is, for an undo to bring back. */
export function followEdit(breakpoint: Breakpoint, before: Graph, after: Graph): Breakpoint {
  const { kind } = breakpoint;
  if (kind === "condition") return { ...breakpoint, name: renamedIn(breakpoint.name, before, after) };
  if (kind === "event" || kind === "variable")
    return {
      ...breakpoint,
      name: replacement(breakpoint.name, NAMES[kind](before), NAMES[kind](after)) ?? breakpoint.name,
    };
  const moved = { ...breakpoint, name: renamedNode(before, after, breakpoint.name) };
  const was = subjectOf(before, breakpoint)?.transition;
  if (was === undefined) return moved;
  const [had, has] = [transitionsOf(before, breakpoint.name), transitionsOf(after, moved.name)];
  const same = has.indexOf(had[was]!);
  const index =
    same >= 0 ? same : (subjectOf(after, moved)?.transition ?? (had.length === has.length ? was : undefined));
  return index === undefined ? moved : { ...moved, ...onTransition(after, moved.name, index) };
}
