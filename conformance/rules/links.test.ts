import { describe, expect, test } from "vitest";
import {
  action,
  busy,
  composite,
  decorator,
  graph,
  launch,
  on,
  PARALLEL,
  startTree,
  startWith,
  state,
  to,
} from "./testing/rig.ts";

const part = (keys, ...parts) => graph(state("In", ...parts), keys);
const linking = (inner, ...parts) => startWith({ graphs: { "part.json": inner } }, ...parts);
const LINK = { link: "part.json" };

describe("a linked state", () => {
  test("has the other root as its only child, with its ids prefixed", () => {
    const run = linking(part({}, state("X", to("Y")), state("Y", { enter: "log(active('Y'))" })), state("L", LINK));
    expect([run.spawned, run.agent.leaves]).toEqual(["+Root +L +In +X", ["L/X"]]);
    expect([run.tick(), run.agent.isActive("L/In"), run.agent.isActive("Y")]).toEqual(["-X +Y true", true, false]);
  });

  test("the linked root is the root for its own transitions", () => {
    const inner = part({}, on("again", "X", { reenter: true }), state("X", on("top", "In")));
    expect(linking(inner, state("L", LINK)).send("top again")).toBe("-X +X -X +X");
    const regions = part({}, PARALLEL, state("X", on("e", "Y")), state("Y"));
    expect(linking(regions, state("L", LINK)).send("e")).toBe("-Y -X +X +Y");
  });

  test("a search stays inside, and the link finishes with its root", () => {
    expect(linking(part({}, state("X", { finishWhen: "true" })), state("L", LINK), state("B")).tick()).toBe("-X +X");
    const link = state("L", LINK, to("Lost", { on: "failure" }));
    const run = linking(part({}, state("X", { final: "failure" })), link, state("B"), state("Lost"));
    expect(run.tick()).toBe("-X -In -L +Lost");
  });

  test("a linked root that waits keeps the link running", () => {
    const inner = part({}, { finishWhen: "true" }, to("X", { on: "done", after: 2 }), state("X"));
    expect(linking(inner, state("L", LINK), state("B")).ticks(2)).toEqual(["", "-X +X"]);
  });

  test("the linked root's guards count, and deep history goes through the link", () => {
    expect(linking(part({}, { canEnter: "false" }), state("L", LINK), state("B")).spawned).toBe("+Root +B");
    const run = linking(part({}, state("X", to("Y")), state("Y")), state("L", LINK, { history: "deep" }, on("e", "L")));
    expect([run.tick(), run.send("e")]).toEqual(["-X +Y", "-Y -In -L +L +In +Y"]);
  });

  test("fromState has the prefix", () => {
    const run = linking(part({}, state("X")), state("L", LINK, to("B")), state("B", { enter: "log(fromState)" }));
    expect(run.tick()).toBe("-X -In -L +B L/X");
  });
});

describe("arguments and names", () => {
  test("an argument is evaluated at the link, each time it is read", () => {
    const inner = part(
      {},
      { context: { power: 1, own: 5 } },
      state("X", { context: { local: 100 }, update: "log(power); n++; log(power, own)" }),
    );
    const run = linking(inner, state("L", LINK, { context: { local: 10 }, args: { power: "local + n" } }));
    expect(run.tick()).toBe("10 11 5");
  });

  test("stateTime in an argument is the link's", () => {
    const inner = part({}, { context: { age: 0 } }, state("X", to("Y")), state("Y", { update: "log(age, stateTime)" }));
    expect(linking(inner, state("L", LINK, { args: { age: "stateTime" } })).ticks(2)[1]).toBe("2 1");
  });

  test("each link has its own context, and may assign a parameter that has no argument", () => {
    const inner = part({}, { context: { count: 0 }, update: "count++; log(count)" });
    expect(linking(inner, PARALLEL, state("L", LINK), state("R", LINK)).ticks(2)).toEqual(["1 1", "2 2"]);
    expect(() => linking(inner, state("L", LINK, { args: { count: 1 } }))).toThrow(/cannot be assigned/);
  });

  test("context and named conditions stop at the edge", () => {
    const inner = part({ conditions: { ready: "false" } }, { update: "log(n, ready)" });
    const run = startWith(
      { graphs: { "part.json": inner }, conditions: { ready: "true" } },
      state("L", LINK, { context: { n: 7 } }),
    );
    expect(run.tick()).toBe("0 false");
    const blind = { graphs: { "part.json": part({}, { canEnter: "ready" }) }, conditions: { ready: "true" } };
    expect(() => startWith(blind, state("L", LINK))).toThrow(/unknown name "ready"/);
  });

  test("transitions stop at the edge, both ways", () => {
    expect(() => linking(part({}, to("B")), state("L", LINK), state("B"))).toThrow(/unknown state "B"/);
    expect(() => linking(part({}, state("X")), state("L", LINK), to("L/X"))).toThrow(/L\/X/);
  });

  test("the outermost declaration and order win", () => {
    const blackboard = { n: { type: "number", default: 5 }, extra: { type: "number", default: 6 } };
    const inner = part(
      { blackboard, order: "check-first" },
      state("X", { update: "log(n, extra)" }, to("Y")),
      state("Y"),
    );
    const run = linking(inner, state("L", LINK));
    expect([run.tick(), run.agent.blackboard.extra]).toEqual(["0 6 -X +Y", 6]);
  });

  test("paths are relative to the file that has the link, and graphs is looked in first", () => {
    const links = {
      "sub/mid.json": graph(state("Mid", { link: "../sub/./end.json" })),
      "sub/end.json": graph(state("Supplied")),
    };
    const root = state("Root", { link: "./sub/mid.json" });
    expect(launch(graph(root), { links }).agent.leaves).toEqual(["Root/Mid/Supplied"]);
    const graphs = { "sub/end.json": graph(state("Carried")) };
    expect(launch(graph(root, { graphs }), { links }).agent.leaves).toEqual(["Root/Mid/Carried"]);
  });
});

describe("a linked tree", () => {
  const graphs = { "part.json": part({}, { context: { label: "" }, tree: action("x", { task: "work(label)" }) }) };
  const link = (id) => ({ id, kind: "link", ...LINK, args: { label: `'${id}'` } });

  test("runs in place, once for each link, and is aborted like any child", () => {
    const run = startTree(composite("parallel", { need: 1 }, link("one"), link("two")), { graphs });
    expect(run.tick()).toBe("+x start:one poll:one +x start:two poll:two");
    run.results.one = "success";
    expect(run.tick()).toBe("poll:one -x cancel:two -x success");
  });

  test("its lasting work makes a reactive composite abort first", () => {
    const tree = composite("selector", { reactive: true }, decorator("guard", { when: "a" }, link("one")), busy("y"));
    const run = startTree(tree, { graphs });
    expect([run.tick(), run.tick({ a: true })]).toEqual(["+y y", "-y +x start:one poll:one"]);
  });
});

describe("variants", () => {
  const family = graph(state("Root", { init: "log(n)" }, state("A"), state("L", LINK)), {
    graphs: { "part.json": part({}, state("X"), state("Y")), "other.json": part({}, state("Z")) },
    variants: {
      Big: { values: { n: 5 } },
      Lame: { disabled: ["A", "L/X"] },
      Odd: { disabled: ["A"], links: { L: "other.json" } },
    },
  });

  test.each([
    [undefined, "0 +Root +A"],
    ["Big", "5 +Root +A"],
    ["Lame", "0 +Root +L +In +Y"],
    ["Odd", "0 +Root +L +In +Z"],
  ])("%s starts with %s", (variant, order) => {
    expect(launch(family, { variant }).spawned).toBe(order);
  });

  test("values given at spawn win, and loading leaves the graph as it was", () => {
    const before = structuredClone(family);
    expect(launch(family, { variant: "Big", spawn: { blackboard: { n: 6 } } }).spawned).toBe("6 +Root +A");
    launch(family, { variant: "Odd" });
    expect(family).toEqual(before);
  });
});
