import type { Problem } from "../../compiler/graph/problem.ts";
import type { Graph, Result, State } from "../../compiler/graph/types.ts";
import { checkLimits } from "../convert/guards.ts";
import { Reporter } from "../convert/report.ts";
import type { Converted, ImporterOptions } from "../convert/types.ts";
import { addTransitions } from "./arrows.ts";
import { childTowards, type Diagram, MESSAGES, type MermaidReporter, type Shape, withDescendants } from "./diagram.ts";
import { buildRegions } from "./forks.ts";
import { Labels } from "./labels.ts";
import { findDiagram } from "./page.ts";
import { readDiagram } from "./read.ts";
import { FINAL_LABELS } from "./text.ts";

/** An export marks a final state by the label of its arrow to the dot, which then stands for nothing more. */
function markFinals({ shapes }: Diagram): void {
  for (const end of shapes.filter(({ kind }) => kind === "end")) {
    end.in = end.in.filter((arrow) => {
      const result = (Object.keys(FINAL_LABELS) as Result[]).find((each) => FINAL_LABELS[each] === arrow.label);
      if (!result || arrow.from.parent !== end.parent || arrow.from.children.size > 0) return true;
      arrow.from.state.final = result;
      arrow.from.out = arrow.from.out.filter((other) => other !== arrow);
      return false;
    });
    if (end.in.length === 0) end.parent!.children.delete(end);
  }
}

/** A region with one state in it is that state, unless an arrow back into it would then restart the other regions. */
function isOwnRegion(scope: Shape, child: Shape): boolean {
  if (scope.kind !== "region" || scope.children.size > 1 || child.kind !== "state") return false;
  const isReentered = child.in.some(({ from }) => childTowards(scope, from));
  const isJoined = withDescendants(child).some(({ out }) => out.some(({ to }) => to.kind === "join"));
  return !isReentered && !isJoined;
}

/** The child that a start further out leads to, if one points into this scope. */
function startedFromAbove(scope: Shape): Shape | undefined {
  for (let above = scope.parent; above; above = above.parent) {
    const child = above.starts[0] && childTowards(scope, above.starts[0].to);
    if (child) return child;
  }
  return undefined;
}

/** Leaves each parent one start, which lies inside it. */
function settleStart(scope: Shape, report: MermaidReporter): void {
  const { state, starts, children } = scope;
  const first = starts.find(({ to }) => childTowards(scope, to));
  for (const { to, label, line } of starts) {
    if (!childTowards(scope, to)) report.warn("mermaid-outer-start", { line }, { name: to.state.id }, state);
    else if (to !== first!.to) report.warn("mermaid-extra-start", { line }, { name: first!.to.state.id }, to.state);
    else if (label) report.warn("mermaid-label-left-out", { line }, { label }, to.state);
  }
  scope.starts = first ? [first] : [];
  if (first || state.parallel || children.size === 0) return;
  const to = startedFromAbove(scope) ?? [...children].find(({ kind }) => kind === "state") ?? [...children][0]!;
  if (children.size > 1) report.warn("mermaid-no-start", to, { name: to.state.id }, to.state);
  if (isOwnRegion(scope, to)) return;
  scope.starts = [{ from: scope, to, label: "", line: to.line, byHand: "" }];
  to.in.push(scope.starts[0]!);
}

function assemble(shape: Shape, depth: number): State {
  const { state, kind, starts, line } = shape;
  const children = [...shape.children];
  const standsForChild = kind === "region" && starts.length === 0 && children.length === 1;
  if (standsForChild) return assemble(children[0]!, depth);
  checkLimits(1, depth, { line });
  if (starts[0] && childTowards(shape, starts[0].to)) state.initial = starts[0].to.state.id;
  // Only arrows move the agent, so a child that has reached its end waits for one.
  if (children.length > 0 && !state.parallel) state.next = "stay";
  if (children.length > 0) state.children = children.map((child) => assemble(child, depth + 1));
  return state;
}

export function importMermaid(text: string, options: ImporterOptions, problems: Problem[]): Converted {
  const report = new Reporter(MESSAGES, problems);
  const found = findDiagram(text, options.main, report);
  const diagram = readDiagram(found, report);
  markFinals(diagram);
  for (const scope of [diagram.root, ...diagram.shapes]) settleStart(scope, report);
  buildRegions(diagram);
  const labels = new Labels(report);
  addTransitions(diagram, labels);
  const name = diagram.title || options.name;
  const graph: Graph = {
    statewood: 1,
    ...(name && { name }),
    ...labels.conditions.declarations(),
    root: assemble(diagram.root, 1),
  };
  return { graph, main: found.main };
}
