// Drives the interpreter from the spawn through events, time and values, until nothing new turns up or the budget ends.

import { partsOf } from "../../compiler/language/walk.ts";
import {
  eventPatternsOf,
  matchesEvent,
  type Plan,
  type PlanNode,
  type PlanState,
  type PlanTransition,
} from "../../compiler/plan/plan.ts";
import { toMicroseconds } from "../../compiler/plan/time.ts";
import { activeStatesOf } from "../../runtime/inspect.ts";
import type { TraceEntry } from "../../runtime/trace.ts";
import type { WatchState } from "../invariants/watch.ts";
import { atLeast, type Formula } from "../logic/formula.ts";
import type { Model } from "../model/model.ts";
import { DEFAULT_DT, DEFAULT_SEED } from "../scenarios/play.ts";
import { Budget, eachCase } from "./cases.ts";
import { Decisions, transitionAt } from "./decisions.ts";
import { type Checkpoint, Harness, type Inputs, type Move } from "./harness.ts";
import { type Loop, LoopFinder, type Tools } from "./loops.ts";
import { type Onlooker, type Situation, Situations } from "./situations.ts";

/** A second or two. */
export const FULL_WORK = 1_000_000;
const MOST_EVENTS_IN_A_TICK = 3;
const SEEDS = 12;
/** How many moments are kept of a situation that chance led to, each with other draws ahead of it. */
const DRAWS = 8;
const TICKS_OF_LUCK = 300;
const PROBES_OF_A_SHAPE = 6;
const MOST_BYTES = 64e6;

/** A state entered, a tree node run or a transition taken; or, as text, something else that a run showed. */
export type Goal = PlanNode | PlanTransition | string;

export const refusedExit = (state: PlanNode): string => `refused ${state.index}`;
export const allowedExit = (state: PlanNode): string => `allowed ${state.index}`;
export const heldBack = (transition: PlanTransition): string => `held ${transition.rank}`;

export interface SearchState {
  before: SearchState | undefined;
  move: Move;
  /** What that move reached. */
  goals: Goal[];
  checkpoint: Checkpoint;
  situation: Situation;
  /** What the pursuit remembered then. */
  watched?: WatchState;
}

/** Something beside the agent that a search follows from tick to tick. */
export interface Pursuit extends Onlooker {
  save(): WatchState;
  /** With nothing, it goes back to before the spawn. */
  restore(state: WatchState | undefined): void;
  /** Is called after the spawn, and after each tick of a move. */
  look(from: SearchState | undefined, move: Move): void;
}

/** Why the search may have missed something. */
export type Doubt = "budget" | "chance" | "timing" | "values";

interface Job {
  from: SearchState | undefined;
  events: readonly string[];
  seed?: number;
}

/** The events worth sending: each that is named anywhere, and one that only `"*"` matches. */
function eventNames({ plan, expressions }: Model): string[] {
  const names = new Set(plan.events.keys());
  for (const state of plan.states) for (const name of eventPatternsOf(state)) names.add(name === "*" ? "other" : name);
  const parts = [
    ...expressions.reduce((all, { expression }) => partsOf(expression, all), new Set<Parameters<typeof partsOf>[0]>()),
  ];
  if (parts.some(({ op }) => op === "eventName")) {
    for (const name of [...names]) names.add(`${name}.other`);
    for (const part of parts)
      if (part.op === "constant" && typeof part.value === "string" && part.value) names.add(part.value);
  }
  return [...names];
}

export class Explorer {
  readonly tools: Tools;
  readonly budget: Budget;
  /** The first moment that reached each. */
  readonly reached = new Map<Goal, SearchState>();
  readonly doubts = new Set<Doubt>();
  readonly loopFinder: LoopFinder;
  /** The moment that `loopFinder` is probing from. */
  probing: SearchState | undefined;
  private readonly plan: Plan;
  private readonly situations: Situations;
  private readonly events: string[];
  private readonly seen = new Map<string, number>();
  /** The states of the random generator that have been kept of each situation. */
  private readonly draws = new Map<string, number[]>();
  private readonly shapes = new Map<string, { visits: number; probes: number }>();
  /** The most promising first: a situation waits longer the more of its shape there have been. */
  private readonly queues: Job[][] = [];
  private readonly isProbing: boolean;
  private readonly pursuit: Pursuit | undefined;

  constructor(
    model: Model,
    work: number,
    onLoop?: (loop: Loop, from: SearchState | undefined) => boolean,
    pursuit?: Pursuit,
  ) {
    this.pursuit = pursuit;
    const harness = new Harness(model.plan);
    this.plan = model.plan;
    this.budget = new Budget(work);
    this.tools = { model, harness, decisions: new Decisions(model, harness, this.budget) };
    this.situations = new Situations(model, pursuit);
    this.events = eventNames(model);
    this.isProbing = onLoop !== undefined;
    this.loopFinder = new LoopFinder(this.tools, this.budget, (loop) => onLoop!(loop, this.probing));
    if (!this.situations.isPrecise) this.doubts.add("values");
    this.enqueue({ from: undefined, events: [], seed: DEFAULT_SEED }, 0);
  }

  get count(): number {
    return this.seen.size;
  }

  /** Pauses after each piece of work, with the share of the budget that is spent. */
  *run(isEnough: () => boolean = () => false): Generator<number> {
    for (let job = this.next(); job; job = this.next()) {
      if (this.budget.isSpent || this.seen.size * (this.plan.numberSlots * 8 + 1000) > MOST_BYTES || isEnough()) {
        this.doubts.add("budget");
        break;
      }
      this.expand(job);
      yield this.budget.spent / this.budget.limit;
    }
    this.probing = undefined;
  }

  private next(): Job | undefined {
    return this.queues.find((queue) => queue?.length > 0)?.shift();
  }

  private enqueue(job: Job, level: number): void {
    this.queues[level] ??= [];
    this.queues[level].push(job);
  }

  private eventsFor(states: Iterable<PlanState>): string[] {
    const patterns = [...states].flatMap(eventPatternsOf);
    return patterns.length === 0 ? [] : this.events.filter((name) => matchesEvent(patterns, name));
  }

  private expand(job: Job): void {
    const { harness } = this.tools;
    const { from, events } = job;
    const knewOfChance = this.doubts.has("chance");
    const notes = { isRestless: false, followUps: new Set<string>() };
    const rewind = (): Harness["current"] => {
      harness.restore(from?.checkpoint ?? harness.blank);
      this.pursuit?.restore(from?.watched);
      return (unknown) => harness.current(unknown);
    };
    const outcome = eachCase(
      { rewind, run: (inputs) => this.attempt(job, inputs, notes) },
      this.budget,
      this.budget.limit / 20,
      "broad",
    );
    if (outcome !== "all") this.doubts.add(outcome === "cut" ? "budget" : "values");
    if (!knewOfChance && this.doubts.has("chance")) {
      for (let other = 1; other < SEEDS; other++)
        this.enqueue({ from: undefined, events: [], seed: DEFAULT_SEED + other }, from ? 3 : 1);
    }
    if (notes.followUps.size > 0 && events.length === MOST_EVENTS_IN_A_TICK) this.doubts.add("timing");
    else for (const name of notes.followUps) this.enqueue({ from, events: [...events, name] }, 4 + 4 * events.length);
    const shape = from && this.shapes.get(from.situation.shape)!;
    if (from && this.isProbing && notes.isRestless && shape!.probes++ < PROBES_OF_A_SHAPE) {
      this.probing = from;
      this.loopFinder.probe({
        from: from.checkpoint,
        most: this.budget.limit / (shape!.probes === 1 && this.shapes.size < 60 ? 5 : 40),
      });
    }
  }

  private goalOf(entry: TraceEntry): Goal | undefined {
    const { byId } = this.plan;
    if (entry.type === "enter" || entry.type === "tree") return byId.get(entry.node);
    if (entry.type === "transition") return transitionAt(byId.get(entry.node)!, entry.transition);
    if (entry.type === "condition" && entry.key === "canExit")
      return (entry.result ? allowedExit : refusedExit)(byId.get(entry.node)!);
    const isHeld = entry.type === "refusal" && entry.reason === "held" && entry.transition !== undefined;
    return isHeld ? heldBack(transitionAt(byId.get(entry.node)!, entry.transition!)) : undefined;
  }

  private attempt(
    { from, events, seed }: Job,
    inputs: Inputs,
    notes: { isRestless: boolean; followUps: Set<string> },
  ): Formula[] {
    const { harness, decisions } = this.tools;
    const { agent } = harness;
    const move = { ...harness.prepare(inputs, events), seed };
    const goals = new Set<Goal>();
    /** The states that were active after the events, and whether the rest of the tick changed anything. */
    let after: PlanState[] | undefined;
    let changes = false;
    let delivered = 0;
    const entries: TraceEntry[] = [];
    let isNoting = true;
    decisions.begin(inputs, false);
    for (const due of [...new Set(from?.situation.deadlines.values())].sort((a, b) => a - b)) {
      if (!decisions.decide(atLeast(decisions.dt, toMicroseconds(due - agent.time)))) break;
    }
    const trace = (entry: TraceEntry): void => {
      this.budget.spent += harness.entryCost;
      if (isNoting && entries.push(entry) < 5000) decisions.take(entry);
      const goal = this.goalOf(entry);
      if (goal) goals.add(goal);
      const isChange =
        entry.type === "enter" ||
        entry.type === "finish" ||
        entry.type === "tree" ||
        (entry.type === "write" && entry.holder !== undefined);
      changes ||= isChange && (after !== undefined || events.length === 0);
      if (entry.type === "enter") after?.push(this.plan.byId.get(entry.node) as PlanState);
      if (entry.type === "event" && !entry.raised && ++delivered >= events.length && entry.outcome === "handled")
        after ??= activeStatesOf(agent);
    };
    harness.watcher = { trace, polls: (call) => decisions.polls(call) };
    const luck = seed ?? harness.sandbox.randomState;
    if (from) agent.tick(move.dt);
    else harness.sandbox.start(luck);
    decisions.rankScores();
    this.pursuit?.look(from, move);
    const formulas = decisions.list.map(({ formula }) => formula);
    this.budget.spent += 10 + this.plan.numberSlots / 200;

    // Holding the inputs still would not show a loop that an event or the spawn sets off.
    if (this.isProbing && harness.errors.length > 0 && (!from || events.length > 0)) {
      this.probing = from;
      this.loopFinder.reportEndless(entries, formulas, move);
    }

    const isLucky = harness.sandbox.randomState !== luck;
    if (isLucky) this.doubts.add("chance");
    const keepsInput = this.situations.remembered.some(
      (each) => (decisions.assigned.get(each)?.kind ?? "known") !== "known",
    );
    if (decisions.isVague || decisions.terms.hasGivenUp || keepsInput || harness.errors.length > 0)
      this.doubts.add("values");
    if (harness.sandbox.waitingEvents.length > 0) this.doubts.add("timing");
    if (events.length === 0) notes.isRestless ||= (changes && move.dt <= DEFAULT_DT) || harness.errors.length > 0;
    else if (after && changes) for (const name of this.eventsFor(after)) notes.followUps.add(name);

    let situation = this.situations.of(harness.sandbox);
    if (
      isLucky &&
      events.length === 0 &&
      situation.key === from?.situation.key &&
      this.seen.get(situation.key)! <= DRAWS
    ) {
      isNoting = false;
      harness.watcher.polls = () => {};
      for (; move.ticks < TICKS_OF_LUCK && situation.key === from.situation.key; move.ticks++) {
        agent.tick(move.dt);
        this.pursuit?.look(from, { ...move, ticks: move.ticks + 1 });
        situation = this.situations.of(harness.sandbox);
      }
    }
    this.keep(from, move, [...goals], situation);
    return formulas;
  }

  private keep(before: SearchState | undefined, move: Move, goals: Goal[], situation: Situation): void {
    const { harness } = this.tools;
    const { key, shape, deadlines } = situation;
    const carried = [...deadlines].filter(([name, due]) => before?.situation.deadlines.get(name) === due).length;
    // How far apart two clocks are then depends on just when the second began, and only one such moment is tried.
    if (carried > 0 && carried < deadlines.size) this.doubts.add("timing");
    this.seen.set(key, (this.seen.get(key) ?? 0) + 1);
    const draws = this.draws.get(key) ?? [];
    const isNew = draws.length < DRAWS && !draws.includes(harness.sandbox.randomState);
    if (isNew) this.draws.set(key, [...draws, harness.sandbox.randomState]);
    const firsts = goals.filter((goal) => !this.reached.has(goal));
    if (!isNew && firsts.length === 0) return;
    const moment = { before, move, goals, situation, checkpoint: harness.save(), watched: this.pursuit?.save() };
    for (const goal of firsts) this.reached.set(goal, moment);
    if (!isNew || harness.agent.status !== "running") return;
    if (!this.shapes.has(shape)) this.shapes.set(shape, { visits: 0, probes: 0 });
    const level = Math.floor(Math.log2(++this.shapes.get(shape)!.visits));
    this.enqueue({ from: moment, events: [] }, level);
    const waiting = harness.sandbox.waitingEvents.map(({ name }) => name);
    for (const name of this.eventsFor(activeStatesOf(harness.agent)))
      if (!waiting.includes(name)) this.enqueue({ from: moment, events: [name] }, level);
  }
}
