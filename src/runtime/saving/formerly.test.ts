import { describe, expect, test } from "vitest";
import { fileForGame } from "../../formats/statewood/game.ts";
import { createSquad, load, swap } from "../index.ts";

const graph = (children, rest = {}) => ({ statewood: 2, ...rest, root: { id: "Root", children } });
const state = (id, ...formerly) => ({ id, ...(formerly.length > 0 && { formerly }) });
const number = (...formerly) => ({ type: "number", formerly });
const saved = (agent) => JSON.parse(JSON.stringify(agent.snapshot()));

const WAYS = {
  restore: (agent, next, options) => load(next).restore(saved(agent), options),
  "restore from an export": (agent, next, options) => load(fileForGame(next)).restore(saved(agent), options),
  swap(agent, next, options) {
    swap(agent, load(next), options);
    return agent;
  },
};

describe.each(Object.entries(WAYS))("%s", (_, carry) => {
  const leavesAfter = (old, start, next, options) => carry(load(old).spawn({ start }), next, options).leaves;

  test("follows a state and a variable through two renames, and leaves a context of the old name alone", () => {
    const old = graph([state("Idle"), { id: "Dead", context: { hp: 1 }, enter: "hp = 7" }], {
      blackboard: { hp: number() },
    });
    const next = graph(
      [state("Idle"), { ...state("Ghost", "Dead", "Corpse"), context: { hp: 1 }, enter: "life = 0" }],
      {
        blackboard: { life: number("hp", "health") },
      },
    );
    const agent = carry(load(old).spawn({ start: "Dead", blackboard: { hp: 3 } }), next);
    expect([agent.leaves, agent.blackboard.life, agent.context("Ghost").hp]).toEqual([["Ghost"], 3, 7]);
    expect(agent.mismatches).toEqual([]);
  });

  test("follows a variable of a context, in a node that was renamed too, and tells it from a new one of its old name", () => {
    const holding = (node, context, enter) => graph([{ ...node, context, enter }]);
    const first = holding(state("Fight"), { n: 0 }, "n = 7");
    const second = holding(state("Duel", "Fight"), { swings: number("n"), n: 0 }, "n = 2");
    const third = holding(state("Duel", "Fight"), { blows: number("n", "swings"), n: 0 }, "n = 2");
    const old = carry(load(first).spawn(), second);
    expect([old.context("Duel").swings, old.context("Duel").n, old.mismatches]).toEqual([7, 0, []]);
    const recent = carry(load(second).spawn(), third).context("Duel");
    expect([recent.blows, recent.n]).toEqual([0, 2]);
  });

  test("prefers it to a look-alike in the old place, and `renamed` to both", () => {
    const old = graph([state("Idle"), state("Dead")]);
    const next = graph([state("Idle"), state("Twin"), { ...state("Corpse", "Dead"), enter: "log('x')" }]);
    expect(leavesAfter(old, "Dead", next)).toEqual(["Corpse"]);
    expect(leavesAfter(old, "Dead", next, { renamed: { Dead: "Twin" } })).toEqual(["Twin"]);
    const older = graph([state("Idle"), state("Slain")]);
    expect(leavesAfter(older, "Slain", next, { renamed: { Slain: "Dead" } })).toEqual(["Corpse"]);
  });

  test("tells the old bearer of a name from the new one", () => {
    const first = graph([state("Idle"), state("Dead")]);
    const second = graph([state("Idle"), state("Corpse", "Dead"), state("Dead")]);
    const third = graph([state("Idle"), state("Corpse", "Dead"), state("Dead"), state("More")]);
    const fourth = graph([state("Idle"), state("New"), state("Corpse", "Dead"), state("Ghost", "Dead")]);
    expect(leavesAfter(first, "Dead", third)).toEqual(["Corpse"]);
    expect(leavesAfter(second, "Dead", third)).toEqual(["Dead"]);
    expect(leavesAfter(second, "Dead", fourth)).toEqual(["Ghost"]);
  });

  test("follows neither of two equal claims", () => {
    const next = graph([state("Idle"), { id: "Other", enter: "log('x')" }, state("A", "Dead"), state("B", "Dead")]);
    expect(leavesAfter(graph([state("Idle"), state("Dead")]), "Dead", next)).toEqual(["Idle"]);
  });

  test("exchanges two names once", () => {
    const old = graph([state("A"), state("B")], { blackboard: { a: number(), b: number() } });
    const exchanged = (...more) =>
      graph([state("B", "A"), state("A", "B"), ...more], { blackboard: { b: number("a"), a: number("b") } });
    let agent = load(old).spawn({ start: "A", blackboard: { a: 1, b: 2 } });
    for (const next of [exchanged(), exchanged(state("C"))]) {
      agent = carry(agent, next);
      expect([agent.leaves, { ...agent.blackboard }]).toEqual([["B"], { b: 1, a: 2 }]);
    }
  });

  const fight = (formerly) => ({
    history: "shallow",
    context: { hits: 0 },
    children: [state("Aim"), { id: "Strike", formerly, enter: "hits++" }],
  });
  const inner = { statewood: 2, root: { id: "Top", ...fight(["Strike"]) } };
  const link = (id, ...formerly) => ({ ...state(id, ...formerly), link: "f.json" });

  test("follows a state into the link that held it, though the file is linked twice and the name is in use again", () => {
    const old = graph([state("Idle"), { id: "Fight", ...fight() }]);
    const next = graph([state("Idle"), link("Spar"), link("Combat", "Fight"), state("Strike")], {
      graphs: { "f.json": inner },
    });
    const agent = carry(load(old).spawn({ start: "Strike" }), next);
    expect([agent.leaves, agent.context("Combat/Top").hits, agent.mismatches]).toEqual([["Combat/Strike"], 1, []]);
  });

  test("follows a state out of a link", () => {
    const old = graph([state("Idle"), link("Fight")], { graphs: { "f.json": inner } });
    const agent = carry(
      load(old).spawn({ start: "Fight/Strike" }),
      graph([state("Idle"), { id: "Fight", ...fight(["Fight/Strike"]) }]),
    );
    expect([agent.leaves, agent.context("Fight").hits, agent.mismatches]).toEqual([["Strike"], 1, []]);
  });

  test("follows a rename inside a linked file, which does not take its caller's state of that name", () => {
    const using = (rest) =>
      graph([state("Walk"), state("Idle"), link("L")], { graphs: { "f.json": graph([state("First"), rest]) } });
    const next = using({ ...state("Rest", "Idle"), enter: "log('x')" });
    expect(leavesAfter(using(state("Idle")), "L/Idle", next)).toEqual(["L/Rest"]);
    expect(leavesAfter(using(state("Idle")), "Idle", next)).toEqual(["Idle"]);
  });

  test("keeps a running branch that moves into a link, and out again", () => {
    const branch = (prefix) => ({
      id: "Steps",
      kind: "sequence",
      formerly: [`${prefix}Steps`],
      children: [
        { id: "Count", kind: "action", enter: "starts++" },
        { id: "Wait", kind: "wait", seconds: 4, formerly: [`${prefix}Wait`] },
      ],
    });
    const blackboard = { starts: number(), done: number() };
    const around = (first, graphs) => {
      const children = [first, { id: "End", kind: "action", enter: "done++" }];
      return {
        statewood: 2,
        blackboard,
        graphs,
        root: { id: "Root", tree: { id: "All", kind: "sequence", children } },
      };
    };
    const part = { statewood: 2, blackboard, root: { id: "Root", tree: branch("") } };
    let agent = load(around(branch(""))).spawn();
    agent.tick(1);
    for (const next of [
      around({ id: "Steps", kind: "link", link: "p.json" }, { "p.json": part }),
      around(branch("Steps/")),
    ]) {
      agent = carry(agent, next);
      agent.tick(1);
      expect([{ ...agent.blackboard }, agent.mismatches]).toEqual([{ starts: 1, done: 0 }, []]);
    }
    agent.tick(1);
    agent.tick(1);
    expect({ ...agent.blackboard }).toEqual({ starts: 1, done: 1 });
  });
});

test("a swap knows a node and a variable by an old name that both graphs list, or that one has back", () => {
  const named = (id, name, ...formerly) =>
    graph([state("Idle"), { ...state(id, ...formerly), label: id }], { blackboard: { [name]: number(...formerly) } });
  const agent = load(named("B", "b", "a")).spawn({ start: "B", blackboard: { b: 4 } });
  swap(agent, load(named("C", "c", "a")));
  expect([agent.leaves, agent.blackboard.c]).toEqual([["C"], 4]);
  swap(agent, load(named("a", "a")));
  expect([agent.leaves, agent.blackboard.a]).toEqual([["a"], 4]);
});

test("a saved squad gives a renamed shared variable to its members", () => {
  const sharing = (name, ...formerly) =>
    load(graph([state("Idle")], { blackboard: { [name]: { ...number(...formerly), shared: true } } }));
  const squad = createSquad();
  sharing("alarm").spawn({ squad }).blackboard.alarm = 3;
  expect(sharing("alert", "alarm").spawn({ squad: createSquad(squad.snapshot()) }).blackboard.alert).toBe(3);
});

test("in a file of version 1 it does nothing", () => {
  const old = load(graph([state("Idle"), state("Dead")])).spawn({ start: "Dead" });
  const next = graph([state("Idle"), state("Corpse", "Dead")], { statewood: 1 });
  expect(load(next).restore(saved(old)).leaves).toEqual(["Idle"]);
});
