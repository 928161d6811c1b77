import { describe, expect, test } from "vitest";
import { DRAWS, PARALLEL, start, state, to } from "./testing/rig.ts";

const asks = (id, answer, keys = {}) => state(id, { canEnter: `ask('${id}', ${answer})`, ...keys });

describe("selecting", () => {
  test("decides the whole path before anything exits, backing out of dead ends", () => {
    const dead = state("D", { canEnter: "ask('D', true)" }, asks("D1", false));
    const run = start(state("A", { exit: "a = true" }, to("P")), state("P", dead, asks("E", "!a"), asks("F", true)));
    expect(run.tick()).toBe("?D ?D1 ?E -A +P +E");
  });

  test("a parallel needs every region, and stops at the first that fails", () => {
    const p = state("P", PARALLEL, asks("X", true), asks("Y", false), asks("Z", true));
    expect(start(p, state("B")).spawned).toBe("+Root ?X ?Y +B");
  });

  test("only the way to a target is tried, and every state on it must agree", () => {
    const run = start(state("A", to("Y")), state("P", { canEnter: "a" }, asks("X", true), asks("Y", "b")));
    expect([run.tick({ b: true }), run.tick({ a: true, b: false }), run.tick({ b: true })]).toEqual([
      "",
      "?Y",
      "?Y -A +P +Y",
    ]);
  });

  test("guards of states that stay active are not asked", () => {
    const run = start(
      state("P", { canEnter: "ask('P', true)", canExit: "ask('P', true)" }, state("A", to("B")), state("B")),
    );
    expect(run.tick()).toBe("-A +B");
  });

  test("a state whose children are all disabled is a leaf", () => {
    expect(start(state("A", state("X", { disabled: true })), state("B")).agent.leaves).toEqual(["A"]);
  });

  test("what is disabled is absent, with the transitions and the initial that name it", () => {
    const off = state("Off", { disabled: true }, state("Inner"));
    const a = state("A", to("Off"), to("Inner"), to("C", { disabled: true }), to("B", "!active('Off')"));
    const run = start({ initial: "Off" }, off, a, state("B"), state("C"));
    expect([run.spawned, run.tick()]).toEqual(["+Root +A", "-A +B"]);
  });
});

describe("initial", () => {
  test("may lie deep, and overrides the initial of the states on the way", () => {
    const p = state("P", { initial: "X" }, state("X"), state("Y", { initial: "Y2" }, state("Y1"), state("Y2")));
    expect(start({ initial: "Y" }, state("A"), p).spawned).toBe("+Root +P +Y +Y2");
  });

  test("is tried once, and a deep one that fails uses up the child on the way", () => {
    expect(start({ initial: "B" }, asks("A", false), asks("B", false), state("C")).spawned).toBe("+Root ?B ?A +C");
    expect(start({ initial: "Y" }, state("P", state("X"), asks("Y", false)), state("C")).spawned).toBe("+Root ?Y +C");
  });

  test("a parallel follows it in each region without a target, and selects normally where it fails", () => {
    const region = (id, open) => state(id, state(`${id}1`), state(`${id}2`, { canEnter: `${open}` }), state(`${id}3`));
    const p = state(
      "P",
      PARALLEL,
      { initial: ["X2", "Y2", "Z2"] },
      region("X", true),
      region("Y", false),
      region("Z", true),
    );
    expect(start(state("A", to("Z3")), p).tick()).toBe("-A +P +X +X2 +Y +Y1 +Z +Z3");
  });

  test("of an ancestor fails as a whole if one of its regions does", () => {
    const p = state("P", PARALLEL, state("X", state("X1"), state("X2")), state("Y", state("Y1"), asks("Y2", false)));
    expect(start({ initial: ["X2", "Y2"] }, p, state("B")).spawned).toBe("+Root ?Y2 +B");
  });
});

describe("utility and random", () => {
  const scored = (id, score, open = true) => asks(id, open, { score: `rate('${id}$', ${score})` });

  test("utility scores once in listed order, then tries the highest, the earlier on a tie", () => {
    const run = start(
      { select: "utility" },
      scored("A", 1),
      scored("B", 2, false),
      scored("C", 3, false),
      scored("D", 2),
    );
    expect(run.spawned).toBe("+Root ?A$ ?B$ ?C$ ?D$ ?C ?B ?D +D");
  });

  test.each(["utility", "random"])("%s never picks a score that is not above 0", (select) => {
    const run = start(
      { select },
      state("A", { score: 0 }),
      state("B", { score: "-1" }),
      state("C", { score: "0 / 0" }),
    );
    expect(run.agent.leaves).toEqual(["Root"]);
  });

  test("the default score is 1, and first ignores scores", () => {
    expect(start({ select: "utility" }, state("A", { score: 0.9 }), state("B")).spawned).toBe("+Root +B");
    expect(start(scored("A", 0), scored("B", 9)).spawned).toBe("+Root ?A +A");
  });

  test("only untried children are scored, and none if initial succeeds, whatever its score", () => {
    const keys = { select: "utility", initial: "B" };
    expect(start(keys, scored("A", 1), scored("B", 0)).spawned).toBe("+Root ?B +B");
    expect(start(keys, scored("A", 1), scored("B", 5, false)).spawned).toBe("+Root ?B ?A$ ?A +A");
  });

  test("random draws by weight among those left, once a pick, even for the last", () => {
    const last = state("C", { score: 1, enter: "log(random())" });
    const run = start({ select: "random" }, scored("A", 1, false), scored("B", 2, false), last);
    expect(run.spawned).toBe(`+Root ?A$ ?B$ ?B ?A +C ${DRAWS[3]}`);
  });

  test("random draws nothing that it does not need", () => {
    const next = { enter: "log(random())" };
    expect(start({ select: "random", initial: "A" }, state("A", next), state("B")).spawned).toBe(
      `+Root +A ${DRAWS[0]}`,
    );
    const none = state("P", { select: "random" }, state("X", { score: 0 }));
    expect(start(none, state("A", next)).spawned).toBe(`+Root +A ${DRAWS[0]}`);
  });

  test("a child's own draws come between the picks", () => {
    const a = state("A", { canEnter: "random() > 0.5" });
    const run = start({ select: "random" }, state("B", { score: 0.1, enter: "log(random())" }), a);
    expect(run.spawned).toBe(`+Root +B ${DRAWS[3]}`);
  });

  test("each agent has its own generator", () => {
    const run = start({ update: "log(random(), chance(0.003))" });
    run.loaded.spawn({ seed: 1 }).tick(1);
    expect(run.tick()).toBe(`+Root ${DRAWS[0]} true ${DRAWS[0]} true`);
  });
});

test("a parallel root that is active alone takes no transition into one region", () => {
  const run = start(PARALLEL, to("B"), state("L", { canEnter: "a" }, state("A"), state("B")), state("R"));
  expect([run.tick(), run.agent.leaves]).toEqual(["", ["Root"]]);
  expect(run.tick({ a: true })).toBe("+L +A +R -A +B");
});
