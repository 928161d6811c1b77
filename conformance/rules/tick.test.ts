import { describe, expect, test } from "vitest";
import { PARALLEL, start, state, to } from "./testing/rig.ts";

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
});

describe("frame and stop", () => {
  test("stop exits in reverse document order, ignoring canExit, and then nothing happens", () => {
    const run = start(PARALLEL, { frame: "log('frame')" }, state("L", state("A", { canExit: "false" })), state("R"));
    run.agent.stop();
    expect([run.drain(), run.agent.status, run.agent.leaves]).toEqual(["-R -A -L -Root", "stopped", []]);
    run.agent.stop();
    run.agent.frame(1);
    expect([run.send("e"), run.agent.time]).toEqual(["", 0]);
  });
});
