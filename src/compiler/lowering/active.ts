// Which states are active, and the walks over them.
import { BOOLEAN } from "../graph/value-types.ts";
import { INT, type Value } from "../ir/ir.ts";
import { and, FALSE, type Operand, op, toValue } from "../ir/values.ts";
import { HAS_FINISHED } from "../plan/mode.ts";
import type { PlanNode, PlanState } from "../plan/plan.ts";
import { LANE_SIZE, RESULT_BITS, RESULT_MASK, stateTag } from "../plan/slots.ts";
import type { Lowering } from "./lowering.ts";

/** What a lane's word says of its state, apart from the result. */
const numberOf = ({ index }: PlanState): number => index + 1;
const numberIn = (word: Operand): Value => op(word, ">>", RESULT_BITS);

export function isActive(code: Lowering, node: PlanNode): Value {
  if (node.kind === "state") return op(numberIn(code.memory.lane(node.lane)), "==", numberOf(node));
  return and(isActive(code, node.state), op(code.memory.running(node), "!=", 0));
}

/** The lane of its active child, or of its first region. */
export function laneBelow({ lane }: PlanState): number {
  return lane + LANE_SIZE;
}

/** How the state in a lane has finished, or NONE. */
export function finishedAs(code: Lowering, lane: number): Value {
  return op(code.memory.lane(lane), "&", RESULT_MASK);
}

/** The first result stands. */
export function finishState(code: Lowering, state: PlanState, outcome: Operand): void {
  const { mode } = code.memory;
  const lane = code.memory.lane(state.lane);
  code.if(op(lane, "==", stateTag(state)), () => {
    code.set(lane, op(stateTag(state), "+", outcome));
    code.set(mode, op(mode, "|", HAS_FINISHED));
  });
}

/** Its place among its parent's children. */
export function positionOf(code: Lowering, state: PlanState): number {
  const { children } = state.parent!;
  return code.once(children, () => new Map(children.map((child, at) => [child, at]))).get(state)!;
}

/** Likewise for the child of `parent` that a word holds. */
export function positionIn(code: Lowering, parent: PlanState, word: Operand): Value {
  const { children } = parent;
  if (children.every(({ index }, at) => index === children[0]!.index + at))
    return op(numberIn(word), "-", numberOf(children[0]!));
  return code.run("position in", parent, { returns: INT, args: { word } }, (given) => {
    code.switch(numberIn(given), children, numberOf, (child) => code.return(positionOf(code, child)));
    return -1;
  });
}

/** Visits those of `children` that are active. Their parent is. */
export function withActive(
  code: Lowering,
  parent: PlanState,
  children: readonly PlanState[],
  visit: (child: PlanState) => unknown,
): void {
  if (children.length === 0) return;
  const word = code.memory.lane(laneBelow(parent));
  if (!parent.parallel && parent.children.length > 1) code.switch(numberIn(word), children, numberOf, visit);
  // Only the root may be active alone.
  else code.if(parent.parent ? true : op(word, "!=", 0), () => children.forEach(visit));
}

export interface WalkOptions {
  /** Names its procedures. */
  purpose: string;
  key?: string;
  /** Those to visit, in document order. */
  states: readonly PlanState[];
  /** Parents first; or children first, and earlier regions before later; or document order, backwards. */
  order: "down" | "up" | "back";
  /** A visit may return `true`, which ends the walk. */
  mayEnd?: boolean;
}

/** Goes through the active states that matter to one job, and tests for no others. */
export class Walk {
  private readonly code: Lowering;
  private readonly options: WalkOptions;
  private readonly visit: (state: PlanState) => unknown;
  private readonly visited: ReadonlySet<PlanState>;
  /** For each state that is visited or is above one, those of its children that are too. */
  private readonly ways = new Map<PlanState, PlanState[]>();

  constructor(code: Lowering, options: WalkOptions, visit: (state: PlanState) => unknown) {
    this.code = code;
    this.options = options;
    this.visit = visit;
    this.visited = new Set(options.states);
    for (const state of options.states) this.addWay(state);
  }

  private addWay(state: PlanState): PlanState[] {
    if (!this.ways.has(state)) {
      if (state.parent) this.addWay(state.parent).push(state);
      this.ways.set(state, []);
    }
    return this.ways.get(state)!;
  }

  private run(purpose: string, state: PlanState, body: () => void): Value {
    const { key, mayEnd } = this.options;
    return this.code.run(purpose, state, { key, returns: mayEnd ? BOOLEAN : undefined }, () => {
      body();
      return false;
    });
  }

  private endIf(hasEnded: Value): void {
    if (this.options.mayEnd) this.code.returnIf(hasEnded, true);
  }

  /** An active state, and what is below it. Gives whether a visit ended the walk. */
  from(state: PlanState = this.code.plan.root): Value {
    const { purpose, order } = this.options;
    if (!this.ways.has(state)) return FALSE;
    return this.run(purpose, state, () => {
      if (order !== "down") this.endIf(this.below(state));
      if (this.visited.has(state)) this.visit(state);
      if (order === "down") this.endIf(this.below(state));
    });
  }

  below(state: PlanState): Value {
    const { purpose, order } = this.options;
    const children = this.ways.get(state) ?? [];
    if (children.length === 0) return toValue(false);
    const ordered = order === "back" && state.parallel ? [...children].reverse() : children;
    return this.run(`${purpose} below`, state, () =>
      withActive(this.code, state, ordered, (child) => this.endIf(this.from(child))),
    );
  }
}
