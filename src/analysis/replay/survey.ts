// Long walks through a recording. Each yields its tick as it goes, so that it can be spread over many frames.

import { TREE_KINDS } from "../../compiler/graph/tree-kinds.ts";
import { sameValue } from "../../compiler/graph/values.ts";
import { planOf } from "../../runtime/inspect.ts";
import type { Recording } from "../../runtime/recording/recording.ts";
import { swapRenames } from "../../runtime/saving/renames.ts";
import { Overview } from "./overview.ts";
import { type Played, Player } from "./player.ts";
import { respawn, type Spawned } from "./respawn.ts";

/** How two runs of the same inputs first differ. */
export type Difference = { tick: number } & (
  | { what: "states" | "actions" | "log" | "calls" | "status"; before: readonly string[]; after: readonly string[] }
  | { what: "variable"; name: string; before: unknown; after: unknown }
);

export interface Survey {
  overview: Overview;
  /** It has played the last tick. */
  player: Player;
  difference: Difference | undefined;
}

function linesOf({ entries }: Spawned): string[] {
  return entries.flatMap((entry) => (entry.type === "log" ? entry.text : []));
}

/** The tree leaves that were worked on. */
function actionsOf({ entries, agent }: Played): string[] {
  const { byId } = planOf(agent);
  return entries.flatMap((entry) => {
    const kind = entry.type === "tree" && byId.get(entry.node)?.kind;
    return entry.type === "tree" && (kind === "action" || (kind && kind !== "state" && TREE_KINDS[kind].waits))
      ? entry.node
      : [];
  });
}

function callsOf({ agent }: Spawned): string[] {
  return agent.owner.called.map(({ name, args }) => `${name}(${args.map((each) => JSON.stringify(each)).join(", ")})`);
}

function differenceOf(old: Player, edited: Player): Difference | undefined {
  const { node: rename, variable } = swapRenames(planOf(old.agent), planOf(edited.agent));
  const { tick } = edited;
  const states = { before: old.agent.leaves, after: edited.agent.leaves };
  if (!sameValue(states.before.map(rename), states.after)) return { tick, what: "states", ...states };
  const actions = { before: actionsOf(old), after: actionsOf(edited) };
  if (!sameValue(actions.before.map(rename), actions.after)) return { tick, what: "actions", ...actions };
  if (old.agent.status !== edited.agent.status)
    return { tick, what: "status", before: [old.agent.status], after: [edited.agent.status] };
  const declared = planOf(edited.agent).blackboard;
  for (const oldName of planOf(old.agent).blackboard.keys()) {
    const name = variable(oldName);
    // A tuning value that differs is the edit itself, not something that came of it.
    if (declared.get(name)?.isConst !== false) continue;
    const values = { before: old.agent.blackboard[oldName], after: edited.agent.blackboard[name] };
    if (!sameValue(values.before, values.after)) return { tick, what: "variable", name, ...values };
  }
  return differenceInOutput(old, edited, tick);
}

function differenceInOutput(old: Spawned, edited: Spawned, tick: number): Difference | undefined {
  const lines = { before: linesOf(old), after: linesOf(edited) };
  if (!sameValue(lines.before, lines.after)) return { tick, what: "log", ...lines };
  const calls = { before: callsOf(old), after: callsOf(edited) };
  return sameValue(calls.before, calls.after) ? undefined : { tick, what: "calls", ...calls };
}

/** A snapshot does not hold what the spawn logged and called. */
function differenceInSpawn({ pieces, start }: Recording, original: Recording): Difference | undefined {
  if (typeof original.pieces[0]!.keyframe!.agent !== "string" || original.start.tick !== start.tick) return undefined;
  const spawned = respawn(original, pieces[0]!.edition);
  return typeof spawned === "string" ? undefined : differenceInOutput(spawned.before, spawned.after, start.tick);
}

/** Where a recording first differs from the one that it was made from. */
export function firstDifference(recording: Recording, original: Recording): Difference | undefined {
  const [player, old] = [new Player(recording), new Player(original)];
  let difference = differenceOf(old, player) ?? differenceInSpawn(recording, original);
  while (!difference && player.next() && old.next()) difference = differenceOf(old, player);
  return difference;
}

/** Plays a whole recording, beside the one that it was made from if that is given. */
export function* survey(recording: Recording, original?: Recording): Generator<number, Survey> {
  const overview = new Overview(recording);
  const player = new Player(recording);
  const old = original && new Player(original, recording.start.tick).playTo(recording.start.tick);
  let difference: Difference | undefined;
  do {
    overview.add(player, player.previewed);
    if (old && !difference && old.playTo(player.tick).tick === player.tick) {
      difference = differenceOf(old, player);
      if (player.tick === recording.start.tick) difference ??= differenceInSpawn(recording, original!);
    }
    yield player.tick;
  } while (player.next());
  return { overview, player, difference };
}

/** A variable's value at each tick at which it changed, as a number that can be plotted. */
export class Series {
  readonly name: string;
  readonly ticks: number[] = [];
  readonly values: number[] = [];

  constructor(name: string) {
    this.name = name;
  }

  add({ tick, agent }: Played): void {
    const held = planOf(agent).blackboard.has(this.name) ? agent.blackboard[this.name] : undefined;
    const value = typeof held === "number" || typeof held === "boolean" ? Number(held) : Number.NaN;
    if (Object.is(value, this.values.at(-1))) return;
    this.ticks.push(tick);
    this.values.push(value);
  }
}

/** Fills the series from a recording, which may go on growing meanwhile. */
export function* sample(recording: Recording, series: readonly Series[]): Generator<number, void> {
  for (let next = recording.start.tick; next <= recording.end.tick; ) {
    // A player knows only the inputs that its piece had when it began, so it is not kept across a yield.
    const player = new Player(recording, next, { untraced: true }).playTo(next);
    const last = Math.min(recording.end.tick, player.tick + 2000);
    do for (const each of series) each.add(player);
    while (player.tick < last && player.next());
    next = last + 1;
    yield last;
  }
}
