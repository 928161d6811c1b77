import { describe, expect, test, vi } from "vitest";
import { keepTrace, load, mount, swap } from "../index.ts";

const TASK = { statewood: 1, host: { go: { returns: "task" } }, root: { id: "Root", task: "go()" } };
const ACTION = { statewood: 1, root: { id: "Root", tree: { id: "Act", kind: "action" } } };
const ASKING = {
  statewood: 1,
  host: { sees: { returns: "boolean" } },
  root: { id: "Root", children: [{ id: "Patrol", transitions: [{ to: "Chase", when: "sees()" }] }, { id: "Chase" }] },
};

describe.each([false, true])("with interpret: %s", (interpret) => {
  async function played(graph, options) {
    const errors = [];
    const agent = load(graph, { ...options, interpret, onError: ({ message }) => errors.push(message) }).spawn();
    agent.tick(1);
    await Promise.resolve();
    agent.tick(1);
    return { status: agent.status, path: agent.path, errors };
  }

  test.each(["error", "blocked", "pending", new Error("no path")])(
    "work that answers %s has failed, and says so",
    async (answer) => {
      const tasks = [
        () => answer,
        async () => answer,
        { start: () => answer },
        { start: async () => answer },
        { update: () => answer },
      ];
      const runs = [
        ...tasks.map((go) => played(TASK, { host: { go } })),
        played(ACTION, { bind: { Act: () => answer } }),
      ];
      for (const { status, errors } of await Promise.all(runs)) {
        expect(status).toBe("failure");
        expect(errors).toEqual([expect.stringMatching(/"(go|update)" returned .*, but it has to return .*"failure"/)]);
      }
    },
  );

  test('a promise cannot answer "running"', async () => {
    expect(await played(TASK, { host: { go: async () => "running" } })).toMatchObject({
      status: "failure",
      errors: [expect.anything()],
    });
  });

  test("what a short function returns by accident is no error", async () => {
    for (const answer of [0, 3, true, null, undefined, {}])
      expect(await played(TASK, { host: { go: () => answer } })).toMatchObject({ status: "success", errors: [] });
    const go = { start: () => "walk", update: () => "success" };
    expect(await played(TASK, { host: { go } })).toMatchObject({ status: "success", errors: [] });
  });

  test.each(["failure", "success", "running", "false", "FAILED", new Error("blind")])(
    "a condition that answers %s is false, and says so",
    async (answer) => {
      const bound = { host: { sees: () => true }, bind: { Chase: { canEnter: () => answer } } };
      for (const options of [{ host: { sees: () => answer } }, bound]) {
        const { path, errors } = await played(ASKING, options);
        expect([path, errors[0]]).toEqual(["Patrol", expect.stringMatching(/"(sees|canEnter)" returned .*a boolean/)]);
      }
    },
  );

  test("any other answer to a condition counts as it would in an if", async () => {
    for (const answer of ["goblin", {}, 1, 0, "", null])
      expect(await played(ASKING, { host: { sees: () => answer } })).toMatchObject({
        path: answer ? "Chase" : "Patrol",
        errors: [],
      });
  });

  test("text that grows too long is an error in that code alone", () => {
    const onError = vi.fn();
    const graph = {
      statewood: 1,
      blackboard: { text: { type: "string", default: "x" }, after: { type: "number" } },
      root: {
        id: "Root",
        update: "text = text + text",
        children: [{ id: "A", update: "after++", transitions: [{ to: "A", when: "tick > 35 and text + text == ''" }] }],
      },
    };
    const group = load(graph, { interpret, onError }).group();
    const agents = [group.spawn(), group.spawn()];
    for (let turn = 0; turn < 36; turn++) group.tick(1);
    expect(agents.map(({ blackboard }) => blackboard.after)).toEqual([36, 36]);
    expect(onError.mock.calls.slice(-2).map(([{ node, hook }]) => `${node} ${hook}`)).toEqual([
      "Root update",
      "A when",
    ]);
  });
});

describe("names that a game writes", () => {
  const GRAPH = {
    statewood: 1,
    blackboard: { hp: { type: "number", default: 10 }, 血量: { type: "number" } },
    events: { hit: { payload: { damage: "number", 伤害: "number" } } },
    host: { canSee: { returns: "boolean" }, moveTo: { returns: "task" } },
    root: { id: "Root", listen: [{ event: "hit", do: "hp -= event.damage" }], children: [{ id: "Idle" }] },
  };
  const loaded = load(GRAPH, { previews: true });

  function hpAfter(payload, blackboard = {}) {
    const agent = loaded.spawn({ blackboard });
    agent.send("hit", payload);
    agent.tick(1);
    return agent.blackboard.hp;
  }

  test("are read through getters, whatever else the class has", () => {
    class Blow {
      _damage = 4;
      get damage() {
        return this._damage;
      }
    }
    class Stats {
      #hp = 50;
      level = 3;
      get hp() {
        return this.#hp;
      }
    }
    expect(hpAfter(new (class extends Blow {})(), new Stats())).toBe(46);
    expect(hpAfter(Object.defineProperty({}, "damage", { get: () => 2 }), Object.create({ hp: 5 }))).toBe(3);
    expect(() => hpAfter(new Map([["damage", 4]]))).toThrow("expected an object");
  });

  test.each([
    ["damage", () => hpAfter({ dammage: 4 })],
    ["damage", () => loaded.group().send("hit.fire", { Damage: 4 })],
    ["伤害", () => hpAfter({ 伤亥: 4 })],
    [
      "hp",
      () =>
        hpAfter(
          {},
          new (class {
            get HP() {
              return 1;
            }
          })(),
        ),
    ],
    ["canSee", () => load(GRAPH, { previews: true, host: { cansee: () => true } })],
    [
      "canSee",
      () =>
        load(GRAPH, {
          previews: true,
          host: new (class {
            can_see() {}
          })(),
        }),
    ],
    ["canSee", () => mount(loaded.spawn(), "Root", { id: "New" }, { host: { canSe: () => true } })],
    ["cancel", () => load(GRAPH, { previews: true, host: { moveTo: { start() {}, cancle() {} } } })],
    ["update", () => load(GRAPH, { previews: true, bind: { Idle: { enter() {}, udpate() {} } } })],
    [
      "canEnter",
      () =>
        load(GRAPH, {
          previews: true,
          bind: {
            Idle: class {
              emit() {}
              canEnetr() {}
            },
          },
        }),
    ],
    ["links", () => load({ statewood: 1, root: { id: "Root", link: "a" } }, { link: {} })],
    ["saveRef", () => loaded.spawn().snapshot({ saveRefs() {} })],
    ["renamed", () => loaded.restore(loaded.spawn().snapshot(), { rename: {} })],
    ["renamed", () => swap(loaded.spawn(), loaded, { renames: {} })],
    ["force", () => loaded.spawn().goTo("Idle", { forced: true })],
    ["host", () => mount(loaded.spawn(), "Root", { id: "New" }, { hosts: {} })],
    ["seconds", () => keepTrace(loaded.spawn(), { second: 3 })],
  ])("a slip for %s is refused", (meant, call) => {
    expect(call).toThrow(`Did you mean "${meant}"?`);
  });

  test("other words pass, and so does a near one that is meant", () => {
    expect(hpAfter({ damage: 1, damages: 5, source: "trap" })).toBe(9);
    expect(hpAfter({ damage: undefined, damages: 5 })).toBe(10);
    const host = { moveBy() {}, canFlee() {}, canSeek() {}, canSee: undefined };
    expect(
      load(GRAPH, {
        previews: true,
        host,
        bind: {
          Idle: class {
            emit() {}
            center() {}
          },
        },
      }).warnings,
    ).toEqual([]);
  });
});
