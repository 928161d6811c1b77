import { expect, test } from "vitest";
import { flatten, watched } from "./testing/ask.ts";

function playing(root) {
  const { agent, ask } = watched({ statewood: 2, root: { id: "Root", next: "stay", ...root } });
  const tick = (...events) => {
    for (const event of events) agent.send(event);
    agent.tick(1);
  };
  return { tick, why: (...about) => ask(...about).answer };
}

const sentry = () =>
  playing({
    transitions: [{ event: "noise", to: "Hide" }],
    children: [
      {
        id: "Idle",
        transitions: [
          { event: "noise", to: "Alert", delay: 2 },
          { event: "calm", to: "Idle" },
        ],
      },
      { id: "Alert" },
      { id: "Hide" },
    ],
  });
const codes = (reason) => flatten(reason).map(({ code }) => code);

test("a transition is armed by an event, counts down, and is taken", () => {
  const { tick, why } = sentry();
  tick("noise.far");
  expect(why("Idle", 0)).toMatchObject({ code: "armed", values: { event: "noise.far", left: 2, length: 2 } });
  expect(codes(why("Root", 0))).toEqual(["outranked", "armedFirst"]);
  tick();
  expect(why("Idle", 0).values.left).toBe(1);
  expect(codes(why("Alert"))).toContain("armed");
  tick();
  expect(why("Idle", 0)).toMatchObject({ code: "takenDelayed", values: { event: "noise.far" } });
  expect(codes(why("Alert"))).toContain("takenDelayed");
});

test("a transition whose source has been left is no longer said to be armed", () => {
  const { tick, why } = sentry();
  tick("noise", "calm");
  expect(codes(why("Idle", 0))).toEqual(["disarmed"]);
  tick();
  expect(codes(why("Idle", 0))).toEqual(["awaitsEvent", "disarmed"]);
});

test.each([
  [{}, [], { code: "waitListens", values: { event: "landed" } }],
  [{ seconds: 3 }, [], { code: "waitListensFor", values: { left: 2, length: 3 } }],
  [{ seconds: 3 }, ["landed"], { code: "waitHeard" }],
  [{ seconds: 1 }, [], { code: "waitGaveUp", values: { length: 1 } }],
])("a wait for an event with %o, after %o", (keys, events, expected) => {
  const { tick, why } = playing({ children: [{ id: "A", tree: { id: "W", kind: "wait", event: "landed", ...keys } }] });
  tick();
  tick(...events);
  expect(why("W")).toMatchObject(expected);
});
