import { describe, expect, test } from "vitest";
import {
  action,
  busy,
  composite,
  condition,
  DRAWS,
  decorator,
  flop,
  on,
  pass,
  start,
  startTree,
  state,
  wait,
} from "./testing/rig.ts";

const REACTIVE = { reactive: true };
const sequence = (...parts) => composite("sequence", ...parts);
const selector = (...parts) => composite("selector", ...parts);
const parallel = (...parts) => composite("parallel", ...parts);

describe("sequence and selector", () => {
  test("go on from the running child, and start from the first once ended", () => {
    const run = startTree(sequence(pass("p"), busy("x", "a"), pass("q")));
    expect([...run.ticks(2), ...run.ticks(2, { a: true })]).toEqual([
      "p +x x",
      "x",
      "x -x q success",
      "p +x x -x q success",
    ]);
  });

  test("stop at a failure and at a success", () => {
    expect(startTree(sequence(pass("p"), flop("f"), pass("q"))).tick()).toBe("p f failure");
    expect(startTree(selector(flop("f"), pass("p"), pass("q"))).tick()).toBe("f p success");
    expect(startTree(selector(flop("f"), flop("g"))).tick()).toBe("f g failure");
  });

  test.each([
    ["sequence", "success"],
    ["selector", "failure"],
  ])("a %s of disabled children ends with %s", (kind, result) => {
    expect(startTree(composite(kind, pass("p", { disabled: true }))).tick()).toBe(result);
  });

  test("by utility, children are scored once, at the start", () => {
    const slow = action("x", { score: "rate('x', 3)", update: "if (a) { fail() }", finishWhen: "false" });
    const run = startTree(
      selector(
        { select: "utility" },
        flop("f", { score: "rate('f', 1)" }),
        slow,
        flop("g", { score: "rate('g', 2 - n)" }),
        pass("p", { score: 0 }),
      ),
    );
    expect([...run.ticks(2), run.tick({ a: true, n: 2 })]).toEqual(["?f ?x ?g +x", "", "-x g f failure"]);
  });

  test("at random, each pick is drawn when needed, and none while a child runs", () => {
    const last = action("x", { finishWhen: "a", exit: "log(random())" });
    const run = startTree(selector({ select: "random" }, flop("f"), flop("g", { score: 2 }), last));
    expect([...run.ticks(2), run.tick({ a: true })]).toEqual(["g f +x", "", `-x ${DRAWS[3]} success`]);
  });
});

describe("reactive", () => {
  test("starts from the first child each tick, and the running one goes on", () => {
    expect(startTree(sequence(REACTIVE, pass("p"), busy("x"))).ticks(2)).toEqual(["p +x x", "p x"]);
  });

  test("an earlier child that decides at once runs before the abort", () => {
    const run = startTree(selector(REACTIVE, sequence(condition("a"), action("p")), busy("x")));
    expect([run.tick(), run.tick({ a: true })]).toEqual(["+x x", "+p -p -x success"]);
    const failing = startTree(sequence(REACTIVE, condition("!a"), busy("x")));
    expect([failing.tick(), failing.tick({ a: true })]).toEqual(["+x x", "-x failure"]);
  });

  test.each([
    ["finishWhen", busy("y"), "p -x +y y"],
    ["a task", action("y", { task: "work('y')" }), "p -x +y start:y poll:y"],
    ["a wait", wait("rate('wait', 5)"), "p -x ?wait"],
  ])("the abort comes before %s starts", (_what, lasting, order) => {
    const run = startTree(selector(REACTIVE, sequence(condition("a"), pass("p"), lasting), busy("x")));
    run.tick();
    expect(run.tick({ a: true })).toBe(order);
  });

  test("lasting work that ends at once still aborts, so the later child starts again", () => {
    expect(startTree(sequence(REACTIVE, busy("y", "true"), busy("x"))).ticks(2)).toEqual([
      "+y y -y +x x",
      "-x +y y -y +x x",
    ]);
  });

  test("an earlier child that is running without lasting work aborts afterwards", () => {
    const run = startTree(selector(REACTIVE, sequence(condition("a"), decorator("repeat", {}, pass("p"))), busy("x")));
    expect([run.tick(), run.tick({ a: true })]).toEqual(["+x x", "p -x"]);
  });

  test("an aborted composite starts from its first child", () => {
    const run = startTree(
      selector(REACTIVE, decorator("guard", { when: "a" }, busy("y")), sequence(pass("p"), busy("x"))),
    );
    expect([run.tick(), run.tick({ a: true }), run.tick({ a: false })]).toEqual(["p +x x", "-x +y y", "-y p +x x"]);
  });

  test("an outer composite aborts for lasting work deep under an inner one", () => {
    const inner = selector(REACTIVE, sequence(condition("a"), busy("z")), sequence(condition("b"), busy("y")));
    const run = startTree(selector(REACTIVE, inner, busy("x")));
    expect([run.tick(), run.tick({ b: true }), run.tick({ a: true })]).toEqual(["+x x", "-x +y y", "-y +z z"]);
  });

  test("lasting work beside a reactive composite, or under its running child, aborts nothing", () => {
    const run = startTree(
      parallel(sequence(REACTIVE, pass("p"), sequence(busy("x", "a"), busy("y"))), sequence(wait(1), busy("z"))),
    );
    expect([run.tick(), run.tick({ a: true }), run.tick()]).toEqual(["p +x x", "p x -x +y y +z z", "p y z"]);
  });
});

describe("parallel", () => {
  test("ticks only the children that have not ended, and forgets them when it starts again", () => {
    const run = startTree(decorator("repeat", {}, parallel(pass("p"), busy("x", "a"))));
    expect([...run.ticks(2), ...run.ticks(2, { a: true })]).toEqual(["p +x x", "x", "x -x", "p +x x -x"]);
  });

  test("ends straight after the child that decides, aborting the rest, last first", () => {
    const run = startTree(parallel({ need: 1 }, busy("x"), busy("y", "a"), busy("z")));
    expect([run.tick(), run.tick({ a: true })]).toEqual(["+x x +y y +z z", "x y -y -z -x success"]);
  });

  test("fails once too many have failed", () => {
    expect(startTree(parallel(busy("x"), flop("f"), pass("p"))).tick()).toBe("+x x f -x failure");
    expect(startTree(parallel({ need: 2 }, flop("f"), pass("p"), pass("q"))).tick()).toBe("f p q success");
    expect(startTree(parallel({ need: "1 + 1" }, flop("f"), flop("g"), pass("p"))).tick()).toBe("f g failure");
  });

  test("all means all that are not disabled", () => {
    expect(startTree(parallel(pass("p"), flop("f", { disabled: true }))).tick()).toBe("p success");
  });
});

test("leaving a state aborts its tree, last first, after its children and before its exit", () => {
  const tree = parallel(busy("x"), sequence(action("y", { task: "work('y')" })));
  const run = start(state("A", { tree }, on("e", "B"), state("A1")), state("B"));
  run.tick();
  expect(run.send("e")).toBe("-A1 cancel:y -y -x -A +B");
});
