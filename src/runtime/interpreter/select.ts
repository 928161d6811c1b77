// Decides which states to enter, down to the leaves, without changing anything.
import type { Select, Transition } from "../../compiler/graph/types.ts";
import { NONE } from "../../compiler/plan/outcome.ts";
import { childTowards, contains, type PlanNode, type PlanState } from "../../compiler/plan/plan.ts";
import type { RefusalReason, Via } from "../trace.ts";
import { finishedAs, isActive, stateInLane } from "./active.ts";
import { testClaim } from "./claims.ts";
import { coolsOnExit, hasPassed, timeLeft } from "./clocks.ts";
import type { ExecutionContext } from "./execution-context.ts";
import { measure, testGuard } from "./hooks.ts";
import { random } from "./memory.ts";

/** The states that a selection has to pass through: a transition's targets, or an `initial`. */
export interface SelectionPath {
  targets: readonly PlanState[];
  history?: Transition["history"];
}

const NO_WAY: SelectionPath = { targets: [] };

export function scoreOf(exec: ExecutionContext, node: PlanNode): number {
  const readings = exec.traced ? [] : undefined;
  exec.readings = readings;
  const score = node.score ? measure(exec, node.score, node, "score") : 1;
  exec.readings = undefined;
  if (readings) exec.emit({ type: "score", node: node.id, score, readings });
  return score;
}

/** The position of the next pick among scores, or -1 if none is above 0. */
export function pick(exec: ExecutionContext, select: Select, scores: ArrayLike<number>): number {
  let best = -1;
  let total = 0;
  for (let at = 0; at < scores.length; at++) {
    if (!(scores[at]! > 0)) continue;
    total += scores[at]!;
    if (best < 0 || scores[at]! > scores[best]!) best = at;
  }
  if (best < 0 || select === "utility") return best;
  const drawn = random(exec) * total;
  for (let at = 0, sum = 0; at < scores.length; at++) {
    if (scores[at]! > 0) sum += scores[at]!;
    if (sum > drawn) return at;
  }
  // An infinite weight is never exceeded.
  return best;
}

/** Offers states in the order that `select` gives, until one is accepted. */
export function offer(
  exec: ExecutionContext,
  select: Select,
  states: readonly PlanState[],
  accepts: (state: PlanState) => boolean,
): boolean {
  if (select === "first") return states.some(accepts);
  const scores = states.map((state) => scoreOf(exec, state));
  for (let at = pick(exec, select, scores); at >= 0; at = pick(exec, select, scores)) {
    if (accepts(states[at]!)) return true;
    scores[at] = 0;
  }
  return false;
}

/** The child that history would resume. */
export function rememberedChild(exec: ExecutionContext, state: PlanState): PlanState | undefined {
  if (state.historySlot < 0 || (isActive(exec, state) && finishedAs(exec, state) !== NONE)) return undefined;
  return stateInLane(exec, state.historySlot);
}

export class Selection {
  /** In document order, each with the key for which its claim was tested, if it was. */
  readonly chosen: { state: PlanState; via: Via; key?: unknown }[] = [];
  /** The first state that turned it away. */
  obstacle: { reason: RefusalReason; state: PlanState } | undefined;
  /** Whether it turns away an active state whose exit would start its cooldown, and whether it has. */
  avoidsRestart: "no" | "yes" | "didAvoid" = "no";
  private readonly exec: ExecutionContext;
  private readonly ignoresGuards: ((state: PlanState) => boolean) | undefined;

  constructor(exec: ExecutionContext, ignoresGuards?: (state: PlanState) => boolean) {
    this.exec = exec;
    this.ignoresGuards = ignoresGuards;
  }

  /** Whether the state can be entered; if so, it and its descendants have been added. */
  enter(state: PlanState, via: Via, way: SelectionPath = NO_WAY, deep = false): boolean {
    const { exec, chosen } = this;
    let key: unknown;
    if (!this.ignoresGuards?.(state)) {
      if (state.cooldown && !hasPassed(exec, state.cooldown.slot)) return this.refuse(state, "cooldown");
      if (state.cooldown && this.wouldCool(state)) return this.refuse(state, "cooldown");
      if (!testGuard(exec, state, "canEnter")) return this.refuse(state, "canEnter");
      key = state.claim && testClaim(exec, state);
      if (key === null) return this.refuse(state, "claim");
    }
    const before = chosen.length;
    chosen.push({ state, via, key });
    const history = deep ? "deep" : ((way.targets.includes(state) ? way.history : undefined) ?? state.history);
    if (this.below(state, way, via === "initial" ? via : "target", history)) return true;
    chosen.length = before;
    return this.refuse(state, "noChild");
  }

  /** Selects below a state that is active, or has just been chosen. */
  below(state: PlanState, way: SelectionPath = NO_WAY, via: Via = "target", history?: Transition["history"]): boolean {
    if (state.children.length === 0) return true;
    const onTheWay = childTowards(state, way);
    const remembered = onTheWay || !history || history === "none" ? undefined : rememberedChild(this.exec, state);
    if (state.parallel) {
      const deep = history === "deep" && remembered !== undefined;
      return state.children.every((region) => this.enterRegion(region, way, via, deep));
    }
    if (onTheWay) return this.enter(onTheWay, via, way);
    if (remembered && this.enter(remembered, "history", NO_WAY, history === "deep")) return true;
    return this.amongChildren(state, remembered);
  }

  /** Rules 3 and 4 of selection: the way to `initial`, then by `select`. */
  amongChildren(state: PlanState, excluded?: PlanState): boolean {
    const way = { targets: state.initial };
    const initial = childTowards(state, way);
    if (initial && initial !== excluded && this.enter(initial, "initial", way)) return true;
    const untried = state.children.filter((child) => child !== initial && child !== excluded);
    if (offer(this.exec, state.select, untried, (child) => this.enter(child, state.select))) return true;
    // With every score at 0, a forced move still has to end in a leaf.
    const [first] = untried;
    return first !== undefined && this.ignoresGuards?.(first) === true && this.enter(first, "first");
  }

  enterRegion(region: PlanState, way: SelectionPath = NO_WAY, via: Via = "target", deep = false): boolean {
    const leadsHere = (target: PlanState): boolean => contains(region, target);
    if (way.targets.some(leadsHere)) return this.enter(region, via, way);
    const { initial } = region.parent!;
    const resumes = (deep || region.history === "deep") && rememberedChild(this.exec, region) !== undefined;
    if (!resumes && initial.some(leadsHere) && this.enter(region, "initial", { targets: initial })) return true;
    return this.enter(region, "region", NO_WAY, deep);
  }

  /** Allows restarts from now on, and says whether one has been turned away. */
  stopAvoiding(): boolean {
    const didAvoid = this.avoidsRestart === "didAvoid";
    this.avoidsRestart = "no";
    return didAvoid;
  }

  private wouldCool(state: PlanState): boolean {
    const { exec } = this;
    if (this.avoidsRestart === "no" || !isActive(exec, state) || !coolsOnExit(state, finishedAs(exec, state)))
      return false;
    this.avoidsRestart = "didAvoid";
    return true;
  }

  private refuse(state: PlanState, reason: RefusalReason): false {
    const { exec } = this;
    this.obstacle ??= { reason, state };
    if (exec.traced) {
      const isRunning = reason === "cooldown" && !hasPassed(exec, state.cooldown!.slot);
      exec.emit({ type: "refusal", node: state.id, reason, ...(isRunning && timeLeft(exec, state.cooldown!.slot)) });
    }
    return false;
  }
}

/** A selection that cannot fail: it ignores the guards on the way to the targets and, only if it must, all others. */
export function selectByForce(
  exec: ExecutionContext,
  targets: readonly PlanState[],
  select: (selection: Selection) => boolean,
): Selection {
  const gentle = new Selection(exec, (state) => targets.some((target) => contains(state, target)));
  if (select(gentle)) return gentle;
  const total = new Selection(exec, () => true);
  select(total);
  return total;
}
