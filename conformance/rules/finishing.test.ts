import { describe, expect, test } from "vitest";
import { on, startWith } from "./testing/rig.ts";

describe("passing results up", () => {
  test("once the agent has ended, the rest of the tick does nothing", () => {
    const run = startWith(
      { order: "check-first" },
      { enter: "finish()", update: "log('update')", exit: "raise('e')" },
      on("e", undefined, { do: "log('e')" }),
    );
    expect([...run.ticks(2), run.agent.ticks]).toEqual(["-Root", "", 1]);
  });
});
