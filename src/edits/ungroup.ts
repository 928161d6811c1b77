// Puts a parent's children in its place, and hands on what the parent had.

import { lineage, setKeys } from "../analysis/editing/address.ts";
import { declarationsOf } from "../analysis/editing/graphs.ts";
import { type Changes, patch, unlessEmpty, withEntry } from "../analysis/editing/records.ts";
import { oneOrList } from "../common/lists.ts";
import { heldNames, holdingIn } from "../compiler/editing/held-names.ts";
import { renameInGraph } from "../compiler/editing/rename-nodes.ts";
import { nodeIds } from "../compiler/graph/nodes.ts";
import type { Graph, State, Transition } from "../compiler/graph/types.ts";
import { listOf } from "../compiler/graph/values.ts";
import { contains, isBelow, type PlanState } from "../compiler/plan/plan.ts";
import {
  type Arrow,
  ancestorsOf,
  awaitsResult,
  type Chart,
  checkEveryUse,
  keysOf,
  triggerOf,
} from "./equivalence/chart.ts";
import { Choices, effective } from "./equivalence/choices.ts";
import {
  codeBelow,
  codeOf,
  contextRead,
  namesIn,
  ownRead,
  quotedWith,
  resultsIn,
  STATE_NAMES,
} from "./equivalence/code.ts";
import { nestingRefusal, refusalAt } from "./equivalence/nesting.ts";
import { firstThatKeeps, type Refusal, type Tidied } from "./equivalence/refusal.ts";
import { contextSetByVariant, mapDisabled, namedFromOutside } from "./variants.ts";

/** What a parent does once for all its children. In each of them it would happen more often, or at other times. */
const OWN_WORK = [
  "enter",
  "update",
  "exit",
  "sense",
  "frame",
  "timers",
  "listen",
  "tree",
  "task",
  "finishWhen",
  "final",
  "cooldown",
  "canExit",
  "claim",
  "tags",
] as const;

const joined = (parts: (string | undefined)[], by: string): string | undefined =>
  parts.filter(Boolean).join(by) || undefined;

/** A parent's transition as one of its children has it; nothing if it leads to that child, and so has arrived. */
function inherited(transition: Transition, child: State): Transition[] {
  const targets = listOf(transition.to);
  const inside = nodeIds(child);
  const staysInside = targets.length > 0 && targets.every((id) => inside.has(id));
  if (staysInside && targets[0] === child.id && !transition.event && !transition.reenter) return [];
  const isTaken = child.transitions?.some(({ id }) => id === transition.id);
  const reenter = transition.reenter || (staysInside && targets[0] !== child.id) || undefined;
  return [patch(transition, { id: isTaken ? undefined : transition.id, reenter })];
}

const firstChild = ({ children }: State): State => children!.find(({ disabled }) => !disabled) ?? children![0]!;

function heirs(group: State, outer: State): State[] {
  const { children = [], transitions = [] } = group;
  const first = firstChild(group);
  const takesScore =
    children.length === 1 && (group.select ?? "first") === "first" && (outer.select ?? "first") !== "first";
  return children.map((child) =>
    patch(child, {
      ...(child === first && {
        note: joined([group.note, child.note], "\n\n"),
        init: joined([group.init, child.init], "\n"),
      }),
      ...(takesScore && { score: group.score }),
      disabled: child.disabled || group.disabled,
      transitions: unlessEmpty([
        ...(child.transitions ?? []),
        ...transitions.flatMap((each) => inherited(each, child)),
      ]),
    }),
  );
}

/** The state that a group starts in, if nothing stands in the way. */
function startOf(group: State): string {
  const [initial] = listOf(group.initial);
  return initial !== undefined && nodeIds(group).has(initial) ? initial : firstChild(group).id;
}

/** The changes to the outer state that may keep the run, the likeliest first. */
function waysToUngroup(group: State, outer: State): Changes<State>[] {
  const others = listOf(outer.initial).filter((id) => id !== group.id);
  if (outer.parallel) return [{ initial: oneOrList([...others, ...listOf(group.initial)]) }];
  const leadsIn = outer.initial === undefined ? outer.children![0] === group : others.length === 0;
  const start = leadsIn && group.initial !== undefined ? { initial: group.initial } : {};
  if (outer.children!.length > 1) return [start];
  const { select, reactive, next, history = outer.history } = group;
  const taken = { ...start, select, reactive, history };
  return [{ ...taken, next }, taken];
}

function contextRefusal(graph: Graph, group: State, outer: State): Refusal | undefined {
  const strangers = outer.children!.filter((child) => child !== group);
  const outside = [...codeOf(outer), ...(outer.tree ? codeBelow(outer.tree) : []), ...strangers.flatMap(codeBelow)];
  const handedDown = codeOf({
    id: group.id,
    transitions: group.transitions,
    init: group.init,
    score: group.children!.length === 1 ? group.score : undefined,
  });
  const name =
    Object.keys(group.context ?? {}).find((each) => Object.hasOwn(outer.context ?? {}, each)) ??
    contextRead(graph, group, outside) ??
    group.children!.map((child) => ownRead(graph, child, handedDown)).find(Boolean);
  return name === undefined ? undefined : { reason: "context", node: group.id, name };
}

/** What can be seen from the file alone, whichever variant runs. */
function writtenRefusal(graph: Graph, group: State, outer: State): Refusal | undefined {
  const node = group.id;
  const key =
    OWN_WORK.find((each) => group[each] !== undefined) ?? (resultsIn([group.init]).length > 0 ? "init" : undefined);
  if (key) return { reason: "ownWork", node, name: key };
  for (const transition of group.transitions?.filter(({ disabled }) => !disabled) ?? []) {
    const { after, every, for: lasting, delay, when, do: statements } = transition;
    const names = namesIn(graph, [when, statements]);
    const isTimed =
      (after ?? every ?? lasting ?? delay) !== undefined || names.has("stateTime") || names.has("stateTicks");
    if (isTimed) return { reason: "clock", node };
    if (awaitsResult(triggerOf(transition)) || resultsIn([statements]).length > 0) return { reason: "finishes", node };
    if (group.parallel) return { reason: "together", node };
  }
  const quoted = quotedWith(graph, codeBelow(graph.root), ["active", ...STATE_NAMES]);
  if (quoted.includes(node) || heldNames(graph, holdingIn(graph, "node")).some(({ name }) => name === node))
    return { reason: "named", node };
  return contextRefusal(graph, group, outer);
}

/** Whether a copy of one of the group's transitions in each member is stopped, and stops others, as the one was. */
function copiesAlike(chart: Chart, group: PlanState, arrow: Arrow): boolean {
  const { arrives, holds, targets } = arrow;
  // A state is exempt from a hold on itself, which its parent is not.
  if (
    arrow.domain &&
    group.children.some((member) =>
      chart.holdsOn(member).some((hold) => hold !== arrow && hold.targets.includes(member)),
    )
  )
    return false;
  if (!arrives) return true;
  const [target] = targets;
  if (target!.parent !== group) return false;
  return (
    !holds ||
    !(
      group.reactive ||
      chart.arrowsFrom(group).some((other) => other !== arrow && other.domain === group) ||
      movesOnInside(chart, target!)
    )
  );
}

function movesOnInside(chart: Chart, state: PlanState): boolean {
  return chart.movesOn(state) || state.children.some((child) => movesOnInside(chart, child));
}

/** The state that stands in for the group as a target; nothing if entering the group can end up elsewhere. */
function onlyStart(chart: Chart, group: PlanState): PlanState | undefined {
  const [first, second] = effective(new Choices(chart, group).enter(group));
  const start = chart.state(chart.instanceOf(group).prefix + startOf(keysOf(group)));
  const isSimple = !second && !group.parallel && group.initial.length <= 1;
  return isSimple && start && first?.state && contains(first.state, start) ? start : undefined;
}

/** Whether a transition to the group does the same once it leads to `start`. */
function leadsAlike({ written, source, arrives }: Arrow, group: PlanState, start: PlanState | undefined): boolean {
  if (!start || written.history || source === group) return false;
  if (start.parent !== group) return !arrives && !isBelow(group, source);
  return !arrives || group.children.length === 1;
}

function arrowRefusal(chart: Chart, group: PlanState | undefined): Refusal | undefined {
  if (!group) return undefined;
  if (keysOf(group).init !== undefined && group.children[0]?.written.id !== firstChild(keysOf(group)).id)
    return { ...refusalAt("ownWork", group), name: "init" };
  if (!chart.arrowsFrom(group).every((arrow) => copiesAlike(chart, group, arrow))) return refusalAt("hold", group);
  const start = onlyStart(chart, group);
  const starter = ancestorsOf(group.parent!).find(({ initial }) => initial.includes(group));
  if (starter && !start) return refusalAt("start", starter);
  const misled = chart.arrowsTo(group).find((arrow) => !leadsAlike(arrow, group, start));
  return misled && refusalAt("arrival", misled.source, group);
}

/** Each child takes a copy of the parent's transitions, and whatever led to the parent leads to where it started. */
export function ungroup(file: Graph, graph: Graph, id: string): Tidied {
  const [group, outer] = lineage(graph, id) as State[];
  if (!group?.children?.length || !outer) return { graph };
  const members = heirs(group, outer);
  const children = outer.children!.flatMap((child) => (child === group ? members : child));
  const context = group.context ? { ...outer.context, ...group.context } : outer.context;
  const followed = mapDisabled(patch(graph, { layout: withEntry(graph.layout, id, undefined) }), (off) =>
    off.flatMap((each) => (each === id ? members.map((member) => member.id) : each)),
  );
  const plain =
    writtenRefusal(declarationsOf(file, graph).graph, group, outer) ??
    namedFromOutside(file, graph, id) ??
    contextSetByVariant(file, graph, id);
  const start = startOf(group);

  return firstThatKeeps(waysToUngroup(group, outer), (way) => {
    const spliced = setKeys(followed, { node: outer.id, path: [] }, { ...way, children, context });
    const flat = renameInGraph(spliced, (each) => (each === id ? start : each));
    const refusal =
      plain ??
      checkEveryUse(
        file,
        graph,
        flat,
        ({ before, after, prefix }) =>
          nestingRefusal(before, after, prefix + id, false) ?? arrowRefusal(before, before.state(prefix + id)),
      );
    return { graph: flat, refusal };
  });
}
