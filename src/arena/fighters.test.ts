import { describe, expect, test } from "vitest";
import { duel, play } from "./testing/play.ts";

const swing = ({ arena }, attack = true) => arena.take({ kind: "control", control: { attack } });

describe("the melee fighter", () => {
  const fighter = (gap: number, character = {}) => duel("melee-fighter", [5, 7], gap, character);

  test("approaches, and attacks within 2.4 whenever its skill is ready", () => {
    const run = fighter(6);
    run.until("Windup");
    expect(run.gap()).toBeCloseTo(2.4, 0.8);
    run.run(260);
    expect(run.leaves().slice(0, 7)).toEqual(["Idle", "Approach", "Windup", "Hit", "Recover", "Approach", "Windup"]);
    expect(run.blows[1]!.tick - run.blows[0]!.tick).toBe(108);
  });

  test("cannot be knocked out of Hit, but death wins even there", () => {
    const [floored, killed] = [fighter(2), fighter(2)];
    for (const run of [floored, killed]) run.until("Hit");
    floored.hit(20);
    expect(floored.until("Knocked down")).toBeGreaterThanOrEqual(12);
    killed.hit(200);
    expect(killed.until("Dead")).toBe(2);
  });

  test.each(["Approach", "Windup", "Recover"])(
    "defends from %s when attacked with under a quarter of its health",
    (from) => {
      for (const hp of [49, 50]) {
        const run = fighter(4);
        run.until(from);
        run.set("hp", hp);
        swing(run);
        run.run(2);
        expect(run.leaf()).toBe(hp < 50 ? "Defend" : from);
      }
    },
  );

  test("retreats after repeated hits, and goes on retreating after a knock-down", () => {
    const run = fighter(4);
    for (let hits = 0; hits < 4; hits++) run.hit(1);
    run.until("Retreat", 10);
    const gap = run.gap();
    run.run(10);
    expect(run.gap()).toBeGreaterThan(gap);
    run.hit(20);
    run.run(64);
    expect(run.leaves().slice(-3)).toEqual(["Retreat", "Knocked down", "Retreat"]);
  });

  test.each([{ hp: 0 }, { x: 19 }])("leaves Combat when the enemy has %o", (change) => {
    const run = fighter(2);
    run.until("Windup");
    Object.assign(run.player, change);
    expect(run.until("Idle")).toBe(1);
  });

  test("its scene shows every state", () => {
    const run = play("melee-fighter");
    run.run(60 * 60);
    expect(new Set(run.leaves()).size).toBe(10);
  });
});

describe("the boss", () => {
  const boss = (gap: number) => duel("boss", [4, 9], gap);

  test("has a 100-tick intro, idles for 30, and is locked in a 15-tick melee under 3", () => {
    const run = boss(2.9);
    run.until("Melee");
    expect(run.body.locked).toBe(true);
    run.until("Idle");
    expect(run.body.locked).toBe(false);
    expect(run.spells.slice(0, 3).map(Object.values)).toEqual([
      ["Intro", 100],
      ["Idle", 30],
      ["Melee", 15],
    ]);
    expect(run.blows).toMatchObject([{ damage: 8 }]);
  });

  test("releases the lock when a melee is interrupted", () => {
    const run = boss(2);
    run.until("Melee");
    run.set("hp", 100);
    run.run();
    expect([run.leaf(), run.body.locked]).toEqual(["Enrage", false]);
  });

  test.each([
    [3, "Ranged"],
    [15, "Ranged"],
    [15.1, "Approach"],
  ])("at %d chooses %s", (gap, attack) => {
    const run = boss(gap);
    run.run(130);
    expect(run.leaf()).toBe(attack);
  });

  test("shoots after 40 ticks, and gives the shot up when sight is lost", () => {
    const run = duel("boss", [4, 9], 8, {}, { walls: [{ x: 8, y: 0, width: 1, height: 7 }] });
    run.until("Ranged");
    expect(run.until("Idle")).toBe(40);
    run.until("Ranged");
    run.run(10);
    expect(run.blows).toMatchObject([{ damage: 4 }]);
    run.player.y = 2;
    expect(run.until("Idle")).toBe(1);
    expect(run.arena.world.state.shots).toEqual([]);
  });

  test("under half health gives each attack its turn, with combos of 5 and 30 from one graph", () => {
    const run = boss(2);
    run.run(100);
    run.set("hp", 150);
    run.run();
    expect(run.agent.isActive("Phase 1")).toBe(true);
    run.set("hp", 149);
    run.until("Heavy combo/Land");
    run.until("Enrage");
    const turns = [...new Set(run.leaves().map((leaf) => leaf.split("/")[0]))];
    expect(turns.slice(2)).toEqual(["Enrage", "Area attack", "Summon", "Light combo", "Heavy combo"]);
    const minionBlow = 8;
    expect(run.blows.map(({ damage }) => damage).filter((damage) => damage !== minionBlow)).toEqual([15, 5, 30]);
    expect([...run.arena.actors.keys()]).toEqual(["Boss", "Minion 1"]);
  });

  test("flees under a fifth of its health", () => {
    const run = duel("boss", [12, 9], 2);
    run.run(100);
    run.set("hp", 59);
    run.run(60);
    expect(run.leaf()).toBe("Flee");
    expect(run.gap()).toBeGreaterThan(5.5);
  });

  test("its scene plays through both phases", () => {
    const run = play("boss");
    for (const state of ["Ranged", "Melee", "Summon", "Heavy combo/Land", "Flee", "Defeated"]) run.until(state);
    expect(run.body.hp).toBe(0);
  });
});

describe("ground and air", () => {
  test("walks, falls, glides and lands, and dashes only in the air with the key held", () => {
    const run = play("ground-and-air", { player: { x: 2, y: 2 } });
    run.until("Glide");
    run.run(30);
    expect(run.body.rise).toBe(-1.2);
    run.until("Walk");
    expect(
      run
        .leaves()
        .map((leaf) => leaf.split(" ")[0])
        .slice(-5),
    ).toEqual(["Walk", "Fall", "Glide", "Fall", "Walk"]);
    run.arena.take({ kind: "control", control: { key: true } });
    run.run(10);
    expect(run.leaf()).toBe("Walk + Search");
    run.until("Air");
    expect([run.leaf(), run.body.z > 0]).toEqual(["Dash + Search", true]);
  });

  test("fights beside its movement, and is stunned by a hit", () => {
    const run = duel("ground-and-air", [5, 7], 4);
    run.run(120);
    expect(run.leaves()).toEqual(expect.arrayContaining(["Walk + Chase", "Idle + Attack"]));
    expect(run.blows).toHaveLength(1);
    run.hit(1);
    run.run(2);
    expect(run.leaf()).toBe("Stunned + Chase");
  });
});

describe("the tactician", () => {
  test("passes over the nearer target for the weaker one", () => {
    const run = play("tactician");
    run.until("Swing");
    expect(run.agent.blackboard.victim).toBe("Frail dummy");
  });

  test("finishes its swing although the tree has changed its mind", () => {
    const run = duel("tactician", [8, 7], 1.5);
    run.until("Swing");
    run.set("hp", 20);
    run.run(20);
    expect([run.agent.blackboard.intent, run.leaf()]).toEqual(["withdraw", "Decide + Swing"]);
    expect(run.until("Withdraw")).toBe(28);
    expect(run.blows).toHaveLength(1);
  });
});
