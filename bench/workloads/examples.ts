// Two of the shipped examples as they are, each beside the same AI by hand. Both call the same functions of the game.
import guardGraph from "../../public/examples/dungeon-guard.statewood.json" with { type: "json" };
import npcGraph from "../../public/examples/town-npc.statewood.json" with { type: "json" };
import { load } from "../../src/runtime/index.ts";
import { type Contender, DT, total } from "./workload.ts";
import { type Body, distance, face, HOST, intruder, isNear, newBodies, type Point, step, strike } from "./world.ts";

export interface Example {
  name: string;
  byHand: Contender;
  drawn(oneByOne: boolean): Contender;
}

function example<Mind>(
  graph: { name: string },
  size: number,
  newMind: (body: Body, index: number) => Mind,
  tickAll: (minds: Mind[]) => void,
): Example {
  const crowd =
    (ticker: (bodies: Body[]) => () => void): Contender =>
    (count) => {
      const bodies = newBodies(count, size);
      const tickThem = ticker(bodies);
      const tick = (): void => {
        bodies[0]!.world.ticks++;
        tickThem();
      };
      return { tick, checksum: () => total(bodies) };
    };
  return {
    name: graph.name,
    byHand: crowd((bodies) => {
      const minds = bodies.map(newMind);
      return () => tickAll(minds);
    }),
    drawn: (oneByOne) =>
      crowd((bodies) => {
        const loaded = load<Body>(graph, { host: HOST });
        const group = loaded.group();
        const agents = bodies.map((owner, seed) => (oneByOne ? loaded : group).spawn({ owner, seed }));
        return () => {
          if (oneByOne) for (const agent of agents) agent.tick(DT);
          else group.tick(DT);
        };
      }),
  };
}

const [IDLE, PATROL, CHASE, ATTACK, SEARCH] = [0, 1, 2, 3, 4];

const newGuard = (body: Body) => ({
  body,
  state: PATROL,
  time: 0,
  since: 0,
  waypoint: 0,
  hasArrived: false,
  sees: false,
  lookAt: 0,
  attackAt: 0,
  lastSeen: 0,
});

function tickGuards(guards: ReturnType<typeof newGuard>[]): void {
  for (const guard of guards) {
    const { body, state } = guard;
    const player = intruder(body);
    const time = guard.time + DT;
    guard.time = time;
    const isFar = state === ATTACK && !isNear(body, player, 16 * 1.2);
    if (!isFar && time >= guard.lookAt) {
      guard.sees = isNear(body, player, 150);
      guard.lookAt = time + 0.05;
    }
    let next = IDLE;
    if (isFar || (guard.sees && (state === PATROL || state === SEARCH))) next = CHASE;
    else if (state === PATROL) guard.waypoint = (guard.waypoint + Number(guard.hasArrived)) % 4;
    else if (state === SEARCH) next = time >= guard.since + 2 ? PATROL : IDLE;
    else if (!guard.sees) next = SEARCH;
    else if (time >= guard.attackAt && (state === ATTACK || distance(body, player.x, player.y) <= 16)) next = ATTACK;
    if (next !== IDLE) {
      guard.state = next;
      guard.since = time;
      if (next === SEARCH) face(body, guard.lastSeen);
      if (next === ATTACK) {
        strike(body, 5);
        guard.attackAt = time + 1;
      }
    }
    if (guard.state === PATROL) {
      const { x, y } = body.world.waypoints[guard.waypoint]!;
      guard.hasArrived = step(body, x, y, 50);
    } else if (guard.state !== SEARCH) {
      guard.lastSeen = player.x;
      if (guard.state === CHASE) step(body, player.x, player.y, 120);
      else face(body, player.x);
    }
  }
}

const SKILL_RANGES = [1.2, 2.2, 3.5];
const SKILL_DAMAGES = [14, 9, 5];

const newNpc = (body: Body, seed: number) => ({
  body,
  seed,
  state: IDLE,
  time: 0,
  due: 1,
  stop: 0,
  way: 1,
  skill: 0,
  target: null as Point | null,
});
type Npc = ReturnType<typeof newNpc>;

/** The same numbers as an agent draws, so that both do the same work. */
function roll(npc: Npc): number {
  npc.seed = (npc.seed + 0x6d2b79f5) | 0;
  const a = Math.imul(npc.seed ^ (npc.seed >>> 15), npc.seed | 1);
  const b = a ^ (a + Math.imul(a ^ (a >>> 7), a | 61));
  return ((b ^ (b >>> 14)) >>> 0) / 2 ** 32;
}

function attackIfNear(npc: Npc): void {
  if (!isNear(npc.body, npc.target!, SKILL_RANGES[npc.skill]!)) return;
  face(npc.body, npc.target!.x);
  strike(npc.body, SKILL_DAMAGES[npc.skill]!);
  npc.state = ATTACK;
  npc.due = npc.time + 1.2;
}

function tickNpcs(npcs: Npc[]): void {
  for (const npc of npcs) {
    const { body } = npc;
    const { waypoints } = body.world;
    npc.time += DT;
    const hasArrived = npc.state === PATROL && step(body, waypoints[npc.stop]!.x, waypoints[npc.stop]!.y, 2.5);
    if (npc.state === CHASE) {
      step(body, npc.target!.x, npc.target!.y, 3.5);
      attackIfNear(npc);
    }
    const isFighting = npc.state >= CHASE;
    if (isNear(body, intruder(body), 4.5)) {
      if (npc.state === CHASE || (isFighting && npc.time < npc.due)) continue;
      npc.state = CHASE;
      npc.target = intruder(body);
      npc.skill = Math.floor(roll(npc) * 3);
      attackIfNear(npc);
    } else if (isFighting || (npc.state === IDLE && npc.time >= npc.due)) {
      npc.state = !isFighting && roll(npc) < 0.4 ? PATROL : IDLE;
      npc.due = npc.time + 1;
    } else if (hasArrived) {
      if (!waypoints[npc.stop + npc.way]) npc.way = -npc.way;
      npc.stop += npc.way;
    }
  }
}

export const EXAMPLES: Example[] = [
  example(guardGraph, 200, newGuard, tickGuards),
  example(npcGraph, 6, newNpc, tickNpcs),
];
