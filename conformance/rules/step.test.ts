import { describe, expect, test } from "vitest";
import { action, graph, launch, on, PARALLEL, start, state, to } from "./testing/rig.ts";

const says = (word) => ({ do: `log('${word}')` });

describe("ranking", () => {
  test("is by priority, then children before parents and earlier regions before later, then listed order", () => {
    const no = (label, priority) => to("Out", { when: `ask('${label}', false)`, priority });
    const l = state("L", no("L"), state("A", no("A1"), no("low", -1), no("A2")));
    const r = state("R", no("R"), state("B", state("B1", no("B1"))));
    const run = start(state("P", PARALLEL, no("P"), no("high", 0.5), l, r), state("Out"));
    expect(run.tick()).toBe("?high ?A1 ?A2 ?L ?B1 ?R ?P ?low");
  });

  test("once one is taken, those that it outranks are not evaluated", () => {
    const run = start(
      to("C", "ask('any', true)"),
      state("A", to("B"), to("C", "ask('later', true)")),
      state("B"),
      state("C"),
    );
    expect(run.tick()).toBe("-A +B");
  });

  test("the tests come in order, and a refused transition lets the next be tried", () => {
    const inner = state(
      "A",
      { canExit: "ask('exit:A', true)" },
      to("B", "ask('when', true)"),
      to("C", { force: true }),
    );
    const run = start(
      state("P", { canExit: "ask('exit:P', a)" }, inner),
      state("B", { canEnter: "ask('B', false)" }),
      state("C"),
    );
    expect(run.tick({ a: true })).toBe("?when ?exit:A ?exit:P ?B -A -P +C");
  });

  test("canExit is tested in exit order, up to the first that is false", () => {
    const guarded = (id, open, ...parts) => state(id, { canExit: `ask('${id}', ${open})` }, ...parts);
    const p = guarded(
      "P",
      true,
      PARALLEL,
      to("B"),
      guarded("L", true, guarded("L1", false)),
      guarded("R", true, guarded("R1", true)),
    );
    expect(start(p, state("B")).tick()).toBe("?R1 ?R ?L1");
  });
});

describe("regions", () => {
  const region = (id, ...parts) => state(id, state(`${id}1`, ...parts), state(`${id}2`));
  const both = (left, right, ...parts) =>
    start(state("P", PARALLEL, region("L", left), region("R", right), ...parts), state("Out"));

  test("move together: all exits, each do by rank, all entries", () => {
    expect(both(to("L2", says("l")), to("R2", { ...says("r"), priority: 1 })).tick()).toBe("-R1 -L1 r l +L2 +R2");
  });

  test("conditions all see the configuration before the step", () => {
    expect(both(to("L2", { do: "a = true" }), to("R2", "active('L1') && !a")).tick()).toBe("-R1 -L1 +L2 +R2");
  });

  test("when domains nest, the higher rank wins and the other is not evaluated", () => {
    expect(both(to("L2"), to("Out", "ask('r', true)")).tick()).toBe("-L1 +L2");
    expect(both(to("Out"), to("R2", "ask('r', true)")).tick()).toBe("-R1 -R -L1 -L -P +Out");
  });

  test("a parent's transition without to runs unless every leaf under it is taken care of", () => {
    const parent = on("e", undefined, says("parent"));
    expect(both(on("e", "L2"), on("f", "R2"), parent).send("e")).toBe("-L1 parent +L2");
    expect(both(on("e", "L2"), on("e", undefined, says("r")), parent).send("e")).toBe("-L1 r +L2");
  });

  test("a transition without to has no domain, so it conflicts with none", () => {
    expect(both(on("e", "Out"), on("e", undefined, says("r"))).send("e")).toBe("-R1 -R -L1 -L -P r +Out");
    const parent = on("e", "Out");
    expect(both(on("e", undefined, says("l")), on("f", "R2"), parent).send("e")).toBe("-R1 -R -L1 -L -P l +Out");
  });

  test("a transition of the parallel covers every leaf, though its domain is one region", () => {
    expect(both(to("L2", "false"), to("R2"), to("L2", { priority: 1 })).tick()).toBe("-L1 +L2");
  });

  test("a later transition of the parallel may still move another region", () => {
    expect(both(to("L2"), to("R2", "false"), to("R2")).tick()).toBe("-R1 -L1 +L2 +R2");
  });

  test.each([
    ["another region", to("R2"), "+P +L +L1 +R +R2"],
    ["its own region", to("L"), "+P +L +L1 +R +R1"],
    ["two regions", to(["R2", "L2"]), "+P +L +L2 +R +R2"],
  ])("a transition to %s re-enters the parallel", (_where, transition, entered) => {
    expect(both(transition, to("R2", "false")).tick()).toBe(`-R1 -R -L1 -L -P ${entered}`);
  });

  test.each([
    ["R2", {}, "-R1 +R2"],
    ["R2", { reenter: true }, "-R1 -R -L1 -L -P +P +L +L1 +R +R2"],
    ["R", {}, "-R1 -R -L1 -L -P +P +L +L1 +R +R1"],
    [["L2", "R2"], {}, "-R1 -R -L1 -L -P +P +L +L2 +R +R2"],
  ])("from the parallel to %j with %j", (target, keys, order) => {
    expect(both(to("L2", "false"), to("R2", "false"), on("e", target, keys)).send("e")).toBe(order);
  });

  test("from a parallel, the domain is the outermost state inside that is not parallel", () => {
    const inner = state("Q", PARALLEL, state("X", state("Y", state("Y1"), state("Y2"))), state("Z"));
    expect(start(state("P", PARALLEL, on("e", "Y2"), inner)).send("e")).toBe("-Y1 -Y +Y +Y2");
  });

  test("under a parallel root, crossing regions restarts them all and the root stays", () => {
    expect(start(PARALLEL, region("L", to("R2")), region("R")).tick()).toBe("-R1 -R -L1 -L +L +L1 +R +R2");
  });
});

describe("domains", () => {
  const from = (source, transition) => {
    const at = (id) => (id === source ? [transition] : []);
    const p = state("P", ...at("P"), state("A", ...at("A"), state("A1", ...at("A1")), state("A2")), state("B"));
    return start(...at("Root"), p).send("e");
  };

  test.each([
    ["A1", "A1", {}, "-A1 +A1"],
    ["A1", "A", {}, "-A1 -A +A +A1"],
    ["A1", "B", {}, "-A1 -A +B"],
    ["A1", "Root", {}, "-A1 -A -P +P +A +A1"],
    ["A", "A2", {}, "-A1 +A2"],
    ["A", "A2", { reenter: true }, "-A1 -A +A +A2"],
    ["P", "A2", {}, "-A1 -A +A +A2"],
    ["P", "A1", {}, "-A1 -A +A +A1"],
    ["Root", "Root", {}, "-A1 -A -P +P +A +A1"],
    ["Root", "B", { reenter: true }, "-A1 -A -P +P +B"],
  ])("%s to %s with %j", (source, target, keys, order) => {
    expect(from(source, on("e", target, keys))).toBe(order);
  });
});

describe("what hooks see", () => {
  test("a state is active from before its enter until after its exit", () => {
    const look = "log(active('A'), active('B'), active('B1'))";
    const run = start(state("A", { exit: look }, to("B", { do: look })), state("B", { enter: look }, state("B1")));
    expect(run.tick()).toBe("-A true false false false false false +B false true false +B1");
  });

  test("fromState and toState are the first leaves that the change leaves and enters", () => {
    const keys = { enter: "log('from:' + fromState)", exit: "log('to:' + toState)" };
    const run = start(
      state("P", keys, PARALLEL, to("Q"), state("L", state("L1")), state("R")),
      state("Q", keys, PARALLEL, state("X"), state("Y")),
    );
    expect(run.spawned).toBe("+Root +P from: +L +L1 +R");
    expect(run.tick()).toBe("-R -L1 -L -P to:X +Q from:L1 +X +Y");
    run.agent.stop();
    expect(run.drain()).toBe("-Y -X -Q to: -Root");
  });
});

test("clean-ups run after exit, newest first, while the state is still active, and only once", () => {
  const seen = [];
  const host = {
    keep: (context, label) =>
      context.onExit(() => seen.push(`${run.drain()} ${label} ${run.agent.isActive("B")}`.trim())),
  };
  const b = state("B", { enter: "if (tick == 1) { keep('old'); keep('new') }" }, to("A"));
  const run = launch(
    graph(state("Root", state("A", to("B")), b), { host: { keep: { params: { label: "string" } } } }),
    { host },
  );
  run.ticks(4);
  expect(seen).toEqual(["-B new true", "old true"]);
});

test("fromState and toState are empty anywhere but in a state's enter and exit", () => {
  const look = "log(fromState + '/' + toState)";
  const run = start(
    state("A", { exit: look, tree: action("x", { exit: look, finishWhen: "false" }) }, to("B", { do: look })),
    state("B", { enter: look }),
  );
  expect(run.tick()).toBe("+x -x / -A /B / +B A/");
});
