import { once } from "node:events";
import { describe, expect, test } from "vitest";
import { WebSocketServer } from "ws";
import { MEMBERS } from "../../../src/build/targets/godot/node.ts";
import { buildEdit } from "../../../src/cli/server/build-edit.ts";
import type { Graph } from "../../../src/compiler/graph/types.ts";
import { load } from "../../../src/runtime/index.ts";
import { Dice } from "../../../src/runtime/testing/dice.ts";
import { play } from "./project.ts";

const sentry: Graph = {
  statewood: 2,
  name: "Sentry",
  blackboard: {
    hp: { type: "number", default: 30, min: 0, max: 30 },
    sightRange: { type: "number", default: 10, const: true },
    post: { type: "vector" },
    foe: { type: "ref" },
    alarms: { type: "number", shared: true },
  },
  events: { calm: {}, shout: { payload: { words: "string" } } },
  host: {
    distanceToFoe: { params: { foe: "ref" }, returns: "number", preview: "99" },
    walkTo: { params: { point: "vector" }, returns: "task", preview: "if (taskTime > 9) { finish() }" },
    wake: {},
    blink: {},
  },
  variants: { keen: { values: { sightRange: 20 } } },
  root: {
    id: "Root",
    enter: "wake()",
    frame: "blink()",
    children: [
      {
        id: "Patrol",
        task: "walkTo(post)",
        transitions: [
          { to: "Fight", when: "distanceToFoe(foe) < sightRange" },
          { to: "Rest", on: "failure" },
        ],
      },
      { id: "Fight", transitions: [{ to: "Patrol", event: "calm" }] },
      { id: "Rest", update: "hp += dt" },
      // Every object has a constant of this name.
      { id: "Connect deferred" },
    ],
  },
};

describe.concurrent("godot", () => {
  test("the node ticks, signals, awaits and follows the tree", async () => {
    const { facts, logged } = await play("test_node.gd", { sentry });
    expect(facts).toEqual({
      before: [7, 20],
      exported: [
        ["variant", "keen"],
        ["hp", "0.0,30.0,0.001,or_less,or_greater"],
        ["sight_range", ""],
      ],
      ran: [3, true, true, 7],
      ticksAfterPause: 3,
      label: "Fight",
      afterFailure: "Rest",
      heard: "+Root +Patrol -Patrol +Fight -Fight +Patrol -Patrol +Rest -Rest -Root stopped".split(" "),
      calls: ["wake true", "walk to (3.0, 4.0)", "cancel", "late", "walk to (3.0, 4.0)", "arrived"],
      backInTree: "Fight",
      isTimed: true,
      members: expect.arrayContaining(["agent", "name"]),
      isSquadRestored: true,
      in3d: ["(1.0, 2.0, 3.0)", 1],
      alarms: [2, 2, 0],
    });
    // A variable of such a name would not compile.
    expect(facts.members.filter((name) => /^[a-z]\w*$/.test(name) && !MEMBERS.includes(name))).toEqual([]);
    // The character in 3D has none of the functions.
    expect(logged).toEqual([expect.stringContaining("Sentry asks for functions")]);
    expect(logged[0].match(/^func .*/gm)).toEqual([
      "func distance_to_foe(foe: Object) -> float:",
      "func walk_to(point: Vector3) -> StatewoodTask.Status:",
      "func wake() -> void:",
      "func blink() -> void:",
    ]);
  });

  test("each bad input has one message, and the game runs on", async () => {
    const { facts, logged } = await play("test_bad_input.gd", { sentry });
    expect(facts).toEqual({
      foe: null,
      withoutOwner: "stopped",
      restored: [false, false],
      otherVersion: [null, null],
      runsOn: ["Patrol", 41],
    });
    expect(logged).toEqual(
      [
        /Sentry › Patrol › when: distance_to_foe\(\) gave far \(String\). It has to give a float/,
        /its owner was freed/,
        /has to be 0 seconds or more, but is -1/,
        /no variable of Sentry called "hpp". Did you mean "hp"\?/,
        /"hp" has to be a float, but is given full/,
        /damaged, so nothing was restored: it is not a JSON object/,
        /damaged, so nothing was restored: ticks has to be a count/,
        /has output version 99, but the add-on runs version 1. Build it again/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
  });

  test("a restore starts a task that awaits again, enters its states, and ends nothing", async () => {
    const { facts, logged } = await play("test_restoring.gd", { sentry });
    expect(facts).toEqual({
      heard: ["-Patrol", "-Root", "+Root", "+Patrol"],
      waiting: "Patrol",
      afterFailure: "Rest",
      withStart: ["Patrol", ["wake true", "start", "walk to (0.0, 0.0)"]],
    });
    expect(logged).toEqual([expect.stringContaining('the task "walkTo" starts again')]);
  });

  test("two faults in one state each have their message", async () => {
    const graph: Graph = {
      ...sentry,
      types: { Foe: { fields: { armour: "number" } } },
      blackboard: { ...sentry.blackboard, foe: { type: "Foe" } },
      root: { id: "Root", update: "hp = distanceToFoe(foe) + foe.armour" },
    };
    const { logged } = await play("test_two_faults.gd", { sentry: graph });
    expect(logged).toEqual([expect.stringContaining("gave far 0"), expect.stringContaining('no property "armour"')]);
  });

  test("a save passes from JavaScript to a release and back", async () => {
    const graph = load(sentry, { previews: true });
    const foe = {};
    const agent = graph.spawn({ start: "Rest", blackboard: { hp: 1 / 3, foe } });
    agent.tick(0.1);
    const files = { "from-javascript.json": JSON.stringify(agent.snapshot({ saveRef: () => "/root/Foe" })) };
    const { facts, logged } = await play("test_saving.gd", { sentry }, { files, release: true });
    expect([facts.isRestored, facts.restored]).toEqual([true, ["Rest", 1 / 3 + 0.1, true]]);
    expect(logged).toEqual([expect.stringContaining("there is no trace to save")]);
    for (let tick = 0; tick < 7; tick++) agent.tick(1 / 60);
    const back = graph.restore(facts.saved, { restoreRef: (path) => (path === "/root/Foe" ? foe : null) });
    expect(back.mismatches).toEqual([]);
    expect(back.blackboard.foe).toBe(foe);
    expect(back.snapshot()).toEqual(agent.snapshot());
  });

  test("an edit ends what it removes, keeps the rest, and reaches agents that start later", async () => {
    const [, fight, rest] = sentry.root.children;
    const watch = { id: "Watch", init: "hp += 100", update: "hp += 1" };
    const children = [watch, { ...fight, transitions: [] }, { ...rest, id: "Sleep", formerly: ["Rest"] }];
    const source = { ...sentry, root: { ...sentry.root, children } };
    const files = { "edit.json": JSON.stringify({ source, ...(await buildEdit(source, "godot")) }) };
    const { facts, logged } = await play("test_edit.gd", { sentry }, { files });
    expect(facts).toEqual({
      refusal: expect.stringContaining("lacks a variant"),
      patrolling: ["Watch", 131, ["wake true", "walk to (0.0, 0.0)", "cancel"], [[["Patrol"], ["Watch"]]]],
      resting: ["Sleep", 3],
      newcomer: "Watch",
    });
    expect(logged).toEqual([]);
  });

  test("an editor that talks nonsense, asks too much and then stops reading gets one message", async () => {
    const server = new WebSocketServer({ host: "127.0.0.1", port: 0 });
    const reports = [];
    server.on("connection", (socket) => {
      const watch = { type: "watch", watch: 1, agent: "Body" };
      const requests = [{ type: 7 }, { type: "list", query: 1 }, watch, { type: "set", name: "hp", value: 1 }];
      for (const text of ["{", "[]", ...requests.map((each) => JSON.stringify({ ...each, editor: 1 }))])
        socket.send(text);
      socket.on("message", (data) => {
        reports.push(JSON.parse(String(data)));
        if (reports.at(-1).type === "refused") socket.pause();
      });
    });
    await once(server, "listening");
    const { facts, logged, output } = await play(
      "test_slow_editor.gd",
      { sentry },
      { port: server.address().port },
    ).finally(() => {
      for (const socket of server.clients) socket.terminate();
      server.close();
    });
    expect(reports.slice(0, 4).map(({ type }) => type)).toEqual(["hello", "edition", "piece", "refused"]);
    expect([reports[0].control, facts.hp, facts.isRunning, logged]).toEqual([false, 30, true, []]);
    expect(output.match(/^statewood: .*/gm)).toEqual([expect.stringContaining("the editor is not keeping up")]);
  });

  test("numbers of every size are read and written exactly", async () => {
    const dice = new Dice(1);
    const words = Uint16Array.from({ length: 4 * 1500 }, () => dice.between(0, 0xffff));
    const powers = Array.from({ length: 200 }, (_, at) => [2 ** (10 * at - 1000), Number(`1e${3 * at - 300}`)]).flat();
    const usual = Array.from({ length: 1000 }, (_, at) => (at + 1) / 60);
    const edges = [5e-324, Number.MAX_VALUE, 2.2250738585072014e-308, 2 ** 53 + 2, 1e21, 1e23, 1e-7, 1e15, 0.3];
    const numbers = [...new Float64Array(words.buffer), ...powers, ...usual, ...edges].filter(Number.isFinite);
    const { facts } = await play("test_numbers.gd", {}, { files: { "numbers.json": JSON.stringify(numbers) } });
    expect(facts.bits).toEqual(Array.from(new BigInt64Array(Float64Array.from(numbers).buffer), String));
    expect(facts.texts).toEqual(numbers.map(String));
  });
});
