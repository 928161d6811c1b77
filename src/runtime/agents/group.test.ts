import { expect, test } from "vitest";
import { load, swap } from "../index.ts";

const SQUAD = {
  statewood: 1,
  blackboard: {
    kills: { type: "number", shared: true },
    alarm: { type: "flag", shared: true },
    woken: { type: "number" },
    draw: { type: "number" },
  },
  host: { act: {} },
  root: {
    id: "Root",
    enter: "draw = random()",
    update: "act()",
    children: [{ id: "Rest", transitions: [{ to: "Rest", when: "alarm", do: "woken++" }] }],
  },
};

function squad(size, act = () => {}, options = {}) {
  const loaded = load(SQUAD, { host: { act }, ...options });
  const group = loaded.group();
  return { loaded, group, agents: Array.from({ length: size }, (_, owner) => group.spawn({ owner })) };
}

test("a shared variable is one value for a group, and for nobody outside it", () => {
  const { loaded, agents } = squad(2);
  const others = [loaded.group().spawn(), loaded.spawn(), loaded.spawn()];
  agents[0].blackboard.kills = 3;
  others[1].blackboard.kills = 5;
  expect([...agents, ...others].map((agent) => agent.blackboard.kills)).toEqual([3, 3, 0, 5, 0]);
});

test("each member sees a shared flag once, wherever in the order it was set, and a newcomer does not", () => {
  const { group, agents } = squad(3, (ctx) => {
    if (ctx.owner === 1 && ctx.agent.ticks === 1) ctx.blackboard.alarm = true;
  });
  for (let turn = 0; turn < 3; turn++) group.tick(1);
  agents.push(group.spawn());
  group.tick(1);
  expect(agents.map((agent) => agent.blackboard.woken)).toEqual([1, 1, 1, 0]);
});

test("default seeds differ between agents and repeat between loads", () => {
  const draws = () => squad(50).agents.map((agent) => agent.blackboard.draw);
  expect(new Set(draws()).size).toBe(50);
  expect(draws()).toEqual(draws());
});

test("agents can be spawned, removed and paused during a tick", () => {
  const ticked = [];
  const { group, agents } = squad(5, ({ owner, agent }) => {
    ticked.push(owner);
    if (owner !== 1 || agent.ticks > 1) return;
    for (const removed of [0, 1, 2]) group.remove(agents[removed]);
    agents[3].pause();
    group.spawn({ owner: "new" });
  });
  group.tick(1);
  agents[3].resume();
  group.tick(1);
  expect(ticked).toEqual([0, 1, 4, 3, 4, "new"]);
  expect(agents.map((agent) => agent.status)).toEqual(["stopped", "stopped", "stopped", "running", "running"]);
  expect([group.size, [...group].map((agent) => agent.owner)]).toEqual([3, [3, 4, "new"]]);
});

test("time stands still for agents that fail the predicate, and events that they cannot handle do not pile up", () => {
  const { group, agents } = squad(2);
  group.tick(1, { only: (agent) => agent.owner === 1 });
  for (let sent = 0; sent < 300; sent++) group.send("noise");
  expect(agents.map((agent) => [agent.time, agent.snapshot().events.length])).toEqual([
    [0, 0],
    [1, 256],
  ]);
});

test("spread ticks take turns, and lose no time", () => {
  const ticked = [];
  const { group, agents } = squad(3, (ctx) => ticked.push(`${ctx.owner}:${ctx.dt}`));
  for (const dt of [1, 2, 4, 8]) group.tick(dt, { spread: 3 });
  expect(ticked).toEqual(["0:1", "1:3", "2:7", "0:14"]);
  group.tick(1);
  expect(agents.map((agent) => agent.time)).toEqual([16, 16, 16]);
});

test("one agent's error is thrown after the others have ticked", () => {
  const { group, agents } = squad(3, ({ owner }) => {
    if (owner < 2) throw new Error(`broke ${owner}`);
  });
  expect(() => group.tick(1)).toThrow("Root › update: broke 0");
  expect(agents.map((agent) => agent.ticks)).toEqual([1, 1, 1]);
});

test("refuses a stranger, a bad spread, and a tick inside its own tick", () => {
  const { loaded, group } = squad(1, () => group.tick(1));
  expect(() => group.remove(loaded.spawn())).toThrow("not in the group");
  expect(() => group.tick(1, { spread: 0 })).toThrow("spread: expected a whole number");
  expect(() => group.tick(1)).toThrow("group.tick() cannot run");
});

test("a swap reaches every member and later ones, and keeps the shared values", () => {
  const { group, agents } = squad(2);
  agents[0].blackboard.kills = 4;
  swap(
    group,
    load({ ...SQUAD, root: { id: "Root", children: [{ id: "Hunt", update: "kills++" }] } }, { previews: true }),
  );
  group.spawn();
  group.tick(1);
  expect([...group].map((agent) => [agent.path, agent.blackboard.kills])).toEqual(Array(3).fill(["Hunt", 7]));
});

test("members that are restored in order keep their turns, and the time that they are owed", () => {
  const loaded = load({ statewood: 1, root: { id: "Root" } });
  const [first, second] = [loaded.group(), loaded.group()];
  const play = (group) =>
    Array.from({ length: 6 }, () => {
      group.tick(1, { spread: 4 });
      return [...group].map(({ time }) => time);
    });
  for (let count = 0; count < 5; count++) first.spawn();
  play(first);
  first.remove([...first][1]);
  for (const agent of first) second.restore(JSON.stringify(agent.snapshot()));
  expect(play(second)).toEqual(play(first));
  second.tick(0);
  expect([...second].map(({ time }) => time)).toEqual([12, 12, 12, 12]);
});

const DICE = { statewood: 1, blackboard: { roll: { type: "number" } }, root: { id: "Root", enter: "roll = random()" } };

test("seeds that are fractions are seeds of their own", () => {
  const rolls = [0, 0.1, 0.7, 1, 1.5, -0.25].map((seed) => load(DICE).spawn({ seed }).blackboard.roll);
  expect(new Set(rolls).size).toBe(6);
  expect(rolls[3]).toBe(0.6270739405881613);
});

test("one that is spawned after a restore does not repeat the restored one's seed", () => {
  const group = load(DICE).group();
  const survivor = group.restore(load(DICE).spawn().snapshot());
  expect(group.spawn().blackboard.roll).not.toBe(survivor.blackboard.roll);
});
