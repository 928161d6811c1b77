import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { seekTo } from "../analysis/replay/player.ts";
import { readTrace } from "../formats/trace/read.ts";
import { writeTrace } from "../runtime/recording/trace-file.ts";
import { Arena } from "./arena.ts";
import { castScene } from "./cast.ts";
import { checkPlaces } from "./check.ts";
import { Floor } from "./floor.ts";
import { isClear } from "./geometry.ts";
import { arenaAtEnd, RecordedArena, Rewinder, subjectOf } from "./recording.ts";
import { recordInstead, restage } from "./restaging.ts";
import { readScene } from "./scene.ts";
import { castFor, example } from "./testing/play.ts";

const pictureOf = (arena: Arena) => JSON.stringify(arena.save());

function finish(job) {
  for (let step = job.next(); ; step = job.next()) if (step.done) return step.value;
}

describe("going back in time", () => {
  /** Plays a scene with a few inputs, and keeps a picture of some ticks. */
  function record(name: string, ticks: number) {
    const cast = castFor(example(name));
    const arena = new Arena(cast);
    const who = [...arena.actors.keys()].at(-1)!;
    const recorded = new RecordedArena(arena, who);
    const moments = new Map();
    for (let tick = 1; tick <= ticks; tick++) {
      if (tick === 700) recorded.take({ kind: "set", who, name: "hp", value: 100 });
      if (tick === 800) recorded.take({ kind: "control", control: { move: { x: 1, y: 0 }, attack: true } });
      recorded.tick(1 / 60);
      const { leaves, blackboard } = recorded.agent;
      if (tick % 120 < 2) moments.set(tick, { picture: pictureOf(arena), leaves, blackboard: { ...blackboard } });
    }
    return { cast, arena, moments, recording: recorded.recorder.recording };
  }

  test.each(["dungeon-guard", "melee-fighter", "boss", "ground-and-air", "town-npc", "tactician", "ambush"])(
    "in %s gives the same world and agent",
    (name) => {
      const { arena, moments, recording } = record(name, 1300);
      const rewinder = new Rewinder();
      for (const [tick, { picture, leaves, blackboard }] of [...moments].reverse()) {
        expect(pictureOf(rewinder.at(recording, tick)!)).toBe(picture);
        const { agent } = seekTo(recording, tick);
        expect([agent.leaves, { ...agent.blackboard }]).toEqual([leaves, blackboard]);
      }
      expect(pictureOf(arenaAtEnd(recording, undefined)!)).toBe(pictureOf(arena));
    },
  );

  test("another character, even a summoned one, can be recorded in the same run afterwards", () => {
    const { cast, arena, recording } = record("boss", 900);
    const minion = finish(restage(recording.pieces, cast, "Minion 1"));
    expect(minion.end.tick).toBe(arena.actors.get("Minion 1")!.agent.ticks);
    expect(pictureOf(arenaAtEnd(minion, undefined)!)).toBe(pictureOf(arena));
    expect(finish(restage(recording.pieces, cast, "Nobody"))).toBeUndefined();
  });

  test("going to a summoned character and back keeps the whole run, its edits and what followed the character's end", () => {
    const arena = new Arena(castFor(example("boss")));
    const recorded = new RecordedArena(arena, "Boss");
    const edited = example("boss");
    edited.root.children[1].children[2].context.damage = 40;
    for (let tick = 1; tick <= 1200; tick++) {
      if (tick === 50 || tick === 300) recorded.swap(castFor(tick === 50 ? example("boss") : edited));
      if (tick === 100) recorded.take({ kind: "set", who: "Boss", name: "hp", value: 140 });
      if (tick === 400) recorded.take({ kind: "set", who: "Minion 1", name: "hp", value: 0 });
      recorded.tick(1 / 60);
    }
    const minion = finish(recordInstead(recorded.recorder.recording, "Minion 1"));
    expect(minion.end.tick).toBeLessThan(600);
    const boss = finish(recordInstead(minion, "Boss"));
    expect([boss.start.tick, boss.end.tick]).toEqual([0, 1200]);
    expect(pictureOf(arenaAtEnd(boss, undefined)!)).toBe(pictureOf(arena));
    expect(seekTo(boss, 1200).agent.leaves).toEqual(recorded.agent.leaves);
  });

  test("a trace file of the run plays the same without the world", () => {
    const { arena, recording } = record("dungeon-guard", 790);
    const { recording: read, damage } = readTrace(writeTrace(recording));
    const replayed = seekTo(read!, 790).agent;
    expect([damage, subjectOf(read!)]).toEqual([[], undefined]);
    expect({ ...replayed.blackboard }).toEqual({ ...arena.actors.get("Guard")!.agent.blackboard });
  });

  test("the world answers an edited graph anew", () => {
    const { arena, recording } = record("dungeon-guard", 790);
    const blind = example("dungeon-guard");
    blind.blackboard.sightRange.default = 1;
    const replayed = arenaAtEnd(finish(restage(recording.pieces, castFor(blind), "Guard")), undefined)!;
    expect([arena, replayed].map(({ world }) => world.body("Player")!.hp)).toEqual([70, 100]);
  });
});

test("a path never crosses a wall, and exists both ways or neither", () => {
  const along = fc.integer({ min: 0, max: 40 }).map((halves) => halves / 2);
  const point = fc.record({ x: along, y: along });
  const wall = fc.record({
    x: along,
    y: along,
    width: fc.integer({ min: 1, max: 9 }),
    height: fc.integer({ min: 1, max: 9 }),
  });
  const holds = (walls, a, b) => {
    const floor = new Floor({ version: 1, width: 20, height: 20, cell: 1, walls }, 0.36);
    const [from, to] = [floor.nearestFree(a), floor.nearestFree(b)];
    const path = floor.findPath(from, to);
    expect(floor.findPath(to, from) === undefined).toBe(path === undefined);
    for (const [at, next] of path?.entries() ?? []) expect(isClear(path![at - 1] ?? from, next, walls)).toBe(true);
  };
  fc.assert(fc.property(fc.array(wall, { maxLength: 10 }), point, point, holds), { seed: 1, numRuns: 300 });
});

describe("a scene with faults", () => {
  const guard = example("dungeon-guard");
  function open(changes, graph = guard) {
    const { scene, problems } = readScene({ ...guard.scene, ...changes });
    const cast = castScene(scene!, graph);
    const arena = new Arena(cast);
    for (let tick = 0; tick < 60; tick++) arena.tick();
    return {
      arena,
      said: [...problems, ...cast.problems, ...checkPlaces(scene!)].map(
        ({ code, place }) => `${code} ${place.path.join(".")}`,
      ),
    };
  }

  test("has each pointed out, and the rest still runs", () => {
    const route = [
      { x: 300, y: 200 },
      { x: 360, y: 50 },
    ];
    const characters = [
      { id: "Lost", x: 20, y: 150, graph: "gone.statewood.json" },
      { id: "Walled", x: 110, y: 50, route, values: { hp: "much", patrolSpeed: 10 } },
      { id: "Walled", x: 20, y: 250 },
      { id: "Nowhere", x: "left" },
      { id: "__proto__", x: 200, y: 280, variant: "elite" },
    ];
    const { arena, said } = open({ characters });
    expect(said.sort()).toEqual([
      "missing-key scene.characters.3",
      "scene-bad-value scene.characters.1",
      "scene-in-wall scene.characters.1",
      "scene-missing-graph scene.characters.0",
      "scene-missing-variant scene.characters.4",
      "scene-same-name scene.characters.2",
      "scene-unreachable scene.characters.1.route.0",
      "wrong-type scene.characters.3.x",
    ]);
    const { agent, body } = arena.actors.get("Walled")!;
    expect([agent.blackboard.waypoint, body.speed]).toEqual([1, 10]);
    expect(arena.world.body("Lost")).toMatchObject({ x: 20, y: 150 });
  });

  test("tells a variant that is not there from one that has errors", () => {
    const graph = { ...guard, variants: { elite: { values: { hp: "much" } } } };
    const characters = ["elite", "constructor"].map((variant) => ({ id: variant, x: 20, y: 150, variant }));
    expect(castFor(graph, { characters }).problems).toMatchObject([
      { code: "scene-broken-graph" },
      { code: "scene-missing-variant", message: expect.stringContaining('has no variant "constructor"') },
    ]);
  });

  test("leaves a function that is declared differently to its preview", () => {
    const graph = {
      statewood: 1,
      host: { canSee: { returns: "boolean", preview: "true" } },
      root: { id: "Root", finishWhen: "canSee()" },
    };
    const { arena, said } = open({}, graph);
    expect([said, arena.actors.get("Guard")!.agent.status]).toEqual([
      ["scene-host-differs scene.characters.0"],
      "success",
    ]);
  });

  test("is cut to its limits", () => {
    const { arena, said } = open({ walls: Array(100_000).fill({ x: 0, y: 290, width: 1, height: 1 }) });
    expect([said, arena.world.walls.length]).toEqual([["scene-too-many scene.walls"], 200]);
  });

  test.each([
    [{ version: 2 }, "scene-version"],
    [[], "wrong-type"],
    [null, "wrong-type"],
    [{ version: 1 }, "missing-key"],
  ])("%j is no scene", (written, code) => {
    const { scene, problems } = readScene(written);
    expect([scene, problems[0]!.code, problems[0]!.severity]).toEqual([undefined, code, "warning"]);
  });
});
