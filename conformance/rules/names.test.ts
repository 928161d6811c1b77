import { describe, expect, test } from "vitest";
import { graph, launch, state } from "./testing/rig.ts";

describe("previews", () => {
  test("the game's own function wins, and without the option all that are missing are listed", () => {
    const source = graph(state("Root", { update: "log(one())" }), {
      host: { one: { returns: "number", preview: "1" }, two: {} },
    });
    expect(launch(source, { previews: true, host: { one: () => 7 } }).tick()).toBe("7");
    expect(() => launch(source)).toThrow(/one.*two/);
  });
});
