import { describe, expect, test } from "vitest";
import {
  action,
  busy,
  composite,
  condition,
  decorator,
  flop,
  pass,
  start,
  startTree,
  state,
  wait,
} from "./testing/rig.ts";

describe("invert, succeed and fail", () => {
  test.each([
    ["invert", "failure", "success"],
    ["succeed", "success", "success"],
    ["fail", "failure", "failure"],
  ])("%s gives %s and %s, and a disabled child fails", (kind, ofSuccess, ofFailure) => {
    const result = (child) => startTree(decorator(kind, {}, child)).tick();
    expect([result(pass("p")), result(flop("f")), result(busy("x"))]).toEqual([
      `p ${ofSuccess}`,
      `f ${ofFailure}`,
      "+x x",
    ]);
    expect(result(pass("p", { disabled: true }))).toBe(ofFailure);
  });
});

describe("repeat", () => {
  test.each([
    [{}, flop("f"), ["f", "f", "f"]],
    [{ count: 2 }, flop("f"), ["f", "f success", "f"]],
    [{ count: 1 }, pass("p"), ["p success", "p success", "p success"]],
    [{ until: "failure" }, flop("f"), ["f failure", "f failure", "f failure"]],
    [{ until: "success", count: 2 }, flop("f"), ["f", "f failure", "f"]],
    [{ until: "failure", count: 2 }, pass("p"), ["p", "p success", "p"]],
    [{ until: "success" }, condition("tick == 2"), ["", "success", ""]],
    [{ count: 2 }, wait(1), ["", "", ""]],
  ])("with %j", (keys, child, ticks) => {
    expect(startTree(decorator("repeat", keys, child)).ticks(3)).toEqual(ticks);
  });

  test("an abort resets the count", () => {
    const run = startTree(decorator("repeat", { count: 2 }, pass("p")));
    expect([run.tick(), run.send("restart"), run.tick()]).toEqual(["p", "p", "p success"]);
  });
});

describe("guard, timeout, cooldown and wait", () => {
  test("a guard is tested each tick, before its child", () => {
    const run = startTree(decorator("guard", { when: "ask('g', !a)" }, busy("x")));
    expect([...run.ticks(2), ...run.ticks(2, { a: true })]).toEqual(["?g +x x", "?g x", "?g -x failure", "?g failure"]);
  });

  test("a timeout counts from its start, and wins over a child that would end in that tick", () => {
    const run = startTree(decorator("timeout", { seconds: "rate('s', 2)" }, busy("x", "tick == 3")));
    expect(run.ticks(4)).toEqual(["?s +x x", "x", "-x failure", "?s +x x"]);
    expect(startTree(decorator("timeout", { seconds: 0 }, pass("p"))).tick()).toBe("failure");
  });

  test("a cooldown starts when the child ends, either way, and outlives the state", () => {
    const run = startTree(decorator("cooldown", { seconds: "rate('s', 2)" }, busy("x", "tick >= 2")));
    expect(run.ticks(4)).toEqual(["+x x", "x -x ?s success", "failure", "+x x -x ?s success"]);
    expect(startTree(decorator("cooldown", { seconds: 2 }, flop("f"))).ticks(3)).toEqual([
      "f failure",
      "failure",
      "f failure",
    ]);
  });

  test("a cooldown outlives another state's tree too", () => {
    const a = state("A", { tree: decorator("cooldown", { seconds: 4 }, pass("p")) });
    const run = start(a, state("B", { tree: decorator("timeout", { seconds: 0.1 }, pass("q")) }));
    expect(run.ticks(5)).toEqual(["p -A +B", "q -B +A", "-A +B", "q -B +A", "p -A +B"]);
  });

  test("an abort starts no cooldown", () => {
    const run = startTree(decorator("cooldown", { seconds: 9 }, busy("x")));
    expect([run.tick(), run.send("restart")]).toEqual(["+x x", "-x +x x"]);
  });

  test("a wait counts from its first tick, and one of 0 ends in it", () => {
    expect(startTree(wait("rate('s', 2)")).ticks(4)).toEqual(["?s", "", "success", "?s"]);
    expect(startTree(wait(0)).tick()).toBe("success");
  });
});

describe("actions and tasks", () => {
  test("an action enters, updates and exits in one tick", () => {
    expect(startTree(action("x", { update: "log('update')" })).tick()).toBe("+x update -x success");
  });

  test("a result in enter stands, though update still runs, and no task starts", () => {
    const x = action("x", { enter: "fail()", update: "finish(); log('update')", task: "work('x')" });
    expect(startTree(x).tick()).toBe("+x update -x failure");
  });

  test("finish and fail act on the action and not its state, and do nothing from exit", () => {
    const tree = composite(
      "sequence",
      action("x", { update: "finish()", exit: "fail()", finishWhen: "ask('w', false)" }),
      busy("y"),
    );
    expect(startTree(tree).ticks(2)).toEqual(["+x -x +y y", "y"]);
  });

  test("a task starts after the first update, with its arguments evaluated once, and is polled each tick", () => {
    const run = startTree(action("x", { update: "log('update')", task: "work(ask('arg', a) ? 'late' : 'x')" }));
    expect([run.tick(), run.tick({ a: true })]).toEqual(["+x update ?arg start:x poll:x", "update poll:x"]);
    run.results.x = "failure";
    expect(run.tick()).toBe("update poll:x -x failure");
  });

  test("a task is cancelled before exit if its action ends first", () => {
    const run = startTree(action("x", { update: "if (a) { finish() }", task: "work('x')" }));
    expect([run.tick(), run.tick({ a: true })]).toEqual(["+x start:x poll:x", "cancel:x -x success"]);
  });

  test("a state's task starts in its first update, and stop cancels it", () => {
    const run = start(state("A", { update: "log('update')", task: "work('x')" }));
    expect([run.spawned, run.tick()]).toEqual(["+Root +A", "update start:x poll:x"]);
    run.agent.stop();
    expect(run.drain()).toBe("cancel:x -A -Root");
  });

  test("stateTime in a tree is its state's, and a node's context is seen below it and never reset", () => {
    const tree = composite(
      "sequence",
      { context: { runs: 0 } },
      wait(1),
      pass("p", { update: "runs++; log(runs, stateTime)" }),
    );
    expect(startTree(tree).ticks(4)).toEqual(["", "1 2 success", "", "2 2 success"]);
  });

  test("a state whose tree is disabled has none, and does not finish", () => {
    expect(startTree(pass("p", { disabled: true })).ticks(2)).toEqual(["", ""]);
  });
});
