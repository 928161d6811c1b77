// Holds the inputs still, at each combination that makes a difference, and watches for states that keep swapping.

import type { Expression } from "../../compiler/language/code.ts";
import { contains, type PlanNode, type PlanState, type PlanTransition, stateOf } from "../../compiler/plan/plan.ts";
import { activeLeavesOf } from "../../runtime/inspect.ts";
import type { Cause, TraceEntry } from "../../runtime/trace.ts";
import type { Formula } from "../logic/formula.ts";
import { ancestry, canCoexist, type Model } from "../model/model.ts";
import { type Budget, eachCase } from "./cases.ts";
import { type Decisions, transitionAt } from "./decisions.ts";
import type { Checkpoint, Harness, Inputs, Move } from "./harness.ts";

/** Far shorter than a frame, so that a loop with the briefest of timers does not pass for flicker. */
const STILL_DT = 1 / 1000;
/** Passing a result up through a final state and moving on takes this many ticks. */
const LONGEST_PAUSE = 3;
const WATCHED_TICKS = 24;
/** A loop that changes variables may be using something up, and so is watched for longer. */
const WATCHED_TICKS_IF_WRITING = 1200;

export interface Loop {
  /** The outermost states that come and go, in document order. */
  states: PlanState[];
  /** It never gets out of one settle. */
  isImmediate: boolean;
  transitions: PlanTransition[];
  causes: Set<Cause["kind"]>;
  /** The conditions that were true on the way round. */
  conditions: Set<Expression>;
  ticksPerChange: number;
  /** What the inputs satisfied. */
  holding: Formula[];
  move: Move;
}

export interface Tools {
  model: Model;
  harness: Harness;
  decisions: Decisions;
}

export interface Probe {
  from: Checkpoint;
  most: number;
  /** Decisions in other regions than this state's are left as they are. */
  focus?: PlanState;
  /** Leaves that need not be followed. */
  cleared?: ReadonlySet<PlanState>;
}

function regionOf(state: PlanState): PlanState | undefined {
  return ancestry(state).find(({ parent }) => parent?.parallel);
}

export class LoopFinder {
  private readonly tools: Tools;
  private readonly budget: Budget;
  /** The states of the loops that have been reported. */
  private readonly explained = new Set<PlanState>();
  private readonly found: (loop: Loop) => boolean;
  private entries: TraceEntry[] = [];

  /** `found` says whether the loop is worth a warning, so that no more need be found through its states. */
  constructor(tools: Tools, budget: Budget, found: (loop: Loop) => boolean) {
    this.tools = tools;
    this.budget = budget;
    this.found = found;
  }

  /** Whether it tried every combination. */
  probe(probe: Probe): boolean {
    const { harness } = this.tools;
    const rewind = (): Harness["current"] => {
      harness.restore(probe.from);
      return (unknown) => harness.current(unknown);
    };
    return eachCase({ rewind, run: (inputs) => this.hold(inputs, probe) }, this.budget, probe.most, "deep") !== "cut";
  }

  /** The entries are those of a tick or a spawn that never settled. */
  reportEndless(entries: readonly TraceEntry[], holding: Formula[], move: Move): void {
    this.report(entries.slice(-400), undefined, holding, move);
  }

  /** Ticks once, and gives the states that were entered. */
  private tick(): PlanState[] {
    const { harness, model } = this.tools;
    this.entries = [];
    harness.agent.tick(STILL_DT);
    this.budget.spent += 2 + this.entries.length * harness.entryCost;
    return this.entries.flatMap((entry) =>
      entry.type === "enter" ? (model.plan.byId.get(entry.node) as PlanState) : [],
    );
  }

  private hold(inputs: Inputs, { focus, cleared }: Probe): Formula[] {
    const { harness, decisions } = this.tools;
    const isInFocus = (node: PlanNode | undefined): boolean => {
      const state = node && stateOf(node);
      return !focus || !state || contains(state, focus) || contains(focus, state) || !canCoexist(state, focus);
    };
    const move = harness.prepare(inputs, []);
    decisions.begin(inputs, true);
    harness.watcher = {
      polls: () => {},
      trace: (entry) => {
        // An endless settle repeats itself after a few steps.
        if (this.entries.push(entry) < 500) decisions.take(entry);
      },
    };
    const seen = new Set<PlanState>();
    let again: PlanState[] = [];
    for (let pause = 0; pause < LONGEST_PAUSE && again.length === 0 && !this.budget.isSpent; ) {
      const entered = this.tick().filter(isInFocus);
      if (harness.errors.length > 0) break;
      again = entered.filter((state) => seen.has(state));
      for (const state of entered) seen.add(state);
      const isBusy = harness.sandbox.mayMoveOn || this.entries.some(({ type }) => type === "write" || type === "tree");
      pause = entered.length > 0 ? 0 : isBusy ? pause + 1 : LONGEST_PAUSE;
      if (
        cleared &&
        entered.length > 0 &&
        activeLeavesOf(harness.agent)
          .filter(isInFocus)
          .every((leaf) => cleared.has(leaf))
      )
        break;
    }
    decisions.rankScores();
    const holding = decisions.list.filter(({ node }) => isInFocus(node)).map(({ formula }) => formula);
    harness.watcher = { polls: () => {}, trace: (entry) => this.entries.push(entry) };
    if (harness.errors.length > 0) this.reportEndless(this.entries, holding, move);
    else if (again.length > 0 && [...seen].some((state) => !this.explained.has(state)))
      this.watch(again, seen.size, holding, move);
    return holding;
  }

  private watch(again: readonly PlanState[], length: number, holding: Formula[], move: Move): void {
    const pauses = new Map(again.map((state) => [regionOf(state), 0]));
    const window = WATCHED_TICKS + length * 2;
    let entries: TraceEntry[] = [];
    for (let ticks = 0, end = window; ticks < end && pauses.size > 0; ticks++) {
      const entered = this.tick();
      if (this.tools.harness.errors.length > 0 || this.budget.spent > this.budget.limit * 2) return;
      for (const [region, pause] of pauses) {
        if (entered.some((state) => regionOf(state) === region)) pauses.set(region, 0);
        else if (pause + 1 < LONGEST_PAUSE) pauses.set(region, pause + 1);
        else pauses.delete(region);
      }
      if (ticks === window - 1 && end === window) {
        if (
          entries.every(
            (entry) =>
              entry.type !== "enter" || this.explained.has(this.tools.model.plan.byId.get(entry.node) as PlanState),
          )
        )
          return;
        if (entries.some(({ type }) => type === "write")) end += WATCHED_TICKS_IF_WRITING;
      }
      if (ticks === end - window) entries = [];
      if (ticks < window || ticks >= end - window) entries.push(...this.entries);
    }
    for (const region of pauses.keys()) this.report(entries, { region, ticks: window }, holding, move);
  }

  private report(
    entries: readonly TraceEntry[],
    watched: { region: PlanState | undefined; ticks: number } | undefined,
    holding: Formula[],
    move: Move,
  ): void {
    const { byId } = this.tools.model.plan;
    const isHere = (id: string): boolean => !watched || regionOf(stateOf(byId.get(id)!)) === watched.region;
    const entered = new Set<PlanState>();
    const transitions = new Set<PlanTransition>();
    const causes = new Set<Cause["kind"]>();
    const conditions = new Set<Expression>();
    const changes = new Set<number>();
    for (const entry of entries) {
      if (entry.type === "enter" && isHere(entry.node)) {
        entered.add(byId.get(entry.node) as PlanState);
        causes.add(entry.cause.kind);
        changes.add(entry.tick);
      } else if (entry.type === "transition" && isHere(entry.node))
        transitions.add(transitionAt(byId.get(entry.node)!, entry.transition));
      else if (entry.type === "condition" && entry.result && entry.key !== "named" && isHere(entry.node)) {
        const node = byId.get(entry.node)!;
        const holder = entry.transition === undefined ? node : transitionAt(node, entry.transition);
        conditions.add((holder as unknown as Record<string, Expression>)[entry.key]!);
      }
    }
    const states = [...entered].filter(({ parent }) => !entered.has(parent!)).sort((a, b) => a.index - b.index);
    if (states.length === 0 && !watched) {
      const spoke = entries.findLast((entry) => entry.type === "statements");
      if (spoke) states.push(stateOf(byId.get(spoke.node)!));
    }
    if (states.every((state) => this.explained.has(state))) return;
    const ticksPerChange = watched ? watched.ticks / changes.size : 0;
    const loop = {
      states,
      isImmediate: !watched,
      transitions: [...transitions],
      causes,
      conditions,
      ticksPerChange,
      holding,
      move,
    };
    if (this.found(loop)) for (const state of [...entered, ...states]) this.explained.add(state);
  }
}
