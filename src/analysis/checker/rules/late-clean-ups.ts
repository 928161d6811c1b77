// Finds an interrupted action whose exit undoes what the new branch has just set. Instant actions run before the abort.

import { BOOLEAN } from "../../../compiler/graph/value-types.ts";
import type { Expression, HostFunction, Statement, Variable } from "../../../compiler/language/code.ts";
import { partsOf } from "../../../compiler/language/walk.ts";
import type { PlanTree } from "../../../compiler/plan/plan.ts";
import type { TraceEntry } from "../../../runtime/trace.ts";
import { showAfter } from "../../explorer/demonstrate.ts";
import { rehearse } from "../../explorer/scenario.ts";
import { and, type Formula, not } from "../../logic/formula.ts";
import { mayHold } from "../../logic/solve.ts";
import { toFormula } from "../../logic/terms.ts";
import { MOST_RIVALS } from "../../model/choices.ts";
import { FreshStarts, goesOnAfter, isLasting, LASTS } from "../../model/fresh-starts.ts";
import type { Model } from "../../model/model.ts";
import type { Facts } from "../finding.ts";
import { type Draft, nameOf } from "../finding.ts";
import { fixOn } from "../fixes.ts";

/** An assignment or a host call, with the tests of the `if`s around it. */
interface Effect {
  on: Variable | HostFunction;
  values: readonly Expression[];
  tests: readonly Expression[];
  when: Formula;
}

interface CleanUp {
  action: PlanTree;
  effect: Effect;
  /** The action's own use of what is cleaned up. */
  setUp: Effect | undefined;
}

/** How an instant action is run by a fresh start of `branch`, which is the action or lies above it. */
interface Way {
  branch: PlanTree;
  /** Those of the branch, once the action has run. */
  outcomes: number;
  when: Formula;
  /** The action runs again in every tick while later nodes of the branch last. */
  isRepeated: boolean;
}

function effectsOf(
  model: Model,
  statements: readonly Statement[],
  { tests, when }: Pick<Effect, "tests" | "when"> = { tests: [], when: true },
): Effect[] {
  return statements.flatMap((statement): Effect[] => {
    if (statement.op === "assign") return [{ on: statement.variable, values: [statement.value], tests, when }];
    if (statement.op === "call") return [{ on: statement.host, values: statement.args, tests, when }];
    if (statement.op === "for") {
      const hasItems = toFormula(model.terms.unfollowed("for (…)", BOOLEAN));
      return effectsOf(model, statement.body, { tests: [...tests, statement.list], when: and(when, hasItems) });
    }
    if (statement.op !== "if") return [];
    const inside = [...tests, ...statement.branches.map(({ test }) => test)];
    let refused = when;
    const effects = statement.branches.flatMap(({ test, body }) => {
      const taken = and(refused, model.formula(test));
      refused = and(refused, not(model.formula(test)));
      return effectsOf(model, body, { tests: inside, when: taken });
    });
    return [...effects, ...effectsOf(model, statement.otherwise, { tests: inside, when: refused })];
  });
}

const isCall = (effect: Effect): boolean => "params" in effect.on;
const spelt = (effect: Effect): string => (isCall(effect) ? `${effect.on.name}()` : `"${effect.on.name}"`);

/** The words of a name after its verb: `anim` for both `playAnim` and `stop_anim`. */
function wordsOf({ on }: Effect): string[] {
  return on.name
    .split(/_|(?=\p{Lu})/u)
    .slice(1)
    .map((word) => word.toLowerCase());
}

/** The call of `enter` that a call of another function in `exit` takes back, as `stop()` does `play('graze')`. */
function counterpartOf(effect: Effect, setUps: readonly Effect[], exits: readonly Effect[]): Effect | undefined {
  const open = setUps.filter((each) => isCall(each) && !exits.some(({ on }) => on === each.on));
  const isOnlyPair = new Set(open.map(({ on }) => on)).size === 1 && exits.filter(isCall).length === 1;
  return open.find((each) => isOnlyPair || wordsOf(each).some((word) => wordsOf(effect).includes(word)));
}

/** Each clean-up of an action, under the variable or function whose work it undoes. */
function cleanUpsOf(model: Model, action: PlanTree): [Effect["on"], CleanUp][] {
  const setUps = effectsOf(model, [...action.enter, ...action.update]);
  const exits = effectsOf(model, action.exit);
  return exits.flatMap((effect): [Effect["on"], CleanUp][] => {
    const same = setUps.find(({ on }) => on === effect.on);
    const other = same || !isCall(effect) ? undefined : counterpartOf(effect, setUps, exits);
    const direct: [Effect["on"], CleanUp] = [effect.on, { action, effect, setUp: same }];
    return other ? [direct, [other.on, { action, effect, setUp: other }]] : [direct];
  });
}

function undoes(model: Model, { effect, setUp }: CleanUp, fresh: Effect, assigned: ReadonlySet<unknown>): boolean {
  const keysOf = ({ values }: Effect): string[] => values.map((each) => model.terms.keyOf(model.term(each)));
  const [undoing, wanted] = [keysOf(effect), keysOf(fresh)];
  if (effect.on === fresh.on && String(undoing) === String(wanted)) return false;
  // A clean-up that looks first, or builds on the value as `count -= 1` does, takes the new branch into account.
  const looks = (expression: Expression, isTest: boolean): boolean =>
    [...partsOf(expression)].some((part) =>
      part.op === "variable" ? assigned.has(part.variable) : isTest && ["host", "active", "tagged"].includes(part.op),
    );
  if (effect.tests.some((test) => looks(test, true)) || effect.values.some((value) => looks(value, false)))
    return false;
  if (!isCall(effect)) return true;
  // A name that set-up and clean-up both pass says which thing they are about: `setFlag('grazing', false)`.
  const isNamed = ({ type }: Expression): boolean => type.kind === "string" || type.kind === "ref";
  const own = setUp && keysOf(setUp);
  const isSwitch = effect.values.length > 1 && effect.values.at(-1)!.type.kind === "boolean";
  const subjects = undoing.filter((key, at) => isNamed(effect.values[at]!) && (own ? own.includes(key) : isSwitch));
  return subjects.every((key) => wanted.includes(key));
}

class LateCleanUps {
  private readonly facts: Facts;
  private readonly starts: FreshStarts;
  /** For each reactive composite, the last few clean-ups below it of each variable and function. */
  private readonly below = new Map<PlanTree, Map<Effect["on"], CleanUp[]>>();

  constructor(facts: Facts) {
    const { model, reach } = facts;
    this.facts = facts;
    this.starts = new FreshStarts(model, reach.trees);
    for (const action of model.plan.nodes.toReversed()) {
      if (action.kind !== "action" || !isLasting(action) || !reach.nodes.has(action)) continue;
      const cleanUps = cleanUpsOf(model, action);
      for (let above = action.parent; above && cleanUps.length > 0; above = above.parent) {
        if (!above.reactive) continue;
        const byTarget = this.below.get(above) ?? new Map<Effect["on"], CleanUp[]>();
        this.below.set(above, byTarget);
        for (const [on, cleanUp] of cleanUps) {
          const known = byTarget.get(on) ?? [];
          if (known.length < MOST_RIVALS) byTarget.set(on, [...known, cleanUp]);
        }
      }
    }
  }

  /** The lasting action that follows it in a sequence runs after the abort, and may set things right again. */
  private setsAgain(action: PlanTree, { on }: Effect): boolean {
    const next = this.starts.workAfter(action);
    return next !== undefined && effectsOf(this.facts.model, [...next.enter, ...next.update]).some((e) => e.on === on);
  }

  /** The nodes after this index are aborted once the branch has had these outcomes. Nothing if it interrupts none. */
  private abortsAfter(branch: PlanTree, outcomes: number, when: Formula): number | undefined {
    const parent = branch.parent!;
    const goesOn = goesOnAfter(parent);
    // What runs in every tick alongside the later children is no new branch, and their clean-up is meant to end it.
    const isUpkeep = (outcomes & goesOn) !== 0 && (when === true || parent.kind === "sequence");
    if (outcomes & LASTS || (outcomes & ~goesOn && !isUpkeep)) return branch.last;
    return when === true ? undefined : this.starts.stopperAfter(branch, when)?.index;
  }

  private clash(action: PlanTree, effects: readonly Effect[], way: Way): Draft | undefined {
    const { model, explorer } = this.facts;
    const { branch, outcomes, when, isRepeated } = way;
    const parent = branch.parent!;
    const cleanUps = this.below.get(parent);
    const after = cleanUps && this.abortsAfter(branch, outcomes, when);
    if (after === undefined) return undefined;
    const assigned = new Set(effects.map(({ on }) => on));
    for (const fresh of effects) {
      const wanted = and(when, fresh.when);
      const clashes = (each: CleanUp): boolean =>
        each.action.index > after && undoes(model, each, fresh, assigned) && mayHold(wanted, each.effect.when);
      const cleanUp = cleanUps!.get(fresh.on)?.findLast(clashes);
      if (!cleanUp || this.setsAgain(action, fresh)) continue;
      const old = cleanUp.action;
      const isAborted = (entry: TraceEntry): boolean =>
        entry.type === "tree" && entry.node === old.id && entry.status === "aborted";
      // An action with a `finishWhen` has what it displaces aborted first, which must not happen in every tick.
      const isFixable = !isRepeated && (outcomes & goesOnAfter(parent)) === 0;
      return {
        key: isCall(fresh) ? "late-clean-up.call" : "late-clean-up",
        at: action,
        involves: [old, parent],
        values: { name: nameOf(action), old: nameOf(old), what: spelt(fresh), undo: spelt(cleanUp.effect) },
        fixes: isFixable ? fixOn(action, "abortFirst", { finishWhen: "true" }, { values: { name: nameOf(old) } }) : [],
        demonstrate: () => showAfter(explorer, { goal: old, wanted, shows: (trace) => trace.some(isAborted) }),
        fixCheck: (fixed, shown) => {
          // The old action is still aborted, but now before the new one's code runs.
          const trace = (shown && rehearse(fixed.plan, shown.scenario)?.trace) ?? [];
          const at = trace.findLastIndex(isAborted);
          const isOverwritten = (entry: TraceEntry): boolean =>
            entry.type === "statements" && entry.node === action.id && entry.tick === trace[at]?.tick;
          return !trace.slice(0, at).some(isOverwritten);
        },
      };
    }
    return undefined;
  }

  findingsFor(action: PlanTree): Draft[] {
    const { starts } = this;
    const effects = effectsOf(this.facts.model, [...action.enter, ...action.update, ...action.exit]);
    if (effects.length === 0 || this.below.size === 0) return [];
    let way: Way = { branch: action, outcomes: starts.outcomesOf(action), when: true, isRepeated: false };
    while (way.branch.parent) {
      const found = this.clash(action, effects, way);
      if (found) return [found];
      const { branch, outcomes, when, isRepeated } = way;
      const parent = branch.parent!;
      if (!starts.comesFirst(branch)) break;
      way = {
        branch: parent,
        outcomes: starts.lifted(branch, outcomes),
        when: and(when, starts.needs(branch)),
        isRepeated:
          isRepeated || (parent.reactive && (outcomes & goesOnAfter(parent)) !== 0 && branch.last < parent.last),
      };
    }
    return [];
  }
}

export function lateCleanUpFindings(facts: Facts): Draft[] {
  const rule = new LateCleanUps(facts);
  return [...facts.reach.nodes].flatMap((node) =>
    node.kind === "action" && !isLasting(node) ? rule.findingsFor(node) : [],
  );
}
