import { describe, expect, test } from "vitest";
import { on, PARALLEL, start, state, to } from "./testing/rig.ts";

describe("arriving", () => {
  test.each(["tick", "immediate"])("a transition on %s whose target is active is passed over unasked", (trigger) => {
    const run = start(to("B", { on: trigger, when: "ask('w', a)" }), state("A"), state("B"));
    run.tick({ a: true });
    expect([run.agent.leaves, run.tick()]).toEqual([["B"], ""]);
  });

  test("events, reenter and transitions to the source itself never arrive", () => {
    expect(start(on("e", "A"), state("A")).send("e")).toBe("-A +A");
    expect(start(state("P", to("A", { reenter: true }), state("A"))).ticks(2)).toEqual(["-A -P +P +A", "-A -P +P +A"]);
    expect(start(state("A", to("A"))).ticks(2)).toEqual(["-A +A", "-A +A"]);
  });

  test("all targets have to be active", () => {
    const region = (id) => state(id, state(`${id}1`), state(`${id}2`));
    const run = start(to(["L1", "R2"]), state("P", PARALLEL, region("L"), region("R")));
    expect(run.ticks(2)).toEqual(["-R1 -R -L1 -L -P +P +L +L1 +R +R2", ""]);
  });

  test("one that has arrived does not stop lower ones unless it holds", () => {
    expect(start(to("A"), to("B", "a"), state("A"), state("B")).tick({ a: true })).toBe("-A +B");
  });
});

describe("holding", () => {
  /** Starts in Dead, which P holds while `a` is false. */
  const held = (holder, ...parts) => {
    const dead = state("Dead", on("own", "Idle"), state("Fall", on("inner", "Idle"), on("lie", "Lie")), state("Lie"));
    const p = state("P", to("Dead", { when: "ask('hold', !a)", ...holder }), dead, state("Idle"), ...parts);
    return start(p, state("Out"));
  };

  test.each([
    ["a polled transition", to("Idle", "b")],
    ["a forced one", to("Idle", { when: "b", force: true })],
    ["an event", on("e", "Idle")],
    ["an event that would restart the state", on("e", "Dead")],
    ["an event aimed inside the state", on("e", "Lie")],
  ])("stops %s while the holder's when is true", (_what, rival) => {
    const run = held({}, rival);
    expect(run.send("e", { b: true })).toBe("?hold");
    expect(run.send("e", { a: true })).toMatch(/^\?hold -Fall -Dead \+/);
  });

  test("stops an immediate transition", () => {
    const run = held({ when: "!a" }, to("Idle", { on: "immediate", when: "b" }));
    expect([run.tick({ b: true }), run.tick({ a: true })]).toEqual(["", "-Fall -Dead +Idle"]);
  });

  test("is tested after the rival's when and before canExit", () => {
    const run = start(
      to("A", "ask('hold', a)"),
      to("B", "ask('when', b)"),
      state("A", { canExit: "ask('exit', false)" }),
      state("B"),
    );
    expect([run.tick(), run.tick({ b: true }), run.tick({ a: true })]).toEqual([
      "?when",
      "?when ?hold ?exit",
      "?when ?hold",
    ]);
  });

  test("is tested anew for each rival, holders in rank order", () => {
    const holders = [
      to("A", "ask('second', true)"),
      to("A", { when: "ask('first', false)", priority: 1 }),
      to("A", "ask('third', true)"),
    ];
    expect(start(...holders, to("B"), to("B"), state("A"), state("B")).tick()).toBe("?first ?second ?first ?second");
  });

  test.each(["own", "inner"])("does not stop the %s transition of the held state, whatever its rank", (event) => {
    expect(held({ priority: 9, when: "!active('Idle')" }).send(event)).toBe("-Fall -Dead +Idle");
  });

  test("does not stop a higher rank", () => {
    expect(held({}, on("e", "Idle", { priority: 1 })).send("e", { a: true })).toBe("-Fall -Dead +Idle ?hold");
  });

  test("does not stop a transition whose domain is above the holder's source", () => {
    expect(held({}, on("e", "Out")).send("e")).toBe("-Fall -Dead -P +Out");
    expect(held({}, on("e", "Idle", { reenter: true })).send("e", { a: true })).toBe("-Fall -Dead -P +P +Idle ?hold");
  });

  test("waits for after, but not for every or for", () => {
    expect(held({ after: 5 }, on("e", "Idle")).send("e")).toBe("-Fall -Dead +Idle");
    expect(held({ every: 5 }, on("e", "Idle")).send("e")).toBe("?hold");
    expect(held({ for: 5 }, on("e", "Idle")).send("e")).toBe("?hold");
  });

  test("an immediate transition does not hold", () => {
    const run = start(
      to("A", { on: "immediate", when: "active('A')", priority: 1 }),
      on("e", "B"),
      state("A"),
      state("B"),
    );
    expect(run.send("e")).toBe("-A +B");
  });

  test("stops a state between the holder and its target only if the holder outranks it", () => {
    const between = (priority) =>
      start(to("A", { when: "active('A')", priority }), state("P", on("e", "B"), state("A"), state("B"))).send("e");
    expect([between(1), between(0)]).toEqual(["", "-A +B"]);
  });

  test("leaves other regions free, unless they would exit the held state", () => {
    const r = state("R", state("R1", on("near", "R2")), state("R2", on("far", "Out")));
    const run = start(
      to("L", { when: "ask('hold', true)", priority: 1 }),
      state("P", PARALLEL, state("L"), r),
      state("Out"),
    );
    expect([run.send("near"), run.send("far")]).toEqual(["-R1 +R2", "?hold"]);
  });

  test("stops moving on and reacting, even for the held state itself", () => {
    const finished = start(to("A", { when: "!a", priority: -9 }), state("A", { finishWhen: "true" }), state("B"));
    expect([...finished.ticks(2), finished.tick({ a: true })]).toEqual(["", "", "-A +B"]);
    const reactive = start({ reactive: true }, to("B", "!a"), state("A", { canEnter: "b" }), state("B"));
    expect([reactive.tick({ b: true }), reactive.tick({ a: true })]).toEqual(["", "-B +A"]);
  });

  test("does not stop the held state's own completion transition", () => {
    const a = state("A", { finishWhen: "true" }, to("B", { on: "done" }));
    expect(start(to("A", { when: "true", priority: 1 }), a, state("B")).tick()).toBe("-A +B");
  });
});
