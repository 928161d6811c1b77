import { describe, expect, test } from "vitest";
import { busy, flop, on, PARALLEL, pass, start, startWith, state, to } from "./testing/rig.ts";

const DONE = { finishWhen: "true" };
const FAILS = { update: "fail()" };
const STAY = { next: "stay" };

describe("finishing", () => {
  const outcome = (keys, ...parts) =>
    start(
      state("A", keys, to("Won", { on: "success" }), to("Lost", { on: "failure" }), ...parts),
      state("Won"),
      state("Lost"),
    );

  test("the first result stands, and the statements go on", () => {
    const run = outcome({ update: "fail(); finish(); log('on')", finishWhen: "ask('finish', true)", tree: busy("x") });
    expect(run.tick()).toBe("on -A +Lost");
  });

  test("a tree's result comes before finishWhen", () => {
    expect(outcome({ tree: flop("x"), finishWhen: "ask('finish', true)" }).tick()).toBe("x -A +Lost");
  });

  test("a final child finishes its parent, and done matches either result", () => {
    expect(outcome({}, state("End", { final: "failure" })).tick()).toBe("-End -A +Lost");
    expect(start(state("A", FAILS, to("B", { on: "done" })), state("C"), state("B")).tick()).toBe("-A +B");
  });

  test("a finished state keeps updating, without its tree or finishWhen", () => {
    const keys = { update: "log('update')", tree: pass("x"), timers: [{ every: 1, do: "log('timer')" }] };
    expect(start(STAY, state("A", keys)).ticks(2)).toEqual(["timer update x", "timer update"]);
  });

  test("a tree that is running is aborted when Update next reaches it", () => {
    const run = start(
      STAY,
      state("A", { tree: busy("x"), update: "log('update')" }, on("e", undefined, { do: "finish(); log('do')" })),
    );
    expect([run.tick(), run.send("e"), run.tick()]).toEqual(["update +x x", "do update -x", "update"]);
  });

  test("finish in the do of a transition that leaves its source marks nothing else", () => {
    const run = start(
      state("A", on("e", "B", { do: "finish()" })),
      state("B", { exit: "finish()" }, on("e", "B")),
      state("C"),
    );
    expect([run.send("e"), run.send("e"), run.tick()]).toEqual(["-A +B", "-B +B", ""]);
  });

  test("completion transitions are ranked with polled ones, and are not tried in other steps", () => {
    const run = start(state("A", { enter: "finish()" }, to("B"), to("C", { on: "done" })), state("B"), state("C"));
    expect([run.spawned, run.tick()]).toEqual(["+Root +A", "-A +B"]);
  });

  test("with check-first, a result is acted on in the next tick", () => {
    expect(startWith({ order: "check-first" }, state("A", DONE), state("B")).ticks(2)).toEqual(["", "-A +B"]);
  });

  test("a completion transition that stays inside clears the mark before its do", () => {
    const looping = (code) =>
      start(
        state("P", to("A", { on: "done", do: code }), state("A", on("e", "End")), state("End", { final: "success" })),
      );
    const run = looping("log('do')");
    expect([run.send("e"), run.tick()]).toEqual(["-A +End -End do +A", ""]);
    const again = looping("fail()");
    expect([again.send("e"), again.tick()]).toEqual(["-A +End -End +A", "-A +A"]);
  });

  test("once its mark is cleared, a state's tree starts again", () => {
    const run = start({ tree: pass("x") }, to("A", { on: "done" }), state("A"));
    expect(run.ticks(2)).toEqual(["x -A +A", "x -A +A"]);
  });
});

describe("waiting", () => {
  const waiting = (keys, target = {}) =>
    start(state("A", DONE, to("C", { on: "success", ...keys })), state("B"), state("C", target));

  test("a state waits for a transition that is not yet due, or whose target refuses", () => {
    expect(waiting({ after: 3 }).ticks(3)).toEqual(["", "", "-A +C"]);
    const run = waiting({}, { canEnter: "a" });
    expect([...run.ticks(2), run.tick({ a: true })]).toEqual(["", "", "-A +C"]);
  });

  test.each([{ on: "failure" }, { when: "false" }, { disabled: true }, { when: "false", after: 3 }])(
    "it does not wait for %j",
    (keys) => {
      expect(waiting(keys).tick()).toBe("-A +B");
    },
  );

  test("it does not wait for a transition to a disabled state", () => {
    expect(waiting({}, { disabled: true }).tick()).toBe("-A +B");
  });

  test("the when is evaluated at most once in a check", () => {
    expect(waiting({ when: "ask('w', false)" }).tick()).toBe("?w -A +B");
    expect(waiting({ when: "ask('w', true)" }, { canEnter: "false" }).ticks(2)).toEqual(["?w", "?w"]);
    const last = state("A", DONE, to("B", { on: "done", when: "ask('w', true)" }));
    expect(start(state("P", { next: "sequence" }, last), state("B")).tick()).toBe("?w -A -P +B");
  });

  test("and not at all if nothing needs it", () => {
    const a = state("A", DONE, to("B"), to("B", { on: "done", when: "ask('w', true)" }));
    expect(start(a, state("B")).tick()).toBe("-A +B");
  });

  test("a waiting state passes nothing up, and a waiting root does not end", () => {
    const run = start({ next: "sequence" }, state("A", FAILS, to("B", { on: "failure", after: 2 })), state("B"));
    expect(run.ticks(3)).toEqual(["", "-A +B", ""]);
    const root = start(DONE, to("A", { on: "done", when: "!a", after: 9 }), state("A"));
    expect([root.tick(), root.tick({ a: true }), root.agent.status]).toEqual(["", "-A -Root", "success"]);
  });
});

describe("passing results up", () => {
  test("a parallel finishes when all regions have, with failure if any failed", () => {
    const run = start(PARALLEL, state("L", FAILS), state("R", { finishWhen: "a" }));
    expect([run.tick(), run.tick({ a: true }), run.agent.status]).toEqual(["", "-R -L -Root", "failure"]);
  });

  test("results climb any number of levels in one check, before the step", () => {
    const inner = state("Q", { next: "sequence" }, state("A", DONE, to("A", "ask('w', true)")));
    const run = start({ next: "sequence" }, state("P", PARALLEL, inner));
    expect([run.tick(), run.agent.status, run.agent.leaves]).toEqual(["-A -Q -P -Root", "success", []]);
  });

  test("a sequence fails with any child, and a disabled last child is not the last", () => {
    const sequence = (...children) => start({ next: "sequence" }, ...children);
    const failing = sequence(state("A", FAILS), state("B"));
    expect([failing.tick(), failing.agent.status]).toEqual(["-A -Root", "failure"]);
    expect(sequence(state("A", DONE), state("B", { disabled: true })).tick()).toBe("-A -Root");
  });

  test("a parent's own earlier result stands", () => {
    const run = start({ next: "sequence", update: "finish()" }, state("A", FAILS));
    run.tick();
    expect(run.agent.status).toBe("success");
  });

  test("a final state entered by a step ends the agent at the next check", () => {
    const run = start({ update: "log('update')" }, state("A", to("End")), state("End", { final: "success" }));
    expect(run.ticks(3)).toEqual(["update -A +End", "update -End -Root", ""]);
  });

  test("once the agent has ended, the rest of the tick does nothing", () => {
    const run = startWith(
      { order: "check-first" },
      { enter: "finish()", update: "log('update')", exit: "raise('e')" },
      on("e", undefined, { do: "log('e')" }),
    );
    expect([...run.ticks(2), run.agent.ticks]).toEqual(["-Root", "", 1]);
  });
});

describe("a result that comes late in a check", () => {
  test("a completion transition of the step does not see a result from that step", () => {
    const p = state("P", to("Q", { on: "done" }), state("A", to("End")), state("End", { final: "success" }));
    expect(start(p, state("Q")).ticks(2)).toEqual(["-A +End", "-End -P +Q"]);
  });

  test("a waiting region keeps its parallel from finishing", () => {
    const left = state("L", DONE, to("A", { on: "done", when: "!a", after: 9 }), state("A"));
    const run = start(PARALLEL, left, state("R", DONE));
    expect([run.tick(), run.tick({ a: true })]).toEqual(["", "-R -A -L -Root"]);
  });

  test("a sequence that loops on its own result starts again in the same check", () => {
    const p = state("P", { next: "sequence" }, to("A", { on: "success" }), state("A", DONE), state("B", DONE));
    expect(start(p).ticks(3)).toEqual(["-A +B", "-B +A", "-A +B"]);
  });

  test("a mark that was cleared and set again in the step still moves on", () => {
    const p = state("P", DONE, to("A", { on: "success", when: "ask('w', true)", do: "fail()" }), state("A"));
    expect(start(p, state("Q")).tick()).toBe("?w -A +A -A -P +Q");
  });
});
