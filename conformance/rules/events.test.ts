import { describe, expect, test } from "vitest";
import { start } from "./testing/rig.ts";

const hears = (event, word) => ({ listen: [{ event, do: `log(${word})` }] });

describe("settling", () => {
  test("an endless loop names its states, drops what was raised, and leaves a valid configuration", () => {
    const spin = (id, other) => ({ id, transitions: [{ on: "immediate", to: other, when: "a", do: "raise('e')" }] });
    const run = start(hears("e", "'e'"), spin("Lead", "Ping"), spin("Ping", "Pong"), spin("Pong", "Ping"));
    run.tick({ a: true });
    expect(run.errors[0].message).toMatch(/Ping.*Pong|Pong.*Ping/);
    expect(run.errors[0].problem.values.names).not.toContain("Lead");
    expect([run.tick({ a: false }), run.agent.leaves.length]).toEqual(["", 1]);
  });
});
