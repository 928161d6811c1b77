import type { RestoreOptions, SpawnOptions } from "../api.ts";
import type { Body, Home } from "../engine/model.ts";
import { operate } from "../engine/run.ts";
import { readSnapshot } from "../saving/format.ts";
import { restore } from "../saving/restore.ts";
import { LiveAgent } from "./agent.ts";
import { begin, checkOrigin } from "./lifecycle.ts";

/** `join` is told of the agent before its first hook runs, since that may throw. */
export function spawnIn(home: Home, options: SpawnOptions = {}, join?: (agent: Body) => void): Body {
  const origin = checkOrigin(home.program, options);
  const agent = new LiveAgent(home, options);
  agent.origin = origin;
  join?.(agent);
  operate(agent, begin, true);
  return agent;
}

export function restoreIn(
  home: Home,
  snapshot: unknown,
  options: RestoreOptions = {},
  join?: (agent: Body) => void,
): Body {
  const saved = readSnapshot(snapshot, options.restoreRef);
  const agent = new LiveAgent(home, options);
  join?.(agent);
  operate(agent, restore, saved);
  return agent;
}
