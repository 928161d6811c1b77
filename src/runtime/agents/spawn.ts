import { type Problem, problem } from "../../compiler/graph/problem.ts";
import type { AgentOptions, RestoreOptions, SpawnOptions } from "../api.ts";
import { operate } from "../interpreter/calls.ts";
import type { ExecutionContext } from "../interpreter/execution-context.ts";
import {
  type AgentState,
  extrasOf,
  type GroupState,
  type Membership,
  type Mounts,
  type Program,
} from "../interpreter/model.ts";
import { setOrigin, wipe } from "../interpreter/pages.ts";
import { readSnapshot, type Saved } from "../saving/format.ts";
import { type Renames, restoreRenames } from "../saving/renames.ts";
import { restore } from "../saving/restore.ts";
import { LiveAgent } from "./agent.ts";
import { at, checkBlackboard, checkOptions, findState, refuseType } from "./arguments.ts";
import { groupStateAfterSwap, remountOn } from "./group-state.ts";
import { begin, greet } from "./lifecycle.ts";
import type { Members } from "./members.ts";
import { checkFits, join, stateOfSquad } from "./membership.ts";
import { holdersOf } from "./program.ts";

const SPAWN_OPTIONS = ["owner", "squad", "trace", "onError", "seed", "blackboard", "start"];
const RESTORE_OPTIONS = ["owner", "squad", "trace", "onError", "restoreRef", "renamed", "host", "bind"];

/** Only 32 whole bits are kept, which would make every `Math.random()` the same seed. */
function wholeSeed(seed: number): number {
  return seed ^ ((seed % 1) * 2 ** 32);
}

function squadFor({ squad }: AgentOptions, { plan }: Program): Membership["squad"] | undefined {
  const state = squad === undefined ? undefined : stateOfSquad(squad);
  if (state) checkFits(state, plan);
  return state;
}

/** If its start throws, nothing will ever tick or stop an agent outside a group, so it must not keep its claims. */
function stopLostMember(agent: AgentState, members: Members | undefined): void {
  if (members || !agent.extras?.membership) return;
  try {
    agent.stop();
  } catch {
    // The game is about to hear of the first error.
  }
}

function launch<Argument>(
  agent: AgentState,
  members: Members | undefined,
  work: (exec: ExecutionContext, argument: Argument) => void,
  argument: Argument,
): AgentState {
  try {
    operate(agent, work, argument);
    greet(agent);
    return agent;
  } catch (thrown) {
    stopLostMember(agent, members);
    throw thrown;
  }
}

export function spawnIn(groupState: GroupState, options: SpawnOptions = {}, members?: Members): AgentState {
  const { program } = groupState;
  checkOptions(options, SPAWN_OPTIONS, program.plan);
  const { seed, blackboard, start } = options;
  if (seed !== undefined && !Number.isFinite(seed)) refuseType(at("seed"), "a-number", seed);
  if (start !== undefined) findState(program.plan, start);
  const given = blackboard === undefined ? undefined : checkBlackboard(program.plan, blackboard);
  const squad = squadFor(options, program);
  const agent = new LiveAgent(groupState, options, members);
  if (squad) join(agent, squad);
  setOrigin(agent, seed === undefined ? ++program.spawned : wholeSeed(seed), given, start);
  return launch(agent, members, begin, true);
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
  const squad = squadFor(options, mounts?.program ?? program);
  const inUse = squad || members?.hasOwnSquad ? new Set((squad ?? groupState).cellsByName.values()) : undefined;
  const agent: AgentState = new LiveAgent(groupState, options, members);
  if (mounts) {
    wipe(agent, groupStateAfterSwap(groupState, mounts.program));
    extrasOf(agent).mounts = mounts;
  }
  if (squad) join(agent, squad);
  // After a saved game is loaded, newcomers must not repeat the seeds of those in it.
  program.spawned = Math.max(program.spawned, saved.seed);
  if (saved.spread) members?.startSpreading().restore(saved.spread);
  return launch(agent, members, restore, { saved, renames, inUse, mismatches });
}
