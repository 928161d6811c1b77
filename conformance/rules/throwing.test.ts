import { describe, expect, test } from "vitest";
import { action, graph, launch, start, startTree, state, to, wait } from "./testing/rig.ts";

// Whether the handler hears of an error at once or at the end of the tick is left open, so "!" is not compared.
const quiet = (log) => log.replaceAll(/ !|! ?/g, "").trim();
const THROWS = "log('before'); boom(); log('after')";
const THROWS_NUMBER = "boom() ? 5 : 5";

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

  test("other lists still run: timers, listeners, sense and init", () => {
    const listen = [THROWS, "log('listen')"].map((code) => ({ event: "e", do: code }));
    const timers = [THROWS, "log('timer')"].map((code) => ({ after: 1, do: code }));
    const run = start({ init: THROWS, sense: THROWS, listen, timers, update: "log('update')" });
    expect([run.spawned, run.send("e"), run.tick()].map(quiet)).toEqual([
      "before +Root",
      "before before listen before timer update",
      "before update",
    ]);
  });

  test("a whole condition counts as false, but canExit as true", () => {
    const a = state("A", { canExit: "boom() && false", finishWhen: "!boom()" }, to("C", "!boom()"), to("B"), to("D"));
    const run = start(a, state("B", { canEnter: "boom() || true" }), state("C"), state("D"));
    expect([quiet(run.tick()), run.errors.map((error) => error.hook)]).toEqual([
      "-A +D",
      ["finishWhen", "when", "canExit", "canEnter", "canExit"],
    ]);
  });

  test("a holder that throws does not hold", () => {
    expect(quiet(start(to("A", "!boom()"), to("B"), state("A"), state("B")).tick())).toBe("-A +B");
  });

  test("a score and a duration count as 0", () => {
    expect(
      quiet(start({ select: "utility" }, state("A", { score: THROWS_NUMBER }), state("B", { score: 0.1 })).spawned),
    ).toBe("+Root +B");
    expect(quiet(start(state("A", to("B", { after: THROWS_NUMBER })), state("B")).tick())).toBe("-A +B");
    expect(quiet(startTree(wait(THROWS_NUMBER)).tick())).toBe("success");
  });

  test.each([
    [{ update: THROWS, finishWhen: "false" }, "+x before -x failure"],
    [{ enter: THROWS, task: "work('x')" }, "+x before -x failure"],
    [{ task: "work(boom() ? 'x' : 'x')" }, "+x -x failure"],
    [{ finishWhen: "!boom()" }, "+x"],
  ])("an action with %j", (keys, order) => {
    expect(quiet(startTree(action("x", keys)).tick())).toBe(order);
  });

  test.each(["start", "poll"])("a task that throws in %s fails, and its action exits once", (phase) => {
    const run = startTree(action("x", { task: "work('x')" }));
    run.results.x = `throw in ${phase}`;
    expect(quiet(run.tick()).replace(" cancel:x", "")).toBe(
      phase === "start" ? "+x start:x -x failure" : "+x start:x poll:x -x failure",
    );
  });

  test("a cancel that throws does not stop the exits", () => {
    const run = start(state("A", { tree: action("x", { task: "work('x')", exit: THROWS }) }));
    run.tick();
    run.results.x = "throw in cancel";
    run.agent.stop();
    expect(quiet(run.drain())).toBe("cancel:x -x before -A -Root");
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
