import { describe, expect, test } from "vitest";
import {
  composite,
  decorator,
  graph,
  launch,
  on,
  PARALLEL,
  pass,
  startTree,
  startWith,
  state,
  to,
} from "./testing/rig.ts";

const KEYS = { statewood: 2, events: { hit: { payload: [{ name: "power", type: "number" }] } } };
const start = (...parts) => startWith(KEYS, ...parts);

describe("a transition with a delay", () => {
  test("is taken in the first check once the delay has passed, and runs its do only then", () => {
    const run = start(state("A", on("e", "B", { delay: 2, do: "log('do')" })), state("B"));
    expect([run.send("e"), ...run.ticks(2)]).toEqual(["", "", "-A do +B"]);
  });

  test("with a delay of 0 waits for the check of the same tick", () => {
    const run = start(state("A", { update: "log('update')" }, on("e", "B", { delay: 0 })), state("B"));
    expect(run.send("e")).toBe("update -A +B");
  });

  test("tests its when and after as the event comes, and never again", () => {
    const run = start(state("A", on("e", "B", { delay: 1, after: 2, when: "ask('when', a)" })), state("B"));
    const ticks = [run.send("e", { a: true }), run.send("e", { a: false }), run.send("e", { a: true })];
    expect([...ticks, run.tick({ a: false })]).toEqual(["", "?when", "?when", "-A +B"]);
  });

  test("works its length out once, as it is armed, with the event at hand", () => {
    const run = start(state("A", on("hit", "B", { delay: "rate('delay', event.power)" })), state("B"));
    const hit = (power) => {
      run.agent.send("hit", { power });
      return run.tick();
    };
    expect([hit(2), hit(9), run.tick()]).toEqual(["?delay", "", "-A +B"]);
  });

  test("shows the first event to its do, and none to the states", () => {
    const seen = "log(event.name, event.power)";
    const run = start(state("A", { exit: seen }, on("hit", "B", { delay: 2, do: seen })), state("B", { enter: seen }));
    run.agent.send("hit.fire", { power: 3 });
    run.agent.send("hit", { power: 4 });
    expect(run.ticks(3)[2]).toBe("-A  0 hit.fire 3 +B  0");
  });

  test("uses up the event as one without a target does, armed already or not", () => {
    const run = start(on("e", "C"), state("A", on("e", "B", { delay: 2 })), state("B"), state("C"));
    expect([run.send("e"), run.send("e"), run.tick()]).toEqual(["", "", "-A +B"]);
  });

  test("is armed whatever would stop its move, and tried in each check until that has gone", () => {
    const run = start(state("A", { canExit: "a" }, on("e", "B", { delay: 1 })), state("B", { canEnter: "b" }));
    expect([run.send("e"), run.tick(), run.tick({ a: true }), run.tick({ b: true })]).toEqual(["", "", "", "-A +B"]);
  });

  test("takes a buffered event out of the buffer", () => {
    const keys = { statewood: 2, events: { e: { buffer: 9 } } };
    const run = startWith(keys, state("A", on("e", undefined, { delay: 1, do: "log('do')" })));
    expect([run.send("e"), ...run.ticks(4)]).toEqual(["", "do", "", "", ""]);
  });

  test("can be armed again once it has been taken", () => {
    const run = start(state("A", on("e", undefined, { delay: 1, do: "log('do')" })));
    expect([run.send("e"), run.tick(), run.tick(), run.send("e"), run.tick()]).toEqual(["", "do", "", "", "do"]);
  });

  test("has its own rank among the polled transitions", () => {
    const winner = (...arrows) => {
      const run = start(state("A", ...arrows), state("B"), state("C"));
      run.send("e");
      return run.tick({ a: true });
    };
    const [late, polled] = [on("e", "B", { delay: 1 }), to("C", "a")];
    expect([winner(late, polled), winner(polled, late)]).toEqual(["-A +B", "-A +C"]);
  });

  test("has arrived while its target is active, holds nothing, and stays armed", () => {
    const run = start(on("e", "A", { delay: 0, when: "true" }), state("A", on("f", "B")), state("B"));
    expect([run.send("e"), run.send("f")]).toEqual(["", "-A +B -B +A"]);
  });

  test("with reenter restarts a target that is active", () => {
    const run = start(state("P", on("e", "A", { delay: 0, reenter: true }), state("A")));
    expect([run.send("e"), run.tick()]).toEqual(["-A -P +P +A", ""]);
  });

  test("stays armed while the children of its source change", () => {
    const run = start(state("P", on("e", "Q", { delay: 2 }), state("A", to("B")), state("B")), state("Q"));
    expect([run.send("e"), ...run.ticks(2)]).toEqual(["-A +B", "", "-B -P +Q"]);
  });

  test("is not armed by an event whose step also leaves its source", () => {
    const left = state("L", on("e", undefined, { delay: "rate('delay', 1)", do: "log('late')" }));
    const run = start(state("P", PARALLEL, left, state("R", on("e", "P"))));
    expect([run.send("e"), ...run.ticks(2)]).toEqual(["-R -L -P +P +L +R", "", ""]);
  });

  test("leaves nothing behind for a state that shares its memory", () => {
    const failing = { id: "Try", kind: "action", enter: "fail()", task: "work('w')" };
    const run = start(state("A", on("e", "B", { delay: 9 }), on("f", "B")), state("B", { tree: failing }));
    run.send("e");
    expect([run.send("f"), run.errors]).toEqual(["-A +B -B +A", []]);
  });

  test("needs an event", () => {
    expect(() => start(state("A", to("A", { delay: 1 })))).toThrow(/A › transition 1 › delay: "delay" needs "event"/);
  });
});

describe("a wait for an event", () => {
  const waitFor = (keys) => ({ id: "Wait", kind: "wait", event: "e", ...keys });
  const started = (tree, keys) => {
    const run = startTree(tree, { statewood: 2, ...keys });
    run.tick();
    return run;
  };

  test("runs for as long as the event does not come", () => {
    const run = started(waitFor());
    run.dt = 1e9;
    expect([run.tick(), run.send("other"), run.send("e")]).toEqual(["", "", "success"]);
  });

  test("matches events as a transition does", () => {
    const results = [["hit"], ["a", "hit.fire"], "*", "hit.fire.big"].map((event) =>
      started(waitFor({ event })).send("hit.fire"),
    );
    expect(results).toEqual(["success", "success", "success", ""]);
  });

  test("fails when its seconds have passed, unless the event came in that very tick", () => {
    expect(started(waitFor({ seconds: 2 })).ticks(2)).toEqual(["", "failure"]);
    expect(started(waitFor({ seconds: 1 })).send("e")).toBe("success");
  });

  test("hears a raised event, and succeeds in the next update", () => {
    const run = started(composite("sequence", pass("go", { enter: "raise('e')" }), waitFor()));
    expect(run.tick()).toBe("success");
  });

  test("does not take the event from a transition", () => {
    const run = start(state("P", { tree: waitFor() }, state("A", on("e", "B")), state("B")), { next: "stay" });
    run.tick();
    expect([run.send("e"), run.agent.isActive("Wait")]).toEqual(["-A +B", false]);
  });

  test("does not hear a buffered event that came before it started", () => {
    const run = startTree(waitFor(), { statewood: 2, events: { e: { buffer: 9 } } });
    expect([run.send("e"), ...run.ticks(2)]).toEqual(["", "", ""]);
  });

  test("forgets the event when it is aborted, and when it has ended", () => {
    const run = started(decorator("repeat", { count: 2 }, waitFor()));
    expect([run.send("e restart"), run.send("e"), ...run.ticks(2), run.send("e")]).toEqual(["", "", "", "", "success"]);
  });

  test("gets an event that was sent while the agent was paused", () => {
    const run = started(waitFor());
    run.agent.pause();
    run.agent.send("e");
    run.agent.resume();
    expect(run.tick()).toBe("success");
  });

  test("needs seconds or an event", () => {
    const source = graph({ id: "Root", tree: { id: "Wait", kind: "wait" } });
    expect(() => launch({ ...source, statewood: 2 })).toThrow('Wait: needs "seconds" or "event"');
    expect(() => launch(source)).toThrow('Wait: "seconds" is missing');
  });
});
