import { describe, expect, test } from "vitest";
import { decorator, graph, launch, on, PARALLEL, start, startWith, state, to } from "./testing/rig.ts";

const previewing = (host, ...parts) => launch(graph(state("Root", ...parts), { host }), { previews: true });

describe("looking up names", () => {
  test("context hides outer context and the blackboard, for the node and what is below", () => {
    const inner = state("A", { context: { n: "inner" }, update: "log(n, m)" }, state("A1", { update: "log(n)" }));
    const run = start({ update: "log(n, m)" }, state("P", { context: { n: 1, m: 2 }, update: "log(n)" }, inner));
    expect(run.tick()).toBe("0 0 1 inner 2 inner");
  });

  test("context is never reset, is there while its node is not active, and is each agent's own", () => {
    const run = start(
      state("A", { context: { count: 0 }, canEnter: "count < 2", enter: "count++" }, to("B")),
      state("B", to("A")),
    );
    expect(run.ticks(4)).toEqual(["-A +B", "-B +A", "-A +B", ""]);
    expect(run.loaded.spawn().leaves).toEqual(["A"]);
  });

  test("a variable hides a named condition and a built-in value, but no function", () => {
    const blackboard = { distance: { type: "number", default: 3 }, time: { type: "string", default: "noon" } };
    const update = "log(distance, distance(vec(0, 0), vec(3, 4)), time, a, a(), dt)";
    expect(startWith({ blackboard, conditions: { a: "true", dt: "true" } }, { update }).tick()).toBe(
      "3 5 noon false true true",
    );
  });

  test("a named condition hides a host function, which hides a built-in one", () => {
    const host = { abs: { returns: "string", preview: "'host'" }, max: { returns: "string" } };
    const source = graph(state("Root", { update: "log(abs(), max())" }), { host, conditions: { max: "true" } });
    expect(launch(source, { previews: true }).tick()).toBe("host true");
  });

  test.each(["constructor", "__proto__", "toString", "血量"])("%s is an ordinary name", (name) => {
    const keys = {
      blackboard: { [name]: { type: "number", default: 1 } },
      events: { [name]: { payload: { [name]: "number" } } },
    };
    const run = startWith(
      keys,
      state("A", on(name, name)),
      state(name, { enter: `${name}++; log(${name}, event.${name})` }),
    );
    expect([run.send(name), run.agent.blackboard[name]]).toEqual([`-A +${name} 2 0`, 2]);
  });

  test("min, max and options do not clamp", () => {
    const blackboard = { n: { type: "number", min: 0, max: 1, options: [0, 1] } };
    expect(startWith({ blackboard }, { update: "n += 5; log(n)" }).tick({ n: -9 })).toBe("-4");
  });

  test("a shared variable is one value for a group, and for that group only", () => {
    const { loaded } = startWith(
      { blackboard: { alarm: { type: "number", shared: true } } },
      { update: "alarm++; n++" },
    );
    const squad = loaded.group();
    const agents = [squad.spawn(), squad.spawn(), loaded.group().spawn()];
    squad.tick(1);
    expect(agents.map(({ blackboard }) => `${blackboard.alarm} ${blackboard.n}`)).toEqual(["2 1", "2 1", "0 0"]);
  });
});

describe("named conditions", () => {
  test("are evaluated as if written where they are read", () => {
    const conditions = { old: "stateTime >= limit" };
    const a = state("A", { context: { limit: 1 } }, to("B", "old"));
    expect(startWith({ conditions }, a, state("B", { context: { limit: 2 } }, to("A", "old"))).ticks(3)).toEqual([
      "-A +B",
      "",
      "-B +A",
    ]);
  });

  test("parameters hide other names, and each argument is evaluated once", () => {
    const conditions = {
      between: { params: { n: "number" }, when: "n > 1 && below(n + 1) && n < 3" },
      below: { params: { n: "number" }, when: "n < 4" },
    };
    expect(startWith({ conditions }, { update: "log(between(rate('arg', 2)), between(3))" }).tick()).toBe(
      "?arg true false",
    );
  });

  test("a parameter is not seen by the conditions that it reads", () => {
    const conditions = { outer: { params: { n: "number" }, when: "inner" }, inner: "n == 0" };
    expect(startWith({ conditions }, { update: "log(outer(5))" }).tick()).toBe("true");
  });

  test("with every, each agent reuses a result until that long after it was worked out", () => {
    const run = startWith(
      { conditions: { sees: { when: "ask('look', a)", every: 2 } } },
      { update: "if (tick > 1) { log(sees, sees) }" },
    );
    expect([...run.ticks(2), ...run.ticks(2, { a: true })]).toEqual([
      "",
      "?look false false",
      "false false",
      "?look true true",
    ]);
    const other = run.loaded.spawn();
    other.tick(0);
    other.tick(0);
    expect(run.drain()).toBe("+Root ?look false false");
  });
});

describe("previews", () => {
  test("are an expression, or statements, with the parameters in scope", () => {
    const host = {
      twice: { params: { n: "number" }, returns: "number", preview: "n * 2 + m" },
      hurt: { params: { amount: "number" }, preview: "m -= amount; log('ouch')" },
    };
    expect(previewing(host, { update: "hurt(1); log(twice(twice(2)))" }).tick()).toBe("ouch 5");
  });

  test("without one, a function gives its type's default and a task succeeds at once", () => {
    const host = {
      who: { returns: "ref" },
      where: { returns: "vector" },
      name: { returns: "string" },
      go: { returns: "task" },
    };
    const run = previewing(host, { update: "log(who() == null, where().z, name() == '')", task: "go()" });
    expect([run.tick(), run.agent.status]).toEqual(["true 0 true -Root", "success"]);
  });

  test("a task's runs each tick, with taskTime and the arguments that it started with", () => {
    const host = {
      go: {
        params: { far: "number" },
        returns: "task",
        preview: "log(taskTime, far); if (taskTime >= 0.2) { fail() }",
      },
    };
    const run = previewing(host, { tree: decorator("invert", {}, { id: "x", kind: "action", task: "go(tick)" }) });
    run.dt = 0.1;
    expect([...run.ticks(3), run.agent.status]).toEqual(["0 1", "0.1 1", "0.2 1 -Root", "success"]);
  });

  test("two runs of one task keep their own arguments", () => {
    const host = { go: { params: { far: "number" }, returns: "task", preview: "log(far)" } };
    expect(previewing(host, PARALLEL, state("L", { task: "go(1)" }), state("R", { task: "go(2)" })).ticks(2)).toEqual([
      "1 2",
      "1 2",
    ]);
  });

  test("the game's own function wins, and without the option all that are missing are listed", () => {
    const source = graph(state("Root", { update: "log(one())" }), {
      host: { one: { returns: "number", preview: "1" }, two: {} },
    });
    expect(launch(source, { previews: true, host: { one: () => 7 } }).tick()).toBe("7");
    expect(() => launch(source)).toThrow(/one.*two/);
  });
});
