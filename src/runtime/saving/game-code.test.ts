// What a snapshot does with all that game code holds for an agent.
import { describe, expect, test, vi } from "vitest";
import { load } from "../index.ts";

const json = (value) => JSON.parse(JSON.stringify(value));
const codesOf = (agent) => agent.mismatches.map(({ code, values }) => `${code} ${values.name ?? ""}`.trim());

describe("a bound instance with no save", () => {
  const GRAPH = { statewood: 1, blackboard: { foe: { type: "ref" } }, root: { id: "Root", children: [{ id: "Lit" }] } };

  function restored(Lit, { spawn = {}, saving = {}, restoring = {} } = {}) {
    let instance = null;
    class Seen extends Lit {
      update() {
        instance = this;
      }
    }
    const graph = load(GRAPH, { bind: { Lit: Seen } });
    const agent = graph.restore(json(graph.spawn(spawn).snapshot(saving)), restoring);
    agent.tick(1);
    return { instance, agent };
  }

  test("keeps its plain fields", () => {
    class Lit {
      seen = [];
      best = { score: 0, stale: true };
      goal = "home";
      report = () => this.left;
      enter() {
        Object.assign(this, { left: 3, far: Infinity, goal: undefined });
        this.seen.push({ at: [1, 2] });
        this.best.score = 5;
        delete this.best.stale;
      }
    }
    const { instance, agent } = restored(Lit);
    const { report, ...fields } = instance;
    expect(fields).toStrictEqual({
      seen: [{ at: [1, 2] }],
      best: { score: 5 },
      goal: undefined,
      left: 3,
      far: Infinity,
    });
    expect([report(), agent.mismatches]).toEqual([3, []]);
  });

  test("holds the game's own objects again, and never copies of them", () => {
    const [journal, foe, moods] = [[], { id: 7 }, { calm: { speed: 1 }, angry: { speed: 9 } }];
    const world = { journal };
    world.self = world;
    class Lit {
      constructor(ctx) {
        Object.assign(this, { ctx, journal, world, bag: ctx.owner.bag, mood: moods.calm });
      }
      enter(_, { owner, blackboard }) {
        Object.assign(this, { me: owner, foe: blackboard.foe, mood: moods.angry });
        journal.push("entered");
      }
    }
    const owner = { bag: { gold: 2 } };
    const { instance, agent } = restored(Lit, {
      spawn: { owner: { bag: { gold: 1 } }, blackboard: { foe } },
      saving: { saveRef: ({ id }) => id },
      restoring: { owner, restoreRef: (id) => id === 7 && foe },
    });
    for (const [name, held] of Object.entries({ journal, world, foe, me: owner, bag: owner.bag }))
      expect(instance[name], name).toBe(held);
    expect([instance.ctx.agent === agent, instance.mood.speed, moods.calm.speed, owner.bag.gold]).toEqual([
      true,
      9,
      1,
      2,
    ]);
    expect(agent.mismatches).toEqual([]);
  });

  test("finds the new owner's parts, and one object wherever it held one twice", () => {
    class Lit {
      list = [{ n: 1 }];
      enter(_, { owner }) {
        Object.assign(this, { stats: owner.body.stats, home: owner.home, all: this.list, current: this.list[0] });
        this.byName = new Map([["first", this.current]]);
        this.seen = new Set([1, Infinity]);
      }
    }
    const owner = { body: { stats: { hp: 1 } } };
    const spawn = { owner: { body: { stats: { hp: 1 } }, home: [1, 2] } };
    const { instance, agent } = restored(Lit, { spawn, restoring: { owner } });
    const { stats, all, list, current, byName } = instance;
    expect([stats === owner.body.stats, all === list, current === list[0], byName.get("first") === current]).toEqual(
      Array(4).fill(true),
    );
    expect([instance.home, instance.seen, agent.mismatches]).toEqual([[1, 2], new Set([1, Infinity]), []]);
  });

  test("finds a part of the owner in a list, and lists one that is not as it was", () => {
    class Lit {
      enter(_, { owner }) {
        Object.assign(this, { weapon: owner.weapons[0], path: owner.path });
      }
    }
    const owner = { weapons: [{ ammo: 8 }], path: [] };
    const { instance, agent } = restored(Lit, {
      spawn: { owner: { weapons: [{ ammo: 8 }], path: [1, 2] } },
      restoring: { owner },
    });
    expect([instance.weapon === owner.weapons[0], codesOf(agent)]).toEqual([true, ["owner-differs path"]]);
  });

  test("does nothing to the agent a second time by being constructed", () => {
    class Lit {
      constructor(ctx) {
        ctx.blackboard.foe = "first";
        this.phase = ctx.random();
        ctx.agent.send("hello");
        ctx.after(9, "boom");
      }
    }
    const graph = load(GRAPH, { bind: { Lit } });
    const agent = graph.spawn();
    agent.blackboard.foe = "second";
    agent.tick(1);
    expect(graph.restore(agent.snapshot()).snapshot()).toEqual(agent.snapshot());
  });

  test("leaves what nothing could keep as the constructor made it, and lists it", () => {
    class Lit {
      pixels = new Uint8Array(1);
      step = () => "first";
      enter() {
        this.since = new Date();
        this.step = () => "second";
      }
    }
    const { instance, agent } = restored(Lit, { saving: { saveRef: (actor) => actor.body.id } });
    expect([instance.pixels, instance.step(), "since" in instance]).toEqual([new Uint8Array(1), "first", false]);
    expect(codesOf(agent)).toEqual(["lost-ref this.pixels", "lost-ref this.step", "lost-ref this.since"]);
  });

  test("is listed if it has private fields, and so is one with a save and no restore", () => {
    class Private {
      #left = 0;
      enter() {
        return ++this.#left;
      }
    }
    class Saving {
      save = () => 1;
    }
    for (const Lit of [Private, Saving]) expect(codesOf(restored(Lit).agent)).toEqual(["lost-fields"]);
    class Mangled {
      save = () => ({ best: Infinity });
      restore() {}
    }
    expect(codesOf(restored(Mangled).agent)).toEqual(["not-json"]);
  });

  test("is not an object that serves every agent", () => {
    const Lit = { count: 0, update: () => void Lit.count++ };
    const graph = load(GRAPH, { bind: { Lit } });
    const agent = graph.spawn();
    const snapshot = agent.snapshot();
    agent.tick(1);
    graph.restore(snapshot);
    expect(Lit.count).toBe(1);
  });
});

describe("a task", () => {
  const GRAPH = {
    statewood: 1,
    blackboard: { pack: { type: "ref[]" } },
    host: { hit: { params: { foe: "ref" }, returns: "task" } },
    root: { id: "Root", task: "hit(pack[0])" },
  };

  test("finds in its data the very objects that the agent holds, and its owner", () => {
    const pack = [{ id: 0 }, { id: 1 }];
    pack[0].friend = pack[0];
    const owner = {};
    let data = null;
    const hit = (ctx, foe) => {
      ctx.data ??= { foe, deep: [{ next: ctx.blackboard.pack[1] }], me: ctx.owner };
      ({ data } = ctx);
      return "running";
    };
    const graph = load(GRAPH, { host: { hit } });
    const agent = graph.spawn({ owner: {}, blackboard: { pack } });
    agent.tick(1);
    const back = graph.restore(json(agent.snapshot({ saveRef: ({ id }) => id })), {
      owner,
      restoreRef: (id) => pack[id],
    });
    back.tick(1);
    expect([data.foe === pack[0], data.deep[0].next === pack[1], data.me === owner, back.mismatches]).toEqual([
      true,
      true,
      true,
      [],
    ]);
  });

  const never = () => new Promise(() => {});
  test.each([
    ["an async function", async () => never(), true],
    ["a function that gives a promise", never, true],
    ["an object with start and no resume", { start() {} }, true],
    ["an object with resume", { start() {}, resume() {} }, false],
    ["an object that is only polled", { update() {} }, false],
    ["a function that is polled", () => "running", false],
  ])("that is %s is listed only if it starts again", (_, hit, restarts) => {
    const graph = load(GRAPH, { host: { hit } });
    const agent = graph.spawn();
    agent.tick(1);
    const twice = graph.restore(graph.restore(json(agent.snapshot())).snapshot());
    expect(codesOf(twice)).toEqual(restarts ? ["task-restarts hit"] : []);
  });
});

describe.each([false, true])("with interpret: %s, a delayed", (interpret) => {
  const bomb = (keys) => ({
    statewood: 1,
    blackboard: { size: { type: "number" } },
    events: { boom: { payload: { size: "number", by: "ref" } } },
    host: { fuse: {}, burn: { returns: "task" } },
    root: {
      id: "Root",
      next: "stay",
      children: [
        { id: "Lit", ...keys, transitions: [{ event: "boom", to: "Gone", do: "size = event.size" }] },
        { id: "Gone" },
      ],
    },
  });

  test("event is kept, and arrives in the same tick", () => {
    function fuse(ctx) {
      ctx.after(1, "boom", { size: 9 })();
      ctx.after(3, "boom", { size: 4, by: "me" });
    }
    const graph = load(bomb({ enter: "fuse()" }), { interpret, host: { fuse, burn() {} } });
    const agent = graph.spawn();
    agent.tick(1);
    const back = graph.restore(json(graph.restore(json(agent.snapshot())).snapshot()));
    const run = (each) => [1, 2, 3].map(() => each.tick(1) ?? `${each.path} ${each.blackboard.size}`);
    expect([run(agent), run(back), back.mismatches]).toEqual([...Array(2).fill(["Lit 0", "Lit 0", "Gone 4"]), []]);
  });

  const wait = (ctx) => void ctx.after(5, () => {});
  test.each([
    ["a host function", { enter: "fuse()" }, { host: { fuse: wait } }, true],
    ["a task that has ended", { task: "burn()" }, { host: { burn: wait } }, true],
    ["bound code", {}, { bind: { Lit: { enter: (_, ctx) => wait(ctx) } } }, true],
    [
      "bound code with restore",
      {},
      { bind: { Lit: { enter: (_, ctx) => wait(ctx), restore: (_, ctx) => wait(ctx) } } },
      false,
    ],
    ["a task with resume", { task: "burn()" }, { host: { burn: { start: wait, resume: wait } } }, false],
  ])("call from %s is an error at the save only if nothing can bring it back", (_, keys, options, isLost) => {
    const onError = vi.fn();
    const graph = load(bomb(keys), { ...options, host: { fuse() {}, burn() {}, ...options.host }, interpret, onError });
    const agent = graph.spawn();
    agent.tick(1);
    const back = graph.restore(json(agent.snapshot()));
    const told = onError.mock.calls.map(([{ node, message }]) => [
      node,
      message.includes('ctx.after(seconds, "name")'),
    ]);
    expect([told, codesOf(back)]).toEqual(isLost ? [[["Lit", true]], ["lost-callback after"]] : [[], []]);
  });
});

test("a delayed call that bound code's restore does not ask for again is listed", () => {
  const options = {
    host: { fuse: (ctx) => void ctx.after(1, () => {}) },
    bind: { Root: { enter() {}, restore() {} } },
  };
  const graph = load({ statewood: 1, host: { fuse: {} }, root: { id: "Root", enter: "fuse()" } }, options);
  expect(codesOf(graph.restore(graph.spawn().snapshot()))).toEqual(["lost-callback after"]);
});

test("a waiting event that the graph no longer handles is listed", () => {
  const hearing = (event) => load({ statewood: 1, root: { id: "Root", listen: [{ event, do: "log(1)" }] } });
  const agent = hearing("hit").spawn();
  for (const name of ["hit", "footstep"]) agent.send(name);
  expect(codesOf(hearing("struck").restore(agent.snapshot()))).toEqual(["no-longer-fits hit"]);
});

test("a clean-up that nothing registers again is listed", () => {
  const host = { hold: (ctx) => ctx.onExit(() => {}) };
  const graph = load({ statewood: 1, host: { hold: {} }, root: { id: "Root", enter: "hold()" } }, { host });
  expect(codesOf(graph.restore(graph.spawn().snapshot()))).toEqual(["lost-callback onExit"]);
});

test("another variant is listed, either way round", () => {
  const source = { statewood: 1, variants: { Boss: {}, Elite: {} }, root: { id: "Root" } };
  const names = [undefined, "Boss", "Elite"];
  for (const from of names) {
    const snapshot = json(load(source, { variant: from }).spawn().snapshot());
    for (const to of names)
      expect(codesOf(load(source, { variant: to }).restore(snapshot))).toEqual(from === to ? [] : ["other-variant"]);
  }
});

test("a member that is restored among others leaves their shared values alone, and sees no old flag", () => {
  const graph = load({
    statewood: 1,
    blackboard: {
      kills: { type: "number", shared: true },
      alarm: { type: "flag", shared: true },
      woken: { type: "number" },
    },
    root: { id: "Root", children: [{ id: "Rest", transitions: [{ to: "Rest", when: "alarm", do: "woken++" }] }] },
  });
  const group = graph.group();
  const [stays, leaves] = [group.spawn(), group.spawn()];
  Object.assign(stays.blackboard, { kills: 2, alarm: true });
  const snapshots = [stays, leaves].map((agent) => json(agent.snapshot()));
  group.remove(leaves);
  Object.assign(stays.blackboard, { kills: 50, alarm: true });
  group.tick(1);
  group.restore(snapshots[1]);
  const anew = graph.group();
  for (const snapshot of snapshots) anew.restore(snapshot);
  const values = [group, anew].map(
    (each) => each.tick(1) ?? [...each].map(({ blackboard }) => `${blackboard.kills} ${blackboard.woken}`),
  );
  expect(values).toEqual([
    ["50 1", "50 0"],
    ["2 1", "2 1"],
  ]);
});

test("a function that is bound has nothing to save, and so loses nothing", () => {
  const loaded = load({ statewood: 2, root: { id: "Root" } }, { bind: { Root: () => undefined } });
  const agent = loaded.spawn();
  agent.tick(1);
  const offered = [];
  const saved = agent.snapshot({ saveRef: (ref) => void offered.push(ref) });
  expect([offered, loaded.restore(saved).mismatches]).toEqual([[], []]);
});
