import type { Transition } from "../../compiler/graph/types.ts";
import type { Arrow, Diagram, Shape } from "./diagram.ts";
import type { Labels } from "./labels.ts";

/** Whether an agent only passes through it. */
function isPassage({ kind, out }: Shape): boolean {
  return kind === "choice" || ((kind === "fork" || kind === "join") && out.length === 1 && !out[0]!.label);
}

/** The passages that lead into a loop of passages. Taken at once, those would never let a tick end. */
function loopingPassages(shapes: readonly Shape[]): Set<Shape> {
  const looping = new Set(shapes.filter(isPassage));
  const leadsOn = ({ to }: Arrow): boolean =>
    looping.has(to) ||
    to.starts.some(leadsOn) ||
    (!!to.state.parallel && [...to.children].some(({ starts }) => starts.some(leadsOn)));
  const doubtful = [...looping];
  for (const shape of doubtful) {
    if (!looping.has(shape) || shape.out.some(leadsOn)) continue;
    looping.delete(shape);
    for (let entered: Shape | undefined = shape; entered; entered = entered.parent) {
      for (const { from } of entered.in) doubtful.push(from);
    }
  }
  return looping;
}

function canFinish({ state, children }: Shape): boolean {
  return state.parallel ? [...children].every(canFinish) : [...children].some((child) => child.state.final);
}

/** For each label that also matches another, that other. */
function widerLabels(labels: readonly string[]): Map<string, string> {
  const wider = new Map<string, string>();
  for (const label of labels) {
    const patterns = ["*", ...Array.from(label.slice(0, 200).matchAll(/\./g), ({ index }) => label.slice(0, index))];
    for (const pattern of patterns) if (pattern !== label) wider.set(pattern, label);
  }
  return wider;
}

/** Gives every state the transitions that its arrows stand for. */
export function addTransitions({ shapes, report }: Diagram, labels: Labels): void {
  const looping = loopingPassages(shapes);
  const waiting = shapes.filter((shape) => !isPassage(shape)).flatMap(({ out }) => out);
  const made = new Map(waiting.toSorted((a, b) => a.line - b.line).map((arrow) => [arrow, labels.transitionOf(arrow)]));
  const wider = widerLabels([...made.values()].flatMap(({ event }) => event ?? []));

  function onEvents(shape: Shape): Transition[] {
    const lines = new Map<string, number>();
    labels.settleFallbacks(shape.out.map((arrow) => made.get(arrow)!));
    const transitions = shape.out.map((arrow) => {
      const { line } = arrow;
      const transition = made.get(arrow)!;
      const name = transition.event as string | undefined;
      if (name === undefined) return transition;
      if (lines.has(name)) report.warn("mermaid-repeated", { line }, { name, line: lines.get(name)! }, transition);
      else if (!transition.when && !transition.after) lines.set(name, line);
      if (wider.has(name)) report.warn("mermaid-wide-event", { line }, { name, other: wider.get(name)! }, transition);
      return transition;
    });
    // As in UML, the one bare arrow out of a parent is also followed when the parent reaches its end.
    const bare = shape.out.filter(({ label }) => !label);
    if (bare.length === 1 && canFinish(shape)) transitions.push({ to: bare[0]!.to.state.id, on: "done" });
    return transitions;
  }

  function atOnce(shape: Shape): Transition[] {
    const transitions: Transition[] =
      shape.kind === "choice" ? labels.branchesOf(shape) : [{ to: shape.out[0]!.to.state.id }];
    if (!looping.has(shape)) for (const transition of transitions) transition.on = "immediate";
    return transitions;
  }

  for (const shape of shapes) {
    const transitions = [...(shape.state.transitions ?? []), ...(isPassage(shape) ? atOnce(shape) : onEvents(shape))];
    if (transitions.length > 0) shape.state.transitions = transitions;
  }
  const [first, ...others] = waiting.filter(({ label }) => !label).sort((a, b) => a.line - b.line);
  if (first)
    report.warn("mermaid-unlabelled", first, { count: others.length + 1, name: first.byHand }, made.get(first));
}
