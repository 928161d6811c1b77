// Mermaid draws a fork's branches as plain siblings. A graph runs states together only as regions.
import { quote } from "../../compiler/language/tokens.ts";
import { addShape, childTowards, commonScope, type Diagram, moveInto, type Shape, withDescendants } from "./diagram.ts";

/** The children of `scope` at the other ends of the arrows that leave or enter a shape; `undefined` for outside. */
function neighbours(shape: Shape, scope: Shape, way: "out" | "in"): (Shape | undefined)[] {
  const arrows = withDescendants(shape).flatMap((each) => each[way]);
  return arrows.map((arrow) => childTowards(scope, way === "out" ? arrow.to : arrow.from));
}

/** `head`, and the children of `scope` that can be reached only through it. */
function branchFrom(head: Shape, scope: Shape, barred: ReadonlySet<Shape>): Set<Shape> {
  const branch = new Set([head]);
  const isEnclosed = (shape: Shape): boolean =>
    neighbours(shape, scope, "in").every((from) => from && (from === shape || branch.has(from)));
  for (const shape of branch) {
    for (const next of neighbours(shape, scope, "out")) {
      if (!next || next.kind === "end" || barred.has(next) || branch.has(next)) continue;
      if (next.kind !== "join" || isEnclosed(next)) branch.add(next);
    }
  }
  const doubtful = [...branch];
  for (const shape of doubtful) {
    if (shape === head || !branch.has(shape) || isEnclosed(shape)) continue;
    branch.delete(shape);
    for (const next of neighbours(shape, scope, "out")) if (next) doubtful.push(next);
  }
  return branch;
}

/** Makes the fork the parent of its branches, or one step into regions that are there already. */
function openFork(diagram: Diagram, fork: Shape): void {
  const { state, out } = fork;
  const targets = [...new Set(out.map(({ to }) => to))];
  if (targets.length < 2) return;
  const scope = commonScope(targets);
  const heads = targets.map((target) => childTowards(scope, target)!);
  const holdsFork = heads.includes(childTowards(scope, fork)!);
  const isBuildable = scope.state.parallel || (!holdsFork && heads.every(({ kind }) => kind !== "end"));
  if (new Set(heads).size < heads.length || !isBuildable) {
    diagram.report.warn("mermaid-tangled-fork", fork, { name: state.id }, state);
    fork.out = [{ ...out[0]!, label: "" }];
    return;
  }
  for (const { label, line } of out)
    if (label) diagram.report.warn("mermaid-label-left-out", { line }, { label }, state);
  if (scope.state.parallel) state.transitions = [{ to: targets.map((target) => target.state.id), on: "immediate" }];
  else {
    const barred = new Set([...heads, childTowards(scope, fork) ?? fork]);
    const branches = heads.map((head) => branchFrom(head, scope, barred));
    if (fork.parent !== scope) moveInto(scope, fork);
    state.parallel = true;
    for (const [index, branch] of branches.entries()) {
      const region = addShape(diagram, fork, `${state.id} ${index + 1}`, "region", fork.line);
      for (const shape of branch) moveInto(region, shape);
      region.starts = [{ ...out.find(({ to }) => to === targets[index])!, from: region, label: "" }];
    }
    for (const arrow of out) arrow.from = childTowards(fork, arrow.to)!;
  }
  fork.out = [];
}

/** Each branch waits in a state of its own, and their parent moves to the join when all are there. */
function closeJoin(diagram: Diagram, join: Shape): void {
  const arrows = join.in.filter((arrow) => arrow.from.out.includes(arrow));
  if (arrows.length < 2) return;
  const scope = commonScope(arrows.map(({ from }) => from));
  const regions = arrows.map(({ from }) => childTowards(scope, from)!);
  const { id } = join.state;
  if (!scope.state.parallel || !regions.every(({ kind }) => kind === "region")) {
    diagram.report.warn("mermaid-plain-join", join, { name: id }, join.state);
    return;
  }
  const waiting = new Map<Shape, Shape>();
  for (const [index, region] of regions.entries()) {
    if (!waiting.has(region))
      waiting.set(region, addShape(diagram, region, `${id} waits ${waiting.size + 1}`, "state", join.line));
    arrows[index]!.to = waiting.get(region)!;
  }
  const when = Array.from(waiting.values(), ({ state }) => `active(${quote(state.id)})`).join(" && ");
  scope.state.transitions ??= [];
  scope.state.transitions.push({ to: id, on: "immediate", when });
}

export function buildRegions(diagram: Diagram): void {
  for (const fork of diagram.shapes.filter(({ kind }) => kind === "fork")) openFork(diagram, fork);
  for (const join of diagram.shapes.filter(({ kind }) => kind === "join")) closeJoin(diagram, join);
}
