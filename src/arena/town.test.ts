import { describe, expect, test } from "vitest";
import { duel, play } from "./testing/play.ts";

const ROUTE = [3, 5, 7].map((x) => ({ x, y: 2 }));
const npc = (gap: number, values = {}, changes = {}) =>
  duel("town-npc", [2, 2], gap, { route: ROUTE, values }, changes);

describe("the town NPC", () => {
  test.each([
    ["none", []],
    ["once", [3, 5, 7]],
    ["loop", [3, 5, 7, 3, 5, 7]],
    ["round trip", [3, 5, 7, 5, 3, 5]],
  ])("in the patrol mode %s", (patrolMode, expected) => {
    const run = npc(20, { patrolMode, patrolChance: 1 });
    const goals: number[] = [];
    for (let tick = 0; tick < 900; tick++) {
      run.run();
      if (run.body.goal && run.body.goal.x !== goals.at(-1)) goals.push(run.body.goal.x);
    }
    expect(goals.slice(0, 6)).toEqual(expected);
  });

  test("has a set chance of starting a patrol in each second of idling", () => {
    const characters = Array.from({ length: 300 }, (_, at) => ({
      id: `${at}`,
      x: 1 + (at % 20),
      y: 1 + Math.floor(at / 20),
    }));
    const run = play("town-npc", { walls: [], characters, player: { x: 23, y: 17, team: "monsters" } });
    const idleAfter = (ticks: number) => {
      run.run(ticks);
      return [...run.arena.actors.values()].filter(({ agent }) => agent.isActive("Idle")).length / 300;
    };
    expect(idleAfter(59)).toBe(1);
    expect(idleAfter(1)).toBeCloseTo(0.6, 0.8);
    expect(idleAfter(60)).toBeCloseTo(0.36, 0.8);
  });

  test("sees through walls only once it is in pursuit", () => {
    const run = npc(4, { patrolMode: "none" }, { walls: [{ x: 4, y: 0, width: 0.5, height: 3 }] });
    run.run(60);
    expect(run.leaves()).toEqual(["Idle"]);
    Object.assign(run.player, { x: 2, y: 6.4 });
    run.until("Pursuit", 1);
    Object.assign(run.player, { x: 5.5, y: 1 });
    run.until("Attack");
    expect(run.leaves()).toEqual(["Idle", "Pursuit", "Attack"]);
  });

  test("attacks at its interval with a random skill, from no further than that skill reaches", () => {
    const run = npc(3.4);
    const reaches = new Map([
      [14, 1.2],
      [9, 2.2],
      [5, 3.5],
    ]);
    for (let blows = 1; blows <= 15; blows++) {
      run.until(() => run.blows.length === blows);
      expect(run.gap()).toBeLessThanOrEqual(reaches.get(run.blows.at(-1)!.damage)!);
    }
    const gaps = run.blows.slice(1).map(({ tick }, at) => tick - run.blows[at]!.tick);
    expect(new Set(run.blows.map(({ damage }) => damage)).size).toBe(3);
    expect([Math.min(...gaps), gaps.at(-1)]).toEqual([72, 72]);
  });

  test("skips a dead target, and revives after its own death", () => {
    const characters = [
      { id: "NPC", x: 2, y: 2 },
      { id: "Dummy", x: 3, y: 2, team: "players", health: 1, dummy: true },
    ];
    const run = npc(4, {}, { characters });
    run.until(() => run.blows.length > 0, 170);
    expect(run.arena.world.body("Dummy")!.hp).toBe(0);
    run.hit(60);
    run.until("Dead", 2);
    expect(run.until("Idle")).toBe(300);
    expect(run.body.hp).toBe(60);
  });
});
