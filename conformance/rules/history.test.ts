import { describe, expect, test } from "vitest";
import { on, PARALLEL, start, state } from "./testing/rig.ts";

/** `x` and `y` lead to the second child at each level; `out` and `in` leave and enter P. */
function nested(keys, back = {}, yKeys = {}) {
  const y = state("Y", yKeys, state("Y1", on("y", "Y2")), state("Y2"));
  const p = state("P", keys, on("out", "Out"), on("again", "P"), state("X", on("x", "Y")), y);
  const run = start(p, state("Out", on("in", "P", back), on("toY", "Y"), on("toX", "X")));
  run.send("x y");
  return run;
}

describe("history", () => {
  test.each([
    [undefined, undefined, "+X"],
    ["shallow", undefined, "+Y +Y1"],
    ["deep", undefined, "+Y +Y2"],
    ["deep", "none", "+X"],
    ["deep", "shallow", "+Y +Y1"],
    [undefined, "deep", "+Y +Y2"],
    [undefined, "shallow", "+Y +Y1"],
  ])("%s on the state and %s on the transition enter %s", (own, given, entered) => {
    expect(nested({ history: own }, { history: given }).send("out in")).toBe(`-Y2 -Y -P +Out -Out +P ${entered}`);
  });

  test("a child's own history counts when its parent resumes it", () => {
    const run = nested({ history: "shallow" }, {}, { history: "shallow" });
    expect(run.send("out in")).toBe("-Y2 -Y -P +Out -Out +P +Y +Y2");
  });

  test("re-entering resumes where it is now", () => {
    expect(nested({ history: "deep" }).send("again")).toBe("-Y2 -Y -P +P +Y +Y2");
  });

  test("comes before initial, and falls back on it", () => {
    const y = state("Y", { canEnter: "ask('Y', !a)" });
    const run = start(
      state("P", { history: "shallow", initial: "Z" }, on("e", "P"), y, state("X"), state("Z", on("y", "Y"))),
    );
    run.send("y");
    expect([run.send("e"), run.send("e", { a: true })]).toEqual(["?Y -Y -P +P +Y", "?Y -Y -P +P +Z"]);
  });

  test("a target below ignores it, and deep does not follow the target", () => {
    expect(nested({ history: "deep" }).send("out toX")).toBe("-Y2 -Y -P +Out -Out +P +X");
    expect(nested({ history: "deep" }).send("out toY")).toBe("-Y2 -Y -P +Out -Out +P +Y +Y1");
  });

  test("deep does not carry on into a child chosen by another rule", () => {
    const x = state("X", state("X1", on("x", "X2")), state("X2", on("y", "Y")));
    const run = start(state("P", { history: "deep" }, on("again", "P"), x, state("Y", { canEnter: "!a" })));
    run.send("x y");
    expect(run.send("again", { a: true })).toBe("-Y -P +P +X +X1");
  });

  test("counts only when the state itself is entered", () => {
    const run = start({ history: "deep" }, on("afresh", "Root"), state("A", on("e", "B")), state("B"));
    expect(run.send("e afresh")).toBe("-A +B -B +A");
  });

  test("is forgotten if the state had finished when it was left, or has now", () => {
    const keys = { history: "deep", listen: [{ event: "end", do: "finish()" }] };
    expect(nested(keys).send("end out in")).toBe("-Y2 -Y -P +Out -Out +P +X");
    expect(nested(keys).send("end again")).toBe("-Y2 -Y -P +P +X");
    expect(nested(keys).send("end again x again")).toBe("-Y2 -Y -P +P +X -X +Y +Y1 -Y1 -Y -P +P +Y +Y1");
  });

  test("deep resumes a child that had finished, but nothing below it", () => {
    const run = nested({ history: "deep" }, {}, { listen: [{ event: "end", do: "fail()" }] });
    expect(run.send("end out in")).toBe("-Y2 -Y -P +Out -Out +P +Y +Y1");
  });

  test("a selection that was refused leaves no memory", () => {
    const p = state("P", { history: "shallow" }, state("X"), state("Y"));
    const both = state("Q", PARALLEL, p, state("R", { canEnter: "a" }));
    const run = start(state("A", on("y", "Y"), on("q", "Q")), both);
    expect([run.send("y"), run.send("q", { a: true })]).toEqual(["", "-A +Q +P +X +R"]);
  });

  test("states at the same depth keep their own memories", () => {
    const side = (id, other) =>
      state(id, { history: "shallow" }, on("swap", other), state(`${id}1`, on(id, `${id}2`)), state(`${id}2`));
    const run = start(side("L", "R"), side("R", "L"));
    run.send("L swap");
    expect(run.send("swap swap")).toBe("-R1 -R +L +L2 -L2 -L +R +R1");
  });
});

describe("history and regions", () => {
  function regions(keys, outer = {}) {
    const region = (id) => state(id, state(`${id}1`), state(`${id}2`), state(`${id}3`), on("move", `${id}3`));
    const p = state("P", PARALLEL, { initial: ["L2", "R2"] }, keys, region("L"), region("R"));
    const run = start(state("Q", outer, on("out", "Out"), p), state("Out", on("in", "Q"), on("toL1", "L1")));
    run.send("move out");
    return run;
  }

  test("deep goes through a parallel into every region, ahead of its initial", () => {
    expect(regions({}, { history: "deep" }).send("in")).toBe("-Out +Q +P +L +L3 +R +R3");
    expect(regions({ history: "deep" }).send("in")).toBe("-Out +Q +P +L +L3 +R +R3");
  });

  test("shallow on a parallel resumes nothing inside its regions", () => {
    expect(regions({ history: "shallow" }).send("in")).toBe("-Out +Q +P +L +L2 +R +R2");
  });

  test("a parallel with a target below it ignores its history in every region", () => {
    expect(regions({ history: "deep" }).send("toL1")).toBe("-Out +Q +P +L +L1 +R +R2");
  });

  test("the first entry has nothing to resume, and follows initial", () => {
    expect(regions({ history: "deep" }).spawned).toBe("+Root +Q +P +L +L2 +R +R2");
  });
});
