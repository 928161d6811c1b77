import { describe, expect, test } from "vitest";
import { claimsHeldBy } from "../runtime/inspect.ts";
import type { Arena } from "./arena.ts";
import { distance } from "./geometry.ts";
import { example, play } from "./testing/play.ts";

const GRUNTS = ["Brute", "Thug", "Ruffian", "Bruiser"];
const MINUTE = 3600;

const inState = ({ actors }: Arena, state: string) => [...actors.values()].filter(({ agent }) => agent.isActive(state));
/** A player who stands in the middle of the ambush, and outlasts it. */
const standing = { player: { x: 11, y: 8.5, health: 1e6 } };

describe("the ambush", () => {
  const { characters } = example("ambush").scene;
  const moreArchers = [1, 2, 3, 4].map((at) => ({ id: `Archer ${at}`, x: 20, y: 7 + at }));

  test.each([
    ["as it is drawn", {}, 2],
    ["with more archers than cover", { characters: [...characters, ...moreArchers] }, 4],
  ])("%s, no two share cover", (_, changes, leastAtOnce) => {
    const { arena, run } = play("ambush", changes);
    let most = 0;
    for (let tick = 0; tick < MINUTE / 2; tick++) {
      run();
      const sheltered = inState(arena, "In cover");
      const spots = sheltered.map(({ agent }) => agent.blackboard.spot);
      expect(new Set(spots).size).toBe(spots.length);
      expect(sheltered.map(({ agent }) => claimsHeldBy(agent)[0]!.key)).toEqual(spots);
      most = Math.max(most, spots.length);
    }
    expect(most).toBeGreaterThanOrEqual(leastAtOnce);
  });

  test("both archers want the boulder, and the second stands at the next best", () => {
    const alone = play("ambush", { ...standing, characters: characters.slice(1) });
    alone.until("Shoot");
    const { arena, until } = play("ambush", standing);
    until(() => inState(arena, "Shoot").length === 2);
    const places = inState(arena, "Shoot").map(({ body }) => arena.world.cover.find((at) => distance(at, body) < 0.5));
    expect([alone.agent.blackboard.spot, ...places.map((at) => at!.id)]).toEqual(["Boulder", "Boulder", "Cart"]);
  });

  test.each([2, 3])("%d grunts attack at once, and every grunt gets its turns", (attackers) => {
    const { arena, run, set } = play("ambush", standing);
    set("attackers", attackers);
    const turns = new Map(GRUNTS.map((id) => [id, 0]));
    let [most, before] = [0, [] as string[]];
    for (let tick = 0; tick < MINUTE / 2; tick++) {
      run();
      const now = inState(arena, "Attack").map(({ body }) => body.id);
      for (const id of now) if (!before.includes(id)) turns.set(id, turns.get(id)! + 1);
      [most, before] = [Math.max(most, now.length), now];
    }
    expect(most).toBe(attackers);
    expect(Math.min(...turns.values())).toBeGreaterThanOrEqual(6);
    expect(Math.max(...turns.values()) - Math.min(...turns.values())).toBeLessThanOrEqual(1);
  });

  test("a grunt that dies in its turn leaves the turn to another", () => {
    const { arena, run, until } = play("ambush", standing);
    until(() => inState(arena, "Attack").length === 2);
    const fallen = inState(arena, "Attack")[0]!;
    fallen.body.hp = 0;
    run(2);
    expect([fallen.agent.leaves, inState(arena, "Attack").length]).toEqual([["Dead"], 2]);
  });

  test("the healer tends the worst wound first", () => {
    const { arena, until } = play("ambush", standing);
    const [near, far] = ["Bruiser", "Brute"].map((id) => arena.world.body(id)!);
    [near!.hp, far!.hp] = [50, 10];
    until(() => far!.hp > 10);
    expect([near!.hp, far!.hp]).toEqual([50, 35]);
  });

  test("its scene wakes the whole squad at once, and shows each role at work", () => {
    const { arena, run, until } = play("ambush");
    until(() => inState(arena, "Fight").length > 0);
    run();
    expect(inState(arena, "Fight")).toHaveLength(7);
    const seen = new Set();
    for (let tick = 0; tick < MINUTE / 2; tick++) {
      run();
      for (const { agent } of arena.actors.values()) seen.add(agent.leaves[0]);
    }
    for (const state of ["Run", "Shoot", "Back off", "Circle", "Charge", "Strike", "Approach", "Heal"])
      expect(seen).toContain(state);
  });
});
