import { describe, expect, test } from "vitest";
import { graph, launch, startWith, state, to } from "./testing/rig.ts";

const KEYS = { statewood: 2, events: { hit: { payload: [{ name: "power", type: "number" }] } } };
const start = (...parts) => startWith(KEYS, ...parts);

describe("a transition with a delay", () => {
  test("needs an event", () => {
    expect(() => start(state("A", to("A", { delay: 1 })))).toThrow(/A › transition 1 › delay: "delay" needs "event"/);
  });
});

describe("a wait for an event", () => {
  test("needs seconds or an event", () => {
    const source = graph({ id: "Root", tree: { id: "Wait", kind: "wait" } });
    expect(() => launch({ ...source, statewood: 2 })).toThrow('Wait: needs "seconds" or "event"');
    expect(() => launch(source)).toThrow('Wait: "seconds" is missing');
  });
});
