import { describe, expect, test } from "vitest";
import { createSquad, GraphError, load, mount, swap, unmount } from "../../src/runtime/index.ts";
import { action, busy, composite, decorator, graph, launch, on, PARALLEL, state } from "./testing/rig.ts";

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
  const BLUE = shared({ spot: { type: "vector" }, alarm: { type: "number", default: 50 } });

  test("have one value for members of any graphs, and the first to declare one gives its default", () => {
    const squad = createSquad();
    const [red, blue] = [member(RED, squad), member(BLUE, squad)];
    expect({ ...squad.blackboard }).toEqual({ alarm: 1, spot: [0, 0, 0] });
    red.tick();
    member(BLUE, squad);
    expect([blue.agent.blackboard.alarm, squad.blackboard.alarm]).toEqual([2, 2]);
    squad.blackboard.alarm = 10;
    red.tick();
    expect(blue.agent.blackboard.alarm).toBe(11);
  });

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

  test("each member sees a flag once, and a newcomer does not see one that has been seen", () => {
    const source = shared({ seen: { type: "flag" } }, state("Root", { update: "log(seen)" }));
    const squad = createSquad();
    const [first, second] = [member(source, squad), member(source, squad)];
    squad.blackboard.seen = true;
    expect([first.ticks(2), member(source, squad).tick(), second.ticks(2)]).toEqual([
      ["true", "false"],
      "false",
      ["true", "false"],
    ]);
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

describe("tell", () => {
  const teller = (type = "number") =>
    v2(state("Root", { listen: [{ event: "alarm", do: "log('heard', event.level)" }] }), {
      events: { alarm: { payload: { level: type } } },
    });
  const SHOUTER = { ...teller(), root: { ...teller().root, sense: "if (a) { tell('alarm', 3); a = false }" } };

  test("reaches every other member in its next tick, whatever its graph, and nobody else", () => {
    const squad = createSquad();
    const [shouter, mate, sleeper] = [SHOUTER, teller(), teller()].map((each) => member(each, squad));
    const [deaf, stranger] = [member(FIGHTER, squad), member(teller(), createSquad())];
    sleeper.agent.pause();
    expect(shouter.ticks(2, { a: true })).toEqual(["", ""]);
    expect([mate.drain(), ...mate.ticks(2), deaf.tick(), stranger.tick()]).toEqual(["", "heard 3", "", "", ""]);
    sleeper.agent.resume();
    expect(sleeper.tick()).toBe("heard 3");
  });

  test("in a group reaches those that were given no squad, and alone does nothing", () => {
    const { loaded, drain, tick } = launch(SHOUTER);
    expect(tick({ a: true })).toBe("");
    const group = loaded.group();
    const agents = [{}, { blackboard: { a: true } }, {}, { squad: createSquad() }].map((each) => group.spawn(each));
    drain();
    group.tick(1);
    expect(drain()).toBe("heard 3");
    agents[0].tick(1);
    expect(drain()).toBe("heard 3");
  });

  test("reaches a member again after its reset, and one that was restored", () => {
    const squad = createSquad();
    const [shouter, mate] = [member(SHOUTER, squad), member(teller(), squad)];
    const copy = mate.loaded.restore(mate.agent.snapshot(), { squad });
    mate.agent.reset();
    mate.drain();
    shouter.tick({ a: true });
    copy.tick(1);
    expect(mate.tick()).toBe("heard 3 heard 3");
  });

  test("a field that the listener declares with another type is an error of the teller's", () => {
    const squad = createSquad();
    const [shouter, mate] = [member(SHOUTER, squad), member(teller("string"), squad)];
    expect([shouter.tick({ a: true }), mate.tick()]).toEqual(["!", "heard "]);
    expect(shouter.errors[0].problem.code).toBe("told-wrong-type");
  });
});

describe("a claim", () => {
  test("lets in only so many, in a squad or a group, and counts only the others", () => {
    const source = fighter({}, { claims: { attack: { limit: 2 } } });
    const { loaded } = launch(source);
    const [squad, group] = [createSquad(), loaded.group()];
    for (const spawn of [() => loaded.spawn({ squad }), () => group.spawn()]) {
      const agents = [spawn(), spawn(), spawn()];
      expect(agents.map((each) => each.goTo("Attack").reason)).toEqual([undefined, undefined, "claim"]);
      expect(agents[0].goTo("Attack").moved).toBe(true);
    }
    expect([1, 2, 3].map(() => loaded.spawn().goTo("Attack").moved)).toEqual([true, true, true]);
  });

  test("is tested after canEnter and before do, and is held from before enter until after exit", () => {
    const squad = createSquad();
    const claim = { name: "attack", key: "rate('key', n)", as: "m" };
    const source = fighter(
      { claim, canEnter: "ask('can', true)", enter: "log(m, free())", exit: "log(free())" },
      { host: { free: { returns: "boolean" } } },
    );
    const run = launch(source, {
      spawn: { squad },
      host: { free: () => hasPlace(squad, { name: "attack", key: "4" }) },
    });
    expect(run.send("go", { n: 4 })).toBe("?can ?key -Idle do +Attack 4 false");
    expect(run.send("rest", { n: 5 })).toBe("-Attack false +Idle");
    expect(hasPlace(squad, { name: "attack", key: "4" })).toBe(true);
  });

  test("cannot be snatched by a member that game code runs between the test and the entry", () => {
    const squad = createSquad();
    const root = state(
      "Root",
      state("Idle", { exit: "log(free())" }, on("go", "Attack")),
      state("Attack", { claim: "attack" }),
    );
    const run = launch(v2(root, { host: { free: { returns: "boolean" } } }), {
      spawn: { squad },
      host: { free: () => hasPlace(squad) },
    });
    expect(run.send("go")).toBe("-Idle false +Attack");
  });

  test("is not taken by a selection that backs out", () => {
    const squad = createSquad();
    const tried = state(
      "Tried",
      { claim: { name: "attack", key: "7", as: "n" } },
      state("Shut", { canEnter: "false" }),
    );
    const { agent } = member(v2(state("Root", tried, state("Other"))), squad);
    expect([agent.leaves, agent.blackboard.n, hasPlace(squad, { name: "attack", key: "7" })]).toEqual([
      ["Other"],
      0,
      true,
    ]);
  });

  test("counts a member once, until the last of its regions and nested states has left", () => {
    const region = (id) =>
      state(
        id,
        state(`${id}1`, { claim: "attack" }, state(`${id}In`, { claim: "attack" }), on(id, `${id}2`)),
        state(`${id}2`),
      );
    const source = v2(state("Root", PARALLEL, region("L"), region("R")));
    const squad = createSquad();
    const run = member(source, squad);
    expect(run.agent.leaves).toEqual(["LIn", "RIn"]);
    expect(member({ ...source, claims: { attack: { limit: 2 } } }, createSquad()).agent.leaves).toEqual(["LIn", "RIn"]);
    run.send("L");
    expect(hasPlace(squad)).toBe(false);
    run.send("R");
    expect(hasPlace(squad)).toBe(true);
  });

  test.each([
    ["vec(1, 2)", "vec(1, 1 + 1)", "vec(2, 1)"],
    ["0", "-0", "1"],
    ["'rock'", "'ro' + 'ck'", "'tree'"],
  ])("has places of its own for the key %s", (key, same, other) => {
    const squad = createSquad();
    member(fighter({ claim: { name: "cover", key } }), squad).send("go");
    const keys = [same, other, "null"];
    expect(keys.map((each) => hasPlace(squad, { name: "cover", key: each }))).toEqual([false, true, false]);
    expect([hasPlace(squad, "cover"), hasPlace(squad, { name: "attack", key })]).toEqual([true, true]);
  });

  test("whose key throws is not enterable", () => {
    expect(launch(fighter({ claim: { name: "cover", key: "boom()" } })).send("go")).toBe("!");
  });

  test("has a limit that the asker works out at each test, and lowering it evicts no one", () => {
    const keys = {
      claims: { attack: { limit: "most + bonus" } },
      blackboard: { most: { type: "number", shared: true, default: 1 }, bonus: { type: "number", const: true } },
    };
    const squad = createSquad();
    const runs = [0, 0, 1].map((bonus) => member(fighter({}, keys), squad, { blackboard: { bonus } }));
    expect(runs.map((run) => run.send("go") !== "")).toEqual([true, false, true]);
    squad.blackboard.most = 0;
    expect(runs.map((run) => run.tick() + run.agent.path)).toEqual(["Attack", "Idle", "Attack"]);
  });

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

  test("is taken whatever the limit by start, a forced goTo and restore, and by the root", () => {
    const { squad, run } = holder();
    const forced = member(FIGHTER, squad).agent;
    forced.goTo("Attack", { force: true });
    const rooted = member(v2(state("Attack", { claim: "attack" })), squad).agent;
    const others = [
      member(FIGHTER, squad, { start: "Attack" }).agent,
      forced,
      run.loaded.restore(run.agent.snapshot(), { squad }),
      rooted,
    ];
    expect(others.map(({ path }) => path)).toEqual(Array(4).fill("Attack"));
    for (const each of [run.agent, ...others]) {
      expect(hasPlace(squad)).toBe(false);
      each.stop();
    }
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

  test("never has its holder evicted by reacting, and lets a waiting member in when it is free", () => {
    const source = v2(state("Root", { reactive: true }, state("Attack", { claim: "attack" }), state("Circle")));
    const squad = createSquad();
    const [first, second] = [member(source, squad), member(source, squad)];
    const intruder = member(source, squad, { start: "Attack" });
    expect([first.tick(), second.tick(), intruder.tick()]).toEqual(["", "", ""]);
    first.agent.stop();
    intruder.agent.stop();
    expect(second.tick()).toBe("-Circle +Attack");
  });

  test("taken says whether others hold every place", () => {
    const attack = { claim: { name: "cover", key: "n" } };
    const source = fighter(attack);
    source.root.update = "log(taken('cover', 1), taken('cover', 2), taken('attack'))";
    const { squad } = holder();
    const [first, second] = [member(source, squad), member(source, squad)];
    first.send("go", { n: 1 });
    expect([first.tick(), second.tick()]).toEqual(["false false true", "true false true"]);
  });

  test("crosses links, where the outer limit counts", () => {
    const outer = v2(state("Root", { link: "in" }), { claims: { attack: { limit: 0 } }, graphs: { in: FIGHTER } });
    expect(launch(outer).send("go")).toBe("");
  });
});

describe("the tree kind claim", () => {
  const tree = (child) =>
    v2(
      state("Root", {
        id: "T",
        tree: composite("selector", decorator("claim", { claim: "attack" }, child), action("else")),
      }),
    );

  test("holds one while its child runs, and fails if there is no place", () => {
    const squad = createSquad();
    const [first, second] = [member(tree(busy("hit", "a")), squad), member(tree(busy("hit")), squad)];
    expect([first.tick(), second.tick(), hasPlace(squad)]).toEqual(["+hit hit", "+else -else", false]);
    expect([first.tick({ a: true }), hasPlace(squad)]).toEqual(["hit -hit", true]);
  });

  test("is not tested again while it runs, is in snapshots, and is given back when it is aborted", () => {
    const [squad, next] = [createSquad(), createSquad()];
    const run = member(tree(busy("hit")), squad);
    run.tick();
    member(FIGHTER, squad, { start: "Attack" });
    expect(run.tick()).toBe("hit");
    const copy = run.loaded.restore(run.agent.snapshot(), { squad: next });
    expect(hasPlace(next)).toBe(false);
    copy.stop();
    expect(hasPlace(next)).toBe(true);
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
