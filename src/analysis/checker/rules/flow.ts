// Findings about how states and trees finish, and what follows.

import { TREE_KINDS } from "../../../compiler/graph/tree-kinds.ts";
import { own } from "../../../compiler/graph/values.ts";
import { partsOf } from "../../../compiler/language/walk.ts";
import {
  contains,
  eventPatternsOf,
  isBelow,
  matchesEvent,
  type PlanState,
  type PlanTransition,
  type PlanTree,
  possibleHolders,
} from "../../../compiler/plan/plan.ts";
import type { TraceEntry } from "../../../runtime/trace.ts";
import { isShown } from "../../explorer/cover.ts";
import { showAfter } from "../../explorer/demonstrate.ts";
import { heldBack } from "../../explorer/explore.ts";
import { type Demonstration, demonstrationOf, movesTo, type Shows } from "../../explorer/scenario.ts";
import { and, type Formula, not } from "../../logic/formula.ts";
import { mayHold } from "../../logic/solve.ts";
import { ancestry, canCoexist, type Model } from "../../model/model.ts";
import { awaits } from "../../model/reach.ts";
import type { Facts } from "../finding.ts";
import { atTransition, type Draft, nameOf, nameOfTransition } from "../finding.ts";
import { reaches } from "../fix-checks.ts";
import { fixOn, upsetsSiblings } from "../fixes.ts";

/** A transition could take the agent out of it. */
function hasWayOut({ model, reach }: Facts, state: PlanState): boolean {
  const leaves = (each: PlanTransition): boolean =>
    reach.transitions.has(each) &&
    each.domain !== undefined &&
    isBelow(each.domain, state) &&
    !each.targets.every((target) => contains(state, target));
  const inside = model.plan.nodes.slice(state.index + 1, state.last + 1).filter((node) => node.kind === "state");
  return [...ancestry(state), ...inside].some(({ transitions }) => transitions.some(leaves));
}

function finishing(facts: Facts, state: PlanState): Draft[] {
  const { reach, model } = facts;
  const { parent } = state;
  if (!parent || parent.parallel || state.isRoot) return [];
  const name = nameOf(state);
  const completion = state.transitions.find((each) => awaits(each, "success") || awaits(each, "failure"));
  if (reach.canFinish(state)) {
    const isStuck =
      parent.next === "stay" &&
      !completion &&
      !hasWayOut(facts, state) &&
      !ancestry(parent).some((each) => each.reactive || reach.canFinish(each));
    return isStuck ? [{ key: "nowhere-to-go", at: state, values: { name }, isInfo: true }] : [];
  }
  // The game may finish a state from code, and a completion transition is how a graph waits for that.
  if (completion)
    return [
      {
        key: "never-finishes",
        at: state,
        values: { name, waiting: nameOfTransition(completion) },
        isInfo: hasWayOut(facts, state),
        isSwitchedOff: true,
      },
    ];
  const next =
    parent.next === "sequence" || parent.next === "cycle"
      ? parent.children[parent.children.indexOf(state) + 1]
      : undefined;
  if (next && !reach.nodes.has(next) && reach.choices.mayEnter(next))
    return [{ key: "never-finishes", at: state, values: { name, waiting: nameOf(next) }, isSwitchedOff: true }];
  if (
    state.final ||
    state.children.length > 0 ||
    hasWayOut(facts, state) ||
    ancestry(parent).some((each) => each.reactive || reach.canFinish(each))
  )
    return [];
  const waiting =
    parent.select === "first" && !state.canEnter && !state.claim
      ? parent.children.find((each) => each !== state && each.canEnter && model.fixed(each.canEnter) === undefined)
      : undefined;
  if (!waiting)
    return parent.children.length > 1 ? [{ key: "dead-end", at: state, values: { name }, isInfo: true }] : [];
  // A state that is reached by finishing or by a transition, or chosen when its parent is, may be meant as a rest.
  const isInfo =
    parent.parent !== undefined ||
    parent.children.some((each) => reach.canFinish(each) || each.transitions.length > 0) ||
    parent.transitions.length > 0;
  const fixes = fixOn(
    parent,
    "reactive",
    { reactive: true },
    { values: { name: nameOf(waiting) }, first: waiting.index > state.index ? waiting.id : undefined },
  );
  return [
    {
      key: "never-finishes.watch",
      at: state,
      values: { name, waiting: nameOf(waiting) },
      isInfo,
      fixes: upsetsSiblings(reach, waiting) ? [] : fixes,
      fixCheck: reaches(waiting),
    },
  ];
}

/** Only the game knows whether a task ends, but a preview that ends it shows that it is meant to. */
function hasEndlessTask({ subject }: Model, { tree, finishWhen }: PlanState): boolean {
  const name = tree?.task?.host.name;
  return (
    name !== undefined &&
    !finishWhen &&
    !subject.graphs.some(({ host }) => /\b(finish|fail)\(/.test(own(host, name)?.preview ?? ""))
  );
}

/** Whether a state's finish takes the agent to a sibling, in a machine where arrows are likely meant to do that. */
function movesOnUnasked({ model, reach }: Facts, state: PlanState): boolean {
  const { parent, transitions } = state;
  if (!parent || parent.parallel || parent.next !== "search" || parent.select !== "first" || parent.reactive)
    return false;
  if (!reach.canFinish(state) || hasEndlessTask(model, state)) return false;
  const isPlain = parent.initial.length === 0 && parent.children.every(({ canEnter, claim }) => !canEnter && !claim);
  return isPlain && !transitions.some((each) => awaits(each, "success") || awaits(each, "failure"));
}

/** Shows the finish of a state taking the agent to a sibling, by no transition. */
function showMovingOn(
  { model, explorer }: Facts,
  state: PlanState,
  next: PlanState,
  wanted: Formula,
): Demonstration | undefined {
  const isMove = (entry: TraceEntry): boolean =>
    entry.type === "enter" && entry.node === next.id && entry.cause.kind === "search" && entry.cause.node === state.id;
  return showAfter(explorer, {
    goal: state,
    wanted: and(wanted, model.formula(state.finishWhen)),
    shows: (trace) => trace.some(isMove),
  });
}

/** A finish that leads to a state without waiting for the arrow that is drawn to it. */
function skipsArrow(facts: Facts, state: PlanState, next: PlanState): Draft[] {
  const { model } = facts;
  const arrow = state.transitions.find(
    (each) => each.targets.includes(next) && (each.trigger === "event" || model.formula(each.when) !== true),
  );
  if (!arrow) return [];
  const values = { name: nameOf(state), next: nameOf(next), arrow: nameOfTransition(arrow) };
  const demonstrate = (): Demonstration | undefined =>
    showMovingOn(facts, state, next, arrow.trigger === "event" || not(model.formula(arrow.when)));
  return [
    { key: "skips-arrow", at: state, values, fixes: fixOn(state.parent!, "stay", { next: "stay" }), demonstrate },
  ];
}

/** A finish that leads back to the first state is usually meant, but not in one that is drawn to last while its reason does. */
function bouncesBack(facts: Facts, state: PlanState, first: PlanState): Draft[] {
  const { model } = facts;
  const outlasts = ({ trigger, when }: PlanTransition, way: PlanTransition): boolean =>
    trigger === "tick" && mayHold(model.formula(when)) && !mayHold(model.formula(when), model.formula(way.when));
  const arrow = first.checked.find(
    (way) =>
      way.trigger === "tick" &&
      way.targets.includes(state) &&
      !(way.after || way.every || way.for || state.cooldown) &&
      mayHold(model.formula(way.when)) &&
      state.checked.some((each) => outlasts(each, way)),
  );
  if (!arrow) return [];
  const values = { name: nameOf(state), next: nameOf(first), arrow: nameOfTransition(arrow) };
  const demonstrate = (): Demonstration | undefined => showMovingOn(facts, state, first, model.formula(arrow.when));
  return [
    { key: "bounces-back", at: state, values, fixes: fixOn(state.parent!, "stay", { next: "stay" }), demonstrate },
  ];
}

function unaskedMoves(facts: Facts, state: PlanState): Draft[] {
  const [first, second] = state.parent?.children ?? [];
  if (!second || !movesOnUnasked(facts, state)) return [];
  return state === first ? skipsArrow(facts, state, second) : bouncesBack(facts, state, first!);
}

function preempted({ model, reach, explorer }: Facts, late: PlanTransition): Draft[] {
  const seconds = model.fixed(late.after?.seconds) as number;
  const { source } = late;
  const sooner =
    late.trigger === "tick" &&
    !source.canExit &&
    source.children.length === 0 &&
    source.checked.find(
      (each) =>
        each.rank > late.rank &&
        each.trigger === "tick" &&
        !each.for &&
        !each.every &&
        ((model.fixed(each.after?.seconds) as number) ?? (each.after ? Infinity : 0)) < seconds &&
        model.formula(each.when) === true &&
        reach.choices.surelyArrives(each) === true &&
        possibleHolders(each.domain!, each).every(
          ({ targets }) => !targets.every((target) => canCoexist(target, source)),
        ),
    );
  if (!sooner) return [];
  return [
    {
      ...atTransition(late),
      key: "preempted",
      values: { seconds, rivals: nameOfTransition(sooner) },
      demonstrate: () => showAfter(explorer, { goal: source, shows: (trace) => isShown(sooner, trace) }),
    },
  ];
}

function heldForce({ model, explorer }: Facts, forced: PlanTransition): Draft[] {
  if (!forced.force || !forced.domain) return [];
  const blocks = (holder: PlanTransition): boolean =>
    holder.targets.every((target) => canCoexist(target, forced.source)) &&
    !forced.targets.every((target) => holder.targets.includes(target)) &&
    mayHold(model.formula(holder.when), model.formula(forced.when));
  // A hold that is forced itself, such as death, is meant to come first.
  const holder = possibleHolders(forced.domain, forced).find((each) => !each.force && blocks(each));
  if (!holder) return [];
  const moment = explorer.reached.get(heldBack(forced));
  const isHeld: Shows = (trace) =>
    trace.some(
      (entry) =>
        entry.type === "refusal" &&
        entry.reason === "held" &&
        entry.node === forced.source.id &&
        entry.transition === forced.index,
    );
  return [
    {
      ...atTransition(forced),
      key: "held-force",
      values: { rivals: nameOfTransition(holder) },
      // So is one that was given a higher priority.
      isInfo: holder.priority > forced.priority,
      fixes: fixOn(forced, "priority", { priority: holder.priority + 1 }),
      demonstrate: () => moment && demonstrationOf(model, movesTo(moment), isHeld),
    },
  ];
}

function onePass({ model, reach, explorer }: Facts): Draft[] {
  const { root } = model.plan;
  if (
    !root.tree ||
    !reach.canFinish(root) ||
    root.tree.kind === "repeat" ||
    root.checked.length > 0 ||
    model.subject.isLinked
  )
    return [];
  const demonstrate = (): Demonstration | undefined =>
    showAfter(explorer, {
      goal: root,
      shows: (trace) => trace.some((entry) => entry.type === "finish" && entry.node === root.id),
    });
  // A tree that is meant to be linked, or to run once, looks just the same.
  return [{ key: "one-pass", at: root, path: ["tree"], values: {}, isInfo: true, demonstrate }];
}

/** Lasting work that a node starts whenever it is ticked afresh. */
function alwaysStarts(model: Model, node: PlanTree): PlanTree | undefined {
  const isConditional =
    node.kind === "action" && model.code[node.index]!.statements.some(({ statement }) => statement.op === "finish");
  if (TREE_KINDS[node.kind].waits ? model.fixed(node.amount) !== 0 : node.task !== undefined && !isConditional)
    return node;
  const [first] = node.children;
  return first && node.select === "first" && !TREE_KINDS[node.kind].refuses ? alwaysStarts(model, first) : undefined;
}

function restartsWork(facts: Facts, parent: PlanTree): Draft[] {
  const { trees, nodes } = facts.reach;
  if (!parent.reactive) return [];
  return parent.children.flatMap((child, at) => {
    const work = alwaysStarts(facts.model, child);
    const later = work && parent.children.slice(at + 1).find((each) => nodes.has(each) && trees.endings(each).lasts);
    return work && later
      ? [
          {
            key: "restarts-work" as const,
            at: parent,
            values: { name: nameOf(work), parent: nameOf(parent), waiting: nameOf(later) },
            isInfo: parent.kind === "selector",
            demonstrate: () =>
              showAfter(facts.explorer, {
                goal: later,
                shows: (trace) =>
                  trace.some((entry) => entry.type === "tree" && entry.node === later.id && entry.status === "aborted"),
              }),
          },
        ]
      : [];
  });
}

function sharedWrites({ model }: Facts): Draft[] {
  return [...model.assignments].flatMap(([variable, writes]) => {
    const overwrites = writes.filter(
      ({ node, statement }) =>
        node.kind === "state" &&
        node.update.includes(statement) &&
        ![...partsOf(statement.value)].some((part) => part.op === "variable" && part.variable === variable),
    );
    const states = overwrites
      .map(({ node }) => node as PlanState)
      .filter((state) => ancestry(state).some(({ parent }) => parent?.parallel))
      .slice(0, 100);
    for (const first of states) {
      const second = states.find((other) => other.index > first.last && canCoexist(first, other));
      if (second)
        return [
          {
            key: "shared-write" as const,
            at: second,
            involves: [first],
            path: ["update"],
            values: { name: `"${variable.name}"`, first: nameOf(first), second: nameOf(second) },
          },
        ];
    }
    return [];
  });
}

function unhandledEvents({ model }: Facts): Draft[] {
  const patterns = [...new Set(model.plan.states.flatMap(eventPatternsOf))];
  return model.statements.flatMap(({ statement, node, path }) => {
    const name = statement.op === "raise" ? model.fixed(statement.name) : undefined;
    if (typeof name !== "string" || matchesEvent(patterns, name)) return [];
    return [
      {
        key: "unhandled-event" as const,
        at: node,
        path,
        values: { name },
        isSwitchedOff: true,
        isInfo: model.subject.isLinked || node.place.file !== undefined,
      },
    ];
  });
}

export function flowFindings(facts: Facts): Draft[] {
  const { reach } = facts;
  return [
    ...[...reach.nodes].flatMap((node) =>
      node.kind === "state" ? [...finishing(facts, node), ...unaskedMoves(facts, node)] : restartsWork(facts, node),
    ),
    ...[...reach.transitions].flatMap((each) => [...preempted(facts, each), ...heldForce(facts, each)]),
    ...onePass(facts),
    ...sharedWrites(facts),
    ...unhandledEvents(facts),
  ];
}
