// Turns a game's recording into a scenario. A scenario starts at a spawn, and a recording with a snapshot.

import type { Scenario } from "../../compiler/graph/types.ts";
import { sameValue } from "../../compiler/graph/values.ts";
import { type Compiled, compile } from "../../compiler/plan/compile.ts";
import { planOf } from "../../runtime/inspect.ts";
import type { RecordedInput } from "../../runtime/recording/inputs.ts";
import { snapshotText } from "../../runtime/recording/keyframe.ts";
import type { Edition, Recording } from "../../runtime/recording/recording.ts";
import type { Saved } from "../../runtime/saving/format.ts";
import { swapRenames } from "../../runtime/saving/renames.ts";
import { respellAll } from "../diff/respell.ts";
import { Player, seekTo } from "../replay/player.ts";
import { loadEdition } from "../replay/recorded-game.ts";
import { planOfEdition, renamedValues } from "../replay/renamed-inputs.ts";
import { sendsOf } from "../replay/respawn.ts";
import { inputsBetween } from "../replay/splice.ts";
import { firstDifference } from "../replay/survey.ts";
import { isLiteral } from "./cues.ts";
import { endsAlike, type Run, scenarioFromRun, tickOfDifference } from "./from-run.ts";

export interface TraceScenario {
  scenario: Scenario;
  /** The tick of the recording for which the scenario's spawn stands. */
  from: number;
  /** The recording does not have the agent's first ticks. */
  isMidRun: boolean;
  /** Whether it ends in the states that the replay does. */
  faithful: boolean;
  /** The tick of the scenario at which it fails on the recorded graph. */
  failsAt: number | undefined;
  /** The kinds of input that a scenario has no words for, each with the tick of its first use. */
  leftOut: Map<string, number>;
}

/** Each start that is tried plays the rest of the run three times. */
const MOST_STARTS = 24;

function unspoken(input: RecordedInput): string | undefined {
  if (input.kind === "set") return input.holder === undefined ? undefined : "context";
  if (input.kind === "answer") return input.threw === undefined ? undefined : "threw";
  // Each cancel of a task is recorded, even one that did nothing to the agent.
  if (input.kind === "hook" && input.hook === "task" && input.did === 0 && input.threw === undefined) return undefined;
  return ["frame", "raise", "goTo", "finish", "reset", "end", "swap", "hook"].find((kind) => kind === input.kind);
}

/** The recorded graph with the new names of its variables, so that one scenario can be played on both. */
function underNewNames(old: Edition, edition: Edition): Compiled {
  const plan = planOfEdition(old);
  const { variable } = swapRenames(plan, planOfEdition(edition));
  const names = [...plan.blackboard.keys()].map((from) => ({ table: "blackboard" as const, from, to: variable(from) }));
  return compile(respellAll(old.graph, names), { variant: old.variant, invariants: false });
}

/** The run from a tick on, for an agent that is spawned with the values and the waiting events of that tick. */
function runFrom(original: Recording, replayed: Recording, from: number, leaves: readonly string[]): Run {
  const { agent, edition } = seekTo(original, from, { untraced: true });
  const plan = planOfEdition(replayed.pieces[0]!.edition);
  const renames = swapRenames(planOf(agent), plan);
  const { seed, given, events }: Saved = JSON.parse(snapshotText(agent));
  const values = Object.entries(agent.blackboard).filter(([, value]) => isLiteral(value));
  const isDefault = (name: string, value: unknown): boolean => {
    const later = plan.blackboard.get(renames.variable(name));
    const isLaterToo = !later || later.isConst || sameValue(value, later.initial);
    return isLaterToo && sameValue(value, planOf(agent).blackboard.get(name)!.initial);
  };
  const blackboard = Object.fromEntries(
    agent.ticks === 0
      ? given.map(({ name, value }) => [name, value])
      : values.filter(([name, value]) => !isDefault(name, value)),
  );
  const fresh = loadEdition(edition).spawn({ seed, blackboard, owner: agent.owner });
  // What the spawn's own code writes, the run had written or overwritten long before.
  const opening = [
    ...values
      .filter(([name, value]) => !sameValue(value, fresh.blackboard[name]))
      .map(([name, value]): RecordedInput => ({ kind: "set", name: renames.variable(name), value })),
    ...sendsOf(events),
  ];
  const { variant, standing, turns } = inputsBetween(replayed, from + 1, replayed.end.tick);
  return {
    spawn: { seed, blackboard: renamedValues(blackboard, renames) },
    variant,
    standing,
    turns: turns.map(({ tick, inputs }, at) => ({
      tick: tick - from,
      inputs: at === 0 ? [...opening, ...inputs] : inputs,
    })),
    end: { tick: replayed.end.tick - from, leaves },
  };
}

/** The recording's first tick, and the latest before `limit` at which the agent entered a state, with its clock at 0. */
function startsBefore(recording: Recording, limit: number): number[] {
  const player = new Player(recording, undefined, { untraced: true });
  const changes: number[] = [];
  for (let last = player.agent.leaves; player.next() && player.tick < limit; last = player.agent.leaves)
    if (!sameValue(last, player.agent.leaves)) changes.push(player.tick);
  return [recording.start.tick, ...changes.slice(1 - MOST_STARTS)];
}

/**
 * `replayed` is `original` with the edition that the scenario is for. It starts at the earliest tick from which a new
 * agent meets the same difference between the two, or, if there is none, ends in the same states.
 * Throws a `GraphError` if the inputs do not fit the graph.
 */
export function scenarioFromTrace(original: Recording, replayed: Recording): TraceScenario {
  const { edition } = replayed.pieces[0]!;
  const compiled = compile(edition.graph, { variant: edition.variant, invariants: false });
  const difference = firstDifference(replayed, original);
  const unmended = difference && underNewNames(seekTo(original, difference.tick).edition, edition);
  const { leaves } = seekTo(replayed, replayed.end.tick, { untraced: true }).agent;

  let best: { from: number; run: Run; failsAt: number | undefined; merit: number } | undefined;
  for (const from of startsBefore(original, difference?.tick ?? original.end.tick)) {
    const run = runFrom(original, replayed, from, leaves);
    const failsAt = unmended?.plan && tickOfDifference(compiled, unmended, run);
    const isOnTime = !difference || failsAt === difference.tick - from;
    const merit = (failsAt === undefined ? 0 : 4) + (isOnTime ? 2 : 0) + Number(endsAlike(compiled, run));
    if (!best || merit > best.merit) best = { from, run, failsAt, merit };
    if (merit === (difference ? 7 : 3)) break;
  }
  const { from, run, failsAt } = best!;
  const leftOut = new Map<string, number>();
  for (const { tick, inputs } of run.turns)
    for (const kind of inputs.flatMap((input) => unspoken(input) ?? []))
      if (!leftOut.has(kind)) leftOut.set(kind, tick + from);
  const made = scenarioFromRun(compiled, run, failsAt === undefined ? undefined : unmended);
  return { ...made, from, isMidRun: seekTo(original, from).agent.ticks > 0, failsAt, leftOut };
}
