import { describe, expect, test } from "vitest";
import { distance } from "./geometry.ts";
import { duel, play } from "./testing/play.ts";

const ROUTE = { route: [{ x: 390, y: 150 }] };
const facing = (gap: number, changes = {}) => duel("dungeon-guard", [50, 150], gap, ROUTE, changes);

function speedOf({ body, run }): number {
  const from = { x: body.x, y: body.y };
  run(30);
  return distance(from, body) * 2;
}

describe("the dungeon guard", () => {
  test("left alone, chases the scripted player, hits it, loses it and patrols again", () => {
    const guard = play("dungeon-guard");
    guard.run(20 * 60);
    expect(guard.leaves()).toEqual(["Patrol", "Chase", "Attack", "Chase", "Search", "Patrol"]);
    expect(guard.player.hp).toBe(70);
  });

  test("patrols at 50 and chases at 120", () => {
    const guard = facing(-30);
    expect(speedOf(guard)).toBeCloseTo(50);
    guard.standOff(140);
    guard.until("Chase");
    expect(speedOf(guard)).toBeCloseTo(120);
  });

  test.each([
    ["149 ahead", 149, 0, [], true],
    ["151 ahead", 151, 0, [], false],
    ["29° aside", 100, 29, [], true],
    ["31° aside", 100, 31, [], false],
    ["behind a wall", 100, 0, [{ x: 100, y: 100, width: 5, height: 100 }], false],
  ])("a player %s", (_, range, degrees, walls, isSeen) => {
    const angle = (degrees * Math.PI) / 180;
    const guard = facing(0, { walls, player: { x: 50 + range * Math.cos(angle), y: 150 + range * Math.sin(angle) } });
    guard.run();
    expect(guard.leaf()).toBe(isSeen ? "Chase" : "Patrol");
  });

  test("looks once in three frames", () => {
    const guard = facing(-30);
    const looks = new Set();
    for (let tick = 0; tick < 60; tick++) {
      guard.run();
      looks.add(guard.body.sight!.at);
    }
    expect(looks.size).toBe(20);
  });

  test("attacks within 16, lands each blow as its animation ends, a second apart, and keeps on out to 19.2", () => {
    const guard = facing(60);
    guard.until("Attack");
    expect(guard.gap()).toBeGreaterThan(14);
    expect(guard.gap()).toBeLessThanOrEqual(16);
    const start = guard.agent.ticks;
    guard.standOff(19.1);
    guard.run(150);
    expect(guard.blows).toEqual([24, 84, 144].map((after) => ({ tick: start + after, damage: 10 })));
    expect(guard.leaf()).toBe("Attack");
    guard.standOff(19.3);
    guard.run();
    expect(guard.leaf()).toBe("Chase");
  });

  test("faces the last known position for 2 s, and then resumes its round where it left off", () => {
    const guard = play("dungeon-guard", { player: { x: 20, y: 20 } });
    guard.until(() => guard.agent.blackboard.waypoint === 1);
    guard.run(30);
    Object.assign(guard.player, { x: 380, y: 200 });
    guard.until("Chase");
    guard.run(6);
    guard.arena.take({ kind: "answer", who: "Guard", name: "canSee", result: false });
    guard.until("Search");
    const { x, y } = guard.body;
    Object.assign(guard.player, { x: 20, y: 20 });
    expect(guard.until("Patrol")).toBe(120);
    expect(guard.body.facing).toBeCloseTo(Math.atan2(200 - y, 380 - x), 0);
    expect(guard.body.goal).toEqual({ x: 360, y: 255 });
  });
});
