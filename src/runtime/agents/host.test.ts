import { describe, expect, test } from "vitest";
import { action, composite, graph, launch, on, state, to } from "../../../conformance/rules/testing/rig.ts";
import { load } from "../index.ts";

const worker = graph(
  state(
    "Root",
    state(
      "Work",
      { task: "work('dig')" },
      on("leave", "Off"),
      to("Won", { on: "success" }),
      to("Lost", { on: "failure" }),
    ),
    state("Off", on("back", "Work")),
    state("Won"),
    state("Lost"),
  ),
);
const settled = () => Promise.resolve().then();

function launchAsync() {
  const calls = [];
  const work = (ctx, label) => new Promise((resolve, reject) => calls.push({ ctx, label, resolve, reject }));
  const run = launch(worker, { host: { work } });
  run.tick();
  return { run, calls };
}

describe("an async task", () => {
  test.each([
    [undefined, "Won"],
    [{ found: 3 }, "Won"],
    ["failure", "Lost"],
    [false, "Lost"],
  ])("that resolves with %j leads to %s in the next tick", async (value, leaf) => {
    const { run, calls } = launchAsync();
    run.tick();
    calls[0].resolve(value);
    await settled();
    expect(run.agent.leaves).toEqual(["Work"]);
    run.tick();
    expect([run.agent.leaves, calls.length, calls[0].label, calls[0].ctx.signal.aborted]).toEqual([
      [leaf],
      1,
      "dig",
      false,
    ]);
  });

  test("that rejects fails, and is reported", async () => {
    const { run, calls } = launchAsync();
    calls[0].reject(new Error("no path"));
    await settled();
    expect([run.tick(), run.errors[0].message]).toEqual(["-Work +Lost !", "Work › task: no path"]);
  });

  test.each(["resolve", "reject"])("is aborted on exit, and a late %s does not touch the next run", async (late) => {
    const { run, calls } = launchAsync();
    run.send("leave");
    run.send("back");
    calls[0][late]();
    calls[0].ctx.finish();
    await settled();
    expect([run.tick(), run.agent.leaves, calls.map(({ ctx }) => ctx.signal.aborted)]).toEqual([
      "",
      ["Work"],
      [true, false],
    ]);
  });
});

test("a task with only a start runs until its context ends it", () => {
  const started = [];
  const run = launch(worker, { host: { work: { start: (ctx) => void started.push(ctx) } } });
  expect([run.tick(), run.tick(), started[0].taskTime]).toEqual(["", "", 1]);
  started[0].fail();
  expect(run.tick()).toBe("-Work +Lost");
});

test("a plain function as a task is called each tick while it says running", () => {
  const run = launch(worker, { host: { work: (ctx) => (ctx.taskTime < 2 ? "running" : undefined) } });
  expect([run.tick(), run.tick(), run.tick()]).toEqual(["", "", "-Work +Won"]);
});

test.each([
  [
    { work: { update: () => true } },
    'Work › task: "work" returned true, but it has to return "running", "success" or "failure".',
  ],
  [{ ask: async () => true }, 'Root › update: "ask" returned a promise, but it has to return a boolean.'],
  [{ rate: () => undefined }, 'Root › update: "rate" returned undefined, but it has to return a number.'],
])("a wrong answer is an error that names the function", (host, message) => {
  const run = launch({ ...worker, root: { ...worker.root, update: "a = ask('', true); n = rate('', 1)" } }, { host });
  run.tick();
  expect(run.errors.map((error) => error.message)).toEqual([message]);
});

describe("loading", () => {
  const source = {
    statewood: 1,
    host: { see: { returns: "number", preview: "7" }, toString: {}, walk: { returns: "task" } },
    root: { id: "Root", enter: "log(see())" },
  };

  test("lists every missing function at once, whatever objects inherit", () => {
    expect(() => load(source, { host: {} })).toThrow('the game does not supply "see", "toString", "walk".');
  });

  test("can run the missing ones on their previews", () => {
    const lines = [];
    for (const host of [{}, { see: () => 1 }])
      load(source, { host, previews: true, onLog: (text) => lines.push(text) }).spawn();
    expect(lines).toEqual(["7", "1"]);
  });

  test("takes the methods of a class instance", () => {
    class Game {
      eyes = 2;
      see() {
        return this.eyes;
      }
    }
    const lines = [];
    load(source, { host: new Game(), previews: true, onLog: (text) => lines.push(text) }).spawn();
    expect(lines).toEqual(["2"]);
  });

  test("refuses code of the wrong sort, and an unknown id to bind", () => {
    const attempt = () => load(source, { previews: true, host: { see: 3, walk: {} }, bind: { Rot() {} } });
    expect(attempt).toThrow(/"see" as 3[\s\S]*"walk" as an object[\s\S]*Did you mean "Root"/);
  });
});

describe("bound code", () => {
  const pair = graph(state("Root", state("A", on("go", "B")), state("B", on("go", "A"))));

  test("a class has one instance for each agent, and its methods follow the graph's own code", () => {
    const calls = [];
    class Watch {
      updates = 0;
      constructor(ctx) {
        this.name = ctx.owner;
      }
      canEnter = () => calls.push(`${this.name} canEnter`);
      canExit = () => this.updates > 0;
      enter = (previous) => calls.push(`${this.name} from ${previous}`);
      update = (dt) => void calls.push(`${this.name} update ${dt} ${++this.updates}`);
      exit = (next) => calls.push(`${this.name} to ${next}`);
    }
    const loaded = load(pair, {
      previews: true,
      bind: { B: Watch },
      onLog: (text) => text.endsWith("B") && calls.push(text),
    });
    const [one, two] = ["one", "two"].map((owner) => loaded.spawn({ owner }));
    one.goTo("B");
    expect(one.goTo("A")).toMatchObject({ reason: "canExit" });
    one.tick(2);
    two.goTo("B");
    two.tick(3);
    one.goTo("A");
    expect(calls.join(", ")).toBe(
      "one canEnter, +B, one from A, one update 2 1, two canEnter, +B, two from A, two update 3 1, -B, one to A",
    );
  });

  test("a function finishes its state by what it returns", () => {
    const run = launch(pair, { bind: { A: (ctx) => (ctx.agent.ticks > 1 ? "success" : undefined) } });
    expect([run.tick(), run.tick()]).toEqual(["", "-A +B"]);
  });

  test("an action runs while it says so, exits once when aborted, and can be ended between ticks", () => {
    const contexts = [];
    const exits = [];
    const dig = {
      enter: (_previous, ctx) => contexts.push(ctx),
      update: () => "running",
      exit: () => exits.push("exit"),
    };
    const tree = composite("sequence", action("dig"), action("rest", { finishWhen: "false" }));
    const run = launch(graph(state("Root", state("A", { tree }, on("again", "A")))), { bind: { dig } });
    expect([run.tick(), run.send("again")]).toEqual(["+dig", "-dig -A +A +dig"]);
    contexts[1].finish();
    expect([run.tick(), exits.length]).toEqual(["-dig +rest", 2]);
  });

  test("clean-ups run newest first after exit, and delayed calls never outlive their state", () => {
    const calls = [];
    const enter = (_previous, ctx) => {
      ctx.onExit(() => calls.push(`first ${ctx.agent.isActive("A")}`));
      ctx.onExit(() => calls.push("second"));
      ctx.after(2, () => calls.push(`due at ${ctx.agent.time}`));
      ctx.after(1, () => calls.push("cancelled"))();
      ctx.after(4, () => calls.push("too late"));
    };
    const run = launch(pair, { bind: { A: { enter, exit: () => calls.push("exit") } } });
    for (const event of ["", "", "go", "", ""]) event ? run.send(event) : run.tick();
    expect(calls).toEqual(["due at 2", "exit", "second", "first true"]);
  });

  test("a clean-up for a state that is not active runs at once", () => {
    const calls = [];
    const ask = (ctx) => ctx.onExit(() => calls.push(ctx.node));
    launch(graph(state("Root", state("A", { canEnter: "ask('', true)" }))), { host: { ask } });
    expect(calls).toEqual(["A"]);
  });

  test("a plain host function's context says so when it is used too late", () => {
    const kept = [];
    launch(graph(state("Root", { enter: "ask('', true)" })), {
      host: { ask: (ctx) => kept.push(ctx) },
      spawn: { owner: "me" },
    });
    expect(kept[0].owner).toBe("me");
    expect(() => kept[0].finish()).toThrow("ctx.finish works only while the host function runs");
  });
});

describe("async code where no task is", () => {
  const later = () => new Promise((resolve) => setImmediate(resolve));
  const boom = async () => {
    throw new Error("boom");
  };

  test.each([
    [{ bind: { A: { enter: boom } } }, "A › enter: boom"],
    [{ host: { play: boom } }, "A › play: boom"],
    [{ host: { play: boom }, interpret: true }, "A › play: boom"],
  ])("that fails later is reported: %j", async (options, message) => {
    const run = launch(graph(state("Root", state("A", { update: "play()" })), { host: { play: {} } }), {
      ...options,
      host: { play() {}, ...options.host },
    });
    run.tick();
    await later();
    expect(run.errors.map((error) => error.message)).toEqual([message]);
  });

  test.each(["canEnter", "update"])("cannot be a bound %s", (hook) => {
    const run = launch(graph(state("Root", state("A"), state("B"))), { bind: { A: { [hook]: async () => true } } });
    run.tick();
    expect(run.errors[0].message).toContain(`"${hook}" returned a promise`);
    expect(run.agent.leaves).toEqual([hook === "update" ? "A" : "B"]);
  });
});

test("an object to bind that has no known method, and a file's bytes, are refused", () => {
  const source = { statewood: 1, root: { id: "Root" } };
  expect(() => load(source, { bind: { Root: { onEnter() {} } } })).toThrow("one of canEnter, canExit, enter");
  expect(() => load(new TextEncoder().encode(JSON.stringify(source)))).toThrow("expected text, but found bytes");
});
