import { describe, expect, test, vi } from "vitest";
import { cases } from "../../common/testing/soak.ts";
import { LIMITS } from "../../compiler/graph/limits.ts";
import { load, mount } from "../index.ts";
import { Dice } from "../testing/dice.ts";

const IDLE = { statewood: 1, root: { id: "Root" } };
const codesOf = (onError) => onError.mock.calls.map(([{ problem }]) => problem.code);

describe("spread ticks", () => {
  test("never keep a member waiting for longer than the spread, whoever comes and goes", () => {
    for (let seed = 0; seed < cases(20, 60); seed++) {
      const dice = new Dice(seed);
      const group = load(IDLE).group();
      const members = new Map();
      let spread = dice.between(2, 6);
      for (let call = 0; call < 200; call++) {
        for (let joining = dice.between(0, 2); joining > 0; joining--)
          members.set(group.spawn(), { waited: 0, given: 0 });
        for (let leaving = dice.between(0, 2); leaving > 0 && members.size > 0; leaving--) {
          const agent = seed % 2 ? [...members.keys()][0] : dice.pick([...members.keys()]);
          group.remove(agent);
          members.delete(agent);
        }
        if (seed % 3 === 0 && dice.chance(0.3)) spread = dice.between(1, 6);
        const isAwake = (agent) => seed % 5 !== 0 || call % 2 === 0 || agent.ticks % 3 === 0;
        const awake = [...members]
          .filter(([agent]) => isAwake(agent))
          .map(([agent, each]) => [agent, each, agent.ticks]);
        group.tick(1, { spread, only: isAwake });
        for (const [agent, each, ticks] of awake) {
          each.given++;
          each.waited = agent.ticks > ticks ? 0 : each.waited + 1;
          expect(each.waited, `seed ${seed}`).toBeLessThan(seed % 3 === 0 ? 6 : spread);
          expect(agent.time + each.waited).toBe(each.given);
        }
      }
    }
  });

  test("even out again after those with the same turn have left, and after the spread has grown", () => {
    const group = load(IDLE).group();
    const agents = Array.from({ length: 240 }, () => group.spawn());
    const total = () => [...group].reduce((sum, { ticks }) => sum + ticks, 0);
    const loads = (spread) =>
      Array.from({ length: 4 * spread }, () => {
        const before = total();
        group.tick(1, { spread });
        return total() - before;
      }).slice(-spread);
    expect(loads(2)).toEqual([120, 120]);
    for (const agent of agents.filter((_, at) => at % 2 === 0)) group.remove(agent);
    expect(loads(2)).toEqual([60, 60]);
    expect(loads(12)).toEqual(Array(12).fill(10));
  });
});

describe.each([false, true])("with interpret: %s", (interpret) => {
  const MORTAL = {
    statewood: 1,
    blackboard: { heard: { type: "number" } },
    root: {
      id: "Root",
      listen: [{ event: "noise", do: "heard++" }],
      children: [{ id: "Alive", transitions: [{ event: "killed", to: "Dead" }] }, { id: "Dead" }],
    },
  };

  test.each([
    ["paused", (agent) => agent.pause()],
    ["passed over", (_, group) => group.tick(1, { only: () => false })],
    ["not ticked", () => undefined],
  ])("a member that is %s keeps what it can handle, and nothing piles up", (_, sleep) => {
    const group = load(MORTAL, { interpret }).group();
    const agent = group.spawn();
    sleep(agent, group);
    agent.send("killed.byFire");
    for (let sent = 0; sent < 2000; sent++) for (const name of ["footstep", "noise"]) group.send(name);
    expect(agent.snapshot().events.length).toBeLessThan(2001 + 256);
    agent.resume();
    group.tick(1);
    expect([agent.path, agent.blackboard.heard]).toEqual(["Dead", 2000]);
  });

  test("a full inbox reports each name that it loses, once, and keeps the rest", () => {
    const onError = vi.fn();
    const agent = load(MORTAL, { interpret, onError }).spawn();
    for (const round of [1, 2]) {
      agent.pause();
      for (let sent = 0; sent < LIMITS.waitingEvents + 10; sent++) agent.send("noise");
      for (const name of ["footstep", "killed"]) agent.send(name);
      agent.resume();
      agent.tick(1);
      expect(agent.blackboard.heard).toBe(round * LIMITS.waitingEvents);
    }
    expect(onError.mock.calls.map(([{ problem }]) => `${problem.code} ${problem.values.name}`)).toEqual(
      ["noise", "killed", "noise", "killed"].map((name) => `too-many-events ${name}`),
    );
  });

  test("game code is given a vector of its own, wherever that came from", () => {
    const seen = [];
    const spoil = (_, to) => {
      seen.push(to[0]);
      to[0] = -1;
    };
    const graph = {
      statewood: 1,
      blackboard: { route: { type: "vector[]", default: [[10, 0]] }, spot: { type: "vector", shared: true } },
      events: { noise: { payload: { at: "vector" } } },
      host: {
        face: { params: { to: "vector" } },
        test: { params: { to: "vector" }, returns: "boolean" },
        walk: { params: { to: "vector" }, returns: "task" },
      },
      conditions: { twice: { params: { at: "vector" }, when: "test(at) or test(at)" } },
      root: {
        id: "Root",
        task: "walk(route[0])",
        listen: [
          {
            event: "noise",
            do: "spot = event.at; face(event.at); face(event.at); face(spot); face(route[0]); if (twice(event.at)) { face(spot) }",
          },
        ],
      },
    };
    const host = { face: spoil, test: spoil, walk: { start: spoil, update: spoil, cancel: spoil } };
    const group = load(graph, { interpret, host }).group();
    const agents = [group.spawn(), group.spawn()];
    group.send("noise", { at: [10, 0] });
    for (let turn = 0; turn < 3; turn++) group.tick(1);
    for (const agent of agents) agent.stop();
    expect(seen).toEqual(Array(2 * (6 + 5)).fill(10));
  });

  const looping = (when) => ({
    statewood: 1,
    blackboard: { bug: { type: "boolean" }, n: { type: "number" } },
    host: { shout: {} },
    root: {
      id: "Root",
      listen: [{ event: "alert", do: "n = 0" }],
      children: [
        { id: "A", enter: "n++; shout()", transitions: [{ to: "B", on: "immediate", when }] },
        { id: "B", transitions: [{ to: "A", on: "immediate" }] },
      ],
    },
  });

  test.each([
    ["an endless loop that sends events", "bug", (agent) => agent.send("alert"), 1000],
    [
      "a long loop that each of its own events starts again",
      "bug and n < 400",
      (agent) => agent.send("alert"),
      LIMITS.tickSteps,
    ],
    ["a loop that asks for ticks", "bug", (agent) => agent.tick(0), LIMITS.tickSteps],
  ])("%s does bounded work in each tick, and is reported", (_, when, shout, most) => {
    const onError = vi.fn();
    let calls = 0;
    const host = { shout: ({ agent }) => agent.blackboard.bug && ++calls && shout(agent) };
    const group = load(looping(when), { interpret, onError, host }).group();
    const agents = [group.spawn(), group.spawn()];
    for (const agent of agents) agent.blackboard.bug = true;
    for (let turn = 0; turn < 4; turn++) {
      calls = 0;
      group.tick(1);
      expect(calls / agents.length).toBeGreaterThan(300);
      expect(calls / agents.length).toBeLessThanOrEqual(most);
    }
    expect(codesOf(onError)).toContain("endless-loop");
  });

  test("many events that each settle quickly are no loop", () => {
    const graph = looping("n < 3");
    const agent = load(graph, { interpret, host: { shout() {} } }).spawn();
    for (let sent = 0; sent < 20_000; sent++) agent.send("alert");
    agent.tick(1);
    expect(agent.blackboard.n).toBe(3);
  });

  test("delayed calls are made by their time and then their age, less those that were cancelled", () => {
    const dice = new Dice(1);
    const [made, expected] = [[], []];
    function plan(ctx) {
      const calls = Array.from({ length: 500 }, (_, at) => ({ at, due: dice.between(1, 40) }));
      const cancels = calls.map(({ at, due }) => ctx.after(due, () => made.push(`${at} at ${ctx.agent.time}`)));
      for (const { at, due } of calls.sort((a, b) => a.due - b.due)) {
        if (dice.chance(0.4)) cancels[at]();
        else expected.push(`${at} at ${due + (due % 2)}`);
      }
    }
    const agent = load(
      { statewood: 1, host: { plan: {} }, root: { id: "Root", enter: "plan()" } },
      { interpret, host: { plan } },
    ).spawn();
    for (let turn = 0; turn < 20; turn++) agent.tick(2);
    expect(made).toEqual(expected);
  });
});

test("a member with a graph of its own is sent the fields that only it declares", () => {
  const group = load(IDLE).group();
  const agent = group.spawn();
  const ear = {
    statewood: 1,
    blackboard: { loudest: { type: "number" } },
    events: { noise: { payload: { level: "number" } } },
    root: { id: "Ear", listen: [{ event: "noise", do: "loudest = event.level" }] },
  };
  mount(agent, "Root", { id: "Hear", link: "ear.statewood.json" }, { links: { "ear.statewood.json": ear } });
  group.send("noise", { level: 3 });
  group.tick(1);
  expect(agent.blackboard.loudest).toBe(3);
});

test("an agent that has been removed cannot be reset, since nothing would tick it", () => {
  const group = load(IDLE).group();
  const agent = group.spawn();
  group.remove(agent);
  expect(() => agent.reset()).toThrow("removed from its group");
  expect(agent.status).toBe("stopped");
});

test("a listener that was added twice is ended one at a time, and may end others while they are called", () => {
  const agent = load({ statewood: 1, root: { id: "Root", children: [{ id: "A" }] } }).spawn();
  const heard = vi.fn();
  const ends = [agent.onChange(() => ends[2]()), agent.onChange(heard), agent.onChange(heard)];
  agent.goTo("A");
  agent.goTo("A");
  ends[1]();
  ends[1]();
  agent.goTo("A");
  expect(heard).toHaveBeenCalledTimes(3);
});
