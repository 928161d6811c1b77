// Findings about whose turn it is after a finish: an opening state that comes round again, and a child that is passed over.

import { contains, type PlanState } from "../../../compiler/plan/plan.ts";
import type { TraceEntry } from "../../../runtime/trace.ts";
import { showAfter } from "../../explorer/demonstrate.ts";
import type { Demonstration } from "../../explorer/scenario.ts";
import { and, type Formula, not, or, sourcesOf, type Unknown } from "../../logic/formula.ts";
import { mayHold, solve } from "../../logic/solve.ts";
import { fromFormula } from "../../logic/terms.ts";
import { MOST_RIVALS } from "../../model/choices.ts";
import { ancestry } from "../../model/model.ts";
import { awaits, RESULTS } from "../../model/reach.ts";
import { finishesWith } from "../../model/trees.ts";
import { describeInputs } from "../describe-formula.ts";
import type { Facts } from "../finding.ts";
import { type Draft, nameOf } from "../finding.ts";
import { type Fix, fixOn } from "../fixes.ts";

/** Playing a scenario costs as much as many rules, so only this many doubtful findings are put to that test. */
const MOST_REHEARSALS = 8;

const readsOf = (formula: Formula): Unknown[] => [...sourcesOf(fromFormula(formula))].filter(({ compute }) => !compute);

/** The graph decides it, so reasoning cannot tell that it ever has a given value at a given moment. */
const isGraphsOwn = ({ source, variable }: Unknown): boolean =>
  source === "interpreter" || variable?.node !== undefined;

/** What must hold for the state to finish and be left to its parent's search. */
function movesOn({ model, reach, searches }: Facts, state: PlanState): Formula {
  if (!reach.movesOn.has(state) || state.parent!.next === "sequence") return false;
  const isByCondition = !state.tree && state.children.length === 0 && !finishesWith(model, state, "success");
  return or(
    ...RESULTS.map((result) =>
      and(
        reach.finishes[result].has(state),
        result === "failure" || !isByCondition || model.formula(state.finishWhen),
        searches.isLeftAlone(state, result),
      ),
    ),
  );
}

/** Whether `first` is drawn as something that happens once, on the way to the group, and not as a place to come back to. */
function isOpening(facts: Facts, first: PlanState, finished: PlanState, targets: ReadonlySet<PlanState>): boolean {
  const { model, reach, searches } = facts;
  const parent = first.parent!;
  if (parent.next === "cycle" || parent.reactive || contains(first, finished)) return false;
  const group = ancestry(finished.parent!).filter((each) => !contains(each, first));
  // Groups of one child each are just a longer way to write states that take turns.
  const hasChoice = group.some(({ children }) => children.length > 1);
  if (group.length === 0 || !(hasChoice || (first.children.length === 0 && first.enter.length > 0))) return false;
  const passesByItself =
    reach.movesOn.has(first) ||
    (first.children.length === 1 && reach.movesOn.has(first.children[0]!)) ||
    first.checked.some((each) => awaits(each, "success") || model.formula(each.when) === true);
  // One that waits for a signal may be the resting state, unless the group could always keep the agent.
  const isOneOff = first.enter.length > 0 && !targets.has(first) && searches.fallbackOf(finished.parent!) === finished;
  return passesByItself || isOneOff;
}

function onceOnly({ reach }: Facts, first: PlanState, finished: PlanState): Fix[] {
  const parent = first.parent!;
  const { children } = parent;
  if (!children.some((each) => reach.movesOn.has(each))) return fixOn(parent, "stay", { next: "stay" });
  const isInOrder = children[0] === first && contains(children.at(-1)!, finished) && parent.select === "first";
  return isInOrder && !reach.movesOn.has(children.at(-1)!) ? fixOn(parent, "sequence", { next: "sequence" }) : [];
}

function replays(facts: Facts, targets: ReadonlySet<PlanState>): Draft[] {
  const { model, reach, searches, explorer } = facts;
  const drafts = new Map<PlanState, Draft>();
  let rehearsals = 0;
  for (const finished of model.plan.states) {
    const landing =
      reach.movesOn.has(finished) && finished.parent!.next !== "sequence" && searches.fromTheTop(finished);
    if (!landing || drafts.has(landing.state) || !isOpening(facts, landing.state, finished, targets)) continue;
    const first = landing.state;
    const wanted = and(landing.when, movesOn(facts, finished));
    const solution = solve([wanted]);
    if (!solution) continue;
    const isReplay = (entry: TraceEntry): boolean =>
      entry.type === "enter" && entry.node === first.id && "node" in entry.cause && entry.cause.node === finished.id;
    const demonstrate = (): Demonstration | undefined =>
      showAfter(explorer, { goal: finished, wanted, shows: (trace) => trace.some(isReplay) });
    if (readsOf(landing.when).some(isGraphsOwn) && !(rehearsals++ < MOST_REHEARSALS && demonstrate())) continue;
    drafts.set(first, {
      key: "replays",
      at: first,
      involves: [first.parent!, finished.parent!, finished],
      values: {
        name: nameOf(first),
        finished: nameOf(finished),
        parent: nameOf(first.parent!),
        inputs: describeInputs(solution),
      },
      fixes: onceOnly(facts, first, finished),
      demonstrate,
    });
  }
  return [...drafts.values()];
}

/**
 * A list in order of priority ends with its fallback. Where the fallback comes sooner, it and one guarded sibling take
 * turns, and shut out a later child whose guard is about something else.
 */
function passedOver(facts: Facts, parent: PlanState, targets: ReadonlySet<PlanState>): Draft[] {
  const { model, reach, searches, explorer } = facts;
  const isSearched = !parent.parallel && !parent.reactive && parent.select === "first" && parent.next === "search";
  const fallback = isSearched ? searches.fallbackOf(parent) : undefined;
  if (!fallback || !reach.movesOn.has(fallback) || parent.initial.some((each) => each !== fallback)) return [];
  const later = parent.children.filter(({ index }) => index > fallback.index);
  const others = parent.children.filter((child) => child !== fallback);
  const rivals = others.slice(0, MOST_RIVALS).flatMap((rival) => {
    const when = and(reach.choices.surely(rival), movesOn(facts, rival), movesOn(facts, fallback));
    const assigned = [rival, fallback]
      .flatMap((each) => model.codeBelow(each).flatMap(({ statements }) => statements))
      .flatMap(({ statement }) => (statement.op === "assign" ? statement.variable : []));
    const reads = readsOf(reach.choices.surely(rival));
    const isPassing = (each: Unknown): boolean =>
      isGraphsOwn(each) ||
      each.source === "random" ||
      (each.variable !== undefined && (each.variable.type.kind === "flag" || assigned.includes(each.variable)));
    return when === false || reads.some(isPassing) ? [] : { rival, when, reads };
  });
  return later.flatMap((state): Draft[] => {
    if (!state.canEnter || targets.has(state) || !reach.nodes.has(state)) return [];
    const guard = model.formula(state.canEnter);
    const subjects = readsOf(guard);
    for (const { rival, when, reads } of rivals) {
      if (rival.index >= state.index) break;
      const isRelated = subjects.every((each) => reads.some((other) => (other.name ?? other) === (each.name ?? each)));
      // A wider guard after a narrower one is the usual second choice.
      if (isRelated || !mayHold(reach.choices.surely(rival), not(guard))) continue;
      const wanted = and(guard, when);
      if (!solve([wanted])) continue;
      const inputs = describeInputs(solve([reach.choices.surely(rival)]));
      const turns = (trace: readonly TraceEntry[], { id }: PlanState): number =>
        trace.filter((entry) => entry.type === "enter" && entry.node === id).length;
      return [
        {
          key: "starved.while",
          at: state,
          involves: [parent],
          values: { name: nameOf(state), first: nameOf(fallback), second: nameOf(rival), inputs },
          fixes: [
            // Put first, a child that finishes would take turns with the fallback, and shut the rival out.
            ...(reach.movesOn.has(state)
              ? []
              : fixOn(parent, "first", {}, { first: state.id, values: { name: nameOf(state) } })),
            ...fixOn(parent, "cycle", { next: "cycle" }),
          ],
          demonstrate: () =>
            showAfter(explorer, {
              goal: fallback,
              wanted,
              shows: (trace) => turns(trace, rival) > 1 && turns(trace, state) === 0,
            }),
        },
      ];
    }
    return [];
  });
}

export function turnFindings(facts: Facts): Draft[] {
  const { model, reach } = facts;
  const targets = new Set([...reach.transitions].flatMap((each) => each.targets));
  return [
    ...replays(facts, targets),
    ...model.plan.states.flatMap((state) => (reach.nodes.has(state) ? passedOver(facts, state, targets) : [])),
  ];
}
