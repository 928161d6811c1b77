import { describe, expect, test } from "vitest";
import { load, mount, swap, unmount } from "./index.ts";

const GRAPH = {
  statewood: 1,
  blackboard: { n: { type: "number" } },
  host: { fire: {} },
  root: {
    id: "Root",
    update: "fire()",
    children: [{ id: "Idle", transitions: [{ to: "Rest", event: "rest" }] }, { id: "Rest" }],
  },
};
const host = { fire() {} };
const GLOW = {
  links: { "glow.statewood.json": { statewood: 1, host: { glow: {} }, root: { id: "Glow", update: "glow()" } } },
  node: { id: "Burn", link: "glow.statewood.json" },
};
const saved = (agent) => JSON.parse(JSON.stringify(agent.snapshot()));
const codesOf = (agent) => agent.mismatches.map(({ code, values }) => `${code} ${values.name}`);

test("each host is the this of its own functions", () => {
  const gun = new (class Gun {
    #shots = 0;
    fire() {
      this.#shots++;
    }
    get shots() {
      return this.#shots;
    }
  })();
  class Lamp {
    #glows = 0;
    glow() {
      this.#glows++;
    }
    get glows() {
      return this.#glows;
    }
  }
  const group = load(GRAPH, { host: gun }).group();
  const lamps = [new Lamp(), new Lamp()];
  for (const lamp of lamps) {
    const agent = group.spawn();
    mount(agent, "Root", GLOW.node, { links: GLOW.links, host: lamp });
    mount(agent, "Root", { id: "Wave" }, { host: { wave() {} } });
    agent.goTo("Burn");
    group.tick(1);
  }
  expect([gun.shots, lamps.map(({ glows }) => glows)]).toEqual([3, [2, 1]]);
});

test("agents with the same mount share its plan, and go back to their group's when it is unmounted", () => {
  const group = load(GRAPH, { host }).group();
  const [first, second, third] = [group.spawn(), group.spawn(), group.spawn()];
  const { plan } = first;
  for (const agent of [first, second])
    mount(agent, "Root", { ...GLOW.node }, { links: GLOW.links, host: { glow() {} } });
  expect([first.plan === second.plan, first.plan === plan, third.plan === plan]).toEqual([true, false, true]);
  unmount(first, "Burn");
  expect([first.groupState === third.groupState, saved(first).mounts]).toEqual([true, undefined]);
});

test("a node is mounted as it was given, whatever the game does to that object later", () => {
  const graph = load(GRAPH, { host });
  const node = { id: "Hurt", enter: "n = 1" };
  const agents = [1, 2].map((n) => {
    const agent = graph.spawn();
    node.enter = `n = ${n}`;
    mount(agent, "Root", node);
    return agent;
  });
  const restored = agents.map((agent) => graph.restore(saved(agent)));
  for (const agent of [...agents, ...restored]) agent.goTo("Hurt");
  expect([...agents, ...restored].map(({ blackboard }) => blackboard.n)).toEqual([1, 2, 1, 2]);
});

describe("a snapshot", () => {
  function changed(graph = load(GRAPH, { host })) {
    const agent = graph.spawn();
    unmount(agent, "Rest");
    mount(agent, "Root", { id: "Rage", transitions: [{ to: "Idle", after: 2 }] }, { index: 0 });
    mount(agent, "Rage", { id: "Roar", update: "n++" });
    mount(agent, "Idle", { id: "Yawn" });
    agent.goTo("Roar");
    agent.tick(1);
    return agent;
  }

  test("keeps what was mounted and unmounted, in a group too", () => {
    const group = load(GRAPH, { host }).group();
    const back = group.restore(saved(changed()));
    expect([back.path, back.mismatches]).toEqual(["Rage › Roar", []]);
    group.tick(1);
    expect([back.path, back.blackboard.n]).toEqual(["Idle › Yawn", 2]);
    expect(() => back.goTo("Rest")).toThrow("unknown state");
    unmount(back, "Rage");
    expect(saved(back).mounts.added.map(({ node }) => node.id)).toEqual(["Yawn"]);
  });

  test("follows renames, and lists a mount that has lost its place", () => {
    const edited = load({ ...GRAPH, root: { id: "Root", children: [{ id: "Calm" }] } }, { host });
    const back = edited.restore(saved(changed()), { renamed: { Idle: "Calm" } });
    back.tick(1);
    expect([back.path, back.mismatches]).toEqual(["Calm › Yawn", []]);
    expect(codesOf(edited.restore(saved(changed())))).toEqual(
      expect.arrayContaining(["lost-mount Rage", "lost-mount Yawn"]),
    );
  });

  test("follows a renamed variable into mounted code, except where a mounted context hides it", () => {
    const agent = load(GRAPH, { host }).spawn();
    mount(agent, "Idle", { id: "Yawn", update: "n += 2", children: [{ id: "Own", context: { n: 0 } }] });
    mount(agent, "Own", { id: "Deep", update: "n += 100" });
    agent.goTo("Deep");
    const root = { id: "Root", children: [{ id: "Idle" }] };
    const edited = load({ ...GRAPH, blackboard: { count: { type: "number" } }, root }, { host });
    const back = edited.restore(saved(agent), { renamed: { n: "count" } });
    const before = back.blackboard.count;
    back.tick(1);
    expect([back.path, back.blackboard.count - before]).toEqual(["Idle › Yawn › Own › Deep", 2]);
    expect(saved(back).mounts.added[0].node).toMatchObject({
      update: "count += 2",
      children: [{ children: [{ update: "n += 100" }] }],
    });
  });

  test("takes the game code of a mount from the options, and says which is missing", () => {
    const graph = load(GRAPH, { host });
    const calls = [];
    const code = {
      host: { glow: () => calls.push("glow") },
      bind: { Burn: { update: () => void calls.push("bound") } },
    };
    const agent = graph.spawn();
    mount(agent, "Root", GLOW.node, { links: GLOW.links, ...code });
    agent.goTo("Burn");
    const back = graph.restore(saved(agent), code);
    back.tick(1);
    expect([calls, back.mismatches]).toEqual([["bound", "glow"], []]);
    expect(graph.restore(saved(graph.spawn()), code).mismatches).toEqual([]);
    expect(codesOf(graph.restore(saved(agent))).slice(0, 3)).toEqual([
      "lost-mounted-code glow",
      "lost-mounted-code Burn",
      "lost-mount Burn",
    ]);
  });
});

test("a swap of the group keeps what a member has mounted", () => {
  const group = load(GRAPH, { host }).group();
  const agent = group.spawn();
  mount(agent, "Idle", { id: "Yawn", update: "n++" });
  swap(group, load({ ...GRAPH, root: { id: "Root", update: "n += 10", children: [{ id: "Calm" }] } }, { host }));
  group.tick(1);
  expect([agent.path, agent.blackboard.n, agent.mismatches]).toEqual(["Calm › Yawn", 11, []]);
});

test("a mount cannot replace the code or the linked graph of another, and gives back the graph's own", () => {
  const calls = [];
  const firing = (name) => ({ host: { fire: () => calls.push(name) } });
  const agent = load(GRAPH, firing("own")).spawn();
  mount(agent, "Root", GLOW.node, { links: GLOW.links, host: { ...firing("sword").host, glow() {} } });
  expect(() => mount(agent, "Root", { id: "Bow" }, firing("bow"))).toThrow('already uses "fire"');
  const links = { "glow.statewood.json": { statewood: 1, root: { id: "Other" } } };
  expect(() => mount(agent, "Root", { ...GLOW.node, id: "Shine" }, { links })).toThrow(
    'already uses "glow.statewood.json"',
  );
  agent.tick(1);
  unmount(agent, "Burn");
  agent.tick(1);
  expect(calls).toEqual(["sword", "own"]);
});

test("the fields given to load read the types that a mount brings, through a swap and a restore", () => {
  const fields = {
    Actor: { hp: (actor) => actor.health, mana: (actor) => actor.magic },
    Item: { cost: (item) => item.price },
  };
  const graph = { ...GRAPH, statewood: 2, types: { Actor: { fields: { hp: "number" } } }, owner: "Actor" };
  const shop = {
    statewood: 2,
    types: { Actor: { fields: { mana: "number", held: "Item" } }, Item: { fields: { cost: "number" } } },
    owner: "Actor",
    blackboard: { n: { type: "number" } },
    root: { id: "Shop", update: "n += self.mana + self.held.cost" },
  };
  const owner = { health: 100, magic: 10, held: { price: 1 } };
  const loaded = () => load(graph, { host, fields });
  const agent = loaded().spawn({ owner });
  const node = { id: "Buy", link: "shop.statewood.json", update: "n += self.hp" };
  mount(agent, "Idle", node, { links: { "shop.statewood.json": shop } });
  agent.tick(1);
  swap(agent, loaded());
  agent.tick(1);
  const restored = loaded().restore(saved(agent), { owner });
  restored.tick(1);
  expect([agent.blackboard.n, restored.blackboard.n]).toEqual([222, 333]);
});
