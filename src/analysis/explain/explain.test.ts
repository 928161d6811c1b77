import { describe, expect, test } from "vitest";
import {
  busy,
  composite,
  condition,
  decorator,
  flop,
  on,
  PARALLEL,
  pass,
  state,
  to,
  wait,
} from "../../../conformance/rules/testing/rig.ts";
import { previewTransition } from "./preview.ts";
import { flatten, spell, watched } from "./testing/ask.ts";

const blackboard = {
  dist: { type: "number", default: 9.2 },
  yes: { type: "boolean", default: true },
  no: { type: "boolean" },
};

function played(ticks, parts, keys = {}) {
  const run = watched({ statewood: 1, blackboard, root: state("Root", ...parts), ...keys }, { onError() {} });
  for (let tick = 0; tick < ticks; tick++) run.agent.tick(0.25);
  return run;
}

const mention = (value) =>
  typeof value === "object" ? value.node + (value.transition === undefined ? "" : `#${value.transition}`) : value;

/** Each reason's code, with its culprit, its time left and its condition. */
function chain(reason) {
  const line = ({ code, values, check }) => {
    const culprit = values.by ?? values.other ?? values.child;
    return [code, culprit && mention(culprit), values.left, check && spell(check)].filter(Boolean).join(" ");
  };
  return flatten(reason).map(line).join(" < ");
}

const B = state("B");
const C = state("C");
const DONE = { finishWhen: "yes" };

describe("a transition", () => {
  test.each([
    ["taken [dist‹9.2› > 8]", [state("A", to("B", "dist > 8")), B]],
    ["when [dist‹9.2› < 8]", [state("A", to("B", "dist < 8")), B]],
    ["after 0.75", [state("A", to("B", { after: 1 })), B]],
    ["every 1.75", [state("A", to("B", { every: 2 })), B]],
    ["for 2 [yes]", [state("A", to("B", { when: "yes", for: 2 })), B]],
    ["outranked Root#0 < takenAlways", [to("C", { priority: 1 }), state("A", to("B")), B, C]],
    ["canExit A [no]", [state("A", { canExit: "no" }, to("B")), B]],
    ["cannotEnter B < canEnter [no]", [state("A", to("B")), state("B", { canEnter: "no" })]],
    [
      "cannotEnter X < noChild < canEnter [no] < scoreZero",
      [
        state("A", to("B")),
        state("B", { select: "utility" }, state("X", { canEnter: "no" }), state("Y", { score: 0 })),
      ],
    ],
    [
      "cannotEnter X < childRefused X < canEnter [no]",
      [state("A", to("X")), state("B", state("X", { canEnter: "no" }), C)],
    ],
    ["cannotEnter A < cooldown 0.75", [state("A", { cooldown: 1 }, to("A"))]],
    ["sourceInactive < notTaken < when [no]", [state("B", to("A", "no")), state("A", to("B"))]],
    ["awaitsEvent", [state("A", on("hit", "B")), B]],
    ["awaitsFinish < doneWhenFalse [no]", [state("A", { finishWhen: "no" }, to("B", { on: "done" })), B]],
    ["otherResult < doneWhenTrue [yes]", [{ next: "stay" }, state("A", DONE, to("B", { on: "failure" })), B]],
    ["takenOnFinish < doneWhenTrue [yes]", [state("A", DONE, to("B", { on: "done" })), B]],
    ["notChecked", [state("B", to("A")), state("A", to("B"))]],
    ["disabled", [state("A", to("B", { disabled: true })), B]],
    ["targetDisabled < disabled", [state("A", to("B")), state("B", { disabled: true })]],
  ])("%s", (expected, parts) => expect(chain(played(1, parts).ask("A", 0).answer)).toBe(expected));

  test("has arrived, and holds the agent against another", () => {
    const { ask } = played(1, [to("A", "yes"), to("B"), state("A"), B]);
    expect([0, 1].map((index) => chain(ask("Root", index).answer))).toEqual(["arrived", "held Root#0 [yes]"]);
  });

  test("tells what became of its event earlier", () => {
    const { agent, ask } = played(0, [state("A", on("hit", "B", { when: "no" })), state("B", on("hit", "A"))]);
    agent.send("hit");
    for (let tick = 0; tick < 3; tick++) agent.tick(1);
    expect(ask("A", 0)).toMatchObject({ answer: { code: "awaitsEvent" }, earlier: { code: "when", at: { tick: 1 } } });
    agent.goTo("B");
    expect(chain(ask("B", 0).answer)).toBe("awaitsEvent < eventMissed");
  });

  test("previews its exits and entries in order", () => {
    const parts = [
      state("A", to("B", "no"), state("A1")),
      state("B", PARALLEL, to("C", "no"), state("X"), state("Y")),
      state("C", { canEnter: "no" }),
    ];
    const preview = (node) => previewTransition(played(1, parts).agent, { node, transition: 0 });
    expect(preview("A")).toEqual({ exits: ["A1", "A"], entries: ["B", "X", "Y"], supposed: false });
    expect(preview("B")).toEqual({ exits: [], entries: [], obstacle: "C", supposed: true });
  });
});

describe("the state B", () => {
  const UTILITY = { select: "utility", reactive: true };
  test.each([
    ["enteredBy < taken [yes]", [state("A", to("B", "yes")), B]],
    [
      "followedSuccess A < doneWhenTrue [yes] < viaNext A < canEnter [no]",
      [state("A", DONE), state("C", { canEnter: "no" }), B],
    ],
    ["followedFailure A < failed", [{ next: "cycle" }, state("A", { tree: flop("x") }), B]],
    ["viaInitial < enteredBy < takenAlways", [state("A", to("P")), state("P", { initial: "B" }, C, B)]],
    ["interrupted A < viaFirst [tick‹1› > 0]", [{ reactive: true }, state("B", { canEnter: "tick > 0" }), state("A")]],
    ["enteredBy < takenOnFinish < doneWhenTrue [yes]", [state("A", DONE, to("B", { on: "done" })), B]],
    ["viaScore < scoreLost B < spawned", [UTILITY, state("A"), state("B", { score: 2 })]],
    ["leftBy < takenAlways", [state("B", to("C")), C]],
    ["unreachable < notFinished A < earlierWon A", [state("A"), B]],
    ["unreachable < notFinished A < initialWon A", [{ initial: "A" }, B, state("A")]],
    ["unreachable < earlierWon A", [{ reactive: true }, state("A"), B]],
    ["unreachable < scoreLost A", [UTILITY, state("A", { score: 2 }), B]],
    ["unreachable < scoreTied A", [UTILITY, state("A"), B]],
    ["unreachable < scoreZero", [UTILITY, state("A"), state("B", { score: 0 })]],
    ["notFinished A < drawLost A", [{ select: "random" }, state("A", { score: 99 }), B]],
    ["unreachable < targetWon C < enteredBy < takenAlways", [{ next: "cycle" }, state("A", to("C")), B, C]],
    [
      "unreachable < nextWon C < followedSuccess A < doneWhenTrue [yes]",
      [{ next: "sequence" }, state("A", DONE), C, B],
    ],
    ["unreachable < onlyTransitions A < earlierWon A", [{ next: "stay" }, state("A"), B]],
    ["moveLocked A [no]", [state("A", DONE, { canExit: "no" }), B]],
    ["moveHeld Root#0 [yes]", [to("A", "yes"), state("A", DONE), B]],
    ["unreachable < waitsForTransition < after 0.75", [state("A", DONE, to("C", { on: "done", after: 1 })), B, C]],
    ["parentInactive < notTaken < when [no]", [state("A", to("P", "no")), state("P", B)]],
    ["noneTaken < after 0.75 < when [no]", [state("A", to("B", "no"), to("B", { after: 1 })), B]],
    ["ended", [DONE, B]],
    ["leftInterrupted A < viaFirst [tick‹1› > 0]", [{ reactive: true }, state("A", { canEnter: "tick > 0" }), B]],
    [
      "leftInterrupted A < viaFirst < canEnterLapsed [tick‹1› == 0]",
      [{ reactive: true }, state("B", { canEnter: "tick == 0" }), state("A")],
    ],
    ["unreachableBy < notFinished A < earlierWon A", [state("A"), state("B", to("C")), state("C", to("B"))]],
    [
      "farAway C < notTaken < when [no]",
      [state("A", to("C", "no")), state("C", to("D"), to("A")), state("D", to("B"), to("C")), B],
    ],
    ["insideDisabled < disabled", [state("A"), state("P", { disabled: true }, state("Q", B))]],
    ["tooNew", [state("A")]],
  ])("%s", (expected, parts) => expect(chain(played(1, parts).ask("B").answer)).toBe(expected));

  test("was left for good, which is the reason, and not the way in that it once took", () => {
    const { ask } = played(5, [state("A", to("B")), state("B", to("C"), to("A", "no")), C]);
    expect(chain(ask("B").answer)).toBe("leftBy < takenAlways");
    expect(ask("B")).toMatchObject({ answer: { at: { tick: 2 } }, earlier: undefined });
    expect(chain(ask("B", 0).answer)).toBe("sourceInactive < leftBy < takenAlways");
  });

  test("was left, and the ways back are followed to where the agent is", () => {
    const { ask } = played(5, [state("A", to("B"), to("B", "no")), state("B", to("C")), state("C", to("A", "no"))]);
    expect(chain(ask("B").answer)).toBe("noneTakenSince < sourceInactive < notTakenSince < when [no] < sourceInactive");
    expect(ask("B").earlier.code).toBe("leftBy");
  });

  test("is switched off by a variant, which is named", () => {
    const graph = { statewood: 1, root: state("Root", state("A"), B), variants: { Meek: { disabled: ["B"] } } };
    const { answer } = watched(graph, { variant: "Meek" }).ask("B");
    expect(answer).toMatchObject({ code: "disabledByVariant", values: { variant: "Meek" } });
  });

  test("is not called unreachable where the game's code may finish what comes before it", () => {
    const graph = { statewood: 1, root: state("Root", state("A"), B) };
    expect(watched(graph, { bind: { A: { update: () => "running" } } }).ask("B").answer.code).toBe("earlierWon");
  });

  test("is resumed by history, which its sibling lost to", () => {
    const { ask } = played(3, [
      state("P", { history: "shallow" }, state("A", to("B")), state("B", to("C"))),
      state("C", to("P")),
    ]);
    expect(chain(ask("B").answer)).toBe("viaHistory < enteredBy < takenAlways");
    expect(chain(ask("A").answer)).toBe("historyWon B");
  });

  test.each([
    ["staysFinished", [{ next: "stay" }, state("B", DONE)]],
    ["nothingFound < cooldown 0.75", [state("B", DONE, { cooldown: 1 })]],
    ["when [no]", [to("C", "no"), to("B", "no"), B, C]],
    ["waitsForRegions", [PARALLEL, state("B", DONE), C]],
    ["waitRunning 1", [state("B", { tree: wait(1) })]],
  ])("stays: %s", (expected, parts) => expect(played(1, parts).ask("B").staying.map(chain)).toEqual([expected]));
});

describe("the tree node x, in the second tick", () => {
  const x = busy("x");
  const late = condition("tick > 1");
  test.each([
    ["doneWhenFalse [false]", x],
    ["earlierFailed is no < conditionFalse [no]", composite("sequence", condition("no"), x)],
    ["earlierSucceeded y < succeeded", composite("selector", pass("y"), x)],
    ["earlierRunning wait 1 < waitRunning 0.75", composite("sequence", wait(1), x)],
    ["hadItsTurn < succeeded", composite("sequence", pass("x"), wait(1))],
    ["scoreLost y", composite("selector", { select: "utility" }, x, { ...busy("y"), score: 2 })],
    ["notReached < guardFalse [no]", decorator("guard", { when: "no" }, x)],
    ["notReached < cooldown 4.75", decorator("cooldown", { seconds: 5 }, pass("x"))],
    ["abortedFromAbove < timedOut", decorator("timeout", { seconds: 0.1 }, x)],
    ["abortedByEarlier is tick > 1 < conditionTrue [tick‹2› > 1]", composite("selector", { reactive: true }, late, x)],
    ["abortedFromAbove < enoughSucceeded wait 0.1 < waitOver", composite("parallel", { need: 1 }, x, wait(0.1))],
    ["turnedToFailure y < succeeded", { ...decorator("invert", {}, pass("y")), id: "x" }],
  ])("%s", (expected, tree) => {
    expect(chain(played(2, [state("A", { tree: decorator("repeat", {}, tree) })]).ask("x").answer)).toBe(expected);
  });

  test("lost on its score in a selector that has since been passed", () => {
    const weigh = composite("selector", { select: "utility" }, pass("x"), { ...pass("y"), score: 2 });
    const { answer } = played(2, [state("A", { tree: composite("sequence", weigh, wait(9)) })]).ask("x");
    expect(chain(answer)).toBe("scoreLost y");
  });

  test("was cut short by an exit, and then its state is not active", () => {
    const parts = [state("A", { tree: x }, to("B")), state("B", to("A", "no"))];
    expect(chain(played(1, parts).ask("x").answer)).toBe("abortedByExit < leftBy < takenAlways");
    expect(chain(played(2, parts).ask("x").answer)).toBe("treeInactive < notTakenSince < when [no]");
  });
});

describe("a condition shows what it saw", () => {
  const conditions = { far: "dist > 8", odd: "far && no", within: { when: "dist < r", params: { r: "number" } } };
  test.each([
    ["yes && dist < 8 && no", "yes && [dist‹9.2› < 8] && ~no~"],
    ["no or not no or yes", "no or [not no] or ~yes~"],
    ["!(no || dist == 1)", "!([no] || [dist‹9.2› == 1])"],
    ["max(dist, 1) * 2 > 30", "[max(dist‹9.2›, 1)‹9.2› * 2 > 30]"],
    ["no ? yes : far", "[no] ? ~yes~ : [far] | far: [dist‹9.2› > 8]"],
    [
      "odd || within(2) || within(20)",
      "odd || within(2) || [within(20)] | odd: far && [no] | far: [dist‹9.2› > 8] | within(2): [dist‹9.2› < r‹2›] | within(20): [dist‹9.2› < r‹20›]",
    ],
  ])("%s", (when, expected) => {
    expect(spell(played(1, [state("A", to("B", when)), B], { conditions }).ask("A", 0).answer.check)).toBe(expected);
  });

  test("in a score, through named conditions that give numbers", () => {
    const named = { far: "dist > 8", pull: { when: "far ? n * dist : 0", params: { n: "number" } } };
    const parts = [{ select: "utility" }, state("A", { score: 99 }), state("B", { score: "pull(2) + (no ? 1 : 3)" })];
    const lost = flatten(played(0, parts, { conditions: named }).ask("A").answer)[1];
    expect(spell(lost.check)).toBe(
      "[pull(2)‹18.4› + (no‹false› ? 1 : 3)‹3›] | pull(2): [far] ? [n‹2› * dist‹9.2›] : ~0~ | far: [dist‹9.2› > 8]",
    );
  });

  test.each([
    ["dist < 5", 4.999, 4.999],
    ["dist < 5", 4.999999999999998, 4.999999999999998],
    ["dist < 0.25", 0.2499, 0.2499],
    ["dist * 3 > 1", 0.33341, 0.3334],
    ["dist < 8", 1.23456, 1.23],
  ])("%s has as many digits of %d as it takes", (when, dist, shown) => {
    const { agent, ask } = played(0, [state("A", to("B", when)), B]);
    agent.blackboard.dist = dist;
    agent.tick(1);
    expect(ask("A", 0).answer.check.clauses[0].pieces[0].rounded).toBe(shown);
  });

  test("inside a link, with that graph's own named conditions", () => {
    const inner = {
      statewood: 1,
      blackboard,
      conditions: { far: "dist > 99" },
      root: state("In", state("A", to("B", "far")), B),
    };
    const { ask } = played(1, [{ id: "L", link: "in.json" }], { conditions, graphs: { "in.json": inner } });
    expect(spell(ask("L/A", 0).answer.check)).toBe("[far] | far: [dist‹9.2› > 99]");
  });
});

test.each([
  ["x + y == 0.3", { x: 0.1, y: 0.2 }, [0.1, 0.2, 0.30000000000000004]],
  ["x + y <= 0.3", { x: 0.10000001, y: 0.2 }, [0.10000001, 0.2]],
  ["x + y > 1", { x: 0.1, y: 0.2 }, [0.1, 0.2]],
  ["x > y", { x: 1e-7, y: 2e-7 }, [1e-7, 2e-7]],
])("%s with %o displays numbers that bear out its result", (when, values, displayed) => {
  const variables = Object.entries(values).map(([name, value]) => [name, { type: "number", default: value }]);
  const children = [{ id: "A", transitions: [{ to: "B", when }] }, { id: "B" }];
  const { ask } = played(2, [], { blackboard: Object.fromEntries(variables), root: { id: "Root", children } });
  const { check } = flatten(ask("A", 0).answer).find((each) => each.check);
  expect(check.clauses[0].pieces.flatMap(({ rounded, total }) => rounded ?? total ?? [])).toEqual(displayed);
});

test.each([
  [[{ id: "A", transitions: [{ to: "B", disabled: true }] }], { node: "A", transition: 0 }],
  [[{ id: "A" }, { id: "Off", disabled: true, transitions: [{ to: "B" }] }], { node: "Off" }],
])("a state whose only way in is disabled says so", (others, subject) => {
  const { answer } = played(2, [], { root: { id: "Root", next: "stay", children: [...others, { id: "B" }] } }).ask("B");
  expect(answer.code).toBe("unreachableBy");
  expect(flatten(answer).find(({ code }) => code === "disabled").values.subject).toEqual(subject);
});

describe("a loop", () => {
  const keys = { statewood: 2, conditions: { far: { params: { x: "number" }, when: "x > dist" } } };
  const each = (list, child) => ({ id: "All", kind: "each", each: "x", in: list, child });

  test.each([
    ["all(e in [1, 7, 9], e < 5)", "when [all(e‹7› in [1, 7, 9]‹1,7,9›, e‹7› < 5)]"],
    ["any(e in [1, 7], e > 8)", "when [any(e in [1, 7]‹1,7›, e > 8)]"],
    ["all(e in [10, 2], far(e))", "when [all(e‹2› in [10, 2]‹10,2›, far(e‹2›)‹false›)] | far(e): [x‹2› > dist‹9.2›]"],
  ])("shows the item that decided %s", (when, expected) => {
    expect(chain(played(1, [state("A", to("B", when)), B], keys).ask("A", 0).answer)).toBe(expected);
  });

  test.each([
    ["[]", "noItems"],
    ["[1, 2]", "everyItemSucceeded is x < 3 < conditionTrue [x‹2› < 3]"],
    ["[1, 5, 2]", "childFailed is x < 3 < conditionFalse [x‹5› < 3]"],
  ])("says how an each over %s ended", (list, expected) => {
    const tree = composite("sequence", decorator("succeed", {}, each(list, condition("x < 3"))), wait(9));
    expect(chain(played(1, [{ tree }], keys).ask("All").answer)).toContain(expected);
  });
});
