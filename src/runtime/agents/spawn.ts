import { type Problem, problem } from "../../compiler/graph/problem.ts";
import type { RestoreOptions, SpawnOptions } from "../api.ts";
import { operate } from "../interpreter/calls.ts";
import { type AgentState, extrasOf, type GroupState, type Mounts, type Program } from "../interpreter/model.ts";
import { setOrigin, wipe } from "../interpreter/pages.ts";
import { readSnapshot, type Saved } from "../saving/format.ts";
import { type Renames, restoreRenames } from "../saving/renames.ts";
import { restore } from "../saving/restore.ts";
import { LiveAgent } from "./agent.ts";
import { at, checkBlackboard, checkOptions, findState, refuseType } from "./arguments.ts";
import { groupStateAfterSwap, remountOn } from "./group-state.ts";
import { begin } from "./lifecycle.ts";
import type { Members } from "./members.ts";
import { holdersOf } from "./program.ts";

const SPAWN_OPTIONS = ["owner", "trace", "onError", "seed", "blackboard", "start"];
const RESTORE_OPTIONS = ["owner", "trace", "onError", "restoreRef", "renamed", "host", "bind"];

/** Only 32 whole bits are kept, which would make every `Math.random()` the same seed. */
function wholeSeed(seed: number): number {
  return seed ^ ((seed % 1) * 2 ** 32);
}

export function spawnIn(groupState: GroupState, options: SpawnOptions = {}, members?: Members): AgentState {
  const { program } = groupState;
  checkOptions(options, SPAWN_OPTIONS, program.plan);
  const { seed, blackboard, start } = options;
  if (seed !== undefined && !Number.isFinite(seed)) refuseType(at("seed"), "a-number", seed);
  if (start !== undefined) findState(program.plan, start);
  const given = blackboard === undefined ? undefined : checkBlackboard(program.plan, blackboard);
  const agent = new LiveAgent(groupState, options, members);
  setOrigin(agent, seed === undefined ? ++program.spawned : wholeSeed(seed), given, start);
  operate(agent, begin, true);
  return agent;
}

/** Mounts again what the saved agent had mounted, with the game code that `options` has for it. */
function remount(
  base: Program,
  { mounts: saved }: Saved,
  options: RestoreOptions,
  renames: Renames,
  lost: Problem[],
): Mounts | undefined {
  if (!saved) return undefined;
  const offered = holdersOf(options.host);
  // A game passes the same code for every agent, and each takes only what it had.
  const holders = new Map([...offered].filter(([name]) => saved.host.includes(name)));
  const ids = saved.bind.map(renames.node);
  const bind = Object.fromEntries(Object.entries(options.bind ?? {}).filter(([id]) => ids.includes(id)));
  const missing = [...saved.host.filter((name) => !holders.has(name)), ...ids.filter((id) => !Object.hasOwn(bind, id))];
  for (const name of missing) lost.push(problem("lost-mounted-code", at(), { name }));
  return remountOn(base, { saved, holders, bind }, renames, lost);
}

export function restoreIn(
  groupState: GroupState,
  snapshot: unknown,
  options: RestoreOptions = {},
  members?: Members,
): AgentState {
  const { program } = groupState;
  checkOptions(options, RESTORE_OPTIONS);
  const saved = readSnapshot(snapshot, options.restoreRef);
  const mismatches: Problem[] = [];
  const renames = restoreRenames(saved, program.plan, options.renamed, mismatches);
  const mounts = remount(program, saved, options, renames, mismatches);
  const inUse = members?.size ? new Set(groupState.cellsByName.values()) : undefined;
  const agent: AgentState = new LiveAgent(groupState, options, members);
  if (mounts) {
    wipe(agent, groupStateAfterSwap(groupState, mounts.program));
    extrasOf(agent).mounts = mounts;
  }
  // After a saved game is loaded, newcomers must not repeat the seeds of those in it.
  program.spawned = Math.max(program.spawned, saved.seed);
  if (saved.spread) members?.startSpreading().restore(saved.spread);
  operate(agent, restore, { saved, renames, inUse, mismatches });
  return agent;
}
