// Decides which states to enter, down to the leaves, without changing the agent.
import type { Transition } from "../graph/types.ts";
import { BOOLEAN } from "../graph/value-types.ts";
import { INT, type Scratch, type Value } from "../ir/ir.ts";
import { and, choose, is, isBetween, not, type Operand, op, or, TRUE, toValue } from "../ir/values.ts";
import { NONE, SUCCESS } from "../plan/outcome.ts";
import { childTowards, contains, type PlanState } from "../plan/plan.ts";
import { stateTag } from "../plan/slots.ts";
import { finishedAs, isActive, laneBelow, positionIn, positionOf } from "./active.ts";
import { selectedClaim, testClaim } from "./claims.ts";
import { hasPassed } from "./clocks.ts";
import { testGuard } from "./hooks.ts";
import { type Lowering, REFUSED_BY } from "./lowering.ts";
import { laneNumber } from "./memory.ts";
import { offer } from "./scores.ts";

export type History = Transition["history"];

/** The states that a selection has to pass through: a transition's targets, or an `initial`. */
export interface Way {
  targets: readonly PlanState[];
  history?: History;
}

export const NO_WAY: Way = { targets: [] };

/** Why a `goTo` did not move. */
export const REFUSALS = ["held", "canExit", "canEnter", "cooldown", "claim", "noChild"] as const;

/** Which guards a selection that the game asked for ignores: none, those on the way to its target, or all. */
export const FORCE = { none: 0, gentle: 1, total: 2 } as const;
/** Whether a search turns away an active state whose exit would start its cooldown, and whether it has. */
export const RESTARTS = { allowed: 0, avoided: 1, didAvoid: 2 } as const;

const MOST_REGIONS_LISTED = 16;

/** It has too many regions for each transition that enters or leaves it to have code for them all. */
export function isWide({ parallel, children }: PlanState): boolean {
  return parallel && children.length > MOST_REGIONS_LISTED;
}

/** The position of the child that the latest selection chose below a state. */
export function chosenBelow(code: Lowering, state: PlanState): Scratch {
  return code.scratch(`chosen ${laneNumber(laneBelow(state))}`, INT);
}

/** The part of a way that concerns a state, so that ways which agree there share their procedures. */
export function wayInto(state: PlanState, { targets, history }: Way): Way {
  const inside = targets.filter((target) => contains(state, target));
  return inside.length > 0 ? { targets: inside, history } : NO_WAY;
}

export function keyOfWay({ targets, history }: Way): string {
  return `${targets.map(({ index }) => index)} ${history ?? ""}`;
}

export function historyAt(state: PlanState, way: Way): History {
  const history = (way.targets.includes(state) ? way.history : undefined) ?? state.history;
  return history === "none" ? undefined : history;
}

export class Selection {
  private readonly code: Lowering;
  /** The game asked for it, so its target and its force are known only as it runs, and it says what refused. */
  private readonly isAsked: boolean;

  constructor(code: Lowering, isAsked = false) {
    this.code = code;
    this.isAsked = isAsked;
  }

  get target(): Scratch {
    return this.code.scratch("target", INT);
  }

  get force(): Scratch {
    return this.code.scratch("force", INT);
  }

  get refusal(): Scratch {
    return this.code.scratch("refusal", INT);
  }

  get restarts(): Scratch {
    return this.code.scratch("restarts", INT);
  }

  private run(
    purpose: string,
    state: PlanState,
    key: string,
    body: (position: Value) => Operand,
    position?: Operand,
  ): Value {
    const args = position === undefined ? undefined : { position };
    return this.code.run(`${this.isAsked ? "asked " : ""}${purpose}`, state, { key, returns: BOOLEAN, args }, body);
  }

  private targetIsIn(first: number, last: number): Value {
    return and(this.isAsked && first <= last, isBetween(this.target, first, last));
  }

  /** Notes the first state that turned it away. */
  note(reason: (typeof REFUSALS)[number], state: PlanState): void {
    const { code } = this;
    code.if(and(this.isAsked, op(this.refusal, "==", 0)), () => {
      code.set(this.refusal, REFUSALS.indexOf(reason) + 1);
      code.set(REFUSED_BY, state.index);
    });
  }

  private refuseIf(test: Operand, reason: (typeof REFUSALS)[number], state: PlanState): void {
    this.code.if(test, () => {
      this.note(reason, state);
      this.code.return(false);
    });
  }

  private avoidRestart(state: PlanState): void {
    const { code, restarts } = this;
    const cools = state.cooldownFrom === "exit" || op(finishedAs(code, state.lane), "==", SUCCESS);
    code.if(and(op(restarts, "!=", RESTARTS.allowed), isActive(code, state), cools), () => {
      code.set(restarts, RESTARTS.didAvoid);
      code.return(false);
    });
  }

  /** Whether the state's own cooldown, guard and claim let it be entered. */
  admits(state: PlanState): Value {
    const { code, isAsked, force } = this;
    const { cooldown, canEnter, claim } = state;
    if (!cooldown && !canEnter && !claim && !code.mayBeBound(state)) return TRUE;
    return this.run("admits", state, "", () => {
      const isOnTheWay = and(op(force, "==", FORCE.gentle), this.targetIsIn(state.index, state.last));
      const isIgnored = code.keep("is ignored", and(isAsked, or(op(force, "==", FORCE.total), isOnTheWay)));
      if (claim) code.set(selectedClaim(code, state).isTested, not(isIgnored));
      code.returnIf(isIgnored, true);
      if (cooldown) this.refuseIf(not(hasPassed(code, code.memory.cooldown(state))), "cooldown", state);
      if (cooldown && state.cooldownFrom !== "enter" && !isAsked) this.avoidRestart(state);
      this.refuseIf(not(testGuard(code, state, "canEnter")), "canEnter", state);
      if (!claim) return true;
      const { key } = selectedClaim(code, state);
      code.set(key, testClaim(code, state));
      this.refuseIf(is("isNone", key), "claim", state);
      return true;
    });
  }

  /** Whether the state can be entered; if so, it and its descendants have been chosen. */
  enter(state: PlanState, whole: Way = NO_WAY, deep = false): Value {
    const { code } = this;
    const { parent, children } = state;
    const way = wayInto(state, whole);
    if (!parent!.parallel && parent!.children.length > 1) code.set(chosenBelow(code, parent!), positionOf(code, state));
    if (children.length === 0) return this.admits(state);
    return this.run("select", state, `${keyOfWay(way)} ${deep}`, () => {
      code.returnIf(not(this.admits(state)), false);
      this.refuseIf(not(this.below(state, way, deep ? "deep" : historyAt(state, way))), "noChild", state);
      return true;
    });
  }

  /** `enter`, for the child at a position. */
  enterAt(parent: PlanState, position: Operand, deep = false): Value {
    const { code } = this;
    const body = (at: Value): Operand => {
      code.switch(
        at,
        parent.children,
        (_, each) => each,
        (child) => code.return(this.enter(child, NO_WAY, deep)),
      );
      return false;
    };
    return this.run("select a child of", parent, `${deep}`, body, position);
  }

  /** The `stateTag` of the child that history would resume, or 0. */
  private remembered(state: PlanState): Value {
    const { code } = this;
    if (state.historySlot < 0) return toValue(0);
    const hasFinished = and(isActive(code, state), op(code.memory.lane(state.lane), "!=", stateTag(state) + NONE));
    return choose(hasFinished, 0, code.memory.history(state));
  }

  /** The position of the child that leads to the target, which is below the state. */
  positionTowards(state: PlanState): Value {
    const { code } = this;
    return code.run("position towards the target in", state, { returns: INT }, () => {
      for (const [at, { last }] of state.children.entries())
        code.returnIf(last === state.last || op(this.target, "<=", last), at);
    });
  }

  /** Selects below a state that is active, or has just been chosen. */
  below(state: PlanState, way: Way = NO_WAY, history?: History): Value {
    const { code } = this;
    if (state.children.length === 0) return TRUE;
    return this.run("select below", state, `${keyOfWay(way)} ${history}`, () => {
      const onTheWay = childTowards(state, way);
      const leadsOn = this.targetIsIn(state.index + 1, state.last);
      const remembered = code.keep("remembered", onTheWay || !history ? 0 : choose(leadsOn, 0, this.remembered(state)));
      const resumes = op(remembered, "!=", 0);
      if (state.parallel) {
        code.if(and(history === "deep", resumes), () => code.return(this.regions(state, way, true)));
        return this.regions(state, way, false);
      }
      if (onTheWay) return this.enter(onTheWay, way);
      code.if(leadsOn, () => code.return(this.enterAt(state, this.positionTowards(state))));
      code.if(resumes, () => {
        const position = code.keep("position", positionIn(code, state, remembered));
        code.returnIf(this.enterAt(state, position, history === "deep"), true);
        code.return(this.amongChildren(state, position));
      });
      return this.amongChildren(state);
    });
  }

  private regions(state: PlanState, way: Way, deep: boolean): Operand {
    const { code } = this;
    if (!isWide(state)) {
      for (const region of state.children) code.returnIf(not(this.enterRegion(region, way, deep)), false);
      return true;
    }
    const onTheWay = new Set(way.targets.flatMap((target) => childTowards(state, { targets: [target] }) ?? []));
    let from = 0;
    for (const region of [...onTheWay].sort((a, b) => a.index - b.index)) {
      code.returnIf(not(this.regionsBetween(state, from, positionOf(code, region), deep)), false);
      code.returnIf(not(this.enterRegion(region, way, deep)), false);
      from = positionOf(code, region) + 1;
    }
    return this.regionsBetween(state, from, state.children.length, deep);
  }

  /** Enters the regions from one position up to another. No way leads into them. */
  private regionsBetween(state: PlanState, from: number, to: number, deep: boolean): Value {
    const { code } = this;
    const signature = { key: `${deep}`, returns: BOOLEAN, args: { from, to } };
    return code.run(`${this.isAsked ? "asked " : ""}select regions of`, state, signature, (first, end) => {
      const at = code.mutable("at", INT, first);
      code.while(op(at, "<", end), () => {
        code.switch(
          at,
          state.children,
          (_, each) => each,
          (region) => code.returnIf(not(this.enterRegion(region, NO_WAY, deep)), false),
        );
        code.add(at, 1);
      });
      return true;
    });
  }

  /** Rules 3 and 4 of selection: the way to `initial`, then by `select`. The child at `excluded` is passed over. */
  amongChildren(state: PlanState, excluded?: Operand): Value {
    const { code } = this;
    const body = (position: Value | undefined): Operand => {
      const way = { targets: state.initial };
      const initial = childTowards(state, way);
      const isLeft = (child: PlanState): Operand => !position || op(position, "!=", positionOf(code, child));
      if (initial) code.if(isLeft(initial), () => code.returnIf(this.enter(initial, way), true));
      offer(
        code,
        state,
        (child) => child !== initial && isLeft(child),
        (child) => code.returnIf(this.enter(child), true),
      );
      // With every score at 0, a forced move still has to end in a leaf.
      code.if(and(this.isAsked, op(this.force, "==", FORCE.total)), () => {
        for (const child of state.children.filter((each) => each !== initial).slice(0, 2))
          code.if(isLeft(child), () => code.return(this.enter(child)));
      });
      return false;
    };
    return this.run("select among the children of", state, `${excluded === undefined}`, body, excluded);
  }

  enterRegion(region: PlanState, way: Way = NO_WAY, deep = false): Value {
    const { code } = this;
    if (wayInto(region, way) !== NO_WAY) return this.enter(region, way);
    const initial = wayInto(region, { targets: region.parent!.initial });
    return this.run("select the region", region, `${deep}`, () => {
      code.if(this.targetIsIn(region.index, region.last), () => code.return(this.enter(region)));
      const resumes = and(deep || region.history === "deep", op(this.remembered(region), "!=", 0));
      code.if(and(initial !== NO_WAY, not(resumes)), () => code.returnIf(this.enter(region, initial), true));
      return this.enter(region, NO_WAY, deep);
    });
  }
}
