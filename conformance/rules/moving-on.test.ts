import { describe, expect, test } from "vitest";
import { on, PARALLEL, start, state, to } from "./testing/rig.ts";

const DONE = { finishWhen: "true" };
const SHUT = { canEnter: "false" };
const asks = (id, answer, ...parts) => state(id, { canEnter: `ask('${id}', ${answer})` }, ...parts);

describe("stay, sequence and cycle", () => {
  test("stay does nothing, and regions never move on", () => {
    expect(start({ next: "stay" }, state("A", DONE), state("B")).ticks(2)).toEqual(["", ""]);
    expect(start(state("P", PARALLEL, state("L", DONE), state("R")), state("B")).ticks(2)).toEqual(["", ""]);
  });

  test("sequence takes the first later sibling that can be entered, one move a tick", () => {
    const run = start(
      { next: "sequence", select: "utility" },
      state("A", DONE, { score: 9 }),
      state("B", SHUT),
      state("C", { enter: "finish()", score: 0 }),
      state("D"),
    );
    expect(run.ticks(2)).toEqual(["-A +C", "-C +D"]);
  });

  test("with none left the parent succeeds, and is acted on in the next check", () => {
    const p = state("P", { next: "sequence" }, state("A", DONE), state("B", SHUT), to("Won", { on: "success" }));
    expect(start(p, state("Won")).ticks(2)).toEqual(["", "-A -P +Won"]);
  });

  test("a failed child of a sequence goes nowhere", () => {
    const p = state("P", { next: "sequence" }, state("A", { update: "fail()" }), state("B"));
    expect(start({ next: "stay" }, p).ticks(2)).toEqual(["", ""]);
  });

  test("cycle takes later siblings, then earlier ones, whatever initial and select say", () => {
    const children = ["A", "B", "C"].map((id) => state(id, DONE, { score: id === "B" ? 9 : 0 }));
    expect(start({ next: "cycle", initial: "B", select: "utility" }, ...children).ticks(3)).toEqual([
      "-B +C",
      "-C +A",
      "-A +B",
    ]);
  });

  test("cycle climbs when no sibling can be entered", () => {
    expect(start(state("P", { next: "cycle" }, state("A", DONE), state("B", SHUT)), state("Q")).tick()).toBe(
      "-A -P +Q",
    );
  });
});

describe("search", () => {
  test("tries siblings from the first, initial ahead of them, and never the state itself", () => {
    const children = [asks("A", "a"), asks("B", "tick == 0", DONE), asks("C", "a")];
    expect(start(...children).tick({ a: true })).toBe("?A -B +A");
    expect(start({ initial: "C" }, ...children).tick({ a: true })).toBe("?C -B +C");
    expect(start({ initial: "B" }, ...children).tick({ a: true })).toBe("?A -B +A");
  });

  test("follows a deep initial, and ignores the parent's history but not the sibling's", () => {
    const q = state("Q", { canEnter: "a" }, state("Q1"), state("Q2"));
    expect(start({ initial: "Q2" }, state("A", DONE), q).tick({ a: true })).toBe("-A +Q +Q2");
    const resumed = state("R", { history: "shallow" }, on("out", "A"), state("R1", on("e", "R2")), state("R2"));
    expect(start(resumed, state("A", DONE)).send("e out")).toBe("-R1 +R2 -R2 -R +A -A +R +R2");
  });

  test("under utility or random the state itself may win again", () => {
    expect(start(state("P", { select: "utility" }, state("A", DONE, { score: 2 }), state("B"))).tick()).toBe("-A +A");
    expect(start(state("P", { select: "random" }, state("A", DONE)), state("Q")).tick()).toBe("-A +A");
  });

  test("then the later siblings of each ancestor in listed order, then afresh from the top", () => {
    const p = state("P", asks("P0", false), state("A", DONE), asks("P2", false));
    const g = state(
      "G",
      { select: "utility" },
      asks("G0", false),
      p,
      asks("G2", false, { score: 0 }),
      asks("G3", false),
    );
    expect(start(asks("T0", "a"), g, asks("T2", false)).tick({ a: true })).toBe("?P0 ?P2 ?G2 ?G3 ?T2 ?T0 -A -P -G +T0");
  });

  test("a fresh selection may pick the same state, re-entering all below the top", () => {
    expect(start(state("P", state("A", DONE))).tick()).toBe("-A -P +P +A");
  });

  test("starts from the outermost ancestor whose canEnter is now false", () => {
    const p = state("P", { canEnter: "!a" }, state("A", DONE), state("B"));
    const g = state("G", { canEnter: "!b" }, state("G0", { canEnter: "a" }), p);
    expect(start(g, state("H")).tick({ a: true })).toBe("-A -P +G0");
    expect(start(g, state("H")).tick({ a: true, b: true })).toBe("-A -P -G +H");
  });

  test("follows the next of that ancestor's parent", () => {
    const p = state("P", { canEnter: "!a" }, state("A", DONE));
    expect(start({ next: "cycle", initial: "P" }, state("O"), p, state("Q")).tick({ a: true })).toBe("-A -P +Q");
    const cycling = state("P", { canEnter: "!a", next: "cycle" }, state("A", DONE));
    expect(start({ initial: "P" }, state("O"), cycling, state("Q")).tick({ a: true })).toBe("-A -P +O");
  });

  test.each([{ next: "stay" }, { next: "sequence" }, PARALLEL])("stays below a child of %j", (keys) => {
    const top = state("T", { canEnter: "tick == 0", history: "shallow" }, state("A", DONE));
    expect(start(state("P", keys, top, state("U")), state("Q")).tick()).toBe("-A +A");
  });

  test("with nothing found it stays, and tries again", () => {
    const run = start(state("A", DONE, { cooldown: 3 }));
    expect(run.ticks(3)).toEqual(["", "", "-A +A"]);
  });

  test("canExit is asked of the one result, after it is found", () => {
    const p = state("P", { canExit: "ask('exit', a)" }, state("A", DONE));
    const run = start(p, asks("Q", true), asks("R", true));
    expect([run.tick(), run.tick({ a: true })]).toEqual(["?Q ?exit", "?Q ?exit -A -P +Q"]);
  });
});

describe("the order of moves", () => {
  test("parents move first, and a state that has been left does not", () => {
    expect(start(state("P", DONE, state("A", DONE), state("B")), state("Q")).tick()).toBe("-A -P +Q");
  });

  test("each move is settled before the next", () => {
    const region = (id) =>
      state(id, state(`${id}1`, DONE), state(`${id}2`, to(`${id}3`, { on: "immediate" })), state(`${id}3`));
    expect(start(PARALLEL, region("L"), region("R")).tick()).toBe("-L1 +L2 -L2 +L3 -R1 +R2 -R2 +R3");
  });

  test("a state that the step re-entered, or finished, waits for the next check", () => {
    expect(start(state("A", { enter: "finish()" }, to("A", "tick == 1")), state("B")).ticks(2)).toEqual([
      "-A +A",
      "-A +B",
    ]);
    const p = state("P", to("B", { do: "finish()" }), state("A"), state("B"));
    expect(start(p, state("Q")).ticks(2)).toEqual(["-A +B", "-B -P +Q"]);
  });

  test("a step inside a finished state does not keep it from moving on", () => {
    expect(start(state("P", DONE, state("A", to("B")), state("B")), state("Q")).tick()).toBe("-A +B -B -P +Q");
  });
});

describe("reacting", () => {
  const REACTIVE = { reactive: true };

  test("the walk ends at the active child while its canEnter holds, and goes on past it otherwise", () => {
    const run = start(REACTIVE, asks("A", "a"), asks("B", "!b"), asks("C", "c"));
    expect([run.tick(), run.tick({ b: true }), run.tick({ c: true })]).toEqual(["?A ?B", "?A ?B ?C", "?A ?B ?C -B +C"]);
    expect(run.tick({ a: true })).toBe("?A -C +A");
  });

  test("the active child's cooldown and children do not count", () => {
    const run = start(REACTIVE, state("A", { cooldown: 9 }, asks("A1", "tick == 0")), state("B"));
    expect(run.tick()).toBe("");
  });

  test("initial and history are ignored", () => {
    const run = start(state("P", REACTIVE, { initial: "B", history: "deep" }, state("A"), state("B")));
    expect([run.spawned, run.tick()]).toEqual(["+Root +P +B", "-B +A"]);
  });

  test("by utility the earlier wins a tie, and an active child that scores 0 gives way", () => {
    const run = start(REACTIVE, { select: "utility" }, state("A", { score: "n" }), state("B", { score: "1 - m" }));
    expect([run.tick({ n: 0.5 }), run.tick({ n: 1 }), run.tick({ n: 0, m: 1 }), run.tick({ m: 0.9 })]).toEqual([
      "",
      "-B +A",
      "",
      "-A +B",
    ]);
  });

  test("a child that an event entered is reacted to, but not one that this check's step entered", () => {
    const run = start(REACTIVE, state("A", on("e", "B"), to("B", "a")), state("B"));
    expect([run.send("e"), run.tick({ a: true }), run.tick()]).toEqual(["-A +B -B +A", "-A +B", "-B +A"]);
  });

  test("outer states react first, and an inner one that has just been entered does not", () => {
    const inner = state("P", REACTIVE, { initial: "Y", canEnter: "a" }, state("X"), state("Y"));
    expect(start(REACTIVE, inner, state("Q")).ticks(2, { a: true })).toEqual(["-Q +P +Y", "-Y +X"]);
  });

  test("canExit stops it, and no other child is tried", () => {
    const run = start(REACTIVE, asks("A", "a"), asks("B", "a"), state("C", { canExit: "ask('exit', b)" }));
    expect([run.tick({ a: true }), run.tick({ b: true })]).toEqual(["?A ?exit", "?A ?exit -C +A"]);
  });

  test("comes before moving on, is settled, and does not wait for a completion transition", () => {
    const a = state("A", { canEnter: "a" }, state("A1", to("A2", { on: "immediate" })), state("A2"));
    const b = state("B", DONE, to("C", { on: "done", after: 9 }));
    expect(start(REACTIVE, { next: "cycle" }, a, b, state("C")).tick({ a: true })).toBe("-B +A +A1 -A1 +A2");
    expect(start(REACTIVE, { next: "cycle" }, a, state("B", DONE), state("C")).tick({ a: true })).toBe(
      "-B +A +A1 -A1 +A2",
    );
  });
});
