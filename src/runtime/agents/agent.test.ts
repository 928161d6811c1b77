import { describe, expect, test } from "vitest";
import { graph, launch, on, PARALLEL, state, to } from "../../../conformance/rules/testing/rig.ts";
import { AgentError, GraphError, load, swap } from "../index.ts";

const fighter = (keys = {}) =>
  graph(
    state(
      "Root",
      to("Dead", "d"),
      state("Idle", on("go", "Combat")),
      state(
        "Combat",
        { context: { reach: 2, onHit: null } },
        state("Chase"),
        state("Attack", keys, state("Windup"), state("Hit", { canExit: "a" })),
      ),
      state("Dead"),
    ),
    { blackboard: { speed: { type: "number", default: 5, const: true }, spot: { type: "vector" } } },
  );

describe("goTo", () => {
  test("exits and enters only what it must, and reads as a path", () => {
    const run = launch(fighter());
    expect(run.agent.goTo("Attack")).toEqual({ moved: true });
    expect([run.agent.path, run.agent.paths]).toEqual([
      "Combat › Attack › Windup",
      [["Root", "Combat", "Attack", "Windup"]],
    ]);
    run.drain();
    run.agent.goTo("Chase");
    expect(run.drain()).toBe("-Windup -Attack +Chase");
  });

  test.each([
    [{ canEnter: "false" }, "Chase", "Windup", "canEnter", { node: "Attack" }],
    [{}, "Hit", "Idle", "canExit", { node: "Hit" }],
    [{ cooldown: 5 }, "Windup", "Attack", "cooldown", { node: "Attack" }],
    [{}, "Dead", "Idle", "held", { node: "Root", transition: 0 }],
  ])("with %j, from %s to %s, is refused for %s unless forced", (keys, from, target, reason, by) => {
    const run = launch(fighter(keys), { spawn: { start: from, blackboard: { d: from === "Dead" } } });
    expect(run.agent.goTo(target)).toMatchObject({
      moved: false,
      reason,
      by,
      message: expect.stringContaining(`"${by.node}"`),
    });
    expect([run.agent.leaves, run.drain()]).toEqual([[from], ""]);
    expect(run.agent.goTo(target, { force: true }).moved).toBe(true);
    expect(run.agent.isActive(target)).toBe(true);
  });

  test("by force, ends in a leaf even when none would be chosen", () => {
    const children = [state("A", { score: 0 }), state("B", { canEnter: "false" })];
    const { agent } = launch(graph(state("Root", state("Idle"), state("Pick", { select: "utility" }, ...children))));
    expect(agent.goTo("Pick")).toMatchObject({ moved: false, reason: "canEnter" });
    agent.goTo("Pick", { force: true });
    expect(agent.leaves).toEqual(["B"]);
  });

  test("into one region leaves the others alone", () => {
    const run = launch(graph(state("Root", PARALLEL, state("L", state("A"), state("B")), state("R", state("C")))));
    run.agent.goTo("B");
    expect([run.drain(), run.agent.path]).toEqual(["-A +B", "L › B, R › C"]);
  });
});

describe("calls from a hook", () => {
  test("wait until the tick has ended, and keep their order", () => {
    const answers = [];
    const leave = ({ agent }) => {
      answers.push(agent.goTo("Chase").reason, agent.leaves[0]);
      agent.goTo("Dead");
      agent.stop();
    };
    const run = launch(fighter(), { bind: { Idle: leave } });
    expect(run.tick()).toBe("-Idle +Combat +Chase -Chase -Combat +Dead -Dead -Root");
    expect([answers, run.agent.status]).toEqual([["queued", "Idle"], "stopped"]);
  });

  test("that never end are stopped at the limit", () => {
    const run = launch(fighter(), { bind: { Chase: { enter: (_from, { agent }) => agent.goTo("Chase") } } });
    run.agent.goTo("Chase");
    expect(run.errors.map((error) => error.message)).toEqual([expect.stringContaining("limit of 1000 calls")]);
    expect(run.agent.leaves).toEqual(["Chase"]);
  });

  test("may tick another agent at once", () => {
    const other = launch(fighter());
    other.agent.send("go");
    const run = launch(fighter(), { bind: { Idle: (ctx) => other.agent.tick(ctx.dt * 2) } });
    run.tick();
    expect([other.agent.leaves, other.agent.time, run.agent.time]).toEqual([["Chase"], 2, 1]);
  });

  test("cannot take a snapshot", () => {
    const run = launch(fighter(), { bind: { Idle: (ctx) => ctx.agent.snapshot() } });
    run.tick();
    expect(run.errors[0].message).toContain("snapshot() cannot run while the agent is in a tick");
  });
});

test("finish lets the next tick move on", () => {
  const run = launch(fighter());
  run.agent.finish();
  expect([run.drain(), run.tick()]).toEqual(["", "-Idle +Combat +Chase"]);
});

test("reset exits everything, and repeats the run from how it was spawned", () => {
  const run = launch(fighter({ update: "n += random()" }), {
    spawn: { seed: 9, start: "Attack", blackboard: { n: 3, speed: 1 } },
  });
  run.tick();
  const first = run.agent.snapshot();
  run.agent.context("Combat").reach = 7;
  run.agent.reset();
  expect(run.drain()).toBe("-Windup -Attack -Combat -Root +Root +Combat +Attack +Windup");
  run.tick();
  expect(run.agent.snapshot()).toEqual(first);
});

test("state time and ticks count from each entry", () => {
  const { agent } = launch(fighter(), { spawn: { start: "Chase" } });
  agent.tick(0.1);
  agent.goTo("Attack");
  agent.tick(0.2);
  expect([agent.stateTime(), agent.stateTime("Combat"), agent.stateTime("Idle")]).toEqual([0.2, 0.3, 0]);
  expect([agent.stateTicks(), agent.stateTicks("Combat"), agent.ticks]).toEqual([1, 2, 2]);
});

test("a node's context is inherited, belongs to one agent, and can hold a callback", () => {
  const hits = [];
  const run = launch(fighter(), { bind: { Hit: { enter: (_from, ctx) => ctx.context.onHit(ctx.context.reach) } } });
  const context = run.agent.context("Hit");
  context.reach += 1;
  context.onHit = (reach) => hits.push(reach);
  run.agent.goTo("Hit");
  expect([hits, run.agent.context("Combat").reach, run.loaded.spawn().context("Combat").reach]).toEqual([[3], 3, 2]);
  expect({ ...run.agent.context("Idle") }).toEqual({});
});

test("a change listener hears each change until it is removed", () => {
  const run = launch(fighter());
  const changes = [];
  const stop = run.agent.onChange((change, agent) => changes.push({ ...change, leaves: agent.leaves }));
  run.send("go");
  run.tick();
  stop();
  run.agent.stop();
  expect(changes).toEqual([{ exited: ["Idle"], entered: ["Combat", "Chase"], leaves: ["Chase"] }]);
});

test("conditions holds the last result of each, with the values that it saw", () => {
  const run = launch(graph(state("Root", state("A", to("B", "n > 1 && a")), state("B"))));
  expect(run.agent.conditions).toEqual([]);
  run.tick();
  run.tick();
  const readings = [
    { start: 0, end: 1, value: 0 },
    { start: 0, end: 5, value: false },
    { start: 0, end: 10, value: false },
  ];
  expect(run.agent.conditions).toMatchObject([
    { node: "A", transition: 0, key: "when", result: false, tick: 2, readings },
  ]);
});

test("a paused agent's time stands still, and it keeps its events", () => {
  const run = launch(
    graph(state("Root", { listen: [{ event: "e", do: "n++; m = event.k" }] }), {
      events: { e: { payload: { k: "number" } } },
    }),
  );
  run.agent.pause();
  for (let k = 0; k < 1000; k++) run.agent.send("e", { k });
  run.tick();
  expect([run.agent.paused, run.agent.time, run.agent.blackboard.n]).toEqual([true, 0, 0]);
  run.agent.resume();
  run.tick();
  expect(run.agent.blackboard).toMatchObject({ n: 1000, m: 999 });
});

test("a vector is copied in and out, from a list or from a game's point", () => {
  const { agent } = launch(fighter());
  const point = { x: 1, y: 2 };
  agent.blackboard.spot = point;
  point.x = 9;
  agent.blackboard.spot[1] = 9;
  expect(agent.blackboard.spot).toEqual([1, 2, 0]);
});

describe("bad input is refused with the agent unchanged", () => {
  test.each([
    [(agent) => agent.tick(-1), "dt: expected a number of seconds, 0 or more, but found -1"],
    [(agent) => agent.tick(Number.NaN), "but found NaN"],
    [(agent) => agent.tick(), "but found undefined"],
    [(agent) => agent.frame(Infinity), "but found Infinity"],
    [(agent) => agent.goTo("Atack"), 'unknown state "Atack". Did you mean "Attack"?'],
    [(agent) => agent.finish("Idle", "done"), '"success" or "failure"'],
    [(agent) => agent.send(""), "event: expected a name"],
    [(agent) => agent.context("constructor"), 'unknown node "constructor"'],
    [(agent) => Object.assign(agent.blackboard, { n: "3" }), 'blackboard › n: expected number, but found "3"'],
    [(agent) => Object.assign(agent.blackboard, { speed: 1 }), '"speed" is const'],
    [(agent) => Object.assign(agent.blackboard, { nn: 1 }), "nn"],
    [(agent) => swap(agent, fighter()), "expected a graph that load() returned"],
    [() => swap({}, launch(fighter()).loaded), "swap: expected an agent or a group"],
  ])("%s", (misuse, message) => {
    const { agent } = launch(fighter());
    const before = agent.snapshot();
    expect(() => misuse(agent)).toThrow(message);
    expect(agent.snapshot()).toEqual(before);
  });

  test.each([
    [{ blackboard: { sped: 1 } }, 'unknown variable "sped". Did you mean "speed"?'],
    [{ blackboard: { speed: true } }, "expected number"],
    [{ start: "Nowhere" }, 'unknown state "Nowhere"'],
    [{ seed: "7" }, "seed: expected a number"],
  ])("spawning with %j runs nothing", (options, message) => {
    const run = launch(fighter());
    expect(() => run.loaded.spawn(options)).toThrow(message);
    expect(() => run.loaded.spawn(options)).toThrow(GraphError);
    expect(run.drain()).toBe("");
  });
});

test("without a handler, the first error is thrown after the tick, and carries the rest", () => {
  const cause = new Error("no clip");
  const play = () => {
    throw cause;
  };
  const root = {
    id: "Root",
    children: [
      { id: "A", exit: "play()", transitions: [{ to: "B" }] },
      { id: "B", enter: "play()" },
    ],
  };
  const agent = load({ statewood: 1, host: { play: {} }, root }, { host: { play } }).spawn();
  const thrown = [];
  try {
    agent.tick(1);
  } catch (error) {
    thrown.push(error);
  }
  expect(thrown[0]).toBeInstanceOf(AgentError);
  expect(thrown[0]).toMatchObject({
    message: "A › exit: no clip",
    node: "A",
    hook: "exit",
    cause,
    others: [{ node: "B" }],
  });
  expect([thrown[0].agent === agent, agent.leaves]).toEqual([true, ["B"]]);
});
