import type { RestoreOptions, SpawnOptions } from "../api.ts";
import { operate } from "../engine/calls.ts";
import type { Body, Home } from "../engine/model.ts";
import { setOrigin } from "../engine/pages.ts";
import { readSnapshot } from "../saving/format.ts";
import { restore } from "../saving/restore.ts";
import { LiveAgent } from "./agent.ts";
import { at, checkBlackboard, checkOptions, findState, refuseType } from "./arguments.ts";
import { begin } from "./lifecycle.ts";
import type { Members } from "./members.ts";

const SPAWN_OPTIONS = ["owner", "trace", "onError", "seed", "blackboard", "start"];
const RESTORE_OPTIONS = ["owner", "trace", "onError", "restoreRef"];

/** Only 32 whole bits are kept, which would make every `Math.random()` the same seed. */
function wholeSeed(seed: number): number {
  return seed ^ ((seed % 1) * 2 ** 32);
}

export function spawnIn(home: Home, options: SpawnOptions = {}, members?: Members): Body {
  const { program } = home;
  checkOptions(options, SPAWN_OPTIONS, program.plan);
  const { seed, blackboard, start } = options;
  if (seed !== undefined && !Number.isFinite(seed)) refuseType(at("seed"), "a number", seed);
  if (start !== undefined) findState(program.plan, start);
  const given = blackboard === undefined ? undefined : checkBlackboard(program.plan, blackboard);
  const agent = new LiveAgent(home, options, members);
  setOrigin(agent, seed === undefined ? ++program.spawned : wholeSeed(seed), given, start);
  operate(agent, begin, true);
  return agent;
}

export function restoreIn(home: Home, snapshot: unknown, options: RestoreOptions = {}, members?: Members): Body {
  checkOptions(options, RESTORE_OPTIONS);
  const saved = readSnapshot(snapshot, options.restoreRef);
  const agent = new LiveAgent(home, options, members);
  // After a saved game is loaded, newcomers must not repeat the seeds of those in it.
  home.program.spawned = Math.max(home.program.spawned, saved.seed);
  if (saved.spread) members?.resumeSpread(saved.spread);
  operate(agent, restore, saved);
  return agent;
}
