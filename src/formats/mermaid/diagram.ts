// A diagram on its way to being a graph: its states can still be moved, and its arrows pointed elsewhere.
import type { State } from "../../compiler/graph/types.ts";
import { CONVERT_MESSAGES } from "../convert/messages.ts";
import type { Names } from "../convert/names.ts";
import type { Reporter } from "../convert/report.ts";
import { MERMAID_MESSAGES } from "./messages.ts";

export const MESSAGES = { ...CONVERT_MESSAGES, ...MERMAID_MESSAGES };
export type MermaidReporter = Reporter<keyof typeof MESSAGES>;

export interface Shape {
  state: State;
  kind: "state" | "region" | "choice" | "fork" | "join" | "end";
  line: number;
  parent: Shape | undefined;
  children: Set<Shape>;
  /** The arrows from its own `[*]`. */
  starts: Arrow[];
  out: Arrow[];
  in: Arrow[];
}

export interface Arrow {
  from: Shape;
  to: Shape;
  label: string;
  /** Whether the label names an event, whatever it looks like. */
  isVerbatim?: boolean;
  line: number;
  /** The event that fires it if it has no label. */
  byHand: string;
}

export interface Diagram {
  root: Shape;
  shapes: Shape[];
  ids: Names;
  title: string | undefined;
  report: MermaidReporter;
}

export function newShape(id: string, kind: Shape["kind"], line: number): Shape {
  return { state: { id }, kind, line, parent: undefined, children: new Set(), starts: [], out: [], in: [] };
}

export function moveInto(parent: Shape, shape: Shape): void {
  shape.parent?.children.delete(shape);
  shape.parent = parent;
  parent.children.add(shape);
}

export function addShape(diagram: Diagram, parent: Shape, id: string, kind: Shape["kind"], line: number): Shape {
  const shape = newShape(diagram.ids.claim(id), kind, line);
  moveInto(parent, shape);
  diagram.shapes.push(shape);
  return shape;
}

/** The child of `scope` that is the shape or holds it. */
export function childTowards(scope: Shape, shape: Shape): Shape | undefined {
  let child: Shape | undefined = shape;
  while (child && child.parent !== scope) child = child.parent;
  return child;
}

/** The innermost shape that has all of these strictly inside it. */
export function commonScope(shapes: readonly Shape[]): Shape {
  let scope = shapes[0]!.parent!;
  while (!shapes.every((shape) => childTowards(scope, shape))) scope = scope.parent!;
  return scope;
}

export function withDescendants(shape: Shape): Shape[] {
  const all = [shape];
  for (const { children } of all) for (const child of children) all.push(child);
  return all;
}
