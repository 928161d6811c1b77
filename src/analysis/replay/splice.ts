// Makes one recording from another, or from a list of inputs.

import type { VariantChoice } from "../../compiler/graph/types.ts";
import { InputLog } from "../../runtime/recording/input-log.ts";
import type { RecordedInput, StandingAnswer } from "../../runtime/recording/inputs.ts";
import { snapshotText } from "../../runtime/recording/keyframe.ts";
import { type Edition, Recording, type Spawn } from "../../runtime/recording/recording.ts";
import { swapRenames } from "../../runtime/saving/renames.ts";
import { swap } from "../../runtime/swap.ts";
import { agentAt, type Player, seekTo } from "./player.ts";
import { loadEdition } from "./recorded-game.ts";
import { logsFor, planOfEdition, renamedValues } from "./renamed-inputs.ts";
import { respawn } from "./respawn.ts";
import { isQueued, toInputs, toSteps } from "./steps.ts";

/** The same inputs on another graph. Playing it through gives it keyframes of its own. */
export function withEdition(recording: Recording, edition: Edition): Recording {
  const { pieces, dropped } = recording;
  const first = pieces[0]!;
  const keyframe = { ...first.keyframe! };
  const plan = planOfEdition(edition);
  if (typeof keyframe.agent === "string") {
    const spawned = respawn(recording, edition);
    const agent = typeof spawned === "string" ? agentAt(first.edition, keyframe) : spawned.after.agent;
    // A swap also recognises the renames that `formerly` does not state.
    if (typeof spawned === "string") swap(agent, loadEdition(edition));
    keyframe.agent = snapshotText(agent);
  } else if (keyframe.agent.blackboard) {
    const blackboard = renamedValues(keyframe.agent.blackboard, swapRenames(planOfEdition(first.edition), plan));
    keyframe.agent = { ...keyframe.agent, blackboard };
  }
  const logOf = logsFor(plan);
  const copies = pieces.map((piece) => ({
    ...piece,
    edition,
    keyframe: piece === first ? keyframe : undefined,
    log: logOf(piece),
    isEdited: true,
  }));
  const last = copies.at(-1)!;
  last.log = new InputLog(last.log.read());
  return new Recording(copies, dropped);
}

/** What a player has played so far, as a recording that can be carried on without changing the original. */
export function cutAt({ pieces, dropped }: Recording, player: Player): Recording {
  const { index, played } = player.progress;
  const last = {
    ...pieces[index]!,
    end: { tick: player.tick, time: player.time },
    log: new InputLog(toInputs(played)),
  };
  return new Recording([...pieces.slice(0, index), last], dropped);
}

/** One tick's inputs: what came before it, the tick itself, and the calls that it made. */
export interface Turn {
  tick: number;
  inputs: RecordedInput[];
}

export interface RecordedRun {
  /** Absent unless the turns begin at the agent's spawn. */
  spawn: Spawn | undefined;
  variant: VariantChoice | undefined;
  /** The fixed answers before the first turn. */
  standing: readonly StandingAnswer[];
  turns: Turn[];
}

/** The inputs of the ticks from `from` to `to`, both included. */
export function inputsBetween(recording: Recording, from: number, to: number): RecordedRun {
  const before = Math.max(from - 1, recording.start.tick);
  const pieces = recording.pieces.slice(recording.indexOf(before), recording.indexOf(to) + 1);
  const steps = pieces.flatMap((piece) => toSteps(piece.log.read()));
  const turns: Turn[] = [];
  for (let tick = pieces[0]!.start.tick + 1, at = 0; tick <= Math.min(to, recording.end.tick); tick++) {
    const opening = at;
    while (steps[at++]!.input.kind !== "tick");
    while (isQueued(steps[at])) at++;
    if (tick > before) turns.push({ tick, inputs: toInputs(steps.slice(opening, at)) });
  }
  const { agent } = recording.pieces[0]!.keyframe!;
  const { standing, edition } = seekTo(recording, before, { untraced: true });
  return {
    spawn: before === 0 && typeof agent !== "string" ? agent : undefined,
    variant: edition.variant,
    standing,
    turns,
  };
}
