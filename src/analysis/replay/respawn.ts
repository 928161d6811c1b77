// Plays the spawn of a game's recording again. Keeping begins after the spawn, so the recording has only its outcome.

import { GraphError } from "../../compiler/graph/problem.ts";
import { sameValue } from "../../compiler/graph/values.ts";
import type { Agent } from "../../runtime/api.ts";
import { planOf } from "../../runtime/inspect.ts";
import { apply } from "../../runtime/recording/apply.ts";
import type { RecordedInput } from "../../runtime/recording/inputs.ts";
import { snapshotText } from "../../runtime/recording/keyframe.ts";
import type { Edition, Recording } from "../../runtime/recording/recording.ts";
import type { Saved } from "../../runtime/saving/format.ts";
import { swapRenames } from "../../runtime/saving/renames.ts";
import type { TraceEntry } from "../../runtime/trace.ts";
import { agentAt } from "./player.ts";
import type { RecordedGame } from "./recorded-game.ts";
import { planOfEdition, renamedValues } from "./renamed-inputs.ts";

export interface Spawned {
  agent: Agent<RecordedGame>;
  entries: readonly TraceEntry[];
}

export interface Respawn {
  /** On the recorded graph, and on the other one. */
  before: Spawned;
  after: Spawned;
  /** The variables that the game had changed before the recording began. They keep those values. */
  written: string[];
}

const savedOf = (agent: Agent): Saved => JSON.parse(snapshotText(agent));

export function sendsOf(events: Saved["events"]): RecordedInput[] {
  return events.map(({ name, payload }) => ({
    kind: "send",
    name,
    payload: payload.map((each) => [each.name, each.value]),
  }));
}

/**
 * A new agent of each graph, with the writes and events that the game gave it before the recording began. It is `late`
 * if the agent had ticked by then, and `unlike` if that does not lead the recorded graph to where the recording starts.
 */
export function respawn({ pieces }: Recording, edition: Edition): Respawn | "late" | "unlike" {
  const first = pieces[0]!;
  const recorded = agentAt(first.edition, first.keyframe!);
  if (recorded.ticks > 0) return "late";
  const saved = savedOf(recorded);
  const spawn = (on: Edition, blackboard: Record<string, unknown>): Spawned => {
    const entries: TraceEntry[] = [];
    const keyframe = { ...first.keyframe!, agent: { seed: saved.seed, blackboard } };
    return { agent: agentAt(on, keyframe, (entry) => entries.push(entry)), entries };
  };
  const given = Object.fromEntries(saved.given.map(({ name, value }) => [name, value]));
  const renames = swapRenames(planOf(recorded), planOfEdition(edition));
  try {
    const [before, after] = [spawn(first.edition, given), spawn(edition, renamedValues(given, renames))];
    const written = [...planOf(recorded).blackboard.keys()].filter(
      (name) => !sameValue(recorded.blackboard[name], before.agent.blackboard[name]),
    );
    const sends = sendsOf(saved.events.slice(savedOf(before.agent).events.length));
    const catchUp = ({ agent }: Spawned, rename: (name: string) => string): void => {
      for (const name of written.filter((each) => planOf(agent).blackboard.has(rename(each))))
        apply(agent, { kind: "set", name: rename(name), value: recorded.blackboard[name] });
      for (const input of sends) apply(agent, input);
    };
    catchUp(before, (name) => name);
    if (snapshotText(before.agent) !== snapshotText(recorded)) return "unlike";
    catchUp(after, renames.variable);
    return { before, after, written };
  } catch (error) {
    if (!(error instanceof GraphError)) throw error;
    return "unlike";
  }
}

/** Something of a game's spawn that its trace does not let a replay compare. */
export type SpawnGap =
  { code: "late"; tick: number } | { code: "unlike" } | { code: "previewed" | "written"; names: string };

/** `replayed` is the recording on another graph. */
export function spawnGaps(recording: Recording, replayed: Recording): SpawnGap[] {
  if (typeof recording.pieces[0]!.keyframe!.agent !== "string") return [];
  const spawned = respawn(recording, replayed.pieces.at(-1)!.edition);
  if (spawned === "late") return [{ code: "late", tick: recording.start.tick }];
  if (spawned === "unlike") return [{ code: "unlike" }];
  const { before, after, written } = spawned;
  const previewed = [...new Set([...before.agent.owner.previewed, ...after.agent.owner.previewed])];
  const gaps = [
    { code: "previewed", names: previewed.join(", ") },
    { code: "written", names: written.join(", ") },
  ] as const;
  return gaps.filter(({ names }) => names !== "");
}
