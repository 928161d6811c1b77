// Breakpoints on the other characters in the arena that run the same graph as the one being debugged.

import type { Actor } from "../../../arena/actor.ts";
import type { Arena, ArenaWatcher } from "../../../arena/arena.ts";
import { Rewinder, subjectOf } from "../../../arena/recording.ts";
import type { Agent } from "../../../runtime/api.ts";
import { programOf } from "../../../runtime/inspect.ts";
import type { StandingAnswer } from "../../../runtime/recording/inputs.ts";
import { editionOf } from "../../../runtime/recording/keyframe.ts";
import type { TraceEntry } from "../../../runtime/trace.ts";
import { session } from "../run/current.ts";
import { pathOfGraph } from "../run/staging.ts";
import { type Armed, armedBreakpoints, type BreakpointHit, hitsIn, type WatchedValues, watch } from "./hits.ts";

const armedForEveryone = (): Armed[] => armedBreakpoints().filter(({ breakpoint }) => breakpoint.everyone);

function othersIn({ actors, world }: Arena): Actor[] {
  const { run } = session.state;
  const subject = run && actors.get(subjectOf(run.recording) ?? "");
  const pathOf = ({ body }: Actor): string => pathOfGraph(world.character(body.source)!, session.state.stage.home);
  return subject ? [...actors.values()].filter((each) => each !== subject && pathOf(each) === pathOf(subject)) : [];
}

function valuesOf(armed: readonly Armed[], actor: Actor): WatchedValues {
  const agent = actor.agent as Agent;
  const standing = Array.from(actor.fixed, ([name, result]): StandingAnswer => ({ kind: "standing", name, result }));
  return watch(armed, agent, editionOf(programOf(agent)), standing);
}

/** What the characters of one arena did in its latest tick. */
class LatestTick implements ArenaWatcher {
  readonly entries = new Map<string, TraceEntry[]>();
  readonly before = new Map<string, WatchedValues>();

  beforeTick(arena: Arena): void {
    const armed = armedForEveryone();
    this.entries.clear();
    this.before.clear();
    for (const actor of othersIn(arena)) this.before.set(actor.body.id, valuesOf(armed, actor));
  }

  hear(who: string, entry: TraceEntry): void {
    if (!this.entries.has(who)) this.entries.set(who, []);
    this.entries.get(who)!.push(entry);
  }
}

const latestTick = new LatestTick();

/** Tracing slows a crowd, so the arena is watched only once a breakpoint asks for it. */
export function watchCrowd(): void {
  session.source?.watchArena(armedForEveryone().length > 0 ? latestTick : undefined);
}

/** The arena that has just played a tick. The spawns are played again, as they come before anything can watch. */
function arenaAfter(tick: number): [Arena | undefined, LatestTick] {
  if (tick > 0) return [session.source?.watchedArena, latestTick];
  const { recording } = session.state.run!;
  const spawns = new LatestTick();
  return [new Rewinder(spawns).at(recording, 0), spawns];
}

/** The first of the other characters that set a breakpoint off in the tick that has just been played. */
export function hitInCrowd(tick: number): { who: string; hits: BreakpointHit[] } | undefined {
  const armed = armedForEveryone();
  if (armed.length === 0) return undefined;
  const [arena, latest] = arenaAfter(tick);
  for (const actor of arena ? othersIn(arena) : []) {
    const who = actor.body.id;
    const [entries = [], before] = [latest.entries.get(who), latest.before.get(who)];
    // One that was there before the recording began has not just been spawned.
    if (!before && entries.length === 0) continue;
    const hits = hitsIn(armed, { agent: actor.agent as Agent, entries, before, after: valuesOf(armed, actor) });
    if (hits.length > 0) return { who, hits };
  }
  return undefined;
}
