// Tests an agent's invariants after each of its ticks.

import { GraphError, type Problem } from "../../compiler/graph/problem.ts";
import type { Invariant } from "../../compiler/graph/types.ts";
import type { Expression } from "../../compiler/language/code.ts";
import { partsOf } from "../../compiler/language/walk.ts";
import type { Plan, PlanInvariant } from "../../compiler/plan/plan.ts";
import { isDue } from "../../compiler/plan/time.ts";
import type { Agent } from "../../runtime/api.ts";
import { othersName } from "../../runtime/claim-keys.ts";
import { lookAside, planOf, takeAnswersOf } from "../../runtime/inspect.ts";
import type { Position } from "../../runtime/recording/recording.ts";
import type { Reading } from "../../runtime/trace.ts";

/** One of an invariant's conditions at one tick, with the values of its parts. */
export interface Sighting extends Position {
  readings: Reading[];
}

/** The tick at which an invariant became broken. Its readings are those of `always` or `then`. */
export interface Breach extends Sighting {
  /** With the prefix of the link that it is declared in. */
  name: string;
  written: Invariant;
  /** The top node of the graph that declares it. */
  node: string;
  /** Where `when` was true, and the seconds that `then` had from there. */
  since?: Sighting & { within: number };
  /** What kept it from being worked out. */
  problem?: Problem;
}

/** The ticks in which an invariant was passed over, and the first question that it had no answer to. */
export interface Untested {
  count: number;
  first: number;
  question: string;
}

/** An invariant that is waiting for its `then`, or is still broken. */
type Standing = { text: string } & ({ since: NonNullable<Breach["since"]> } | { since?: undefined });

/** All that a watch remembers. */
export interface WatchState {
  standings: ReadonlyMap<string, Standing>;
  answers: ReadonlyMap<string, { tick: number; value: unknown }>;
  untested: ReadonlyMap<string, Untested>;
  /** The agent's own clock at the last test. */
  last: Position | undefined;
}

export interface WatchOptions {
  /**
   * Whether only previews and fixed answers play the game's part, so that asking them has no effect. Otherwise an
   * invariant is passed over while it reads something that the graph has not asked yet.
   */
  isSimulated: boolean;
  /** Tests just the invariant of this name. */
  only?: string;
  /** Is told of each condition as it is tested, and whether that read an answer from before this tick. */
  onTest?(condition: Expression, result: boolean, isStale: boolean): void;
}

/** A function of a position has a new call in every tick, so the calls that were made longest ago are forgotten. */
const MOST_ANSWERS = 10_000;

class Unanswered {
  readonly question: string;

  constructor(question: string) {
    this.question = question;
  }
}

const objectIds = new WeakMap<object, number>();
let objectCount = 0;

function spell(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(spell)}]`;
  if (typeof value === "string") return JSON.stringify(value);
  if (Object(value) !== value) return String(value);
  if (!objectIds.has(value as object)) objectIds.set(value as object, objectCount++);
  return `#${objectIds.get(value as object)}`;
}

export function codeOfInvariant({ when, holds, within }: PlanInvariant): Expression[] {
  return [when, holds, within].filter((each) => each !== undefined);
}

function questionOf(part: Expression): string | [] {
  if (part.op === "host") return part.host.name;
  if (part.op === "member") return part.field.name;
  if (part.op === "self") return part.question.name;
  return part.op === "taken" ? othersName(part.claim.name) : [];
}

const questionsByPlan = new WeakMap<Plan, ReadonlySet<string>>();

/** The names of all that a plan's invariants ask of the game. */
function questionsOf(plan: Plan): ReadonlySet<string> {
  if (!questionsByPlan.has(plan)) {
    const parts = plan.invariants!.flatMap(codeOfInvariant).flatMap((each) => [...partsOf(each)]);
    questionsByPlan.set(plan, new Set(parts.flatMap(questionOf)));
  }
  return questionsByPlan.get(plan)!;
}

/** The agent has to be loaded with previews. It may be swapped, or replaced by a copy, between tests. */
export class InvariantWatch {
  /** By name. It is replaced when it changes. */
  untested: ReadonlyMap<string, Untested> = new Map();
  private readonly options: WatchOptions;
  private standings = new Map<string, Standing>();
  private answers = new Map<string, { tick: number; value: unknown }>();
  private last: Position | undefined;

  constructor(options: WatchOptions) {
    this.options = options;
  }

  save(): WatchState {
    return {
      standings: new Map(this.standings),
      answers: new Map(this.answers),
      untested: this.untested,
      last: this.last,
    };
  }

  restore({ standings, answers, untested, last }: WatchState): void {
    this.untested = untested;
    this.standings = new Map(standings);
    this.answers = new Map(answers);
    this.last = last;
  }

  /** When the `then` of an invariant is due, if it is being waited for. */
  deadlineOf(name: string): number | undefined {
    const since = this.standings.get(name)?.since;
    return since && since.time + since.within;
  }

  /** Counts each invariant that is still broken as whole again. */
  forgive(): void {
    for (const [name, { since }] of this.standings) if (!since) this.standings.delete(name);
  }

  /** Takes in the agent's answers and its clock without testing, as after the spawn, which is no tick. */
  follow(agent: Agent): void {
    const plan = planOf(agent);
    const { answers } = this;
    for (const { tick, name, args, value } of takeAnswersOf(agent)) {
      if (!plan.invariants || !questionsOf(plan).has(name)) continue;
      const key = name + spell(args);
      answers.delete(key);
      answers.set(key, { tick, value });
    }
    if (answers.size > 2 * MOST_ANSWERS) this.answers = new Map([...answers].slice(-MOST_ANSWERS));
    this.last = { tick: agent.ticks, time: agent.time };
  }

  /** The invariants that became broken in the tick just played. `at` is that tick on the clock of its recording. */
  test(agent: Agent, at: Position = { tick: agent.ticks, time: agent.time }): Breach[] {
    const { last, options } = this;
    const { invariants = [] } = planOf(agent);
    this.follow(agent);
    // Time stands still for an agent that has ended, and what was waited for ends with a reset.
    if (agent.ticks === last?.tick && agent.status !== "running") return [];
    const wasReset = last !== undefined && agent.ticks <= last.tick;
    if (wasReset) this.standings.clear();
    const dt = agent.time - (wasReset ? 0 : (last?.time ?? agent.time));
    const position = { tick: at.tick, time: at.time };
    return invariants.flatMap((invariant) => {
      const { name, node, written } = invariant;
      if (options.only !== undefined && name !== options.only) return [];
      const before = this.standings.get(name);
      const text = JSON.stringify([written.always, written.when, written.then, written.within]);
      const standing = before?.text === text ? before : undefined;
      if (node.index > 0 && !agent.isActive(node.id)) return this.note(name, undefined);
      const breach = { name, written, node: node.id, ...position };
      try {
        const { since, readings } = this.judge(agent, invariant, standing, position, dt) ?? {};
        if (!readings) return this.note(name, since && { text, since });
        this.note(name, { text });
        return standing && !standing.since ? [] : { ...breach, readings, ...(since && { since }) };
      } catch (thrown) {
        if (thrown instanceof Unanswered) {
          const known = this.untested.get(name) ?? { count: 0, first: at.tick, question: thrown.question };
          this.untested = new Map(this.untested).set(name, { ...known, count: known.count + 1 });
          return this.note(name, undefined);
        }
        if (!(thrown instanceof GraphError)) throw thrown;
        this.note(name, { text });
        return standing && !standing.since ? [] : { ...breach, readings: [], problem: thrown.problems[0] };
      }
    });
  }

  private note(name: string, standing: Standing | undefined): [] {
    if (standing) this.standings.set(name, standing);
    else this.standings.delete(name);
    return [];
  }

  /** Nothing if the invariant holds, `readings` if it is broken, and `since` alone while it waits. */
  private judge(
    agent: Agent,
    { node, when, holds, within }: PlanInvariant,
    standing: Standing | undefined,
    now: Position,
    dt: number,
  ): { since?: Breach["since"]; readings?: Reading[] } | undefined {
    const { isSimulated, onTest } = this.options;
    const { hosts } = planOf(agent);
    let isStale = false;
    const answer = (name: string, args: readonly unknown[], ask: () => unknown): unknown => {
      if (isSimulated && !hosts.some((host) => host.name === name)) return ask();
      const last = this.answers.get(name + spell(args));
      if (!last && !isSimulated) throw new Unanswered(name);
      isStale ||= last !== undefined && last.tick !== agent.ticks;
      return last ? last.value : ask();
    };
    return lookAside(agent, { node, dt, answer }, (evaluate) => {
      const isTrue = (condition: Expression): boolean => {
        const result = evaluate(condition) as boolean;
        onTest?.(condition, result, isStale);
        return result;
      };
      const readingsOf = (condition: Expression): Reading[] => {
        const readings: Reading[] = [];
        evaluate(condition, readings);
        return readings;
      };
      let since = standing?.since;
      if (when && !since && !isTrue(when)) return undefined;
      if (isTrue(holds)) return undefined;
      if (standing && !since) return { readings: [] };
      if (!when) return { readings: readingsOf(holds) };
      since ??= { ...now, readings: readingsOf(when), within: (within && (evaluate(within) as number)) || 0 };
      return isDue(now.time, since.time + since.within) ? { since, readings: readingsOf(holds) } : { since };
    });
  }
}
