// Squads of two random graphs, in a game whose actors are objects.
import { expect, test } from "vitest";
import { cases } from "../../common/testing/soak.ts";
import { readTrace } from "../../formats/trace/read.ts";
import { createSquad, load, swap } from "../../runtime/index.ts";
import { claimsHeldBy } from "../../runtime/inspect.ts";
import { Recorder } from "../../runtime/recording/recorder.ts";
import { writeTrace } from "../../runtime/recording/trace-file.ts";
import { ACTORS, countedClaims, LIMITS } from "../../runtime/testing/random-decisions.ts";
import { playTick, randomGame } from "../../runtime/testing/random-game.ts";
import { randomGraph } from "../../runtime/testing/random-graph.ts";
import { playTicks } from "./player.ts";

const SEEDS = Array.from({ length: cases(16, 300) }, (_, seed) => seed);
const OBJECTS = new Map(ACTORS.map((name) => [name, { name }]));
const actorOf = (name) => OBJECTS.get(name);
const saveRef = ({ name }) => name;
const throughJson = (saved) => JSON.parse(JSON.stringify(saved.snapshot({ saveRef })));

/** Calls `between` before each round of ticks. It may replace the squad and its members. */
function play(seed, between = () => {}) {
  const journal = [];
  const loadAll = () => {
    const game = randomGame(journal, seed % 2 ? 0.15 : 0, actorOf);
    const [most, other] = [seed, seed + 1000].map((each) => load(randomGraph(each, 2), game));
    return [most, most, other];
  };
  const run = { squad: createSquad(), graphs: loadAll(), loadAll };
  run.members = run.graphs.map((graph, at) =>
    graph.spawn({ seed: seed + at, squad: run.squad, owner: actorOf(ACTORS[at]) }),
  );
  for (let turn = 0; turn < 30; turn++) {
    between(run, turn);
    for (const [at, agent] of run.members.entries()) {
      playTick(agent, seed * 3 + at, turn, undefined, actorOf);
      journal.push(agent.path);
    }
  }
  return { journal, last: [run.squad, ...run.members].map(throughJson) };
}

test("no claim is over its limit, and the squad counts just what active nodes hold", () => {
  let contested = 0;
  for (const seed of SEEDS) {
    play(seed, ({ members }, turn) => {
      if (turn === 0)
        for (const agent of members) agent.trace(({ status }) => (contested += Number(status === "full")));
      if (turn === 29) for (const agent of members) agent.stop();
      const placeOf = (name, key, agent) => `${name} ${key?.name ?? key} ${members.indexOf(agent)}`;
      const counted = [];
      for (const [name, byKey] of countedClaims(members[0])) {
        for (const [key, holders] of byKey) {
          expect(holders.size, `seed ${seed}, turn ${turn}, ${name}`).toBeLessThanOrEqual(LIMITS[name]);
          for (const [agent, count] of holders) counted.push(...Array(count).fill(placeOf(name, key, agent)));
        }
      }
      const held = members.flatMap((agent) => claimsHeldBy(agent).map(({ name, key }) => placeOf(name, key, agent)));
      expect(counted.sort(), `seed ${seed}, turn ${turn}`).toEqual(held.sort());
    });
  }
  expect(contested).toBeGreaterThan(SEEDS.length);
});

test("a squad that is restored from JSON before every round runs as the original does", () => {
  const restoreAll = (run) => {
    const squad = createSquad(throughJson(run.squad), { restoreRef: actorOf });
    run.squad = squad;
    run.members = run.members.map((agent, at) =>
      run.graphs[at].restore(throughJson(agent), { squad, owner: agent.owner, restoreRef: actorOf }),
    );
    expect([squad, ...run.members].flatMap(({ mismatches }) => mismatches)).toEqual([]);
  };
  for (const seed of SEEDS) expect.soft(play(seed, restoreAll), `seed ${seed}`).toEqual(play(seed));
});

test("tracing every member, and swapping in the same graphs, changes nothing", () => {
  const meddle = (run, turn) => {
    if (turn === 0) for (const agent of run.members) agent.trace(() => {});
    run.spare ??= run.loadAll();
    [run.graphs, run.spare] = [run.spare, run.graphs];
    // With the root alone, a swap tries to enter something at once.
    for (const [at, agent] of run.members.entries()) if (agent.paths[0]?.length !== 1) swap(agent, run.graphs[at]);
  };
  for (const seed of SEEDS) expect.soft(play(seed, meddle), `seed ${seed}`).toEqual(play(seed));
});

test("one member replays alone as it ran, in memory and from a file", () => {
  const named = (_, value) => (OBJECTS.get(value?.name) === value && value ? value.name : value);
  // A recording calls an object by its name and a number.
  const text = ({ tick, time, ...entry }) => JSON.stringify(entry, named).replace(/ #\d+/g, "");
  // A replay also shows what other members wrote. The member's own writes and logs show that it read the same.
  const told = (entry) => (entry.type === "write" && !entry.by ? [] : [text(entry)]);
  for (const seed of SEEDS) {
    const ran = [];
    let recorder = null;
    play(seed, ({ members: [, watched] }, turn) => {
      // A later start takes claims, rankings and armed delays from a keyframe.
      if (turn !== seed % 10) return;
      recorder = new Recorder(watched);
      watched.trace((entry) => ran.push(...told(entry)));
    });
    const { recording, damage } = readTrace(writeTrace(recorder.recording));
    expect(damage).toEqual([]);
    for (const each of [recorder.recording, recording]) {
      const played = Array.from(playTicks(each, each.start.tick + 1, Infinity), ({ entries }) => entries.flatMap(told));
      expect.soft(played.flat(), `seed ${seed}`).toEqual(ran);
    }
  }
});
