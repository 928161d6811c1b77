import { describe, expect, test } from "vitest";
import { action, graph, launch, on, PARALLEL, startTree, startWith, state, to } from "./testing/rig.ts";

const start = (...parts) => startWith({ statewood: 2 }, ...parts);

describe("a task with follow", () => {
  const walk = (task, keys) => startTree(action("go", { task, follow: true, ...keys }), { statewood: 2 });

  test("is cancelled and started again when an argument changes, and its action goes on", () => {
    const run = walk("work(a ? 'x' : 'y')");
    expect([run.tick(), run.tick(), run.tick({ a: true })]).toEqual([
      "+go start:y poll:y",
      "poll:y",
      "cancel:y start:x poll:x",
    ]);
  });

  test("works its arguments out once before each poll, after the action's update", () => {
    const run = walk("work(ask('arg', n > 1) ? 'x' : 'y')", { update: "n += 1" });
    expect(run.ticks(2)).toEqual(["+go ?arg start:y poll:y", "?arg cancel:y start:x poll:x"]);
  });

  test("is cancelled, and its action fails, if an argument throws", () => {
    const run = walk("work(a && boom() ? 'x' : 'y')");
    run.tick();
    expect(run.tick({ a: true })).toBe("cancel:y -go failure !");
  });

  test("compares vectors and lists by their parts, and takes NaN to be NaN", () => {
    const params = { at: "vector", past: "number[]", far: "number" };
    const host = { go: { params, returns: "task", preview: "log(taskTime)" } };
    const blackboard = { list: { type: "number[]", default: [1] } };
    const keys = { statewood: 2, host, blackboard };
    const run = launch(graph({ id: "Root", task: "go(vec(n, 0 / 0), list, 0 / 0)", follow: true }, keys), {
      previews: true,
    });
    const ticks = [run.tick(), run.tick({ list: [1] }), run.tick({ n: 1 }), run.tick(), run.tick({ list: [1, 2] })];
    expect(ticks).toEqual(["0", "1", "0", "1", "0"]);
  });

  test("may be the task of a linked tree's root", () => {
    const inner = graph({ id: "In", task: "work(a ? 'x' : 'y')", follow: true }, { statewood: 2 });
    const run = startTree({ id: "L", kind: "link", link: "in.json" }, { graphs: { "in.json": inner } });
    run.tick();
    expect([run.tick({ a: true }), run.loaded.warnings]).toEqual(["cancel:y start:x poll:x", []]);
  });

  test("without follow keeps the arguments that it started with", () => {
    const run = walk("work(a ? 'x' : 'y')", { follow: false });
    run.tick();
    expect(run.tick({ a: true })).toBe("poll:y");
  });
});

describe("cooldownFrom", () => {
  /** Casts from 1 s to 3 s, ends as `ending` says, and gives the time at which it can cast again. */
  function nextCast(cooldownFrom, ending) {
    const cast = state("Cast", { cooldown: 4, cooldownFrom, update: `if (stateTime >= 2) { ${ending} }` });
    const run = start({ next: "stay" }, state("Idle", to("Cast")), {
      ...cast,
      transitions: [{ to: "Idle", after: 2 }],
    });
    return run.ticks(9).findIndex((log, at) => at > 0 && log.includes("+Cast")) + 1;
  }

  test.each([
    [undefined, 5, 5, 5],
    ["enter", 5, 5, 5],
    ["exit", 7, 7, 7],
    ["success", 7, 4, 4],
  ])("%s: after a success, a failure and an interruption", (from, ...times) => {
    expect(["finish()", "fail()", ""].map((ending) => nextCast(from, ending))).toEqual(times);
  });

  test("the length is worked out just after exit, and sees the state's clock", () => {
    const run = start(
      state("A", { cooldown: "rate('length', stateTime)", cooldownFrom: "exit" }, on("e", "B")),
      state("B", to("A")),
    );
    expect([run.spawned, run.tick(), run.send("e"), ...run.ticks(2)]).toEqual([
      "+Root +A",
      "",
      "-A ?length +B",
      "",
      "-B +A",
    ]);
  });

  test("a move that restarts the state is chosen before the exit starts the cooldown", () => {
    const run = start(state("A", { cooldown: 9, cooldownFrom: "exit" }, on("e", "A")));
    expect([run.send("e"), run.send("e")]).toEqual(["-A +A", ""]);
  });

  test("the best state is not picked again as it finishes, unless there is no other", () => {
    const cast = state("Cast", { score: 2, cooldown: 9, cooldownFrom: "success", update: "finish()" });
    expect(start({ select: "utility" }, cast, state("Idle")).tick()).toContain("-Cast +Idle");
    expect(start({ select: "utility" }, cast, state("Idle", { canEnter: "false" })).tick()).toContain("-Cast +Cast");
    const failing = { ...cast, update: "fail()" };
    expect(start({ select: "utility" }, failing, state("Idle")).tick()).toContain("-Cast +Cast");
  });

  test("without a cooldown is warned of, as follow is without a task", () => {
    const { warnings } = start(state("A", { cooldownFrom: "exit", follow: true })).loaded;
    expect(warnings.map(({ message }) => message)).toEqual([
      'A › follow: "follow" does nothing here.',
      'A › cooldownFrom: "cooldownFrom" does nothing here.',
    ]);
  });
});

describe("previousState", () => {
  const tell = "log('<' + previousState + '>')";

  test("is each state's own fromState, from enter to exit", () => {
    const hooks = { enter: tell, update: tell, exit: tell };
    const run = start(
      state("A", on("e", "P")),
      state("P", { update: tell }, state("B", on("e", "C")), state("C", hooks, on("e", "A", { do: tell }))),
    );
    run.send("e");
    expect([run.send("e"), run.send("e")]).toEqual(["-B +C <B> <A> <B>", "-C <B> -P <> +A"]);
  });

  test("is empty at spawn, and the state itself after a restart", () => {
    const run = start(state("A", { update: tell }, on("e", "A")));
    expect([run.tick(), run.send("e")]).toEqual(["<>", "-A +A <A>"]);
  });

  test("is that of the state whose tree, or whose code through a named condition, reads it", () => {
    const run = startWith(
      { statewood: 2, conditions: { hurt: "previousState == 'A'" } },
      state("A", to("B")),
      state("B", { tree: action("act", { update: tell, finishWhen: "false" }) }, to("C", "hurt")),
      state("C", to("A", "hurt")),
    );
    expect(run.ticks(3)).toEqual(["-A +B", "+act <A> -act -B +C", ""]);
  });

  test("cannot be read by a condition with every, and is hidden by a user's own name", () => {
    const conditions = { c: { when: "previousState == ''", every: 1 } };
    expect(() => startWith({ conditions })).toThrow('cannot read "previousState"');
    const blackboard = { previousState: { type: "number", default: 3 } };
    const run = startWith({ blackboard }, { update: "log(previousState + 1)" });
    expect(run.tick()).toBe("4");
  });
});

describe("tags", () => {
  test("are found while any state that has them is active, from its enter to its exit", () => {
    const tell = "log(tagged('busy'))";
    const run = start(
      PARALLEL,
      state(
        "L",
        state("A", on("e", "B", { do: tell })),
        state("B", { tags: ["x", "busy"], enter: tell, exit: tell }, on("e", "A")),
      ),
      state("R", state("C", on("f", "D")), state("D", { tags: ["busy"] })),
    );
    const after = (event) => [run.send(event), run.agent.hasTag("busy")];
    expect(["e", "e", "f"].map(after)).toEqual([
      ["-A false +B true", true],
      ["-B true +A", false],
      ["-C +D", true],
    ]);
    run.agent.stop();
    expect(run.agent.hasTag("busy")).toBe(false);
  });

  test("cross links both ways, and may be asked for by any text", () => {
    const inner = { statewood: 2, root: { id: "In", tags: ["inner"], update: "log(tagged('out' + 'er'))" } };
    const keys = { statewood: 2, graphs: { "in.json": inner } };
    const run = startWith(
      keys,
      { tags: ["outer"], update: "log(tagged('inner'), tagged('in'))" },
      { id: "L", link: "in.json" },
    );
    expect(run.tick()).toBe("true false true");
  });

  test("a host function of the user's hides tagged", () => {
    const host = { tagged: { returns: "number", preview: "7" } };
    expect(launch(graph({ id: "Root", update: "log(tagged())" }, { host }), { previews: true }).tick()).toBe("7");
  });
});
