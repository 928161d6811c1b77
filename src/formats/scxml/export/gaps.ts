// Reports what a graph does that the exported chart will not.

import type { Graph, State } from "../../../compiler/graph/types.ts";
import { matchesEvent, type PlanState, type PlanTransition } from "../../../compiler/plan/plan.ts";
import { DECLARATION_KEYS, type LeaveOut, leaveOutOfDeclarations, unwrittenKeys } from "../../convert/exporting.ts";
import { type ChartState, type Move, newState } from "../../statechart/model.ts";
import { findLosers, findShadows } from "../../statechart/shadows.ts";
import type { Writing } from "./code.ts";
import { placeIn } from "./naming.ts";

// The keys that are written, or that have a report of their own. Any other is reported as left out.
const GRAPH_KEYS = ["root", "graphs", "uses", "order", "curves", ...Object.keys(DECLARATION_KEYS)];
const STATE_KEYS = [
  ...["children", "parallel", "initial", "history", "final", "next", "select"],
  ...["link", "links", "args", "outputs", "context"],
  ...["init", "enter", "exit", "timers", "transitions"],
];
const TRANSITION_KEYS = [
  ...["to", "on", "event", "when", "do", "priority", "force", "reenter", "history"],
  ...["after", "every", "for"],
];
const TIMER_KEYS = ["after", "every", "do"];

/** SCXML's `<final>` has nothing inside it, no way out, and no parallel parent. */
export function isPlainFinal({ final, children, transitions, timers, parent }: PlanState): boolean {
  return (
    final !== undefined && children.length + transitions.length + timers.length === 0 && parent?.parallel === false
  );
}

function reportState({ report }: Writing, state: PlanState, leaveOut: LeaveOut): void {
  const written = state.written as State;
  for (const { index } of state.transitions)
    leaveOut(written.transitions![index]!, TRANSITION_KEYS, placeIn(state, "transitions", index));
  for (const { index } of state.timers) leaveOut(written.timers![index]!, TIMER_KEYS, placeIn(state, "timers", index));
  const leftOut = unwrittenKeys(written, STATE_KEYS);
  if (state.select !== "first") leftOut.push("select");
  if (state.parallel && state.initial.length > 0) leftOut.push("initial");
  if (state.parallel && state.history === "deep") leftOut.push("history");
  if (state.final && !isPlainFinal(state)) leftOut.push("final");
  for (const name of leftOut) report.warn("scxml-export-left-out", placeIn(state, name), { name });
  if (!isPlainFinal(state)) return;

  if (state.final === "failure") report.warn("scxml-export-differs", placeIn(state, "final"), { name: "failure" });
  let finished = state.parent!;
  while (finished.parent?.parallel) finished = finished.parent;
  const endsChart = !state.parent!.parent;
  if (!endsChart && (finished.isRoot || finished.parent!.next !== "stay"))
    report.warn("scxml-export-finish", placeIn(finished));
}

function reportDeclarations({ plan, report }: Writing): void {
  for (const { name, type, shared } of plan.blackboard.values()) {
    const where = { path: ["blackboard", name] };
    if (type.kind === "flag") report.warn("scxml-export-differs", where, { name: "flag" });
    if (type.kind === "map") report.warn("scxml-export-code", where, { name: "map" });
    if (shared >= 0) report.warn("scxml-export-left-out", where, { name: "shared" });
  }
  for (const [name, { buffer }] of plan.events) {
    if (buffer) report.warn("scxml-export-left-out", { path: ["events", name] }, { name: "buffer" });
  }
}

/** A graph falls back on another transition when an earlier region beats one, and SCXML does not. */
function fallbacks(states: readonly PlanState[]): PlanTransition[] {
  const mirror = new Map<PlanState | undefined, ChartState>();
  for (const state of states) {
    mirror.set(state, newState(state.parallel ? "parallel" : "state", state.id, {}, mirror.get(state.parent)));
  }
  const originals = new Map<Move, PlanTransition>();
  const moves = new Map(
    states.map((state) => {
      const source = mirror.get(state)!;
      const own = [...state.onEvent, ...state.immediate].map((transition) => {
        const written = {
          where: {},
          events: [...transition.events],
          when: "when",
          targets: [],
          internal: false,
          do: "",
          keys: {},
        };
        const move: Move = { source, written, when: "when", to: [], do: "", domain: mirror.get(transition.domain) };
        originals.set(move, transition);
        return move;
      });
      return [source, own];
    }),
  );
  const shadows = findShadows(
    { root: mirror.get(states[0])!, dialect: "scxml" },
    moves,
    findLosers([...mirror.values()], moves),
  );
  return Array.from(shadows.keys(), (move) => originals.get(move)!);
}

/** `ownEvents` are those that the chart has and the graph has not. */
export function reportGaps(writing: Writing, graph: Graph, ownEvents: readonly string[]): void {
  const { plan, report } = writing;
  const differs = ({ source, index }: PlanTransition, name: string): void =>
    report.warn("scxml-export-differs", placeIn(source, "transitions", index), { name });
  const leaveOut: LeaveOut = (holder, written, where) => {
    for (const name of unwrittenKeys(holder, written)) report.warn("scxml-export-left-out", where, { name });
  };
  leaveOut(graph, GRAPH_KEYS, {});
  leaveOutOfDeclarations(graph, leaveOut);
  reportDeclarations(writing);
  for (const state of plan.states) reportState(writing, state, leaveOut);
  const prefixes = [...new Set(ownEvents.map((event) => event.split(".")[0]!))];
  for (const transition of plan.states.flatMap((state) => state.onEvent)) {
    const { events } = transition;
    const mayHear = events.some((event) => event === "*" || prefixes.includes(event.split(".")[0]!));
    if (mayHear && ownEvents.some((event) => matchesEvent(events, event))) differs(transition, events.join(" "));
  }
  for (const transition of fallbacks(plan.states)) differs(transition, "parallel");
}
