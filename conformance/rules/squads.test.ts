import { describe, expect, test } from "vitest";
import { createSquad, GraphError, load, mount, swap, unmount } from "../../src/runtime/index.ts";
import { action, decorator, graph, launch, on, state } from "./testing/rig.ts";

const CLAIMS = { attack: { limit: 1 }, cover: { limit: 1 } };
const v2 = (root, keys = {}) => graph(root, { statewood: 2, claims: CLAIMS, ...keys });
const member = (source, squad, spawn = {}) => launch(source, { spawn: { squad, ...spawn } });

const fighter = (attack = {}, keys = {}) =>
  v2(
    state(
      "Root",
      state("Idle", on("go", "Attack", { do: "log('do')" })),
      state("Attack", { claim: "attack", ...attack }, on("rest", "Idle")),
    ),
    keys,
  );
const FIGHTER = fighter();

/** Whether a newcomer finds a place. It gives the place back. */
function hasPlace(squad, claim = "attack") {
  const { agent } = member(fighter({ claim }), squad);
  const { moved } = agent.goTo("Attack");
  agent.stop();
  return moved;
}

function holder(source = FIGHTER) {
  const squad = createSquad();
  const run = member(source, squad);
  run.send("go");
  expect(hasPlace(squad)).toBe(false);
  return { squad, run, agent: run.agent };
}

const shared = (variables, root = state("Root")) =>
  v2(root, {
    blackboard: Object.fromEntries(Object.entries(variables).map(([name, each]) => [name, { shared: true, ...each }])),
  });

describe("shared variables", () => {
  const RED = shared({ alarm: { type: "number", default: 1 } }, state("Root", { update: "alarm += 1" }));

  test.each([false, true])("one group has members of two squads and of its own (interpret: %s)", (interpret) => {
    const group = load(RED, { previews: true, host: { ask() {}, rate() {}, boom() {}, work() {} }, interpret }).group();
    const [first, second] = [createSquad(), createSquad()];
    const agents = [first, second, undefined, first, undefined, first].map((squad) => group.spawn({ squad }));
    group.tick(1);
    expect(agents.map(({ blackboard }) => blackboard.alarm)).toEqual([4, 2, 3, 4, 3, 4]);
    group.remove(agents[0]);
    expect(() => load(RED, { previews: true }).group().remove(agents[3])).toThrow("not in the group");
  });

  test("a const keeps the first default, and the game cannot write it, nor a name that nobody declares", () => {
    const squad = createSquad();
    for (const value of [3, 9]) member(shared({ most: { type: "number", const: true, default: value } }), squad);
    expect(squad.blackboard.most).toBe(3);
    expect(() => Object.assign(squad.blackboard, { most: 1 })).toThrow("is const");
    expect(() => Object.assign(squad.blackboard, { moost: 1 })).toThrow('Did you mean "most"?');
  });

  test("a member with another type is refused before anything changes, also at a restore, a swap or a mount", () => {
    const squad = createSquad();
    member(RED, squad);
    const wrong = shared({ extra: { type: "number" }, alarm: { type: "boolean" } });
    const loaded = load(wrong, { previews: true });
    const group = loaded.group();
    const { agent } = member(v2(state("Root", state("A"))), squad);
    const attempts = [
      () => group.spawn({ squad }),
      () => loaded.restore(loaded.spawn().snapshot(), { squad }),
      () => swap(agent, loaded),
      () => mount(agent, "Root", { id: "In", link: "in" }, { links: { in: wrong } }),
    ];
    for (const attempt of attempts)
      expect(attempt).toThrow(/^blackboard › alarm › type: .* is boolean in this graph, but number in the squad. Give/);
    expect([group.size, Object.keys(squad.blackboard), agent.leaves]).toEqual([0, ["alarm"], ["A"]]);
    expect(() => loaded.spawn({ squad: {} })).toThrow("createSquad");
  });

  test("a swap keeps the squad's values, follows a rename, and may change a type that no other member declares", () => {
    const squad = createSquad();
    const { agent } = member(RED, squad);
    squad.blackboard.alarm = 7;
    swap(agent, load(shared({ level: { type: "number" } }), { previews: true }), { renamed: { alarm: "level" } });
    expect(agent.blackboard.level).toBe(7);
    swap(agent, load(shared({ level: { type: "string", default: "high" } }), { previews: true }));
    expect(squad.blackboard.level).toBe("high");
  });

  test("a squad's snapshot has them, and restoring a member never overwrites one", () => {
    const source = shared({
      alarm: { type: "number" },
      foe: { type: "ref" },
      path: { type: "vector[]" },
      seen: { type: "flag" },
    });
    const squad = createSquad();
    const { agent, loaded } = member(source, squad);
    const foe = { id: 5 };
    Object.assign(squad.blackboard, { alarm: 1, seen: true });
    const early = agent.snapshot();
    Object.assign(squad.blackboard, { alarm: Infinity, foe, path: [[1, 2]] });
    const saved = JSON.parse(JSON.stringify(squad.snapshot({ saveRef: ({ id }) => id })));
    const again = createSquad(saved, { restoreRef: (id) => (id === 5 ? foe : null) });
    const values = { alarm: Infinity, foe, path: [[1, 2, 0]], seen: true };
    expect(loaded.restore(early, { squad: again }).blackboard).toMatchObject(values);
    expect({ ...again.blackboard }).toEqual(values);
    expect(createSquad(saved).mismatches.map(({ code }) => code)).toEqual(["lost-ref"]);
    expect(loaded.restore(early, { squad: createSquad() }).blackboard.alarm).toBe(1);
    for (const damaged of [early, null, { ...saved, variables: [{}] }])
      expect(() => createSquad(damaged)).toThrow(GraphError);
  });
});

describe("a claim", () => {
  const WITHOUT = load(fighter({ claim: undefined }), { previews: true });
  test.each([
    ["a transition", ({ run }) => run.send("rest")],
    ["stop", ({ agent }) => agent.stop()],
    ["reset", ({ agent }) => agent.reset()],
    ["finishing", ({ agent, run }) => [agent.finish("Root"), run.tick()]],
    [
      "a swap that drops the state",
      ({ agent }) => swap(agent, load(v2(state("Root")), { previews: true, onError() {} })),
    ],
    ["a swap that drops the claim", ({ agent }) => swap(agent, WITHOUT)],
    [
      "unmount",
      ({ agent }) => [
        swap(agent, load(v2(state("Root", state("Idle"), state("Attack", { claim: "attack" }))), { previews: true })),
        unmount(agent, "Attack"),
      ],
    ],
  ])("is given back by %s, even if exit throws", (_, end) => {
    const held = holder(fighter({ exit: "boom()" }));
    end(held);
    expect(hasPlace(held.squad)).toBe(true);
  });

  test("is given back by remove, and by a spawn that throws", () => {
    const squad = createSquad();
    const group = launch(FIGHTER).loaded.group();
    group.remove(group.spawn({ squad, start: "Attack" }));
    const { loaded } = launch(fighter({ enter: "boom()" }), { onError: undefined });
    expect(() => loaded.spawn({ squad, start: "Attack" })).toThrow("boom");
    expect(hasPlace(squad)).toBe(true);
  });

  test("is kept by a paused member and through a swap, and taken by a state that a swap gives one", () => {
    const { agent, squad } = holder();
    agent.pause();
    swap(agent, load(fighter({ enter: "n = 1" }), { previews: true }));
    expect(hasPlace(squad)).toBe(false);
    swap(agent, WITHOUT);
    swap(agent, load(FIGHTER, { previews: true }));
    expect(hasPlace(squad)).toBe(false);
    agent.stop();
    expect(hasPlace(squad)).toBe(true);
  });

  test("gives its key to a variable that a swap names, and only once", () => {
    const blackboard = { foe: { type: "ref" }, spot: { type: "ref" } };
    const source = (as?: string) => fighter({ claim: { name: "cover", key: "foe", as } }, { blackboard });
    const run = launch(source());
    run.send("go", { foe: "rock" });
    run.tick({ foe: "tree" });
    swap(run.agent, load(source("spot"), { previews: true }));
    expect(run.agent.blackboard.spot).toBe("rock");
    run.tick({ spot: "bush" });
    swap(run.agent, load(source("spot"), { previews: true }));
    expect(run.agent.blackboard.spot).toBe("bush");
  });

  test("keeps its key until the exit, and through a snapshot and a swap", () => {
    const source = fighter({ claim: { name: "cover", key: "foe" } }, { blackboard: { foe: { type: "ref" } } });
    const [rock, tree] = [{ id: 0 }, { id: 1 }];
    const run = launch(source);
    run.send("go", { foe: rock });
    run.tick({ foe: tree });
    const squad = createSquad();
    const saved = JSON.parse(JSON.stringify(run.agent.snapshot({ saveRef: ({ id }) => id })));
    swap(run.loaded.restore(saved, { squad, restoreRef: (id) => [rock, tree][id] }), load(source, { previews: true }));
    expect([rock, tree].map((foe) => member(source, squad).send("go", { foe }) !== "")).toEqual([false, true]);
  });
});

test.each([
  [
    fighter({ claim: "atack" }),
    'Attack › claim: unknown claim "atack". Declare it, or correct the name. Did you mean "attack"?',
  ],
  [
    { statewood: 1, root: { id: "R", tree: decorator("claim", { claim: "attack" }, action("hit")) } },
    "needs version 2",
  ],
  [
    v2({
      id: "R",
      tree: decorator(
        "each",
        { each: "e", in: "[1]" },
        decorator("claim", { claim: { name: "cover", key: "e", as: "e" } }, action("hit")),
      ),
    }),
    '"e" cannot be assigned',
  ],
  [fighter({ canEnter: "taken('x')" }), 'unknown claim "x"'],
  [fighter({ canEnter: "taken(fromState)" }), "name of a claim, in quotes"],
  [fighter({ claim: { name: "cover", as: "n" } }), '"as" needs "key"'],
  [fighter({ claim: { name: "cover", key: "a", as: "n" } }), "expected number, but this is boolean"],
  [fighter({ claim: { name: "cover", key: "1", as: "q" } }), 'unknown variable "q"'],
  [fighter({ claim: { name: "cover", key: "[1]" } }), "a key is one value"],
  [
    fighter({}, { claims: { attack: { limit: "n" } } }),
    'claims › attack › limit: a limit can read only const and shared variables, and "n"',
  ],
  [fighter({}, { claims: { attack: { limit: "taken('attack') ? 1 : 2" } } }), '"taken" is neither'],
])("a graph with a wrong claim is refused (%#)", (source, message) => {
  expect(() => launch(source)).toThrow(message);
});
