import { describe, expect, test } from "vitest";
import { graph, PARALLEL, startWith, state, to } from "./testing/rig.ts";

const part = (keys, ...parts) => graph(state("In", ...parts), keys);
const linking = (inner, ...parts) => startWith({ graphs: { "part.json": inner } }, ...parts);
const LINK = { link: "part.json" };

describe("arguments and names", () => {
  test("each link has its own context, and may assign a parameter that has no argument", () => {
    const inner = part({}, { context: { count: 0 }, update: "count++; log(count)" });
    expect(linking(inner, PARALLEL, state("L", LINK), state("R", LINK)).ticks(2)).toEqual(["1 1", "2 2"]);
    expect(() => linking(inner, state("L", LINK, { args: { count: 1 } }))).toThrow(/cannot be assigned/);
  });

  test("context and named conditions stop at the edge", () => {
    const inner = part({ conditions: { ready: "false" } }, { update: "log(n, ready)" });
    const run = startWith(
      { graphs: { "part.json": inner }, conditions: { ready: "true" } },
      state("L", LINK, { context: { n: 7 } }),
    );
    expect(run.tick()).toBe("0 false");
    const blind = { graphs: { "part.json": part({}, { canEnter: "ready" }) }, conditions: { ready: "true" } };
    expect(() => startWith(blind, state("L", LINK))).toThrow(/unknown name "ready"/);
  });

  test("transitions stop at the edge, both ways", () => {
    expect(() => linking(part({}, to("B")), state("L", LINK), state("B"))).toThrow(/unknown state "B"/);
    expect(() => linking(part({}, state("X")), state("L", LINK), to("L/X"))).toThrow(/L\/X/);
  });
});
