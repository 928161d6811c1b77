import { describe, expect, test } from "vitest";
import { on, start, state, to } from "./testing/rig.ts";

describe("clocks", () => {
  test("sixty ticks of 1/60 are one second", () => {
    const run = start(
      state("A", to("B", { after: 1, do: "log(tick)" })),
      state("B", to("C", "stateTime >= 1")),
      state("C"),
    );
    run.dt = 1 / 60;
    const ticks = run.ticks(120);
    expect([ticks[59], ticks[119], ticks.filter(Boolean).length]).toEqual(["-A 60 +B", "-B +C", 2]);
  });

  test("a deadline has passed within a microsecond of it, and no sooner", () => {
    const tickOf = (dt) => Object.assign(start(state("A", to("B", { after: 1 })), state("B")), { dt }).tick();
    expect([tickOf(1 - 0.9e-6), tickOf(1 - 1.1e-6)]).toEqual(["-A +B", ""]);
  });

  test("stateTime is rounded, and time is not", () => {
    const run = start({ update: "log(stateTime, time)" });
    run.dt = 0.1;
    expect(run.ticks(3)[2]).toBe("0.3 0.30000000000000004");
  });

  test("durations are evaluated once, just after enter: cooldown, timers, then each after and every", () => {
    const timers = [
      { after: "rate('once', 9)", do: "" },
      { every: "rate('again', 9)", do: "" },
    ];
    const run = start(
      state(
        "A",
        { cooldown: "rate('cooldown', 9)", timers },
        to("B", { every: "rate('every1', 9)", after: "rate('after1', 9)" }),
        on("e", "B", { after: "rate('after2', 9)", priority: 5 }),
        state("A1"),
      ),
      state("B"),
    );
    expect(run.spawned).toBe("+Root +A ?cooldown ?once ?again ?after1 ?every1 ?after2 +A1");
    expect(run.ticks(2)).toEqual(["", ""]);
  });

  test("stateTime and stateTicks are 0 in canEnter and score, even of an active state, and live in exit", () => {
    const keys = {
      canEnter: "stateTime == 0 && stateTicks == 0",
      score: "1 - stateTime",
      exit: "log(stateTime, stateTicks)",
    };
    const run = start(
      { select: "utility" },
      on("e", "Root"),
      state("A", keys, { enter: "log(stateTime, stateTicks)" }),
    );
    run.tick();
    expect(run.send("e")).toBe("-A 2 1 +A 0 0");
  });

  test("a transition's do sees 0 if its source has exited, and its clock if not", () => {
    const says = { do: "log(stateTime, stateTicks)" };
    const run = start(state("P", on("e", "B", says), state("A"), state("B", to("A", says))));
    run.tick();
    expect(run.send("e")).toBe("-A 2 1 +B -B 0 0 +A");
  });
});

describe("timers", () => {
  const timer = (keys, label = "t") => ({ ...keys, do: `log('${label}')` });

  test("due timers run in listed order, a one-off only once", () => {
    const run = start({ timers: [timer({ after: 1 }, "x"), timer({ after: 0.5 }, "y"), timer({ every: 2 }, "z")] });
    expect(run.ticks(4)).toEqual(["x y", "z", "", "z"]);
  });

  test("a repeating timer keeps its beat", () => {
    expect(start({ timers: [timer({ every: 1.5 })] }).ticks(6)).toEqual(["", "t", "t", "", "t", "t"]);
  });

  test("after a long tick it runs once, and starts again from now", () => {
    const run = start({ timers: [timer({ every: 2 })] });
    run.agent.tick(5);
    expect([run.drain(), ...run.ticks(2)]).toEqual(["t", "", "t"]);
  });

  test("the next time is worked out, once, before do runs", () => {
    const run = start({ timers: [{ every: "rate('every', n + 1)", do: "n = 2; log('t')" }] });
    expect(run.ticks(3)).toEqual(["?every t", "?every t", ""]);
    const late = start({ timers: [timer({ every: "rate('every', 0.25)" })] });
    expect(late.tick()).toBe("?every t");
  });

  test("timers are cancelled on exit and start afresh on entry", () => {
    const run = start(state("A", { timers: [timer({ after: 2 })] }, on("e", "A")));
    expect([run.tick(), run.send("e"), ...run.ticks(3)]).toEqual(["", "-A +A", "", "t", ""]);
  });

  test("a timer of 0 is due in the first update", () => {
    const run = start({ timers: [timer({ after: 0 }, "x"), timer({ every: 0 }, "y")] });
    expect([run.spawned, ...run.ticks(2)]).toEqual(["+Root", "x y", "y"]);
  });
});

describe("after, every and for", () => {
  const leave = (keys) => start(state("A", to("B", keys), on("again", "A")), state("B"));

  test("when is not evaluated until after has passed", () => {
    expect(leave({ after: 2, when: "ask('w', false)" }).ticks(3)).toEqual(["", "?w", "?w"]);
  });

  test("every first waits its length, and starts again from when it is found to have passed", () => {
    const run = leave({ every: "rate('every', 1.5)", when: "ask('w', false)" });
    expect(run.ticks(5)).toEqual(["", "?every ?w", "", "?every ?w", ""]);
  });

  test("every does not start again while after stops the transition", () => {
    expect(leave({ after: 3, every: 2, when: "ask('w', false)" }).ticks(5)).toEqual(["", "", "?w", "", "?w"]);
  });

  test("for starts when the condition is found true, and its length is evaluated then", () => {
    const run = leave({ when: "a", for: "rate('for', 2)" });
    expect([run.tick(), ...run.ticks(3, { a: true })]).toEqual(["", "?for", "", "-A +B"]);
    expect(leave({ when: "true", for: 0 }).tick()).toBe("-A +B");
  });

  test("for stops when the condition is found false, or the source is entered", () => {
    const run = leave({ when: "a", for: 2 });
    expect([...run.ticks(2, { a: true }), run.tick({ a: false }), ...run.ticks(2, { a: true })].join("")).toBe("");
    expect([run.send("again"), ...run.ticks(2)]).toEqual(["-A +A", "", "-A +B"]);
  });

  test("for does not notice a break between two looks", () => {
    const run = leave({ when: "a", every: 2, for: 2 });
    expect([...run.ticks(2, { a: true }), run.tick({ a: false }), run.tick({ a: true })]).toEqual([
      "",
      "",
      "",
      "-A +B",
    ]);
  });

  test("for keeps running while the transition is outranked, or refused by canExit", () => {
    const run = start(
      state("P", { canExit: "c" }, to("B", { when: "a", for: 2 }), state("A", to("A", "b"))),
      state("B"),
    );
    expect([run.tick({ a: true }), run.tick({ a: false, b: true })]).toEqual(["", "-A +A"]);
    expect([run.tick({ a: true, b: false }), run.tick({ c: true })]).toEqual(["", "-A -P +B"]);
  });

  test("for stops while the transition has arrived", () => {
    const run = start(to("B", { when: "true", for: 2 }), state("A"), state("B", on("back", "A")));
    expect(run.ticks(4)).toEqual(["", "", "-A +B", ""]);
    expect([run.send("back"), ...run.ticks(2)]).toEqual(["-B +A", "", "-A +B"]);
  });

  test("after stops event transitions too", () => {
    const run = start(state("A", on("e", "B", { after: 2 })), state("B"));
    expect([run.send("e"), run.tick(), run.send("e")]).toEqual(["", "", "-A +B"]);
  });
});

describe("cooldown", () => {
  test("counts from entry, and is tested before canEnter", () => {
    const run = start(state("A", { cooldown: 3, canEnter: "ask('A', true)" }, to("B")), state("B", to("A")));
    expect(run.ticks(3)).toEqual(["-A +B", "", "?A -B +A"]);
  });

  test("stops a state re-entering itself, even by force", () => {
    expect(start(state("A", { cooldown: 2 }, to("A", { force: true }))).ticks(4)).toEqual(["", "-A +A", "", "-A +A"]);
  });
});
