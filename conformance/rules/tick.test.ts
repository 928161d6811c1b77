import { describe, expect, test } from "vitest";
import { busy, graph, launch, on, PARALLEL, start, startWith, state, to } from "./testing/rig.ts";

const says = (hook, ...ids) => ids.map((id) => ({ [hook]: `log('${hook}:${id}')` }));

describe("spawn", () => {
  test("runs every init, enters the root, selects, enters, then settles", () => {
    const [root, a, a1, b] = says("init", "Root", "A", "A1", "B");
    const run = start(
      root,
      state("A", a, { canEnter: "ask('A', true)" }, state("A1", a1), to("B", { on: "immediate" })),
      state("B", b),
      state("Off", { disabled: true, init: "log('never')" }),
    );
    expect(run.spawned).toBe("init:Root init:A init:A1 init:B +Root ?A +A +A1 -A1 -A +B");
    expect([run.agent.time, run.agent.ticks, run.agent.status]).toEqual([0, 0, "running"]);
  });

  test("selection sees what the root's enter did, and init sees the values given", () => {
    const root = state("Root", { init: "log(n)", enter: "a = true" }, state("A", { canEnter: "!a" }), state("B"));
    expect(launch(graph(root), { spawn: { blackboard: { n: 4 } } }).spawned).toBe("4 +Root +B");
  });

  test("takes no polled transition, and passes no result up", () => {
    const run = start(state("A", { final: "success" }));
    expect([run.spawned, run.agent.status]).toEqual(["+Root +A", "running"]);
    expect(start(state("A", to("B")), state("B")).spawned).toBe("+Root +A");
  });

  test("with nothing to enter, the root is alone and tries again at the start of each check", () => {
    const a = state("A", { canEnter: "ask('A', a)" }, to("B", { on: "immediate" }));
    const run = start(
      { update: "log('update')" },
      a,
      state("B", { canEnter: "a" }, to("C")),
      state("C", { canEnter: "a" }),
    );
    expect([run.spawned, run.agent.leaves]).toEqual(["+Root ?A", ["Root"]]);
    expect(run.tick()).toBe("update ?A");
    expect(run.tick({ a: true })).toBe("update ?A +A -A +B -B +C");
  });
});

describe("a tick", () => {
  const everything = (order) =>
    startWith(
      { order },
      { sense: "log('sense:Root')", update: "log('update:Root')", listen: [{ event: "e", do: "log('listen')" }] },
      state(
        "A",
        { sense: "log('sense:A')", update: "log('update:A', stateTicks)", finishWhen: "ask('finish', false)" },
        { timers: [{ every: 1, do: "log('timer', stateTicks)" }], tree: busy("x") },
        on("e", undefined, { do: "log('step')" }),
        to("B", "ask('check', a)"),
      ),
      state("B", { update: "log('update:B')" }),
    );

  test("senses, handles events, updates, then checks", () => {
    const run = everything("update-first");
    expect(run.send("e")).toBe("sense:Root sense:A listen step update:Root timer 1 update:A 1 +x x ?finish ?check");
    expect(run.tick({ a: true })).toBe("sense:Root sense:A update:Root timer 2 update:A 2 x ?finish ?check -x -A +B");
  });

  test("check-first checks before it updates, so a new state updates at once", () => {
    const run = everything("check-first");
    expect(run.send("e")).toBe("sense:Root sense:A listen step ?check update:Root timer 1 update:A 1 +x x ?finish");
    expect(run.tick({ a: true })).toBe("sense:Root sense:A ?check -x -A +B update:Root update:B");
  });

  test("the clock has moved before sense", () => {
    expect(start({ sense: "log(tick, time, dt, stateTime, stateTicks)" }).ticks(2)).toEqual(["1 1 1 1 0", "2 2 1 2 1"]);
  });

  test("polled transitions never chain", () => {
    expect(start(state("A", to("B")), state("B", to("C")), state("C")).ticks(3)).toEqual(["-A +B", "-B +C", ""]);
  });

  test("settling waits until all states have updated", () => {
    const first = state("A", { update: "a = true" }, to("B", { on: "immediate", when: "a" }));
    const run = start(PARALLEL, state("L", first, state("B", to("C")), state("C")), state("R", { update: "log('R')" }));
    expect(run.tick()).toBe("R -A +B -B +C");
  });

  test("what sense changes does not settle before the update", () => {
    const a = state("A", { sense: "a = true", update: "log('update')" }, to("B", { on: "immediate", when: "a" }));
    expect(start(a, state("B")).tick()).toBe("update -A +B");
  });

  test("leaves are in document order", () => {
    const run = start(PARALLEL, state("L", state("A", to("B")), state("B")), state("R"));
    run.tick();
    expect(run.agent.leaves).toEqual(["B", "R"]);
  });
});

describe("frame and stop", () => {
  test("frame runs only frame statements, with its own dt, and moves no clock", () => {
    const frame = "log(dt, time, tick)";
    const run = start(
      { frame, update: "log(dt)" },
      state("A", { frame: "log('A'); a = true" }, to("B", "a")),
      state("B"),
    );
    run.agent.frame(0.25);
    expect(run.drain()).toBe("0.25 0 0 A");
    expect(run.tick()).toBe("1 -A +B");
  });

  test("stop exits in reverse document order, ignoring canExit, and then nothing happens", () => {
    const run = start(PARALLEL, { frame: "log('frame')" }, state("L", state("A", { canExit: "false" })), state("R"));
    run.agent.stop();
    expect([run.drain(), run.agent.status, run.agent.leaves]).toEqual(["-R -A -L -Root", "stopped", []]);
    run.agent.stop();
    run.agent.frame(1);
    expect([run.send("e"), run.agent.time]).toEqual(["", 0]);
  });

  test("stop does nothing to an agent that has ended", () => {
    const run = start({ update: "fail()" });
    expect(run.tick()).toBe("-Root");
    run.agent.stop();
    expect([run.drain(), run.agent.status]).toEqual(["", "failure"]);
  });
});

describe("flags", () => {
  const withFlag = (order, ...parts) => startWith({ order, blackboard: { f: { type: "flag" } } }, ...parts);

  test("a flag is cleared by the tick whose check began with it set, read or not", () => {
    const run = withFlag("update-first", { update: "log(f)" });
    expect(run.ticks(2, { f: true })).toEqual(["true", "false"]);
  });

  test("every region sees it", () => {
    const region = (id) => state(id, state(`${id}1`, to(`${id}2`, "f")), state(`${id}2`));
    expect(withFlag("update-first", PARALLEL, region("L"), region("R")).tick({ f: true })).toBe("-R1 -L1 +L2 +R2");
  });

  test.each([false, true])("one set during the check lasts to the next, whether or not it was set: %s", (f) => {
    const run = withFlag("update-first", state("A", to("B", { do: "f = true" })), state("B", to("C", "f")), state("C"));
    expect([run.tick({ f }), run.agent.blackboard.f]).toEqual(["-A +B", true]);
    expect([run.tick(), run.agent.blackboard.f]).toEqual(["-B +C", false]);
  });

  test("with check-first, update still sees it, and one set in update reaches the next check", () => {
    const run = withFlag(
      "check-first",
      state("A", { update: "log(f); if (a) { f = true }" }, to("B", "f && b")),
      state("B"),
    );
    expect(run.ticks(2, { f: true })).toEqual(["true", "false"]);
    expect([run.tick({ a: true }), run.tick({ b: true })]).toEqual(["false", "-A +B"]);
  });
});
