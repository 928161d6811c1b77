// Plays the game's part from a recording. A replayed agent has one of these as its owner, and never sees the game.

import { groupBy } from "../../common/lists.ts";
import { GraphError } from "../../compiler/graph/problem.ts";
import type { Graph } from "../../compiler/graph/types.ts";
import { sameValue } from "../../compiler/graph/values.ts";
import type { PlanNode, PlanState } from "../../compiler/plan/plan.ts";
import type { Agent, LoadedGraph } from "../../runtime/api.ts";
import { countFor, othersName } from "../../runtime/claim-keys.ts";
import { type Game, NO_ANSWER, type Question, type TaskCall } from "../../runtime/game.ts";
import { planOf } from "../../runtime/inspect.ts";
import { load } from "../../runtime/load.ts";
import { apply } from "../../runtime/recording/apply.ts";
import type { StandingAnswer } from "../../runtime/recording/inputs.ts";
import type { Edition } from "../../runtime/recording/recording.ts";
import { encodeNumber } from "../../runtime/saving/values.ts";
import type { ClaimHolders } from "../../runtime/trace.ts";
import type { Sign } from "./divergence.ts";
import { editionWith, errorsIn, filesOf } from "./fitting-invariants.ts";
import type { Call, CallInput, HoldersInput, Step } from "./steps.ts";

const isHook =
  ({ id }: PlanNode, hook: string) =>
  (input: CallInput): boolean =>
    input.kind === "hook" && input.hook === hook && input.node === id;

/** Equal questions have one key. A few that differ do too, so `sameValue` has the last word. */
function questionKey({ name, args }: { name: string; args?: readonly unknown[] }): string {
  return `${name} ${args}`;
}

/** `atan2` tells -0 from 0, which text does not. */
function resultKey(name: string, args: readonly unknown[]): string {
  return `${name} ${(args.flat() as number[]).map(encodeNumber)}`;
}

const standingIndexes = new WeakMap<readonly StandingAnswer[], ReadonlyMap<string, StandingAnswer[]>>();

function standingByKey(standing: readonly StandingAnswer[]): ReadonlyMap<string, StandingAnswer[]> {
  if (!standingIndexes.has(standing)) standingIndexes.set(standing, groupBy(standing, questionKey));
  return standingIndexes.get(standing)!;
}

export class RecordedGame implements Game {
  edition: Edition;
  standing: readonly StandingAnswer[];
  /** The host functions whose previews have answered for want of a recorded result. */
  readonly previewed = new Set<string>();
  /** The host actions that were called in this tick, and the tasks that were polled. */
  readonly called: { name: string; args: readonly unknown[] }[] = [];
  /** The calls of hooks in the step under way that have not been made yet. */
  private waiting: Call[] = [];
  /** The step's answers by `questionKey`, since a query asks thousands. Those that are `waiting` have the next one last. */
  private readonly answers = new Map<string, { all: Call[]; waiting: Call[] }>();
  /** By claim and key, what the step learnt in turn. The last answer stays. */
  private readonly holders = new Map<string, HoldersInput[]>();

  private readonly results = new Map<string, number>();
  /** The first question of the step that the game answered each time, and that has no answer left. */
  private missing: string | undefined;

  constructor(edition: Edition, standing: readonly StandingAnswer[]) {
    this.edition = edition;
    this.standing = standing;
  }

  /** Readies the answers of one step. */
  expect({ calls, holders = [], computed = [] }: Step): void {
    this.missing = undefined;
    this.results.clear();
    for (const each of computed) this.results.set(resultKey(each.name, each.args), each.result);
    this.holders.clear();
    for (const each of holders) {
      const id = JSON.stringify([each.claim, each.key]);
      this.holders.get(id)?.push(each) ?? this.holders.set(id, [each]);
    }
    this.waiting = calls.filter(({ input }) => input.kind !== "answer");
    this.answers.clear();
    const answered = calls.flatMap((call) =>
      call.input.kind === "answer" ? { call, key: questionKey(call.input) } : [],
    );
    for (const [key, group] of groupBy(answered, (each) => each.key)) {
      const all = group.map(({ call }) => call);
      this.answers.set(key, { all, waiting: all.toReversed() });
    }
  }

  /** Once the step has been played: how its questions differed from the game's, if they did. */
  get misfit(): Sign | undefined {
    if (this.missing !== undefined) return { cause: "missing", name: this.missing };
    for (const { waiting } of this.answers.values()) {
      const input = waiting[0]?.input;
      if (input?.kind === "answer") return { cause: "unused", name: input.name };
    }
    return undefined;
  }

  computed(name: string, args: readonly unknown[]): number | undefined {
    return this.results.size > 0 ? this.results.get(resultKey(name, args)) : undefined;
  }

  ask(agent: Agent, node: PlanNode, { name, returns }: Question, args: readonly unknown[]): unknown {
    return this.answer(agent, node.id, name, args, returns);
  }

  othersHolding(_agent: Agent, _node: PlanNode, claim: string, key: unknown): ClaimHolders {
    const answers = this.holders.get(JSON.stringify([claim, key])) ?? [];
    const recorded = answers.length > 1 ? answers.shift() : answers[0];
    if (recorded) return { count: recorded.count, names: recorded.members?.length ? recorded.members : undefined };
    return { count: countFor(this.standing.find(({ name }) => name === othersName(claim))?.result, key) };
  }

  pollTask(agent: Agent, node: PlanNode, { name, args }: TaskCall): unknown {
    return this.answer(agent, node.id, name, args, "task");
  }

  cancelTask(agent: Agent, node: PlanNode): void {
    this.callBound(agent, node, "task");
  }

  callBound(agent: Agent, node: PlanNode, hook: string): unknown {
    const call = this.take(isHook(node, hook));
    return call ? this.repeat(agent, call) : NO_ANSWER;
  }

  startAction(_agent: Agent, node: PlanNode): boolean {
    const isWaiting = (hook: string): boolean => this.waiting.some(({ input }) => isHook(node, hook)(input));
    return (
      isWaiting("enter") || isWaiting("exit") || this.edition.bound.some(({ id, exits }) => exits && id === node.id)
    );
  }

  log(agent: Agent, node: PlanNode, text: string): void {
    const call = this.take((input) => isHook(node, "onLog")(input) && input.result === text);
    if (call) this.repeat(agent, call);
  }

  takeDueCalls(agent: Agent, state: PlanState): { call: () => void }[] {
    const due = this.waiting.filter(({ input }) => isHook(state, "after")(input));
    return due.map(() => ({ call: () => this.callBound(agent, state, "after") }));
  }

  takeCleanUp(agent: Agent, state: PlanState): (() => void) | undefined {
    const call = this.take(isHook(state, "onExit"));
    return call && (() => this.repeat(agent, call));
  }

  /** Repeats what the game's `onChange` listener did. */
  hearChange(agent: Agent): void {
    const call = this.take((input) => input.kind === "hook" && input.hook === "onChange");
    if (call) this.repeat(agent, call);
  }

  private answer(
    agent: Agent,
    node: string,
    name: string,
    args: readonly unknown[],
    returns: Question["returns"],
  ): unknown {
    const isTask = returns === "task";
    if (isTask || returns === undefined) this.called.push({ name, args: [...args] });
    const isSame = (input: CallInput): boolean =>
      input.kind === "answer" && input.name === name && sameValue(input.args, args);
    const key = questionKey({ name, args });
    const { all = [], waiting = [] } = this.answers.get(key) ?? {};
    const take = (fits: (input: CallInput) => boolean): Call | undefined => {
      const at = waiting.findLastIndex(({ input }) => fits(input));
      return at < 0 ? undefined : waiting.splice(at, 1)[0];
    };
    // A question has one answer whoever asks it, but a task's result is that of one node's work, or of its new name's.
    const call =
      take((input) => input.node === node && isSame(input)) ??
      take((input) => isSame(input) && !(isTask && planOf(agent).byId.has(input.node)));
    if (call) return this.repeat(agent, call) ?? null;
    if (this.edition.previewed?.includes(name) === false) this.missing ??= name;
    const earlier = isTask ? undefined : all.findLast(({ input }) => isSame(input) && !input.threw);
    if (earlier) return earlier.input.result ?? null;
    const fixed = standingByKey(this.standing);
    const standing =
      fixed.get(key)?.find((each) => sameValue(each.args, args)) ??
      fixed.get(questionKey({ name }))?.find((each) => !each.args);
    if (!standing && returns !== undefined) this.previewed.add(name);
    return standing?.result === undefined ? NO_ANSWER : standing.result;
  }

  private take(fits: (input: CallInput) => boolean): Call | undefined {
    const at = this.waiting.findIndex(({ input }) => fits(input));
    return at < 0 ? undefined : this.waiting.splice(at, 1)[0];
  }

  private repeat(agent: Agent, { input, effects }: Call): unknown {
    for (const effect of effects) apply(agent, effect);
    if (input.threw !== undefined) throw new Error(input.threw);
    return input.result;
  }
}

/** A long session leaves many editions behind, and few are looked at. */
const MOST_LOADED = 4;
const loaded = new Map<Edition, LoadedGraph<RecordedGame>>();

/** A game runs a graph whatever its invariants say, so those with errors are left out. */
function loadWithSoundInvariants(edition: Edition): LoadedGraph<RecordedGame> {
  const loadAs = (graph: Graph, forTools: boolean): LoadedGraph<RecordedGame> =>
    load<RecordedGame>(graph, {
      variant: edition.variant,
      previews: true,
      forTools,
      bind: Object.fromEntries(edition.bound.map(({ id }) => [id, () => undefined])),
      gameOf: ({ owner }) => owner,
      // The trace has them.
      onError: () => undefined,
    });
  try {
    return loadAs(edition.graph, true);
  } catch (error) {
    if (!(error instanceof GraphError)) throw error;
    const sound = editionWith(edition, filesOf(edition.graph));
    return loadAs(sound.graph, errorsIn(sound).length === 0);
  }
}

/** @throws {GraphError} If the edition's graph has errors. */
export function loadEdition(edition: Edition): LoadedGraph<RecordedGame> {
  const graph = loaded.get(edition) ?? loadWithSoundInvariants(edition);
  loaded.delete(edition);
  loaded.set(edition, graph);
  if (loaded.size > MOST_LOADED) loaded.delete(loaded.keys().next().value!);
  return graph;
}
