// Judges the loops that exploring finds, and looks for more in the states that it did not get to.

import type { Expression } from "../../../compiler/language/code.ts";
import type { Plan, PlanState } from "../../../compiler/plan/plan.ts";
import type { TraceEntry } from "../../../runtime/trace.ts";
import type { Explorer, SearchState } from "../../explorer/explore.ts";
import type { Loop } from "../../explorer/loops.ts";
import { demonstrationOf, movesTo, scenarioOf } from "../../explorer/scenario.ts";
import { atomsOf, sourcesOf, type Unknown } from "../../logic/formula.ts";
import { type Range, solve } from "../../logic/solve.ts";
import type { Model } from "../../model/model.ts";
import type { Reach } from "../../model/reach.ts";
import { DEFAULT_SEED } from "../../scenarios/play.ts";
import { describeRange, describeRelation } from "../describe-formula.ts";
import { type Draft, listed, nameOf } from "../finding.ts";
import { keepsSwapping } from "../fix-checks.ts";
import { flickerFixes } from "./flicker-fixes.ts";
import { leavesOnQuickCycles } from "./quick-cycles.ts";

const WORK_FOR_A_LEAF = 60;
const SHOWN_TICKS = 12;

function readsOf(model: Model, { conditions }: Loop): Unknown[] {
  return [...new Set([...conditions].flatMap((condition) => [...sourcesOf(model.term(condition))]))];
}

/** Each state gives the game an order, and leaves on the one signal that it has been carried out. */
function isPatrol(model: Model, loop: Loop): boolean {
  const signals = new Set(readsOf(model, loop).map((each) => each.variable ?? each.name));
  const atoms = [...loop.conditions].flatMap((condition) => atomsOf(model.formula(condition)));
  const sides = new Set(atoms.map((atom) => (atom.op === "is" ? atom.holds : [...atom.parts.values()][0]! > 0)));
  const acts = (state: PlanState): boolean =>
    model
      .codeBelow(state)
      .some(({ statements }) =>
        statements.some(({ statement }) => statement.op === "call" || statement.op === "assign"),
      );
  // Numbers that overlap are the classic flicker, unless each state waits for the same test.
  const tests = new Set(atoms.map((atom) => atom.op === "below" && atom.constant));
  const isLeftBySignal =
    loop.transitions.length === 0 || loop.transitions.every(({ when, trigger }) => when || trigger !== "tick");
  return (
    signals.size === 1 &&
    sides.size === 1 &&
    tests.size === 1 &&
    isLeftBySignal &&
    loop.conditions.size >= loop.states.length &&
    loop.states.every(acts)
  );
}

/**
 * Questions such as `spot(7)` and `isAlive(enemy)` have answers that go together in ways that only the game knows.
 * One question asked twice is still suspect if it is true of the larger number, as `canSee(8)` and `!canSee(5)` are.
 */
function restsOnAnswers(reads: readonly Unknown[], ranges: ReadonlyMap<Unknown, Range>): boolean {
  const asked = reads.filter(({ source, args }) => source === "host" && args!.length > 0);
  const [first, second] = asked;
  if (!first || !second) return false;
  if (asked.length > 2 || first.name !== second.name || first.type.kind !== "boolean") return true;
  const reachOf = (answer: boolean): number => {
    const call = [...ranges].find(([{ name }, range]) => name === first.name && range.options?.[0] === answer);
    return Number(call?.[0].label.match(/[\d.]+(?=[,)])/)?.[0]);
  };
  return !(reachOf(true) > reachOf(false));
}

function isMistake(model: Model, loop: Loop): boolean {
  if (loop.isImmediate) return true;
  const sources = readsOf(model, loop).map(({ source }) => source);
  const needsLuck = (condition: Expression): boolean =>
    [0, 0.999999].some(
      (draw) =>
        solve([model.formula(condition)], (each) =>
          each.source === "random" ? { min: draw, max: draw + 1e-7 } : each,
        ) === false,
    );
  if ([...loop.conditions].some(needsLuck) || (sources.includes("ticks") && loop.ticksPerChange > 1.1)) return false;
  // A lone state that finishes and is picked again is a way to repeat an action.
  if (loop.states.length === 1 && !loop.transitions.some(({ trigger }) => trigger === "tick")) return false;
  return !isPatrol(model, loop);
}

function swapsIn(trace: readonly TraceEntry[], { states, isImmediate }: Loop): boolean {
  if (isImmediate) return trace.some(({ type }) => type === "error");
  return states.every(({ id }) => trace.filter((entry) => entry.type === "enter" && entry.node === id).length >= 3);
}

/** The finding for a loop. There is none if the loop may rest on where it was put by force, rather than on where a run can get to. */
export function judgeLoop(model: Model, loop: Loop, from: SearchState | undefined): Draft | undefined {
  const { states, isImmediate } = loop;
  const reads = readsOf(model, loop);
  const isRun = from !== undefined || loop.move.seed !== undefined;
  if (!isRun && reads.some(({ variable, source }) => variable?.node !== undefined || source === "interpreter"))
    return undefined;
  const solution = solve(loop.holding);
  const names = new Set(reads.map((each) => each.name ?? each.label));
  const all = [...(solution ? solution.ranges : [])].filter(([{ source }]) => source !== "random");
  const read = all.filter(([each]) => names.has(each.name ?? each.label));
  const ranges = new Map(read.length > 0 || model.plan.states.some(({ parallel }) => parallel) ? read : all);
  const relations = (solution ? solution.relations : []).filter(({ parts }) =>
    [...parts.keys()].every((each) => ranges.has(each)),
  );
  const described = [...relations.map(describeRelation), ...[...ranges].map((each) => describeRange(...each))];
  const range = listed(described.filter(Boolean));
  const isMeant = !isMistake(model, loop);
  const isInfo = isMeant || (!isImmediate && restsOnAnswers(reads, ranges));
  const kind =
    states.length > 1 ? (range ? "flicker" : "flicker.always") : range ? "flicker.self" : "flicker.selfAlways";
  const ticks = SHOWN_TICKS + states.length * 9;
  return {
    key: isImmediate ? "immediate-loop" : isMeant ? "quick-loop" : isInfo ? "flicker.maybe" : kind,
    at: states[0]!,
    involves: states,
    isInfo,
    values: { states: listed(states.map(nameOf)), range },
    fixes: isMeant || isImmediate ? [] : flickerFixes(model, loop, ranges),
    fixCheck: (fixed, shown) => {
      // A loop that was found by putting the agent there by force is tried in the same way.
      const spawn = { ...loop.move, send: [], seed: DEFAULT_SEED };
      const inputs = shown?.scenario ?? scenarioOf(model, [spawn], () => true);
      const swaps = (plan: Plan): boolean => keepsSwapping(plan, inputs!, states, shown === undefined);
      return inputs !== undefined && swaps(model.plan) && !swaps(fixed.plan);
    },
    demonstrate: () =>
      isRun
        ? demonstrationOf(model, [...movesTo(from), { ...loop.move, ticks }], (trace) => swapsIn(trace, loop))
        : undefined,
  };
}

/** Puts an agent by force in each leaf that might flicker, and holds the inputs still there. */
export function* probeTheRest(explorer: Explorer, reach: Reach, work: number): Generator<number> {
  const { harness, model } = explorer.tools;
  const { budget } = explorer;
  const isCut = explorer.doubts.has("budget");
  const leaves = leavesOnQuickCycles(model, reach).filter((leaf) => isCut || !explorer.reached.has(leaf));
  const suspects = new Set(leaves);
  const cleared = new Set(model.plan.states.filter((state) => isCut && !suspects.has(state)));
  budget.limit = budget.spent + work + WORK_FOR_A_LEAF * leaves.length;
  for (const focus of leaves.reverse()) {
    if (budget.isSpent) return;

    harness.restore(harness.blank);
    harness.watcher = undefined;
    harness.sandbox.start(DEFAULT_SEED, focus);
    budget.spent += 10 + model.plan.initialised.length + model.plan.lanesEnd / 4;
    if (explorer.loopFinder.probe({ from: harness.save(), most: work / 2, focus, cleared })) cleared.add(focus);
    yield 1;
  }
}
