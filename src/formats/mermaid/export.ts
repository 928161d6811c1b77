import type { Problem } from "../../compiler/graph/problem.ts";
import type { Graph, State } from "../../compiler/graph/types.ts";
import { compile } from "../../compiler/plan/compile.ts";
import { contains, type PlanState, type PlanTransition } from "../../compiler/plan/plan.ts";
import { type LeaveOut, leavingOut, triggerText } from "../convert/exporting.ts";
import { Reporter } from "../convert/report.ts";
import type { ExportOptions } from "../convert/types.ts";
import { saysMore } from "./labels.ts";
import { MERMAID_MESSAGES } from "./messages.ts";
import { aliasOf, escapeLines, escapeText, escapeVerbatim, FINAL_LABELS, handEvent } from "./text.ts";

const INDENT = "  ";

function canFinish({ parallel, children }: PlanState): boolean {
  return parallel ? children.length > 0 && children.every(canFinish) : children.some(({ final }) => final);
}

function hasRegions({ parallel, children }: PlanState): boolean {
  return parallel && children.length > 1;
}

/** The keys of a state that the diagram says in full. */
function saidOf(state: PlanState): string[] {
  const isPlainStart = !state.parallel && state.initial.length < 2;
  return [
    ...["children", "transitions", "final"],
    ...(isPlainStart ? ["initial"] : []),
    ...(hasRegions(state) ? ["parallel"] : []),
    ...(state.select === "first" ? ["select"] : []),
    ...(state.next === "stay" ? ["next"] : []),
  ];
}

function declare(state: PlanState): string[] {
  const alias = aliasOf(state.id);
  const title = escapeLines(state.written.label || state.written.id);
  const isBare = title === alias;
  const head = isBare ? `state ${alias}` : `state "${title}" as ${alias}`;
  if (state.children.length === 0) return [isBare ? alias : head];
  return [`${head} {`, ...inside(state).map((line) => INDENT + line), "}"];
}

function inside(state: PlanState): string[] {
  const { children, initial } = state;
  if (hasRegions(state)) return children.flatMap((region) => ["--", ...declare(region)]).slice(1);
  const first = initial[0] ?? children[0]!;
  const start = `[*] --> ${aliasOf(first.id)}`;
  const states = children.flatMap(declare);
  const ends = children.flatMap(({ id, final }) => (final ? [`${aliasOf(id)} --> [*] : ${FINAL_LABELS[final]}`] : []));
  // A state is drawn in the last parent that names it, so a start that points deeper has to come first.
  return first.parent === state ? [...states, start, ...ends] : [start, ...states, ...ends];
}

function arrowsOf(
  transition: PlanTransition,
  leaveOut: LeaveOut,
  report: Reporter<keyof typeof MERMAID_MESSAGES>,
): string[] {
  const { source, targets, index, events } = transition;
  const written = (source.written as State).transitions![index]!;
  const where = { ...source.place, path: ["transitions", index] };
  leaveOut(written, targets.length > 0 ? ["to", "event", "on", "when", "after", "every", "for"] : [], where);
  const restartsRegion = targets.some((target) => target.parent?.parallel && contains(target, source));
  if (targets.length > 1 || restartsRegion || targets.some(({ parent }) => !parent))
    report.warn("mermaid-other-way", where);
  return targets.flatMap((target) =>
    (events.length > 0 ? events : [undefined]).map((event) => {
      const text = triggerText(written, event) || "[true]";
      const isBare = text === handEvent(source.id, target.id) || (text === "on done" && canFinish(source));
      const label = written.label && event === undefined ? written.label : text;
      if (label !== event && !isBare) report.warn("mermaid-only-text", where, { label });
      const escaped = label === event && saysMore(label) ? escapeVerbatim(label) : escapeText(label);
      return `${aliasOf(source.id)} --> ${aliasOf(target.id)}${isBare ? "" : ` : ${escaped}`}`;
    }),
  );
}

export function exportMermaid(graph: Graph, options: ExportOptions, problems: Problem[]): string {
  const report = new Reporter(MERMAID_MESSAGES, problems);
  const leaveOut = leavingOut(problems);
  const { root, states } = compile(graph, options).plan!;
  leaveOut(graph, ["root", "graphs", "order"], {});
  // The root is the page itself, unless there is something to draw on it.
  const isTargeted = states.some(({ transitions }) => transitions.some(({ targets }) => targets.includes(root)));
  const drawsRoot = isTargeted || root.transitions.length > 0 || root.children.length === 0 || hasRegions(root);
  const lines = drawsRoot ? [...declare(root), `[*] --> ${aliasOf(root.id)}`] : inside(root);

  for (const state of states) {
    leaveOut(state.written, saidOf(state), state.place);
    const isStuck =
      canFinish(state) && (state === root ? drawsRoot : state.parent!.next !== "stay" && !state.parent!.parallel);
    const waits = state.transitions.some(({ trigger, when }) => trigger === "done" && !when);
    if (isStuck && !waits) report.warn("mermaid-no-moving-on", state.place);
    const arrows = state.transitions.flatMap((transition) => arrowsOf(transition, leaveOut, report));
    // One bare arrow says both "by hand" and "when done".
    const bare = new Set(arrows.filter((arrow) => !arrow.includes(" : ")));
    for (const arrow of arrows) if (arrow.includes(" : ") || bare.delete(arrow)) lines.push(arrow);
    const note = state.written.note?.trim();
    if (note && (drawsRoot || state !== root)) lines.push(`note right of ${aliasOf(state.id)} : ${escapeLines(note)}`);
  }
  const frontMatter = graph.name
    ? ["---", `title: ${JSON.stringify(graph.name).replaceAll("%", "\\u0025")}`, "---"]
    : [];
  return [...frontMatter, "stateDiagram-v2", ...lines.map((line) => INDENT + line), ""].join("\n");
}
