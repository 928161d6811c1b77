import { describe, expect, test } from "vitest";
import { graph, launch, start, state, to } from "./testing/rig.ts";

// Whether the handler hears of an error at once or at the end of the tick is left open, so "!" is not compared.
const quiet = (log) => log.replaceAll(/ !|! ?/g, "").trim();
const THROWS = "log('before'); boom(); log('after')";

describe("when game code throws", () => {
  test("the rest of that statement list is skipped, and the change goes on", () => {
    const run = start(
      state("A", { update: THROWS, exit: THROWS }, to("B", { do: THROWS })),
      state("B", { enter: `if (true) { ${THROWS} }; log('after')` }, state("B1")),
    );
    expect([quiet(run.tick()), run.agent.leaves]).toEqual(["before -A before before +B before +B1", ["B1"]]);
    expect(run.errors.map(({ node, hook }) => `${node} ${hook}`)).toEqual(["A update", "A exit", "A do", "B enter"]);
    expect(run.errors[0].cause.message).toBe("boom");
  });

  test("without a handler the error is thrown once the tick has ended, and the agent goes on", () => {
    const root = state("Root", state("A", { update: "boom()" }, to("B")), state("B", { update: "log('B')" }));
    const run = launch(graph(root), { onError: undefined });
    expect(() => run.tick()).toThrow(/A.*update.*boom/);
    expect([run.drain(), run.tick()]).toEqual(["-A +B", "B"]);
  });

  test("in a group, the other agents still tick", () => {
    const { loaded } = launch(graph(state("Root", { update: "if (a) { boom() }; n++" })), { onError: undefined });
    const crowd = loaded.group();
    const agents = [crowd.spawn({ blackboard: { a: true } }), crowd.spawn()];
    expect(() => crowd.tick(1)).toThrow("boom");
    expect(agents.map((agent) => agent.blackboard.n)).toEqual([0, 1]);
  });
});
